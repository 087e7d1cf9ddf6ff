// Places the probes of tests.

#include "lib/analysis/NoAssertion.h"
#include "lib/catalog/Breaks.h"
#include "lib/model/tree/Behaviour.h"
#include "lib/prove/sites/FindSites.h"

#include "llvm/Support/FormatVariadic.h"

using namespace clang;
using namespace llvm;

namespace vacuity::prove {

/// The statement by which \p T passes at once, or nothing if there is none.
static std::string passingReturn(const Test &T, const FunctionDecl &F,
                                 const ModelOptions &Options) {
  const QualType Type = F.getReturnType();
  if (F.isMain() || T.MustFail || T.IsJudged)
    return "";
  if (Type->isVoidType())
    return "return;";
  if (Type->isEnumeralType() ||
      !(Type->isIntegerType() || Type->isPointerType()))
    return "";
  return formatv("return {0};",
                 Type->isPointerType()
                     ? 0
                     : finalResult(F).value_or(usualResult(F, Options)));
}

static std::string failingStatement(const Test &T, const FunctionDecl &F,
                                    Model &M) {
  const Framework &Words = M.frameworkOf(*T.Body);
  const StringRef Text =
      F.getReturnType()->isVoidType() || Words.FailStatementWithValue.empty()
          ? Words.FailStatement
          : Words.FailStatementWithValue;
  // A plain program may have other ways to fail than `assert`.
  if (&Words == &plainProgram() || Text.empty())
    return "";
  const std::string Code = M.files().advice(Words, Text);
  return Code.empty() ? "" : formatv(Code.c_str(), "\"control\"").str();
}

static bool usesSubject(const Function &F) {
  FileClassifier &Files = F.files();
  const SourceManager &SM = F.ast().getSourceManager();
  const auto IsSubject = [&](const Decl *D) {
    return D && Files.originOf(*D) == Origin::Subject;
  };
  return effectsOf(F).has(Effect::CallsSubject, Effect::Unknown) ||
         F.declaration().isTemplated() || F.Runs == Duty::Main ||
         F.root().text().contains_insensitive("static_") ||
         any_of(F.root().all(), [&](const Node &N) {
           return N.Code && (isa<UnaryExprOrTypeTraitExpr>(N.Code) ||
                             IsSubject(declarationNamedBy(N.Code)) ||
                             (N.expr() && !N.expr()->getType().isNull() &&
                              IsSubject(classOf(N.expr()->getType()))) ||
                             Files.originOf(SM.getSpellingLoc(N.location())) ==
                                 Origin::Subject);
         });
}

/// Whether \p T may fail in a way that no probe observes.
static bool mayFailUnobserved(const Test &T) {
  const EffectSet Own = effectsOf(*T.Body);
  // Its output may be compared, or a fixture or a library may judge for it.
  if (!Own.has(Effect::Asserts) && !returnsVerdict(*T.Body) &&
      !failsByResult(*T.Body) && !assertsNothing(*T.Body))
    return !Own.has(Effect::Arms) || !T.Owner->ObservesMocks;
  return !T.Owner->ObservesMocks && !T.Body->find(Role::Mock).empty();
}

static const CompoundStmt *blockOf(const FunctionDecl &F) {
  const Stmt *Code = F.getBody();
  if (const auto *Try = dyn_cast_or_null<CXXTryStmt>(Code))
    Code = Try->getTryBlock();
  const auto *Body = dyn_cast_or_null<CompoundStmt>(Code);
  // A macro may open the function, and leave the last block to the author.
  while (Body && Body->getLBracLoc().isMacroID())
    Body = dyn_cast_or_null<CompoundStmt>(Body->body_back());
  return F.isConstexpr() ? nullptr : Body;
}

static void addProbes(const Test &T, const FunctionDecl &F,
                      const CompoundStmt &Body, ParsedUnit &Unit, Model &M,
                      TestSite &Site) {
  const std::string Return = passingReturn(T, F, M.options());
  const bool IsCalled = any_of(M.mentionsOf(*T.Body), [](const Node *Mention) {
    return isCallee(*Mention);
  });
  Site.Entry = Unit.probeAtStartOf(Body, F, "");
  Site.Entry.Before =
      (F.isMain() ? " VACUITY_PROGRAM(VACUITY_ID);"
       : IsCalled ? " VACUITY_TEST(VACUITY_ID, 1);"
                  : " VACUITY_TEST(VACUITY_ID, 0);") +
      (Return.empty() ? "" : " if (VACUITY_IS_LEFT_OUT) " + Return) +
      " VACUITY_BODY_BEGIN ";
  Site.Entry.After = " VACUITY_BODY_END ";
  Site.CanBeLeftOut = !Return.empty();
  if (const std::string Fail = failingStatement(T, F, M); !Fail.empty()) {
    Site.Control = Unit.probeAtStartOf(
        Body, F, "if (VACUITY_IS_CONTROL) { " + Fail + " }");
    Site.Control.IsFragile = true;
  }
}

static TestSite readTest(const Test &T, ParsedUnit &Unit, Model &M) {
  const auto *F = dyn_cast<FunctionDecl>(&T.Body->declaration());
  const CompoundStmt *Body = F ? blockOf(*F) : nullptr;
  TestSite Site;
  Site.File = Unit.fileAt(T.Body->declaration().getLocation());
  Site.Whole = Unit.spanOf(T.Body->declaration());
  Site.BodyOffset = Body ? Unit.endOf(Body->getLBracLoc()) : Site.Whole.End;
  if (Body)
    addProbes(T, *F, *Body, Unit, M, Site);
  Site.Name = T.Name;
  Site.Key = T.Key;
  Site.NameOffset = Unit.offsetOf(T.NameLocation);
  Site.KeyOffset = Unit.offsetOf(T.KeyLocation);
  Site.Line = Unit.Names.position(T.NameLocation).Line;
  if (const auto [Suite, Name] = StringRef(T.Name).split('.');
      T.Owner->Name == GoogleTestFilter.Framework && !Name.empty())
    Site.Filter = formatv(
        is_contained(
            GoogleTestFilter.PlainMacros,
            Site.Whole.in(Unit.Work.source(Site.File).Text).split('(').first)
            ? GoogleTestFilter.SelectsPlain
            : GoogleTestFilter.Selects,
        Suite, Name);
  for (const FunctionDecl *Callee : calleesOf(*T.Body))
    if (M.files().originOf(*Callee) > Origin::Framework)
      Site.Callees.push_back(qualifiedName(patternOf(*Callee)));
  sort(Site.Callees);
  Site.CanTurnRed = !T.MayFail && !T.MustFail;
  Site.ExpectsError = T.IsJudged;
  Site.MayNotRun =
      T.IsDisabled || T.IsDescribed ||
      (T.IsByName && F && !F->isMain() && !M.mentionsOf(*T.Body).empty()) ||
      (Body && breakTable().HidingTags.matches(
                   textOf({T.Start, Body->getLBracLoc()}, M.ast())));
  Site.UsesSubject = usesSubject(*T.Body);
  Site.MayFailUnobserved = mayFailUnobserved(T);
  Site.OnlyStatesSuccess =
      T.Body->find(Role::Assertion).empty() &&
      any_of(T.Body->find(Role::Succeed),
             [](const Node *N) { return N->Use->HasReason; });
  return Site;
}

/// A function that only runs tests may be named like one. Those tests would
/// count as its parts.
static bool isSuite(const Function &F, Model &M) {
  const auto &Callees = calleesOf(F);
  return F.Runs != Duty::Main &&
         any_of(Callees,
                [&](const FunctionDecl *Callee) {
                  const Function *Body = M.functionOf(*Callee);
                  return Body && Body != &F && Body->AsTest;
                }) &&
         none_of(Callees, [&](const FunctionDecl *Callee) {
           return M.files().originOf(*Callee) == Origin::Subject;
         });
}

void findTests(ParsedUnit &Unit, Model &M, bool HasUnobservedAssertion,
               Sites &Found) {
  std::set<std::string> Files;
  for (const Function &F : M.functions()) {
    const StringRef File = Unit.fileAt(F.declaration().getLocation());
    if (!F.IsTestCode || File.empty())
      continue;
    Files.emplace(File);
    if (F.AsTest && !isSuite(F, M))
      Found.Tests.emplace_back(readTest(*F.AsTest, Unit, M))
          .MayFailUnobserved |= HasUnobservedAssertion;
  }
  Found.TestFiles.assign(Files.begin(), Files.end());
}

} // namespace vacuity::prove
