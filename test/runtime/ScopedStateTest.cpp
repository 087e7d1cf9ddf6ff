// Tests the guards by the state that is in force after them.

#include <vacuity/scoped_state.h>

#include <gtest/gtest.h>

#include <iostream>
#include <sstream>

namespace vacuity {
namespace {

TEST(ScopedEnv, PutsBackAValueAnEmptyValueAndNone) {
  const ScopedEnv Outer("VACUITY_GUARDED");
  for (const char *Old : {"old", "", static_cast<const char *>(nullptr)}) {
    ASSERT_EQ(Old ? setenv("VACUITY_GUARDED", Old, 1)
                  : unsetenv("VACUITY_GUARDED"),
              0);
    {
      const ScopedEnv Guard("VACUITY_GUARDED");
      ASSERT_EQ(setenv("VACUITY_GUARDED", "new", 1), 0);
    }
    EXPECT_STREQ(getenv("VACUITY_GUARDED"), Old);
  }
}

TEST(ScopedLocale, PutsBackBothLocales) {
  const ScopedLocale Outer;
  ASSERT_NE(setlocale(LC_CTYPE, "C.UTF-8"), nullptr);
  {
    const ScopedLocale Guard;
    std::locale::global(std::locale("C.UTF-8"));
  }
  EXPECT_EQ(std::locale(), std::locale::classic());
  EXPECT_STREQ(setlocale(LC_CTYPE, nullptr), "C.UTF-8");
  EXPECT_STREQ(setlocale(LC_NUMERIC, nullptr), "C");
}

TEST(ScopedBuffer, PutsBackNarrowAndWideBuffers) {
  const std::streambuf *Narrow = std::clog.rdbuf();
  const std::wstreambuf *Wide = std::wclog.rdbuf();
  {
    std::stringbuf Heard;
    std::wstringbuf HeardWide;
    const ScopedBuffer Guard(std::clog);
    const ScopedBuffer WideGuard(std::wclog);
    std::clog.rdbuf(&Heard);
    std::wclog.rdbuf(&HeardWide);
  }
  EXPECT_EQ(std::clog.rdbuf(), Narrow);
  EXPECT_EQ(std::wclog.rdbuf(), Wide);
}

} // namespace
} // namespace vacuity
