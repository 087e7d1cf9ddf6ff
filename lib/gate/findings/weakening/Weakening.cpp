#include "lib/gate/findings/weakening/Weakening.h"

#include "lib/gate/findings/weakening/Balance.h"
#include "lib/gate/findings/weakening/Excuses.h"
#include "lib/gate/findings/weakening/Looseness.h"
#include "lib/support/Utf8.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

#include <set>

using namespace llvm;
using namespace vacuity::report;

namespace vacuity::gate {

/// On one line, and cut if it is long.
static std::string shown(StringRef Code) {
  constexpr size_t Longest = 120;
  SmallVector<StringRef> Words;
  SplitString(Code, Words);
  std::string Line = join(Words, " ");
  if (Line.size() > Longest)
    Line =
        toUtf8(
            Line.substr(0, Line.find(' ', Longest - 20)).substr(0, Longest)) +
        " ...";
  return "'" + Line + "'";
}

static std::string listOf(const Demands &All) {
  std::vector<std::string> Texts;
  for (const Demand *D : All)
    Texts.push_back(shown(D->Text));
  return listSome(Texts);
}

/// Whether \p New is taken whenever \p Old is.
static bool isImpliedBy(const Bypass &New, const Bypass &Old) {
  return all_of(New.When, [&](const Condition &Now) {
    return any_of(Old.When, [&](const Condition &Before) {
      return keyOf(Before) == keyOf(Now) || isLooser(Before, Now);
    });
  });
}

static std::string describeNew(const Bypass &B) {
  switch (B.Is) {
  case Bypass::Kind::Skip:
    return "is now skipped by " + shown(B.Text);
  case Bypass::Kind::Return:
    return "now returns before assertions that it had, by " + shown(B.Text);
  case Bypass::Kind::Guard:
    return "now has assertions that run only under " + shown(B.Text);
  }
  llvm_unreachable("unknown kind of bypass");
}

using Faults =
    SetVector<std::string, std::vector<std::string>, std::set<std::string>>;

static void addBypasses(const Balance &B, const Functions &Head,
                        Faults &Found) {
  const auto Around = [](const FunctionProfile &F, const Demand &D) {
    std::vector<const Bypass *> Those;
    for (const Bypass &Each : F.Bypasses)
      if (Each.First <= D.Index && D.Index < Each.Last)
        Those.push_back(&Each);
    return Those;
  };
  std::set<std::vector<const Bypass *>> Seen;
  for (const auto &[Old, New] : B.Kept) {
    const std::vector<const Bypass *> Now = Around(*B.New, *New);
    if (Now.empty() || !asserts(*New, *B.New, Head) || !Seen.insert(Now).second)
      continue;
    const std::vector<const Bypass *> Before = Around(*B.Old, *Old);
    for (const Bypass *Way : Now) {
      if (any_of(Before, [&](const Bypass *Known) {
            return isImpliedBy(*Known, *Way);
          }))
        continue;
      const auto Narrower = find_if(Before, [&](const Bypass *Known) {
        return isImpliedBy(*Way, *Known);
      });
      if (Narrower != Before.end())
        Found.insert("passes its assertions by more often: " +
                     shown((*Narrower)->Text) + " became " + shown(Way->Text));
      else if (Now.size() > Before.size())
        Found.insert(describeNew(*Way));
    }
  }
}

namespace {

class Reviewer {
public:
  Reviewer(const Pairing &Both, const RunRecord &Record)
      : Both(Both), Record(Record) {
    for (const ResultPair &Pair : Record.Results) {
      forEachFinding(Pair.Base, [&](const ReportedFinding &F) {
        if (is_contained<StringRef>({"vacuity-tautology",
                                     "vacuity-untouched-value",
                                     "vacuity-duplicate-assertion",
                                     "vacuity-unreachable-assertion"},
                                    F.Check))
          Vacuous.emplace(F.At.File, F.At.Offset);
        if (F.Check == Unregistered)
          NeverRan.emplace(F.At.File, F.Test);
      });
      forEachFinding(Pair.Head, [&](const ReportedFinding &F) {
        if (F.Check == Unregistered)
          NeverRuns.emplace(F.At.File, F.Test);
      });
    }
    for (const FunctionProfile &F : Both.Head.All)
      for (const Demand &D : F.Demands)
        if (D.What.Is == Condition::Kind::Call)
          Callers[Both.Head.find(D.What.Subject, F)].push_back(&F);
  }

  std::vector<Notice> review() {
    const std::vector<Balance> All =
        balanceDemands(Both, [&](const FunctionProfile &F, const Demand &D) {
          return Vacuous.lower_bound({F.File, D.Begin}) !=
                 Vacuous.upper_bound({F.File, D.End});
        });
    std::vector<Notice> Notices;
    for (const auto &[B, Unit] : zip(All, Both.Base.Units))
      if (const Faults Found = faultsOf(B); !Found.empty())
        if (std::optional<Notice> Made = describe(B, Found, *Unit))
          Notices.push_back(std::move(*Made));
    return Notices;
  }

private:
  static constexpr StringLiteral Unregistered = "vacuity-unregistered-test";

  template <class Visitor>
  static void forEachFinding(const UnitResult &Unit, Visitor Visit) {
    for_each(Unit.Findings, Visit);
    for (const Suppression &S : Unit.Suppressions)
      Visit(S.Hidden);
  }

  Faults faultsOf(const Balance &B) const {
    const FunctionProfile &Old = *B.Old;
    Faults Found;
    if (Old.IsDisabled || NeverRan.count({Old.File, Old.Name}) != 0)
      return Found;
    if (!B.New) {
      if (!Old.LostSubject && 2 * B.Lost.size() > B.Changed)
        Found.insert("is removed or compiled out, though its subject stays; it "
                     "asserted " +
                     listOf(B.Lost));
      return Found;
    }

    const FunctionProfile &New = *B.New;
    if (New.IsDisabled)
      Found.insert(Old.Name == New.Name
                       ? "ran, and is now disabled"
                       : "ran, and is now disabled as " + shown(New.Name));
    if (New.MayFail && !Old.MayFail)
      Found.insert("had to pass, and is now allowed to fail");
    if (Old.IsTest && (NeverRuns.count({New.File, New.Name}) != 0 ||
                       (New.IsOrphan && (Old.IsMentioned || !New.IsTest))))
      Found.insert("ran, and is no longer registered");
    if (!B.Lost.empty())
      Found.insert(
          "lost " + countOf(B.Lost.size(), "assertion") +
          (New.HasDirective && !Old.HasDirective ? " to a new '#if'" : "") +
          ": " + listOf(B.Lost) +
          (B.Gained.empty() ? "" : ", and gained only " + listOf(B.Gained)));
    for (const auto &[Before, After] : B.Loosened)
      Found.insert("accepts more: " + shown(Before->Text) +
                   (Before->Text == After->Text
                        ? " has a looser constant"
                        : " became " + shown(After->Text)));
    addBypasses(B, Both.Head, Found);
    return Found;
  }

  std::vector<std::string> testsUsing(const FunctionProfile &Helper) const {
    SetVector<const FunctionProfile *> Users;
    Users.insert(&Helper);
    std::vector<std::string> Names;
    for (size_t I = 0; I < Users.size(); ++I)
      if (Users[I]->IsTest)
        Names.push_back(Users[I]->Name);
      else
        Users.insert_range(Callers.lookup(Users[I]));
    return Names;
  }

  /// The reason that a trailer gives for \p Name, or else its fault.
  std::pair<bool, std::string> excuseOf(ArrayRef<std::string> Names,
                                        unsigned Words) const {
    std::string Fault;
    for (const std::string &Name : Names)
      for (const StringRef Reason : reasonsFor(Name, Record.Excuses)) {
        if (isReason(Reason, WeakenedTest, Words))
          return {true, Reason.str()};
        Fault = faultOfReason(Reason, WeakenedTest, Words);
      }
    return {false, Fault};
  }

  std::optional<Notice> describe(const Balance &B, const Faults &Found,
                                 const ResultPair &Unit) const {
    const FunctionProfile &Old = *B.Old;
    const FunctionProfile &Now = B.New ? *B.New : Old;
    const std::vector<std::string> Users =
        Old.IsTest ? std::vector<std::string>() : testsUsing(Now);
    if (!Old.IsTest && (Old.IsOrphan || (!Old.IsHook && Users.empty())))
      return std::nullopt;
    Notice Made{WeakenedTest.str(), Now.File,
                (Old.IsTest ? "test '" : "helper '") + Old.Name + "'" +
                    (Users.empty()
                         ? ""
                         : ", on which " + listSome(Users) +
                               (Users.size() == 1 ? " relies," : " rely,")) +
                    " " + join(Found, "; it "),
                B.New ? Now.Line : 0, Old.Name};

    auto Excuse = excuseOf({Old.Name, Now.Name}, Unit.ReasonWords);
    if (!Users.empty() && all_of(Users, [&](const std::string &Name) {
          return excuseOf(Name, Unit.ReasonWords).first;
        }))
      Excuse = excuseOf(Users, Unit.ReasonWords);
    const auto &[IsExcused, Words] = Excuse;
    Made.Fails =
        !IsExcused &&
        is_contained(Record.FailOn.empty() ? Unit.FailOn : Record.FailOn,
                     WeakenedTest);
    if (!Words.empty())
      Made.Message += (IsExcused ? "; excused: " : "; its trailer ") + Words;
    if (Made.Fails)
      Made.Message += "; if that is meant, end a commit message with '" +
                      WeakenedTrailer.str() + " " + Old.Name + ": <why>'";
    return Made;
  }

  const Pairing &Both;
  const RunRecord &Record;
  /// The places of the base's assertions that prove nothing.
  std::set<std::pair<StringRef, unsigned>> Vacuous;
  /// By file and test.
  std::set<std::pair<StringRef, StringRef>> NeverRan;
  std::set<std::pair<StringRef, StringRef>> NeverRuns;
  DenseMap<const FunctionProfile *, std::vector<const FunctionProfile *>>
      Callers;
};

} // namespace

std::vector<Notice> weakenedTests(const Pairing &Both,
                                  const RunRecord &Record) {
  return Reviewer(Both, Record).review();
}

} // namespace vacuity::gate
