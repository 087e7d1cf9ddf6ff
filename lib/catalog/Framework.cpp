#include "lib/catalog/Framework.h"

#include "llvm/ADT/STLExtras.h"

#include <array>

using namespace llvm;

namespace vacuity {

bool Macro::isFatal() const { return Owner->Fatal.matches(Name); }

bool Macro::isDistinctive() const { return Owner->Distinctive.matches(Name); }

Framework::Framework(FrameworkTable Table) : FrameworkTable(std::move(Table)) {
  for (const MacroRow &Row : Macros)
    for (const std::string &MacroName : expandNames(Row.Names)) {
      auto &Entry = *MacrosByName.try_emplace(MacroName).first;
      Entry.second = {Entry.first(), this, Row.Is, Row.Claims,
                      Row.NameArgument};
    }
}

const Macro *Framework::findMacro(StringRef MacroName) const {
  const auto Found = MacrosByName.find(MacroName);
  return Found == MacrosByName.end() ? nullptr : &Found->second;
}

bool Framework::ownsFile(StringRef Path) const {
  return any_of(FileHints,
                [&](StringRef Hint) { return Path.contains(Hint); }) &&
         Files.matches(Path);
}

ArrayRef<const Framework *> allFrameworks() {
  static const std::array<const Framework *, 6> All = {
      &googleTest(), &catch2(), &doctest(), &boostTest(), &unity(), &cmocka()};
  return All;
}

const Framework *frameworkOfFile(StringRef Path) {
  for (const Framework *Candidate : allFrameworks())
    if (Candidate->ownsFile(Path))
      return Candidate;
  return nullptr;
}

} // namespace vacuity
