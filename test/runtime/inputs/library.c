// A library that seeds behind its callers' backs.

#include <stdlib.h>

int librarySeeds(void) {
  srand(77);
  return rand();
}

// Seeds while it is loaded, before the program's own initialisers have run.
__attribute__((constructor)) static void load(void) {
  if (getenv("SEED_IN_LIBRARY_CONSTRUCTOR"))
    srand48(78);
}
