#include "lib/gate/findings/Verdict.h"

#include "lib/gate/findings/Coverage.h"
#include "lib/gate/findings/weakening/Weakening.h"
#include "lib/support/Digest.h"
#include "lib/support/Sorting.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

#include <map>
#include <set>

using namespace llvm;
using namespace vacuity::report;

namespace vacuity::gate {

static auto positionOf(const ReportedFinding &F) {
  return std::tie(F.At.File, F.At.Offset, F.Check, F.Message);
}

namespace {

/// One side of the comparison, with what several units saw counted once.
struct Side {
  void add(const UnitResult &Unit) {
    Files.insert(Unit.File);
    append_range(Findings, Unit.Findings);
    append_range(Suppressions, Unit.Suppressions);
    append_range(Excused, Unit.Excused);
    append_range(Tests, Unit.Tests);
    for (const auto &[File, Offsets] : Unit.Assertions) {
      std::vector<unsigned> Both;
      std::vector<unsigned> &Known = Assertions[File];
      std::set_union(Known.begin(), Known.end(), Offsets.begin(), Offsets.end(),
                     std::back_inserter(Both));
      Known = std::move(Both);
    }
  }

  void merge() {
    // Of two sightings of one finding, the graver is kept.
    sortBy(Findings, [](const ReportedFinding &F) {
      return std::tuple(!F.IsError, !F.IsDefect, !F.Fails);
    });
    sortAndMerge(Findings, positionOf);
    for (std::vector<Suppression> *All : {&Suppressions, &Excused})
      sortAndMerge(*All,
                   [](const Suppression &S) { return positionOf(S.Hidden); });
    sortAndMerge(Tests, [](const FoundTest &T) {
      return std::tie(T.File, T.Offset, T.Name);
    });
  }

  std::set<std::string> Files;
  std::vector<ReportedFinding> Findings;
  std::vector<Suppression> Suppressions;
  std::vector<Suppression> Excused;
  std::vector<FoundTest> Tests;
  StringMap<std::vector<unsigned>> Assertions;
};

class Judge {
public:
  explicit Judge(const RunRecord &Record) : Record(Record) {
    Out.Base = Record.BaseCommit;
    Out.Gaps = Record.Gaps;
    Out.Notices = Record.Notices;
    for (const ResultPair &Pair : Record.Results)
      add(Pair);
    Head.merge();
    Base.merge();
  }

  Report decide(bool IsWhole) {
    if (IsWhole)
      reportUncheckedFiles(Record, Out);
    // What is missing from an incomplete analysis may well be there.
    const bool SawAll = IsWhole && Out.Gaps.empty();
    count();
    followRenames();
    Out.Suppressions = newOf(Head.Suppressions, Base.Suppressions);
    if (!Record.BaseCommit.empty())
      judgeNewExcuses();
    keepNewFindings(SawAll);
    if (SawAll)
      noteLostTests();
    if (IsWhole && !HasFailure)
      append_range(Out.Notices, weakenedTests(Both, Record));
    if (SawAll && Record.ExpectsTests && Head.Tests.empty() &&
        Head.Findings.empty() && Head.Suppressions.empty())
      Out.Gaps.push_back(
          {"", "no test was found, so nothing was checked; build the tests in "
               "the compilation database, and name the macros of a home-made "
               "framework in the option 'vacuity.TestMacros'"});
    else if (SawAll && Record.BaseCommit.empty() && Head.Files.empty())
      Out.Gaps.push_back(
          {"", "no file was analysed: the configuration "
               "excludes every file that was named; name others, or see "
               "'vacuity.ExcludeFiles' and 'Checks' in .clang-tidy"});

    sortAndMerge(Out.Gaps,
                 [](const Gap &G) { return std::tie(G.File, G.Cause); });
    sortBy(Out.Notices,
           [](const Notice &N) { return std::tie(N.Kind, N.File); });
    sortBy(Out.Findings, [](const ReportedFinding &F) { return !F.IsDefect; });
    Record.Proved.complete(Out, IsWhole);
    return std::move(Out);
  }

private:
  void add(const ResultPair &Pair) {
    const size_t First = Head.Findings.size();
    if (!Pair.Head.Failure.empty()) {
      HasFailure = true;
      Out.Gaps.push_back({Pair.Head.File, withAdvice(Pair.Head.Failure)});
      // Like clang-tidy, report on its sound functions, and fix nothing.
      for (const ReportedFinding &F : Pair.Head.Findings)
        Head.Findings.emplace_back(F).Fix.clear();
    } else if (!Pair.Head.File.empty()) {
      Head.add(Pair.Head);
      append_range(Out.Gaps, Pair.Head.Limits);
      Out.Learnt.insert(Pair.Head.Learnt.begin(), Pair.Head.Learnt.end());
    }
    for (ReportedFinding &F : drop_begin(Head.Findings, First))
      F.Fails = failsIn(F, Pair);
    for (const Suppression &S : Pair.Head.Excused)
      UnitOfFile.try_emplace(S.Hidden.At.File, &Pair);
    Base.add(Pair.Base);
    if (!Pair.Base.Failure.empty())
      Out.Notices.push_back({"base-not-analysed",
                             Both.currentFile(Pair.Base.File),
                             "old findings may show as new, and weakened tests "
                             "go unnoticed, since in the base " +
                                 Pair.Base.Failure});
  }

  bool failsIn(const ReportedFinding &F, const ResultPair &Unit) const {
    const auto &FailOn = Record.FailOn.empty() ? Unit.FailOn : Record.FailOn;
    return F.WasHidden || any_of(FailOn, [&](StringRef Name) {
             return Name == "weakness" || Name == F.rank() || Name == F.Check;
           });
  }

  /// Gives the base's findings the names that their tests have now.
  void followRenames() {
    const auto IsAtName = [](const ReportedFinding &F) {
      return StringRef(F.Test).contains(StringRef(F.Code).trim('"'));
    };
    // By check, test and code. One at its test's name is under no code too.
    std::map<std::tuple<StringRef, StringRef, std::optional<StringRef>>,
             const ReportedFinding *>
        Now;
    const auto Add = [&](const ReportedFinding &F) {
      Now.try_emplace({F.Check, F.Test, F.Code}, &F);
      if (IsAtName(F))
        Now.try_emplace({F.Check, F.Test, std::nullopt}, &F);
    };
    for_each(Head.Findings, Add);
    for (const Suppression &S :
         concat<Suppression>(Head.Suppressions, Head.Excused))
      Add(S.Hidden);
    const auto Follow = [&](ReportedFinding &Old) {
      const StringRef Name = Both.newName(Old.At.File, Old.Test);
      if (Name.empty())
        return;
      auto New = Now.find({Old.Check, Name, Old.Code});
      if (New == Now.end() && IsAtName(Old))
        New = Now.find({Old.Check, Name, std::nullopt});
      if (New == Now.end())
        return;
      Old.TestKey = New->second->testKey();
      Old.Code = New->second->Code;
    };
    for_each(Base.Findings, Follow);
    for (Suppression &S : concat<Suppression>(Base.Suppressions, Base.Excused))
      Follow(S.Hidden);
  }

  void count() {
    Counts &C = Out.Counted;
    C.Files = Head.Files.size();
    C.Tests = Head.Tests.size();
    for (const auto &PerFile : Head.Assertions)
      C.Assertions += PerFile.second.size();
    C.Skipped = Record.Skipped;
    C.Excluded = Record.Excluded;
    C.Unaffected = Record.Unaffected;
  }

  void keepNewFindings(bool SawAll) {
    std::vector<MatchKey> Now;
    StringMap<unsigned> Copies;
    for (ReportedFinding &F : Head.Findings) {
      Now.push_back(matchKeyOf(F));
      const std::string &Identity = Now.back().Identity;
      const unsigned Copy = ++Copies[Identity];
      F.Fingerprint =
          Copy == 1 ? Identity : digestAll({Identity, utostr(Copy)});
    }
    std::vector<MatchKey> Before;
    for (const ReportedFinding &F : Base.Findings) {
      Before.push_back(matchKeyOf(F));
      Before.back().File = Both.currentFile(F.At.File);
    }
    const auto InBase = match(Now, Before);

    // A finding that is in both must use up its entry, or a copy of it would.
    auto Order = to_vector(seq<size_t>(0, Now.size()));
    sortBy(Order, [&](size_t I) { return !InBase[I]; });
    const auto InBaseline =
        match(map_to_vector(Order, [&](size_t I) { return Now[I]; }),
              map_to_vector(Record.Baseline, matchKeyOfEntry));
    std::vector<bool> IsOld(Now.size());
    std::vector<bool> Applies(Record.Baseline.size());
    for (const auto &[I, Entry] : zip(Order, InBaseline)) {
      IsOld[I] = InBase[I] || Entry;
      if (Entry)
        Applies[*Entry] = true;
    }

    for (const auto &[I, F] : enumerate(Head.Findings))
      if (IsOld[I])
        ++Out.Counted.OldFindings;
      else
        Out.Findings.push_back(F);
    for (const auto &[I, Entry] : enumerate(Record.Baseline))
      if (SawAll && Entry.IsCovered && !Applies[I])
        Out.Notices.push_back(
            {"stale-baseline-entry", Record.BaselineFile,
             "this entry no longer applies: " + Entry.describe()});
  }

  std::vector<Suppression> newOf(ArrayRef<Suppression> Now,
                                 ArrayRef<Suppression> Before) const {
    const auto KeyOf = [&](const Suppression &S) {
      return MatchKey{identityOf(S.Hidden) + S.Reason,
                      Both.currentFile(S.Hidden.At.File), S.Hidden.Context};
    };
    std::vector<Suppression> New;
    for (const auto &[S, Old] : zip(Now, matchBy(KeyOf, Now, Before)))
      if (!Old)
        New.push_back(S);
    return New;
  }

  /// A new excuse is quoted if it is a reason. Otherwise it excuses nothing.
  void judgeNewExcuses() {
    for (Suppression &S : newOf(Head.Excused, Base.Excused)) {
      ReportedFinding &F = S.Hidden;
      const ResultPair &Unit = *UnitOfFile.lookup(F.At.File);
      if (isReason(S.Reason, F.Check, Unit.Reasons)) {
        Out.Suppressions.push_back(std::move(S));
        continue;
      }
      if (!S.Reason.empty())
        F.Notes.insert(
            F.Notes.begin(),
            {F.At, "'" + S.Reason + "' " +
                       faultOfReason(S.Reason, F.Check, Unit.Reasons)});
      F.Fails = failsIn(F, Unit);
      Head.Findings.push_back(std::move(F));
    }
    Head.merge();
  }

  /// Whatever hid or removed a test, the reviewer learns of it.
  void noteLostTests() {
    const auto KeyOf = [&](const FoundTest &T) {
      return MatchKey{T.Name, Both.currentFile(T.File), ""};
    };
    std::map<std::string, std::vector<StringRef>> Lost;
    for (const auto &[T, Now] :
         zip(Base.Tests, matchBy(KeyOf, Base.Tests, Head.Tests)))
      if (!Now)
        Lost[Both.currentFile(T.File)].push_back(T.Name);
    for (const auto &[File, Names] : Lost)
      Out.Notices.push_back({"lost-tests", File,
                             "the change removes, renames or hides " +
                                 countOf(Names.size(), "test") + ": " +
                                 join(Names, ", ")});
  }

  const RunRecord &Record;
  const Pairing Both{Record};
  StringMap<const ResultPair *> UnitOfFile;
  bool HasFailure = false;
  Side Head;
  Side Base;
  Report Out;
};

} // namespace

template <class T, class Key>
static size_t keepCommon(std::vector<T> &Items, const std::vector<T> &Others,
                         Key KeyOf) {
  std::set<decltype(KeyOf(Items.front()))> Keys;
  for (const T &Other : Others)
    Keys.insert(KeyOf(Other));
  const size_t Before = Items.size();
  erase_if(Items, [&](const T &Item) { return Keys.count(KeyOf(Item)) == 0; });
  return Before - Items.size();
}

void keepNewToBoth(Report &Out, const Report &Other) {
  Out.Counted.OldFindings +=
      keepCommon(Out.Findings, Other.Findings, positionOf);
  keepCommon(Out.Suppressions, Other.Suppressions,
             [](const Suppression &S) { return positionOf(S.Hidden); });
  keepCommon(Out.Gaps, Other.Gaps,
             [](const Gap &G) { return StringRef(G.File); });
  keepCommon(Out.Notices, Other.Notices,
             [](const Notice &N) { return std::tie(N.Kind, N.File, N.Test); });
}

Report judge(const RunRecord &Record, bool IsWhole) {
  return Judge(Record).decide(IsWhole);
}

} // namespace vacuity::gate
