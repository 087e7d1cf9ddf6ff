// Reads the state of glibc's generators, and leaves it as it is.

#ifndef VACUITY_DETAIL_GLIBC_STATE_H
#define VACUITY_DETAIL_GLIBC_STATE_H

#include "../scoped_seed.h"
#include "digest.h"
#include "generator.h"
#include "glibc_functions.h"
#include "libc_engines.h"

#include <cstddef>
#include <cstdint>
#include <cstdlib>

namespace vacuity {
namespace detail {

/// Finds both states once, and from then on reads them in place, so that a
/// thread which is drawing meanwhile gets the numbers that it would have got.
/// Use it under the observer's lock.
class GlibcState {
public:
  GlibcState() : Home(findHome()), InUse(Home), Data(findRand48()) {}

  void switchedTo(char *Buffer) { InUse = Buffer; }

  /// \returns null while a buffer of the user's is in use. That is never
  /// touched, since a test may have left it behind on its stack.
  const RandomEngine *readRandom() {
    if (InUse != Home)
      return nullptr;
    // This writes the position into the buffer, and changes nothing else.
    char *Actual = glibc().Setstate(Home);
    if (Actual != Home) {
      glibc().Setstate(Actual);
      return nullptr;
    }
    return Random.load(Home) ? &Random : nullptr;
  }

  /// Knows a buffer that is not in use: glibc's by its contents, and one of
  /// the user's by its address.
  Digest digestOfBuffer(const char *Buffer) const {
    RandomEngine Contents;
    if (Buffer == Home && Contents.load(Buffer))
      return digestOf(Contents);
    return mix(1, reinterpret_cast<std::uintptr_t>(Buffer));
  }

  const Rand48Engine *readRand48() {
    Rand48.load(Data->__x, Data->__a, Data->__c);
    return &Rand48;
  }

private:
  static char *findHome() {
    alignas(std::int32_t) char Parking[8] = {};
    char *Buffer = glibc().Initstate(1, Parking, sizeof Parking);
    glibc().Setstate(Buffer);
    return Buffer;
  }

  /// 'seed48' returns a pointer into the state.
  static const drand48_data *findRand48() {
    unsigned short Parameters[7] = {};
    const void *Member = takeRand48(glibc().Seed48, Parameters);
    glibc().Lcong48(Parameters);
    const void *Whole =
        static_cast<const char *>(Member) - offsetof(drand48_data, __old_x);
    return static_cast<const drand48_data *>(Whole);
  }

  char *Home;
  char *InUse;
  const drand48_data *Data;
  RandomEngine Random{};
  Rand48Engine Rand48{};
};

VACUITY_DETAIL_EXPORT inline GlibcState &glibcState() {
  static GlibcState State;
  return State;
}

} // namespace detail
} // namespace vacuity

#endif // VACUITY_DETAIL_GLIBC_STATE_H
