#include "test/model/ParsedUnit.h"

#include "llvm/ADT/StringExtras.h"

#include <gmock/gmock.h>

using namespace vacuity;
using llvm::StringRef;

/// Calls \p Ask with the operand of the last assertion in `f`.
static void withOperand(StringRef Code,
                        llvm::function_ref<void(const Node &)> Ask) {
  withModel(Code, [&](Model &M) {
    const Function &F = functionNamed(M, "f");
    ASSERT_FALSE(F.IsBroken);
    Ask(*F.find(Role::Assertion).back()->Use->Operands.front());
  });
}

/// The text of each source of what \p Body asserts, sorted.
static std::string sources(StringRef Body, Trace Depth = Trace::ToOutputs) {
  std::vector<std::string> Texts;
  withOperand(("void f(int p) {" + Body + "}").str(), [&](const Node &Operand) {
    for (const ValueSource &Source : sourcesOf(Operand, Depth))
      Texts.push_back(Source.How == Definition::Kind::Unseen
                          ? "?"
                          : Source.At->text().str());
  });
  llvm::sort(Texts);
  return llvm::join(Texts, " ");
}

static Makers makers(StringRef Code) {
  Makers Found = Maker::Unknown;
  withOperand(Code, [&](const Node &Operand) { Found = makersOf(Operand); });
  return Found;
}

/// The fate of the one call of `total` in `f`.
static Fate fateOfTotal(StringRef Code) {
  Fate Found;
  withModel(Code, [&](Model &M) {
    Found = fateOf(*functionNamed(M, "f")
                        .findIf([](const Node &N) {
                          return identifierOf(calleeOf(N.Code)) == "total";
                        })
                        .at(0));
  });
  return Found;
}

TEST(Sources, AreTheLastDefinitionOnEachPath) {
  EXPECT_EQ(sources("int n = 1; n = 2; CHECK(n);"), "2");
  EXPECT_EQ(sources("int n = 1; if (p) n = 2; CHECK(n);"), "1 2");
  EXPECT_EQ(sources("int n = 1; if (p) n = 2; else n = 3; CHECK(n);"), "2 3");
  EXPECT_EQ(sources("int n = 1; if (p) { n = 2; return; } CHECK(n);"), "1");
  EXPECT_EQ(sources("int n = 1; CHECK(n); n = 2;"), "1");
  EXPECT_EQ(sources("int n = 1; while (p) { CHECK(n); n = 2; }"), "1 2");
  EXPECT_EQ(sources("while (p) { int m, n = 1; CHECK(n); n = 2; }"), "1");
  EXPECT_EQ(sources("int n = 1; goto end; back: CHECK(n); return; end: n = 2; "
                    "goto back;"),
            "2");
}

TEST(Sources, LieBehindCopiesAndChoices) {
  EXPECT_EQ(sources("int a = total(1), b = (long)a; a = 5; CHECK(b);"),
            "total(1)");
  EXPECT_EQ(sources("int n = p ? 1 : total(1); CHECK(n);"), "1 total(1)");
  EXPECT_EQ(sources("int n = p; CHECK(n);"), "?");
}

TEST(Sources, IncludeWhatWritesInPlace) {
  EXPECT_EQ(sources("int n = 1; ++n; CHECK(n);"), "++n 1");
  EXPECT_EQ(sources("int n = 1; fill(&n); CHECK(n);"), "fill(&n)");
  EXPECT_EQ(sources("int n = 1; fill(&n); CHECK(n);", Trace::PastOutputs),
            "1 fill(&n)");
  EXPECT_EQ(sources("int n = 1, *q = &n; n = 2; *q = 3; CHECK(n);"), "2 ?");
}

TEST(Sources, ComeThroughHandlersAndLambdas) {
  EXPECT_EQ(
      sources("int n = 1; try { n = total(1); } catch (...) {} CHECK(n);"),
      "1 total(1)");
  EXPECT_EQ(sources("int n = 1; try { n = 2; total(1); n = 3; } catch (...) { "
                    "CHECK(n); }"),
            "1 2 3");
  EXPECT_EQ(
      sources("int n = 1; auto set = [&] { n = 2; }; n = 3; set(); CHECK(n);"),
      "2 3");
  EXPECT_EQ(sources("int n = 1; auto ask = [&] { CHECK(n); }; n = 2; ask();"),
            "1 2");
}

TEST(Makers, AreFoundThroughOperationsBranchesAndHelpers) {
  EXPECT_TRUE(
      makers("void f() { int n = 1; CHECK(n + sizeof(total(1))); }").empty());
  EXPECT_TRUE(makers("void f() { int n = total(1); CHECK(n + 1); }")
                  .has(Maker::Subject));
  EXPECT_TRUE(makers("void f() { int n = 0; if (total(1)) n = 1; CHECK(n); }")
                  .has(Maker::Subject));
  EXPECT_TRUE(makers("void f() { int n = 0; for (;;) { if (total(1)) break; "
                     "++n; } CHECK(n); }")
                  .has(Maker::Subject));
  EXPECT_TRUE(makers("int g() { return total(1); } void f() { CHECK(g()); }")
                  .has(Maker::Subject));
  EXPECT_FALSE(
      makers("int g(int n) { total(1); return n; } void f() { CHECK(g(1)); }")
          .has(Maker::Subject, Maker::Parameter, Maker::Unknown));
  EXPECT_TRUE(makers("int g(int n) { return g(n); } void f() { CHECK(g(1)); }")
                  .has(Maker::Unknown));
}

TEST(Fates, FollowThePathsAndNotTheText) {
  EXPECT_EQ(fateOfTotal("void f() { int d = total(1) + 1; CHECK(d); }")
                .Assertions.size(),
            1U);
  EXPECT_FALSE(fateOfTotal("void f() { int d = total(1); d = 2; CHECK(d); }")
                   .mayBeJudged());
  EXPECT_FALSE(
      fateOfTotal(
          "void f(int p) { int d = 0; if (p) d = total(1); else CHECK(d); }")
          .mayBeJudged());
  EXPECT_TRUE(
      fateOfTotal(
          "void f(int p) { int d = 0; while (p) { CHECK(d); d = total(1); } }")
          .mayBeJudged());
  EXPECT_TRUE(
      fateOfTotal("void f() { int d, *q = &d; d = total(1); CHECK(*q); }")
          .mayBeJudged());
  EXPECT_TRUE(fateOfTotal("int kept; void f() { kept = total(1); }").Escapes);
}

TEST(Fates, EndInAHelperOnlyIfItJudgesThatParameter) {
  const std::string Helper = "void g(int a, int b) { CHECK(a); }";
  EXPECT_TRUE(
      fateOfTotal(Helper + "void f() { g(total(1), 2); }").mayBeJudged());
  EXPECT_FALSE(
      fateOfTotal(Helper + "void f() { g(2, total(1)); }").mayBeJudged());
}
