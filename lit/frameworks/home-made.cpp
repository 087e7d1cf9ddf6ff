// Home-made assertions in C++, and advice in the project's own words.
// RUN: %check 'vacuity-*'

#include "mail.h"

// clang-format off
struct Failure { std::string text; };
template <class A, class B> void check_equal(const A &actual, const B &wanted, const char *text) {
  if (wanted == actual)
    return;
  const std::string message = std::string("differs: ") + text;
  throw Failure{message};
}
#define CHECK_EQUAL(a, b) check_equal((a), (b), #a)
#define DEMAND(c) do { if (!(c)) std::abort(); } while (false)
#define SKIP_BECAUSE(why) do { std::puts(why); std::exit(77); } while (false)

struct Registrar { Registrar(const char *name, void (*test)(int)); };
#define REGISTER_TEST(f) const Registrar registered_##f{#f, f}

void compares(int) {
  const int n = mail::pick();
  CHECK_EQUAL(n, n);
  // CHECK: :[[@LINE-1]]:3: warning: 'CHECK_EQUAL' cannot fail: it compares 'n' with itself
  const mail::Address ann = mail::parse("ann");
  CHECK_EQUAL(ann, ann);
  DEMAND(n == 1);
  if (n)
    SKIP_BECAUSE("the store is not empty");
}

void forgets(int) { mail::flush(); }
// CHECK: :[[@LINE-1]]:6: warning: test 'forgets' asserts nothing
// CHECK-NEXT: note: assert on what the code does, as with 'DEMAND'

void returns(int) {
  if (!mail::connected())
    return;
  // CHECK: :[[@LINE-1]]:5: warning: test 'returns' passes here
  // CHECK: note: assert what holds in this case, or skip visibly with 'SKIP_BECAUSE("reason")'
  CHECK_EQUAL(mail::unread(), 0);
}

void expects(int) {
  try {
    // CHECK: :[[@LINE-1]]:3: warning: the test expects 'mail::BadAddress'
    // CHECK: note: end the block with 'DEMAND(!"expected mail::BadAddress");'
    mail::parse("@");
  } catch (const mail::BadAddress &error) {
    DEMAND(error.offset == 0);
  }
}

REGISTER_TEST(compares);
REGISTER_TEST(forgets);
REGISTER_TEST(returns);
REGISTER_TEST(expects);
// clang-format on
