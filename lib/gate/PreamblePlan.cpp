#include "lib/gate/PreamblePlan.h"

#include "lib/gate/Files.h"
#include "lib/gate/PreambleOrder.h"
#include "lib/gate/Sorting.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

using namespace llvm;

namespace vacuity::gate {

// Rough costs, in bytes of a project's header that take as long to parse.
static constexpr size_t StandardLibraryWeight = 1'000'000;
static constexpr size_t LibraryWeight = 500'000;
static constexpr size_t SystemHeaderWeight = 10'000;
/// Below this, writing and reading a preamble costs more than it saves.
static constexpr size_t LeastWeight = 150'000;
/// What building a preamble costs, beside parsing its headers once.
static constexpr double BuildFactor = 1.4;
static constexpr size_t MostSplitsTried = 24;

size_t Opening::weight() const {
  size_t Sum = FixedWeight;
  for (const Header &H : Headers)
    Sum += H.Weight;
  return Sum;
}

static size_t weightOfForeign(StringRef Name, bool IsC) {
  if (isStandardHeader(Name))
    return 0;
  const bool IsLibrary = !Name.ends_with(".h") ||
                         (Name.contains('/') && !Name.starts_with("sys/"));
  return IsLibrary && !IsC ? LibraryWeight : SystemHeaderWeight;
}

static bool mayReachHeaders(StringRef Macro, const Unit &Subject) {
  const StringRef Name = Macro.drop_front(2).take_until(
      [](char C) { return C == '=' || C == '('; });
  return Name.starts_with("_") || Name == "NDEBUG" ||
         any_of(drop_begin(Subject.Files.User), [&](const SourceFile *Header) {
           return Subject.In->Graph.mentions(*Header, Name);
         });
}

static bool holdsAll(ArrayRef<std::string> Macros,
                     ArrayRef<std::string> Wanted) {
  return all_of(Wanted,
                [&](StringRef Macro) { return is_contained(Macros, Macro); });
}

Opening openingOf(const Unit &Subject) {
  Opening Found;
  Found.Prologue = Subject.source().Prologue;
  Found.Macros = Subject.Compile.Macros;
  copy_if(Found.Macros, std::back_inserter(Found.HeaderMacros),
          [&](StringRef Macro) { return mayReachHeaders(Macro, Subject); });
  const bool IsC = StringRef(Subject.Compile.Input).ends_with(".c");
  Found.FixedWeight = IsC ? 0 : StandardLibraryWeight;

  StringSet<> Seen;
  const std::function<void(const SourceFile &)> Read =
      [&](const SourceFile &File) {
        for (const Edge &E :
             Subject.In->Graph.edges(File, Subject.Compile.Search)) {
          const Include &Line = *E.Directive;
          if (!Line.IsLeading ||
              (Line.FollowsMacro && &File == &Subject.source()))
            continue;
          const std::string Angled = "<" + Line.Name + ">";
          if (!E.Target || E.IsSystem) {
            if (Seen.insert(Angled).second)
              Found.Headers.push_back(
                  {Angled, Angled, weightOfForeign(Line.Name, IsC)});
            continue;
          }
          const std::string &Path = E.Target->OpenedAs;
          if (!Seen.insert(Path).second)
            continue;
          // Without a guard, the unit would read it a second time.
          if (E.Target->IsGuarded)
            Found.Headers.push_back(
                {Path,
                 Line.IsAngled
                     ? Angled
                     : '"' + (E.IsBesideIncluder ? Path : Line.Name) + '"',
                 E.Target->Size});
          Read(*E.Target);
        }
      };
  Read(Subject.source());
  return Found;
}

std::string preambleGroupOf(const Unit &Subject) {
  std::vector<std::string> Parts = Subject.Compile.settings();
  Parts.insert(Parts.end(), {Subject.In->Root, Subject.Settings->Digest});
  // Each program of a suite may give a library its own name, as in "#define
  // TEST_MODULE parser". The order check sees to it that no conditional reads
  // the value.
  for (const StringRef Line : split(Subject.source().Prologue, '\n')) {
    SmallVector<StringRef> Words;
    SplitString(Line, Words);
    const bool OnlyNames =
        Words.size() == 3 && Words[0] == "#define" && !Words[1].contains('(') &&
        (isAlpha(Words[2].front()) || Words[2].front() == '"') &&
        !mayReachHeaders("-D" + Words[1].str(), Subject);
    Parts.push_back(OnlyNames ? Words[1].str() : Line.str());
  }
  return digestAll(Parts);
}

size_t Recipe::savingFor(const Opening &Unit) const {
  if (!holdsAll(Unit.Macros, Source.Macros) ||
      !holdsAll(Source.Macros, Unit.HeaderMacros))
    return 0;
  const StringSet<> Wanted(from_range, Required);
  size_t Saving = Unit.FixedWeight;
  size_t Count = 0;
  for (const Opening::Header &H : Unit.Headers)
    if (Wanted.contains(H.Id)) {
      Saving += H.Weight;
      ++Count;
    }
  return Count == Wanted.size() ? Saving : 0;
}

namespace {

class Planner {
public:
  Planner(ArrayRef<const Opening *> Units, size_t FewestMembers)
      : Units(Units), FewestMembers(FewestMembers), Uses(Units.size()) {
    for (const auto &[I, Each] : enumerate(Units))
      for (const Opening::Header &H : Each->Headers) {
        const auto [At, IsNew] = Numbers.try_emplace(H.Id, Headers.size());
        if (IsNew)
          Headers.push_back(&H);
        Uses[I].push_back(At->second);
      }
  }

  /// Splits off the units that gain by a larger preamble, as long as any do.
  void plan(std::vector<size_t> Members, std::vector<Cluster> &Clusters) const {
    for (std::vector<size_t> Part; !(Part = bestSplit(Members)).empty();) {
      erase_if(Members, [&](size_t M) { return binary_search(Part, M); });
      plan(std::move(Part), Clusters);
    }
    if (Members.size() >= FewestMembers && sharedWeight(Members) >= LeastWeight)
      Clusters.push_back({recipeFor(Members), std::move(Members)});
  }

private:
  std::vector<size_t> countUses(ArrayRef<size_t> Members) const {
    std::vector<size_t> Counts(Headers.size());
    for (const size_t Member : Members)
      for (const size_t Header : Uses[Member])
        ++Counts[Header];
    return Counts;
  }

  size_t sharedWeight(ArrayRef<size_t> Members) const {
    size_t Sum = Units[Members.front()]->FixedWeight;
    for (const auto &[Header, Count] : zip(Headers, countUses(Members)))
      Sum += Count == Members.size() ? Header->Weight : 0;
    return Sum;
  }

  std::vector<size_t> bestSplit(ArrayRef<size_t> Members) const {
    const std::vector<size_t> Counts = countUses(Members);
    std::vector<size_t> Candidates;
    for (const auto &[Header, Count] : enumerate(Counts))
      if (Count > 1 && Count < Members.size() && Headers[Header]->Weight != 0)
        Candidates.push_back(Header);
    sortBy(Candidates, [&](size_t Header) {
      return -double(Counts[Header] * Headers[Header]->Weight);
    });

    const double Now = sharedWeight(Members);
    std::vector<size_t> Best;
    double BestGain = 0;
    for (const size_t Header :
         ArrayRef(Candidates).take_front(MostSplitsTried)) {
      std::vector<size_t> Part;
      copy_if(Members, std::back_inserter(Part),
              [&](size_t M) { return is_contained(Uses[M], Header); });
      const double Then = sharedWeight(Part);
      const double Gain = Part.size() * (Then - Now) - BuildFactor * Then;
      if (Gain > BestGain) {
        BestGain = Gain;
        Best = std::move(Part);
      }
    }
    return Best;
  }

  Recipe recipeFor(ArrayRef<size_t> Members) const {
    const Opening &First = *Units[Members.front()];
    Recipe Made{{First.Prologue, First.Macros}, {}};
    erase_if(Made.Source.Macros, [&](StringRef Macro) {
      return any_of(Members, [&](size_t M) {
        return !is_contained(Units[M]->Macros, Macro);
      });
    });

    // The first member's order, then the standard headers of the others.
    std::vector<size_t> Counts = countUses(Members);
    for (const size_t Member : Members)
      for (const size_t Number : Uses[Member]) {
        const Opening::Header &H = *Headers[Number];
        const bool IsShared = Counts[Number] == Members.size();
        if (IsShared || (H.Weight == 0 && Counts[Number] > 1))
          Made.Source.Text += "#include " + H.Spelling + "\n";
        if (IsShared && H.Weight != 0)
          Made.Required.push_back(H.Id);
        Counts[Number] = 0;
      }
    return Made;
  }

  ArrayRef<const Opening *> Units;
  size_t FewestMembers;
  std::vector<const Opening::Header *> Headers;
  StringMap<size_t> Numbers;
  /// For each unit, the numbers of its headers.
  std::vector<std::vector<size_t>> Uses;
};

} // namespace

std::vector<Cluster> planPreambles(ArrayRef<const Opening *> Units,
                                   size_t FewestMembers) {
  StringSet<> Telling;
  for (const Opening *Each : Units)
    Telling.insert_range(Each->HeaderMacros);
  std::map<std::vector<StringRef>, std::vector<size_t>> PerMacros;
  for (const auto &[I, Each] : enumerate(Units)) {
    std::vector<StringRef> Macros;
    copy_if(Each->Macros, std::back_inserter(Macros),
            [&](StringRef Macro) { return Telling.contains(Macro); });
    PerMacros[Macros].push_back(I);
  }

  std::vector<Cluster> Clusters;
  const Planner Plans(Units, FewestMembers);
  for (auto &[Macros, Members] : PerMacros)
    Plans.plan(std::move(Members), Clusters);
  return Clusters;
}

} // namespace vacuity::gate
