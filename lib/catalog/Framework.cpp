#include "lib/catalog/Framework.h"

#include "llvm/ADT/STLExtras.h"

#include <array>

using namespace llvm;

namespace vacuity {

bool Macro::isFatal() const { return Owner->Fatal.matches(Name); }

bool Macro::isHomeMade() const {
  return Owner == &plainProgram() && Owner->findMacro(Name) != this;
}

bool Macro::isDistinctive() const { return Owner->Distinctive.matches(Name); }

Framework::Framework(FrameworkTable Table) : FrameworkTable(std::move(Table)) {
  const auto Index = [&](ArrayRef<MacroRow> Rows, StringMap<Macro> &ByName) {
    for (const MacroRow &Row : Rows)
      for (const std::string &Each : expandNames(Row.Names)) {
        auto &Entry = *ByName.try_emplace(Each).first;
        Entry.second = {Entry.first(), this, Row.Is, Row.Claims, Row.Arguments};
      }
  };
  Index(Macros, MacrosByName);
  Index(Functions, FunctionsByName);
  HasConditions = any_of(
      Macros, [](const MacroRow &Row) { return Row.Is == Role::Condition; });
}

static const Macro *findIn(const StringMap<Macro> &ByName, StringRef Name) {
  const auto Found = ByName.find(Name);
  return Found == ByName.end() ? nullptr : &Found->second;
}

const Macro *Framework::findMacro(StringRef MacroName) const {
  return findIn(MacrosByName, MacroName);
}

const Macro *Framework::findFunction(StringRef QualifiedName) const {
  return findIn(FunctionsByName, QualifiedName);
}

bool Framework::ownsFile(StringRef Path) const {
  return any_of(FileHints,
                [&](StringRef Hint) { return Path.contains(Hint); }) &&
         Files.matches(Path);
}

ArrayRef<const Framework *> allFrameworks() {
  static const std::array All = {
      &googleTest(), &catch2Version2(), &catch2(),
      &doctest(),    &boostTest(),      &unity(),
      &cmocka(),     &cppUnit(),        &cppUTest(),
      &criterion(),  &cUnit(),          &libcheck(),
      &qtTest(),     &glib(),           &boostLightweightTest()};
  return All;
}

const Framework *frameworkOfFile(StringRef Path) {
  for (const Framework *Candidate : allFrameworks())
    if (Candidate->ownsFile(Path))
      return Candidate;
  return nullptr;
}

bool isGeneratedFile(StringRef Path) {
  return any_of(allFrameworks(), [&](const Framework *Candidate) {
    return Candidate->GeneratedFiles.matches(Path);
  });
}

} // namespace vacuity
