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
  std::vector<Row> Relations = {
      {"testing::{IsTrue,NotNull}", Form::True},
      {"testing::{IsFalse,IsNull}", Form::False},
      {"testing::{Eq,StrEq,ContainerEq} Catch::Matchers::Equals", Form::Equal},
      {"testing::Ne", Form::NotEqual},
      {"testing::Lt", Form::Less},
      {"testing::Le", Form::LessEqual},
      {"testing::Gt", Form::Greater},
      {"testing::Ge", Form::GreaterEqual},
  };
  NameSet Negations = "testing::Not";
  /// Variables that match anything.
  NameSet Wildcards = "testing::_";
  /// Matchers that any text matches if they are given the empty string.
  NameSet Substrings =
      "testing::{HasSubstr,StartsWith,EndsWith,ContainsRegex} "
      "Catch::Matchers::{Contains,ContainsSubstring,StartsWith,EndsWith}";
  /// Matchers that match anything if one of their arguments does.
  NameSet Lenient = "testing::{AnyOf,Each}";
  /// What stands for any value near its argument, and the words of assertions
  /// that allow their first two operands to differ a little.
  NameSet Approximations = "{Catch,Catch::Detail,doctest}::Approx::Approx";
  NameSet ApproximateWords = "near close";
  /// Words in the name of an assertion that wants its operands to differ.
  NameSet NegatingWords = "not ne strne";
  /// Matchers whose template argument is the type of an expected error.
  NameSet Throws = "testing::Throws";
  /// Matchers that a container can fail by the order of its elements alone.
  NameSet Ordered = "testing::{ElementsAre,ElementsAreArray,Pointwise} "
                    "Catch::Matchers::RangeEquals";
  /// Unqualified names of matchers that accept any successful result.
  NameSet SuccessNames = "IsOk IsOK is_ok";
};

inline const MatcherTable &matcherTable() {
  static const MatcherTable Instance;
  return Instance;
}

} // namespace vacuity

#endif
