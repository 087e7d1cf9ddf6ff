#include "lib/gate/parse/Parser.h"

#include "lib/gate/parse/Profiler.h"
#include "lib/gate/parse/Summaries.h"
#include "lib/gate/parse/WatchedFiles.h"
#include "lib/model/facts/Model.h"
#include "lib/project/parse/Compiler.h"
#include "lib/project/parse/Locator.h"
#include "lib/project/parse/ParseAction.h"
#include "lib/project/preamble/PreambleValidator.h"
#include "lib/project/preamble/TraceRecorder.h"
#include "lib/support/Encoding.h"
#include "lib/support/Paths.h"

#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Serialization/ASTWriter.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/Path.h"

using namespace clang;
using namespace llvm;

namespace vacuity::gate {
namespace {

/// Finds tests that the build compiles and `__clang_analyzer__` hides from us.
class HiddenTests : public PPCallbacks {
public:
  HiddenTests(const SourceManager &Sources, const ModelOptions &Options,
              std::vector<UnitOutcome::Limit> &Limits)
      : Sources(Sources), Options(Options), Limits(Limits) {}

  void SourceRangeSkipped(SourceRange Range, SourceLocation) override {
    if (Sources.isInSystemHeader(Range.getBegin()))
      return;
    const std::string Text(Sources.getCharacterData(Range.getBegin()),
                           Sources.getCharacterData(Range.getEnd()));
    // An #else block does not repeat the condition that it belongs to.
    if (!StringRef(Text).contains("__clang_analyzer__") &&
        !StringRef(Text).ltrim("# \t").starts_with("el"))
      return;
    // A plain test counts as one only in a program that asserts, as this may
    // be.
    const TextEvidence Found = scanText("main(); assert();\n" + Text, Options);
    if (Found.DefinesTests || Found.UsesTestMacros)
      Limits.push_back({Range.getBegin(),
                        "'__clang_analyzer__' hides test code here, and Clang "
                        "cannot compile the file without that macro"});
  }

private:
  const SourceManager &Sources;
  const ModelOptions &Options;
  std::vector<UnitOutcome::Limit> &Limits;
};

/// Gives the consumer \p Base only the function bodies that a check reads.
template <class Base> struct SkippingBodies : Base {
  using Base::Base;
  bool shouldSkipFunctionBody(Decl *D) override {
    const bool IsRead =
        Analysis->needsBody(*D) || (IsAlsoRead && IsAlsoRead(*D));
    if (Recorder)
      Recorder->noteBody(*D, IsRead);
    return !IsRead;
  }
  bool HandleTopLevelDecl(DeclGroupRef) override { return !IsLost(); }
  /// The standard library's static assertions only refuse code, and each
  /// instantiation of a container would work them out again.
  void HandleTagDeclDefinition(TagDecl *Class) override {
    if (SkipsBodies && Class->isDependentContext() &&
        Analysis->isLibrary(*Class))
      for (Decl *Member : to_vector(Class->noload_decls()))
        if (isa<StaticAssertDecl>(Member))
          Class->removeDecl(Member);
  }
  // The default would pass every declaration of the preamble to the above.
  void HandleInterestingDecl(DeclGroupRef) override {}
  void HandleTranslationUnit(ASTContext &AST) override {
    if (Recorder)
      Recorder->noteDeclarations(*AST.getTranslationUnitDecl());
    Base::HandleTranslationUnit(AST);
    AtEnd(AST);
  }

  UnitAnalysis *Analysis = nullptr;
  bool SkipsBodies = true;
  TraceRecorder *Recorder = nullptr;
  std::function<bool(const Decl &)> IsAlsoRead;
  std::function<bool()> IsLost;
  std::function<void(ASTContext &)> AtEnd;
};

} // namespace

/// Inside the project, since the analysis finds the root from the main file.
static std::string preamblePath(const Unit &Example, unsigned Layer,
                                StringRef Root) {
  return absolutePath(".vacuity-preamble/" + utostr(Layer) +
                          sys::path::extension(Example.Cmd.Input).str(),
                      Root);
}

/// Sets Clang up to go on where \p Start ends, or to begin afresh if that is
/// null.
static CompilerInstance *prepareAfter(const SharedPreamble &Start,
                                      Compiler &Driver, const Unit &U,
                                      const Command &Cmd) {
  for (const Preamble *Layer = Start.get(); Layer; Layer = Layer->Below.get()) {
    const std::string Path = preamblePath(U, Layer->layers(), Layer->Root);
    Driver.addFile(Path, Layer->Text);
    Driver.addFile(Path + ".pch", Layer->Ast);
  }
  CompilerInstance *Clang = Driver.prepare(Cmd);
  if (Clang && Start) {
    PreprocessorOptions &Options = Clang->getPreprocessorOpts();
    Options.ImplicitPCHInclude =
        preamblePath(U, Start->layers(), Start->Root) + ".pch";
    // Its inputs were checked by content, where Clang would go by time.
    Options.DisablePCHOrModuleValidation |= DisableValidationForModuleKind::PCH;
  }
  return Clang;
}

static std::function<bool(const Decl &)> rewrittenBy(const Unit &U,
                                                     const SourceManager &SM) {
  return [&, Names = Locator(SM, U.Tree->Root),
          Known = DenseMap<FileID, bool>()](const Decl &D) mutable {
    const FileID File = SM.getFileID(SM.getFileLoc(D.getLocation()));
    const auto [At, IsNew] = Known.try_emplace(File);
    if (IsNew)
      At->second =
          U.Reader->Rewrites(pathOfShown(Names.nameOf(File), U.Tree->Root));
    return At->second;
  };
}

std::string analyse(const Unit &U, const Attempt &How) {
  const Command &Cmd = *How.Cmd;
  Compiler &Driver = *new Compiler(*U.Tree);
  BuryPointer(&Driver);
  const auto Context =
      U.Config->createContext(absolutePath(Cmd.Input, Cmd.Directory));
  ImportedSummaries Imported(U);
  UnitAnalysis Analysis(*Context, &Imported);
  PreambleTrace Trace(How.Precompiled ? How.Precompiled->Trace : "");
  std::optional<PreambleValidator> Validator;
  if (How.Precompiled)
    Validator.emplace(Trace);
  const auto Conflicts = [&] {
    return Validator && !Validator->conflict().empty();
  };
  // Then the parse need not go on: a slower way follows, or none would help.
  const auto IsLost = [&] {
    if (Validator)
      Validator->catchUp();
    return Conflicts() || (How.SkipsBodies && Driver.hasFailed());
  };
  std::vector<UnitOutcome::Limit> Hidden;
  UnitResult Result;

  ParseAction Parse;
  Parse.Create = [&](Preprocessor &PP) {
    Analysis.attach(PP);
    if (Cmd.AsAnalyzer && !U.Cmd.AsAnalyzer)
      PP.addPPCallbacks(std::make_unique<HiddenTests>(PP.getSourceManager(),
                                                      U.Config->Model, Hidden));
    auto Consumer = std::make_unique<SkippingBodies<ASTConsumer>>();
    Consumer->Analysis = &Analysis;
    Consumer->SkipsBodies = How.SkipsBodies;
    if (Validator)
      Consumer->Recorder =
          &TraceRecorder::attach(PP, Trace, /*IsPreamble=*/false);
    Consumer->IsLost = IsLost;
    if (U.Reader)
      Consumer->IsAlsoRead = rewrittenBy(U, PP.getSourceManager());
    else if (U.IsSubject)
      Analysis.readMainFile();
    Consumer->AtEnd = [&](ASTContext &AST) {
      if (Validator && !Driver.hasFailed())
        Validator->finish();
      if (IsLost())
        return;
      if (U.Reader) {
        if (!Driver.hasFailed())
          Result.Reply = U.Reader->Read(Analysis, PP, AST);
        return;
      }
      if (U.IsSubject) {
        Result.Summaries = exportSummaries(Analysis.model(AST));
        return;
      }
      UnitOutcome Outcome = Analysis.run(AST);
      append_range(Outcome.Limits, Hidden);
      if (How.Inspect)
        How.Inspect(Analysis, AST);
      Locator Places(AST.getSourceManager(), U.Tree->Root);
      Result = Places.describe(Outcome, AST.getLangOpts());
      Result.Profiles = toBytes(profileFunctions(Analysis.model(), Places));
      if (!Driver.hasFailed())
        Result.Summaries = exportSummaries(Analysis.model());
      Result.AskedOfSubject = Imported.AskedOfSubject;
      Result.Learnt = learntAssertions(Analysis.model());
      for (const auto &Asked : Analysis.model().files().exclusions())
        Result.Exclusions.push_back({Asked.first().str(), Asked.second});
      Result.Read = findWatchedFiles(U, Outcome, AST.getSourceManager());
    };
    return Consumer;
  };
  if (CompilerInstance *Clang = prepareAfter(How.Precompiled, Driver, U, Cmd)) {
    Clang->getFrontendOpts().SkipFunctionBodies = How.SkipsBodies;
    if (U.Reader)
      for (const auto &[Path, Text] : U.Reader->Overlay)
        Clang->getPreprocessorOpts().addRemappedFile(
            Path, MemoryBuffer::getMemBuffer(Text).release());
    Driver.run(Parse);
  }
  Result.Failure = Conflicts() ? Validator->conflict() : Driver.failure();
  Retry Next = Retry::FullParse;
  if (Conflicts())
    Next = Retry::SmallerPreamble;
  else if (Driver.failedBeforeParser())
    Next = Validator ? Retry::NoPreamble : Retry::None;
  return pack({toBytes(Result), Driver.inputs(), std::string(1, char(Next))});
}

/// Whether it has read a header that is not the system's, or one by a path that
/// another checkout would not mean.
static bool readsProject(const PreambleTrace &Trace, const SourceManager &SM,
                         StringRef Root) {
  return any_of(Trace.Inclusions,
                [&](const Inclusion &Each) {
                  return Each.File != Inclusion::None &&
                         (Each.By == Author::User ||
                          isUnder(Trace.Names[Each.File], Root));
                }) ||
         std::any_of(SM.fileinfo_begin(), SM.fileinfo_end(),
                     [&](const auto &Each) {
                       SmallString<256> Path(Each.first.getName());
                       SM.getFileManager().makeAbsolutePath(Path);
                       return isUnder(Path, Root) &&
                              !Path.str().contains("/.vacuity-preamble/");
                     });
}

std::string precompile(const Unit &Example, const PreambleRecipe &Recipe,
                       const SharedPreamble &Below) {
  Command Cmd = Example.Cmd;
  const StringRef Root = Example.Tree->Root;
  Cmd.Input = preamblePath(Example, Recipe.Layers.size(), Root);
  Cmd.Macros = Recipe.Macros;
  Cmd.Modules.clear();
  const StringRef Text = Recipe.Layers.back().Text;
  Compiler &Driver = *new Compiler(*Example.Tree);
  BuryPointer(&Driver);
  Driver.addFile(Cmd.Input, Text);
  const auto Context = Example.Config->createContext(Cmd.Input);
  UnitAnalysis Analysis(*Context);
  const auto Ast = std::make_shared<PCHBuffer>();
  PreambleTrace Trace(Below ? Below->Trace : "");
  std::string PackedTrace;
  bool ReadsProject = false;

  if (CompilerInstance *Clang = prepareAfter(Below, Driver, Example, Cmd)) {
    Clang->getFrontendOpts().SkipFunctionBodies = true;
    Clang->getLangOpts().CompilingPCH = true;
    Clang->getPreprocessorOpts().WriteCommentListToPCH = false;
    ParseAction Write;
    Write.Create = [&](Preprocessor &PP) {
      Analysis.attach(PP);
      auto Writer = std::make_unique<SkippingBodies<PCHGenerator>>(
          PP, Clang->getModuleCache(), "", "", Ast, Clang->getCodeGenOpts(),
          ArrayRef<std::shared_ptr<ModuleFileExtension>>(),
          /*AllowASTWithErrors=*/true, /*IncludeTimestamps=*/false);
      Writer->Analysis = &Analysis;
      Writer->Recorder = &TraceRecorder::attach(PP, Trace, /*IsPreamble=*/true);
      Writer->IsLost = [&] { return Driver.hasFailed(); };
      Writer->AtEnd = [&, Recorder = Writer->Recorder](ASTContext &) {
        if (!Recorder->hasOpenPragma())
          PackedTrace = Trace.packed();
        ReadsProject = readsProject(Trace, Clang->getSourceManager(), Root);
      };
      return Writer;
    };
    Driver.run(Write);
  }
  if (Driver.hasFailed() || !Ast->IsComplete)
    return Driver.failure();
  if (PackedTrace.empty())
    return "its headers leave a pragma in force";
  return Preamble{Text,
                  {Ast->Data.data(), Ast->Data.size()},
                  (Below ? Below->Inputs.str() : "") + Driver.inputs(),
                  PackedTrace,
                  Below,
                  Root,
                  ReadsProject}
      .packed();
}

} // namespace vacuity::gate
