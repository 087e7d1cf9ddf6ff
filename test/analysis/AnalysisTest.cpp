#include "lib/analysis/handlers/MissingFail.h"
#include "lib/analysis/handlers/SwallowedError.h"
#include "lib/analysis/state/StateLeaks.h"
#include "lib/analysis/tautology/Tautology.h"
#include "lib/analysis/unasserted-path/UnassertedPath.h"
#include "lib/analysis/unpinned-error/UnpinnedResult.h"
#include "test/model/ParsedUnit.h"

#include <gtest/gtest.h>

using namespace vacuity;

/// Asks \p Question about a test whose body is \p Code.
static bool holds(llvm::StringRef Code,
                  llvm::function_ref<bool(const Function &)> Question) {
  bool Answer = false;
  withModel(("TEST_CASE(\"t\") {" + Code + "}").str(), [&](Model &M) {
    const Function &Body = *M.tests().at(0).Body;
    ASSERT_FALSE(Body.IsBroken);
    Answer = Question(Body);
  });
  return Answer;
}

TEST(SeedLeaks, NeedARestoreOnEveryPath) {
  const auto Leaks = [](const Function &F) {
    return !stateLeaksIn(F, /*OfGenerators=*/true).empty();
  };
  EXPECT_FALSE(holds(
      "char s[8]; char *old = initstate(1, s, 8); total(1); setstate(old);",
      Leaks));
  EXPECT_TRUE(holds("char s[8]; char *old = initstate(1, s, 8); if (total(1)) "
                    "return; setstate(old);",
                    Leaks));
  EXPECT_TRUE(holds(
      "char s[8]; srand(1); char *old = initstate(1, s, 8); setstate(old);",
      Leaks));
}

TEST(Handlers, SwallowUnlessTheTestThenFails) {
  const auto Swallows = [](const Function &F) {
    return swallowing(*F.find<clang::CXXCatchStmt>()[0]).has_value();
  };
  EXPECT_TRUE(holds("bool threw = false; try { total(1); } catch (...) { threw "
                    "= true; } CHECK(threw);",
                    Swallows));
  EXPECT_FALSE(holds("bool threw = false; try { total(1); } catch (...) { "
                     "threw = true; } CHECK(!threw);",
                     Swallows));
  EXPECT_FALSE(
      holds("int n = 0; try { n = total(1); } catch (...) {} CHECK(n == 5);",
            Swallows));
}

TEST(Handlers, ThatAssertNeedATryThatFails) {
  const auto MissesFail = [](const Function &F) {
    return unenforcedExpectation(*F.find<clang::CXXTryStmt>()[0]) != nullptr;
  };
  EXPECT_TRUE(holds("try { total(1); } catch (Error &e) { CHECK(e.column); }",
                    MissesFail));
  EXPECT_FALSE(holds(
      "try { total(1); FAIL(\"no\"); } catch (Error &e) { CHECK(e.column); }",
      MissesFail));
}

TEST(Pinning, EndsWhereTheResultIsOverwritten) {
  const auto IsUnpinned = [](const Function &F) {
    const Node &First = *F.find(Role::Assertion)[0];
    return isUnpinned(asFailureClaim(claimsOf(First).front(), First).value(),
                      First);
  };
  EXPECT_FALSE(holds("Status s = load(); CHECK(!s.ok()); CHECK(s.code() == 2);",
                     IsUnpinned));
  EXPECT_TRUE(holds(
      "Status s = load(); CHECK(!s.ok()); s = load(); CHECK(s.code() == 2);",
      IsUnpinned));
}

TEST(Tautologies, NeedEveryClaimToBeOne) {
  const auto IsTautology = [](const Function &F) {
    return tautologyIn(*F.find(Role::Assertion)[0]).has_value();
  };
  EXPECT_TRUE(holds("unsigned n = total(1); CHECK(n >= 0);", IsTautology));
  EXPECT_FALSE(
      holds("unsigned n = total(1); CHECK(n >= 0 && n < 5);", IsTautology));
}

TEST(UnassertedPaths, AreLoopsOverWhatTheSubjectProduced) {
  const auto HasEmptyLoop = [](const Function &F) {
    return loopWithAllAssertions(*F.AsTest).has_value();
  };
  EXPECT_TRUE(holds("for (int id : ids()) CHECK(id);", HasEmptyLoop));
  EXPECT_FALSE(
      holds("int table[] = {1}; for (int id : table) CHECK(total(id));",
            HasEmptyLoop));
}
