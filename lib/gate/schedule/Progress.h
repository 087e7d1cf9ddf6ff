// Shows on standard error how far the analysis has come.

#ifndef VACUITY_LIB_GATE_SCHEDULE_PROGRESS_H
#define VACUITY_LIB_GATE_SCHEDULE_PROGRESS_H

#include "lib/report/Escape.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Process.h"

namespace vacuity::gate {

/// A bar on a terminal, or a line for each event if it is verbose.
class Progress {
public:
  Progress(size_t Total, bool IsVerbose)
      : Total(Total), IsVerbose(IsVerbose),
        HasBar(!IsVerbose && llvm::sys::Process::StandardErrIsDisplayed() &&
               llvm::sys::Process::GetEnv("TERM") != "dumb") {
    advance(0);
  }

  void log(const llvm::Twine &Event) const {
    if (IsVerbose)
      llvm::errs() << "vacuity: " + report::escapeForLog(Event.str()) + "\n";
  }

  /// For what the report will say too, unless that is about to come.
  void warnEarly(const llvm::Twine &Event) const {
    if (Done + 1 < Total)
      llvm::errs() << (HasBar ? "\r\033[K" : "")
                   << "vacuity: " + report::escapeForLog(Event.str()) + "\n";
  }

  /// The last step takes the bar away.
  void advance(size_t Steps) {
    Done += Steps;
    if (HasBar && Done == Total)
      llvm::errs() << "\r\033[K";
    else if (HasBar)
      llvm::errs() << llvm::formatv("\r[{0,-30}] {1}/{2}",
                                    std::string(30 * Done / Total, '='), Done,
                                    Total)
                          .str();
  }

private:
  size_t Total;
  size_t Done = 0;
  bool IsVerbose;
  bool HasBar;
};

} // namespace vacuity::gate

#endif
