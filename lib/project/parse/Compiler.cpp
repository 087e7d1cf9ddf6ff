#include "lib/project/parse/Compiler.h"

#include "lib/project/parse/Locator.h"
#include "lib/support/BuildInfo.h"
#include "lib/support/Utf8.h"

#include "clang/Driver/CreateInvocationFromArgs.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Serialization/ASTWriter.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

namespace {

/// Hides the headers of the build's compiler that Clang has too. They are
/// written for other built-ins, and Clang's own would go on to them by
/// `#include_next`.
class ClangsHeadersFirst : public vfs::ProxyFileSystem {
public:
  ClangsHeadersFirst(IntrusiveRefCntPtr<vfs::FileSystem> FS,
                     ArrayRef<std::string> Folders)
      : ProxyFileSystem(std::move(FS)), Folders(Folders) {}

  ErrorOr<vfs::Status> status(const Twine &Path) override {
    if (isHidden(Path.str()))
      return std::errc::no_such_file_or_directory;
    return ProxyFileSystem::status(Path);
  }
  ErrorOr<std::unique_ptr<vfs::File>>
  openFileForRead(const Twine &Path) override {
    if (isHidden(Path.str()))
      return std::errc::no_such_file_or_directory;
    return ProxyFileSystem::openFileForRead(Path);
  }

private:
  bool isHidden(StringRef Path) const {
    return is_contained(Folders, sys::path::parent_path(Path)) &&
           sys::fs::is_regular_file(resourceDirectory() + "/include/" +
                                    sys::path::filename(Path));
  }

  std::vector<std::string> Folders;
};

/// Adds files that are on no disk. LLVM's InMemoryFileSystem hashes each, which
/// for a preamble takes as long as to read what a unit needs of it.
class AddedFiles : public vfs::ProxyFileSystem {
public:
  AddedFiles(IntrusiveRefCntPtr<vfs::FileSystem> FS,
             const StringMap<StringRef> &Files)
      : ProxyFileSystem(std::move(FS)), Files(Files) {}

  ErrorOr<vfs::Status> status(const Twine &Name) override {
    const std::string Path = Name.str();
    const auto Known = Files.find(Path);
    if (Known == Files.end() && none_of(Files.keys(), [&](StringRef File) {
          return sys::path::parent_path(File) == Path;
        }))
      return ProxyFileSystem::status(Path);
    const bool IsFile = Known != Files.end();
    return vfs::Status(Path, {UINT64_MAX, hash_value(Path)}, {}, 0, 0,
                       IsFile ? Known->second.size() : 0,
                       IsFile ? sys::fs::file_type::regular_file
                              : sys::fs::file_type::directory_file,
                       sys::fs::all_read);
  }
  ErrorOr<std::unique_ptr<vfs::File>>
  openFileForRead(const Twine &Name) override {
    const auto Known = Files.find(Name.str());
    if (Known == Files.end())
      return ProxyFileSystem::openFileForRead(Name);
    return std::make_unique<Opened>(*status(Name), Known->second);
  }

private:
  struct Opened : vfs::File {
    Opened(vfs::Status Facts, StringRef Bytes)
        : Facts(std::move(Facts)), Bytes(Bytes) {}
    ErrorOr<vfs::Status> status() override { return Facts; }
    ErrorOr<std::unique_ptr<MemoryBuffer>>
    getBuffer(const Twine &Name, int64_t, bool EndsInNull, bool) override {
      return EndsInNull
                 ? MemoryBuffer::getMemBufferCopy(Bytes, Name)
                 : MemoryBuffer::getMemBuffer(Bytes, Facts.getName(), false);
    }
    std::error_code close() override { return {}; }

    vfs::Status Facts;
    StringRef Bytes;
  };

  const StringMap<StringRef> &Files;
};

struct WriteInterface : ASTFrontendAction {
  struct Writer : PCHGenerator {
    using PCHGenerator::PCHGenerator;
    clang::Module *getEmittingModule(ASTContext &AST) override {
      return AST.getCurrentNamedModule();
    }
  };

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Clang,
                                                 StringRef) override {
    return std::make_unique<Writer>(
        Clang.getPreprocessor(), Clang.getModuleCache(), "", "", Result,
        Clang.getCodeGenOpts(),
        ArrayRef<std::shared_ptr<ModuleFileExtension>>(),
        /*AllowASTWithErrors=*/true);
  }

  std::shared_ptr<PCHBuffer> Result = std::make_shared<PCHBuffer>();
};

} // namespace

Compiler::Compiler(const SourceTree &Tree)
    : Tree(Tree), Root(Tree.Root),
      Recorder(makeIntrusiveRefCnt<InputRecorder>(Tree.FS, Root)) {}

void Compiler::addFile(StringRef Path, StringRef Bytes) { Added[Path] = Bytes; }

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
  return Message.contains("'-f") || Message.contains("'-m");
}

void Compiler::HandleDiagnostic(DiagnosticsEngine::Level Level,
                                const Diagnostic &Info) {
  const bool IsHarmful = Filter.admits(Level, Info);
  if (Level < DiagnosticsEngine::Error) {
    if (IsHarmful)
      fail(LastError);
    return;
  }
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
  LastError = ("it does not compile: " + Where + "error: " + Message).str();
  if (IsHarmful)
    fail(LastError);
}

static std::string modulePath(StringRef Name) {
  return "/.vacuity-modules/" + Name.str() + ".pcm";
}

void Compiler::addModule(StringRef Name, StringRef Bytes) {
  addFile(modulePath(Name), Bytes);
  Modules[Name.str()] = Bytes;
}

/// What the build has compiled is for its own compiler, and of the working
/// tree.
void Compiler::buildModules(const Command &Cmd) {
  for (const Command &Interface : Cmd.Modules) {
    Compiler &Builder = *new Compiler(Tree);
    BuryPointer(&Builder);
    for (const auto &[Name, Bytes] : Modules)
      Builder.addModule(Name, Bytes);
    auto &Write = *new WriteInterface;
    BuryPointer(&Write);
    if (CompilerInstance *Instance = Builder.prepare(Interface)) {
      Instance->getLangOpts().setCompilingModule(
          LangOptions::CMK_ModuleInterface);
      Builder.run(Write);
    }
    if (Builder.hasFailed())
      return fail(Builder.failure());
    ModuleInputs += Builder.inputs();
    addModule(Interface.ModuleName,
              {Write.Result->Data.data(), Write.Result->Data.size()});
  }
}

/// `-w` leaves on the warnings that are errors in Clang alone. With
/// `-Wno-everything`, each `#pragma GCC diagnostic` would copy a setting for
/// every warning, and Catch2 has several in each assertion.
static void ignoreErrorsOfClangAlone(DiagnosticsEngine &Engine) {
  std::vector<diag::kind> All;
  DiagnosticIDs::getAllDiagnostics(diag::Flavor::WarningOrError, All);
  const DiagnosticIDs &Known = *Engine.getDiagnosticIDs();
  for (const diag::kind ID : All)
    if (Known.isWarningOrExtension(ID) && Known.isDefaultMappingAsError(ID))
      Engine.setSeverity(ID, diag::Severity::Ignored, {});
}

CompilerInstance *Compiler::prepare(const Command &Cmd) {
  buildModules(Cmd);
  const auto FS = makeIntrusiveRefCnt<AddedFiles>(
      makeIntrusiveRefCnt<ClangsHeadersFirst>(Recorder, Cmd.CompilerFolders),
      Added);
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
  for (const std::string &Name : make_first_range(Modules)) {
    Invocation->getHeaderSearchOpts().PrebuiltModuleFiles[Name] =
        modulePath(Name);
    Invocation->getPreprocessorOpts().DisablePCHOrModuleValidation =
        DisableValidationForModuleKind::All;
  }
  Invocation->getFrontendOpts().DisableFree = true;
  Invocation->getDependencyOutputOpts() = {};
  Invocation->getDiagnosticOpts().ShowCarets = false;
  // Errors that the filter excuses must stop nothing.
  Invocation->getDiagnosticOpts().ErrorLimit = 0;
  Invocation->getPreprocessorOpts().AllowPCHWithCompilerErrors = true;
  Invocation->getFrontendOpts().AllowPCMWithCompilerErrors = true;
  Clang = std::make_unique<CompilerInstance>(std::move(Invocation));
  Clang->createVirtualFileSystem(FS, this);
  Clang->createDiagnostics(this, /*ShouldOwnClient=*/false);
  ignoreErrorsOfClangAlone(Clang->getDiagnostics());
  // The command may turn one on again.
  ProcessWarningOptions(Clang->getDiagnostics(), Clang->getDiagnosticOpts(),
                        *FS,
                        /*ReportDiags=*/false);
  return Clang.get();
}

void Compiler::run(FrontendAction &Action) {
  Clang->ExecuteAction(Action);
  if (!hasFailed() && !Clang->hasPreprocessor())
    fail("Clang did not parse it");
}

} // namespace vacuity
