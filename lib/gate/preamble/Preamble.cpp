#include "lib/gate/preamble/Preamble.h"

#include "lib/support/Digest.h"
#include "lib/support/Encoding.h"

using namespace llvm;

namespace vacuity::gate {

static StringRef digestOf(const SharedPreamble &Layer) {
  return Layer ? Layer->Digest : "";
}

std::string Preamble::packed() const {
  return pack({Text, Ast, toBytes(Macros), Inputs, Trace, digestOf(Below),
               digest(Ast)});
}

SharedPreamble Preamble::from(Blob Packed, SharedPreamble Below) {
  const std::vector<StringRef> Parts = unpack(Packed.Bytes, 7);
  std::vector<std::string> Macros;
  // A layer refers to the declarations below it by number.
  if (Parts.empty() || Parts[5] != digestOf(Below) ||
      !fromBytes(Parts[2], Macros))
    return nullptr;
  return std::make_shared<Preamble>(
      Preamble{Parts[0], Parts[1], std::move(Macros), Parts[3], Parts[4],
               std::move(Below), std::move(Packed), Parts[6]});
}

} // namespace vacuity::gate
