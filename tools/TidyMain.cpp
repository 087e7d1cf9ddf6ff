// vacuity-tidy: all of clang-tidy, with the checks built in.

#include "clang-tidy/tool/ClangTidyMain.h"

#include <vector>

int main(int Argc, const char **Argv) {
  // It goes first, so that a -resource-dir of the user's wins.
  std::vector<const char *> Args(Argv, Argv + Argc + 1);
  Args.insert(Args.begin() + 1,
              "--extra-arg-before=-resource-dir=" VACUITY_CLANG_RESOURCE_DIR);
  return clang::tidy::clangTidyMain(Argc + 1, Args.data());
}
