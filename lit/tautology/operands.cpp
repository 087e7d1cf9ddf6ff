// Assertions that hold whatever the code does, and their look-alikes.
// RUN: %check 'vacuity-*'

#include "mail.h"
#include <gmock/gmock.h>

#include <atomic>
#include <cassert>
#include <cstdint>
#include <set>

TEST(Itself, EveryComparison) {
  const int unread = mail::unread(), other = mail::unread();
  ASSERT_EQ(unread, unread); // CHECK-WARNING: tautology
  EXPECT_LE(unread, unread); // CHECK-WARNING: tautology
  EXPECT_GE(unread, (unread)); // CHECK-WARNING: tautology
  EXPECT_TRUE(unread == unread); // CHECK-WARNING: tautology
  EXPECT_FALSE(unread != unread); // CHECK-WARNING: tautology
  EXPECT_FALSE(unread < unread); // CHECK-WARNING: tautology
  EXPECT_TRUE(!(unread != unread)); // CHECK-WARNING: tautology
  assert(unread == unread); // CHECK-WARNING: tautology
  EXPECT_EQ(unread, other);
  EXPECT_NE(unread, unread);
}

TEST(Itself, EveryKindOfValue) {
  const auto messages = mail::messages();
  const mail::Message first = messages.front(), *last = &messages.back();
  const char *banner = mail::banner();
  const std::string header = mail::header();
  const std::vector<int> ids = mail::inbox();
  EXPECT_EQ(first.id, first.id); // CHECK-WARNING: tautology
  EXPECT_EQ(last->size, last->size); // CHECK-WARNING: tautology
  EXPECT_EQ(messages[1].id, messages[1].id); // CHECK-WARNING: tautology
  EXPECT_EQ(header, header); // CHECK-WARNING: tautology
  EXPECT_EQ(ids, ids); // CHECK-WARNING: tautology
  EXPECT_EQ(header.length(), header.length()); // CHECK-WARNING: tautology
  EXPECT_STREQ(banner, banner); // CHECK-WARNING: tautology
  EXPECT_STREQ(header.c_str(), header.c_str()); // CHECK-WARNING: tautology
  EXPECT_EQ(first.id, last->id);
  EXPECT_EQ(messages[0].id, messages[1].id);
}

TEST(Itself, TheSubjectsOperator) {
  const mail::Address address = mail::parse("a@b");
  const std::vector<mail::Address> list = {address};
  const std::optional<mail::Address> maybe = address;
  EXPECT_EQ(address, address);
  EXPECT_LE(address, address);
  EXPECT_TRUE(address == address);
  EXPECT_FALSE(address != address);
  EXPECT_EQ(list, list);
  EXPECT_EQ(maybe, maybe);
}

TEST(Itself, FloatingPoint) {
  const double score = mail::spam_score();
  const std::vector<double> scores = {score};
  EXPECT_EQ(score, score);
  EXPECT_DOUBLE_EQ(score, score);
  EXPECT_FALSE(score != score);
  EXPECT_EQ(scores, scores);
}

TEST(Itself, MayDiffer) {
  mail::Folder folder;
  volatile int port = 0;
  std::atomic<int> counter{0};
  const int ids[] = {mail::pick(), mail::pick()};
  int i = 0;
  EXPECT_EQ(mail::header(), mail::header());
  EXPECT_EQ(folder.take(), folder.take());
  EXPECT_EQ(ids[i++], ids[i++]);
  EXPECT_TRUE(port == port);
  EXPECT_EQ(counter.fetch_add(1), counter.fetch_add(1));
  EXPECT_EQ(std::make_shared<int>(1), std::make_shared<int>(1));
}

#define IMAP_PORT 143
#define DEFAULT_PORT 143
enum { FirstId = 1 };

TEST(Constant, PinsADefinition) {
  EXPECT_EQ(IMAP_PORT, 143);
  EXPECT_EQ(DEFAULT_PORT, IMAP_PORT);
  EXPECT_EQ(FirstId, 1);
  EXPECT_EQ(sizeof(std::int64_t), sizeof(long));
  EXPECT_EQ(alignof(mail::Message), 8u);
  EXPECT_TRUE(std::is_enum_v<mail::Code>);
  EXPECT_TRUE(true);
  EXPECT_TRUE(mail::connected());
}

TEST(Unsigned, AgainstZero) {
  const std::vector<int> ids = mail::inbox();
  EXPECT_GE(ids.size(), 0); // CHECK-WARNING: tautology
  ASSERT_LE(0u, mail::attempts()); // CHECK-WARNING: tautology
  EXPECT_TRUE(mail::quota() >= 0); // CHECK-WARNING: tautology
  EXPECT_FALSE(mail::attempts() < 0u); // CHECK-WARNING: tautology
  EXPECT_GT(ids.size(), 0u);
  EXPECT_GE(ids.size(), 1u);
  EXPECT_LE(ids.size(), 0u);
  EXPECT_GE(mail::unread(), 0);
  EXPECT_GE(static_cast<int>(mail::attempts()), 0);
  EXPECT_TRUE(mail::quota() >= 0 && mail::quota() < 100);
}

constexpr unsigned MinimumQuota = 0;

TEST(Unsigned, AgainstANamedLimit) { EXPECT_GE(mail::quota(), MinimumQuota); }

struct Record {
  char name[8];
  char *note;
};

static void expect_present(const int values[], const mail::Folder &folder) {
  EXPECT_NE(values, nullptr);
  EXPECT_NE(&folder, nullptr); // CHECK-WARNING: tautology
}

TEST(Null, ArrayOrReference) {
  Record record{};
  const int ids[2] = {mail::pick(), mail::pick()};
  const auto owner = mail::make_folder();
  mail::Folder &folder = *owner;
  EXPECT_NE(ids, nullptr); // CHECK-WARNING: tautology
  ASSERT_TRUE(record.name != NULL); // CHECK-WARNING: tautology
  EXPECT_FALSE(&folder == nullptr); // CHECK-WARNING: tautology
  EXPECT_NE(record.note, nullptr);
  EXPECT_NE(folder.find(1), nullptr);
  expect_present(ids, folder);
}

TEST(Text, AsTheCondition) {
  ASSERT_TRUE("must be connected"); // CHECK-WARNING: tautology
  EXPECT_TRUE((mail::connected(), "must be connected")); // CHECK-WARNING: tautology
  assert("must be connected"); // CHECK-WARNING: tautology
  assert(mail::connected() && "must be connected");
  assert(("must be connected", mail::connected()));
  EXPECT_TRUE(mail::banner());
}

constexpr bool Offline = true;

TEST(Or, True) {
  EXPECT_TRUE(true || mail::connected()); // CHECK-WARNING: tautology
  EXPECT_TRUE(mail::unread() == 1 || 2); // CHECK-WARNING: tautology
  assert(mail::connected() || "must be connected"); // CHECK-WARNING: tautology
  EXPECT_TRUE(mail::connected() || false);
  EXPECT_TRUE(mail::connected() || Offline);
  EXPECT_TRUE(sizeof(long) == 8 || mail::connected());
}

TEST(Find, AsATruthValue) {
  const std::string header = mail::header();
  const std::string_view view = header;
  const mail::Folder folder;
  EXPECT_TRUE(header.find("From:")); // CHECK-WARNING: tautology
  ASSERT_TRUE(view.find(':')); // CHECK-WARNING: tautology
  assert(header.rfind("To:")); // CHECK-WARNING: tautology
  EXPECT_NE(header.find("From:"), std::string::npos);
  EXPECT_EQ(header.find("From:"), 0u);
  EXPECT_FALSE(header.find("From:"));
  EXPECT_TRUE(!header.find("From:"));
  EXPECT_TRUE(folder.find(1));
  EXPECT_TRUE(mail::folders().count("sent"));
}

TEST(Assignment, OfAConstant) {
  int unread = mail::unread();
  mail::Message message = mail::messages().front();
  const char *banner = nullptr;
  EXPECT_TRUE(unread = 3); // CHECK-WARNING: tautology
  ASSERT_TRUE(message.id = 1); // CHECK-WARNING: tautology
  assert(unread = FirstId); // CHECK-WARNING: tautology
  EXPECT_TRUE(banner = mail::banner());
  EXPECT_TRUE((unread = mail::unread()) == 3);
}

#define EXPECT_BETWEEN(value, low, high) \
  EXPECT_GE(value, low);                 \
  EXPECT_LE(value, high)

TEST(Macro, OneOfItsAssertionsStillBites) { EXPECT_BETWEEN(mail::attempts(), 0u, 3u); }

template <class T>
void expect_sane(T value) {
  EXPECT_EQ(value, value);
  EXPECT_GE(value, T(0));
  EXPECT_GE(value, 0);
  const int unread = mail::unread();
  EXPECT_EQ(unread, unread); // CHECK-WARNING: tautology
}

TEST(Template, OnlyWhatHoldsForEveryType) {
  expect_sane(mail::attempts());
  expect_sane(mail::unread());
}

TEST(OneFinding, TheOnlyAssertion) {
  EXPECT_GE(mail::quota(), 0u); // CHECK-WARNING: tautology
}
