#include "lib/project/units/Configuration.h"

#include "checks/core/Module.h"
#include "checks/core/UnitAnalysis.h"
#include "lib/catalog/Breaks.h"
#include "lib/catalog/Vendoring.h"
#include "lib/support/Digest.h"
#include "lib/support/Failure.h"
#include "lib/support/Files.h"
#include "lib/support/Nesting.h"
#include "lib/support/Paths.h"
#include "lib/support/Utf8.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;
using namespace clang::tidy;

namespace vacuity {

std::string suggestCheck(StringRef Name) {
  Name.consume_front("vacuity-");
  const std::string Typed = "vacuity-" + Name.str();
  const StringRef Nearest = nearestCheck(Typed);
  if (Nearest.edit_distance(Typed) <= 4)
    return formatv("did you mean '{0}'?", Nearest);
  return "'vacuity explain' lists the checks";
}

static std::vector<std::string> checksMatching(StringRef Globs) {
  const GlobList List(Globs);
  std::vector<std::string> Names;
  for (const CheckInfo &Check : allChecks())
    if (List.contains(Check.Name))
      Names.emplace_back(Check.Name);
  return Names;
}

/// clang-tidy splits at commas and at the ends of lines, and not at spaces.
static SmallVector<StringRef> splitGlobs(StringRef Globs,
                                         StringRef Separators = ",\n") {
  SmallVector<StringRef> Parts;
  SplitString(Globs, Parts, Separators);
  for (StringRef &Part : Parts)
    Part = Part.trim();
  erase(Parts, "");
  return Parts;
}

/// In a block of YAML, what was meant as a comment is a glob that matches
/// nothing.
static bool namesUs(StringRef Glob) {
  Glob = Glob.split('#').first;
  return Glob.contains("vacuity-") || Glob.contains("vacuity*");
}

static bool turnsOff(StringRef Glob) { return Glob.starts_with("-"); }

static Error requireMatch(StringRef Glob) {
  Glob.consume_front("-");
  if (!checksMatching(Glob).empty())
    return Error::success();
  return failure("the glob '" + Glob + "' matches no check; " +
                 suggestCheck(Glob));
}

Expected<std::vector<std::string>> configuredChecks(StringRef Globs) {
  SmallVector<StringRef> Parts = splitGlobs(Globs);
  erase_if(Parts,
           [](StringRef Glob) { return isProveFinding(Glob.ltrim('-')); });
  // A list that first names a check to turn it off starts there, with all on.
  const auto *First = find_if(Parts, namesUs);
  const bool StartsFromAll = First == Parts.end() || turnsOff(*First);
  if (StartsFromAll)
    Parts.erase(Parts.begin(), First);
  // Others' globs, such as "-*", turn checks off only before a glob that turns
  // ours on by name.
  std::string Counted;
  bool TurnsOn = false;
  for (const StringRef Glob : reverse(Parts)) {
    if (namesUs(Glob)) {
      if (Error E = requireMatch(Glob))
        return E;
      TurnsOn |= !turnsOff(Glob);
    }
    if (namesUs(Glob) || TurnsOn || !turnsOff(Glob))
      Counted.insert(0, "," + Glob.str());
  }
  return checksMatching((StartsFromAll ? "*" : "-*") + Counted);
}

bool Configuration::enablesProveFinding(StringRef Name) const {
  const std::string Globs = Written.Checks.value_or("");
  SmallVector<StringRef> Parts = splitGlobs(Globs);
  erase_if(Parts, std::not_fn(namesUs));
  return GlobList("*," + join(Parts, ",")).contains(Name);
}

bool Configuration::isVendored(StringRef Folder) const {
  const std::string Name = sys::path::filename(Folder.drop_back()).lower();
  return vendoringTable().Folders.contains(Name) ||
         (vendoringTable().FoldersOutsideTests.contains(Name) &&
          !Model.isTestPath(Folder));
}

Expected<std::vector<std::string>>
requestedChecks(StringRef Globs, ArrayRef<std::string> Configured) {
  const SmallVector<StringRef> Parts = splitGlobs(Globs, ", \t\n");
  for (const StringRef Glob : Parts)
    if (Error E = requireMatch(Glob))
      return E;
  const bool Narrows = !Parts.empty() && turnsOff(Parts.front());
  return checksMatching((Narrows ? join(Configured, ",") : "-*") + "," +
                        join(Parts, ","));
}

static std::unique_ptr<ClangTidyContext>
contextFor(const ClangTidyOptions &Options, StringRef Source) {
  auto Context = std::make_unique<ClangTidyContext>(
      std::make_unique<DefaultOptionsProvider>(ClangTidyGlobalOptions(),
                                               Options));
  Context->setCurrentFile(Source);
  return Context;
}

std::string sharedOption(const ClangTidyOptions &Options, StringRef Name) {
  return readSharedOption(*contextFor(Options, ""), Name, "");
}

template <class Settings>
static Settings read(const ClangTidyOptions &Options) {
  const auto Context = contextFor(Options, "");
  return Settings([&](StringRef Name, StringRef Default) {
    return readSharedOption(*Context, Name, Default);
  });
}

Configuration::Configuration(ClangTidyOptions Given)
    : Options(std::move(Given)), Model(read<ModelOptions>(Options)),
      Wanted(read<Policy>(Options)) {}

bool Configuration::mayLeaveUnbuilt(StringRef Path) const {
  return Wanted.UnbuiltFiles.matches(Path) ||
         (Above && Above->mayLeaveUnbuilt(Path));
}

std::vector<std::string> Configuration::failOn() const {
  if (!Wanted.FailOn.empty())
    return Wanted.FailOn;
  return Above ? Above->failOn() : std::vector<std::string>{"weakness"};
}

bool Configuration::excludes(StringRef Path) const {
  return Model.isExcluded(Path) || (Above && Above->excludes(Path));
}

bool Configuration::filtersHeaders() const {
  return Options.HeaderFilterRegex != ".*" ||
         !Options.ExcludeHeaderFilterRegex.value_or("").empty();
}

bool Configuration::treatsAsError(StringRef Check) const {
  return GlobList(Options.WarningsAsErrors.value_or("")).contains(Check);
}

std::unique_ptr<ClangTidyContext>
Configuration::createContext(StringRef Source) const {
  return contextFor(Options, Source);
}

static std::vector<std::string> ourOptions(const ClangTidyOptions &Options) {
  std::vector<std::string> Names;
  for (const StringRef Name : Options.CheckOptions.keys())
    if (Name.starts_with("vacuity"))
      Names.emplace_back(Name);
  sort(Names);
  return Names;
}

static std::vector<std::string> wrongOptions(ClangTidyOptions Options) {
  Options.Checks = "vacuity-*";
  StringSet<> Known;
  const auto Context = contextFor(Options, "");
  Context->setOptionsCollector(&Known);
  std::vector<std::string> Errors =
      UnitAnalysis(*Context).configurationErrors();
  for (const std::string &Name : ourOptions(Options))
    if (!Known.contains(Name)) {
      auto Names = to_vector(Known.keys());
      erase_if(Names, [](StringRef N) { return !N.starts_with("vacuity"); });
      sort(Names);
      Errors.push_back(formatv("unknown option '{0}'; the options are {1}",
                               Name, join(Names, ", ")));
    }
  return Errors;
}

Configuration &Configurations::complete(const ClangTidyOptions &Written,
                                        const std::string &File) {
  ClangTidyOptions Options = Written;
  // clang-tidy accepts a filter that is no expression, so projects have them.
  for (std::optional<std::string> *Filter :
       {&Options.HeaderFilterRegex, &Options.ExcludeHeaderFilterRegex})
    if (*Filter && !Regex(**Filter).isValid())
      *Filter = "";
  if (Options.HeaderFilterRegex.value_or("").empty())
    Options.HeaderFilterRegex = ".*";
  else if (Options.HeaderFilterRegex != ".*")
    *Options.HeaderFilterRegex += AlwaysShown;
  std::vector<std::string> Excluded = Excludes;
  if (std::string Own = sharedOption(Written, "ExcludeFiles"); !Own.empty())
    Excluded.push_back(std::move(Own));
  if (!Excludes.empty())
    Options.CheckOptions["vacuity.ExcludeFiles"] =
        StringRef(join(Excluded, "|"));

  Configuration &Config = All.emplace_back(std::move(Options));
  Config.File = File;
  Config.Written = Written;
  for (const std::string &Why : wrongOptions(Written))
    Config.Errors.push_back({File, Why});
  if (Error E = configuredChecks(Written.Checks.value_or(""))
                    .moveInto(Config.Enabled))
    Config.Errors.push_back({File, toString(std::move(E))});

  std::vector<std::string> Off = checksMatching("*");
  erase_if(Off,
           [&](StringRef Name) { return is_contained(Config.Enabled, Name); });
  if (Checks)
    Config.Enabled = cantFail(requestedChecks(*Checks, Config.Enabled));
  else if (!Off.empty())
    Config.Notices.push_back(
        {"disabled-checks", File,
         "turns off " +
             (Config.Enabled.empty() ? "every check" : join(Off, ", "))});
  Config.Options.Checks = "-*," + join(Config.Enabled, ",");

  std::vector<std::string> Parts{
      *Config.Options.Checks, *Config.Options.HeaderFilterRegex,
      Written.ExcludeHeaderFilterRegex.value_or(""),
      Written.SystemHeaders.value_or(false) ? "system" : ""};
  for (const std::string &Name : ourOptions(Written))
    if (!is_contained<StringRef>({"ExcludeFiles", "UnbuiltFiles", "FailOn"},
                                 StringRef(Name).rsplit('.').second))
      Parts.push_back(Name + "=" + Written.CheckOptions.lookup(Name).Value);
  Config.AnalysisDigest = digestAll(Parts);
  append_range(Parts, Excluded);
  Config.Digest = digestAll(Parts);
  return Config;
}

Expected<ClangTidyOptions> parseAsClangTidy(StringRef Text) {
  if (Error E = validateYamlNesting(Text))
    return E;
  std::string Why;
  ErrorOr<ClangTidyOptions> Parsed = parseConfigurationWithDiags(
      MemoryBufferRef(Text, ""), [&](const SMDiagnostic &Diagnostic) {
        if (Why.empty())
          Why = formatv("line {0}: {1}", Diagnostic.getLineNo(),
                        Diagnostic.getMessage());
      });
  if (!Parsed || !Why.empty())
    return failure(Why.empty() ? Parsed.getError().message() : Why);
  return std::move(*Parsed);
}

Expected<ClangTidyOptions> parseLeniently(StringRef Bytes) {
  std::string Text = toUtf8(decodeText(Bytes));
  // Up to LLVM 17, --dump-config wrote this key, which meant nothing by then.
  if (const size_t At = ("\n" + Text).find("\nAnalyzeTemporaryDtors:");
      At != std::string::npos)
    Text.insert(At, "#");
  return parseAsClangTidy(Text);
}

static Expected<ClangTidyOptions> parse(vfs::FileSystem &FS, StringRef Path) {
  Expected<std::string> Text = readText(FS, Path);
  if (!Text)
    return Text.takeError();
  Expected<ClangTidyOptions> Parsed = parseLeniently(*Text);
  if (!Parsed)
    return failure(
        "invalid configuration: " + toString(Parsed.takeError()) +
        "; correct it, and try it with 'vacuity-tidy --verify-config'");
  return Parsed;
}

const Configuration &Configurations::forFolder(StringRef Folder) {
  if (const Configuration *Known = PerFolder.lookup(Folder))
    return *Known;
  if (Folder.empty())
    return *(PerFolder[Folder] = &complete({}, ""));

  const Configuration &Above = forFolder(sys::path::parent_path(Folder));
  const std::string Path = absolutePath(".clang-tidy", Folder);
  const ErrorOr<vfs::Status> Status = FS.status(Path);
  // Like clang-tidy, pass over an empty file.
  if (!Status || !Status->isRegularFile() || Status->getSize() == 0)
    return *(PerFolder[Folder] = &Above);

  const std::string File = shownPath(Path, Root);
  Expected<ClangTidyOptions> Own = parse(FS, Path);
  const bool Inherits = !Own || Own->InheritParentConfig.value_or(false);
  Configuration &Config =
      complete(!Own       ? Above.Written
               : Inherits ? Above.Written.merge(*Own, Folder.size())
                          : *Own,
               File);
  if (Inherits && !Above.Errors.empty())
    Config.Errors = Above.Errors;
  if (!Own)
    Config.Errors.push_back({File, toUtf8(toString(Own.takeError()))});
  Config.Above = &Above;
  return *(PerFolder[Folder] = &Config);
}

Configurations::Configurations(vfs::FileSystem &FS, StringRef Root,
                               const Request &Req,
                               const std::set<std::string, std::less<>> &Named)
    : FS(FS), Root(Root), Checks(Req.Checks), Excludes(Req.Excludes) {
  for (const std::string &Path : Named)
    if (!isSourceFile(Path) && !sys::fs::is_directory(Path))
      AlwaysShown += "|(^|/)" + Regex::escape(sys::path::filename(Path)) + "$";
}

const Configuration &Configurations::forFile(StringRef Path) {
  return forFolder(sys::path::parent_path(Path));
}

} // namespace vacuity
