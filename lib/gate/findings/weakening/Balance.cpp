#include "lib/gate/findings/weakening/Balance.h"

#include "lib/gate/findings/weakening/Looseness.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace vacuity::gate {

using Kind = Condition::Kind;

/// Past this many pairs, demands are matched by their keys alone.
static constexpr size_t MostPairs = 250'000;

/// Takes the pairs that have equal keys out of the lists of \p B.
template <class MakeKey>
static DemandPairs takeEqual(Balance &B, MakeKey KeyOf) {
  std::multimap<std::string, const Demand **> Free;
  for (const Demand *&New : B.Gained)
    Free.emplace(KeyOf(*New), &New);
  DemandPairs Taken;
  for (const Demand *&Old : B.Lost)
    if (const auto [At, End] = Free.equal_range(KeyOf(*Old)); At != End) {
      Taken.emplace_back(std::exchange(Old, nullptr),
                         std::exchange(*At->second, nullptr));
      Free.erase(At);
    }
  erase(B.Lost, nullptr);
  erase(B.Gained, nullptr);
  return Taken;
}

/// The same for the pairs that \p Fit.
template <class Predicate>
static DemandPairs takeIf(Balance &B, Predicate Fit) {
  DemandPairs Taken;
  if (B.Lost.size() * B.Gained.size() > MostPairs)
    return Taken;
  erase_if(B.Lost, [&](const Demand *Old) {
    const auto New =
        find_if(B.Gained, [&](const Demand *D) { return Fit(*Old, *D); });
    if (New == B.Gained.end())
      return false;
    Taken.emplace_back(Old, *New);
    B.Gained.erase(New);
    return true;
  });
  return Taken;
}

/// Adds \p D, of \p F, to \p Out; for the call of a helper, that helper's
/// demands.
static void expand(const Demand &D, const FunctionProfile &F,
                   const Functions &Side, unsigned Depth, Demands &Out) {
  constexpr unsigned MostDepth = 4;
  constexpr size_t MostDemands = 2000;
  const FunctionProfile *Helper =
      D.What.Is == Kind::Call ? Side.find(D.What.Subject, F) : nullptr;
  if (!Helper)
    Out.push_back(&D);
  else if (Helper != &F && Depth < MostDepth && Out.size() < MostDemands)
    for (const Demand &Inner : Helper->Demands)
      expand(Inner, *Helper, Side, Depth + 1, Out);
}

static Demands expanded(const Demands &Own, const FunctionProfile *F,
                        const Functions &Side) {
  Demands All;
  for (const Demand *D : Own) {
    const size_t Before = All.size();
    expand(*D, *F, Side, 0, All);
    // A helper that is called in a loop may stand for any number of demands.
    if (D->Repeats && D->What.Is == Kind::Call && All.size() > Before)
      All.push_back(D);
  }
  return All;
}

bool asserts(const Demand &D, const FunctionProfile &F, const Functions &Side) {
  return any_of(expanded({&D}, &F, Side),
                [](const Demand *Each) { return Each->What.Is != Kind::Call; });
}

static bool isVariable(StringRef Code) {
  return !Code.empty() &&
         all_of(Code, [](char C) { return isAlnum(C) || C == '_'; });
}

static void balanceWithin(Balance &B, const Pairing &Both) {
  const auto InContext = [](const Demand &D) {
    return D.After + keyOf(D.What);
  };
  const auto Key = [](const Demand &D) { return keyOf(D.What); };
  const auto Shape = [](const Demand &D) { return shapeOf(D.What); };
  B.Kept = takeEqual(B, InContext);
  if (B.Lost.empty() && B.Gained.empty())
    return;
  append_range(B.Kept, takeEqual(B, Key));
  // A helper that lost something is blamed itself.
  append_range(B.Kept, takeIf(B, [](const Demand &Old, const Demand &New) {
                 return Old.What.Is == Kind::Call &&
                        New.What.Is == Kind::Call &&
                        Old.What.Subject == New.What.Subject;
               }));
  // A test that is called no more may be registered instead, and is judged
  // itself.
  erase_if(B.Lost, [&](const Demand *D) {
    const FunctionProfile *Called =
        D->What.Is == Kind::Call ? Both.Head.find(D->What.Subject, *B.Old)
                                 : nullptr;
    return D->LostSubject || (Called && Called->IsTest);
  });
  B.Lost = expanded(B.Lost, B.Old, Both.Base);
  B.Gained = expanded(B.Gained, B.New, Both.Head);
  erase_if(B.Lost, [](const Demand *D) {
    return D->LostSubject || D->What.Is == Kind::Call;
  });
  B.Changed = B.Lost.size();

  takeEqual(B, Key);
  B.Loosened = takeIf(B, [](const Demand &Old, const Demand &New) {
    return isLooser(Old.What, New.What) &&
           (Old.After == New.After || !isVariable(Old.What.Subject));
  });
  takeEqual(B, Shape);
}

/// Whether \p New judges as a whole what \p Old judged a part of.
static bool covers(const Demand &New, const Demand &Old) {
  const auto RootOf = [](StringRef Code) {
    return Code.ltrim("*&(").take_while(
        [](char C) { return isAlnum(C) || C == '_'; });
  };
  const StringRef Whole = New.What.Subject;
  const StringRef Part = Old.What.Subject;
  if (New.What.Is == Kind::Other || New.What.Is == Kind::Throws)
    return !RootOf(Part).empty() &&
           (Whole.contains(RootOf(Part)) ||
            StringRef(New.What.Object).contains(RootOf(Part)));
  const auto IsPartOf = [&](StringRef Side) {
    StringRef Rest = Part.ltrim("*&(");
    return RootOf(Part) == Side ||
           (Rest.consume_front(Side) &&
            (Rest.starts_with(".") || Rest.starts_with("[")));
  };
  return New.What.Is == Kind::Equal && Part != Whole &&
         (IsPartOf(Whole) || IsPartOf(New.What.Object));
}

/// What is rewritten cannot be compared, so it only counts.
static void acceptRewrites(Balance &B) {
  if (B.Gained.empty())
    return;
  if (B.Lost.size() * B.Gained.size() > MostPairs ||
      any_of(B.Gained, [](const Demand *New) {
        return New->Repeats || New->What.Is == Kind::Call;
      }))
    return B.Lost.clear();
  erase_if(B.Lost, [&](const Demand *Old) {
    return Old->What.Is == Kind::Marker ||
           any_of(B.Gained,
                  [&](const Demand *New) { return covers(*New, *Old); });
  });
  if (B.Lost.size() <= B.Gained.size())
    B.Lost.clear();
}

/// What a helper has gained, those that go on calling it have gained too.
static void creditHelpers(std::vector<Balance> &All, const Functions &Head) {
  std::map<const FunctionProfile *, Demands> Gains;
  for (const Balance &B : All)
    if (B.New && !B.New->IsTest && B.Gained.size() > B.Lost.size())
      Gains[B.New] = B.Gained;
  for (Balance &B : All)
    for (const Demand *Call : make_second_range(B.Kept))
      if (const auto Its = Gains.find(Head.find(Call->What.Subject, *B.New));
          Its != Gains.end() && Call->What.Is == Kind::Call)
        append_range(B.Gained, Call->Repeats ? Demands{Call} : Its->second);
}

/// Drops from each balance what another function has gained.
static void acceptMoves(std::vector<Balance> &All) {
  struct Arrival {
    const Balance *In;
    const Demand *What;
  };
  std::multimap<std::string, Arrival> ByShape;
  std::vector<Arrival> Arrivals;
  for (const Balance &B : All)
    if (const FunctionProfile *F = B.New;
        F && !F->IsDisabled && !F->MayFail &&
        (F->IsTest || (B.Old && !F->IsOrphan) || F->IsHook))
      for (const Demand *D : B.Gained) {
        ByShape.insert({shapeOf(D->What), {&B, D}});
        Arrivals.push_back({&B, D});
      }

  size_t Pairs = 0;
  for (Balance &B : All)
    erase_if(B.Lost, [&](const Demand *Old) {
      const auto [First, End] = ByShape.equal_range(shapeOf(Old->What));
      const auto Moved = std::find_if(First, End, [&](const auto &Entry) {
        return Entry.second.In != &B &&
               (!isVariable(Old->What.Subject) ||
                Entry.second.What->After == Old->After);
      });
      if (Moved == End)
        return (Pairs += Arrivals.size()) < 10 * MostPairs &&
               any_of(
                   Arrivals,
                   [&](const Arrival &A) {
                     return A.In != &B && generalises(A.What->What, Old->What);
                   });
      // What a helper or a loop has gained serves any number of tests.
      if (Moved->second.In->New->IsTest && !Moved->second.What->Repeats)
        ByShape.erase(Moved);
      return true;
    });
}

std::vector<Balance> balanceDemands(
    const Pairing &Both,
    function_ref<bool(const FunctionProfile &, const Demand &)> CannotFail) {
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

  for (Balance &B : All) {
    if (B.Old)
      append_range(B.Lost, make_pointer_range(B.Old->Demands));
    if (B.New)
      append_range(B.Gained, make_pointer_range(B.New->Demands));
    balanceWithin(B, Both);
    erase_if(B.Lost, [&](const Demand *D) { return CannotFail(*B.Old, *D); });
    if (!B.New && !B.Old->IsTest)
      B.Lost.clear();
  }
  acceptMoves(All);
  creditHelpers(All, Both.Head);
  for_each(All, acceptRewrites);
  return All;
}

} // namespace vacuity::gate
