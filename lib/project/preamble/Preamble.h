// A precompiled header of the includes that units begin with.

#ifndef VACUITY_LIB_PROJECT_PREAMBLE_PREAMBLE_H
#define VACUITY_LIB_PROJECT_PREAMBLE_PREAMBLE_H

#include "lib/support/BlobCache.h"

namespace vacuity {

/// It may be a layer that continues another preamble.
struct Preamble {
  /// Null unless \p Packed holds a preamble that was built on this very \p
  /// Below.
  static std::shared_ptr<const Preamble>
  from(Blob Packed, std::shared_ptr<const Preamble> Below);
  /// The bytes for from().
  std::string packed() const;

  unsigned layers() const { return Below ? Below->layers() + 1 : 1; }

  /// The source of this layer, and what it compiled to.
  llvm::StringRef Text;
  llvm::StringRef Ast;
  /// What InputRecorder saw, and a packed PreambleTrace. Both cover the
  /// layers below too.
  llvm::StringRef Inputs;
  llvm::StringRef Trace;
  std::shared_ptr<const Preamble> Below;
  /// The root of the checkout that it was built in.
  llvm::StringRef Root = {};
  /// Whether this layer has read a file of that checkout, and so serves no
  /// other.
  bool ReadsProject = false;

  /// Set by from().
  Blob Packed = {};
  llvm::StringRef Digest = {};
};

using SharedPreamble = std::shared_ptr<const Preamble>;

} // namespace vacuity

#endif
