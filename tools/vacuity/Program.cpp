// The command line of `vacuity`.

#include "lib/support/BuildInfo.h"
#include "lib/support/Failure.h"
#include "lib/support/Paths.h"
#include "tools/vacuity/CommandLine.h"
#include "tools/vacuity/Explain.h"
#include "tools/vacuity/Inspect.h"
#include "tools/vacuity/Shards.h"
#include "tools/vacuity/init/Init.h"

#include "llvm/Config/llvm-config.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Threading.h"

#include <csignal>

using namespace llvm;

namespace vacuity::gate {

static constexpr StringLiteral Usage =
    R"(vacuity finds C and C++ tests that pass without proving anything.

  vacuity check [PATH...] [OPTION...] [-- COMPILER_FLAG...]
      Analyse a project, some of its files, or a change.
  vacuity init [-p BUILD_DIR] [--exclude REGEX]
      Configure a project, and accept its present findings in a baseline.
  vacuity prove [PATH[:LINE]...] [--base REV] [--list] [--break ID] [OPTION...]
      Break the code on purpose, and show that each test can fail.
  vacuity pin [PATH...] [--fix] [OPTION...]
      Show the error that each unpinned expectation meets, and write it down.
  vacuity merge REPORT.json... [OPTION...]
      Join the shards of 'check' or 'prove', or give a report in another format.
  vacuity inspect FILE[:LINE] [-p BUILD_DIR] [-- COMPILER_FLAG...]
      Print what the checks see in a file: tests, assertions, unknowns.
  vacuity explain [CHECK]
      List the checks, or print the page of one.
  vacuity --version

'vacuity check --help' lists the options.

Exit status: 0 all was analysed and is clean; 1 findings; 2 something was not
analysed, or the call was wrong.
)";

namespace {

struct CheckCommand : ReportingCommand {
  CheckCommand()
      : ReportingCommand("check",
                         "Analyse a project, some of its files, or a change") {}

  Expected<Request> request();

  List Paths{*this, cl::Positional,
             cl::desc("[PATH...] [-- COMPILER_FLAG...]")};
  Text BuildDirectory{*this, "p", cl::value_desc("BUILD_DIR"),
                      cl::desc("The folder of compile_commands.json")};
  Text Base{*this, "base", cl::value_desc("REV"),
            cl::desc("Report only what is new since the merge base with REV")};
  List OtherBases{*this, "other-base", cl::value_desc("REV"),
                  cl::desc("Report only what is new since REV as well")};
  Text Head{*this, "head", cl::value_desc("REV"),
            cl::desc("Analyse REV in place of the working tree")};
  Text Baseline{*this, "baseline", cl::value_desc("FILE"),
                cl::desc("Report only findings that FILE does not list")};
  Text WriteBaseline{*this, "write-baseline", cl::value_desc("FILE"),
                     cl::desc("List the present findings in FILE")};
  Text Checks{*this, "checks", cl::value_desc("GLOBS"),
              cl::desc("The checks to run, or with '-' to leave out")};
  List Excludes{*this, "exclude", cl::value_desc("REGEX"),
                cl::desc("Leave alone the paths that REGEX matches")};
  Text Message{*this, "message", cl::value_desc("FILE"),
               cl::desc("Read trailers from the commit message in FILE too")};
  Switch Fix{*this, "fix", cl::desc("Apply the fix-its")};
  Number Jobs{*this, "j", cl::Prefix, cl::value_desc("N"),
              cl::desc("Analyse N files at a time (default: one per core)")};
  Number Timeout{
      *this, "timeout", cl::value_desc("SECONDS"),
      cl::init(WorkerLimits().Seconds),
      cl::desc("The time for each file (default: 300; 0: no limit)")};
  Number MemoryLimit{
      *this, "memory-limit", cl::value_desc("MIB"),
      cl::init(WorkerLimits().Mebibytes),
      cl::desc("The memory for each file (default: 4096; 0: no limit)")};
  Text Part{*this, "shard", cl::value_desc("I/N"),
            cl::desc("Do part I of N, for 'vacuity merge'")};
  Text CacheDirectory{*this, "cache-dir", cl::value_desc("DIR"),
                      cl::desc("Keep the cache in DIR")};
  Number CacheSize{*this, "cache-size", cl::value_desc("MIB"),
                   cl::desc("The cache's limit (default: 1024)")};
  Switch NoCache{*this, "no-cache",
                 cl::desc("Read and keep nothing between runs")};
  List ExtraArgs{*this, "extra-arg", cl::value_desc("FLAG"),
                 cl::desc("Add FLAG to each compile command")};
  List QueryDriver{
      *this, "query-driver", cl::value_desc("GLOBS"), cl::CommaSeparated,
      cl::desc("More compilers that may be asked for their headers")};
  Switch FullParse{*this, "full-parse",
                   cl::desc("Parse as clang-tidy does, with no short cut")};
  Switch Verbose{*this, "verbose", cl::desc("Say how each file is analysed")};
};

} // namespace

/// With every core, and the user's cache.
static Request usualRequest() {
  Request Req;
  Req.Jobs = hardware_concurrency().compute_thread_count();
  if (SmallString<128> Home; sys::path::cache_directory(Home))
    Req.CacheDirectory = absolutePath("vacuity/check", Home);
  return Req;
}

Expected<Request> CheckCommand::request() {
  if (const StringRef Why =
          whyUnfit(As, /*IsOfProve=*/false, report::Subject::Findings);
      !Why.empty())
    return failure(Why);
  // An unset variable in a script must not turn a comparison off.
  for (const Text *Option :
       {&BuildDirectory, &Base, &Head, &Baseline, &WriteBaseline, &Checks,
        &Part, &CacheDirectory, &File, &Message})
    if (Option->getNumOccurrences() != 0 && Option->empty())
      return failure("the value of " +
                     Twine(Option->ArgStr.size() == 1 ? "-" : "--") +
                     Option->ArgStr + " is empty");
  if (CacheSize.getNumOccurrences() != 0 && CacheSize == 0)
    return failure("--cache-size must be at least 1; --no-cache keeps nothing");

  Request Req = usualRequest();
  Req.Paths = *&Paths;
  Req.BuildDirectory = BuildDirectory;
  Req.FixedFlags = CompilerFlags;
  Req.ExtraArgs = *&ExtraArgs;
  Req.QueryDriver = *&QueryDriver;
  if (!Checks.empty())
    Req.Checks = Checks;
  Req.Base = Base;
  Req.OtherBases = *&OtherBases;
  if (is_contained(Req.OtherBases, ""))
    return failure("the value of --other-base is empty");
  Req.Head = Head;
  Req.Baseline = Baseline;
  Req.WriteBaseline = WriteBaseline;
  Req.Fix = Fix;
  Req.Excludes = *&Excludes;
  Req.Message = Message;
  if (Error E = failOn().moveInto(Req.FailOn))
    return E;
  if (!Part.empty())
    if (Error E = parseShard(Part).moveInto(Req.Part))
      return E;
  if (Jobs != 0)
    Req.Jobs = Jobs;
  Req.Limits = {Timeout, MemoryLimit};
  Req.FullParse = FullParse;
  Req.Verbose = Verbose;
  if (CacheSize != 0)
    Req.CacheBytes = uint64_t(CacheSize) << 20;
  if (NoCache || FullParse)
    Req.CacheDirectory.clear();
  else if (!CacheDirectory.empty())
    Req.CacheDirectory = CacheDirectory;
  return Req;
}

static int runCheck(ArrayRef<const char *> Words) {
  CheckCommand Line;
  if (!Line.parseWithFlags(Words))
    return report::NotAnalysed;
  Destination To = Line.destination();
  if (!Line.Part.empty() && Line.As.getNumOccurrences() == 0)
    To.As = Format::Json;
  Expected<Request> Req = Line.request();
  return deliver(Req ? runGate(*Req) : Req.takeError(), To);
}

static int statusOf(Error E) {
  return E ? complain(std::move(E)) : report::Clean;
}

static int runInit(ArrayRef<const char *> Words) {
  Subcommand Line("init", "Configure a project, and write its baseline");
  const Text BuildDirectory(Line, "p", cl::value_desc("BUILD_DIR"),
                            cl::desc("The folder of compile_commands.json"));
  List Excludes(Line, "exclude", cl::value_desc("REGEX"),
                cl::desc("Exclude the paths that REGEX matches too"));
  List QueryDriver(
      Line, "query-driver", cl::value_desc("GLOBS"), cl::CommaSeparated,
      cl::desc("More compilers that may be asked for their headers"));
  const Number Jobs(
      Line, "j", cl::Prefix, cl::value_desc("N"),
      cl::desc("Analyse N files at a time (default: one per core)"));
  const Switch Agents(
      Line, "agents",
      cl::desc("Add a paragraph for coding assistants to AGENTS.md"));
  if (!Line.parse(Words))
    return report::NotAnalysed;
  Request Req = usualRequest();
  Req.QueryDriver = *&QueryDriver;
  Req.BuildDirectory = BuildDirectory;
  Req.Excludes = *&Excludes;
  if (Jobs != 0)
    Req.Jobs = Jobs;
  return statusOf(initialise(Req, Agents));
}

static int runExplain(ArrayRef<const char *> Words) {
  Subcommand Line("explain", "List the checks, or print the page of one");
  const Text Check(Line, cl::Positional, cl::desc("[CHECK]"));
  if (!Line.parse(Words))
    return report::NotAnalysed;
  Expected<std::string> Page = explain(Check);
  return statusOf(Page ? print(*Page) : Page.takeError());
}

static int runInspect(ArrayRef<const char *> Words) {
  Subcommand Line("inspect", "Print what the checks see in a file");
  const Text Target(Line, cl::Positional,
                    cl::desc("FILE[:LINE] [-- COMPILER_FLAG...]"));
  const Text BuildDirectory(Line, "p", cl::value_desc("BUILD_DIR"),
                            cl::desc("The folder of compile_commands.json"));
  if (!Line.parseWithFlags(Words))
    return report::NotAnalysed;
  Request Req;
  Req.BuildDirectory = BuildDirectory;
  Req.FixedFlags = Line.CompilerFlags;
  return statusOf(inspect(Target, std::move(Req)));
}

} // namespace vacuity::gate

int main(int Argc, const char **Argv) {
  using namespace vacuity;
  using namespace vacuity::gate;
  // A file that hits a size limit is then an error like a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
  // A caller that ignores it would take the workers' statuses from us.
  std::signal(SIGCHLD, SIG_DFL);

  // A subcommand would take LLVM's options too, and ignore them.
  cl::getRegisteredOptions().clear();

  const ArrayRef<const char *> Words(Argv, Argc);
  const StringRef Name = Argc > 1 ? Argv[1] : "";
  for (const auto &[Command, Run] : {std::pair("check", &runCheck),
                                     {"init", runInit},
                                     {"prove", runProve},
                                     {"pin", runPin},
                                     {"merge", runMerge},
                                     {"inspect", runInspect},
                                     {"explain", runExplain}})
    if (Name == Command)
      return Run(Words);
  if (Name == "--version")
    return statusOf(print("vacuity " + version().str() +
                          " (LLVM " LLVM_VERSION_STRING ")\n"));
  if (Name == "--help" || Name == "-h" || Name == "help")
    return statusOf(print(Usage));
  errs() << Usage << '\n';
  return complain(failure(Name.empty() ? "no command was given"
                                       : "unknown command '" + Name + "'"));
}
