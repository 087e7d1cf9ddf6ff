#include "lib/catalog/Errors.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace vacuity {

std::string plainName(StringRef Name) {
  SmallVector<std::string> Words = splitWords(Name);
  if (Words.size() > 1 && (Words.front() == "get" || Words.front() == "m"))
    Words.erase(Words.begin());
  return join(Words, "");
}

bool namesSuccess(StringRef Name) {
  static const NameSet Last = "ok okay success noerr noerror esuccess";
  static const NameSet LastTwo = "no_err{,or} err{,or}_none";
  // F_OK and its kin are modes of access(), and NOT_OK is a failure.
  static const NameSet Spoilers = "not no f r w x";
  const SmallVector<std::string> Words = splitWords(Name);
  if (Words.empty())
    return false;
  const std::string Before = Words.size() > 1 ? Words[Words.size() - 2] : "";
  return LastTwo.contains(Before + "_" + Words.back()) ||
         (Last.contains(Words.back()) && !Spoilers.contains(Before));
}

} // namespace vacuity
