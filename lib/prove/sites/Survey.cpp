#include "lib/prove/sites/Survey.h"

#include "lib/catalog/Breaks.h"
#include "lib/gate/schedule/Scheduler.h"
#include "lib/support/BuildInfo.h"
#include "lib/support/Failure.h"
#include "lib/support/Paths.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace clang;
using namespace llvm;

namespace vacuity::prove {

StringRef whyForeign(Workspace &WS, const std::string &Path) {
  const Project &Proj = WS.Proj;
  uint64_t Size = 0;
  if (!isUnder(Path, Proj.Root) || sys::fs::file_size(Path, Size))
    return "it is not in the project";
  if (WS.isExcluded(Path))
    return "it is excluded";
  if (Size > breakTable().LargestFile)
    return "it is larger than 1 MiB";
  if (Proj.Named.count(Path) != 0)
    return "";
  for (StringRef Folder = sys::path::parent_path(Path); Folder != Proj.Root;
       Folder = sys::path::parent_path(Folder)) {
    if (isBuildTree(Folder))
      return "it is in a build folder";
    if (Proj.Named.count(Folder) != 0)
      break;
    if (WS.configFor(Path).isVendored(WS.shown(Folder) + "/") ||
        sys::fs::exists(Folder + "/.git"))
      return "its folder is taken for other people's code, unless you name it";
  }
  return Proj.Known.empty() || Proj.Known.count(Path) != 0 ? ""
                                                           : "git ignores it";
}

std::string spellingOf(const NamedDecl &D) {
  std::string Name = D.getNameAsString();
  if (!D.getASTContext().getLangOpts().CPlusPlus)
    return Name;
  for (const DeclContext *Scope = D.getDeclContext(); Scope;
       Scope = Scope->getParent()) {
    const auto *Enum = dyn_cast<EnumDecl>(Scope);
    if (const StringRef Outer = identifierOf(dyn_cast<NamedDecl>(Scope));
        !Outer.empty() && !Scope->isInlineNamespace() &&
        !Scope->isFunctionOrMethod() && (!Enum || Enum->isScoped()))
      Name.insert(0, Outer.str() + "::");
  }
  return Name;
}

ParsedUnit::ParsedUnit(ProjectBuild &Work, const UnitReader &Reader,
                       Preprocessor &PP, std::shared_ptr<Session> Shared)
    : Work(Work), PP(PP), Shared(std::move(Shared)),
      Names(PP.getSourceManager(), Work.Box->Root), Reader(Reader) {}

StringRef ParsedUnit::fileAt(SourceLocation Loc) {
  if (Loc.isInvalid())
    return "";
  const SourceManager &SM = PP.getSourceManager();
  const FileID File = SM.getFileID(SM.getFileLoc(Loc));
  const std::string &Name = Names.nameOf(File);
  const auto [Known, IsNew] = IsRewritable.try_emplace(File);
  if (IsNew)
    Known->second = !Name.empty() && !sys::path::is_absolute(Name) &&
                    !Shared->files().frameworkSpelling(SM.getFileLoc(Loc)) &&
                    Reader.Rewrites(Work.pathOf(Name));
  return Known->second ? StringRef(Name) : "";
}

unsigned ParsedUnit::offsetOf(SourceLocation Loc) const {
  const SourceManager &SM = PP.getSourceManager();
  return SM.getFileOffset(SM.getFileLoc(Loc));
}

unsigned ParsedUnit::endOf(SourceLocation Loc) const {
  const SourceManager &SM = PP.getSourceManager();
  while (Loc.isMacroID())
    Loc = SM.isMacroArgExpansion(Loc)
              ? SM.getImmediateSpellingLoc(Loc)
              : SM.getImmediateExpansionRange(Loc).getEnd();
  return offsetOf(Loc) + Lexer::MeasureTokenLength(Loc, SM, PP.getLangOpts());
}

SourceLocation ParsedUnit::startInFile(SourceLocation Loc) const {
  const SourceManager &SM = PP.getSourceManager();
  while (Loc.isMacroID())
    if (SM.isMacroArgExpansion(Loc))
      Loc = SM.getImmediateSpellingLoc(Loc);
    else if (!SM.isAtStartOfImmediateMacroExpansion(Loc, &Loc))
      return {};
  return Loc;
}

std::optional<Span> ParsedUnit::spanIn(StringRef File, SourceRange Range) {
  const CharSourceRange InFile =
      Lexer::makeFileCharRange(CharSourceRange::getTokenRange(Range),
                               PP.getSourceManager(), PP.getLangOpts());
  if (InFile.isInvalid() || fileAt(InFile.getBegin()) != File)
    return std::nullopt;
  return Span{offsetOf(InFile.getBegin()), offsetOf(InFile.getEnd())};
}

const StringSet<> &ParsedUnit::negatedNames() {
  if (Negated)
    return *Negated;
  Negated.emplace();
  std::set<std::string> Paths(Work.WS->Proj.Files.begin(),
                              Work.WS->Proj.Files.end());
  for (const Source &Each : Work.WS->Sources)
    Paths.insert(Each.Path);
  for (const std::string &Path : Paths) {
    const std::string Text = contentsOf(Path);
    for (const StringRef Rest : split(Text, '-'))
      Negated->insert(Rest.take_while(isAlnum));
  }
  return *Negated;
}

Span ParsedUnit::spanOf(const Decl &D) const {
  return {offsetOf(PP.getSourceManager().getExpansionLoc(D.getBeginLoc())),
          endOf(D.getEndLoc())};
}

Probe ParsedUnit::probeAt(Span Where, const Decl &Scope) {
  Probe P;
  P.File = fileAt(Scope.getLocation());
  P.Around = {Where};
  P.Scope = spanOf(Scope);
  return P;
}

Probe ParsedUnit::probeAtStartOf(const CompoundStmt &Body, const Decl &Scope,
                                 const Twine &Statements) {
  const auto IsWritten = [&](SourceLocation Brace) {
    return Brace.isFileID() && fileAt(Brace) == fileAt(Scope.getLocation());
  };
  if (!IsWritten(Body.getLBracLoc()) || !IsWritten(Body.getRBracLoc()))
    return {};
  Probe P =
      probeAt({endOf(Body.getLBracLoc()), offsetOf(Body.getRBracLoc())}, Scope);
  P.Before = (" " + Statements + " ").str();
  // C89 wants declarations at the start of a block.
  if (!PP.getLangOpts().CPlusPlus) {
    P.Before += "{";
    P.After = "}";
  }
  return P;
}

static UnitReader readerFor(ProjectBuild &Work, const Survey &How) {
  UnitReader Reader;
  Reader.Name = How.Name;
  for (const auto &[File, Text] : How.Overlay)
    Reader.Overlay[Work.pathOf(File)] = Text;
  Reader.Rewrites = [&, Known = StringMap<bool>()](
                        const std::string &Path) mutable {
    const auto [At, IsNew] = Known.try_emplace(Path);
    if (const Framework *Owner = IsNew ? frameworkOfFile(Path) : nullptr; IsNew)
      At->second =
          !(Owner && Owner->isKnownByPath()) && isOwnFile(*Work.WS, Path);
    return At->second;
  };
  return Reader;
}

/// A weakness is worth pinning even where it is not reported.
static const Configuration &
withWeaknesses(const Configuration &Given,
               std::map<const Configuration *, Configuration> &Made) {
  Configuration &Config = Made.try_emplace(&Given, Given.Options).first->second;
  Config.Options.CheckOptions["vacuity.Rank"] = "weakness";
  Config.Digest = Given.Digest;
  Config.AnalysisDigest = Given.AnalysisDigest;
  return Config;
}

static void parse(ProjectBuild &Work, ArrayRef<Unit *> Units) {
  const Request &Req = Work.Req.Gate;
  if (!Units.empty())
    announce("reading " + report::countOf(Units.size(), "file"));
  BlobCache Entries(Req.CacheDirectory, Req.CacheBytes);
  gate::ResultCache Results(Entries, programDigest());
  gate::analyseAll(Units, Req, Results, SignalGuard::isInterrupted);
  Entries.trim();
}

Error surveyUnits(ProjectBuild &Work, const Survey &How,
                  std::vector<report::Gap> &Gaps) {
  Workspace &WS = *Work.WS;
  UnitReader Reader = readerFor(Work, How);
  Reader.Read = [&](UnitAnalysis &Analysis, Preprocessor &PP, ASTContext &AST) {
    ParsedUnit Parsed(Work, Reader, PP, Analysis.session());
    return How.Read(Parsed, Parsed.Shared->analyse(AST));
  };
  std::map<const Configuration *, Configuration> Configs;
  std::deque<Unit> All;
  std::set<std::string> Seen;
  for (const Source &S : WS.Sources) {
    if (!isCompiledAsC(S) || !isOwnFile(WS, S.Path))
      continue;
    const Configuration &Given = WS.configFor(S.Path);
    if (!Given.Errors.empty())
      return failure(Given.Errors.front().File + ": " +
                     Given.Errors.front().Cause);
    const Configuration &Config =
        Given.Wanted.Rules.OnlyDefects ? withWeaknesses(Given, Configs) : Given;
    Expected<Unit> U = WS.unitFor(S, WS.Head, Config);
    if (!U) {
      Gaps.push_back({WS.shown(S.Path), toString(U.takeError())});
    } else if (Seen.insert(U->Cmd.key(WS.Proj.Root)).second && How.Wants(*U)) {
      U->Reader = &Reader;
      U->Cmd.AsAnalyzer = false;
      for (Command &Fallback : U->Fallbacks)
        Fallback.AsAnalyzer = false;
      All.push_back(std::move(*U));
    }
  }

  auto Units = to_vector(make_pointer_range(All));
  parse(Work, Units);
  // The build may generate the header that is missing.
  erase_if(Units, [](const Unit *U) {
    return !StringRef(U->Result.Failure).contains("file not found");
  });
  if (!Work.WasBuilt && !Units.empty()) {
    announce("building once, for the headers that the build makes");
    if (Error E = Work.buildOrFail())
      return E;
    parse(Work, Units);
  }
  if (Error E = SignalGuard::check())
    return E;
  for (Unit &U : All)
    if (U.Result.Failure.empty())
      How.Take(std::exchange(U.Result.Reply, {}));
    else
      Gaps.push_back({U.Result.File, U.Result.Failure});
  return Error::success();
}

} // namespace vacuity::prove
