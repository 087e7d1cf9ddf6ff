// What puts an environment variable back.
// RUN: %check vacuity-unrestored-state

#include "mail.h"
#include <gtest/gtest.h>
#include <vacuity/scoped_state.h>

#include <cstdlib>
#include <cstring>

TEST(Env, LeftSet) {
  setenv("MAIL_HOST", "a", 1); // CHECK-WEAKNESS: unrestored-state
  setenv("MAIL_HOST", "b", 1);
  putenv(const_cast<char *>("MAIL_PORT=25")); // CHECK-WEAKNESS: unrestored-state
  EXPECT_TRUE(mail::connected());
}

TEST(Env, Removed) {
  setenv("MAIL_HOST", "a", 1);
  putenv(strdup("MAIL_PORT=25"));
  setenv("MAIL_USER", "ann", 1);
  EXPECT_TRUE(mail::connected());
  unsetenv("MAIL_HOST");
  putenv(strdup("MAIL_PORT="));
  setenv("MAIL_USER", "", 1);
}

TEST(Env, AnotherIsRemoved) {
  setenv("MAIL_HOST", "a", 1); // CHECK-WEAKNESS: unrestored-state
  EXPECT_TRUE(mail::connected());
  unsetenv("MAIL_PORT");
}

TEST(Env, SetsWhatAnotherTestReads) {
  setenv("MAIL_DIR", "/a", 1); // CHECK-DEFECT: unrestored-state
  EXPECT_TRUE(mail::connected());
}

TEST(Env, Reads) { EXPECT_EQ(mail::banner(), getenv("MAIL_DIR")); }

TEST(Env, ReturnsFirst) {
  setenv("MAIL_HOST", "a", 1); // CHECK-DEFECT: unrestored-state
  if (!mail::connected())
    return;
  EXPECT_EQ(mail::unread(), 0);
  unsetenv("MAIL_HOST");
}

TEST(Env, FailsFirst) {
  setenv("MAIL_HOST", "a", 1); // CHECK-WEAKNESS: unrestored-state
  ASSERT_TRUE(mail::connected());
  unsetenv("MAIL_HOST");
}

TEST(Env, FailsOnlyIfNothingChanged) {
  const int status = setenv("MAIL_HOST", "a", 1);
  ASSERT_EQ(status, 0);
  EXPECT_TRUE(mail::connected());
  unsetenv("MAIL_HOST");
}

TEST(Env, InheritedAndRemoved) {
  setenv("HOME", "/a", 1); // CHECK-DEFECT: unrestored-state
  EXPECT_TRUE(mail::connected());
  unsetenv("HOME");
}

TEST(Env, SavedAndRemoved) {
  const char *old = getenv("TZ");
  setenv("TZ", "UTC", 1); // CHECK-DEFECT: unrestored-state
  EXPECT_TRUE(mail::connected());
  unsetenv("TZ");
}

TEST(Env, KnownToBeUnset) {
  const char *old = getenv("TZ");
  EXPECT_EQ(old, nullptr);
  setenv("TZ", "UTC", 1);
  EXPECT_TRUE(mail::connected());
  unsetenv("TZ");
}

TEST(Env, SavedAndPutBack) {
  const bool had = getenv("HOME") != nullptr;
  const std::string old = had ? getenv("HOME") : "";
  setenv("HOME", "/a", 1);
  EXPECT_TRUE(mail::connected());
  if (had)
    setenv("HOME", old.c_str(), 1);
  else
    unsetenv("HOME");
}

TEST(Env, Extended) {
  const std::string old = getenv("PATH");
  const std::string longer = old + ":/a";
  setenv("PATH", longer.c_str(), 1); // CHECK-WEAKNESS: unrestored-state
  EXPECT_TRUE(mail::connected());
}

TEST(Env, ExtendedAndPutBack) {
  const std::string old = getenv("PATH");
  setenv("PATH", (old + ":/a").c_str(), 1);
  EXPECT_TRUE(mail::connected());
  setenv("PATH", old.c_str(), 1);
}

TEST(Env, RemovedInALoop) {
  setenv("MAIL_HOST", "a", 1);
  EXPECT_TRUE(mail::connected());
  for (const char *name : {"MAIL_HOST", "MAIL_PORT"})
    unsetenv(name);
}

TEST(Env, HandedToTheSubjectToRemove) {
  setenv("MAIL_HOST", "a", 1);
  EXPECT_TRUE(mail::connected());
  mail::send("MAIL_HOST");
}

TEST(Env, Guarded) {
  const vacuity::ScopedEnv host("MAIL_HOST");
  setenv("MAIL_HOST", "a", 1);
  setenv("MAIL_PORT", "25", 1); // CHECK-WEAKNESS: unrestored-state
  ASSERT_TRUE(mail::connected());
}

static void put(const char *name, const char *value) {
  if (value)
    setenv(name, value, 1);
  else
    unsetenv(name);
}
static void go_online() { put("MAIL_ONLINE", "1"); }
static void go_offline() { put("MAIL_ONLINE", nullptr); }

TEST(Helper, Sets) {
  put("MAIL_HOST", "a"); // CHECK-WEAKNESS: unrestored-state
  go_online(); // CHECK-WEAKNESS: unrestored-state
  EXPECT_TRUE(mail::connected());
  put("MAIL_HOST", "b");
}

TEST(Helper, PutsBack) {
  const char *old = getenv("MAIL_HOST");
  put("MAIL_HOST", "a");
  go_online();
  EXPECT_TRUE(mail::connected());
  go_offline();
  put("MAIL_HOST", old);
}

class Keeper {
public:
  ~Keeper() {
    for (const auto &[name, value] : old)
      put(name.c_str(), value);
  }
  void set(const char *name, const char *value) {
    old[name] = getenv(name);
    put(name, value);
  }

private:
  std::map<std::string, const char *> old;
};

struct Forgets {
  Forgets(const char *name, const char *value) { put(name, value); }
};

TEST(Guard, HomeMade) {
  Keeper keeper;
  keeper.set("MAIL_HOST", "a");
  ASSERT_TRUE(mail::connected());
}

TEST(Guard, WithNoDestructor) {
  const Forgets host("MAIL_HOST", "a"); // CHECK-WEAKNESS: unrestored-state
  ASSERT_TRUE(mail::connected());
}

struct Tidy : testing::Test {
  void SetUp() override {
    old = getenv("HOME");
    dir = mail::header();
    setenv("HOME", dir.c_str(), 1);
    setenv("MAIL_SPOOL", dir.c_str(), 1); // CHECK-WEAKNESS: unrestored-state
  }
  void TearDown() override {
    setenv("HOME", old.c_str(), 1);
    unsetenv("MAIL_HOST");
  }
  std::string old, dir;
};

TEST_F(Tidy, Sets) {
  setenv("MAIL_HOST", "a", 1);
  ASSERT_TRUE(mail::connected());
}

struct Elsewhere : testing::Test {
  void SetUp() override;
  void TearDown() override;
};
TEST_F(Elsewhere, MayHaveSaved) {
  setenv("MAIL_HOST", "a", 1);
  ASSERT_TRUE(mail::connected());
}

struct OnlyEnds : testing::Test {
  void TearDown() override;
};
TEST_F(OnlyEnds, HasSavedNothing) {
  setenv("MAIL_HOST", "a", 1); // CHECK-WEAKNESS: unrestored-state
  ASSERT_TRUE(mail::connected());
}

TEST(EnvDeathTest, InTheChild) { EXPECT_DEATH((setenv("MAIL_HOST", "a", 1), mail::flush()), "no host"); }

int main(int count, char **arguments) {
  setenv("MAIL_HOST", "a", 1);
  testing::InitGoogleTest(&count, arguments);
  return RUN_ALL_TESTS();
}
