#include "lib/gate/schedule/Scheduler.h"

#include "lib/gate/parse/Parser.h"
#include "lib/gate/schedule/Batches.h"
#include "lib/model/source/TextScan.h"
#include "lib/report/Progress.h"
#include "lib/support/Encoding.h"
#include "lib/support/Paths.h"
#include "lib/support/WorkerPool.h"

using namespace llvm;

namespace vacuity::gate {
namespace {

class Scheduler {
public:
  Scheduler(const Request &Req, ResultCache &Results, size_t Total)
      : Req(Req), Results(Results), Pool(Req.Jobs, Req.Limits),
        Log(Total, Req.Verbose ? report::Progress::InLog::EachEvent
                               : report::Progress::InLog::Nothing) {}

  void run(ArrayRef<Unit *> Units, function_ref<bool()> ShouldStop) {
    Unfinished.insert_range(Units);
    for (const Unit *U : Units)
      Providers.insert_range(U->Providers);
    std::vector<Unit *> ToParse;
    for (Unit *U : Units)
      if (Req.FullParse)
        afterProviders(*U, [this, U] { parseFully(*U, 0); });
      else if (awaitedBy(*U) || !finishFromCache(*U))
        ToParse.push_back(U);
    // This builds the catalog's tables, which each worker would otherwise build
    // for itself.
    if (!ToParse.empty())
      scanText("f()", ToParse.front()->Config->Model);
    const Batch All = batchUnits(ToParse, Results);
    release(All, nullptr);
    do
      // Each open batch holds its preamble in memory, so few are opened.
      while (!Ready.empty() && Pool.waiting() < Req.Jobs) {
        const auto [B, Below] = Ready.pop_back_val();
        open(*B, Below);
      }
    while (!ShouldStop() && (Pool.step() || !Ready.empty()));
  }

private:
  void open(const Batch &B, const SharedPreamble &Below);
  void release(const Batch &B, const SharedPreamble &Built);
  const Unit *awaitedBy(const Unit &U) const;
  void afterProviders(const Unit &U, std::function<void()> Then);
  bool finishFromCache(Unit &U);
  void parseQuickly(Unit &U, SharedPreamble On);
  void parseFully(Unit &U, size_t Failures);
  void tryNextCommand(Unit &U, size_t Failures, UnitResult Failed);
  void parse(Unit &U, const Attempt &How,
             std::function<void(UnitResult, Retry)> Then);

  static std::string nameOf(const Unit &U) {
    return shownPath(U.source().Path, U.Tree->Root);
  }
  void log(const Unit &U, const Twine &Event) const {
    Log.log(nameOf(U) + (U.Tree->IsBase ? " (base): " : ": ") + Event);
  }
  void finish(Unit &U, UnitResult Result, StringRef How) {
    log(U, How);
    U.Result = std::move(Result);
    U.Result.File = nameOf(U);
    for (report::ReportedFinding &F : U.Result.Findings)
      F.IsError |= U.Config->treatsAsError(F.Check);
    Log.advance(1);
    Unfinished.erase(&U);
    for (auto &[Next, Then] : std::exchange(Waiting[&U], {}))
      afterProviders(*Next, std::move(Then));
  }

  const Request &Req;
  ResultCache &Results;
  WorkerPool Pool;
  report::Progress Log;
  /// Each with the layer below it. As a stack, it keeps few layers in memory.
  SmallVector<std::pair<const Batch *, SharedPreamble>> Ready;
  DenseSet<const Unit *> Unfinished;
  DenseSet<const Unit *> LookedUp;
  DenseSet<const Unit *> Providers;
  /// By the provider that they wait for.
  std::map<const Unit *,
           std::vector<std::pair<const Unit *, std::function<void()>>>>
      Waiting;
};

} // namespace

void Scheduler::open(const Batch &B, const SharedPreamble &Below) {
  SourceTree &Tree = *B.Example->Tree;
  if (const SharedPreamble Found = Results.findPreamble(B.Key, Below, Tree))
    return release(B, Found);
  if (Below && !Tree.Validator.stillHold(Below->Inputs))
    return release({{}, "", nullptr, B.allUsers()}, Below);
  Pool.add(
      UINT64_MAX,
      [&B, Below] { return precompile(*B.Example, B.Shared, Below); },
      [this, &B, Below](Expected<std::string> Reply) {
        const auto Bytes = std::make_shared<std::string>(
            Reply ? std::move(*Reply) : toString(Reply.takeError()));
        if (const SharedPreamble Built =
                Preamble::from({*Bytes, Bytes}, Below)) {
          Results.keepPreamble(B.Key, *Built);
          Log.log(Twine(Below ? "extended" : "built") + " a preamble for " +
                  report::countOf(B.allUsers().size(), "file"));
          return release(B, Built);
        }
        Log.log("could not build a preamble for " + nameOf(*B.Example) + ": " +
                *Bytes);
        release({{}, "", nullptr, B.allUsers()}, Below);
      });
}

void Scheduler::release(const Batch &B, const SharedPreamble &Built) {
  for (const Batch &Higher : reverse(B.Above))
    Ready.emplace_back(&Higher, Built);
  // Units that wait for a provider hold their preambles meanwhile.
  std::stable_partition(
      Ready.end() - B.Above.size(), Ready.end(), [&](const auto &Each) {
        return Providers.empty() ||
               none_of(Each.first->allUsers(),
                       [&](const Unit *U) { return Providers.contains(U); });
      });
  for (Unit *U : B.Users)
    afterProviders(*U, [this, U, Built] {
      if (!finishFromCache(*U))
        parseQuickly(*U, Built);
    });
}

const Unit *Scheduler::awaitedBy(const Unit &U) const {
  const auto At = find_if(
      U.Providers, [&](const Unit *Each) { return Unfinished.contains(Each); });
  return At == U.Providers.end() ? nullptr : *At;
}

void Scheduler::afterProviders(const Unit &U, std::function<void()> Then) {
  if (const Unit *Awaited = awaitedBy(U))
    Waiting[Awaited].emplace_back(&U, std::move(Then));
  else
    Then();
}

bool Scheduler::finishFromCache(Unit &U) {
  if (!LookedUp.insert(&U).second)
    return false;
  std::optional<UnitResult> Found = Results.findResult(U);
  if (Found)
    finish(U, std::move(*Found), "from the cache");
  return Found.has_value();
}

void Scheduler::parse(Unit &U, const Attempt &How,
                      std::function<void(UnitResult, Retry)> Then) {
  // The headers of a unit that has no preamble take as long as this much test.
  constexpr uint64_t HeaderBytes = 30'000;
  Pool.add(
      Providers.contains(&U)
          ? UINT64_MAX - 1
          : U.source().Size + (How.Precompiled ? 0 : HeaderBytes),
      [&U, How] { return analyse(U, How); },
      [this, &U, How, Then = std::move(Then)](Expected<std::string> Reply) {
        UnitResult Result;
        const auto Parts = unpack(Reply ? StringRef(*Reply) : "", 3);
        Retry Next = Retry::FullParse;
        if (Reply.errorIsA<LimitError>()) {
          Next = Retry::None;
          U.Fallbacks.clear();
        }
        if (!Reply)
          Result.Failure = toString(Reply.takeError());
        else if (Parts.empty() || !fromBytes(Parts[0], Result))
          Result.Failure = "the analysis gave no result";
        else
          Next = Retry(Parts[2].front());
        // A fallback's result also rests on why the first command failed.
        if (Result.Failure.empty() && How.Cmd == &U.Cmd)
          Results.keepResult(U, Parts[0], Parts[1],
                             How.Precompiled ? How.Precompiled->Inputs : "");
        Then(std::move(Result), Next);
      });
}

static std::string describe(const SharedPreamble &On) {
  if (On && On->Below)
    return formatv("on a preamble of {0} layers", On->layers());
  return On ? "on a preamble" : "bodies skipped";
}

void Scheduler::parseQuickly(Unit &U, SharedPreamble On) {
  // The base shares the working tree's, unless it differs in what that read.
  if (On && !U.Tree->Validator.stillHold(On->Inputs))
    On = nullptr;
  parse(U, {&U.Cmd, /*SkipsBodies=*/true, On},
        [this, &U, On](UnitResult Result, Retry Next) {
          if (Result.Failure.empty())
            return finish(U, std::move(Result), describe(On));
          if (Next == Retry::None)
            return tryNextCommand(U, 0, std::move(Result));
          log(U, "trying a slower way, as " + Result.Failure);
          if (Next == Retry::FullParse)
            return parseFully(U, 0);
          // To try each layer would cost more than it saves.
          SharedPreamble Lowest =
              Next == Retry::NoPreamble ? nullptr : On->Below;
          while (Lowest && Lowest->Below)
            Lowest = Lowest->Below;
          parseQuickly(U, Lowest);
        });
}

void Scheduler::parseFully(Unit &U, size_t Failures) {
  const Command &Cmd = Failures == 0 ? U.Cmd : U.Fallbacks[Failures - 1];
  parse(U, {&Cmd}, [this, &U, Failures](UnitResult Result, Retry) {
    if (Result.Failure.empty())
      return finish(U, std::move(Result), "parsed in full");
    tryNextCommand(U, Failures, std::move(Result));
  });
}

void Scheduler::tryNextCommand(Unit &U, size_t Failures, UnitResult Failed) {
  // The failure to show is that of the unit's own command.
  if (Failures == 0)
    U.Result = std::move(Failed);
  if (Failures < U.Fallbacks.size())
    return parseFully(U, Failures + 1);
  if (!U.Tree->IsBase && !U.Reader && !U.OnlyProvides)
    Log.warnEarly(nameOf(U) + ": " + U.Result.Failure);
  finish(U, std::move(U.Result), "failed");
}

void analyseAll(ArrayRef<Unit *> Units, const Request &Req,
                ResultCache &Results, function_ref<bool()> ShouldStop) {
  Scheduler(Req, Results, Units.size()).run(Units, ShouldStop);
}

} // namespace vacuity::gate
