// Shapes that real suites have and that are no defects, each beside its twin.
// RUN: %check 'vacuity-*,-vacuity-duplicate-test' -- -isystem installed

//--- src/store.h
#include "mail.h"
#include <iterator>
namespace mail {
struct Store {
  void open(const char *name);
  int last_error() const;
  std::vector<int> ids() const;
  Store &operator+=(int id);
};
void copy_ids(std::back_insert_iterator<std::vector<int>> out);
bool older(int left, int right);
void die(const char *why);
constexpr int limit() { return 3; }
} // namespace mail

//--- installed/net.h
namespace net {
int dial();
namespace assign {
std::vector<int> list_of(int first);
}
} // namespace net

//--- test/look-alikes.cpp
#include "store.h"
#include <net.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <cstdlib>
#include <locale>
#include <random>
#include <thread>

TEST(Unpinned, HandleKeepsTheCode) {
  mail::Store store;
  EXPECT_THROW(store.open("a"), mail::ServerError);
  EXPECT_EQ(store.last_error(), 550);
  EXPECT_THROW(store.open("b"), mail::ServerError); // CHECK-WARNING: unpinned-error
  EXPECT_THROW(store.open("c"), mail::ServerError);
  EXPECT_EQ(store.last_error(), 551);
}

TEST(Unpinned, MockThrowsTheRootType) {
  testing::MockFunction<void(int)> visit;
  EXPECT_CALL(visit, Call).WillOnce(testing::Throw(std::exception()));
  EXPECT_THROW(mail::for_each(visit.AsStdFunction()), std::exception);
}

TEST(UnpinnedDeathTest, NothingCanDie) {
  bool ran = false;
  EXPECT_DEATH(ran = true, "");
  if (testing::internal::AlwaysFalse())
    EXPECT_DEATH(mail::flush(), "");
  EXPECT_DEATH(mail::flush(), ""); // CHECK-WARNING: unpinned-error
}

static void play_server() {
  try {
    mail::flush();
  } catch (...) {
  }
}

static void play_client() {
  try {
    if (net::dial() != 0)
      throw std::runtime_error("no line");
  } catch (const std::exception &) {
  }
}

static void flush_quietly() {
  try {
    mail::flush();
  } catch (...) { // CHECK-WARNING: swallowed-error
  }
}

TEST(Swallowed, PeerOnAThread) {
  std::thread server(play_server);
  play_client();
  flush_quietly();
  server.join();
  EXPECT_EQ(mail::unread(), 0);
}

struct Outbox : testing::Test {
  std::string to;
  int left = -1;
  void send() { mail::send(to); }
};

TEST_F(Outbox, MemberIsAnInput) {
  try {
    to = "a";
    send();
    EXPECT_EQ(mail::unread(), 0);
  } catch (...) { // CHECK-WARNING: swallowed-error
  }
}

TEST_F(Outbox, MemberIsAResult) {
  try {
    left = mail::unread();
  } catch (...) {
  }
  EXPECT_EQ(left, 0);
}

TEST_F(Outbox, SameCallOtherInput) {
  to = "a";
  EXPECT_THROW(send(), mail::BadAddress);
  to = "a";
  try {
    send();
  } catch (const mail::BadAddress &error) {
    EXPECT_EQ(error.offset, 1);
  }
  to = "b";
  try { // CHECK-WARNING: missing-fail
    send();
  } catch (const mail::BadAddress &error) {
    EXPECT_EQ(error.offset, 1);
  }
}

TEST(Path, SettledLocal) {
  int most = mail::limit();
  int unread = mail::unread();
  if (most < 4)
    return;
  if (unread < 4)
    return; // CHECK-WARNING: unasserted-path
  EXPECT_EQ(mail::pick(), 1);
}

TEST(Path, TableFromABuilder) {
  for (int id : net::assign::list_of(1))
    EXPECT_TRUE(mail::fetch(id).ok());
}

TEST(Path, ListFromTheSubject) {
  for (int id : mail::inbox()) // CHECK-WARNING: unasserted-path
    EXPECT_TRUE(mail::fetch(id).ok());
}

TEST(Order, InserterPreservesOrder) {
  std::vector<int> ids;
  mail::copy_ids(std::back_inserter(ids));
  std::sort(ids.begin(), ids.end(), mail::older);
  EXPECT_THAT(ids, testing::ElementsAre(1, 2)); // CHECK-WARNING: order-collapse
}

TEST(Order, ComparatorPutsInAscendingOrder) {
  std::vector<int> ids = mail::inbox();
  std::sort(ids.begin(), ids.end(), mail::older);
  EXPECT_THAT(ids, testing::ElementsAre(1, 2));
}

TEST(Seed, RestoredIfSaved) {
  static char state[64];
  char *before = nullptr;
  if (mail::connected())
    before = initstate(1, state, sizeof state);
  EXPECT_LT(mail::pick(), 3);
  if (before)
    setstate(before);
}

TEST(Seed, RestoredByChance) {
  static char state[64];
  char *before = initstate(1, state, sizeof state); // CHECK-WARNING: unrestored-seed
  EXPECT_LT(mail::pick(), 3);
  if (mail::connected())
    setstate(before);
}

template <class T>
struct Typed : testing::Test {};
TYPED_TEST_SUITE(Typed, testing::Types<std::vector<int>>);

TYPED_TEST(Typed, SeedsBeforeADependentLoop) {
  srand(1); // CHECK-WARNING: unrestored-seed
  for (int id : TypeParam{1})
    EXPECT_TRUE(mail::fetch(id).ok());
}

// The linker of this platform drops the handler.
#ifdef __linux__
TEST(Skip, DISABLED_ReasonAboveTheCondition) { EXPECT_EQ(mail::pick(), 1); }
#endif

TEST(Skip, DISABLED_ReasonInTheBody) {
  mail::flush();
  // The server has a bug here.
  EXPECT_EQ(mail::pick(), 1);
}

TEST(Skip, DISABLED_OtherRemarkInTheBody) { // CHECK-WARNING: unexplained-skip
  mail::flush();
  // The first server is picked.
  EXPECT_EQ(mail::pick(), 1);
}

TEST(Skip, ReasonBelow) {
  GTEST_SKIP();
  // No server speaks this yet.
}

struct Secret {};
struct Open {};
void PrintTo(const Secret &, std::ostream *) { ADD_FAILURE() << "a secret was printed"; }

TEST(Nothing, PrinterThatFails) { testing::PrintToString(std::vector<Secret>()); }
TEST(Nothing, NoSuchPrinter) { testing::PrintToString(std::vector<Open>()); } // CHECK-WARNING: no-assertion

void walk_elsewhere();

TEST(Stale, UnseenHelperHidesNoTautology) {
  walk_elsewhere();
  EXPECT_EQ(mail::pick(), 1); // NOLINT(vacuity-tautology): the operator is the point // CHECK-WARNING: stale-suppression
  EXPECT_EQ(mail::pick(), 1); // NOLINT(vacuity-unpinned-error): the helper pins it
}

TEST(Seed, StaticThatNoOtherTestCanName) {
  static std::mt19937 engine;
  engine.seed(1);
  EXPECT_NE(mail::pick(), int(engine()));
}

int draw_afresh(unsigned seed) {
  thread_local std::mt19937 engine;
  engine.seed(seed);
  return std::uniform_int_distribution<int>(0, 9)(engine);
}

int draw_on(bool restart) {
  static std::mt19937 engine;
  if (restart)
    engine.seed(1); // CHECK-WARNING: unrestored-seed
  return int(engine());
}

std::mt19937 &hand_out() {
  static std::mt19937 engine;
  engine.seed(1); // CHECK-WARNING: unrestored-seed
  return engine;
}

TEST(Swallow, LibraryCallWithAFallback) {
  std::locale chosen;
  try {
    chosen = std::locale("");
  } catch (...) {
    chosen = std::locale("C");
  }
  std::locale::global(chosen);
  EXPECT_EQ(mail::pick(), 1);
}

TEST(Swallow, SubjectCallWithAFallback) {
  std::string name;
  try {
    name = mail::header();
  } catch (...) { // CHECK-WARNING: swallowed-error
    name = "C";
  }
  std::locale::global(std::locale(name)); // CHECK-WARNING: unrestored-state
  EXPECT_EQ(mail::pick(), 1);
}

TEST(Nothing, SwitchAfterAReturn) { // CHECK-WARNING: no-assertion
  return;
  switch (mail::pick()) {
  case 1:
    EXPECT_EQ(mail::unread(), 1);
  }
}

TEST(Nothing, CaseAfterAReturn) {
  switch (mail::pick()) {
  case 0:
    EXPECT_EQ(mail::unread(), 0);
    return;
  case 1:
    EXPECT_EQ(mail::unread(), 1);
  }
}

TEST(Swallow, OperatorOfTheSubject) {
  mail::Store store;
  bool threw = false;
  try {
    store += 1;
  } catch (...) { // CHECK-WARNING: swallowed-error
    threw = true;
  }
  EXPECT_TRUE(threw);
  EXPECT_EQ(store.last_error(), 0);
}

TEST(Order, DifferentFoldersPreserveOrder) {
  std::vector<int> ids = mail::inbox();
  std::sort(ids.begin(), ids.end());
  EXPECT_EQ(ids, (std::vector<int>{1, 2})); // CHECK-WARNING: order-collapse
}

TEST(Order, KeepsThemInDifferentOrder) {
  std::vector<int> ids = mail::inbox();
  std::sort(ids.begin(), ids.end());
  EXPECT_EQ(ids, (std::vector<int>{1, 2}));
}

TEST(Skip, ReasonAboveTheTry) {
  // Not every host has a server.
  try {
    mail::flush();
  } catch (const mail::Timeout &) {
    GTEST_SKIP();
  }
  EXPECT_EQ(mail::pick(), 1);
}

TEST(Skip, NoReasonAboveTheTry) {
  try {
    mail::flush();
  } catch (const mail::Timeout &) {
    GTEST_SKIP(); // CHECK-WARNING: unexplained-skip
  }
  EXPECT_EQ(mail::pick(), 1);
}

TEST(Tautology, ReadForASanitizer) {
  const int count = mail::unread();
  // Under MSan, this fails if the count was never set.
  EXPECT_EQ(count, count);
  // The count is right.
  EXPECT_EQ(count, count); // CHECK-WARNING: tautology
}

TEST(Missing, FunctionThatOnlyThrows) {
  EXPECT_THROW(mail::die("one"), mail::Timeout);
  try {
    mail::die("two");
  } catch (const mail::Timeout &error) {
    EXPECT_STREQ(error.what(), "two");
  }
}

TEST(Missing, FunctionThatMayReturn) {
  EXPECT_THROW(mail::send("one"), mail::Timeout);
  try { // CHECK-WARNING: missing-fail
    mail::send("two");
  } catch (const mail::Timeout &error) {
    EXPECT_STREQ(error.what(), "two");
  }
}

struct Elsewhere : testing::Test {
  void TearDown() override;
  std::vector<int> ids;
  bool done = false;
};

TEST_F(Elsewhere, MemberThatIsOnlyHandedOut) {
  try {
    mail::collect(&ids);
    EXPECT_EQ(mail::pick(), 1);
  } catch (...) { // CHECK-WARNING: swallowed-error
  }
}

TEST_F(Elsewhere, MemberThatMayBeAFlag) {
  try {
    EXPECT_EQ(mail::pick(), 1);
    done = true;
  } catch (...) {
  }
}

// Runs only on hosts with a server.
TEST(Skip, ReasonAboveTheTest) {
  EXPECT_EQ(mail::unread(), 0);
  if (!mail::connected())
    GTEST_SKIP();
}

// The inbox starts empty.
TEST(Skip, OtherRemarkAboveTheTest) {
  EXPECT_EQ(mail::unread(), 0);
  if (!mail::connected())
    GTEST_SKIP(); // CHECK-WARNING: unexplained-skip
}

// Disabled until the server is back.

TEST(Skip, DISABLED_ReasonALineApart) { EXPECT_EQ(mail::pick(), 1); }

// Tests of picking.

TEST(Skip, DISABLED_HeadingALineApart) { EXPECT_EQ(mail::pick(), 1); } // CHECK-WARNING: unexplained-skip

TEST(Swallow, WhereNoErrorMayEscape) {
  mail::for_each([](int) noexcept {
    try {
      mail::flush();
    } catch (...) {
    }
  });
  mail::for_each([](int) {
    try {
      mail::flush();
    } catch (...) { // CHECK-WARNING: swallowed-error
    }
  });
  EXPECT_EQ(mail::pick(), 1);
}

TEST(Unpinned, AnotherThreadFailsInBetween) {
  mail::Store store;
  EXPECT_ANY_THROW(store.open("a"));
  std::thread([] { EXPECT_ANY_THROW(mail::flush()); }).join(); // CHECK-WARNING: unpinned-error
  EXPECT_EQ(store.last_error(), 550);
}

// These tests are disabled until the server is back.
TEST(Skip, DISABLED_FirstOfARun) { EXPECT_EQ(mail::pick(), 1); }

TEST(Skip, DISABLED_SecondOfARun) { EXPECT_EQ(mail::pick(), 2); }

TEST(Skip, EndsTheRun) { EXPECT_EQ(mail::pick(), 3); }

TEST(Skip, DISABLED_AfterTheRun) { EXPECT_EQ(mail::pick(), 4); } // CHECK-WARNING: unexplained-skip

// Disabled until the server is back.
TEST(Skip, DISABLED_ExplainedAlone) { EXPECT_EQ(mail::pick(), 1); }

TEST(Skip, DISABLED_AfterOneExplainedAlone) { EXPECT_EQ(mail::pick(), 2); } // CHECK-WARNING: unexplained-skip

enum { STORE_ERROR_BUSY = 5,
       STORE_SLOTS = 6 };
bool ended_with(const mail::Store &store, int code);

TEST(Unpinned, HelperAsksTheHandleForACode) {
  mail::Store store;
  EXPECT_ANY_THROW(store.open("a"));
  EXPECT_TRUE(ended_with(store, STORE_ERROR_BUSY));
  EXPECT_ANY_THROW(store.open("b")); // CHECK-WARNING: unpinned-error
  EXPECT_TRUE(ended_with(store, STORE_SLOTS));
}

void open_inbox(bool must_work) {
  try {
    mail::flush();
  } catch (...) {
    ASSERT_FALSE(must_work);
  }
}

void open_outbox(bool must_work) {
  try {
    mail::flush();
  } catch (...) { // CHECK-WARNING: swallowed-error
    ASSERT_EQ(mail::unread(), 0);
  }
}

mail::Store filled_store() { return mail::Store() += 1; }

TEST(Loop, OverWhatAHelperMade) {
  const mail::Store store = filled_store();
  for (int id : store.ids())
    EXPECT_GT(id, 0);
}

TEST(Loop, OverWhatTheSubjectChangedSince) {
  mail::Store store = filled_store();
  store.open("a");
  for (int id : store.ids()) // CHECK-WARNING: unasserted-path
    EXPECT_GT(id, 0);
}

#define SECOND_OF(first, second) second
#define EXPECT_HOLDS(condition) EXPECT_TRUE(condition)
#define EXPECT_SAME(left, right) EXPECT_EQ(left, right)

TEST(Macro, IsWhatIsCompared) {
  EXPECT_EQ(SECOND_OF(1, 2), 2);
  EXPECT_SAME(2, 2); // CHECK-WARNING: tautology
}

TEST(Macro, IsWhatIsAsserted) { EXPECT_TRUE(SECOND_OF(false, true)); }
TEST(Macro, OnlyWrapsTheAssertion) { EXPECT_HOLDS(true); } // CHECK-WARNING: no-assertion

TEST(Nothing, CompilerChecksWhatNeverRuns) {
  if (false) {
    static_assert(mail::limit() == 3, "three");
  }
}

TEST(Nothing, NobodyChecksWhatNeverRuns) { // CHECK-WARNING: no-assertion
  if (false) {
    EXPECT_EQ(mail::limit(), 3);
  }
}
