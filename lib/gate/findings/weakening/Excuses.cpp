#include "lib/gate/findings/weakening/Excuses.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace vacuity::gate {

std::vector<std::string> excusesIn(StringRef Messages) {
  std::vector<std::string> Excuses;
  bool MayGoOn = false;
  for (const StringRef Line : split(Messages, '\n')) {
    StringRef Words = Line.trim();
    const bool Starts = Words.consume_front_insensitive(WeakenedTrailer);
    MayGoOn = Starts || (MayGoOn && !Words.empty() && isSpace(Line.front()));
    if (Starts)
      Excuses.emplace_back(Words.ltrim());
    else if (MayGoOn)
      Excuses.back() += " " + Words.str();
  }
  return Excuses;
}

std::vector<StringRef> reasonsFor(StringRef Name,
                                  ArrayRef<std::string> Excuses) {
  std::vector<StringRef> Reasons;
  // A name may hold colons itself, so the trailer is not split at one.
  for (const StringRef Excuse : Excuses)
    for (const StringRef Quote : {"", "'", "\"", "`"})
      if (StringRef Rest = Excuse;
          Rest.consume_front((Quote + Name + Quote).str()) &&
          !Rest.starts_with("::") &&
          (Rest.empty() || Rest.ltrim().starts_with(":")))
        Reasons.push_back(Rest.ltrim(": \t"));
  return Reasons;
}

} // namespace vacuity::gate
