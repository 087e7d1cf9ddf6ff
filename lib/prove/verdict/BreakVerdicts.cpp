// Judges each break, and gathers those that a function has unnoticed.

#include "lib/prove/verdict/Verdicts.h"

using namespace llvm;

namespace vacuity::prove {

using Missed = FunctionVerdict::Missed;

static BreakVerdict judgeBreak(BreakId Break, const Evidence &Known) {
  const BreakOutcome Outcome = Known.outcomeOf(Break);
  std::set<TestId> Tests = Known.testsNoticing(Break);
  if (!isNoticed(Outcome))
    for (const TestInCommand &Each : Known.Covers.Breaks[Break].Tests)
      Tests.insert(Each.Test);
  return {Break, Outcome, {Tests.begin(), Tests.end()}};
}

/// \p Own are the breaks of one function that are to be reported. If \p
/// IsTested, a test reaches the function.
static FunctionVerdict judgeFunction(ArrayRef<BreakVerdict> Own, bool IsTested,
                                     bool KnowsTests, const Sites &All,
                                     const Scope &In) {
  const FunctionId Id = All.Breaks[Own.front().Break].Function;
  const FunctionSite &F = All.Functions[Id];
  const auto KindOf = [&](const BreakVerdict &V) {
    return All.Breaks[V.Break].Kind;
  };
  const auto IsMissed = [&](const BreakVerdict &V) {
    // What only a fixture or a program with no test runs is not tested, but
    // used. A new function needs its test all the same.
    if (V.Outcome != BreakOutcome::Unreached)
      return V.Outcome == BreakOutcome::Unnoticed &&
             (!V.Tests.empty() || !KnowsTests || In.NewFunctions[Id]);
    // A condition that never goes the other way is as good as constant.
    if (KindOf(V) >= BreakKind::Condition)
      return IsTested;
    return In.ChangedBreaks[V.Break] && KindOf(V) == BreakKind::Statement &&
           !All.Breaks[V.Break].IsStore;
  };
  const auto Bodies = make_filter_range(Own, [&](const BreakVerdict &V) {
    return KindOf(V) == BreakKind::Body && V.Outcome != BreakOutcome::NotBuilt;
  });
  const bool IsWholeBody = !Bodies.empty() && all_of(Bodies, IsMissed);

  // A change with code of its own is about that, and not about what else its
  // tests pass through.
  const bool IsAside = In.ChangedFunctions.any() && !In.ChangedFunctions[Id];
  FunctionVerdict Verdict{Id, IsWholeBody && !IsAside ? Missed::WholeBody
                                                      : Missed::Part};
  for (const BreakVerdict &V : Own) {
    // If the tests miss `return 0;` and catch `return 1;`, the true result may
    // always be 0. One missed constant is reported only for a `bool`.
    if (!IsMissed(V) ||
        (KindOf(V) == BreakKind::Body && !IsWholeBody && !F.ReturnsBool))
      continue;
    const bool IsGravest = KindOf(V) == BreakKind::Result && !IsWholeBody &&
                           In.NewFunctions[Id] && !F.HasLooseResult;
    if (IsGravest)
      Verdict.What = Missed::ResultOfNewFunction;
    Verdict.Breaks.insert(
        IsGravest ? Verdict.Breaks.begin() : Verdict.Breaks.end(), V);
  }
  return Verdict;
}

void judgeBreaks(const Evidence &Known, const Scope &In, Verdicts &Out) {
  const Sites &All = Known.All;
  const bool KnowsTests = Known.Covers.Ran.any();
  BitVector IsReached(All.Functions.size());
  BitVector IsTested(All.Functions.size());
  std::map<FunctionId, std::vector<BreakVerdict>> PerFunction;
  for (const auto &[Id, B] : enumerate(All.Breaks)) {
    const Reach &By = Known.Covers.Breaks[Id];
    IsReached[B.Function] = IsReached[B.Function] || By.isReached();
    IsTested[B.Function] = IsTested[B.Function] ||
                           (KnowsTests ? !By.Tests.empty() : By.isReached());
    if (In.Breaks[Id])
      PerFunction[B.Function].push_back(
          Out.Breaks.emplace_back(judgeBreak(Id, Known)));
    else if (isNoticed(Known.outcomeOf(Id)))
      Out.Breaks.push_back(judgeBreak(Id, Known));
  }
  // With no test to fail on purpose, only a red shows that the command has one.
  if (!KnowsTests && none_of(Out.Breaks, [](const BreakVerdict &V) {
        return isNoticed(V.Outcome);
      }))
    return;
  // A file that no test enters is not, if it is old or has a program's `main`.
  const auto IsToBeTested = [&](const std::string &File) {
    bool IsEntered = false;
    bool IsNew = true;
    bool HasMain = false;
    bool HasTests = false;
    for (const auto &[Id, F] : enumerate(All.Functions)) {
      if (F.File != File)
        continue;
      HasMain |= F.Name == "main";
      HasTests |= KnowsTests && IsTested[Id];
      IsEntered |= IsReached[Id];
      IsNew &= In.NewFunctions[Id];
    }
    return HasMain ? HasTests : IsEntered || IsNew;
  };
  for (const auto &[Id, Own] : PerFunction) {
    FunctionVerdict Verdict =
        judgeFunction(Own, IsTested[Id], KnowsTests, All, In);
    const auto First = find_if(Own, [&](const BreakVerdict &V) {
      return V.Outcome == BreakOutcome::Unreached &&
             !All.Breaks[V.Break].IsStore;
    });
    // The compiler may be what runs a `constexpr` function.
    if (const FunctionSite &F = All.Functions[Id];
        !IsReached[Id] && In.ChangedFunctions[Id] && First != Own.end())
      Verdict = {Id,
                 Missed::AllUnreached,
                 {*First},
                 In.NewFunctions[Id] && !F.IsConstexpr && IsToBeTested(F.File)};
    if (!Verdict.Breaks.empty())
      Out.Functions.push_back(std::move(Verdict));
  }
}

} // namespace vacuity::prove
