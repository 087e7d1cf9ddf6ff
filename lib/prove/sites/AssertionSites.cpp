// Places the probes that note which assertions run.

#include "lib/catalog/TestNames.h"
#include "lib/prove/sites/FindSites.h"

using namespace clang;
using namespace llvm;

namespace vacuity::prove {

/// Whether a statement of its own can be put before \p N.
static bool isStatement(const Node &N) {
  const Node &Parent = *N.Parent;
  if (Parent.Use)
    return Parent.has(Role::Section) && !N.expr() && N.Use &&
           !isa<Expr>(N.Use->Roots.front());
  return standsAsStatement(N);
}

/// Whether a passing run is not meant to reach \p Assertion.
static bool canOnlyFail(const Node &Assertion) {
  if (alwaysFails(Assertion))
    return true;
  for (const Node *At = &Assertion; At != Assertion.Scope; At = At->Parent) {
    const Node &Around = *At->Parent;
    // `if (rc != OK) EXPECT_EQ(rc, OK)` only reports.
    if (const auto *If = Around.as<IfStmt>(); If && If->getCond())
      for (const Claim &Known : claimsOf(If->getCond(), At->is(If->getThen())))
        for (const Claim &Made : claimsOf(Assertion))
          for (const Claim &Side : {Made, Made.mirrored()})
            if (Side.Left && Known.Relation == negate(Side.Relation) &&
                sameCode(Known.Left, Side.Left, Assertion.ast()))
              return true;
    if (Around.as<CompoundStmt>() && Around.Parent != Assertion.Scope &&
        any_of(Around.children(), [](const Node *N) {
          return (alwaysFails(*N) && !N->as<CXXThrowExpr>()) ||
                 N->has(Role::Skip);
        }))
      return true;
  }
  return false;
}

static bool skips(const Node &N) {
  const Node *If = N.as<ReturnStmt>() ? N.above<IfStmt>() : nullptr;
  return N.has(Role::Skip) || (If && speaksOfSkipping(If->text()));
}

/// The tests that hand \p F on as a callback, if nothing else names it.
static std::vector<unsigned> testsPassingOn(const Function &F, ParsedUnit &Unit,
                                            Model &M) {
  std::vector<unsigned> Tests;
  for (const Node *Mention : M.mentionsOf(F)) {
    const Test *T = Mention->Owner->AsTest;
    if (!T || isCallee(*Mention) ||
        Unit.fileAt(T->NameLocation) != Unit.fileAt(F.root().location()))
      return {};
    Tests.push_back(Unit.offsetOf(T->NameLocation));
  }
  return Tests;
}

/// Whether \p N is in a branch that a constant condition rules out.
static bool isForOtherPlatform(const Node &N) {
  for (const Node *At = &N; At->Parent; At = At->Parent)
    if (const auto *If = At->Parent->as<IfStmt>();
        If && If->getCond() && !If->getCond()->isInstantiationDependent())
      if (const std::optional<bool> Taken = truthOf(If->getCond(), N.ast());
          Taken && At->is(*Taken ? If->getElse() : If->getThen()))
        return true;
  return false;
}

static bool callsAssertingHelper(const Node &N) {
  return N.as<CallExpr>() && isDiscarded(N) && functionCalledBy(N) &&
         !functionCalledBy(N)->AsTest && effectsOf(N).has(Effect::Asserts);
}

/// The statement that was meant to die may come after one that does.
static bool followsInDeathTest(const Node &N) {
  return (N.Use || N.expr()) && N.Parent->as<CompoundStmt>() && N.previous() &&
         isInDeathTest(N);
}

static bool mustRun(const Node &N) {
  if (followsInDeathTest(N))
    return !canOnlyFail(N);
  return ((N.has(Role::Assertion) && !N.Use->isCompiledOut()) ||
          callsAssertingHelper(N)) &&
         !N.above(Role::Assertion) && !canOnlyFail(N) && !isForOtherPlatform(N);
}

static AssertionKind kindOf(const Node &N) {
  if (skips(N))
    return AssertionKind::Skip;
  if (N.has(Role::Mock))
    return AssertionKind::Mock;
  return N.Use && N.Use->spec().isHomeMade() ? AssertionKind::ByFunction
                                             : AssertionKind::Plain;
}

/// Where the statement \p N begins in its file, if a probe can go before it.
static SourceLocation startOfStatement(const Node &N, ParsedUnit &Unit) {
  const Stmt *Code = N.Use ? N.Use->Roots.front() : N.Code;
  return isa_and_nonnull<DeclStmt>(Code) || !Code || !isStatement(N)
             ? SourceLocation()
             : Unit.startInFile(Code->getBeginLoc());
}

static void addAssertions(const Function &F, ParsedUnit &Unit, Model &M,
                          Sites &Found) {
  const StringRef File = Unit.fileAt(F.declaration().getLocation());
  const std::vector<unsigned> PassedBy =
      F.AsTest ? std::vector<unsigned>() : testsPassingOn(F, Unit, M);
  const bool IsJudged =
      F.AsTest ? !F.AsTest->MustFail && !F.AsTest->IsJudged : !PassedBy.empty();
  for (const Node &N : F.root().all().drop_front()) {
    const bool MustRun = IsJudged && !N.IsDead && mustRun(N);
    if (N.IsDead || !(MustRun || N.has(Role::Assertion) || N.has(Role::Fail) ||
                      N.has(Role::Mock) || skips(N)))
      continue;
    // In a macro of the project's or in an expression, the statement round it
    // still tells where a failure is.
    const Node *Statement = &N;
    while (!skips(N) && Statement->Parent != N.Scope &&
           startOfStatement(*Statement, Unit).isInvalid())
      Statement = Statement->Parent;
    const SourceLocation Begin = startOfStatement(*Statement, Unit);
    if (Unit.fileAt(Begin) != File ||
        (N.callable() && N.callable()->isConstexpr() &&
         !M.ast().getLangOpts().CPlusPlus17))
      continue;
    const Span Where{
        Unit.offsetOf(Begin),
        std::max(Unit.endOf(Statement->range().getEnd()), Unit.endOf(Begin))};
    AssertionSite Site{Unit.probeAt(Where, F.declaration()),
                       kindOf(N),
                       Unit.Work.source(File.str()).lineOf(Where.Begin),
                       Unit.Work.source(File.str()).lineOf(Where.End),
                       MustRun && Statement == &N,
                       nameOf(F),
                       keyOf(F),
                       PassedBy};
    const std::string Note = Site.Kind == AssertionKind::Skip
                                 ? "VACUITY_AT(VACUITY_ID)"
                                 : "VACUITY_ASSERTS(VACUITY_ID)";
    // An `else` would end the life of a compound literal, which a mock may
    // keep.
    Site.At.Before = Statement->Parent->as<CompoundStmt>()
                         ? "(void)" + Note + "; "
                         : "if (" + Note + ") {} else ";
    Found.Assertions.push_back(std::move(Site));
  }
}

void findAssertions(ParsedUnit &Unit, Model &M, Sites &Found) {
  for (const Function &F : M.functions())
    if (F.IsTestCode && !Unit.fileAt(F.declaration().getLocation()).empty())
      addAssertions(F, Unit, M, Found);
}

} // namespace vacuity::prove
