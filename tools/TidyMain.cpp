// vacuity-tidy: all of clang-tidy, with the checks built in.

#include "lib/support/BuildInfo.h"

#include "clang-tidy/tool/ClangTidyMain.h"

#include <string>
#include <vector>

int main(int Argc, const char **Argv) {
  // It goes first, so that a -resource-dir of the user's wins.
  const std::string ResourceDir =
      "--extra-arg-before=-resource-dir=" + vacuity::resourceDirectory();
  std::vector<const char *> Args(Argv, Argv + Argc + 1);
  Args.insert(Args.begin() + 1, ResourceDir.c_str());
  return clang::tidy::clangTidyMain(Argc + 1, Args.data());
}
