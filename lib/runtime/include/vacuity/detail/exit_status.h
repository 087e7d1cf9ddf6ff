// Fails a run in a framework whose listeners cannot.

#ifndef VACUITY_DETAIL_EXIT_STATUS_H
#define VACUITY_DETAIL_EXIT_STATUS_H

#include "../scoped_seed.h"

#include <cstdio>
#include <cstdlib>
#include <iostream>

namespace vacuity {
namespace detail {

/// Makes a process that would exit with status 0 exit with 1.
inline void failAtExit() {
#if VACUITY_DETAIL_GLIBC
  // glibc lets a handler call 'exit', and still runs the remaining handlers,
  // such as those that write coverage data.
  ::on_exit(
      [](int Code, void *) {
        if (Code == 0)
          std::exit(EXIT_FAILURE);
      },
      nullptr);
#else
  (void)std::atexit([] {
    std::cout.flush();
    (void)std::fflush(nullptr);
    std::_Exit(EXIT_FAILURE);
  });
#endif
}

} // namespace detail
} // namespace vacuity

#endif // VACUITY_DETAIL_EXIT_STATUS_H
