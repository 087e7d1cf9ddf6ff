#include "lib/gate/findings/weakening/LooserIndex.h"

#include "lib/gate/findings/weakening/Looseness.h"
#include "lib/gate/findings/weakening/Substrings.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace vacuity::gate {

using Kind = Condition::Kind;

bool loosens(const Demand &Old, const Demand &New) {
  return (Old.After == New.After || !isVariable(Old.What.Subject)) &&
         isLooser(Old.What, New.What);
}

LooserIndex::LooserIndex(std::vector<const Demand *> Demands)
    : All(std::move(Demands)) {
  for (size_t Place = 0; Place < All.size(); ++Place) {
    if (All[Place]->What.Is == Kind::AnyOf)
      Choices.insert(Place);
    forEachShelf(Place, [&](Shelf &On, double Number, StringRef Text) {
      On.ByNumber.emplace(Number, Place);
      On.ByText[Text].insert(Place);
    });
  }
}

void LooserIndex::remove(size_t Place) {
  Choices.erase(Place);
  forEachShelf(Place, [&](Shelf &On, double Number, StringRef Text) {
    On.ByNumber.erase({Number, Place});
    On.ByText[Text].erase(Place);
    if (On.ByText[Text].empty())
      On.ByText.erase(Text);
  });
}

void LooserIndex::forEachShelf(
    size_t Place, function_ref<void(Shelf &, double, StringRef)> Visit) {
  const Demand &D = *All[Place];
  const bool IsChoice = D.What.Is == Kind::AnyOf;
  for (const Condition &C :
       IsChoice ? ArrayRef(D.What.Alternatives) : ArrayRef(D.What)) {
    const double Number = C.Number.value_or(0);
    const auto Under = [&](StringRef Code, StringRef Text) {
      const Form Its{
          C.Is,        C.Types.empty() ? StringRef() : C.Types.front(),
          IsChoice,    C.Number.has_value(),
          Number == 0, Text.starts_with("\"")};
      Visit(Shelves[{Code, std::nullopt}][Its], Number, Text.trim('"'));
      if (isVariable(Code))
        Visit(Shelves[{Code, D.After}][Its], Number, Text.trim('"'));
    };
    Under(C.Subject, C.Object);
    if (C.Is == Kind::Near)
      Under(C.Object, C.Subject);
  }
}

std::vector<size_t> LooserIndex::candidatesFor(const Condition &Old,
                                               std::optional<StringRef> After) {
  // `status.code()` is also judged by what is said of `status`.
  std::vector<Shelf *> Those;
  for (StringRef Code = Old.Subject;; Code = Code.rsplit('.').first) {
    if (const auto At = Shelves.find({Code, After}); At != Shelves.end())
      for (Shelf &Each : make_second_range(At->second))
        if (!Each.ByText.empty())
          Those.push_back(&Each);
    if (!Code.contains('.'))
      break;
  }

  std::vector<size_t> Places;
  const auto AddFirst = [&](const std::set<size_t> &Alike) {
    Places.push_back(*Alike.begin());
  };
  const StringRef Text = Old.Object;
  for (Shelf *On : Those) {
    if (const auto At = On->ByText.find(Text.trim('"')); At != On->ByText.end())
      AddFirst(At->second);
    if (Text.starts_with("\""))
      forEachKeyIn(Text, On->ByText, AddFirst);
  }
  const double Number = Old.Number.value_or(0);
  for (const Shelf *On : Those) {
    const auto &Sorted = On->ByNumber;
    const auto Same = Sorted.lower_bound({Number, 0});
    for (const auto At : {Same, Sorted.upper_bound({Number, SIZE_MAX}),
                          Same == Sorted.begin() ? Same : std::prev(Same)})
      if (At != Sorted.end())
        Places.push_back(At->second);
  }
  for (const Shelf *On : Those) {
    Places.push_back(On->ByNumber.begin()->second);
    Places.push_back(On->ByNumber.rbegin()->second);
    AddFirst(On->ByText.begin()->second);
    AddFirst(On->ByText.rbegin()->second);
  }
  return Places;
}

template <class Range, class Predicate>
static std::optional<size_t> firstOf(const Range &Places, Predicate Fits) {
  const auto At = find_if(Places, Fits);
  return At == Places.end() ? std::nullopt : std::optional(*At);
}

std::optional<size_t> LooserIndex::find(const Demand &Old) {
  const auto Fits = [&](size_t Place) { return loosens(Old, *All[Place]); };
  if (Old.What.Is != Kind::AnyOf)
    return firstOf(
        candidatesFor(Old.What, isVariable(Old.What.Subject)
                                    ? std::optional<StringRef>(Old.After)
                                    : std::nullopt),
        Fits);

  // A looser choice allows each of the alternatives, and one of them is likely
  // to tell it from all others.
  for (const Condition &One : Old.What.Alternatives) {
    const std::optional<size_t> Allows =
        firstOf(candidatesFor(One, std::nullopt), [&](size_t Place) {
          return Choices.count(Place) != 0 && isLooser(One, All[Place]->What);
        });
    if (!Allows || Fits(*Allows))
      return Allows;
  }
  return firstOf(Choices, Fits);
}

} // namespace vacuity::gate
