// Reduces a generator's state to a number that can be compared and stored.

#ifndef VACUITY_DETAIL_DIGEST_H
#define VACUITY_DETAIL_DIGEST_H

#include <cstdint>

namespace vacuity {
namespace detail {

/// Digests are stored, so a change to how one is made is a change of the
/// history's format.
using Digest = std::uint64_t;

/// Stands for a state that could not be read.
constexpr Digest Unreadable = 0;

inline Digest mix(Digest Sum, std::uint64_t Value) {
  Sum = (Sum ^ Value) * 0x9e3779b97f4a7c15U;
  return Sum ^ (Sum >> 29);
}

/// Knows an engine by the numbers that it would give next.
template <typename Engine> Digest digestOf(Engine Copy) {
  Digest Sum = 1;
  for (int I = 0; I < 8; ++I)
    Sum = mix(Sum, Copy());
  return Sum == Unreadable ? 1 : Sum;
}

/// The states in which a test started and ended.
struct Span {
  Digest Start;
  Digest End;
};

} // namespace detail
} // namespace vacuity

#endif // VACUITY_DETAIL_DIGEST_H
