#include "lib/gate/findings/weakening/Weakening.h"

#include "lib/gate/findings/weakening/Bypasses.h"
#include "lib/gate/findings/weakening/Excuses.h"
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

static std::string listOf(const Tally &All) {
  std::vector<std::string> Texts;
  Texts.reserve(All.First.size());
  for (const Demand *D : All.First)
    Texts.push_back(shown(D->Text));
  return listSome(Texts, All.Count);
}

static std::string describeBypass(const WiderBypass &Wider) {
  const Bypass &B = *Wider.New;
  if (Wider.Old)
    return "bypasses its assertions more often: " + shown(Wider.Old->Text) +
           " became " + shown(B.Text);
  switch (B.Is) {
  case Bypass::Kind::Skip:
    return "is now skipped by " + shown(B.Text);
  case Bypass::Kind::Return:
    return "now returns before assertions that it had, by " + shown(B.Text);
  case Bypass::Kind::Jump:
    return "now jumps over assertions that it had, by " + shown(B.Text);
  case Bypass::Kind::Guard:
    return "now has assertions that run only under " + shown(B.Text);
  }
  llvm_unreachable("unknown kind of bypass");
}

using Faults =
    SetVector<std::string, std::vector<std::string>, std::set<std::string>>;

static std::string listOf(const Faults &Found) {
  constexpr size_t Most = 10;
  return join(Found.getArrayRef().take_front(Most), "; it ") +
         (Found.size() > Most
              ? "; it is weaker in " + countOf(Found.size() - Most, "more way")
              : "");
}

namespace {

class Reviewer {
public:
  Reviewer(const Pairing &Both, const RunRecord &Record)
      : Both(Both), Record(Record), Reasons(reasonsByName(Record.Excuses)) {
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
        if (D.What.Is != Condition::Kind::Call)
          Asserting.insert(&F);
        else if (const FunctionProfile *Callee = Both.Head.calleeOf(D, F))
          Callers[Callee].insert(&F);
    for (size_t I = 0; I < Asserting.size(); ++I)
      Asserting.insert_range(callersOf(*Asserting[I]));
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

  ArrayRef<const FunctionProfile *> callersOf(const FunctionProfile &F) const {
    const auto At = Callers.find(&F);
    return At == Callers.end() ? ArrayRef<const FunctionProfile *>()
                               : At->second.getArrayRef();
  }

  Faults faultsOf(const Balance &B) const {
    const FunctionProfile &Old = *B.Old;
    Faults Found;
    if (Old.IsDisabled || NeverRan.count({Old.File, Old.Name}) != 0)
      return Found;
    if (!B.New) {
      if (!Old.LostSubject && B.Lost.Count > B.Changed / 2)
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
    if (B.Lost.Count != 0)
      Found.insert(
          "lost " + countOf(B.Lost.Count, "assertion") +
          (New.HasDirective && !Old.HasDirective ? " to a new '#if'" : "") +
          ": " + listOf(B.Lost) +
          (B.Gained.Count == 0 ? "" : ", and gained only " + listOf(B.Gained)));
    for (const auto &[Before, After] : B.Loosened)
      Found.insert("accepts more: " + shown(Before->Text) +
                   (Before->Text == After->Text
                        ? " has a looser constant"
                        : " became " + shown(After->Text)));
    const auto Asserts = [&](const FunctionProfile &F, const Demand &D) {
      const FunctionProfile *Callee = Both.Head.calleeOf(D, F);
      return D.What.Is != Condition::Kind::Call ||
             (Callee != &F && Asserting.contains(Callee));
    };
    for (const WiderBypass &Wider : findWiderBypasses(B, Asserts))
      Found.insert(describeBypass(Wider));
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
        Users.insert_range(callersOf(*Users[I]));
    return Names;
  }

  /// The reason that a trailer gives for \p Name, or else its fault.
  std::pair<bool, std::string> excuseOf(ArrayRef<std::string> Names,
                                        const ReasonRule &Rule) const {
    std::string Fault;
    for (const std::string &Name : Names)
      for (const StringRef Reason : Reasons.lookup(Name)) {
        if (isReason(Reason, WeakenedTest, Rule))
          return {true, Reason.str()};
        Fault = faultOfReason(Reason, WeakenedTest, Rule);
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
                    " " + listOf(Found),
                B.New ? Now.Line : 0, Old.Name};

    auto Excuse = excuseOf({Old.Name, Now.Name}, Unit.Reasons);
    if (!Users.empty() && all_of(Users, [&](const std::string &Name) {
          return excuseOf(Name, Unit.Reasons).first;
        }))
      Excuse = excuseOf(Users, Unit.Reasons);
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
  const StringMap<std::vector<StringRef>> Reasons;
  /// The places of the base's assertions that prove nothing.
  std::set<std::pair<StringRef, unsigned>> Vacuous;
  /// By file and test.
  std::set<std::pair<StringRef, StringRef>> NeverRan;
  std::set<std::pair<StringRef, StringRef>> NeverRuns;
  DenseMap<const FunctionProfile *, SetVector<const FunctionProfile *>> Callers;
  /// The head's functions that assert, themselves or through helpers.
  SetVector<const FunctionProfile *> Asserting;
};

} // namespace

std::vector<Notice> weakenedTests(const Pairing &Both,
                                  const RunRecord &Record) {
  return Reviewer(Both, Record).review();
}

} // namespace vacuity::gate
