#include "lib/support/Encoding.h"

#include "llvm/Support/Endian.h"

using namespace llvm;

namespace vacuity {

static constexpr size_t Word = sizeof(uint64_t);

std::string pack(ArrayRef<StringRef> Parts) {
  std::string Packed;
  for (const StringRef Part : Parts) {
    Packed.append(Word, '\0');
    support::endian::write64le(&Packed[Packed.size() - Word], Part.size());
    Packed += Part;
    Packed.resize(alignTo(Packed.size(), Word));
  }
  return Packed;
}

std::vector<StringRef> unpack(StringRef Packed, size_t Count) {
  std::vector<StringRef> Parts;
  while (Packed.size() >= Word) {
    const uint64_t Size = support::endian::read64le(Packed.data());
    if (Size > Packed.size() - Word)
      return {};
    Parts.push_back(Packed.substr(Word, Size));
    Packed = Packed.substr(Word + alignTo(Size, Word));
  }
  if (Parts.size() != Count)
    Parts.clear();
  return Parts;
}

} // namespace vacuity
