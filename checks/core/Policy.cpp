#include "checks/core/Policy.h"

#include "checks/core/Module.h"
#include "lib/catalog/Breaks.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace vacuity {

Expected<std::vector<std::string>> parseFailOn(StringRef List) {
  constexpr StringLiteral Allowed =
      "expected some of defect, weakness, weakened-test and the checks' names";
  SmallVector<StringRef> Words;
  SplitString(List, Words, ",; \t\n");
  if (Words.empty())
    return make_error<StringError>("it is empty; " + Allowed,
                                   inconvertibleErrorCode());
  std::vector<std::string> Names;
  for (const StringRef Word : Words) {
    const std::string Check =
        (Word.starts_with("vacuity-") ? "" : "vacuity-") + Word.str();
    if (Word == "defect" || Word == "weakness" || Word == "weakened-test")
      Names.push_back(Word.str());
    else if (nearestCheck(Check) == Check || isProveFinding(Check))
      Names.push_back(Check);
    else
      return make_error<StringError>("'" + Word + "' is unknown; " + Allowed,
                                     inconvertibleErrorCode());
  }
  return Names;
}

Policy::Policy(ModelOptions::Lookup Get) {
  const auto Reject = [&](StringRef Name, StringRef Value, StringRef Why) {
    Errors.push_back(formatv(
        "invalid value '{0}' for option 'vacuity.{1}': {2}", Value, Name, Why));
  };

  const std::string Rank = Get("Rank", "weakness");
  Rules.OnlyDefects = StringRef(Rank).trim() == "defect";
  if (!Rules.OnlyDefects && StringRef(Rank).trim() != "weakness")
    Reject("Rank", Rank, "expected defect or weakness");

  const std::string Words = Get("ReasonWords", utostr(Rules.Reasons.Words));
  if (StringRef(Words).trim().getAsInteger(10, Rules.Reasons.Words) ||
      Rules.Reasons.Words == 0) {
    Reject("ReasonWords", Words, "expected a whole number from 1 up");
    Rules.Reasons = {};
  }

  const auto GetRegex = [&](StringRef Name) {
    std::string Value = Get(Name, "");
    if (std::string Why; !Value.empty() && !Regex(Value).isValid(Why))
      Reject(Name, std::exchange(Value, ""),
             Why + "; expected a POSIX extended regular expression");
    return Value;
  };
  Rules.Reasons.Pattern = GetRegex("ReasonPattern");

  if (const std::string List = Get("FailOn", ""); !List.empty())
    if (Error E = parseFailOn(List).moveInto(FailOn))
      Reject("FailOn", List, toString(std::move(E)));

  UnbuiltFiles = Pattern(StringRef(GetRegex("UnbuiltFiles")));
}

} // namespace vacuity
