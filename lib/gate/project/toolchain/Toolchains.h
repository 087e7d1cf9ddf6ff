// Asks the build's compilers for their headers, their target and their default
// standard.

#ifndef VACUITY_LIB_GATE_PROJECT_TOOLCHAIN_TOOLCHAINS_H
#define VACUITY_LIB_GATE_PROJECT_TOOLCHAIN_TOOLCHAINS_H

#include "lib/gate/project/Command.h"
#include "lib/gate/project/Request.h"
#include "lib/support/BlobCache.h"

namespace vacuity::gate {

class Toolchains {
public:
  Toolchains(const Request &Req, llvm::StringRef Root)
      : Req(Req), Root(Root), Answers(Req.CacheDirectory, Req.CacheBytes) {}

  /// Adds to \p Cmd what its compiler would assume. It stays as it is if that
  /// may not be run, or does not answer.
  void adapt(Command &Cmd);

private:
  /// The path of the compiler of \p Cmd, or nothing if it may not be run.
  const std::string &trustedCompiler(const Command &Cmd);
  const std::string &ask(const std::string &Compiler,
                         llvm::ArrayRef<std::string> Flags);

  const Request &Req;
  std::string Root;
  BlobCache Answers;
  llvm::StringMap<std::string> Trusted;
  llvm::StringMap<std::string> Known;
};

} // namespace vacuity::gate

#endif
