#include "tools/vacuity/Inspect.h"

#include "lib/gate/parse/Parser.h"
#include "lib/gate/schedule/Scheduler.h"
#include "lib/gate/selection/providers/ProviderGraph.h"
#include "lib/support/BuildInfo.h"
#include "lib/support/Encoding.h"
#include "lib/support/Failure.h"
#include "tools/vacuity/Output.h"

#include "clang/AST/ASTContext.h"
#include "clang/Basic/FileManager.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace vacuity::gate {

/// The unit of the file \p Path, or the first that includes it.
static Expected<Unit> unitHolding(const std::string &Path, Workspace &WS) {
  const auto Own =
      find_if(WS.Sources, [&](const Source &S) { return S.Path == Path; });
  const std::vector<const Source *> Candidates =
      Own != WS.Sources.end() ? std::vector<const Source *>{&*Own}
                              : WS.includersOf(Path);
  if (Candidates.empty())
    return failure(
        "the build neither compiles nor includes '" + WS.shown(Path) +
        "'; name its build folder with -p, or give its flags after '--'");
  const Configuration &Config = WS.configFor(Candidates.front()->Path);
  if (!Config.Errors.empty())
    return failure(Config.Errors.front().File + ": " +
                   Config.Errors.front().Cause);
  return WS.unitFor(*Candidates.front(), WS.Head, Config);
}

Error inspect(StringRef Target, Request Req) {
  StringRef File = Target;
  unsigned Line = 0;
  // A compiler's FILE:LINE:COLUMN may be pasted as it is.
  for (unsigned Part = 0; Part < 2 && !sys::fs::exists(File); ++Part) {
    const auto [Before, Number] = File.rtrim(':').rsplit(':');
    if (Number.getAsInteger(10, Line))
      break;
    if (Line == 0)
      return failure("lines count from 1, so there is no '" + Target + "'");
    File = Before;
  }
  if (!sys::fs::is_regular_file(File))
    return failure(File.empty()
                       ? "name the file to inspect, as FILE or FILE:LINE"
                       : "there is no file '" + File + "'");

  Req.Paths = {File.str()};
  Expected<std::unique_ptr<Workspace>> WS = Workspace::open(Req);
  if (!WS)
    return WS.takeError();
  const std::string Path = *(*WS)->Proj.Named.begin();
  Expected<Unit> Holder = unitHolding(Path, **WS);
  if (!Holder)
    return Holder.takeError();

  ProviderGraph Graph(**WS);
  std::vector<Unit *> Providers = Graph.link(&*Holder);
  Providers.pop_back();
  BlobCache Entries(Req.CacheDirectory, Req.CacheBytes);
  ResultCache Results(Entries, programDigest());
  analyseAll(Providers, Req, Results);

  std::string Seen;
  Attempt How;
  How.Cmd = &Holder->Cmd;
  How.Inspect = [&](UnitAnalysis &Analysis, clang::ASTContext &AST) {
    clang::SourceManager &SM = AST.getSourceManager();
    const auto Entry = SM.getFileManager().getOptionalFileRef(Path);
    if (const clang::FileID ID =
            Entry ? SM.translateFile(*Entry) : clang::FileID();
        ID.isValid())
      Seen = (*WS)->shown(Path) + ": " + Analysis.inspect(ID, Line);
  };
  const std::string Reply = analyse(*Holder, How);
  UnitResult Result;
  fromBytes(unpack(Reply, 3).front(), Result);
  if (Result.Failure.empty() && Seen.empty())
    Result.Failure =
        "it is included only under a condition that is false in this build";
  if (Error E = print(Seen))
    return E;
  return Result.Failure.empty()
             ? Error::success()
             : failure((*WS)->shown(Path) + ": " + Result.Failure);
}

} // namespace vacuity::gate
