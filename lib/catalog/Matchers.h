// What the frameworks' matchers claim.

#ifndef VACUITY_LIB_CATALOG_MATCHERS_H
#define VACUITY_LIB_CATALOG_MATCHERS_H

#include "lib/catalog/Framework.h"

namespace vacuity {

struct MatcherTable {
  struct Row {
    NameSet Names;
    Form Claims;
  };
  /// Matchers that say what a plain assertion could.
  std::vector<Row> Relations;
  NameSet Negations;
  /// Variables that match anything.
  NameSet Wildcards;
  /// Matchers whose template argument is the type of an expected error.
  NameSet Throws;
  /// Matchers that a container can fail by the order of its elements alone.
  NameSet Ordered;
  /// Unqualified names of matchers that accept any successful result.
  NameSet SuccessNames;
};

const MatcherTable &matcherTable();

} // namespace vacuity

#endif
