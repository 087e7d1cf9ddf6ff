#include "lib/prove/run/Survey.h"

#include "lib/catalog/Breaks.h"
#include "lib/gate/parse/Compiler.h"
#include "lib/support/Encoding.h"
#include "lib/support/Failure.h"
#include "lib/support/Paths.h"

#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace clang;
using namespace llvm;

namespace vacuity::prove {

bool isOwnFile(gate::Workspace &WS, const std::string &Path) {
  const gate::Project &Proj = WS.Proj;
  uint64_t Size = 0;
  if (!isUnder(Path, Proj.Root) || WS.isExcluded(Path) ||
      sys::fs::file_size(Path, Size) || Size > breakTable().LargestFile)
    return false;
  if (Proj.Named.count(Path) != 0)
    return true;
  for (StringRef Folder = sys::path::parent_path(Path); Folder != Proj.Root;
       Folder = sys::path::parent_path(Folder)) {
    if (gate::isBuildTree(Folder))
      return false;
    if (Proj.Named.count(Folder) != 0)
      break;
    if (breakTable().ForeignFolders.contains(
            sys::path::filename(Folder).lower()) ||
        sys::fs::exists(Folder + "/.git"))
      return false;
  }
  return Proj.Known.empty() || Proj.Known.count(Path) != 0;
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

ParsedUnit::ParsedUnit(Workbench &Bench, Preprocessor &PP,
                       tidy::ClangTidyContext &Context)
    : Bench(Bench), PP(PP), Context(Context),
      Shared(std::make_shared<Session>(Context)),
      Names(PP.getSourceManager(), Bench.Box->Root) {
  Shared->attach(PP);
}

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
                    isOwnFile(*Bench.WS, Bench.pathOf(Name));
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

Probe ParsedUnit::probeAt(SourceLocation Open, const Decl &Scope) {
  Probe P;
  P.File = fileAt(Open);
  P.Open = P.Close = offsetOf(Open);
  P.ScopeBegin =
      offsetOf(PP.getSourceManager().getExpansionLoc(Scope.getBeginLoc()));
  P.ScopeEnd = endOf(Scope.getEndLoc());
  return P;
}

namespace {

struct Reader : ASTConsumer {
  bool shouldSkipFunctionBody(Decl *D) override {
    return Unit->fileAt(D->getLocation()).empty() &&
           !Unit->Shared->files().isRead(D->getLocation());
  }
  void HandleTranslationUnit(ASTContext &AST) override { AtEnd(AST); }

  ParsedUnit *Unit = nullptr;
  std::function<void(ASTContext &)> AtEnd;
};

struct ReadAction : ASTFrontendAction {
  TranslationUnitKind getTranslationUnitKind() override {
    return getCompilerInstance().getFrontendOpts().SkipFunctionBodies
               ? TU_Prefix
               : TU_Complete;
  }
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Clang,
                                                 StringRef) override {
    return Create(Clang.getPreprocessor());
  }

  std::function<std::unique_ptr<ASTConsumer>(Preprocessor &)> Create;
};

} // namespace

/// Packs why the unit could not be parsed, and the reply.
static std::string parse(Workbench &Bench, const gate::Unit &U,
                         const Survey &How, bool SkipsBodies) {
  gate::Command Cmd =
      U.Fallbacks.empty() || SkipsBodies ? U.Cmd : U.Fallbacks.back();
  Cmd.AsAnalyzer = false;
  gate::Compiler &Driver = *new gate::Compiler(*U.Tree);
  BuryPointer(&Driver);
  // A weakness is worth pinning even where it is not reported.
  tidy::ClangTidyOptions Options = U.Config->Options;
  Options.CheckOptions["vacuity.Rank"] = "weakness";
  const auto Context = gate::Configuration(Options).createContext(
      absolutePath(Cmd.Input, Cmd.Directory));
  std::string Reply;
  ReadAction Action;
  Action.Create = [&](Preprocessor &PP) {
    auto Consumer = std::make_unique<Reader>();
    Consumer->Unit = new ParsedUnit(Bench, PP, *Context);
    BuryPointer(Consumer->Unit);
    Consumer->AtEnd = [&, Unit = Consumer->Unit](ASTContext &AST) {
      if (!Driver.hasFailed())
        Reply = How.Read(*Unit, Unit->Shared->analyse(AST));
    };
    return Consumer;
  };
  if (CompilerInstance *Clang = Driver.prepare(Cmd)) {
    Clang->getFrontendOpts().SkipFunctionBodies = SkipsBodies;
    for (const auto &[File, Text] : How.Overlay)
      Clang->getPreprocessorOpts().addRemappedFile(
          Bench.pathOf(File), MemoryBuffer::getMemBuffer(Text).release());
    Driver.run(Action);
  }
  return pack({Driver.failure(), Reply});
}

/// Gives the units that failed, each with why.
static std::vector<std::pair<const gate::Unit *, std::string>>
parseAll(Workbench &Bench, ArrayRef<const gate::Unit *> Units,
         const Survey &How, bool SkipsBodies) {
  std::vector<std::pair<const gate::Unit *, std::string>> Failed;
  Countdown Progress("reading " + report::countOf(Units.size(), "file"),
                     Units.size());
  WorkerPool Pool(Bench.Req.Gate.Jobs, Bench.Req.Gate.Limits);
  for (const gate::Unit *U : Units)
    Pool.add(
        U->source().Size,
        [&, U] {
          return SignalGuard::isInterrupted()
                     ? ""
                     : parse(Bench, *U, How, SkipsBodies);
        },
        [&, U](Expected<std::string> Reply) {
          Progress.advance();
          const auto Parts = unpack(Reply ? StringRef(*Reply) : "", 2);
          if (!Reply)
            Failed.emplace_back(U, toString(Reply.takeError()));
          else if (Parts.empty())
            Failed.emplace_back(U, "the analysis gave no result");
          else if (!Parts[0].empty())
            Failed.emplace_back(U, Parts[0]);
          else
            How.Take(Parts[1]);
        });
  while (Pool.step())
    continue;
  return Failed;
}

Expected<std::vector<report::Gap>> surveyUnits(Workbench &Bench,
                                               const Survey &How) {
  gate::Workspace &WS = *Bench.WS;
  std::vector<report::Gap> Gaps;
  std::deque<gate::Unit> All;
  std::vector<const gate::Unit *> Units;
  std::set<std::string> Seen;
  for (const gate::Source &S : WS.Sources) {
    if (!gate::isCompiledAsC(S) || !isOwnFile(WS, S.Path))
      continue;
    const gate::Configuration &Config = WS.configFor(S.Path);
    if (!Config.Errors.empty())
      return failure(Config.Errors.front().File + ": " +
                     Config.Errors.front().Cause);
    Expected<gate::Unit> U = WS.unitFor(S, WS.Head, Config);
    if (!U)
      Gaps.push_back({WS.shown(S.Path), toString(U.takeError())});
    else if (Seen.insert(U->Cmd.key(WS.Proj.Root)).second && How.Wants(*U))
      Units.push_back(&All.emplace_back(std::move(*U)));
  }

  auto Failed = parseAll(Bench, Units, How, /*SkipsBodies=*/true);
  if (Error E = SignalGuard::check())
    return E;
  // The build may generate the header that is missing.
  if (!Bench.WasBuilt && any_of(Failed, [](const auto &Each) {
        return StringRef(Each.second).contains("file not found");
      })) {
    announce("building once, for the headers that the build makes");
    if (Error E = Bench.buildOrFail())
      return E;
  }
  for (const auto &[U, Why] :
       parseAll(Bench, to_vector(make_first_range(Failed)), How, false))
    Gaps.push_back({WS.shown(U->source().Path), Why});
  if (Error E = SignalGuard::check())
    return E;
  return Gaps;
}

} // namespace vacuity::prove
