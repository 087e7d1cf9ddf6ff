// Sorts by a key, and keeps equal items in their order.

#ifndef VACUITY_LIB_SUPPORT_SORTING_H
#define VACUITY_LIB_SUPPORT_SORTING_H

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SmallVector.h"

namespace vacuity {

/// libstdc++ 12's std::stable_sort draws a deprecation warning from Clang.
template <class List, class Key> void sortBy(List &Items, Key KeyOf) {
  auto Order = llvm::to_vector(llvm::seq<size_t>(0, Items.size()));
  llvm::sort(Order, [&](size_t A, size_t B) {
    return std::forward_as_tuple(KeyOf(Items[A]), A) <
           std::forward_as_tuple(KeyOf(Items[B]), B);
  });
  List Sorted;
  Sorted.reserve(Items.size());
  for (const size_t I : Order)
    Sorted.push_back(std::move(Items[I]));
  Items = std::move(Sorted);
}

} // namespace vacuity

#endif
