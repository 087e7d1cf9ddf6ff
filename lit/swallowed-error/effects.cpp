// A handler whose doing the test looks at.
// RUN: %check vacuity-swallowed-error

#include "mail.h"
#include <gtest/gtest.h>

TEST(Handler, ChangesWhatIsAsserted) {
  mail::Folder failed;
  try {
    mail::flush();
  } catch (...) {
    failed.add(1);
  }
  EXPECT_TRUE(failed.empty());
}

TEST(Handler, ChangesSomethingElse) {
  mail::Folder failed;
  try {
    mail::flush();
  } catch (...) { // CHECK-WARNING: swallowed-error
    failed.add(1);
  }
  EXPECT_TRUE(mail::connected());
}

TEST(Handler, LooksIntoAStoredError) {
  std::string said;
  try {
    std::rethrow_exception(std::current_exception());
  } catch (const mail::Timeout &error) {
    puts(error.what());
  } catch (...) {
  }
  EXPECT_TRUE(mail::connected());
}
