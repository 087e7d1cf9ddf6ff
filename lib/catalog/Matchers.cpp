#include "lib/catalog/Matchers.h"

namespace vacuity {

static MatcherTable table() {
  MatcherTable T;
  T.Relations = {
      {"testing::{IsTrue,NotNull}", Form::True},
      {"testing::{IsFalse,IsNull}", Form::False},
      {"testing::{Eq,StrEq,ContainerEq} Catch::Matchers::Equals", Form::Equal},
      {"testing::Ne", Form::NotEqual},
      {"testing::Lt", Form::Less},
      {"testing::Le", Form::LessEqual},
      {"testing::Gt", Form::Greater},
      {"testing::Ge", Form::GreaterEqual},
  };
  T.Negations = "testing::Not";
  T.Wildcards = "testing::_";
  T.Throws = "testing::Throws";
  T.Ordered = "testing::{ElementsAre,ElementsAreArray,Pointwise} "
              "Catch::Matchers::RangeEquals";
  T.SuccessNames = "IsOk IsOK is_ok";
  return T;
}

const MatcherTable &matcherTable() {
  static const MatcherTable Instance = table();
  return Instance;
}

} // namespace vacuity
