// Keeps users' names from breaking a line of a report or of the history.

#ifndef VACUITY_DETAIL_TEXT_H
#define VACUITY_DETAIL_TEXT_H

#include <cstdint>
#include <cstdio>
#include <string>

namespace vacuity {
namespace detail {

inline std::string hex(std::uint64_t Value, std::size_t MinimumDigits) {
  std::string Digits;
  for (; Value != 0 || Digits.size() < MinimumDigits; Value /= 16)
    Digits.insert(Digits.begin(), "0123456789abcdef"[Value % 16]);
  return Digits;
}

/// Writes control characters as '\x0a'.
inline std::string oneLine(const std::string &Text) {
  std::string Line;
  for (const char Character : Text) {
    const auto Byte = static_cast<unsigned char>(Character);
    if (Byte < ' ' || Byte == 0x7f)
      Line += "\\x" + hex(Byte, 2);
    else
      Line += Character;
  }
  return Line;
}

/// Prints in one write, so that processes which share standard error do not
/// cut into each other's lines.
inline void say(const std::string &Message) {
  // Where both streams go to one file, the line then starts a line of it.
  (void)std::fflush(stdout);
  (void)std::fputs(("vacuity: " + oneLine(Message) + "\n").c_str(), stderr);
}

} // namespace detail
} // namespace vacuity

#endif // VACUITY_DETAIL_TEXT_H
