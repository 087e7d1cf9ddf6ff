// Says what can be watched in this C library, and how.

#ifndef VACUITY_DETAIL_LIBC_H
#define VACUITY_DETAIL_LIBC_H

#include "../scoped_seed.h"
#include "generator.h"
#include "libc_engines.h"
#include "observer.h"

#if VACUITY_DETAIL_GLIBC
#include "glibc_interpose.h"
#endif

#include <cerrno>
#include <cstdlib>
#include <memory>
#include <string>
#include <vector>

namespace vacuity {
namespace detail {

struct LibcGenerator {
  std::shared_ptr<Generator> State;
  /// Null where calls are not observed.
  SeedTrace *Calls;
};

#if VACUITY_DETAIL_GLIBC

inline std::string programName() { return program_invocation_short_name; }

inline const char *libcLimitation() {
  return glibc().Bypassed
             ? "this program does not export the watch's seed functions, so "
               "calls from shared libraries are not observed, and only their "
               "effect on the state is"
             : nullptr;
}

inline std::vector<LibcGenerator> libcGenerators() {
  return {{std::make_shared<EngineGenerator<RandomEngine>>(
               "rand/random", [] { return glibcState().readRandom(); }),
           &observer().Random},
          {std::make_shared<EngineGenerator<Rand48Engine>>(
               "drand48", [] { return glibcState().readRand48(); }),
           &observer().Rand48}};
}

#else

inline std::string programName() {
#ifdef __linux__
  return program_invocation_short_name;
#else
  return ::getprogname();
#endif
}

inline const char *libcLimitation() {
  return "the state of rand/random cannot be read in this C library, and seed "
         "calls are not observed; the states of drand48 and of registered "
         "engines are still compared";
}

/// Uses no more than POSIX promises.
inline std::vector<LibcGenerator> libcGenerators() {
  const auto Engine = std::make_shared<Rand48Engine>();
  const auto Read = [Engine] {
    unsigned short Parameters[7] = {};
    takeRand48(::seed48, Parameters);
    ::lcong48(Parameters);
    Engine->load(Parameters, Rand48Engine::join(Parameters + 3), Parameters[6]);
    return Engine.get();
  };
  return {{std::make_shared<EngineGenerator<Rand48Engine>>("drand48", Read),
           nullptr}};
}

#endif

} // namespace detail
} // namespace vacuity

#endif // VACUITY_DETAIL_LIBC_H
