/* The code under test in the C tests of the checks: a print spooler. */

#ifndef SPOOL_H
#define SPOOL_H

#include <stddef.h>

typedef enum { SPOOL_OK,
               SPOOL_FULL,
               SPOOL_NO_PRINTER } spool_status;

struct spool_job {
  int pages;
  struct spool_job *next;
};

spool_status spool_submit(const char *name);
int spool_pages(int job);
int spool_pick(void);
int spool_online(void);
size_t spool_length(void);
size_t spool_list(int *jobs, size_t capacity);
struct spool_job *spool_first(void);
void spool_flush(void);
void spool_each(void (*visit)(int job));

#endif
