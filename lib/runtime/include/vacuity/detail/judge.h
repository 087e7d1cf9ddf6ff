// Weighs the three kinds of evidence that a generator was seeded.

#ifndef VACUITY_DETAIL_JUDGE_H
#define VACUITY_DETAIL_JUDGE_H

#include "generator.h"
#include "history.h"
#include "seed_trace.h"
#include "text.h"

#include <memory>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

namespace vacuity {
namespace detail {

/// A test, or what runs round tests: a suite's or an environment's functions.
struct Subject {
  std::string Name;
  /// What the subject is called once its tests have run. Empty for a test.
  std::string TearDownName;
};

struct Report {
  /// The same for each repetition of a finding.
  std::string Identity;
  /// Empty if there is nothing to report.
  std::string Message;
  /// False if the seed may be another test's.
  bool Blames;
};

/// What earlier runs and this one have shown.
struct Memory {
  /// False if there is neither a file nor a repetition to remember for.
  bool InUse = false;
  std::string Program{};
  History All{};
  History Unsaved{};
};

/// Follows one generator through nested subjects.
class Judge {
public:
  Judge(std::shared_ptr<Generator> Watched, SeedTrace *Trace, Memory &Shared)
      : Source(std::move(Watched)), Calls(Trace), Past(&Shared) {}
  Judge(const Judge &) = delete;
  Judge &operator=(const Judge &) = delete;

  /// Judges what ran before the first subject. A seed under a guard that is
  /// still alive, as one in 'main' is, will be undone.
  Report judgeStart(bool GuardAlive) {
    if (!Calls)
      return {};
    const SeedTrace::Scope Seen = Calls->current();
    Calls->forgive();
    if (!Seen.InDebt || (Seen.Call.Guarded && GuardAlive))
      return {};
    return observed("a static initialiser or main", Seen.Call, false);
  }

  /// 'Outer' is the subject round the new one, if there is any.
  void open(const Subject *Outer) {
    const Digest Now = Source->read();
    if (!Scopes.empty() && !Scopes.back().SetUpOver)
      endSetUp(*Outer, Now);
    // What went back between tests explains why two of them end alike.
    if (Now != LastEnd && !Ends.empty())
      Ends.clear();
    Scopes.push_back({Now, false, false});
    if (Calls)
      Calls->open();
  }

  Report close(const Subject &Closed) {
    // An engine may be registered while a subject is open.
    if (Scopes.empty())
      return {};
    const Scope Here = Scopes.back();
    Scopes.pop_back();
    const Span States = {Here.Start, Source->read()};
    const bool IsTest = Closed.TearDownName.empty();
    if (IsTest)
      LastEnd = States.End;
    const SeedTrace::Scope Seen = Calls ? Calls->current() : SeedTrace::Scope();
    if (Calls)
      Calls->close();

    if (States.Start == States.End && States.End != Unreadable)
      return {};
    if (Seen.Called) {
      Ends.clear();
      if (!Seen.InDebt)
        return {};
      if (IsTest && isReadable(States) && Past->InUse)
        remember(key(Closed), States);
      return observed(Seen.Call.Late ? Closed.TearDownName : Closed.Name,
                      Seen.Call, IsTest);
    }
    if (!IsTest)
      return Here.SetUpSeeded ? fromHistory(Closed.Name, false) : Report{};
    return isReadable(States) ? compare(Closed, States) : Report{};
  }

  /// Starts a repetition of the run.
  void forgetEnds() { Ends.clear(); }

private:
  struct Scope {
    Digest Start;
    bool SetUpOver;
    bool SetUpSeeded;
  };

  struct Ending {
    std::string Test;
    Digest Start;
  };

  static bool isReadable(Span States) {
    return States.Start != Unreadable && States.End != Unreadable;
  }

  std::string key(const Subject &Whose) const {
    return History::key(Past->Program, Whose.Name, Source->name());
  }

  void remember(const std::string &Key, Span States) {
    if (Past->All.add(Key, States))
      Past->Unsaved.add(Key, States);
  }

  bool historyShowsSeed(const Subject &Whose, Span States) {
    if (!Past->InUse)
      return false;
    const std::string Key = key(Whose);
    const bool Seeded = Past->All.endedSoFromAnotherStart(Key, States) &&
                        !Source->wasOnlyDrawnFrom();
    remember(Key, States);
    return Seeded;
  }

  /// The verdict waits for the tear-down, which may put the state back.
  void endSetUp(const Subject &Outer, Digest Now) {
    Scope &Here = Scopes.back();
    const Span States = {Here.Start, Now};
    Here.SetUpOver = true;
    Here.SetUpSeeded = isReadable(States) && States.Start != States.End &&
                       historyShowsSeed(Outer, States);
  }

  Report compare(const Subject &Test, Span States) {
    if (historyShowsSeed(Test, States)) {
      // This seed explains why later tests retrace the steps of earlier ones.
      Ends.clear();
      Ends.emplace(States.End, Ending{Test.Name, States.Start});
      return fromHistory(Test.Name, true);
    }
    const Ending &First =
        Ends.emplace(States.End, Ending{Test.Name, States.Start}).first->second;
    if (First.Start == States.Start ||
        Past->All.endedOtherwise(key(Test), States.End) ||
        Past->All.endedOtherwise(key({First.Test, ""}), States.End))
      return {};
    return {Test.Name + ' ' + Source->name() + " possibly",
            "a seed of " + Source->name() +
                " was detected, possibly in another test: within this run, " +
                First.Test + " and " + Test.Name +
                " started from different states and ended in the same one",
            false};
  }

  Report blame(const std::string &Name, bool IsTest,
               const std::string &Evidence) const {
    return {Name + ' ' + Source->name(),
            Name + " seeded " + Source->name() +
                (IsTest ? ": " : " outside any test: ") + Evidence,
            true};
  }

  Report observed(const std::string &Name, const SeedCall &Call,
                  bool IsTest) const {
    std::string Text = Call.Function;
    if (Call.HasSeed)
      Text += "(" + std::to_string(Call.Seed) + ")";
    Text += IsTest ? " was observed during this test" : " was observed";
    Text += ", and the state was not put back";
    if (Call.Module[0] != '\0')
      Text += std::string(" (called from ") + Call.Module + "+0x" +
              hex(Call.Offset, 1) + ")";
    return blame(Name, IsTest, Text);
  }

  Report fromHistory(const std::string &Name, bool IsTest) const {
    return blame(Name, IsTest,
                 "history shows that across runs it started from different "
                 "states and ended in the same one");
  }

  std::shared_ptr<Generator> Source;
  SeedTrace *Calls;
  Memory *Past;
  std::vector<Scope> Scopes{};
  /// The first test to end in each state, since the last seed that is known.
  std::unordered_map<Digest, Ending> Ends{};
  Digest LastEnd = Unreadable;
};

} // namespace detail
} // namespace vacuity

#endif // VACUITY_DETAIL_JUDGE_H
