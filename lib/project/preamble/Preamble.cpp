#include "lib/project/preamble/Preamble.h"

#include "lib/support/Digest.h"
#include "lib/support/Encoding.h"

using namespace llvm;

namespace vacuity {

static StringRef digestOf(const SharedPreamble &Layer) {
  return Layer ? Layer->Digest : "";
}

std::string Preamble::packed() const {
  return pack({Text, Ast, Inputs, Trace, digestOf(Below), digest(Ast), Root,
               ReadsProject ? "project" : ""});
}

SharedPreamble Preamble::from(Blob Packed, SharedPreamble Below) {
  const std::vector<StringRef> Parts = unpack(Packed.Bytes, 8);
  // A layer refers to the declarations below it by number.
  if (Parts.empty() || Parts[4] != digestOf(Below))
    return nullptr;
  return std::make_shared<Preamble>(
      Preamble{Parts[0], Parts[1], Parts[2], Parts[3], std::move(Below),
               Parts[6], !Parts[7].empty(), std::move(Packed), Parts[5]});
}

} // namespace vacuity
