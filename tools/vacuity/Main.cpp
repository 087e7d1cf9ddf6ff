#include "tools/vacuity/Program.h"

int main(int Argc, const char **Argv) {
  return vacuity::gate::runProgram(Argc, Argv);
}
