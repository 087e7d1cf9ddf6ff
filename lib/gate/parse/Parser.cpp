#include "lib/gate/parse/Parser.h"

#include "lib/gate/parse/Compiler.h"
#include "lib/gate/parse/Locator.h"
#include "lib/gate/preamble/PreambleValidator.h"
#include "lib/support/Encoding.h"
#include "lib/support/Failure.h"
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

class AnalysisConsumer : public ASTConsumer {
public:
  AnalysisConsumer(UnitAnalysis &Analysis, std::function<bool()> IsLost,
                   std::function<void(ASTContext &)> AtEnd)
      : Analysis(Analysis), IsLost(std::move(IsLost)), AtEnd(std::move(AtEnd)) {
  }

  bool shouldSkipFunctionBody(Decl *D) override {
    return !Analysis.needsBody(*D);
  }
  bool HandleTopLevelDecl(DeclGroupRef) override { return !IsLost(); }
  // The default would pass every declaration of the preamble to the above.
  void HandleInterestingDecl(DeclGroupRef) override {}
  void HandleTranslationUnit(ASTContext &AST) override { AtEnd(AST); }

private:
  UnitAnalysis &Analysis;
  std::function<bool()> IsLost;
  std::function<void(ASTContext &)> AtEnd;
};

class PreambleWriter : public PCHGenerator {
public:
  PreambleWriter(CompilerInstance &Clang, UnitAnalysis &Analysis,
                 std::shared_ptr<PCHBuffer> Buffer)
      : PCHGenerator(Clang.getPreprocessor(), Clang.getModuleCache(), "", "",
                     std::move(Buffer), Clang.getCodeGenOpts(), {},
                     /*AllowASTWithErrors=*/false, /*IncludeTimestamps=*/false),
        Analysis(Analysis) {}

  bool shouldSkipFunctionBody(Decl *D) override {
    return !Analysis.needsBody(*D);
  }

private:
  UnitAnalysis &Analysis;
};

class Action : public ASTFrontendAction {
public:
  using Factory = std::function<std::unique_ptr<ASTConsumer>()>;

  Action(bool Instantiates, Factory Create)
      : Instantiates(Instantiates), Create(std::move(Create)) {}

  /// At the end of a prefix, Clang leaves function templates uninstantiated.
  TranslationUnitKind getTranslationUnitKind() override {
    return Instantiates ? TU_Complete : TU_Prefix;
  }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &,
                                                 StringRef) override {
    return Create();
  }

private:
  bool Instantiates;
  Factory Create;
};

} // namespace

/// Inside the project, since the analysis finds the root from the main file.
static std::string preamblePath(const Unit &Example, unsigned Layer) {
  return absolutePath(PreambleFolder.str() + utostr(Layer) +
                          sys::path::extension(Example.Cmd.Input).str(),
                      Example.Tree->Root);
}

/// Sets Clang up to go on where \p Start ends, or to begin afresh if that is
/// null.
static CompilerInstance *prepareAfter(const SharedPreamble &Start,
                                      Compiler &Driver, const Unit &Example,
                                      Command Cmd) {
  if (!Start)
    return Driver.prepare(Cmd);
  for (const Preamble *Layer = Start.get(); Layer; Layer = Layer->Below.get()) {
    const std::string Path = preamblePath(Example, Layer->layers());
    Driver.addFile(Path, Layer->Text);
    Driver.addFile(Path + ".pch", Layer->Ast);
  }
  erase_if(Cmd.Macros, [&](const std::string &Macro) {
    return is_contained(Start->Macros, Macro);
  });
  CompilerInstance *Clang = Driver.prepare(Cmd);
  if (Clang) {
    PreprocessorOptions &Options = Clang->getPreprocessorOpts();
    Options.ImplicitPCHInclude =
        preamblePath(Example, Start->layers()) + ".pch";
    // Its inputs were checked by content, where Clang would go by time.
    Options.DisablePCHOrModuleValidation = DisableValidationForModuleKind::PCH;
  }
  return Clang;
}

static PreambleTrace traceOf(const SharedPreamble &Start) {
  PreambleTrace Trace;
  if (Start)
    fromBytes(Start->Trace, Trace);
  return Trace;
}

Parsed analyse(const Unit &U, const Attempt &How) {
  const Command &Cmd = *How.Cmd;
  Compiler &Driver = *new Compiler(*U.Tree);
  BuryPointer(&Driver);
  const PreambleTrace Trace = traceOf(How.Precompiled);

  Parsed Out;
  const auto Context =
      U.Config->createContext(absolutePath(Cmd.Input, Cmd.Directory));
  UnitAnalysis Analysis(*Context);
  std::vector<UnitOutcome::Limit> Hidden;
  std::string Conflict;
  if (CompilerInstance *Clang = prepareAfter(How.Precompiled, Driver, U, Cmd)) {
    Clang->getFrontendOpts().SkipFunctionBodies = How.SkipsBodies;
    // A slower way will follow, so this parse need not go on.
    const auto IsLost = [&] {
      return !Conflict.empty() || (How.SkipsBodies && Driver.hasFailed());
    };
    const auto Conclude = [&](ASTContext &AST) {
      if (IsLost())
        return;
      UnitOutcome Outcome = Analysis.run(AST);
      append_range(Outcome.Limits, Hidden);
      if (How.Inspect)
        How.Inspect(Analysis, AST);
      Out.Result = Locator(AST.getSourceManager(), U.Tree->Root)
                       .describe(Outcome, AST.getLangOpts());
    };
    Action Parse(/*Instantiates=*/!How.SkipsBodies, [&] {
      Preprocessor &PP = Clang->getPreprocessor();
      Analysis.attach(PP);
      if (How.Precompiled)
        PP.addPPCallbacks(validatePreamble(PP, Trace, Conflict));
      if (Cmd.AsAnalyzer && !U.Cmd.AsAnalyzer)
        PP.addPPCallbacks(std::make_unique<HiddenTests>(
            PP.getSourceManager(), U.Config->Model, Hidden));
      return std::make_unique<AnalysisConsumer>(Analysis, IsLost, Conclude);
    });
    Driver.run(Parse);
  }
  Out.Result.Failure = Conflict.empty() ? Driver.failure() : Conflict;
  Out.Inputs = Driver.inputs();
  return Out;
}

Expected<std::string> precompile(const Unit &Example, StringRef Text,
                                 const std::vector<std::string> &Macros,
                                 const SharedPreamble &Below) {
  Command Cmd = Example.Cmd;
  Cmd.Input = preamblePath(Example, Below ? Below->layers() + 1 : 1);
  Cmd.Macros = Macros;
  Compiler &Driver = *new Compiler(*Example.Tree);
  BuryPointer(&Driver);
  Driver.addFile(Cmd.Input, Text);

  const auto Context = Example.Config->createContext(Cmd.Input);
  UnitAnalysis Analysis(*Context);
  const auto Ast = std::make_shared<PCHBuffer>();
  PreambleTrace Trace = traceOf(Below);
  if (CompilerInstance *Clang = prepareAfter(Below, Driver, Example, Cmd)) {
    Clang->getFrontendOpts().SkipFunctionBodies = true;
    Clang->getLangOpts().CompilingPCH = true;
    Clang->getPreprocessorOpts().WriteCommentListToPCH = false;
    Action Write(/*Instantiates=*/false, [&] {
      Preprocessor &PP = Clang->getPreprocessor();
      Analysis.attach(PP);
      PP.addPPCallbacks(recordTrace(PP, Trace));
      return std::make_unique<PreambleWriter>(*Clang, Analysis, Ast);
    });
    Driver.run(Write);
  }
  if (Driver.hasFailed() || !Ast->IsComplete)
    return failure(Driver.failure());
  const std::string Inputs =
      joinInputs(Below ? Below->Inputs : "", Driver.inputs());
  const std::string Encoded = toBytes(Trace);
  return Preamble{Text,    {Ast->Data.data(), Ast->Data.size()},
                  Macros,  Inputs,
                  Encoded, Below}
      .packed();
}

} // namespace vacuity::gate
