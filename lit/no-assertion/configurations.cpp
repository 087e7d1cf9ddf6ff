// An empty test may stand in for one that another configuration compiles.
// RUN: %check vacuity-no-assertion

#include "mail.h"
#include <gtest/gtest.h>

#ifdef WITH_SERVER
TEST(Server, Picks) { EXPECT_EQ(mail::pick(), 1); }
TEST(Server, Flushes) { EXPECT_NO_THROW(mail::flush()); }
#else
TEST(Server, Picks) {}
TEST(Server, Flushes) { mail::flush(); } // CHECK-WARNING: no-assertion
TEST(Server, Sends) { std::cout << "built without a server" << std::endl; }
TEST(Server, Fetches) { std::printf("no server in %s\n", std::string("this build").c_str()); }
TEST(Server, Shows) { std::cout << mail::unread(); } // CHECK-WARNING: no-assertion
#endif

#ifndef WITH_SERVER
TEST(Server, Counts) {}
#else
TEST(Server, Counts) { EXPECT_EQ(mail::unread(), 1); }
#endif

#ifndef WITH_SERVER
TEST(Server, HasNoOtherBranch) {} // CHECK-WARNING: no-assertion
#endif

TEST(Server, IsUnderNoCondition) {} // CHECK-WARNING: no-assertion
