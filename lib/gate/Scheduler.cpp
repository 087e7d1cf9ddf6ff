#include "lib/gate/Scheduler.h"

#include "lib/gate/Encoding.h"
#include "lib/gate/Files.h"
#include "lib/gate/Progress.h"
#include "lib/gate/WorkerPool.h"

#include "llvm/ADT/MapVector.h"

using namespace llvm;

namespace vacuity::gate {
namespace {

/// A preamble and the units that wait for it.
struct Batch {
  Recipe Shared;
  std::string Key;
  std::vector<Unit *> Users;
  std::optional<StoredPreamble> Built;
  size_t Unfinished = 0;
};

class Scheduler {
public:
  Scheduler(const Request &Asked, Store &Kept, size_t Total)
      : Asked(Asked), Kept(Kept), Pool(Asked.Jobs),
        Shown(Total, Asked.Verbose) {}

  void run(ArrayRef<Unit *> Units) {
    std::map<std::string, std::vector<Unit *>> Groups;
    for (Unit *U : Units)
      if (Asked.FullParse)
        parseFully(*U, 0);
      else if (std::optional<UnitResult> Found = Kept.findResult(*U))
        finish(*U, std::move(*Found), "from the cache");
      else
        Groups[preambleGroupOf(*U)].push_back(U);
    for (const auto &[Group, Members] : Groups)
      plan(Group, Members);

    // Each open batch holds its preamble in memory.
    for (unsigned I = 0; I <= Asked.Jobs; ++I)
      openNextBatch();
    Pool.run();
  }

private:
  void plan(StringRef Group, ArrayRef<Unit *> Members);
  void openNextBatch();
  void release(Batch &B);
  void parseQuickly(Unit &U, Batch *On);
  void parseFully(Unit &U, size_t Failures);
  void parse(Unit &U, const Attempt &How, std::function<void(UnitResult)> Then);

  static std::string nameOf(const Unit &U) {
    return shownPath(U.source().Path, U.In->Root);
  }
  void log(const Unit &U, const Twine &Event) const {
    Shown.log(nameOf(U) + (U.In->IsBase ? " (base): " : ": ") + Event);
  }
  void finish(Unit &U, UnitResult Result, StringRef How) {
    log(U, How);
    U.Result = std::move(Result);
    U.Result.File = nameOf(U);
    for (report::Finding &F : U.Result.Findings)
      F.IsError |= U.Settings->treatsAsError(F.Check);
    Shown.advance();
  }

  const Request &Asked;
  Store &Kept;
  WorkerPool Pool;
  Progress Shown;
  std::deque<Batch> Batches;
  size_t Opened = 0;
};

} // namespace

void Scheduler::plan(StringRef Group, ArrayRef<Unit *> Members) {
  std::optional<std::vector<Recipe>> Known = Kept.findRecipes(Group);
  const bool WasSeen = Known.has_value();
  if (!WasSeen)
    Known.emplace();

  // One recipe gives two preambles if the change touches its headers.
  std::map<std::pair<const Recipe *, const Tree *>, std::string> Keys;
  const auto KeyOf = [&](const Recipe &R, const Unit &U) -> std::string & {
    std::string &Key = Keys[{&R, U.In}];
    if (Key.empty())
      Key = Kept.keyOf(R, Group, U);
    return Key;
  };

  std::vector<Opening> Openings;
  for (const Unit *U : Members)
    Openings.push_back(openingOf(*U));
  std::vector<const Recipe *> Chosen(Members.size());
  std::vector<size_t> Unserved;
  std::vector<const Opening *> ToPlan;
  for (const auto &[I, Its] : enumerate(Openings)) {
    size_t Best = 0;
    for (const Recipe &R : *Known)
      if (const size_t Saving = R.savingFor(Its);
          Saving > Best && Kept.hasPreamble(KeyOf(R, *Members[I]))) {
        Best = Saving;
        Chosen[I] = &R;
      }
    if (2 * Best < Its.weight()) {
      Unserved.push_back(I);
      ToPlan.push_back(&Its);
    }
  }

  // A lone file that comes a second time is being edited, and will come again.
  const size_t Fewest = WasSeen ? 1 : 2;
  const std::vector<Cluster> Clusters = planPreambles(ToPlan, Fewest);
  for (const Cluster &C : Clusters)
    for (const size_t Member : C.Members)
      Chosen[Unserved[Member]] = &C.Shared;

  std::map<std::string, Batch> PerKey;
  for (const auto &[U, R] : zip(Members, Chosen))
    if (R) {
      const std::string &Key = KeyOf(*R, *U);
      PerKey.try_emplace(Key, Batch{*R, Key, {}, {}})
          .first->second.Users.push_back(U);
    } else {
      parseQuickly(*U, nullptr);
    }
  for (auto &[Key, B] : PerKey)
    if (B.Users.size() >= Fewest)
      Batches.push_back(std::move(B));
    else
      parseQuickly(*B.Users.front(), nullptr);

  for (const Cluster &C : Clusters)
    Known->push_back(C.Shared);
  if (!WasSeen || !Clusters.empty())
    Kept.keepRecipes(Group, *Known);
}

void Scheduler::openNextBatch() {
  if (Opened == Batches.size())
    return;
  Batch &B = Batches[Opened++];
  const Unit &Like = *B.Users.front();
  B.Built = Kept.findPreamble(B.Key, *Like.In);
  if (B.Built)
    return release(B);

  Pool.add(
      UINT64_MAX,
      [&] {
        Expected<std::string> Packed = precompile(Like, B.Shared.Source);
        return Packed ? std::move(*Packed) : toString(Packed.takeError());
      },
      [&](Expected<std::string> Reply) {
        const auto Bytes = std::make_shared<std::string>(
            Reply ? std::move(*Reply) : toString(Reply.takeError()));
        B.Built = StoredPreamble::from({*Bytes, Bytes});
        if (B.Built)
          Kept.keepPreamble(B.Key, *B.Built);
        Shown.log(B.Built ? "built a preamble for " +
                                report::countOf(B.Users.size(), "file")
                          : "could not build a preamble for " + nameOf(Like) +
                                ": " + *Bytes);
        release(B);
      });
}

void Scheduler::release(Batch &B) {
  for (Unit *U : B.Users) {
    const bool Fits =
        B.Built && (U->In == B.Users.front()->In ||
                    U->In->Checker.stillHold(B.Built->Parts.Inputs));
    B.Unfinished += Fits;
    parseQuickly(*U, Fits ? &B : nullptr);
  }
  if (!B.Built)
    openNextBatch();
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
        if (Parts.empty() || !fromBytes(Parts[0], Result))
          Result.Failure = "the analysis gave no result";
        // A fallback's result also rests on why the first command failed.
        if (Result.Failure.empty() && How.Compile == &U.Compile)
          Kept.keepResult(U, Parts[0], Parts[1],
                          How.Precompiled ? How.Precompiled->Inputs : "");
        Then(std::move(Result));
      });
}

void Scheduler::parseQuickly(Unit &U, Batch *On) {
  Attempt How{&U.Compile, /*SkipsBodies=*/true};
  if (On) {
    How.Source = &On->Shared.Source;
    How.Precompiled = &On->Built->Parts;
  }
  parse(U, How, [this, &U, On](UnitResult Result) {
    if (Result.Failure.empty()) {
      finish(U, std::move(Result), On ? "on a preamble" : "bodies skipped");
    } else {
      log(U, "trying a slower way, as " + Result.Failure);
      if (On)
        parseQuickly(U, nullptr);
      else
        parseFully(U, 0);
    }
    if (On && --On->Unfinished == 0) {
      On->Built.reset();
      openNextBatch();
    }
  });
}

void Scheduler::parseFully(Unit &U, size_t Failures) {
  const Command &Compile =
      Failures == 0 ? U.Compile : U.Fallbacks[Failures - 1];
  parse(U, {&Compile}, [this, &U, Failures](UnitResult Result) {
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

void analyseAll(ArrayRef<Unit *> Units, const Request &Asked, Store &Kept) {
  Scheduler(Asked, Kept, Units.size()).run(Units);
}

} // namespace vacuity::gate
