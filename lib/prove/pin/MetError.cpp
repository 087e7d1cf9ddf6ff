#include "lib/prove/pin/MetError.h"

#include "lib/catalog/Errors.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Demangle/Demangle.h"

using namespace llvm;

namespace vacuity::prove {
namespace {

class NoteReader {
public:
  NoteReader(const PinSite &Site, ArrayRef<SiteNotes> Runs)
      : Site(Site), Runs(Runs) {}

  MetError read(const std::set<std::string> &Classes);

private:
  std::vector<std::string> valuesOf(unsigned Field) const;
  std::string onlyValueOf(unsigned Field,
                          function_ref<std::string(StringRef)> Shown);
  void readText(unsigned Field, const Detail &Of);
  void readCode(unsigned Field, const Detail &Of);
  void readType(const std::set<std::string> &Classes);
  void meetsSeveral(ArrayRef<std::string> Errors);

  const PinSite &Site;
  ArrayRef<SiteNotes> Runs;
  MetError Met;
  std::vector<std::string> Seen;
  std::optional<Pin> Text;
  bool SawText = false;
};

} // namespace

/// As a test would write it.
static std::string typeName(StringRef Mangled) {
  std::string Name = demangle(("_ZTS" + Mangled.ltrim('*')).str());
  for (const StringRef Noise : {"typeinfo name for ", "(anonymous namespace)::",
                                "__cxx11::", "__1::", "[abi:cxx11]"})
    for (size_t At = 0; (At = Name.find(Noise)) != std::string::npos;)
      Name.erase(At, Noise.size());
  return Name;
}

std::vector<std::string> NoteReader::valuesOf(unsigned Field) const {
  std::set<std::string> Values;
  for (const SiteNotes &Run : Runs)
    if (const auto Found = Run.find(Field); Found != Run.end())
      Values.insert(Found->second.begin(), Found->second.end());
  return {Values.begin(), Values.end()};
}

void NoteReader::meetsSeveral(ArrayRef<std::string> Errors) {
  if (Met.Declined.empty())
    Met.Declined = "it meets several errors (" + report::listSome(Errors) +
                   "); give each case an expectation of its own";
}

std::string
NoteReader::onlyValueOf(unsigned Field,
                        function_ref<std::string(StringRef)> Shown) {
  std::vector<std::string> Values = valuesOf(Field);
  for (std::string &Value : Values)
    Value = Shown(Value);
  if (Values.size() > 1)
    meetsSeveral(Values);
  return Values.size() == 1 ? Values.front() : "";
}

void NoteReader::readText(unsigned Field, const Detail &Of) {
  std::vector<std::string> All;
  for (const SiteNotes &Run : Runs) {
    const auto Found = Run.find(Field);
    if (Found == Run.end())
      continue;
    const size_t First = All.size();
    for (const std::string &Each : Found->second)
      All.push_back(Field == LastWords ? lastWordsOf(Each) : Each);
    const ArrayRef<std::string> Own = ArrayRef(All).drop_front(First);
    if (!all_of(Own,
                [&](StringRef M) { return isSameMessage(M, Own.front()); }))
      meetsSeveral(to_vector(map_range(Own, stringLiteral)));
  }
  if (All.empty() || All.front().empty())
    return;
  if (!std::exchange(SawText, true))
    Seen.push_back(stringLiteral(All.front()));
  if (StableText Stable = stableTextOf(All); !Text && !Stable.Text.empty())
    Text = {Of, "", std::move(Stable)};
}

void NoteReader::readCode(unsigned Field, const Detail &Of) {
  const bool IsOwnCategory = !valuesOf(OwnCategory + Field).empty();
  bool IsNamed = false;
  const std::string Value = onlyValueOf(Field, [&](StringRef Number) {
    const auto Named = find_if(Of.Names, [&](const NamedValue &Each) {
      return itostr(Each.Value) == Number;
    });
    IsNamed = Named != Of.Names.end() && !IsOwnCategory;
    if (IsNamed && Of.Kind == Detail::Number)
      for (const NamedValue &Other :
           make_range(std::next(Named), Of.Names.end()))
        if (Other.Value == Named->Value && Other.Name != Named->Name)
          Met.Declined = "its code " + Number.str() + " may be '" +
                         Named->Name + "' or '" + Other.Name +
                         "'; assert the one that is meant";
    return IsNamed ? Named->Name : Number.str();
  });
  if (Value.empty() || (Of.Kind == Detail::Predicate && Value == "0"))
    return;
  if (Of.Kind == Detail::Predicate) {
    Seen.push_back(Of.Access.substr(Of.Access.rfind('.') + 1));
    return Met.Pins.push_back({{Of.Kind, Of.Access}, "", {}});
  }
  Seen.push_back((Of.Kind == Detail::Errno ? "errno "
                  : IsNamed                ? ""
                                           : "code ") +
                 Value);
  if (IsOwnCategory)
    readText(OwnCategory + Field, {Detail::String, Of.Access + ".message()"});
  // A bare number tells a reader nothing, and may be another elsewhere.
  if (IsNamed || (Of.Kind == Detail::Number && !Of.Access.empty()))
    Met.Pins.push_back({{Of.Kind, Of.Access}, Value, {}});
}

void NoteReader::readType(const std::set<std::string> &Classes) {
  const std::string Thrown = onlyValueOf(MangledType, typeName);
  const std::string Standard =
      onlyValueOf(StandardType, [](StringRef Name) { return Name.str(); });
  Seen.push_back(Thrown);
  const bool IsRoot =
      Site.TypeName.empty() || errorTable().Roots.contains(Site.TypeName);
  const bool IsBuiltIn =
      Standard.empty() && Classes.count(Thrown) == 0 &&
      Regex("^(char const\\*|(unsigned )?(int|long))$").match(Thrown);
  if (Classes.count(Thrown) != 0 || IsBuiltIn)
    Met.Type = Thrown;
  else if (IsRoot)
    Met.Type = Standard;
  if (Met.Type == Site.TypeName || Site.Kind == PinSite::Handler)
    Met.Type.clear();
  readText(Message, {Detail::CString, ".what()"});
}

MetError NoteReader::read(const std::set<std::string> &Classes) {
  if (any_of(Runs, [](const SiteNotes &Run) { return Run.empty(); })) {
    Met.Declined =
        all_of(Runs, [](const SiteNotes &Run) { return Run.empty(); })
            ? "it meets no error, since it never ran"
            : "it ran only in some runs";
    return Met;
  }
  if (!valuesOf(NoError).empty()) {
    Met.Declined = "it does not always meet an error";
    return Met;
  }
  if (Site.Kind == PinSite::Death) {
    readText(LastWords, {Detail::String, ""});
    Met.IsSilentDeath = !SawText;
  } else if (Site.Kind != PinSite::Result) {
    readType(Classes);
  }

  std::vector<std::pair<unsigned, const Detail *>> Texts;
  for (const auto &[Field, Of] : enumerate(Site.Details))
    if (Of.Kind == Detail::String || Of.Kind == Detail::CString)
      Texts.emplace_back(Field, &Of);
    else
      readCode(Field, Of);
  for (const auto &[Field, Of] : Texts)
    readText(Field, {Of->Kind, Of->Access});
  // One code says as much as all the ways to ask for it.
  if (const auto Best = find_if(
          Met.Pins, [](const Pin &P) { return P.Of.Kind != Detail::Number; });
      !Met.Pins.empty())
    Met.Pins = {Best == Met.Pins.end() ? Met.Pins.front() : *Best};
  if (Text)
    Met.Pins.push_back(*Text);

  if (Met.Declined.empty())
    Met.Description =
        Met.IsSilentDeath ? "a death with no message" : join(Seen, ", ");
  if (Met.Declined.empty() && Met.Pins.empty() && Met.Type.empty())
    Met.Declined = Met.IsSilentDeath ? "there is no message to match"
                   : SawText
                       ? "all of its message may vary between runs or machines"
                       : "the error has no name that the test could use";
  return Met;
}

MetError findMetError(const PinSite &Site, ArrayRef<SiteNotes> Runs,
                      const std::set<std::string> &Classes) {
  return NoteReader(Site, Runs).read(Classes);
}

} // namespace vacuity::prove
