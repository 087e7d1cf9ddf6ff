#include "lib/prove/build/TestCommand.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace vacuity::prove {

void TestCommand::useRunner(const Sandbox &Box) {
  if (!ByRunner)
    return;
  Run = *std::exchange(ByRunner, std::nullopt);
  SkipStatus.reset();
  HardErrorStatus.reset();
  SkipPatterns.clear();
  Seconds = 0;
  // The runner keeps its own files in the build folder.
  MustRunAlone |= Box.Kind != TreeKind::Overlay;
}

bool TestCommand::isSkipped(const Ending &End, StringRef Log) const {
  return End.How == Ending::Exited &&
         (End.Number == SkipStatus ||
          any_of(SkipPatterns, [&](StringRef Pattern) {
            const auto Output = MemoryBuffer::getFile(Log);
            return Output && Regex(Pattern).match((*Output)->getBuffer());
          }));
}

bool TestCommand::passes(const Ending &End, StringRef Log) const {
  if (!HardErrorStatus)
    return End.succeeded() || isSkipped(End, Log);
  return End.How == Ending::Exited
             ? End.Number != 0 && End.Number != HardErrorStatus
             : End.How == Ending::Signalled && !End.isHang();
}

/// False if \p Commands have left their files already.
static bool leaveFiles(const Sandbox &Box,
                       MutableArrayRef<TestCommand> Commands,
                       const ProcessLimits &Limits) {
  bool HasRun = false;
  for (TestCommand &Each : Commands)
    if (Box.Kind == TreeKind::Overlay && !Each.IsDisabled &&
        !std::exchange(Each.HasLeftItsFiles, true)) {
      const Ending End = Box.run(Purpose::Preparation, Each.Run,
                                 Box.emptyFolder("preparation"), "", Limits);
      Box.Log->note("run for its files, '" + Each.Name + "' " + End.describe());
      HasRun = true;
    }
  return HasRun;
}

Ending runUntilPassing(const Sandbox &Box,
                       MutableArrayRef<TestCommand> Commands, size_t Index,
                       StringRef Log, const ProcessLimits &Limits,
                       function_ref<Ending()> Run) {
  TestCommand &Command = Commands[Index];
  const TestCommand AsListed = Command;
  const auto IsWorthAnotherTry = [&](const Ending &End) {
    return (End.How == Ending::Exited || End.How == Ending::Signalled) &&
           !Command.passes(End, Log);
  };
  while (true) {
    Ending End = Run();
    if (IsWorthAnotherTry(End) && Command.ByRunner) {
      Command.useRunner(Box);
      End = Run();
    }
    if (!IsWorthAnotherTry(End) ||
        !leaveFiles(Box, Commands.take_front(Index), Limits))
      return End;
    Command = AsListed;
  }
}

} // namespace vacuity::prove
