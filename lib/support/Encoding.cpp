#include "lib/support/Encoding.h"

#include "llvm/Support/Endian.h"
#include "llvm/Support/LEB128.h"

using namespace llvm;

namespace vacuity {

void Encoder::addNumber(uint64_t Number) {
  uint8_t Digits[2 * sizeof Number];
  Bytes.append(Digits, Digits + encodeULEB128(Number, Digits));
}

void Encoder::addText(StringRef Text) {
  addNumber(Text.size());
  Bytes += Text;
}

uint64_t Decoder::readNumber() {
  unsigned Size = 0;
  const char *Fault = nullptr;
  const uint64_t Number =
      decodeULEB128(Rest.bytes_begin(), &Size, Rest.bytes_end(), &Fault);
  Rest = Rest.substr(Size);
  IsDamaged |= Fault != nullptr;
  return Number;
}

size_t Decoder::readCount() {
  const uint64_t Count = readNumber();
  IsDamaged |= Count > Rest.size();
  return IsDamaged ? 0 : Count;
}

StringRef Decoder::readText() {
  const size_t Size = readCount();
  return std::exchange(Rest, Rest.substr(Size)).take_front(Size);
}

static constexpr size_t Word = sizeof(uint64_t);

std::string pack(ArrayRef<StringRef> Parts) {
  size_t Size = 0;
  for (const StringRef Part : Parts)
    Size += Word + alignTo(Part.size(), Word);
  std::string Packed;
  Packed.reserve(Size);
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
