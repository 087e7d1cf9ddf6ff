#include "lib/model/facts/Model.h"
#include "lib/model/tree/Claims.h"
#include "lib/model/tree/ControlFlow.h"
#include "test/model/ParsedUnit.h"

#include <gmock/gmock.h>

using namespace vacuity;
using testing::ElementsAre;

enum class Certainty { Never, Maybe, Always, Unknown };

static Certainty canFail(llvm::StringRef Code) {
  Certainty Answer = Certainty::Unknown;
  withModel(Code, [&](Model &M) {
    const Function &F = functionNamed(M, "f");
    if (effectsOf(F).canFail())
      Answer = failsOnEveryPath(F) ? Certainty::Always : Certainty::Maybe;
    else if (!effectsOf(F).mayFail())
      Answer = Certainty::Never;
  });
  return Answer;
}

TEST(Model, NamesTestsAlsoThroughAWrapper) {
  std::vector<std::string> Names;
  withModel("#define MINE(tag, name) TEST_CASE(name)\n"
            "TEST_CASE(\"one, \" \"two\") {}\nMINE(slow, \"three\") {}\nvoid "
            "test_helper() {}",
            [&](Model &M) {
              for (const vacuity::Test &T : M.tests())
                Names.push_back(T.Name);
            });
  EXPECT_THAT(Names, ElementsAre("one, two", "three"));
}

TEST(Model, DistrustsOnlyTheFunctionWithAnError) {
  withModel("void f() { CHECK(missing); }\nvoid g() { CHECK(total(1)); }",
            [](Model &M) {
              EXPECT_TRUE(functionNamed(M, "f").IsBroken);
              EXPECT_FALSE(functionNamed(M, "g").IsBroken);
            });
}

TEST(Effects, HaveFourCertainties) {
  EXPECT_EQ(canFail("void g() { FAIL(\"no\"); } void f() { g(); }"),
            Certainty::Always);
  EXPECT_EQ(canFail("void g() { CHECK(total(1)); } void f() { g(); }"),
            Certainty::Maybe);
  EXPECT_EQ(canFail("void g() { total(1); } void f() { g(); }"),
            Certainty::Never);
  EXPECT_EQ(canFail("void g(); void f() { g(); }"), Certainty::Unknown);
}

TEST(Effects, GoRoundCycles) {
  EXPECT_EQ(canFail("void g(int); void f(int n) { if (n) g(n); } void g(int n) "
                    "{ f(n - 1); }"),
            Certainty::Never);
  EXPECT_EQ(canFail("void g(int); void f(int n) { if (n) g(n); } void g(int n) "
                    "{ f(n - 1); CHECK(n); }"),
            Certainty::Maybe);
}

TEST(Effects, FollowObjectsAndTemplates) {
  EXPECT_EQ(
      canFail("struct S { ~S() { CHECK(total(1)); } }; void f() { S s; }"),
      Certainty::Maybe);
  EXPECT_EQ(
      canFail(
          "struct S { void unused() { CHECK(total(1)); } }; void f() { S s; }"),
      Certainty::Never);
  EXPECT_EQ(
      canFail(
          "template <class T> void g(T t) { CHECK(t); } void f() { g(1); }"),
      Certainty::Maybe);
}

TEST(Claims, AreTheSameHoweverTheyAreWritten) {
  std::vector<Form> Forms;
  withModel("void f(int a, bool b) { CHECK(!(a == 1)); CHECK_EQ(b, false); "
            "CHECK(a > 1 && b); }",
            [&](Model &M) {
              for (const Node *Assertion :
                   functionNamed(M, "f").find(Role::Assertion))
                for (const Claim &C : claimsOf(*Assertion))
                  Forms.push_back(C.Relation);
            });
  EXPECT_THAT(Forms, ElementsAre(Form::NotEqual, Form::False, Form::Greater,
                                 Form::True));
}

TEST(ControlFlow, FindsThePathAroundAnAssertion) {
  const auto CanAvoidAssertion = [](llvm::StringRef Code) {
    bool Leaves = false;
    withModel(Code, [&](Model &M) {
      const Function &F = functionNamed(M, "f");
      Leaves = F.flowAround(F.root())
                   .fromEntry([](const Node &N) {
                     return N.Use ? Step::EndPath : Step::Continue;
                   })
                   .Leaves;
    });
    return Leaves;
  };
  EXPECT_TRUE(CanAvoidAssertion("void f(int a) { if (a) CHECK(a); }"));
  EXPECT_FALSE(
      CanAvoidAssertion("void f(int a) { if (a) CHECK(a); else CHECK(!a); }"));
}
