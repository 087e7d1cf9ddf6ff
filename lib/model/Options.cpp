#include "lib/model/Options.h"

#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace vacuity {

static constexpr StringLiteral DefaultTestFiles =
    "(^|/)([Uu]nit[-_]?)?[Tt]est(s|suite)?/"
    "|(^|/)tests?([-_][^/]*)?\\.[^/]*$"
    "|[-_.](unit)?tests?\\.[^/]*$"
    "|[a-z0-9]Tests?\\.[^/]*$"
    "|(^|[-_/])test[-_]?(util|helper)s?\\.[^/]*$";

std::vector<std::string> splitList(StringRef Value) {
  SmallVector<StringRef> Parts;
  Value.split(Parts, ';');
  std::vector<std::string> Items;
  for (const StringRef Part : Parts)
    if (!Part.trim().empty())
      Items.push_back(Part.trim().str());
  return Items;
}

/// An empty or wrong pattern gives a Regex that matches nothing.
static Regex compile(StringRef Name, StringRef Pattern,
                     std::vector<std::string> &Errors) {
  if (Pattern.empty())
    return {};
  Regex Compiled(Pattern);
  std::string Why;
  if (!Compiled.isValid(Why))
    Errors.push_back(
        formatv("invalid value '{0}' for option 'vacuity.{1}': "
                "{2}; expected a POSIX extended regular expression",
                Pattern, Name, Why));
  return Compiled;
}

ModelOptions::ModelOptions(Lookup Get)
    : TestMacros(splitList(Get("TestMacros", ""))),
      TestFunctions(splitList(Get("TestFunctions", ""))),
      AssertionMacros(splitList(Get("AssertionMacros", ""))),
      AssertionFunctions(splitList(Get("AssertionFunctions", ""))),
      TestFiles(
          compile("TestFiles", Get("TestFiles", DefaultTestFiles), Errors)),
      ExcludeFiles(compile("ExcludeFiles", Get("ExcludeFiles", ""), Errors)) {}

bool ModelOptions::isTestPath(StringRef Path) const {
  return TestFiles.isValid() && TestFiles.match(Path);
}

bool ModelOptions::isExcluded(StringRef Path) const {
  return ExcludeFiles.isValid() && ExcludeFiles.match(Path);
}

} // namespace vacuity
