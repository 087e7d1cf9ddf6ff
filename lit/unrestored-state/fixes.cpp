// The wording, and the guards that the fix-its declare.
// RUN: %check vacuity-unrestored-state

#include "mail.h"
#include <gtest/gtest.h>
#include <sstream>
// CHECK-FIXES: #include <vacuity/scoped_state.h>

TEST(Fix, Variable) {
  ASSERT_EQ(setenv("MAIL_HOST", "a", 1), 0);
  // CHECK: :[[@LINE-1]]:13: warning: 'setenv' changes the environment variable 'MAIL_HOST', and {{.*}} back [vacuity-unrestored-state]
  // CHECK-NEXT: :[[@LINE+4]]:3: note: 'ASSERT_TRUE' returns here, before the state is restored
  // CHECK-NEXT: note: declare a 'vacuity::ScopedEnv' first
  // CHECK-FIXES: {{^}}  const vacuity::ScopedEnv old_mail_host{"MAIL_HOST"};
  // CHECK-FIXES-NEXT: {{^}}  ASSERT_EQ(setenv(
  ASSERT_TRUE(mail::connected());
  unsetenv("MAIL_HOST");
}

TEST(Fix, Locale) {
  setlocale(LC_ALL, "de_DE");
  // CHECK: :[[@LINE-1]]:3: warning: 'setlocale' changes the C locale, and {{.*}} back
  // CHECK-FIXES: const vacuity::ScopedLocale old_locale{};
  std::locale::global(std::locale("de_DE"));
  // CHECK: :[[@LINE-1]]:3: warning: 'global' changes the global C++ locale
  EXPECT_TRUE(mail::connected());
}

TEST(Fix, Buffer) {
  std::ostringstream heard;
  std::cout.rdbuf(heard.rdbuf());
  // CHECK: :[[@LINE-1]]:3: warning: 'rdbuf' changes the buffer of 'std::cout'
  // CHECK-NEXT: :[[@LINE-3]]:22: note: 'heard' ends with the test, and the stream still points to it
  // CHECK-FIXES: const vacuity::ScopedBuffer old_std_cout{std::cout};
  EXPECT_EQ(mail::header(), heard.str());
}
