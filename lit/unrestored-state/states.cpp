// Each other kind of state, left changed and put back.
// RUN: %check vacuity-unrestored-state --option vacuity.StateFunctions=mail::use_proxy

//--- src/settings.h
namespace mail {
extern int retries;
int log_level();
void set_log_level(int level);
const char *proxy();
char *save_cwd();
void restore_cwd(char *saved);
void use_proxy(const char *host);
} // namespace mail

//--- test/states.cpp
#include "mail.h"
#include "settings.h"
#include <gtest/gtest.h>

#include <cfenv>
#include <csignal>
#include <filesystem>
#include <iostream>
#include <sstream>
#include <sys/stat.h>
#include <unistd.h>

TEST(Left, Changed) {
  setlocale(LC_NUMERIC, "de_DE"); // CHECK-WEAKNESS: unrestored-state
  std::locale::global(std::locale("de_DE")); // CHECK-WEAKNESS: unrestored-state
  fesetround(FE_UPWARD); // CHECK-WEAKNESS: unrestored-state
  std::filesystem::current_path("/a"); // CHECK-WEAKNESS: unrestored-state
  umask(0); // CHECK-WEAKNESS: unrestored-state
  signal(SIGHUP, SIG_IGN); // CHECK-WEAKNESS: unrestored-state
  mail::use_proxy("a"); // CHECK-WEAKNESS: unrestored-state
  EXPECT_TRUE(mail::connected());
}

TEST(Left, Asked) {
  struct sigaction old;
  sigaction(SIGINT, nullptr, &old);
  std::error_code error;
  EXPECT_EQ(std::filesystem::current_path(error), mail::header());
  EXPECT_STREQ(setlocale(LC_ALL, nullptr), mail::banner());
}

TEST(PutBack, Saved) {
  const std::string c_locale = setlocale(LC_ALL, nullptr);
  setlocale(LC_ALL, "de_DE");
  const int mode = fegetround();
  fesetround(FE_UPWARD);
  char directory[256];
  getcwd(directory, sizeof directory);
  chdir("/a");
  const mode_t mask = umask(0);
  struct sigaction action = {}, old;
  sigaction(SIGINT, &action, &old);
  const char *proxy = mail::proxy();
  mail::use_proxy("a");
  EXPECT_TRUE(mail::connected());
  mail::use_proxy(proxy);
  sigaction(SIGINT, &old, nullptr);
  umask(mask);
  chdir(directory);
  fesetround(mode);
  setlocale(LC_ALL, c_locale.c_str());
}

TEST(PutBack, Defaults) {
  setlocale(LC_ALL, "de_DE");
  fesetround(FE_UPWARD);
  chdir("a");
  signal(SIGHUP, SIG_IGN);
  EXPECT_TRUE(mail::connected());
  signal(SIGHUP, SIG_DFL);
  chdir("..");
  fesetround(FE_TONEAREST);
  setlocale(LC_ALL, "C");
}

TEST(PutBack, ByTheSubject) {
  char *old = mail::save_cwd();
  chdir("a");
  EXPECT_TRUE(mail::connected());
  mail::restore_cwd(old);
}

TEST(PutBack, AnotherSignal) {
  signal(SIGHUP, SIG_IGN); // CHECK-WEAKNESS: unrestored-state
  EXPECT_TRUE(mail::connected());
  signal(SIGINT, SIG_DFL);
}

TEST(Locale, ACopyOfTheGlobalOne) {
  const std::locale old;
  std::locale::global(std::locale("de_DE"));
  EXPECT_TRUE(mail::connected());
  std::locale::global(old);
}

TEST(Locale, Classic) {
  std::locale::global(std::locale("de_DE"));
  EXPECT_TRUE(mail::connected());
  std::locale::global(std::locale::classic());
}

TEST(Locale, TheResultIsTheNewOne) {
  const char *old = setlocale(LC_ALL, "de_DE"); // CHECK-DEFECT: unrestored-state
  EXPECT_TRUE(mail::connected());
  setlocale(LC_ALL, old);
}

TEST(Locale, SkipsIfNothingChanged) {
  if (!setlocale(LC_ALL, "de_DE"))
    GTEST_SKIP() << "needs a German locale";
  EXPECT_TRUE(mail::connected());
  setlocale(LC_ALL, "C");
}

TEST(Locale, OnlyIfItChanged) {
  if (setlocale(LC_ALL, "de_DE")) {
    EXPECT_TRUE(mail::connected());
    setlocale(LC_ALL, "C");
  }
}

TEST(Stream, Dangles) {
  std::ostringstream heard;
  std::cerr.rdbuf(heard.rdbuf()); // CHECK-DEFECT: unrestored-state
  EXPECT_EQ(mail::header(), heard.str());
}

TEST(Stream, DanglesAfterAFailure) {
  std::ostringstream heard;
  std::streambuf *old = std::cout.rdbuf(heard.rdbuf()); // CHECK-DEFECT: unrestored-state
  ASSERT_EQ(mail::header(), heard.str());
  std::cout.rdbuf(old);
}

TEST(Stream, PutBack) {
  std::ostringstream heard;
  std::streambuf *old = std::cout.rdbuf();
  std::cout.rdbuf(heard.rdbuf());
  mail::flush();
  std::cout.rdbuf(old);
  ASSERT_EQ(mail::header(), heard.str());
}

TEST(Stream, OfTheTestsOwn) {
  std::ostringstream heard;
  std::ostream own(nullptr);
  own.rdbuf(heard.rdbuf());
  EXPECT_EQ(mail::header(), heard.str());
}

TEST(Setting, SavedAndSkipped) {
  const int retries = mail::retries;
  const int level = mail::log_level();
  mail::retries = 0; // CHECK-DEFECT: unrestored-state
  mail::set_log_level(3); // CHECK-DEFECT: unrestored-state
  if (!mail::connected())
    return;
  mail::set_log_level(level);
  mail::retries = retries;
}

TEST(Setting, SavedAndPutBack) {
  const int retries = mail::retries;
  const int level = mail::log_level();
  mail::retries = retries + 1;
  mail::set_log_level(3);
  EXPECT_TRUE(mail::connected());
  mail::set_log_level(level);
  mail::retries = retries;
}

TEST(Setting, MayBeMeantToStay) {
  mail::retries = 0;
  mail::set_log_level(3);
  EXPECT_TRUE(mail::connected());
}
