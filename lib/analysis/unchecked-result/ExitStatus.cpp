#include "lib/analysis/unchecked-result/ExitStatus.h"

#include "lib/catalog/TestNames.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

static bool isDroppedRun(const Node &N) {
  const Function &F = *N.Owner;
  const auto Runs = [&](const Framework *Table) {
    return isNamed(calleeOf(N.Code), Table->Runners);
  };
  if (none_of(F.files().includedFrameworks(), Runs))
    return false;
  if (const Fate Status = fateOf(N);
      Status.IsReturned || Status.Escapes || !Status.Assertions.empty() ||
      any_of(Status.Branches, [](const Node *Branch) {
        return any_of(Branch->all(), [](const Node &Part) {
          return Part.as<ReturnStmt>() || alwaysFails(Part) ||
                 endsInFailure(Part) ||
                 (callOf(Part.Code) && effectsOf(Part).has(Effect::Unknown));
        });
      }))
    return false;
  // The status may come from the framework in another way.
  return none_of(F.find<ReturnStmt>(), [&](const Node *Return) {
    return Return > &N && !returnsSuccess(*Return) &&
           none_of(Return->all(), [&](const Node &Part) {
             return calleeOf(Part.Code) == calleeOf(N.Code);
           });
  });
}

namespace {

struct Touches {
  bool Counts = false;
  bool Reads = false;
};

} // namespace

/// The global that the project's own assertion \p N raises when it fails.
static const VarDecl *counterRaisedBy(const Node &N) {
  const VarDecl *Found = nullptr;
  if (N.has(Role::Assertion) && N.Use->IsInferred && !N.Use->isFatal())
    for (const Stmt *Root : N.Use->Roots)
      walk(Root, [&](const Stmt &S) {
        if (const auto *Step = dyn_cast<UnaryOperator>(&S);
            Step && Step->isIncrementOp())
          if (const auto *Global = dyn_cast_or_null<VarDecl>(
                  variableOf(asWritten(Step->getSubExpr())));
              Global && Global->isFileVarDecl() && Global->hasDefinition() &&
              namesFailure(identifierOf(Global)))
            Found = Global;
        return !Found;
      });
  return Found;
}

/// What the code of \p N itself does with \p Counter, a macro's included.
static void addOwn(const Node &N, const VarDecl &Counter, Touches &Found) {
  Found.Counts |= counterRaisedBy(N) == &Counter;
  if (variableOf(N.Code) == &Counter) {
    const bool IsWrite = accessOf(N).changesValue();
    const std::optional<Binary> Op =
        IsWrite ? binaryOf(accessOf(N).Operation->Code) : std::nullopt;
    Found.Counts |= IsWrite && !(Op && truthOf(Op->Right, N.ast()) == false);
    if (IsWrite || N.findAbove(prints))
      return;
    const Fate Later = fateOf(N);
    const auto Decides = [](const Node &Part) {
      return Part.as<ReturnStmt>() || Part.as<GotoStmt>() ||
             alwaysFails(Part) ||
             (Part.as<BinaryOperator>() &&
              Part.as<BinaryOperator>()->isAssignmentOp());
    };
    Found.Reads |= Later.IsReturned || Later.Escapes ||
                   !Later.Assertions.empty() || N.Parent->as<CallExpr>() ||
                   any_of(Later.Branches, [&](const Node *Branch) {
                     return any_of(Branch->all(), Decides);
                   });
  }
}

static Touches touchesOf(const Node &N, const VarDecl &Counter) {
  Touches Found;
  for (const Node &Part : N.Use ? N.all() : N)
    addOwn(Part, Counter, Found);
  const auto Add = [&](const FunctionDecl &D, const Function *F) {
    Found.Reads |= !F && Counter.isExternallyVisible() &&
                   N.files().originOf(D) == Origin::TestCode;
    for (const Node *Mention : F ? F->mentionsOf(&Counter) : NodeList())
      addOwn(*Mention, Counter, Found);
    for (const Node *Assertion : F ? F->find(Role::Assertion) : NodeList())
      addOwn(*Assertion, Counter, Found);
    return false;
  };
  if (N.Use || N.as<CallExpr>())
    anyFunctionReached(N.all(), Add);
  return Found;
}

/// The globals in which the unit's own assertions count failures and go on.
static SmallSetVector<const VarDecl *, 1> countersOf(Model &M) {
  SmallSetVector<const VarDecl *, 1> Counters;
  for (const Function &F : M.functions())
    for (const Node &N : F.root().all())
      if (const VarDecl *Raised = counterRaisedBy(N))
        Counters.insert(Raised);
      else if (const auto *Global =
                   dyn_cast_or_null<VarDecl>(variableOf(N.Code));
               Global && F.IsTestCode && Global->isFileVarDecl() &&
               Global->getType()->isIntegerType() && Global->hasDefinition() &&
               namesFailure(identifierOf(Global)) &&
               accessOf(N).Is == Access::Kind::Modify)
        if (const Node *Branch = N.above<IfStmt>();
            Branch && effectsWithin(*Branch).has(Effect::Prints) &&
            none_of(Branch->all(), [](const Node &Part) {
              return endsInFailure(Part) || Part.as<CXXThrowExpr>() ||
                     (Part.as<ReturnStmt>() && !returnsSuccess(Part));
            }))
          Counters.insert(Global);
  return Counters;
}

/// Whether a function that `main` does not call, such as one that runs at exit,
/// may read \p Counter.
static bool isReadUnasked(const VarDecl &Counter, Model &M) {
  return any_of(M.functions(), [&](const Function &F) {
    Touches Own;
    for (const Node *Mention : F.mentionsOf(&Counter))
      addOwn(*Mention, Counter, Own);
    return Own.Reads && F.Runs != Duty::Main &&
           (F.Runs != Duty::Helper || F.declaration().hasAttrs() ||
            any_of(M.mentionsOf(F),
                   [](const Node *Mention) { return !isCallee(*Mention); }));
  });
}

std::vector<LostVerdict> lostVerdicts(const Function &Main) {
  std::vector<LostVerdict> Found;
  for (const Node *Call : Main.find<CallExpr>())
    if (isDroppedRun(*Call))
      Found.push_back({Call});

  Model &M = modelOf(Main);
  for (const VarDecl *Counter : countersOf(M)) {
    if (isReadUnasked(*Counter, M) || isUsedUnseen(*Counter, Main))
      continue;
    const auto Touching = [&](const Node &N) -> const Touches & {
      return M.once(&N, Counter, [&] { return touchesOf(N, *Counter); });
    };
    const auto UntilLookedAt = [&](const Node &N) {
      if (Touching(N).Reads || Touching(N).Counts)
        return Step::EndPath;
      if (!N.as<ReturnStmt>())
        return Step::Continue;
      return returnsSuccess(N) ? Step::Found : Step::EndPath;
    };
    for (const Node &N : reverse(Main.root().all())) {
      if (N.Scope != &Main.root() || N.IsDead || !Touching(N).Counts ||
          Touching(N).Reads || fateOf(N).mayBeJudged())
        continue;
      const SearchResult Paths = Main.flowAround(N).after(N, UntilLookedAt);
      if (!Paths.Unknown && (Paths.Found || Paths.Leaves)) {
        Found.push_back({&N, Counter, Paths.Found});
        break;
      }
    }
  }
  return Found;
}

} // namespace vacuity
