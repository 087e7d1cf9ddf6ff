// What a file's text says about it, without parsing.

#ifndef VACUITY_LIB_MODEL_SOURCE_TEXTSCAN_H
#define VACUITY_LIB_MODEL_SOURCE_TEXTSCAN_H

#include "lib/catalog/Framework.h"
#include "lib/model/source/Options.h"

#include "llvm/ADT/StringRef.h"

namespace vacuity {

/// Comments and string literals are passed over; inactive `#if` blocks count.
struct TextEvidence {
  /// It includes a framework's header, or a header that has a test's path.
  bool IncludesTestHeader = false;
  /// It uses a macro that defines a test.
  bool DefinesTests = false;
  /// It defines tests that need no framework: by a configured name, or as
  /// `void test_x()` in a program that uses `assert`. Implies DefinesTests.
  bool DefinesPlainTests = false;
  /// It uses an assertion or mock macro whose name only test frameworks use.
  bool UsesTestMacros = false;
  /// It names a function that seeds, saves or restores a generator, or a
  /// standard engine type.
  bool MentionsGenerator = false;
  /// The frameworks whose Signs it has. Implies UsesTestMacros.
  llvm::SmallVector<const Framework *, 0> Signs;

  bool suggestsTestCode() const {
    return IncludesTestHeader || DefinesTests || UsesTestMacros;
  }
};

TextEvidence scanText(llvm::StringRef Text, const ModelOptions &Options);

} // namespace vacuity

#endif
