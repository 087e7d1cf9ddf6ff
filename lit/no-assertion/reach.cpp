// The ways in which a test reaches an assertion that is not in its body.
// RUN: %check 'vacuity-*'

//--- test/support.h
#include "mail.h"
inline void drain() { mail::flush(); }
inline void require_empty() {
  if (mail::unread())
    throw std::logic_error("there is unread mail");
}
void walk_through_login();

//--- test/reach.cpp
#include "support.h"
#include <gmock/gmock.h>

#include <algorithm>
#include <future>
#include <thread>

static void expect_valid(int id) { EXPECT_GT(id, 0); }
static void expect_pick_valid() { expect_valid(mail::pick()); }
static void defined_below();

TEST(Helper, Nested) { expect_pick_valid(); }
TEST(Helper, DefinedBelow) { defined_below(); }
TEST(Helper, InAHeader) { require_empty(); }
TEST(Helper, OutOfSight) { walk_through_login(); }
TEST(Helper, ThatAssertsNothing) { drain(); } // CHECK-CLI-WARNING: no-assertion
TEST(Helper, NoFatalFailure) { ASSERT_NO_FATAL_FAILURE(expect_pick_valid()); }

static void defined_below() { EXPECT_TRUE(mail::connected()); }

static int checked_pick() {
  const int id = mail::pick();
  EXPECT_GT(id, 0);
  return id;
}
static void fetch(int id = checked_pick()) { mail::fetch(id); }

TEST(Helper, InAnArgument) { mail::fetch(checked_pick()); }
TEST(Helper, InADefaultArgument) { fetch(); }

static void overloaded(int id) { EXPECT_GT(id, 0); }
static void overloaded(const char *to) { mail::send(to); }

TEST(Helper, TheOverloadThatAsserts) { overloaded(1); }
TEST(Helper, TheOtherOverload) { overloaded("ann"); } // CHECK-WARNING: no-assertion

static void odd(int n);
static void even(int n) { n ? odd(n - 1) : mail::flush(); }
static void odd(int n) { n ? even(n - 1) : expect_pick_valid(); }
static void spin(int n) { n ? spin(n - 1) : mail::flush(); }

TEST(Recursion, FromOneSide) { odd(3); }
TEST(Recursion, FromTheOther) { even(3); }
TEST(Recursion, ToNothing) { spin(3); } // CHECK-WARNING: no-assertion

template <class T>
void expect_zero() { EXPECT_EQ(T(mail::unread()), T()); }
template <class T>
void touch() { mail::fetch(sizeof(T)); }
template <class T>
void is_small() { static_assert(sizeof(T) <= 8); }
template <class T>
struct Small {
  static_assert(sizeof(T) <= 8);
};
template <class F>
void twice(F action) {
  action();
  action();
}
template <class... T>
void expect_all_zero() { (expect_zero<T>(), ...); }

TEST(Template, Asserts) { expect_zero<long>(); }
TEST(Template, Fold) { expect_all_zero<long, char>(); }
TEST(Template, AssertsNothing) { touch<long>(); } // CHECK-WARNING: no-assertion
TEST(Template, StaticAssertInAFunction) { is_small<mail::Code>(); }
TEST(Template, StaticAssertInAClass) { Small<mail::Code> small; }
TEST(Template, StaticAssertTypeEq) { testing::StaticAssertTypeEq<decltype(mail::unread()), int>(); }
TEST(Template, CallsItsArgument) {
  twice([] { expect_pick_valid(); });
}

struct ValidId {
  void operator()(int id) const { EXPECT_GT(id, 0); }
};

TEST(Callback, FunctionPointer) { mail::on_delivery(&expect_valid); }
TEST(Callback, FunctionName) { mail::for_each(expect_valid); }
TEST(Callback, Functor) { mail::for_each(ValidId()); }
TEST(Callback, Bound) { std::bind(expect_valid, mail::pick())(); }
TEST(Callback, Thread) {
  std::thread([] { expect_pick_valid(); }).join();
}
TEST(Callback, Async) { std::async(expect_pick_valid).get(); }

TEST(Callback, GenericLambdaInAnAlgorithm) {
  const int ids[] = {mail::pick(), mail::pick()};
  std::for_each(ids, ids + 2, [](auto id) { EXPECT_GT(id, 0); });
}

TEST(Callback, StoredLambda) {
  std::function<void(int)> visit;
  visit = [](int id) { EXPECT_GT(id, 0); };
  mail::for_each(visit);
}

static const auto global_lambda = [] { expect_pick_valid(); };
static void (*const steps[])() = {drain, expect_pick_valid};

TEST(Callback, GlobalLambda) { global_lambda(); }

TEST(Callback, TableOfFunctions) {
  for (auto *step : steps)
    step();
}

static std::function<void(int)> make_checker() {
  return [](int id) { EXPECT_GT(id, 0); };
}

TEST(Callback, FromAFactory) { mail::for_each(make_checker()); }

struct OnEntry {
  OnEntry() { EXPECT_EQ(mail::unread(), 0); }
};
struct OnExit {
  ~OnExit() { EXPECT_EQ(mail::unread(), 0); }
};
struct Holder {
  OnExit member;
};
struct Heir : OnEntry {};
struct Plain {
  Plain() { mail::flush(); }
  ~Plain() { mail::flush(); }
  void never_called() { FAIL(); }
};

TEST(Object, Constructor) { OnEntry entry; }
TEST(Object, Destructor) { OnExit exit; }
TEST(Object, Temporary) { OnExit(); }
TEST(Object, Member) { Holder holder; }
TEST(Object, Base) { Heir heir; }
TEST(Object, NewAndDelete) { delete new OnExit; }
TEST(Object, MakeUnique) { auto entry = std::make_unique<OnEntry>(); }
TEST(Object, MakeShared) { auto exit = std::make_shared<OnExit>(); }
TEST(Object, InAContainer) { std::vector<OnExit> exits(2); }
TEST(Object, AssertsNothing) { Plain plain; } // CHECK-WARNING: no-assertion

struct Checks : mail::Observer {
  void delivered(int id) override { expect_valid(id); }
};
struct Ignores : mail::Observer {
  void delivered(int) override {}
};

TEST(Override, CalledBack) {
  Checks observer;
  mail::Folder folder;
  folder.watch(&observer);
  folder.add(1);
}

TEST(Override, OfALocalClass) {
  struct : mail::Observer {
    void delivered(int) override { ADD_FAILURE(); }
  } observer;
  mail::deliver(0, observer);
}

TEST(Override, ThroughTheBase) {
  const std::unique_ptr<mail::Observer> observer(new Checks);
  observer->delivered(mail::pick());
}

TEST(Override, ThatAssertsNothing) { // CHECK-WARNING: no-assertion
  Ignores observer;
  mail::deliver(1, observer);
}

class SetsUp : public testing::Test {
protected:
  void SetUp() override { ASSERT_TRUE(mail::connected()); }
  void expect_empty() const { EXPECT_EQ(mail::unread(), 0); }
};

TEST_F(SetsUp, ProvesNothing) { mail::flush(); } // CHECK-WARNING: no-assertion
TEST_F(SetsUp, Method) { expect_empty(); }

class TearsDown : public testing::Test {
  void TearDown() override { expect_pick_valid(); }
};
class InheritsTearDown : public TearsDown {};
class Destructs : public testing::Test {
protected:
  ~Destructs() override { EXPECT_EQ(mail::unread(), 0); }
};
class HoldsAChecker : public testing::Test {
  OnExit exit;
};
class HoldsAnObserver : public testing::Test {
protected:
  Checks observer;
};

TEST_F(TearsDown, Flushes) { mail::flush(); }
TEST_F(InheritsTearDown, Flushes) { mail::flush(); }
TEST_F(Destructs, Flushes) { mail::flush(); }
TEST_F(HoldsAChecker, Flushes) { mail::flush(); }
TEST_F(HoldsAnObserver, Delivers) { mail::deliver(1, observer); }

struct MockObserver : mail::Observer {
  MOCK_METHOD(void, delivered, (int), (override));
};

class StrictPointer : public testing::Test {
protected:
  void SetUp() override { observer = std::make_unique<testing::StrictMock<MockObserver>>(); }
  std::unique_ptr<testing::StrictMock<MockObserver>> observer;
};

TEST_F(StrictPointer, DeliversNothing) { mail::deliver(0, *observer); }

template <class T>
class Typed : public testing::Test {
protected:
  void expect_empty() { EXPECT_EQ(T(mail::unread()), T()); }
};
using Counters = testing::Types<int, long>;
TYPED_TEST_SUITE(Typed, Counters);

TYPED_TEST(Typed, DependentMethod) { this->expect_empty(); }
TYPED_TEST(Typed, QualifiedMethod) { TestFixture::expect_empty(); }
TYPED_TEST(Typed, DependentHelper) { expect_zero<TypeParam>(); }
TYPED_TEST(Typed, DependentOverload) { overloaded(TypeParam()); }
TYPED_TEST(Typed, StaticAssert) { static_assert(std::is_signed_v<TypeParam>); }
TYPED_TEST(Typed, Nothing) { mail::fetch(TypeParam()); } // CHECK-WARNING: no-assertion
