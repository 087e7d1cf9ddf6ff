// Finds assertions about order on a value whose order the test has destroyed.

#ifndef VACUITY_LIB_ANALYSIS_ORDERCOLLAPSE_H
#define VACUITY_LIB_ANALYSIS_ORDERCOLLAPSE_H

#include "lib/model/facts/Model.h"

namespace vacuity {

struct OrderPromises {
  const NameList &Producers;
  const NameList &Assertions;
};

struct OrderCollapse {
  enum class Promise : uint8_t { Producer, Assertion, TestName };

  const Node *Assertion;
  /// The sort, or the construction of a set.
  const Node *Collapse;
  /// The subject's call that gave the value.
  const Node *Producer;
  Promise By;
};

/// The first such assertion for each sort or set in \p F.
llvm::SmallVector<OrderCollapse, 0>
orderCollapsesIn(const Function &F, const OrderPromises &Promises);

} // namespace vacuity

#endif
