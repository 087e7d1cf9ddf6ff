// Sorts by a key, and keeps equal items in their order.

#ifndef VACUITY_LIB_SUPPORT_SORTING_H
#define VACUITY_LIB_SUPPORT_SORTING_H

#include "llvm/ADT/STLExtras.h"

namespace vacuity {

template <class List, class Key> void sortBy(List &Items, Key KeyOf) {
  llvm::stable_sort(Items,
                    [&](auto &A, auto &B) { return KeyOf(A) < KeyOf(B); });
}

} // namespace vacuity

#endif
