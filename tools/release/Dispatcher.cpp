// The `main` of a release, whose one program is the gate, clang-tidy or clangd
// by the name that it is called with.

#include "llvm/Support/CommandLine.h"

#include <string_view>

// The build gives each program's `main` one of these names.
int gateMain(int Argc, const char **Argv);
int tidyMain(int Argc, const char **Argv);
int editorMain(int Argc, char **Argv);

int main(int Argc, char **Argv) {
  std::string_view Name = Argc > 0 ? Argv[0] : "";
  Name.remove_prefix(Name.rfind('/') + 1);
  if (Name == "vacuity-clangd")
    return editorMain(Argc, Argv);
  const bool IsTidy = Name == "vacuity-tidy";
  // The gate's help is not to end in clang-tidy's.
  if (!IsTidy)
    llvm::cl::ResetCommandLineParser();
  return (IsTidy ? tidyMain : gateMain)(Argc, const_cast<const char **>(Argv));
}
