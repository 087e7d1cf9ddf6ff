#include "tools/vacuity/ProveCommand.h"

#include "lib/report/Escape.h"
#include "lib/support/Failure.h"
#include "lib/support/Paths.h"
#include "tools/vacuity/Shards.h"

#include "llvm/Support/FileSystem.h"

using namespace llvm;
using namespace vacuity::prove;

namespace vacuity::gate {

/// Takes ":LINE" and ":LINE-LINE" off the paths. A file that is named whole too
/// stays so.
static Error takeLines(std::vector<std::string> &Paths, ScopeRequest &Asked) {
  std::vector<std::string> Whole;
  for (std::string &Path : Paths) {
    SmallVector<StringRef> Parts;
    SmallString<256> Real;
    // A place that was copied from a finding has a column too.
    if (!sys::fs::real_path(Path, Real) ||
        !Regex("^(.*[^0-9:]|[^:]*):([0-9]+)(-([0-9]+)|:[0-9]+:?)?$")
             .match(Path, &Parts)) {
      Whole.emplace_back(Real);
      continue;
    }
    unsigned First = 0;
    unsigned Last = 0;
    if (!to_integer(Parts[2], First, 10) ||
        !to_integer(Parts[Parts[4].empty() ? 2 : 4], Last, 10) || First == 0 ||
        Last < First)
      return failure("invalid lines in '" + Path +
                     "'; expected LINE or FIRST-LAST, counted from 1");
    if (sys::fs::is_directory(Parts[1]))
      return failure("'" + Parts[1] + "' is a folder, so it has no lines");
    if (!sys::fs::real_path(Parts[1], Real))
      Asked.Lines.emplace(Real, std::pair(First, Last));
    Path = Parts[1].str();
  }
  for (auto Each = Asked.Lines.begin(); Each != Asked.Lines.end();)
    Each = any_of(Whole,
                  [&](StringRef Path) {
                    return !Path.empty() && isUnder(Each->first, Path);
                  })
               ? Asked.Lines.erase(Each)
               : std::next(Each);
  return Error::success();
}

Error ProveCommand::refuseConflicts(const ScopeRequest &Asked) const {
  const std::pair<const cl::Option *, std::vector<const cl::Option *>>
      Conflicts[] = {
          {&WriteBaseline, {&Base, &Baseline, &Part, &Lists, &Break}},
          {&Break, {&Base, &Baseline, &Part, &Lists, std::addressof(Kinds)}},
          {&Lists, {&Baseline, &Part}}};
  for (const auto &[One, Others] : Conflicts)
    for (const cl::Option *Other : Others)
      if (One->getNumOccurrences() != 0 && Other->getNumOccurrences() != 0)
        return failure("--" + One->ArgStr + " cannot go with --" +
                       Other->ArgStr);
  if (Break.getNumOccurrences() > 1)
    return failure("--break tries one break; give it once");
  if (!WriteBaseline.empty() && !Asked.Lines.empty())
    return failure("--write-baseline records the findings of whole files, so "
                   "it cannot go with PATH:LINE");
  const StringRef Why = whyUnfit(As, /*IsOfProve=*/true, subject());
  return Why.empty() ? Error::success() : failure(Why);
}

Expected<RunRequest> ProveCommand::request(ScopeRequest &Asked) {
  Expected<RunRequest> Req =
      Run.request({&Base, &Baseline, &WriteBaseline, &Part, &File, &Break});
  if (!Req)
    return Req;
  if (Error E = takeLines(Req->Gate.Paths, Asked))
    return E;
  if (Error E = refuseConflicts(Asked))
    return E;
  if (Error E = failOn().moveInto(Req->Gate.FailOn))
    return E;
  Req->Gate.Base = Base;
  Req->Gate.Baseline = Baseline;
  Req->Gate.WriteBaseline = WriteBaseline;
  Req->Mebibytes = MemoryLimit;
  if (!Part.empty())
    if (Error E = parseShard(Part).moveInto(Req->Gate.Part))
      return E;
  Asked.Break = Break;
  Asked.Lists = Lists;
  for (const std::string &Name : Kinds) {
    const auto *Found = find(BreakKindNames, Name);
    if (Found == BreakKindNames.end())
      return failure("invalid value '" + Name +
                     "' for --breaks; expected some of " +
                     join(BreakKindNames, ", "));
    Asked.Kinds.insert(BreakKind(Found - BreakKindNames.begin()));
  }
  return Req;
}

RetryOptions ProveCommand::retryOptions(const Workspace &WS) const {
  RetryOptions Retry;
  SmallString<256> Here;
  if (!sys::fs::real_path(".", Here) && isUnder(Here, WS.Proj.Root))
    for (size_t Depth = Here.substr(WS.Proj.Root.size()).count('/'); Depth != 0;
         --Depth)
      Retry.ToRoot += "../";
  Retry.Build = Run.asTyped();
  if (MemoryLimit.getNumOccurrences() != 0)
    Retry.Build += " --memory-limit " + utostr(MemoryLimit);
  if (!Base.empty())
    Retry.Base = " --base " + report::escapeForShell(toUtf8(Base));
  Retry.NamesFiles = !WS.Req.Paths.empty() && !CompilerFlags;
  // With flags, only the named paths are read.
  if (CompilerFlags) {
    for (const std::string &Path : WS.Req.Paths)
      Retry.Flags += " " + report::escapeForShell(toUtf8(Path));
    Retry.Flags += " --";
    for (const std::string &Flag : *CompilerFlags)
      Retry.Flags += " " + report::escapeForShell(toUtf8(Flag));
  }
  return Retry;
}

} // namespace vacuity::gate
