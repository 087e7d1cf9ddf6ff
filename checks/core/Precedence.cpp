#include "checks/core/Precedence.h"

#include "clang/Basic/SourceManager.h"

#include <set>

using namespace clang;
using namespace llvm;

namespace vacuity {

namespace {

enum class Where : uint8_t {
  /// Anywhere in the test that the other finding is about.
  SameTest,
  SamePlace,
  /// At Finding::MeantFor. If that finding has a stated reason, this one has
  /// another cause, and stands.
  MeantFor,
};

struct Rule {
  StringRef Yields;
  StringRef To;
  Where At;
};

} // namespace

static constexpr Rule Rules[] = {
    {"commented-out-assertion", "no-assertion", Where::SameTest},
    {"duplicate-assertion", "tautology", Where::SamePlace},
    {"duplicate-assertion", "tautology", Where::MeantFor},
    {"duplicate-assertion", "untouched-value", Where::SamePlace},
    {"duplicate-test", "no-assertion", Where::SameTest},
    {"partial-comparison", "tautology", Where::SamePlace},
    {"unchecked-result", "no-assertion", Where::SameTest},
    {"unchecked-result", "tautology", Where::MeantFor},
    {"unreachable-assertion", "no-assertion", Where::SameTest},
    {"untouched-value", "tautology", Where::SamePlace},
    {"unused-input", "no-assertion", Where::SameTest},
    {"unused-input", "tautology", Where::MeantFor},
    {"unused-input", "unchecked-result", Where::SamePlace},
    {"unused-input", "unregistered-test", Where::SameTest},
};

static StringRef shortName(const Finding &F) {
  return StringRef(F.Check).split('-').second;
}

void keepOneForEachDefect(std::vector<Finding> &Findings,
                          const SourceManager &SM,
                          function_ref<bool(const Finding &)> IsSuppressed) {
  using Key = std::tuple<std::string, Where, std::string, SourceLocation>;
  const auto KeyOf = [&](StringRef Check, Where At, const Finding &F,
                         SourceLocation Place) {
    return At == Where::SameTest
               ? Key(Check.str(), At, F.TestKey, SourceLocation())
               : Key(Check.str(), At, "", SM.getFileLoc(Place));
  };
  std::set<Key> Spoken;
  for (const Finding &F : Findings) {
    if (F.isOnlyExcused())
      continue;
    Spoken.insert(KeyOf(shortName(F), Where::SamePlace, F, F.Location));
    if (F.IsAboutWholeTest)
      Spoken.insert(KeyOf(shortName(F), Where::SameTest, F, {}));
    if (!IsSuppressed(F))
      Spoken.insert(KeyOf(shortName(F), Where::MeantFor, F, F.Location));
  }
  erase_if(Findings, [&](const Finding &F) {
    return any_of(Rules, [&](const Rule &R) {
      const SourceLocation Place =
          R.At == Where::MeantFor ? F.MeantFor : F.Location;
      return R.Yields == shortName(F) && Place.isValid() &&
             Spoken.count(KeyOf(R.To, R.At, F, Place)) != 0;
    });
  });
}

} // namespace vacuity
