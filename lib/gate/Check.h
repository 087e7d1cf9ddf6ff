// One run of `vacuity check`, from the request to the report.

#ifndef VACUITY_LIB_GATE_CHECK_H
#define VACUITY_LIB_GATE_CHECK_H

#include "lib/gate/Request.h"
#include "lib/report/Report.h"

#include "llvm/Support/JSON.h"

namespace vacuity::gate {

struct Checked {
  report::Report Report;
  /// With `--shard`, what `vacuity merge` reads.
  std::optional<llvm::json::Value> Shard;
};

/// An error means that the run could not start, or could not write a baseline.
llvm::Expected<Checked> check(const Request &Asked);

} // namespace vacuity::gate

#endif
