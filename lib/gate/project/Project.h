// Finds the project: its root, its compilation database and its files.

#ifndef VACUITY_LIB_GATE_PROJECT_PROJECT_H
#define VACUITY_LIB_GATE_PROJECT_PROJECT_H

#include "lib/gate/project/Request.h"

#include "clang/Tooling/CompilationDatabase.h"
#include "llvm/Support/Error.h"

namespace vacuity::gate {

struct Project {
  /// The repository, or else the working directory.
  std::string Root;
  bool IsRepository = false;
  /// The real paths of the files and folders that the user named.
  std::vector<std::string> Named;
  /// Each with an absolute directory.
  std::vector<clang::tooling::CompileCommand> Commands;

  static llvm::Expected<Project> find(const Request &Req);

  /// Whether the user asked about the real path \p Path.
  bool isInScope(llvm::StringRef Path) const;
  bool namesOnlyFiles() const;

  /// The C and C++ files in scope that people wrote, built or not.
  std::vector<std::string> listFiles() const;
};

} // namespace vacuity::gate

#endif
