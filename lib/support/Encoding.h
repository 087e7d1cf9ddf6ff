// Turns plain data into JSON or bytes and back, for the same program to read in
// a worker's parent, in the cache, or in a merge.

#ifndef VACUITY_LIB_SUPPORT_ENCODING_H
#define VACUITY_LIB_SUPPORT_ENCODING_H

#include "lib/support/Nesting.h"
#include "lib/support/Utf8.h"

#include <tuple>

namespace vacuity {

template <class T> inline constexpr bool IsList = false;
template <class T> inline constexpr bool IsList<std::vector<T>> = true;

/// A struct is encoded as the array of what its `fields` ties.
template <class T> llvm::json::Value encode(const T &Data) {
  if constexpr (std::is_same_v<T, std::string>) {
    return toUtf8(Data);
  } else if constexpr (std::is_arithmetic_v<T>) {
    return Data;
  } else if constexpr (std::is_enum_v<T>) {
    return int(Data);
  } else {
    llvm::json::Array Items;
    if constexpr (IsList<T>)
      for (const auto &Item : Data)
        Items.push_back(encode(Item));
    else
      std::apply([&](auto &...Each) { (Items.push_back(encode(Each)), ...); },
                 fields(const_cast<T &>(Data)));
    return Items;
  }
}

/// False if \p Value has not the shape of \p Data.
template <class T> bool decode(const llvm::json::Value &Value, T &Data) {
  const llvm::json::Array *Items = Value.getAsArray();
  if constexpr (std::is_same_v<T, std::string> || std::is_arithmetic_v<T>) {
    llvm::json::Path::Root Unnamed;
    return fromJSON(Value, Data, Unnamed);
  } else if constexpr (std::is_enum_v<T>) {
    Data = T(Value.getAsInteger().value_or(0));
    return Value.getAsInteger().has_value();
  } else if constexpr (IsList<T>) {
    Data.clear();
    return Items && llvm::all_of(*Items, [&](const llvm::json::Value &Item) {
             return decode(Item, Data.emplace_back());
           });
  } else {
    size_t Next = 0;
    return std::apply(
        [&](auto &...Each) {
          return Items && Items->size() == sizeof...(Each) &&
                 (decode((*Items)[Next++], Each) && ...);
        },
        fields(Data));
  }
}

template <class T> std::string toBytes(const T &Data) {
  std::string Bytes;
  llvm::raw_string_ostream(Bytes) << encode(Data);
  return Bytes;
}

template <class T> bool fromBytes(llvm::StringRef Bytes, T &Data) {
  const auto Value = llvm::expectedToOptional(parseJson(Bytes));
  return Value && decode(*Value, Data);
}

/// Joins strings of any bytes, keeping each aligned for Clang's reader.
std::string pack(llvm::ArrayRef<llvm::StringRef> Parts);
/// The parts, if there are \p Count of them, or else none.
std::vector<llvm::StringRef> unpack(llvm::StringRef Packed, size_t Count);

} // namespace vacuity

#endif
