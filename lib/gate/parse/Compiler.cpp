#include "lib/gate/parse/Compiler.h"

#include "lib/gate/parse/Locator.h"
#include "lib/support/Utf8.h"

#include "clang/Driver/CreateInvocationFromArgs.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;
using namespace llvm;

namespace vacuity::gate {

Compiler::Compiler(const SourceTree &Tree)
    : Root(Tree.Root),
      Recorder(makeIntrusiveRefCnt<InputRecorder>(Tree.FS, Root)),
      Memory(makeIntrusiveRefCnt<vfs::InMemoryFileSystem>()) {}

void Compiler::addFile(StringRef Path, StringRef Bytes) {
  Memory->addFile(Path, 0,
                  MemoryBuffer::getMemBuffer(Bytes, Path,
                                             /*RequiresNullTerminator=*/false));
}

void Compiler::fail(const Twine &Message) {
  if (Errors++ == 0)
    FirstError = toUtf8(Message.str());
}

std::string Compiler::failure() const {
  if (Errors <= 1)
    return FirstError;
  return FirstError + " (and " + report::countOf(Errors - 1, "more error") +
         ")";
}

/// Whether the driver objects to a flag that only steers code generation, such
/// as a value of -fsanitize= or -mtune= that only GCC has.
static bool isAboutCodeGeneration(StringRef Message) {
  return (Message.contains("'-f") || Message.contains("'-m")) &&
         (Message.contains("unsupported") || Message.contains("unknown") ||
          Message.contains("invalid"));
}

void Compiler::HandleDiagnostic(DiagnosticsEngine::Level Level,
                                const Diagnostic &Info) {
  if (Level < DiagnosticsEngine::Error)
    return;
  SmallString<128> Message;
  Info.FormatDiagnostic(Message);
  if (!Clang && isAboutCodeGeneration(Message))
    return;
  if (!hasFailed() && Clang)
    IsFirstFromParser = Info.getID() < diag::DIAG_START_LEX ||
                        Info.getID() >= diag::DIAG_START_PARSE;
  report::Position At;
  if (Info.hasSourceManager())
    At = Locator(Info.getSourceManager(), Root).position(Info.getLocation());
  const std::string Where =
      At.File.empty()
          ? ""
          : formatv("{0}:{1}:{2}: ", At.File, At.Line, At.Column).str();
  fail("it does not compile: " + Where + "error: " + Message);
}

CompilerInstance *Compiler::prepare(const Command &Cmd) {
  // The disk lies on top, so that its folders keep their identity.
  const auto FS = makeIntrusiveRefCnt<vfs::OverlayFileSystem>(Memory);
  FS->pushOverlay(Recorder);
  if (const auto Code = FS->setCurrentWorkingDirectory(Cmd.Directory)) {
    fail("cannot enter the directory of its command, '" + Cmd.Directory +
         "': " + Code.message());
    return nullptr;
  }

  const std::vector<std::string> Line = Cmd.line();
  const auto Words = to_vector(
      map_range(Line, [](const std::string &Word) { return Word.c_str(); }));

  DiagnosticOptions DriverOptions;
  CreateInvocationOptions Options;
  Options.VFS = FS;
  Options.RecoverOnError = true;
  Options.Diags = CompilerInstance::createDiagnostics(
      *FS, DriverOptions, this, /*ShouldOwnClient=*/false);
  std::shared_ptr<CompilerInvocation> Invocation =
      createInvocation(Words, std::move(Options));
  if (!Invocation)
    fail("Clang cannot make sense of its command");
  if (hasFailed())
    return nullptr;

  Invocation->getPreprocessorOpts().SetUpStaticAnalyzer = Cmd.AsAnalyzer;
  Invocation->getFrontendOpts().DisableFree = true;
  Invocation->getDependencyOutputOpts() = {};
  Invocation->getDiagnosticOpts().ShowCarets = false;
  Clang = std::make_unique<CompilerInstance>(std::move(Invocation));
  Clang->createVirtualFileSystem(FS, this);
  Clang->createDiagnostics(this, /*ShouldOwnClient=*/false);
  return Clang.get();
}

void Compiler::run(FrontendAction &Action) {
  Clang->ExecuteAction(Action);
  if (!hasFailed() && !Clang->hasPreprocessor())
    fail("Clang did not parse it");
}

} // namespace vacuity::gate
