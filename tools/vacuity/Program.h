// The command line of `vacuity`.

#ifndef VACUITY_TOOLS_VACUITY_PROGRAM_H
#define VACUITY_TOOLS_VACUITY_PROGRAM_H

namespace vacuity::gate {

/// Gives the exit status. Call it once in a process.
int runProgram(int Argc, const char **Argv);

} // namespace vacuity::gate

#endif
