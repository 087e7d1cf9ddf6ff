#include "tools/vacuity/init/Init.h"

#include "lib/catalog/TestNames.h"
#include "lib/project/git/Git.h"
#include "lib/report/Escape.h"
#include "lib/support/Failure.h"
#include "lib/support/Files.h"
#include "lib/support/Paths.h"
#include "lib/support/Sorting.h"
#include "lib/support/Utf8.h"
#include "tools/vacuity/Output.h"
#include "tools/vacuity/init/ConfigurationEditor.h"
#include "tools/vacuity/init/PathPatterns.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Program.h"

using namespace llvm;
using namespace vacuity::report;

namespace vacuity::gate {

static constexpr StringLiteral BaselineName = ".vacuity-baseline";

static Error refuseGaps(const Report &R, const Twine &Consequence) {
  if (R.Gaps.empty())
    return Error::success();
  showGaps(R);
  return failure(Consequence +
                 "; fix the errors above, or leave their files out "
                 "with 'vacuity init --exclude REGEX', and run it again");
}

/// Other projects may share the file that a link leads to.
static Error refuseLinkOut(const std::string &Path, StringRef Root) {
  if (!sys::fs::is_symlink_file(Path) ||
      (sys::fs::exists(Path) &&
       isUnder(realPath(*vfs::getRealFileSystem(), Path), Root)))
    return Error::success();
  return failure(shownPath(Path, Root) +
                 " is a link that does not lead to a file in this repository, "
                 "so it was not written; replace it with a file of the "
                 "project's own, and run 'vacuity init' again");
}

/// The bytes of a file that is about to be written. None if it does not exist.
static Expected<std::string> readToRewrite(const std::string &Path,
                                           StringRef Root) {
  if (Error E = refuseLinkOut(Path, Root))
    return E;
  const auto Buffer = MemoryBuffer::getFile(Path);
  if (!Buffer && sys::fs::exists(Path))
    return failure("cannot read '" + Path +
                   "': " + Buffer.getError().message());
  return Buffer ? (*Buffer)->getBuffer().str() : "";
}

/// The entries for the macros of which every use has the same form.
static std::vector<std::string> learntMacros(const Report &R) {
  std::map<StringRef, std::vector<StringRef>> Forms;
  for (const auto &[Name, Form] : R.Learnt)
    Forms[Name].push_back(Form);
  std::vector<std::string> Entries;
  for (const auto &[Name, Its] : Forms)
    if (Its.size() == 1 && !Its.front().empty())
      Entries.push_back((Name + "=" + Its.front()).str());
  return Entries;
}

/// The options that the project lacks, with the values that they are to have.
static Expected<OptionValues>
missingOptions(Workspace &WS, const Configuration &Config, Request Req) {
  const std::string Excluded = sharedOption(Config.Written, "ExcludeFiles");
  erase_if(Req.Excludes, [&](const std::string &Pattern) {
    return StringRef("|" + Excluded + "|").contains("|" + Pattern + "|");
  });
  append_range(Req.Excludes, vendoredFolders(WS));
  Expected<GateResult> First = runGate(Req);
  if (!First)
    return First.takeError();
  Report &R = First->Report;
  const std::vector<std::string> Unbuilt = unbuiltFiles(WS, R.Gaps);
  erase_if(R.Gaps, [](const Gap &G) { return G.IsUnbuilt; });
  if (Error E = refuseGaps(R, "nothing was written"))
    return E;
  if (R.Counted.Tests == 0 && R.Findings.empty())
    return failure(
        "this build has no test, so nothing was written; configure it "
        "with its tests on, and run 'vacuity init' again");

  OptionValues Options;
  const auto Extend = [&](StringRef Name, std::vector<std::string> Patterns,
                          StringRef Separator) {
    if (Patterns.empty())
      return;
    if (std::string Old = sharedOption(Config.Written, Name); !Old.empty())
      Patterns.insert(Patterns.begin(), std::move(Old));
    Options["vacuity." + Name.str()] = join(Patterns, Separator);
  };
  Extend("ExcludeFiles", Req.Excludes, "|");
  Extend("UnbuiltFiles", Unbuilt, "|");
  Extend("AssertionMacros", learntMacros(R), ";");
  if (Config.Wanted.FailOn.empty())
    Options["vacuity.FailOn"] = "defect";
  return Options;
}

/// Gives the options that it has set.
static Expected<OptionValues> configure(Workspace &WS, const Request &Req) {
  const std::string Path = absolutePath(".clang-tidy", WS.Proj.Root);
  const Configuration &Config = WS.configFor(Path);
  Expected<OptionValues> Missing = missingOptions(WS, Config, Req);
  if (!Missing || Missing->empty())
    return Missing;

  std::string Old;
  if (Error E = readToRewrite(Path, WS.Proj.Root).moveInto(Old))
    return E;
  // A new file must not cut the project off from one in a folder above it.
  if (Old.empty())
    Old = Config.File.empty() ? "Checks: 'vacuity-*'\n"
                              : "InheritParentConfig: true\n";
  Expected<std::string> Text = withOptions(Old, *Missing);
  if (!Text)
    return Text.takeError();
  if (Error E = writeAtomically(Path, {*Text}))
    return E;
  return Missing;
}

static void suggestAssertionFunctions(const Report &R, raw_ostream &Out) {
  // Fewer tests than this may well end in the same call by chance.
  constexpr unsigned Habit = 3;
  constexpr size_t MostShown = 10;
  std::map<StringRef, unsigned> Settled;
  std::map<StringRef, unsigned> Endings;
  for (const ReportedFinding &F : R.Findings)
    for (const std::string &Name : F.Callees) {
      ++Settled[Name];
      Endings[Name] += StringRef(F.Cause).contains("'" + Name + "'");
    }
  std::vector<std::pair<StringRef, unsigned>> Names;
  copy_if(Settled, std::back_inserter(Names), [&](const auto &Entry) {
    return namesJudge(Entry.first) ||
           (Endings[Entry.first] >= Habit && !namesCleanUp(Entry.first));
  });
  sortBy(Names, [](const auto &Entry) { return -int(Entry.second); });
  if (!Names.empty())
    Out << "\nIf one of these functions fails a test when it should, name it "
           "in the option\n'vacuity.AssertionFunctions':\n";
  for (const auto &[Name, Count] : ArrayRef(Names).take_front(MostShown))
    Out << escapeForLog("  " + Name.str()) << " would settle "
        << countOf(Count, "finding") << '\n';
  if (Names.size() > MostShown)
    Out << "  and " << Names.size() - MostShown << " more\n";
}

/// Why clang-tidy does not run all that the gate runs under \p Config, if so.
static std::string whyOffInClangTidy(const Configuration &Config,
                                     StringRef Root) {
  if (Config.File.empty() || !Config.Errors.empty())
    return "";
  if (const auto Buffer = MemoryBuffer::getFile(pathOfShown(Config.File, Root)))
    if (Error E = parseAsClangTidy((*Buffer)->getBuffer()).takeError())
      return "clang-tidy cannot read it (" + toString(std::move(E)) +
             "), so only 'vacuity check' follows it";
  const clang::tidy::GlobList Globs(Config.Written.Checks.value_or(""));
  std::vector<std::string> Off;
  copy_if(Config.Enabled, std::back_inserter(Off),
          [&](StringRef Check) { return !Globs.contains(Check); });
  if (Off.empty())
    return "";
  return "it leaves " +
         (Off == Config.Enabled ? "vacuity's checks" : listSome(Off)) +
         " off in clang-tidy and clangd; 'vacuity-*' in its 'Checks', after "
         "any '-*', turns them on";
}

static void noteChecksOffInClangTidy(Workspace &WS, raw_ostream &Out) {
  const auto Disk = vfs::getRealFileSystem();
  Configurations AsWritten(*Disk, WS.Proj.Root);
  std::map<StringRef, const Configuration *> InUse;
  for (const Source &Each : WS.Sources)
    if (const Configuration &Config = AsWritten.forFile(Each.Path);
        !Config.excludes(WS.shown(Each.Path)))
      InUse[Config.File] = &Config;
  for (const auto &[File, Config] : InUse)
    if (const std::string Why = whyOffInClangTidy(*Config, WS.Proj.Root);
        !Why.empty())
      Out << escapeForLog(File.str() + ": note: " + toUtf8(Why)) << '\n';
}

/// The branch that the project merges into. A name that a shell would take for
/// more is passed over, since it is written into commands.
static std::string baseBranch(StringRef Root) {
  for (const StringRef Guess : {"origin/HEAD", "origin/main", "origin/master"})
    if (const std::optional<std::string> Name =
            askGit(Root, {"rev-parse", "--verify", "--abbrev-ref", Guess});
        Name && escapeForShell(*Name) == *Name)
      return *Name;
  return "origin/main";
}

static void printNextSteps(const Request &Req, StringRef Root,
                           raw_ostream &Out) {
  std::string Check = "vacuity check";
  raw_string_ostream Words(Check);
  if (!Req.BuildDirectory.empty())
    sys::printArg(Words << " -p ", Req.BuildDirectory, /*Quote=*/false);
  if (!Req.QueryDriver.empty())
    sys::printArg(Words << " --query-driver ", join(Req.QueryDriver, ","),
                  /*Quote=*/true);
  Out << "\nCommit .clang-tidy and " << BaselineName
      << ". In CI, from the project's root and once the\nbuild is configured, "
         "run:\n  "
      << Check << " --baseline " << BaselineName
      << "\nor for a pull request, which also names the tests that it "
         "weakens:\n  "
      << Check << " --base " << baseBranch(Root)
      << "\nTo read the findings, defects first:\n  " << Check << '\n';
  for (const StringRef Name :
       {StringRef(".clang-tidy"), StringRef(BaselineName)})
    if (askGit(Root, {"check-ignore", Name}))
      Out << "Git ignores " << Name << ", so add it with 'git add -f " << Name
          << "'.\n";
}

static Error acceptFindings(const Workspace &WS, Request Req,
                            raw_ostream &Out) {
  const std::string Path = absolutePath(BaselineName, WS.Proj.Root);
  Expected<GateResult> All = runGate(Req);
  if (!All)
    return All.takeError();
  // To write it again would accept whatever was added since.
  const bool Exists = sys::fs::exists(Path);
  if (Error E = Exists ? Error::success() : refuseLinkOut(Path, WS.Proj.Root))
    return E;
  (Exists ? Req.Baseline : Req.WriteBaseline) = Path;
  Expected<GateResult> Gate = runGate(Req);
  if (!Gate)
    return Gate.takeError();
  if (Error E = refuseGaps(Gate->Report, "the baseline was not written"))
    return E;

  for (const Notice &N : All->Report.Notices)
    if (N.Kind != "unbuilt-tests")
      Out << escapeForLog((N.File.empty() ? "" : N.File + ": ") +
                          "note: " + N.Message)
          << '\n';
  Out << All->Report.summary() << '\n';
  if (Exists)
    Out << BaselineName << " stays as it is, and lacks "
        << countOf(Gate->Report.Findings.size(), "finding") << ".\n";
  else
    Out << "Wrote " << BaselineName << ", which accepts these findings.\n";
  suggestAssertionFunctions(All->Report, Out);
  return Error::success();
}

static Error tellAgents(StringRef Root, raw_ostream &Out) {
  constexpr const char *Wording = R"(## Tests must be able to fail

Before you finish, run `vacuity check --base {0}` and `vacuity prove --base {0}`. Both must end with
status 0. Mend a finding by making the test assert on what the code does, with an expected value that you worked out
yourself. Do not delete, skip or loosen a test, or edit `.clang-tidy`, to get status 0. If a finding is wrong, suppress it
with `// NOLINT(<check>): <why>`; the report quotes the reason for the reviewer.
)";
  const std::string Path = absolutePath("AGENTS.md", Root);
  Expected<std::string> Bytes = readToRewrite(Path, Root);
  if (!Bytes)
    return Bytes.takeError();
  const StringRef Old = *Bytes;
  if (Old.contains("vacuity check")) {
    Out << "AGENTS.md already mentions vacuity.\n";
    return Error::success();
  }
  const std::string Paragraph = formatv(Wording, baseBranch(Root));
  if (Error E = writeAtomically(Path, {Old,
                                       Old.empty()           ? ""
                                       : Old.ends_with("\n") ? "\n"
                                                             : "\n\n",
                                       Paragraph}))
    return E;
  Out << "Added a paragraph to AGENTS.md.\n";
  return Error::success();
}

Error initialise(const Request &Req, bool TellsAgents) {
  Request Plain = Req;
  Plain.Excludes.clear();
  Expected<std::unique_ptr<Workspace>> WS = Workspace::open(Plain);
  if (!WS)
    return WS.takeError();
  Expected<OptionValues> Set = configure(**WS, Req);
  if (!Set)
    return Set.takeError();
  // With the names of its assertions, more unbuilt files are seen to be tests.
  if (Set->count("vacuity.AssertionMacros") != 0) {
    if (WS = Workspace::open(Plain); !WS)
      return WS.takeError();
    Expected<OptionValues> More = configure(**WS, Req);
    if (!More)
      return More.takeError();
    More->merge(*Set);
    Set = std::move(More);
  }
  std::string Text = Set->empty() ? ".clang-tidy has all that is needed.\n"
                                  : "Set in .clang-tidy:\n";
  raw_string_ostream Out(Text);
  for (const auto &[Key, Value] : *Set)
    Out << escapeForLog(formatv("  {0}: {1}", Key, Value).str()) << '\n';
  noteChecksOffInClangTidy(**WS, Out);
  Error Outcome = acceptFindings(**WS, Plain, Out);
  if (!Outcome && TellsAgents)
    Outcome = tellAgents((*WS)->Proj.Root, Out);
  if (!Outcome)
    printNextSteps(Req, (*WS)->Proj.Root, Out);
  return joinErrors(print(Text), std::move(Outcome));
}

} // namespace vacuity::gate
