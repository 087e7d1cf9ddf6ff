#include "lib/gate/findings/weakening/Looseness.h"

#include "lib/catalog/Errors.h"
#include "lib/project/text/Identity.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FormatVariadic.h"

#include <cmath>

using namespace llvm;

namespace vacuity::gate {

using Kind = Condition::Kind;

void normalise(Condition &C) {
  C.Subject = normaliseCode(C.Subject);
  C.Object = normaliseCode(C.Object);
  for (Condition &Each : C.Alternatives)
    normalise(Each);
}

static bool isBound(Kind Is) {
  return Kind::Less <= Is && Is <= Kind::GreaterEqual;
}

std::string keyOf(const Condition &C) {
  // A constant counts by its value, however it is written.
  const bool IsValue = C.Is <= Kind::GreaterEqual && C.Number;
  std::string Key =
      formatv("{0} {1} {2} {3}", int(C.Is), C.Subject, IsValue ? "" : C.Object,
              C.Types.empty() ? "" : C.Types.front());
  if (C.Number)
    Key += formatv(" {0:e17}", *C.Number);
  for (const Condition &Each : C.Alternatives)
    Key += "|" + keyOf(Each);
  return Key;
}

static bool isWordCharacter(char C) { return isAlnum(C) || C == '_'; }

/// Calls \p Visit with each word of \p Code, and what stands before and after.
template <class Visitor>
static void forEachWord(StringRef Code, Visitor Visit) {
  for (size_t At = 0; At < Code.size();) {
    const StringRef Word = Code.substr(At).take_while(isWordCharacter);
    const size_t End = At + std::max<size_t>(Word.size(), 1);
    Visit(Code.take_front(At), Code.slice(At, End), Code.substr(End));
    At = End;
  }
}

std::string shapeOf(const Condition &C) {
  std::string Shape;
  bool IsInString = false;
  forEachWord(keyOf(C), [&](StringRef Before, StringRef Word, StringRef After) {
    IsInString ^= Word == "\"" && !Before.ends_with("\\");
    const bool IsVariable = !IsInString && isLower(Word.front()) &&
                            !After.starts_with("(") && !Before.ends_with(".") &&
                            !Before.ends_with("->") && !Before.ends_with("::");
    Shape += IsVariable ? "$" : Word;
  });
  return Shape;
}

bool isVariable(StringRef Code) {
  return !Code.empty() && all_of(Code, isWordCharacter);
}

SmallVector<StringRef> callsIn(const Condition &C) {
  SmallVector<StringRef> Names;
  for (const StringRef Code : {StringRef(C.Subject), StringRef(C.Object)})
    forEachWord(Code, [&](StringRef, StringRef Word, StringRef After) {
      if (After.starts_with("(") && isWordCharacter(Word.front()))
        Names.push_back(Word);
    });
  return Names;
}

static bool accepts(const Condition &C, double Value) {
  const double Limit = *C.Number;
  if (Value == Limit)
    return C.Is == Kind::Equal || C.Is == Kind::LessEqual ||
           C.Is == Kind::GreaterEqual;
  return C.Is == Kind::NotEqual ||
         (isBound(C.Is) && (Value < Limit) == (C.Is <= Kind::LessEqual));
}

/// Both compare one subject with constants.
static bool acceptsMore(const Condition &Old, const Condition &New) {
  const auto [Low, High] = std::minmax(*Old.Number, *New.Number);
  // One value from each stretch on which both stay the same.
  const std::array<double, 5> Samples = {-HUGE_VAL, Low, (Low / 2) + (High / 2),
                                         High, HUGE_VAL};
  return all_of(
             Samples,
             [&](double V) { return !accepts(Old, V) || accepts(New, V); }) &&
         any_of(Samples,
                [&](double V) { return !accepts(Old, V) && accepts(New, V); });
}

static bool isLooserComparison(const Condition &Old, const Condition &New) {
  if (Old.Number && New.Number)
    return acceptsMore(Old, New);
  if (Old.Object != New.Object)
    return Old.Is == Kind::Equal && isBound(New.Is);
  Condition Before = Old;
  Condition After = New;
  Before.Number = After.Number = 0.0;
  return acceptsMore(Before, After);
}

/// Whether the string literal \p New is a proper part of \p Old.
static bool isShorterText(StringRef Old, StringRef New) {
  return Old != New &&
         (New.empty() || (Old.starts_with("\"") && New.starts_with("\"") &&
                          Old.contains(New.trim('"'))));
}

static bool isBroaderError(const Condition &Old, const Condition &New) {
  if (!Old.Types.empty() && New.Object.empty() && New.Types.empty())
    return true;
  if (!Old.Types.empty() && !New.Types.empty() &&
      Old.Types.front() != New.Types.front())
    return is_contained(Old.Types, New.Types.front());
  return Old.Types == New.Types && isShorterText(Old.Object, New.Object);
}

bool isLooser(const Condition &Old, const Condition &New) {
  if (New.Is == Kind::AnyOf) {
    const ArrayRef<Condition> Before =
        Old.Is == Kind::AnyOf ? ArrayRef(Old.Alternatives) : ArrayRef(Old);
    StringSet<> Kept;
    if (Before.size() < New.Alternatives.size())
      for (const Condition &Other : New.Alternatives)
        Kept.insert(keyOf(Other));
    return keyOf(Old) != keyOf(New) &&
           all_of(Before, [&](const Condition &One) {
             return Kept.contains(keyOf(One)) ||
                    any_of(New.Alternatives, [&](const Condition &Other) {
                      return isLooser(One, Other);
                    });
           });
  }
  if (New.Is == Kind::Failed)
    return (Old.Is == Kind::Equal || Old.Is == Kind::NotEqual) &&
           StringRef(Old.Subject).starts_with(New.Subject + ".") &&
           (Old.Object == "0"
                ? Old.Is == Kind::NotEqual
                : Old.Is == Kind::Equal && !namesSuccess(Old.Object));
  if (New.Is == Kind::Near && Old.Subject == New.Object)
    return Old.Is == Kind::Equal && Old.Object == New.Subject;
  if (Old.Subject != New.Subject)
    return false;
  switch (New.Is) {
  case Kind::Near:
    if (Old.Is == Kind::Near)
      return Old.Number && Old.Number < New.Number;
    return New.Number != 0.0 &&
           (Old.Is == Kind::Equal ||
            (Old.Is == Kind::Other && Old.Object == New.Object));
  case Kind::Contains:
    return Old.Is == Kind::Equal ||
           (Old.Is == Kind::Contains && isShorterText(Old.Object, New.Object));
  case Kind::Throws:
    return Old.Is == Kind::Throws && isBroaderError(Old, New);
  case Kind::Dies:
    return Old.Is == Kind::Dies && isShorterText(Old.Object, New.Object);
  default:
    return Old.Is <= Kind::GreaterEqual && New.Is <= Kind::GreaterEqual &&
           isLooserComparison(Old, New);
  }
}

} // namespace vacuity::gate
