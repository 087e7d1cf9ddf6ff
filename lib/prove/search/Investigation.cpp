#include "lib/prove/search/Investigation.h"

#include "lib/prove/build/ProjectBuild.h"

#include "llvm/Support/ThreadPool.h"

using namespace llvm;

namespace vacuity::prove {

Selection Investigation::select(CommandId Command,
                                std::vector<TestId> Tests) const {
  sort(Tests);
  return Tests.size() == recording(Command).Tests.size()
             ? Selection{Command}
             : Selection{Command, std::move(Tests)};
}

void Investigation::add(LogEntry Entry) {
  const std::lock_guard<std::mutex> Held(Lock);
  Known.add(Trials.Entries.emplace_back(std::move(Entry)));
}

Observation Investigation::run(const Trial &What) {
  Observation Seen = Runner.run(What);
  if (Seen.End.How == Ending::Interrupted ||
      Seen.End.How == Ending::NotStarted || What.Kind == TrialKind::Screening)
    return Seen;
  // Most tests of a whole command have nothing to tell.
  if (What.Runs.isWhole() && What.Kind != TrialKind::Undone &&
      !Seen.Outside.MetBreak)
    for (auto Each = Seen.Tests.begin(); Each != Seen.Tests.end();) {
      const TestRun &Run = Each->second;
      Each = Run.MetBreak || !Run.Returned || !Run.Failures.empty()
                 ? std::next(Each)
                 : Seen.Tests.erase(Each);
    }
  add({What, Seen});
  return Seen;
}

void Investigation::examine(const Selection &Runs) {
  constexpr unsigned LeastRuns = 3;
  constexpr unsigned MostRuns = 20;
  constexpr double MostSeconds = 1;
  const std::lock_guard<std::mutex> Held(Examining);
  if (!Examined.insert(Runs.unbroken()).second)
    return;
  double Seconds = 0;
  for (unsigned Count = 1; Count <= MostRuns; ++Count) {
    Seconds +=
        run({Runs.unbroken(), TrialKind::Unbroken, {}, /*NeedsQuiet=*/true})
            .End.Seconds;
    const Baseline Its = baseline(Runs);
    // One that never passes needs the other tests.
    if ((Its.Reds != 0 && !Its.Greens.empty()) ||
        (Count >= LeastRuns && (Its.Greens.empty() || Seconds > MostSeconds)))
      return;
  }
}

bool Investigation::passesUnbroken(const Selection &Runs, bool Again) {
  if (baseline(Runs).Reds != 0)
    return false;
  if ((!Again && baseline(Runs).isSound()) || run({Runs.unbroken()}).Passes)
    return baseline(Runs).isSound();
  examine(Runs);
  // A test that only another trial disturbs is not flaky.
  if (baseline(Runs).isSound())
    Runner.serialise();
  return baseline(Runs).isSound();
}

bool Investigation::isRed(const Selection &Runs, BreakId Break) {
  const Trial What{Runs, TrialKind::Broken, {Break}};
  if (attempts(Runs, Break).Count == 0)
    run(What);
  if (attempts(Runs, Break).Greens != 0 || !passesUnbroken(Runs))
    return false;
  if (attempts(Runs, Break).Count == 1 && run(What).Passes)
    examine(Runs);
  return ask(&Evidence::isRed, Runs, Break);
}

void Investigation::forEach(const Twine &Step, size_t Count,
                            function_ref<void(size_t)> Job) const {
  report::Progress Progress = beginStep(Step, Count);
  DefaultThreadPool Pool(hardware_concurrency(Jobs));
  for (size_t I = 0; I < Count; ++I)
    Pool.async([&, I] {
      if (!SignalGuard::isInterrupted())
        Job(I);
      Progress.advance();
    });
  Pool.wait();
}

} // namespace vacuity::prove
