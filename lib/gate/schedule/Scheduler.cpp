#include "lib/gate/schedule/Scheduler.h"

#include "lib/gate/parse/Parser.h"
#include "lib/gate/schedule/Batches.h"
#include "lib/gate/schedule/Progress.h"
#include "lib/support/Encoding.h"
#include "lib/support/Paths.h"
#include "lib/support/WorkerPool.h"

#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace vacuity::gate {
namespace {

class Scheduler {
public:
  Scheduler(const Request &Req, ResultCache &Results, size_t Total)
      : Req(Req), Results(Results), Pool(Req.Jobs), Log(Total, Req.Verbose) {}

  void run(ArrayRef<Unit *> Units) {
    std::vector<Unit *> ToParse;
    for (Unit *U : Units)
      if (Req.FullParse)
        parseFully(*U, 0);
      else if (std::optional<UnitResult> Found = Results.findResult(*U))
        finish(*U, std::move(*Found), "from the cache");
      else
        ToParse.push_back(U);
    const Batch All = batchUnits(ToParse, Results);
    for (Unit *U : All.Users)
      parseQuickly(*U, nullptr, [] {});
    for (const Batch &B : All.Above)
      Ready.emplace_back(&B, nullptr);
    openBatches();
    Pool.run();
  }

private:
  void openBatches();
  void open(const Batch &B, const SharedPreamble &Below);
  void release(const Batch &B, const SharedPreamble &Built);
  void parseAll(ArrayRef<Unit *> Units, const SharedPreamble &On);
  void parseQuickly(Unit &U, const SharedPreamble &On,
                    std::function<void()> Then);
  void parseFully(Unit &U, size_t Failures);
  void parse(Unit &U, const Attempt &How, std::function<void(UnitResult)> Then);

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
    Log.advance();
  }

  const Request &Req;
  ResultCache &Results;
  WorkerPool Pool;
  Progress Log;
  /// Each with the layer below it.
  std::deque<std::pair<const Batch *, SharedPreamble>> Ready;
  unsigned OpenBatches = 0;
};

} // namespace

/// The base may share a preamble with the working tree, unless it differs in
/// what that read.
static bool suits(const SharedPreamble &Built, const Unit &U) {
  return !Built || U.Tree->Validator.stillHold(Built->Inputs);
}

void Scheduler::openBatches() {
  // Each open batch holds its preamble in memory.
  while (OpenBatches <= Req.Jobs && !Ready.empty()) {
    const auto [B, Below] = Ready.front();
    Ready.pop_front();
    ++OpenBatches;
    open(*B, Below);
  }
}

void Scheduler::open(const Batch &B, const SharedPreamble &Below) {
  if (const SharedPreamble Found =
          Results.findPreamble(B.Key, Below, *B.Example->Tree))
    return release(B, Found);
  if (!suits(Below, *B.Example))
    return parseAll(B.allUsers(), Below);

  Pool.add(
      UINT64_MAX,
      [&B, Below] {
        Expected<std::string> Packed = precompile(
            *B.Example, B.Shared.Layers.back().Text, B.Shared.Macros, Below);
        return Packed ? std::move(*Packed) : toString(Packed.takeError());
      },
      [this, &B, Below](Expected<std::string> Reply) {
        const auto Bytes = std::make_shared<std::string>(
            Reply ? std::move(*Reply) : toString(Reply.takeError()));
        if (const SharedPreamble Built =
                Preamble::from({*Bytes, Bytes}, Below)) {
          Results.keepPreamble(B.Key, *Built);
          Log.log(Twine(Below ? "extended" : "built") + " a preamble for " +
                  report::countOf(B.allUsers().size(), "file"));
          release(B, Built);
        } else {
          Log.log("could not build a preamble for " + nameOf(*B.Example) +
                  ": " + *Bytes);
          parseAll(B.allUsers(), Below);
        }
        openBatches();
      });
}

void Scheduler::release(const Batch &B, const SharedPreamble &Built) {
  // Depth first, so that few layers wait in memory.
  for (const Batch &Higher : reverse(B.Above))
    Ready.emplace_front(&Higher, Built);
  parseAll(B.Users, Built);
}

/// Closes a batch when all of \p Units are done.
void Scheduler::parseAll(ArrayRef<Unit *> Units, const SharedPreamble &On) {
  if (Units.empty())
    --OpenBatches;
  const auto Unfinished = std::make_shared<size_t>(Units.size());
  for (Unit *U : Units)
    parseQuickly(*U, suits(On, *U) ? On : nullptr, [this, Unfinished] {
      if (--*Unfinished == 0) {
        --OpenBatches;
        openBatches();
      }
    });
}

void Scheduler::parse(Unit &U, const Attempt &How,
                      std::function<void(UnitResult)> Then) {
  // The headers of a unit that has no preamble take as long as this much test.
  constexpr uint64_t HeaderBytes = 30'000;
  Pool.add(
      U.source().Size + (How.Precompiled ? 0 : HeaderBytes),
      [&U, How] {
        const Parsed Done = analyse(U, How);
        return pack({toBytes(Done.Result), Done.Inputs});
      },
      [this, &U, How, Then = std::move(Then)](Expected<std::string> Reply) {
        UnitResult Result;
        if (!Reply) {
          Result.Failure = toString(Reply.takeError());
          return Then(std::move(Result));
        }
        const std::vector<StringRef> Parts = unpack(*Reply, 2);
        if (Parts.empty() || !fromBytes(Parts[0], Result)) {
          Result.Failure = "the analysis gave no result";
          return Then(std::move(Result));
        }
        // A fallback's result also rests on why the first command failed.
        if (Result.Failure.empty() && How.Cmd == &U.Cmd)
          Results.keepResult(U, Parts[0], Parts[1],
                             How.Precompiled ? How.Precompiled->Inputs : "");
        Then(std::move(Result));
      });
}

/// The lowest layer, if that is not \p Failed itself. To try each would cost
/// more than it saves.
static SharedPreamble fallbackFrom(const Preamble &Failed) {
  SharedPreamble Lowest = Failed.Below;
  while (Lowest && Lowest->Below)
    Lowest = Lowest->Below;
  return Lowest;
}

static std::string describe(const SharedPreamble &On) {
  if (!On)
    return "bodies skipped";
  return On->Below ? formatv("on a preamble of {0} layers", On->layers()).str()
                   : "on a preamble";
}

/// Calls \p Then when the unit has no more use for a preamble.
void Scheduler::parseQuickly(Unit &U, const SharedPreamble &On,
                             std::function<void()> Then) {
  parse(U, {&U.Cmd, /*SkipsBodies=*/true, On},
        [this, &U, On, Then = std::move(Then)](UnitResult Result) {
          if (Result.Failure.empty()) {
            finish(U, std::move(Result), describe(On));
          } else {
            log(U, "trying a slower way, as " + Result.Failure);
            if (On)
              return parseQuickly(U, fallbackFrom(*On), Then);
            parseFully(U, 0);
          }
          Then();
        });
}

void Scheduler::parseFully(Unit &U, size_t Failures) {
  const Command &Cmd = Failures == 0 ? U.Cmd : U.Fallbacks[Failures - 1];
  parse(U, {&Cmd}, [this, &U, Failures](UnitResult Result) {
    if (Result.Failure.empty())
      return finish(U, std::move(Result), "parsed in full");
    // The failure to show is that of the unit's own command.
    if (Failures == 0)
      U.Result = std::move(Result);
    if (Failures < U.Fallbacks.size())
      return parseFully(U, Failures + 1);
    finish(U, std::move(U.Result), "failed");
  });
}

void analyseAll(ArrayRef<Unit *> Units, const Request &Req,
                ResultCache &Results) {
  Scheduler(Req, Results, Units.size()).run(Units);
}

} // namespace vacuity::gate
