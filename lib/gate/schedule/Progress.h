// Shows on standard error how far the analysis has come.

#ifndef VACUITY_LIB_GATE_SCHEDULE_PROGRESS_H
#define VACUITY_LIB_GATE_SCHEDULE_PROGRESS_H

#include "llvm/ADT/Twine.h"

namespace vacuity::gate {

/// A bar on a terminal, or a line for each event if it is verbose.
class Progress {
public:
  Progress(size_t Total, bool IsVerbose);
  Progress(const Progress &) = delete;
  Progress &operator=(const Progress &) = delete;
  ~Progress();

  void log(const llvm::Twine &Event) const;
  void advance();

private:
  void draw() const;

  size_t Total;
  size_t Done = 0;
  bool IsVerbose;
  bool HasBar;
};

} // namespace vacuity::gate

#endif
