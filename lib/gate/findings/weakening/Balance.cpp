#include "lib/gate/findings/weakening/Balance.h"

#include "lib/gate/findings/weakening/Helpers.h"
#include "lib/gate/findings/weakening/Looseness.h"
#include "lib/gate/findings/weakening/LooserIndex.h"
#include "lib/gate/findings/weakening/Substrings.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace vacuity::gate {

using Kind = Condition::Kind;

namespace {

/// What is left to explain of a balance.
struct Rest {
  CountedDemands Lost;
  CountedDemands Gained;
};

/// Numbers the demands, from 1, so that those with equal keys have equal
/// numbers. A helper's demands are asked about once for each caller.
class Numbering {
public:
  explicit Numbering(std::string (*KeyOf)(const Condition &)) : KeyOf(KeyOf) {}

  unsigned operator()(const CountedDemand &D) {
    unsigned &Number = Known[D.What];
    if (Number == 0)
      Number = Numbers.try_emplace(KeyOf(D.What->What), Numbers.size() + 1)
                   .first->second;
    return Number;
  }

private:
  std::string (*KeyOf)(const Condition &);
  DenseMap<const Demand *, unsigned> Known;
  StringMap<unsigned> Numbers;
};

} // namespace

static bool isCall(const CountedDemand &D) {
  return D.What->What.Is == Kind::Call;
}

static uint64_t countOf(ArrayRef<CountedDemand> All) {
  uint64_t Sum = 0;
  for (const CountedDemand &D : All)
    Sum = SaturatingAdd(Sum, D.Times);
  return Sum;
}

static Tally tallyOf(ArrayRef<CountedDemand> All) {
  Tally Sum{countOf(All), {}};
  for (const CountedDemand &D : All.take_front(report::MostListed))
    Sum.First.insert(
        Sum.First.end(),
        std::min<uint64_t>(D.Times, report::MostListed - Sum.First.size()),
        D.What);
  return Sum;
}

static void setOff(uint64_t &One, uint64_t &Other) {
  const uint64_t Both = std::min(One, Other);
  One -= Both;
  Other -= Both;
}

static void dropSpent(CountedDemands &All) {
  erase_if(All, [](const CountedDemand &D) { return D.Times == 0; });
}

/// Takes out of \p R the pairs that have equal keys, and gives them.
template <class OldKey, class NewKey>
static DemandPairs takeEqual(Rest &R, OldKey &&KeyOfOld, NewKey &&KeyOfNew) {
  DemandPairs Taken;
  if (R.Lost.empty() || R.Gained.empty())
    return Taken;
  DenseMap<decltype(KeyOfNew(R.Gained.front())),
           SmallVector<CountedDemand *, 1>>
      Free;
  for (CountedDemand &New : reverse(R.Gained))
    Free[KeyOfNew(New)].push_back(&New);
  for (CountedDemand &Old : R.Lost) {
    const auto At = Free.find(KeyOfOld(Old));
    while (At != Free.end() && !At->second.empty() && Old.Times != 0) {
      CountedDemand &New = *At->second.back();
      Taken.emplace_back(Old.What, New.What);
      setOff(Old.Times, New.Times);
      if (New.Times == 0)
        At->second.pop_back();
    }
  }
  dropSpent(R.Lost);
  dropSpent(R.Gained);
  return Taken;
}

/// The same for the pairs of which the new one is looser.
static DemandPairs takeLoosened(Rest &R) {
  DemandPairs Taken;
  if (R.Lost.empty() || R.Gained.empty())
    return Taken;
  std::vector<const Demand *> Gained;
  Gained.reserve(R.Gained.size());
  for (const CountedDemand &New : R.Gained)
    Gained.push_back(New.What);
  LooserIndex Free(std::move(Gained));
  for (CountedDemand &Old : R.Lost)
    while (const auto Place =
               Old.Times == 0 ? std::nullopt : Free.find(*Old.What)) {
      CountedDemand &New = R.Gained[*Place];
      Taken.emplace_back(Old.What, New.What);
      setOff(Old.Times, New.Times);
      if (New.Times == 0)
        Free.remove(*Place);
    }
  dropSpent(R.Lost);
  dropSpent(R.Gained);
  return Taken;
}

static StringRef rootOf(StringRef Code) {
  return Code.ltrim("*&(").take_while(
      [](char C) { return isAlnum(C) || C == '_'; });
}

/// Drops the lost demands on a part of what a new one judges as a whole.
static void acceptWholes(Rest &R) {
  // Whether an assertion of unknown meaning names them.
  std::map<StringRef, bool> Roots;
  for (const CountedDemand &Old : R.Lost)
    Roots.try_emplace(rootOf(Old.What->What.Subject));
  // For each side of an equality its subject, or nothing if there are several.
  DenseMap<StringRef, std::optional<StringRef>> Compared;
  for (const CountedDemand &New : R.Gained) {
    const Condition &C = New.What->What;
    for (const StringRef Side : {StringRef(C.Subject), StringRef(C.Object)})
      if (C.Is == Kind::Other || C.Is == Kind::Throws)
        forEachKeyIn(Side, Roots, [](bool &IsNamed) { IsNamed = true; });
      else if (C.Is == Kind::Equal)
        if (auto &Subject = Compared.try_emplace(Side, C.Subject).first->second;
            Subject != C.Subject)
          Subject.reset();
  }

  erase_if(R.Lost, [&](const CountedDemand &Old) {
    const StringRef Part = Old.What->What.Subject;
    const auto IsCompared = [&](StringRef Whole) {
      const auto At = Compared.find(Whole);
      return At != Compared.end() && At->second != Part;
    };
    const StringRef Code = Part.ltrim("*&(");
    for (const auto &[Length, Next] : enumerate(Code))
      if ((Next == '.' || Next == '[') && IsCompared(Code.take_front(Length)))
        return true;
    return Roots[rootOf(Part)] || IsCompared(rootOf(Part));
  });
}

/// What is rewritten cannot be compared, so it only counts.
static void acceptRewrites(Rest &R) {
  if (R.Gained.empty())
    return;
  if (any_of(R.Gained, [](const CountedDemand &New) {
        return New.What->Repeats || isCall(New);
      }))
    return R.Lost.clear();
  erase_if(R.Lost, [](const CountedDemand &Old) {
    return Old.What->What.Is == Kind::Marker;
  });
  acceptWholes(R);
  if (countOf(R.Lost) <= countOf(R.Gained))
    R.Lost.clear();
}

/// Whether what \p B gains is run, and must hold.
static bool mayTakeOver(const Balance &B) {
  const FunctionProfile *F = B.New;
  return F && !F->IsDisabled && !F->MayFail &&
         (F->IsTest || (B.Old && !F->IsOrphan) || F->IsHook);
}

namespace {

/// What functions have gained, and others may have lost to them.
class Arrivals {
public:
  explicit Arrivals(Numbering &Shape) : Shape(Shape) {}

  /// \p In is null for functions that have lost nothing themselves.
  void add(ArrayRef<CountedDemand> Gained, const Balance *In, bool IsTest) {
    for (const CountedDemand &D : Gained) {
      // What a helper or a loop has gained serves any number of tests.
      uint64_t &Count = Free[keyOf(D)];
      Count = IsTest && !D.What->Repeats ? SaturatingAdd(Count, D.Times) : Any;
      const Condition &C = D.What->What;
      if (!StringRef(C.Object).starts_with("\""))
        for (const StringRef Call : callsIn(C))
          if (auto &Owner =
                  Calls.try_emplace({C.Is, Call, C.Number}, In).first->second;
              Owner != In)
            Owner = nullptr;
    }
  }

  /// Drops from \p Lost, of \p From, what has moved.
  void acceptMoves(CountedDemands &Lost, const Balance &From) {
    if (Free.empty())
      return;
    for (CountedDemand &D : Lost) {
      if (const auto At = Free.find(keyOf(D)); At != Free.end()) {
        if (At->second == Any)
          D.Times = 0;
        setOff(D.Times, At->second);
      }
      if (D.Times != 0 && isGeneralised(*D.What, From))
        D.Times = 0;
    }
    dropSpent(Lost);
  }

private:
  static constexpr uint64_t Any = UINT64_MAX;

  std::pair<unsigned, StringRef> keyOf(const CountedDemand &D) {
    return {Shape(D),
            isVariable(D.What->What.Subject) ? StringRef(D.What->After) : ""};
  }

  /// Whether another function has it with variables in place of constants, as a
  /// helper or a parameterised test would.
  bool isGeneralised(const Demand &Old, const Balance &From) {
    const auto [Call, IsNew] = FirstCalls.try_emplace(&Old);
    if (IsNew)
      if (const SmallVector<StringRef> All = callsIn(Old.What); !All.empty())
        Call->second = All.front();
    const auto Has = [&](StringRef Name, std::optional<double> Number) {
      const auto At = Calls.find({Old.What.Is, Name, Number});
      return At != Calls.end() && At->second != &From;
    };
    return Has(Call->second, std::nullopt) ||
           Has(Call->second, Old.What.Number);
  }

  Numbering &Shape;
  DenseMap<std::pair<unsigned, StringRef>, uint64_t> Free;
  /// By a demand's kind, a function that it calls, and its constant: the
  /// balance that gained it, or null if there are several.
  std::map<std::tuple<Kind, StringRef, std::optional<double>>, const Balance *>
      Calls;
  DenseMap<const Demand *, StringRef> FirstCalls;
};

class Balancer {
public:
  Balancer(const Pairing &Both, DemandPredicate CannotFail)
      : Both(Both), CannotFail(CannotFail) {}

  /// Many tests may call one large helper, so calls are expanded as late as can
  /// be: together for all that only gain, and one by one for those that only
  /// lose.
  void settle(MutableArrayRef<Balance> All) {
    std::vector<Rest> Rests;
    std::vector<bool> IsCompared;
    CountedDemands NewInTests;
    CountedDemands NewInHelpers;
    for (Balance &B : All) {
      Rest &R = Rests.emplace_back(takeUnchanged(B));
      IsCompared.push_back(!R.Lost.empty() && !R.Gained.empty());
      if (IsCompared.back())
        compare(B, R);
      if (mayTakeOver(B) && IsCompared.back())
        Moved.add(R.Gained, &B, B.New->IsTest);
      else if (mayTakeOver(B))
        append_range(B.New->IsTest ? NewInTests : NewInHelpers, R.Gained);
    }
    Moved.add(expandHelpers(NewInTests, Both.Head), nullptr, /*IsTest=*/true);
    Moved.add(expandHelpers(NewInHelpers, Both.Head), nullptr,
              /*IsTest=*/false);

    for (auto [B, R, IsDone] : zip(All, Rests, IsCompared)) {
      if (IsDone)
        Moved.acceptMoves(R.Lost, B);
      if (B.New && !B.New->IsTest && countOf(R.Gained) > countOf(R.Lost))
        Gains[B.New] = R.Gained;
    }
    for (auto [B, Pending, IsDone] : zip(All, Rests, IsCompared)) {
      Rest R = std::move(Pending);
      if (!IsDone && !R.Lost.empty()) {
        compare(B, R);
        Moved.acceptMoves(R.Lost, B);
      }
      if (R.Lost.empty())
        continue;
      creditHelpers(B, R);
      acceptRewrites(R);
      B.Lost = tallyOf(R.Lost);
      B.Gained = tallyOf(R.Gained);
    }
  }

private:
  /// Sets what \p B has kept, and gives its other demands, helpers unexpanded.
  Rest takeUnchanged(Balance &B) {
    const auto DemandsOf = [](const FunctionProfile *F) {
      CountedDemands Own;
      for (const Demand &D : F ? ArrayRef(F->Demands) : ArrayRef<Demand>())
        Own.push_back({&D, F});
      return Own;
    };
    if (!B.New && !B.Old->IsTest)
      return {};
    Rest R{DemandsOf(B.Old), DemandsOf(B.New)};
    const auto InContext = [&](const CountedDemand &D) {
      return std::pair(Key(D), StringRef(D.What->After));
    };
    B.Kept = takeEqual(R, InContext, InContext);
    append_range(B.Kept, takeEqual(R, Key, Key));

    // A helper that lost something is blamed itself, also under a new name.
    const auto Callee = [](const CountedDemand &D) {
      return std::pair(isCall(D) ? nullptr : D.What,
                       StringRef(D.What->What.Subject));
    };
    const auto RenamedCallee = [&](const CountedDemand &D) {
      auto Name = Callee(D);
      if (const FunctionProfile *F = Both.Base.calleeOf(*D.What, *D.Owner))
        if (const StringRef New = Both.newName(F->File, F->Name); !New.empty())
          Name.second = New;
      return Name;
    };
    append_range(B.Kept, takeEqual(R, Callee, Callee));
    append_range(B.Kept, takeEqual(R, RenamedCallee, Callee));

    // A test that is called no more may be registered instead, and is judged
    // itself.
    erase_if(R.Lost, [&](const CountedDemand &D) {
      const FunctionProfile *Called = Both.Head.calleeOf(*D.What, *D.Owner);
      return D.What->LostSubject || (Called && Called->IsTest);
    });
    return R;
  }

  void compare(Balance &B, Rest &R) {
    R.Lost = expandHelpers(R.Lost, Both.Base);
    R.Gained = expandHelpers(R.Gained, Both.Head);
    erase_if(R.Lost, [](const CountedDemand &D) {
      return D.What->LostSubject || isCall(D);
    });
    B.Changed = countOf(R.Lost);
    takeEqual(R, Key, Key);
    B.Loosened = takeLoosened(R);
    takeEqual(R, Shape, Shape);
    erase_if(R.Lost, [&](const CountedDemand &D) {
      return CannotFail(*D.Owner, *D.What);
    });
  }

  /// What a helper has gained, those that go on calling it have gained too.
  void creditHelpers(const Balance &B, Rest &R) {
    MapVector<const FunctionProfile *, std::vector<const Demand *>> Calls;
    for (const Demand *D : make_second_range(B.Kept))
      if (const FunctionProfile *Helper = Both.Head.calleeOf(*D, *B.New);
          Gains.contains(Helper))
        Calls[Helper].push_back(D);
    for (const auto &[Helper, Those] : Calls) {
      const auto Looped = find_if(Those, std::mem_fn(&Demand::Repeats));
      for (CountedDemand D : expandHelpers(Gains[Helper], Both.Head)) {
        D.Times = SaturatingMultiply<uint64_t>(D.Times, Those.size());
        R.Gained.push_back(
            Looped == Those.end() ? D : CountedDemand{*Looped, B.New});
      }
    }
  }

  const Pairing &Both;
  DemandPredicate CannotFail;
  Numbering Key{keyOf};
  Numbering Shape{shapeOf};
  Arrivals Moved{Shape};
  /// Of the helpers that gained more than they lost.
  DenseMap<const FunctionProfile *, CountedDemands> Gains;
};

} // namespace

std::vector<Balance> balanceDemands(const Pairing &Both,
                                    DemandPredicate CannotFail) {
  std::vector<Balance> All;
  std::vector<bool> IsPaired(Both.Head.All.size());
  for (const auto &[Old, Next] : zip(Both.Base.All, Both.Successors)) {
    All.push_back({&Old, Next ? &Both.Head.All[*Next] : nullptr});
    if (Next)
      IsPaired[*Next] = true;
  }
  for (const auto &[New, HasPast] : zip(Both.Head.All, IsPaired))
    if (!HasPast)
      All.push_back({nullptr, &New});
  Balancer(Both, CannotFail).settle(All);
  return All;
}

} // namespace vacuity::gate
