// Seeds the C library's generators for one scope, and then puts them back.

#ifndef VACUITY_SCOPED_SEED_H
#define VACUITY_SCOPED_SEED_H

#include <atomic>
#include <cstdint>
#include <cstdlib>
#include <cstring>

#if defined(__GLIBC__) && !defined(__UCLIBC__) &&                              \
    !defined(VACUITY_PORTABLE_LIBC)
#define VACUITY_DETAIL_GLIBC 1
#else
#define VACUITY_DETAIL_GLIBC 0
#endif

namespace vacuity {
namespace detail {

/// Lets the seed watch tell a guard in 'main' from a seed that nobody will
/// undo. Exported, so that shared libraries count in the same place.
__attribute__((visibility("default"))) inline std::atomic<int> &liveGuards() {
  static std::atomic<int> Count(0);
  return Count;
}

/// The first word of a state buffer of 'random' that is not in use.
inline std::uint32_t randomStateHeader(const char *Buffer) {
  std::uint32_t Header = 0;
  std::memcpy(&Header, Buffer, sizeof Header);
  return Header;
}

/// The size of such a buffer in glibc and the BSDs, whose header is five times
/// the position plus the size class.
inline std::size_t randomStateSize(const char *Buffer) {
  const std::uint32_t Class = randomStateHeader(Buffer) % 5;
  return Class == 0 ? 8 : std::size_t{16} << Class;
}

#if VACUITY_DETAIL_GLIBC

/// Saves and restores 'rand' and 'random', which are one generator in glibc.
/// The buffer in use stays in use, since its size decides what a seed yields.
class SavedRandom {
public:
  SavedRandom() : Buffer(park()) {
    std::memcpy(Copy, Buffer, randomStateSize(Buffer));
    ::setstate(Buffer);
  }

  void restore() {
    park();
    std::memcpy(Buffer, Copy, randomStateSize(Copy));
    ::setstate(Buffer);
  }

private:
  /// glibc writes its position into a buffer only when it leaves that buffer.
  char *park() { return ::initstate(1, Parking, sizeof Parking); }

  alignas(std::int32_t) char Parking[8] = {};
  char Copy[256] = {};
  char *Buffer;
};

#else

/// Saves and restores 'random' by lending it a copy of its buffer. POSIX does
/// not say how long that is, so a buffer of known size shows whose layout this
/// library has. With an unknown one, the lent buffer stays seeded with 1.
class SavedRandom {
public:
  SavedRandom() : Buffer(::initstate(1, Lent, 128)) {
    ::setstate(Buffer);
    const std::uint32_t Known = randomStateHeader(Lent);
    if (Known >> 16 == 31) {
      // musl: the upper half counts the words that follow, or is 0 for one.
      const std::size_t Words = randomStateHeader(Buffer) >> 16;
      std::memcpy(Lent, Buffer, Words == 0 ? 8 : 4 * (Words + 1));
    } else if (Known == 3) {
      std::memcpy(Lent, Buffer, randomStateSize(Buffer));
    }
    ::setstate(Lent);
  }

  void restore() { ::setstate(Buffer); }

private:
  alignas(std::int64_t) char Lent[256] = {};
  char *Buffer;
};

#endif

/// Reads the value, multiplier and addend of the 'drand48' family into the
/// argument that 'lcong48' takes. The generator is left seeded with 0.
/// \returns the C library's own buffer, as 'Seed48' did.
template <typename Function>
unsigned short *takeRand48(Function Seed48, unsigned short (&Parameters)[7]) {
  // One step from 0 gives the addend; one from 1, the multiplier plus that.
  unsigned short FromZero[3] = {0, 0, 0};
  unsigned short FromOne[3] = {1, 0, 0};
  ::jrand48(FromZero);
  ::jrand48(FromOne);
  Parameters[6] = FromZero[0];
  int Borrow = FromZero[0];
  for (int I = 0; I < 3; ++I) {
    Parameters[3 + I] = static_cast<unsigned short>(FromOne[I] - Borrow);
    Borrow = FromOne[I] < Borrow ? 1 : 0;
  }

  unsigned short Zero[3] = {0, 0, 0};
  unsigned short *Value = Seed48(Zero);
  std::memcpy(Parameters, Value, sizeof Zero);
  return Value;
}

} // namespace detail

/// Restores 'rand', 'random' and the 'drand48' family at scope exit, whatever
/// was drawn or seeded meanwhile. Guards nest. Outside glibc, 'rand' has a
/// state of its own that no call can read: it is seeded, but not restored.
class ScopedSeed {
public:
  /// Only saves, for a scope that calls code which seeds.
  ScopedSeed() {
    detail::takeRand48(::seed48, Rand48);
    ::lcong48(Rand48);
    ++detail::liveGuards();
  }

  /// Saves, then seeds as 'srand', 'srandom' and 'srand48' do. Like them, it
  /// uses the low 32 bits of any integer.
  template <typename Integer> explicit ScopedSeed(Integer Seed) : ScopedSeed() {
    const auto Bits = static_cast<std::uint32_t>(Seed);
    ::srand(Bits);
#if !VACUITY_DETAIL_GLIBC
    ::srandom(Bits);
#endif
    ::srand48(static_cast<long>(Bits));
  }

  ScopedSeed(const ScopedSeed &) = delete;
  ScopedSeed &operator=(const ScopedSeed &) = delete;

  ~ScopedSeed() {
    --detail::liveGuards();
    ::lcong48(Rand48);
    Random.restore();
  }

private:
  detail::SavedRandom Random{};
  unsigned short Rand48[7] = {};
};

} // namespace vacuity

#endif // VACUITY_SCOPED_SEED_H
