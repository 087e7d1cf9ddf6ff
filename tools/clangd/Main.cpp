// vacuity-clangd: all of clangd, with the checks built in.

#include "lib/support/BuildInfo.h"
#include "tools/clangd/Clangd.h"

#include <string>
#include <vector>

int main(int Argc, char **Argv) {
  // It goes first, so that a --resource-dir of the user's wins.
  std::string ResourceDir = "--resource-dir=" + vacuity::resourceDirectory();
  std::vector<char *> Args(Argv, Argv + Argc + 1);
  Args.insert(Args.begin() + 1, ResourceDir.data());
  return clang::clangd::clangdMain(Argc + 1, Args.data());
}
