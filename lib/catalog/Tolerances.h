// Which argument of an assertion or a matcher says how far two values may
// differ.

#ifndef VACUITY_LIB_CATALOG_TOLERANCES_H
#define VACUITY_LIB_CATALOG_TOLERANCES_H

#include "lib/catalog/Names.h"

#include <array>

namespace vacuity {

struct ToleranceTable {
  struct Row {
    Pattern Names;
    /// Counted from 0, without types and messages.
    unsigned Position;
  };
  /// Assertions, by their names.
  std::array<Row, 3> Assertions = {
      {{"^TEST_ASSERT_[A-Za-z0-9]+(_t|_ARRAY)?_WITHIN", 0},
       {"^BOOST_(CHECK|REQUIRE)_SMALL$", 1},
       {"_NEAR$|^BOOST_(CHECK|REQUIRE)_CLOSE|DOUBLES?_EQUAL|_eq_tol$|"
        "^assert_(float|double)_equal$|_with_epsilon$|^cr_[a-z]+_float_eq$",
        2}}};
  /// Assertions that take a value, and its least and its greatest.
  Pattern Ranges = "^assert_(int_|uint_|float_)?in_range$";
  /// A decorator of a test, with the number as its group.
  Pattern Decorator = "tolerance *\\( *([0-9][0-9.eE+-]*)";
  /// Matchers and methods within an operand, by their unqualified names.
  std::array<Row, 2> Calls = {
      {{"^(epsilon|margin|tolerance)$", 0},
       {"^(Within(Abs|Rel|ULP)|(NanSensitive)?(Double|Float)Near)$", 1}}};
  /// What `Approx` allows if it is given no tolerance.
  double OfApproximation = 1.2e-5;
};

inline const ToleranceTable &toleranceTable() {
  static const ToleranceTable Instance;
  return Instance;
}

} // namespace vacuity

#endif
