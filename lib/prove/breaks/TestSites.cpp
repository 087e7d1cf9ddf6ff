// Places the probes of tests and of their assertions.

#include "lib/catalog/Breaks.h"
#include "lib/catalog/TestNames.h"
#include "lib/model/tree/Behaviour.h"
#include "lib/prove/breaks/Inventory.h"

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

static void addTest(const Test &T, ParsedUnit &Unit, Model &M,
                    Inventory &Found) {
  const auto *F = dyn_cast<FunctionDecl>(&T.Body->declaration());
  const Stmt *Code = F ? F->getBody() : nullptr;
  if (const auto *Try = dyn_cast_or_null<CXXTryStmt>(Code))
    Code = Try->getTryBlock();
  const auto *Body = dyn_cast_or_null<CompoundStmt>(Code);
  // A macro may open the function, and leave the last block to the author.
  while (Body && Body->getLBracLoc().isMacroID())
    Body = dyn_cast_or_null<CompoundStmt>(Body->body_back());
  if (!Body || F->isConstexpr())
    return;
  TestSite Site;
  const std::string Return = passingReturn(T, *F, M.options());
  Site.Entry = probeAtStartOf(
      *Body, *F,
      Twine(F->isMain() ? "VACUITY_PROGRAM" : "VACUITY_TEST") +
          "(VACUITY_ID);" +
          (Return.empty() ? "" : " if (VACUITY_IS_LEFT_OUT) " + Return),
      Unit);
  if (Site.Entry.File.empty())
    return;
  if (const std::string Fail = failingStatement(T, *F, M); !Fail.empty()) {
    Site.Control = probeAtStartOf(
        *Body, *F, "if (VACUITY_IS_CONTROL) { " + Fail + " }", Unit);
    Site.Control.IsFragile = true;
  }
  Site.Name = T.Name;
  Site.Key = T.Key;
  Site.NameOffset = Unit.offsetOf(T.NameLocation);
  Site.KeyOffset = Unit.offsetOf(T.KeyLocation);
  if (const auto [Suite, Name] = StringRef(T.Name).split('.');
      T.Owner->Name == GoogleTestFilter.Framework && !Name.empty())
    Site.Filter = formatv(GoogleTestFilter.Selects, Suite, Name);
  Site.CanTurnRed = !T.MayFail && !T.MustFail;
  Site.MayNotRun =
      T.IsDisabled || T.IsDescribed ||
      (T.IsByName && !F->isMain() && !M.mentionsOf(*T.Body).empty()) ||
      breakTable().HidingTags.matches(
          textOf({T.Start, Body->getLBracLoc()}, M.ast()));
  Site.UsesSubject = usesSubject(*T.Body);
  Found.Tests.push_back(std::move(Site));
}

/// Whether a statement of its own can be put before \p N.
static bool isStatement(const Node &N) {
  const Node &Parent = *N.Parent;
  if (Parent.Use)
    return Parent.has(Role::Section) && !N.expr() && N.Use &&
           !isa<Expr>(N.Use->Roots.front());
  if (const auto *If = Parent.as<IfStmt>())
    return N.is(If->getThen()) || N.is(If->getElse());
  if (const auto *Do = Parent.as<DoStmt>())
    return N.is(Do->getBody());
  return Parent.as<CompoundStmt>() ||
         ((Parent.isLoop() || Parent.as<SwitchCase>() ||
           Parent.as<LabelStmt>()) &&
          Parent.children().back() == &N);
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

static void addAssertions(const Function &F, ParsedUnit &Unit, Model &M,
                          Inventory &Found) {
  const std::vector<unsigned> PassedBy =
      F.AsTest ? std::vector<unsigned>() : testsPassingOn(F, Unit, M);
  const bool IsJudged =
      F.AsTest ? !F.AsTest->MustFail && !F.AsTest->IsJudged : !PassedBy.empty();
  for (const Node &N : F.root().all().drop_front()) {
    if (N.IsDead || !(N.Use || N.as<ReturnStmt>()) || !isStatement(N))
      continue;
    AssertionSite Site;
    Site.IsSkip = skips(N);
    if (!Site.IsSkip &&
        (!IsJudged || !N.has(Role::Assertion) || N.Use->isCompiledOut() ||
         N.above(Role::Assertion) || canOnlyFail(N)))
      continue;
    const Stmt &Code = N.Use ? *N.Use->Roots.front() : *N.Code;
    const SourceLocation Begin = Unit.startInFile(Code.getBeginLoc());
    if (isa<DeclStmt>(Code) || Unit.fileAt(Begin).empty())
      continue;
    Site.At = Unit.probeAt(Begin, F.declaration());
    Site.At.Before = "if (VACUITY_AT(VACUITY_ID)) {} else ";
    Site.End = Unit.endOf(N.range().getEnd());
    Site.Owner = nameOf(F);
    Site.OwnerKey = keyOf(F);
    Site.PassedBy = PassedBy;
    Found.Assertions.push_back(std::move(Site));
  }
}

void findTestSites(ParsedUnit &Unit, Model &M, Inventory &Found) {
  std::set<std::string> Files;
  for (const Function &F : M.functions()) {
    const StringRef File = Unit.fileAt(F.declaration().getLocation());
    if (!F.IsTestCode || File.empty())
      continue;
    Files.emplace(File);
    if (F.AsTest)
      addTest(*F.AsTest, Unit, M, Found);
    addAssertions(F, Unit, M, Found);
  }
  Found.TestFiles.assign(Files.begin(), Files.end());
}

} // namespace vacuity::prove
