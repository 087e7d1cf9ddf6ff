#include "lib/gate/parse/Profiler.h"

#include "lib/analysis/Stability.h"
#include "lib/analysis/tautology/Evaluator.h"
#include "lib/catalog/Tolerances.h"
#include "lib/gate/parse/Conditions.h"
#include "lib/model/facts/Model.h"
#include "lib/support/Digest.h"

#include "llvm/ADT/StringExtras.h"

using namespace clang;
using namespace llvm;

namespace vacuity::gate {

using Kind = Condition::Kind;

/// Whether \p Branch, the arm of an `if`, fails whenever it is taken.
static bool fails(const Node *Branch) {
  const auto Fails = [](const Node *N) {
    return alwaysFails(*N) ||
           (N->as<ReturnStmt>() && N->Owner->AsTest &&
            N->Scope == &N->Owner->root() && !returnsSuccess(*N));
  };
  return Branch &&
         (Branch->as<CompoundStmt>() ? any_of(Branch->children(), Fails)
                                     : Fails(Branch));
}

/// The arm of \p If that runs if its condition comes out as \p Outcome.
static const Node *armOf(const Node &If, bool Outcome) {
  const auto *Code = If.as<IfStmt>();
  const SmallVector<const Node *> Parts = If.children();
  const size_t Arms = Code->getElse() ? 2 : 1;
  if (Parts.size() < Arms || (!Outcome && Arms == 1))
    return nullptr;
  return Outcome ? Parts[Parts.size() - Arms] : Parts.back();
}

/// What \p E stands for at \p At: the value that a local was given, if nothing
/// has run since.
static const Expr *freshValueOf(const Expr *E, const Node &At) {
  const Node *Initial =
      isLocal(variableOf(E)) ? At.Owner->declarationOf(variableOf(E)) : nullptr;
  return Initial && Initial->Initialises && Initial->expr() &&
                 At.previous() == Initial->Parent
             ? Initial->expr()
             : E;
}

/// Whether \p C cannot fail, or takes what it expects from its own subject.
static bool isHollow(const Claim &C, const Node &At) {
  const Possible Outcome = possibleOutcomeOf(C, *At.Owner);
  return (Outcome.truth() == true && !Outcome.RestsOnName) ||
         (C.Relation == Form::Equal &&
          sameCode(freshValueOf(C.Left, At), freshValueOf(C.Right, At),
                   At.ast()));
}

namespace {

class Profiler {
public:
  Profiler(const Function &F, FunctionProfile &Out)
      : F(F), SM(F.ast().getSourceManager()), Out(Out) {}

  void run() {
    if (F.AsTest)
      addTolerance(textOf({F.AsTest->Start, F.root().firstChild()->location()},
                          F.ast()));
    for (const Node &N : F.root().all()) {
      if (N.has(Role::Assertion))
        addAssertion(N);
      else if (N.has(Role::Mock))
        add(N, {Kind::Other, N.text().split('(').second.str(), ""});
      else if (N.as<IfStmt>() && N.condition())
        addBranch(N);
      else if (N.has(Role::Fail) || endsInFailure(N))
        addMarker(N);
      else if (N.has(Role::Skip))
        addExit(N, Bypass::Kind::Skip);
      else if (leavesAndPasses(N))
        addExit(N, Bypass::Kind::Return);
      else if (const Node *Target = targetOf(N))
        addExit(N, Bypass::Kind::Jump, Target);
      else if (N.as<CallExpr>())
        addCall(N);
      else if (N.as<DeclRefExpr>() && !isCallee(N))
        addCallback(N);
    }
  }

private:
  unsigned indexOf(const Node *N) const { return N - &F.root(); }

  void add(const Node &N, Condition What, StringRef Text = "") {
    const CharSourceRange Range = SM.getExpansionRange(N.range());
    Out.Demands.push_back(
        {std::move(What), (Text.empty() ? N.text() : Text).str(), After.str(),
         indexOf(&N), SM.getFileOffset(Range.getBegin()),
         SM.getFileOffset(Range.getEnd()),
         N.Scope != &F.root() ||
             N.findAbove([](const Node &Above) { return Above.isLoop(); })});
  }

  /// One that a decorator in \p Head gives to all of a test's comparisons.
  void addTolerance(StringRef Head) {
    const StringRef Number = toleranceTable().Decorator.group(Head);
    if (double Value = 0; to_float(Number, Value) && !Number.empty())
      add(F.root(), {Kind::Near, "tolerance", "", Value},
          ("tolerance(" + Number + ")").str());
  }

  void addClaims(const Node &N, ArrayRef<Claim> Claims, StringRef Text = "") {
    for (const Claim &C : Claims) {
      if (isHollow(C, N))
        continue;
      // A condition that was stored just before counts as if it stood here.
      if (const Expr *Stored = freshValueOf(C.Left, N);
          !C.Right && Stored != C.Left && binaryOf(Stored) &&
          Stored->isKnownToHaveBooleanValue()) {
        addClaims(N, claimsOf(Stored, C.Relation == Form::True),
                  textOf(Stored->getSourceRange(), F.ast()));
        continue;
      }
      SourceRange Part = C.Left->getSourceRange();
      if (C.Right)
        Part.setEnd(C.Right->getEndLoc());
      add(N, conditionOf(C, N),
          Claims.size() == 1 ? Text : textOf(Part, F.ast()));
    }
  }

  void addAssertion(const Node &N) {
    const ArrayRef<const Node *> Operands = N.Use->Operands;
    // Without such a wrapper, what is inside fails the test all the same.
    const bool OnlyWraps =
        N.Use->Claims == Form::NoThrow ||
        (N.Use->Claims == Form::Opaque && Operands.size() == 1 &&
         (!Operands.front()->expr() ||
          Operands.front()->expr()->getType()->isVoidType()));
    if (N.Use->isCompiledOut() || OnlyWraps)
      return;
    if (const SmallVector<Claim, 1> Claims = claimsOf(N); Claims.empty())
      add(N, conditionOf(N));
    else if (alwaysFails(N))
      addMarker(N);
    else
      addClaims(N, Claims);
  }

  void addMarker(const Node &N) {
    if (!N.findAbove(
            [&](const Node &Above) { return Judging.contains(&Above); }))
      add(N, {Kind::Marker, "", ""});
  }

  std::string headOf(const Node &If) const {
    return "if (" + textOf(If.condition()->getSourceRange(), F.ast()).str() +
           ")";
  }

  void addConditions(const Node &If, bool Outcome, Bypass &To) const {
    for (const Claim &C : claimsOf(If.condition(), Outcome))
      To.When.push_back(conditionOf(C, If));
  }

  void addBranch(const Node &If) {
    for (const bool Outcome : {true, false})
      if (fails(armOf(If, Outcome))) {
        Judging.insert(armOf(If, Outcome));
        return addClaims(If, claimsOf(If.condition(), !Outcome), headOf(If));
      }
    const Node *Then = armOf(If, true);
    if (!Then || armOf(If, false) || followsOwnAssertion(If))
      return;
    Bypass Guard{
        Bypass::Kind::Guard, {}, headOf(If), indexOf(Then), indexOf(Then->End)};
    addConditions(If, false, Guard);
    Out.Bypasses.push_back(std::move(Guard));
  }

  /// Whether \p If only keeps a test that has failed from going on.
  bool followsOwnAssertion(const Node &If) const {
    const Node *Asked = F.nodeOf(If.condition());
    if (!Asked)
      return false;
    const auto AsksStatus = [&](const Node &N) {
      return N.has(Role::Assertion) ||
             isNamed(calleeOf(N.Code),
                     modelOf(F).frameworkOf(F).StatusFunctions);
    };
    return any_of(Asked->all(), AsksStatus) ||
           (!Out.Demands.empty() &&
            any_of(claimsOf(If.condition(), true), [&](const Claim &C) {
              const std::string Subject = conditionOf(C, If).Subject;
              return !Subject.empty() &&
                     Subject == Out.Demands.back().What.Subject;
            }));
  }

  bool leavesAndPasses(const Node &N) const {
    return (N.Use && N.Use->spec().passesAndLeaves()) || endsInSuccess(N) ||
           (N.as<ReturnStmt>() && N.Scope == &F.root() && returnsSuccess(N));
  }

  /// Where the code ends that \p N jumps over, if to jump is all that its
  /// branch does. One that does more may record a failure.
  const Node *targetOf(const Node &N) const {
    if (!isa_and_nonnull<BreakStmt, ContinueStmt, GotoStmt>(N.Code) ||
        N.previous() != (N.Parent->as<IfStmt>()
                             ? F.nodeOf(N.Parent->condition())
                             : nullptr))
      return nullptr;
    if (const auto *Goto = N.as<GotoStmt>()) {
      const Node *Label = F.nodeOf(Goto->getLabel()->getStmt());
      return Label > &N && N.callable() &&
                     N.callable()->getReturnType()->isVoidType()
                 ? Label
                 : nullptr;
    }
    const Node *Loop =
        N.findAbove([](const Node &Above) { return Above.isLoop(); });
    return Loop ? Loop->End : nullptr;
  }

  void addExit(const Node &N, Bypass::Kind Is, const Node *Target = nullptr) {
    Target = Target ? Target : F.root().End;
    Bypass Exit{Is, {}, N.text().str(), indexOf(N.End), indexOf(Target)};
    for (const Node *Part = &N;
         Part->Parent &&
         (Is != Bypass::Kind::Jump || Part->End < Target || !Part->isLoop());
         Part = Part->Parent) {
      const Node &Around = *Part->Parent;
      if (Judging.contains(Part) || Around.as<SwitchStmt>())
        return;
      if (Around.as<CXXCatchStmt>())
        Exit.When.push_back({Kind::Other, "catch", ""});
      if (!Around.as<IfStmt>() || !Around.condition())
        continue;
      // A path that asserts on its own is another case, and no way round.
      if (followsOwnAssertion(Around) ||
          (Is != Bypass::Kind::Skip && !Out.Demands.empty() &&
           Out.Demands.back().Index >= indexOf(Part)))
        return;
      addConditions(Around, Part == armOf(Around, true), Exit);
      Exit.Text = headOf(Around) + " " + Exit.Text;
    }
    Out.Bypasses.push_back(std::move(Exit));
  }

  void addCall(const Node &N) {
    const FunctionDecl *Callee = calleeOf(N.Code);
    if (!Callee || identifierOf(Callee).empty())
      return;
    if (!N.above(Role::Assertion))
      After = identifierOf(Callee);
    const Function *Helper = functionCalledBy(N);
    if (isNamed(Callee, F.unit().options().AssertionFunctions))
      add(N, {Kind::Other, N.text().str(), ""});
    else if (Helper ? Helper->IsTestCode && !Helper->AsTest
                    : CalleeSummary(N) || effectsOf(N).has(Effect::Unknown))
      add(N, {Kind::Call, Helper ? nameOf(*Helper) : qualifiedName(*Callee),
              N.text().str()});
  }

  /// A helper that is handed on may be called any number of times.
  void addCallback(const Node &N) {
    const auto *Named = dyn_cast<FunctionDecl>(N.as<DeclRefExpr>()->getDecl());
    const Function *Helper = Named ? modelOf(F).functionOf(*Named) : nullptr;
    if (!Helper || !Helper->IsTestCode || Helper->AsTest)
      return;
    add(N, {Kind::Call, nameOf(*Helper), N.text().str()});
    Out.Demands.back().Repeats = true;
  }

  const Function &F;
  const SourceManager &SM;
  FunctionProfile &Out;
  StringRef After;
  /// The arms that fail, whose `if` is what asserts.
  SmallPtrSet<const Node *, 4> Judging;
};

} // namespace

std::vector<FunctionProfile> profileFunctions(Model &M, Locator &Places) {
  const SourceManager &SM = M.ast().getSourceManager();
  const bool HasMain = any_of(
      M.functions(), [](const Function &F) { return F.Runs == Duty::Main; });
  std::vector<FunctionProfile> Profiles;
  for (const Function &F : M.functions()) {
    const Node *Body = F.root().firstChild();
    if (!F.IsTestCode || !Body || isWrittenBySubject(F) ||
        !isa<FunctionDecl>(F.declaration()) ||
        M.files().isExcluded(F.declaration().getLocation()))
      continue;
    const Test *T = F.AsTest;
    const SourceLocation Name =
        SM.getExpansionLoc(T ? T->NameLocation : F.declaration().getLocation());
    FunctionProfile &P = Profiles.emplace_back();
    P.Name = nameOf(F);
    P.OwnName = T ? T->OwnName : P.Name;
    P.File = Places.nameOf(SM.getFileID(Name));
    P.Line = SM.getSpellingLineNumber(Name);
    P.Begin = SM.getFileOffset(Name);
    P.End = SM.getFileOffset(SM.getExpansionRange(F.root().range()).getEnd());
    std::string Letters = Body->text().str();
    erase_if(Letters, isSpace);
    P.Digest = digest(Letters);
    P.IsTest = T != nullptr;
    P.IsHook = !T && F.Runs != Duty::Helper;
    P.IsDisabled = T && T->IsDisabled;
    P.MayFail = T && T->MayFail;
    P.IsMentioned = !M.mentionsOf(F).empty();
    P.IsOrphan = !P.IsMentioned && !P.IsHook && F.Runs != Duty::Main &&
                 (HasMain || !F.declaration().isExternallyVisible());
    P.HasDirective = Body->hasDirective();
    Profiler(F, P).run();
  }
  return Profiles;
}

} // namespace vacuity::gate
