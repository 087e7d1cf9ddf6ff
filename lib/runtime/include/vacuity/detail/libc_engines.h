// Copies of the C library's generators, which can be drawn from in private.

#ifndef VACUITY_DETAIL_LIBC_ENGINES_H
#define VACUITY_DETAIL_LIBC_ENGINES_H

#include <cstdint>
#include <cstring>

namespace vacuity {
namespace detail {

/// The 'drand48' family.
class Rand48Engine {
public:
  /// Takes the value as three words, lowest first.
  void load(const unsigned short *Words, std::uint64_t Factor,
            std::uint64_t Term) {
    Value = join(Words);
    Multiplier = Factor;
    Addend = Term;
  }

  static std::uint64_t join(const unsigned short *Words) {
    return std::uint64_t{Words[2]} << 32 | std::uint64_t{Words[1]} << 16 |
           Words[0];
  }

  std::uint64_t operator()() {
    Value = (Value * Multiplier + Addend) & 0xffffffffffffU;
    return Value;
  }

  bool operator==(const Rand48Engine &Other) const {
    return Value == Other.Value && Multiplier == Other.Multiplier &&
           Addend == Other.Addend;
  }

private:
  std::uint64_t Value = 0;
  std::uint64_t Multiplier = 0;
  std::uint64_t Addend = 0;
};

/// glibc's 'random' with a state of the default size, 128 bytes.
class RandomEngine {
public:
  /// Takes a buffer as 'setstate' does.
  /// \returns false if it has another size.
  bool load(const char *Buffer) {
    std::uint32_t Header = 0;
    std::memcpy(&Header, Buffer, sizeof Header);
    if (Header % 5 != 3 || Header / 5 >= Degree)
      return false;
    Rear = Header / 5;
    std::memcpy(Words, Buffer + sizeof Header, sizeof Words);
    return true;
  }

  std::uint32_t operator()() {
    std::uint32_t &Front = Words[(Rear + 3) % Degree];
    Front += Words[Rear];
    Rear = (Rear + 1) % Degree;
    return Front >> 1;
  }

  bool operator==(const RandomEngine &Other) const {
    return Rear == Other.Rear &&
           std::memcmp(Words, Other.Words, sizeof Words) == 0;
  }

private:
  static constexpr std::uint32_t Degree = 31;
  std::uint32_t Words[Degree] = {};
  std::uint32_t Rear = 0;
};

} // namespace detail
} // namespace vacuity

#endif // VACUITY_DETAIL_LIBC_ENGINES_H
