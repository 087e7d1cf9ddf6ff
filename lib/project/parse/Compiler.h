// Sets Clang up for a command as clang-tidy would, and keeps its errors.

#ifndef VACUITY_LIB_PROJECT_PARSE_COMPILER_H
#define VACUITY_LIB_PROJECT_PARSE_COMPILER_H

#include "lib/model/ast/CompileErrors.h"
#include "lib/project/units/Unit.h"

#include "clang/Frontend/CompilerInstance.h"

namespace vacuity {

class Compiler : private clang::DiagnosticConsumer {
public:
  explicit Compiler(const SourceTree &Tree);

  /// Adds a file that is on no disk. \p Bytes are not copied.
  void addFile(llvm::StringRef Path, llvm::StringRef Bytes);

  /// Null if the command is wrong, or a module that it imports does not
  /// compile.
  clang::CompilerInstance *prepare(const Command &Cmd);
  void run(clang::FrontendAction &Action);

  bool hasFailed() const { return Errors != 0; }
  /// Whether the first error is the driver's or the preprocessor's, which see
  /// the same however many bodies are skipped.
  bool failedBeforeParser() const { return hasFailed() && !IsFirstFromParser; }
  /// The first error, and how many there were. Empty if there was none.
  std::string failure() const;
  std::string inputs() const { return ModuleInputs + Recorder->inputs(); }

private:
  void HandleDiagnostic(clang::DiagnosticsEngine::Level Level,
                        const clang::Diagnostic &Info) override;
  void fail(const llvm::Twine &Message);
  void addModule(llvm::StringRef Name, llvm::StringRef Bytes);
  void buildModules(const Command &Cmd);

  const SourceTree &Tree;
  std::string Root;
  /// The compiled interfaces, by their modules' names.
  std::map<std::string, llvm::StringRef> Modules;
  std::string ModuleInputs;
  llvm::IntrusiveRefCntPtr<InputRecorder> Recorder;
  llvm::StringMap<llvm::StringRef> Added;
  std::unique_ptr<clang::CompilerInstance> Clang;
  ErrorFilter Filter;
  std::string FirstError;
  std::string LastError;
  bool IsFirstFromParser = false;
  unsigned Errors = 0;
};

} // namespace vacuity

#endif
