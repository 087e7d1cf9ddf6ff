// Changes that fail, and restores that only look like one.
// RUN: %check vacuity-unrestored-state

#include "mail.h"
#include <gtest/gtest.h>

#include <csignal>
#include <filesystem>
#include <sstream>
#include <sys/stat.h>

int elsewhere();

TEST(Refused, Expected) {
  EXPECT_EQ(chdir("/none"), -1);
  EXPECT_EQ(setlocale(LC_ALL, "none"), nullptr);
  EXPECT_THROW(std::filesystem::current_path("/none"), std::exception);
}

TEST(Refused, NotExpected) {
  EXPECT_EQ(chdir("/tmp"), 0); // CHECK-WARNING: unrestored-state
}

TEST(Refused, Another) {
  ASSERT_EQ(setenv("A", "1", 1), 0);
  ASSERT_EQ(setenv("B", "1", 1), 0);
  EXPECT_TRUE(mail::connected());
  ASSERT_EQ(unsetenv("A"), 0);
  ASSERT_EQ(unsetenv("B"), 0);
}

TEST(Refused, ByACode) {
  const auto old = std::filesystem::current_path();
  std::error_code error;
  std::filesystem::current_path("/tmp", error);
  ASSERT_FALSE(error);
  EXPECT_TRUE(mail::connected());
  std::filesystem::current_path(old);
}

TEST(Default, Spelt) {
  umask(077);
  signal(SIGPIPE, SIG_IGN);
  signal(SIGINT, SIG_IGN); // CHECK-WARNING: unrestored-state
  EXPECT_TRUE(mail::connected());
  umask(S_IWGRP | S_IWOTH);
}

TEST(Default, Derived) {
  std::locale::global(std::locale(std::locale::classic(), new std::numpunct<char>)); // CHECK-WARNING: unrestored-state
  EXPECT_TRUE(mail::connected());
}

TEST(Buffer, NotKept) {
  std::ostringstream heard;
  std::cout.rdbuf(heard.rdbuf()); // CHECK-DEFECT: unrestored-state
  EXPECT_EQ(elsewhere(), 1);
}

struct Listening : testing::Test {
  void listen() { old = std::cerr.rdbuf(heard.rdbuf()); }
  void stop() { std::cerr.rdbuf(old); }
  std::streambuf *old = nullptr;
  std::ostringstream heard;
};

TEST_F(Listening, GoesOn) {
  listen(); // CHECK-WARNING: unrestored-state
  EXPECT_TRUE(mail::connected());
}

TEST_F(Listening, Stops) {
  listen();
  EXPECT_TRUE(mail::connected());
  stop();
}
