#include "lib/analysis/unasserted-path/UnassertedPath.h"

#include "lib/analysis/unasserted-path/Loops.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

static bool isConstant(const Node &Mention) {
  const SmallVector<ValueSource, 2> Sources = sourcesOf(Mention);
  return makersOf(Mention).empty() ||
         (Sources.size() == 1 &&
          Sources.front().How == Definition::Kind::Assignment &&
          truthOf(Sources.front().At->expr(), Mention.ast()));
}

static bool isDecidedAtRunTime(const Node &Branch) {
  const Node *Condition = Branch.Owner->nodeOf(Branch.condition());
  if (!Condition ||
      Branch.condition()->isValueDependent() !=
          Branch.condition()->isTypeDependent() ||
      truthOf(Branch.condition(), Branch.ast()))
    return false;
  bool Varies = false;
  for (const Node &N : Condition->all()) {
    const FunctionDecl *Callee = calleeOf(N.Code);
    const CalleeSummary Called(N);
    // A function that returns a constant is a test for a feature.
    if (N.as<DependentScopeDeclRefExpr>() ||
        isNamed(Callee, modelOf(N).frameworkOf(*N.Owner).StatusFunctions) ||
        (Called && Called.result().empty()))
      return false;
    if (const ValueDecl *Variable = variableOf(N.Code))
      Varies |= !isConstant(N) && !(Variable->getType().isConstQualified() &&
                                    N.expr()->isValueDependent());
    else if (callOf(N.Code))
      Varies |= !Callee || !Callee->isConstexpr();
  }
  return Varies;
}

/// The innermost branch to \p Return, if all the branches to it are taken at
/// run time.
static const Node *runTimeBranchTo(const Node &Return) {
  const Node *Innermost = nullptr;
  for (const Node *N = Return.Parent; N; N = N->Parent) {
    // What a handler does is judged as a handler.
    if (N->as<CXXCatchStmt>() || N->has(Role::Assertion))
      return nullptr;
    if (!N->as<IfStmt>() && !N->as<SwitchStmt>())
      continue;
    if (!N->unit().once(N, [&] { return isDecidedAtRunTime(*N); }))
      return nullptr;
    Innermost = Innermost ? Innermost : N;
  }
  return Innermost;
}

/// Whether the two are in sections that never run in the same pass.
static bool areInOtherSections(const Node &Earlier, const Node &Later) {
  const Node *Section = Earlier.findAbove([&](const Node &N) {
    return N.has(Role::Section) && !N.contains(Later);
  });
  return Section && Later.findAbove([&](const Node &N) {
    return N.has(Role::Section) && !N.contains(Earlier);
  });
}

/// Whether \p N leaves its function with success, and gives no reason.
static bool passesAndLeaves(const Node &N) {
  if (N.Use)
    return N.Use->spec().passesAndLeaves() && !N.Use->HasReason;
  // A test that ends with another constant may have another convention.
  const auto *Return = N.as<ReturnStmt>();
  const std::optional<int64_t> Last =
      Return ? finalResult(*N.callable()) : std::nullopt;
  return Return && returnsSuccess(N) &&
         (!Last || Last == resultOf(*Return, N.ast()));
}

static bool showsInReport(const Node &N) {
  return effectsAt(N).mayFail() ||
         effectsAt(N).has(Effect::Skips, Effect::CompiledOut);
}

/// Whether a run can reach \p Return, and none leaves a trace on its way there.
static bool isReachedUnseen(const Node &Return, const Node &Branch,
                            const Test &T) {
  const ControlFlow &Paths = Return.Owner->flowAround(Return);
  SearchResult Before = Paths.allBefore(Return, [](const Node &N) {
    return showsInReport(N) ? Step::Found : Step::Continue;
  });
  if (Before.Found && areInOtherSections(*Before.Found, Return))
    Before = Paths.before(Return, [&](const Node &N) {
      return showsInReport(N) && !areInOtherSections(N, Return)
                 ? Step::Found
                 : Step::Continue;
    });
  const auto SaysWhy = [&](const Node &N) {
    if (!Branch.contains(N))
      return Step::EndPath;
    return effectsAt(N).has(Effect::Notices) ||
                   (T.IsByName && effectsAt(N).has(Effect::WritesState))
               ? Step::Found
               : Step::Continue;
  };
  return !Before.Found && Before.Leaves && !Paths.before(Return, SaysWhy).Found;
}

SmallVector<EarlyReturn, 0> earlyReturns(const Test &T) {
  const Function &F = *T.Body;
  SmallVector<EarlyReturn, 0> Found;
  for (const Node *Return = &F.root(); Return != F.root().End; ++Return) {
    const Node *Branch = Return->Scope == &F.root() && !Return->IsDead &&
                                 passesAndLeaves(*Return)
                             ? runTimeBranchTo(*Return)
                             : nullptr;
    if (!Branch || !isReachedUnseen(*Return, *Branch, T) ||
        effectsAround(T).mayFail() ||
        hasDirectiveIn({F.root().range().getBegin(), Return->location()},
                       F.unit()))
      continue;
    // If all that follows is a failure, to return is to succeed.
    const auto Asserts = [&](const Node *N) {
      return !alwaysFails(*N) || N->findAbove([&](const Node &Above) {
        return !Above.contains(*Return) &&
               (Above.condition() || Above.as<CXXTryStmt>());
      });
    };
    const NodeList Later = nodesIn({Branch, F.root().End}, [](const Node &N) {
      return effectsOf(N).canFail();
    });
    if (const auto *const Skipped = find_if(Later, Asserts);
        Skipped != Later.end())
      Found.push_back({Return, Branch, *Skipped});
  }
  return Found;
}

/// The outermost loop that may never reach \p N.
static std::optional<EmptyLoop> emptyLoopAround(const Node &N) {
  std::optional<EmptyLoop> Outermost;
  for (const Node *Inner = &N; Inner->Parent; Inner = Inner->Parent) {
    const Node &Loop = *Inner->Parent;
    if (!Loop.isLoop() || Inner->End != Loop.End)
      continue;
    if (const Expr *Range =
            N.unit().once(&Loop, [&] { return producedRange(Loop); }))
      Outermost = {&Loop, Range};
  }
  return Outermost;
}

static bool hasAnyOutside(NodeList Nodes, const Node &Loop) {
  return within(Nodes, Loop.all()).size() != Nodes.size();
}

/// Whether the test skips in a branch that the range of \p Empty decides.
static bool skipsIfEmpty(const EmptyLoop &Empty) {
  const NodeList Deciding = Empty.Loop->Owner->mentionsOf(
      rootOf(Empty.Range), [](const Node &Mention) {
        return any_of(fateOf(Mention).Branches, [](const Node *Branch) {
          return !Branch->isLoop() && effectsWithin(*Branch).has(Effect::Skips);
        });
      });
  return hasAnyOutside(Deciding, *Empty.Loop);
}

/// A loop in which every round fails says that there is to be nothing.
static bool wantsNothing(const EmptyLoop &Empty) {
  return any_of(Empty.Loop->children().back()->all(), [&](const Node &N) {
    return alwaysFails(N) && N.findAbove([](const Node &Above) {
      return Above.condition() || Above.isLoop() || Above.as<CXXTryStmt>();
    }) == Empty.Loop;
  });
}

std::optional<EmptyLoop> loopWithAllAssertions(const Test &T) {
  const Function &F = *T.Body;
  if (none_of(F.root().all(), [](const Node &N) { return N.isLoop(); }))
    return std::nullopt;
  SmallVector<EmptyLoop> Loops;
  for (const Node &N : F.root().all()) {
    const EffectSet Here = effectsOf(N);
    if (!Here.mayFail())
      continue;
    const std::optional<EmptyLoop> Around = emptyLoopAround(N);
    if (!Around)
      return std::nullopt;
    if (Here.canFail() && (Loops.empty() || Loops.back().Loop != Around->Loop))
      Loops.push_back(*Around);
  }
  if (Loops.empty() || effectsAround(T).mayFail() || returnsVerdict(F) ||
      F.root().hasDirective() || any_of(Loops, skipsIfEmpty) ||
      any_of(Loops, wantsNothing))
    return std::nullopt;
  EmptyLoop First = Loops.front();
  First.HasOthers = any_of(Loops, [&](const EmptyLoop &Other) {
    return !sameCode(First.Range, Other.Range, F.ast());
  });
  First.OnlyDenies =
      all_of(F.find(Role::Assertion),
             [&](const Node *N) {
               const SmallVector<Claim, 1> Claims = claimsOf(*N);
               return !Claims.empty() && all_of(Claims, [&](const Claim &C) {
                 return C.Relation == Form::NotEqual &&
                        !isNull(C.Left, F.ast()) && !isNull(C.Right, F.ast());
               });
             }) &&
      !F.find(Role::Assertion).empty();
  return First;
}

/// The index, if \p N takes an element of the test's own values by a variable
/// that \p Loop advances.
static const ValueDecl *indexIntoExpected(const Node &N, const Node &Loop) {
  const auto *Operator = N.as<CXXOperatorCallExpr>();
  if (!(N.as<ArraySubscriptExpr>() ||
        (Operator && Operator->getOperator() == OO_Subscript)) ||
      N.Is == ArgumentUse::Message || !N.above(Role::Assertion))
    return nullptr;
  const Function &F = *N.Owner;
  const ValueDecl *Index = rootOf(N.children().back()->expr());
  const ValueDecl *Table = rootOf(N.firstChild()->expr());
  const auto Changes = [](const Node &Mention) {
    return accessOf(Mention).changesValue();
  };
  if (!isLocal(Index) || !Table ||
      within(F.mentionsOf(Index, Changes), Loop.all()).empty())
    return nullptr;
  // A table that the subject is given is its input.
  const auto IsGiven = [](const Node &Mention) {
    return Mention.findAbove(callsSubject) != nullptr;
  };
  const auto MayBeInput = [](const Node &Mention) {
    return accessOf(Mention).changesValue() || fateOf(Mention).ReachesSubject;
  };
  const bool IsOnlyExpected =
      within(F.mentionsOf(Table, IsGiven), Loop.all()).empty() &&
      !hasAnyOutside(F.mentionsOf(Table, MayBeInput), Loop);
  return IsOnlyExpected &&
                 (isa<ParmVarDecl>(Table)
                      ? N.firstChild()->Code ==
                                rootMentionOf(N.firstChild()->expr()) &&
                            (Table->getType()->isPointerType() ||
                             Table->getType()->isReferenceType()) &&
                            Table->getType()
                                ->getPointeeType()
                                .isConstQualified()
                      : !makersOf(*N.firstChild())
                             .has(Maker::Subject, Maker::Unknown, Maker::Helper,
                                  Maker::Parameter))
             ? Index
             : nullptr;
}

std::vector<EmptyLoop> loopsOverUncheckedLength(const Function &F) {
  std::vector<EmptyLoop> Found;
  for (const Node *Loop : F.findIf([](const Node &N) { return N.isLoop(); })) {
    const Node &Body = *Loop->children().back();
    const ValueDecl *Index = nullptr;
    for (const Node &N : Body.all())
      Index = Index ? Index : indexIntoExpected(N, *Loop);
    const Expr *Range = Index ? producedRange(*Loop) : nullptr;
    const Node *Bound = F.nodeOf(Range);
    if (!Bound || (!rootOf(Range) && F.callsOf(calleeOf(Range)).size() != 1) ||
        F.root().hasDirective())
      continue;
    // What gives the result to the subject to fill does not look at it.
    const auto IsLookedAt = [](const Node &Mention) {
      const Access Use = accessOf(Mention);
      return Use.Is != Access::Kind::PassOut ? fateOf(Mention).mayBeJudged()
                                             : !callsSubject(*Use.Operation);
    };
    const auto IsJudged = [&](const ValueDecl *Variable) {
      return Variable &&
             (hasAnyOutside(F.mentionsOf(Variable, IsLookedAt), *Loop) ||
              isUsedUnseen(*Variable, F));
    };
    // The length may be judged where it is made: `n = f(&data)`.
    const auto HasOtherJudge = [&](const ValueSource &Source) {
      return Source.At && Source.At->as<CallExpr>() &&
             !Loop->contains(*Source.At) &&
             Source.How == Definition::Kind::Assignment &&
             any_of(fateOf(*Source.At).Assertions,
                    [&](const Node *Judge) { return !Loop->contains(*Judge); });
    };
    if (!IsJudged(rootOf(Range)) && !IsJudged(Index) &&
        none_of(sourcesOf(*Bound), HasOtherJudge))
      Found.push_back({Loop, Range});
  }
  return Found;
}

} // namespace vacuity
