// Guards that put process-wide state back when their scope ends.

#ifndef VACUITY_SCOPED_STATE_H
#define VACUITY_SCOPED_STATE_H

#include <clocale>
#include <cstdlib>
#include <ctime>
#include <ios>
#include <locale>
#include <string>
#include <utility>

namespace vacuity {

/// Restores one environment variable, or removes it if it was not set.
class ScopedEnv {
public:
  explicit ScopedEnv(std::string Variable) : Name(std::move(Variable)) {
    if (const char *Value = std::getenv(Name.c_str())) {
      WasSet = true;
      Old = Value;
    }
  }

  ScopedEnv(const ScopedEnv &) = delete;
  ScopedEnv &operator=(const ScopedEnv &) = delete;

  ~ScopedEnv() {
#ifdef _WIN32
    ::_putenv_s(Name.c_str(), Old.c_str());
#else
    if (WasSet)
      ::setenv(Name.c_str(), Old.c_str(), 1);
    else
      ::unsetenv(Name.c_str());
    // 'localtime_r' need not read the variable again.
    if (Name == "TZ")
      ::tzset();
#endif
  }

private:
  std::string Name;
  std::string Old{};
  bool WasSet = false;
};

/// Restores the global C++ locale, and every category of the C locale.
class ScopedLocale {
public:
  ScopedLocale() : OldC(std::setlocale(LC_ALL, nullptr)) {}

  ScopedLocale(const ScopedLocale &) = delete;
  ScopedLocale &operator=(const ScopedLocale &) = delete;

  ~ScopedLocale() {
    std::locale::global(Old);
    (void)std::setlocale(LC_ALL, OldC.c_str());
  }

private:
  std::locale Old{};
  std::string OldC;
};

/// Gives a stream its buffer back. Declare it after the buffer that the stream
/// is to borrow, so that it ends first.
class ScopedBuffer {
public:
  explicit ScopedBuffer(std::ios &Stream)
      : Narrow(&Stream), OldNarrow(Stream.rdbuf()) {}
  explicit ScopedBuffer(std::wios &Stream)
      : Wide(&Stream), OldWide(Stream.rdbuf()) {}

  ScopedBuffer(const ScopedBuffer &) = delete;
  ScopedBuffer &operator=(const ScopedBuffer &) = delete;

  ~ScopedBuffer() {
    if (Narrow)
      Narrow->rdbuf(OldNarrow);
    else
      Wide->rdbuf(OldWide);
  }

private:
  std::ios *Narrow = nullptr;
  std::streambuf *OldNarrow = nullptr;
  std::wios *Wide = nullptr;
  std::wstreambuf *OldWide = nullptr;
};

} // namespace vacuity

#endif // VACUITY_SCOPED_STATE_H
