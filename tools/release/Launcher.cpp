// In a release, vacuity-tidy and vacuity-clangd: runs the `vacuity` beside it
// under its own name. A link would do, but a wheel cannot hold one.

#include <climits>
#include <cstdio>
#include <cstdlib>
#include <string>

#include <unistd.h>

int main(int /*Argc*/, char **Argv) {
  char Self[PATH_MAX];
  std::string Program = "/proc/self/exe";
  if (realpath(Program.c_str(), Self)) {
    Program = Self;
    Program.replace(Program.rfind('/'), std::string::npos, "/vacuity");
    Argv[0] = Self;
    execv(Program.c_str(), Argv);
  }
  std::perror(("vacuity: cannot run '" + Program + "'").c_str());
  return 2;
}
