#include "tools/vacuity/ProveOptions.h"

#include "lib/report/Escape.h"
#include "lib/support/Failure.h"
#include "lib/support/Paths.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Threading.h"

using namespace llvm;

namespace vacuity::gate {

Expected<prove::RunRequest>
RunOptions::request(std::vector<const Text *> Others) {
  Others.insert(Others.end(),
                {&BuildDirectory, &Build, &Test, &CacheDirectory});
  for (const Text *Option : Others)
    if (Option->getNumOccurrences() != 0 && Option->empty())
      return failure("the value of " +
                     Twine(Option->ArgStr.size() == 1 ? "-" : "--") +
                     Option->ArgStr + " is empty");
  if (Owner.CompilerFlags && !BuildDirectory.empty())
    return failure("-p cannot go with flags after '--'");
  prove::RunRequest Req{
      {},
      Build,
      Test,
      {InPlace, NoSandbox, AllowNetwork, *&AllowWrite, Verbose},
      Timeout};
  Req.Gate.Paths = *&Paths;
  Req.Gate.BuildDirectory = BuildDirectory;
  Req.Gate.FixedFlags = Owner.CompilerFlags;
  Req.Gate.Excludes = *&Excludes;
  Req.Gate.ExtraArgs = *&ExtraArgs;
  Req.Gate.QueryDriver = *&QueryDriver;
  Req.ExcludedTests = *&ExcludedTests;
  for (const List &Option : {std::cref(Excludes), std::cref(ExcludedTests)})
    for (const std::string &Each : Option)
      if (std::string Why; !Regex(Each).isValid(Why))
        return failure("invalid value '" + Twine(Each) + "' for --" +
                       Option.ArgStr + ": " + Why);
  SmallString<128> Cache(CacheDirectory);
  if (Cache.empty() && sys::path::cache_directory(Cache))
    Cache += "/vacuity";
  if (!NoCache && !Cache.empty() && !sys::fs::make_absolute(Cache)) {
    Req.Gate.CacheDirectory = absolutePath("check", Cache);
    Req.Walls.KeptBuilds = absolutePath("builds", Cache);
  }
  Req.Gate.Jobs =
      Jobs != 0 ? Jobs : hardware_concurrency().compute_thread_count();
  return Req;
}

std::string RunOptions::asTyped() const {
  std::string Words;
  const auto Add = [&](const cl::Option &Given, StringRef Value) {
    Words += (Given.ArgStr.size() == 1 ? " -" : " --") + Given.ArgStr.str() +
             (Value.starts_with("-") ? "=" : " ") +
             report::escapeForShell(toUtf8(Value));
  };
  for (const Text *Option : {&BuildDirectory, &Build, &Test, &CacheDirectory})
    if (!Option->empty())
      Add(*Option, *Option);
  for (const List &Option :
       {std::cref(AllowWrite), std::cref(Excludes), std::cref(ExcludedTests),
        std::cref(ExtraArgs), std::cref(QueryDriver)})
    for (const std::string &Value : Option)
      Add(Option, Value);
  if (Timeout.getNumOccurrences() != 0)
    Add(Timeout, std::to_string(Timeout));
  for (const Switch *Option : {&InPlace, &AllowNetwork, &NoSandbox})
    if (*Option)
      Words += " --" + Option->ArgStr.str();
  return Words;
}

} // namespace vacuity::gate
