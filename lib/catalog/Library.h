// What the standard library and the C library do.

#ifndef VACUITY_LIB_CATALOG_LIBRARY_H
#define VACUITY_LIB_CATALOG_LIBRARY_H

#include "lib/catalog/Names.h"

namespace vacuity {

/// Methods that return a position, which is not zero when nothing is found.
struct PositionSearch {
  NameSet Methods;
  llvm::StringRef NotFound;
};

struct LibraryTable {
  NameSet Namespaces;
  /// The names of the C library's headers, and of folders that hold only such.
  NameSet CHeaders;
  /// Functions that end the process in failure, or do so unless given zero.
  NameSet Aborts;
  NameSet Exits;
  NameSet Prints;
  NameSet Streams;
  /// Words that mark anybody's function or macro as one that logs.
  NameSet LogWords;
  /// Words that mark anybody's macro as one that may assert.
  NameSet AssertionWords;
  /// Those of them that can mean nothing else.
  NameSet AssertionVerbs;
  /// Templates that only hold an object, and call none of its methods.
  NameSet Holders;
  NameSet CallableWrappers;
  NameSet Sorts;
  NameSet SortedPredicates;
  NameSet Reorders;
  NameSet SequenceComparisons;
  NameSet Sets;
  NameSet FixedSize;
  /// Functions and methods that give a container's extent, and its iterators.
  NameSet SizeQueries;
  NameSet IteratorAccessors;
  NameSet ElementAccessors;
  /// Methods that change a container but put nothing into it.
  NameSet Emptiers;
  /// Words that mark a function as stepping through a result.
  NameSet CursorWords;
  /// Words that mark a function as making a range out of its arguments.
  NameSet RangeWords;
  std::vector<PositionSearch> PositionSearches;
  /// Types whose const methods may answer differently each time.
  NameSet Changing;
  /// Templates whose `==` does not depend on that of their arguments.
  NameSet ComparedByAddress;
  /// Functions whose result depends on their arguments alone.
  NameSet Pure;
  /// Functions that pass their first argument on.
  NameSet Forwarders;
  /// Algorithms that write through the iterator that they are given last.
  NameSet Copies;
  /// Functions that make an iterator that adds to a container.
  NameSet Inserters;
  /// Macros of logging libraries that are named like a framework's assertions.
  Pattern LoggingChecks;
  /// Functions that the linker calls in place of others.
  Pattern LinkTimeWrappers;
};

const LibraryTable &libraryTable();

/// Whether \p Path, a system header, belongs to the C library or the compiler.
bool isCLibraryHeader(llvm::StringRef Path);

/// Whether \p Path is one of the headers that vacuity installs.
bool isOwnHeader(llvm::StringRef Path);

} // namespace vacuity

#endif
