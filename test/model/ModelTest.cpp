#include "lib/model/facts/Values.h"
#include "lib/model/tree/Claims.h"
#include "lib/model/tree/ControlFlow.h"
#include "test/model/ParsedUnit.h"

#include <gmock/gmock.h>

using namespace vacuity;
using testing::ElementsAre;

static Certainty canFail(llvm::StringRef Code) {
  Certainty Answer = Certainty::Unknown;
  withModel(Code, [&](Model &Whole) {
    Answer = Whole.effects().canFail(functionNamed(Whole, "f"));
  });
  return Answer;
}

TEST(Model, NamesTestsAlsoThroughAWrapper) {
  std::vector<std::string> Names;
  withModel("#define MINE(tag, name) TEST_CASE(name)\n"
            "TEST_CASE(\"one, \" \"two\") {}\nMINE(slow, \"three\") {}\nvoid "
            "test_helper() {}",
            [&](Model &Whole) {
              for (const vacuity::Test &T : Whole.tests())
                Names.push_back(T.Name);
            });
  EXPECT_THAT(Names, ElementsAre("one, two", "three"));
}

TEST(Model, DistrustsOnlyTheFunctionWithAnError) {
  withModel("void f() { CHECK(missing); }\nvoid g() { CHECK(total(1)); }",
            [](Model &Whole) {
              EXPECT_TRUE(functionNamed(Whole, "f").IsBroken);
              EXPECT_FALSE(functionNamed(Whole, "g").IsBroken);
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
            [&](Model &Whole) {
              for (const Node *Assertion :
                   functionNamed(Whole, "f").find(Role::Assertion))
                for (const Claim &C : claimsOf(*Assertion))
                  Forms.push_back(C.Relation);
            });
  EXPECT_THAT(Forms, ElementsAre(Form::NotEqual, Form::False, Form::Greater,
                                 Form::True));
}

TEST(ControlFlow, FindsThePathAroundAnAssertion) {
  const auto CanAvoidAssertion = [](llvm::StringRef Code) {
    bool Leaves = false;
    withModel(Code, [&](Model &Whole) {
      const Function &F = functionNamed(Whole, "f");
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

TEST(Values, AreFollowedThroughVariables) {
  withModel("int kept; void f(int a, int b, int c) { int d = a + 1; CHECK(d); "
            "kept = b; total(c); }",
            [](Model &Whole) {
              const Function &F = functionNamed(Whole, "f");
              const auto FateOf = [&](unsigned Index) {
                return fateOf(*F.mentionsOf(llvm::cast<clang::FunctionDecl>(
                                                F.declaration())
                                                .getParamDecl(Index))
                                   .front());
              };
              EXPECT_EQ(FateOf(0).Assertions.size(), 1U);
              EXPECT_TRUE(FateOf(1).Escapes);
              EXPECT_TRUE(FateOf(2).ReachesSubject);
              EXPECT_FALSE(FateOf(2).mayBeJudged());
            });
}
