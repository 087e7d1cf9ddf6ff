#include "lib/gate/findings/Baseline.h"

#include "lib/support/Failure.h"
#include "lib/support/Nesting.h"
#include "lib/support/Sorting.h"
#include "lib/support/Utf8.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace vacuity::gate {

static constexpr StringLiteral Format = "vacuity-baseline";
static constexpr int Version = 1;

BaselineEntry BaselineEntry::of(const report::ReportedFinding &F) {
  return {F.At.File, F.testKey(), F.Check, F.Code, F.WasHidden};
}

MatchKey matchKeyOfEntry(const BaselineEntry &E) {
  return {identityOf(E.Check, E.Test, E.Code), E.File, "", E.WasHidden,
          E.IsCovered};
}

std::string BaselineEntry::describe() const {
  return Check + " in " + (Test.empty() ? "" : "'" + Test + "' of ") + File;
}

Error validateBaselineHeading(StringRef Text, StringRef Name) {
  Expected<json::Value> Value = parseJson(Text.ltrim().split('\n').first);
  const json::Object *Heading = Value ? Value->getAsObject() : nullptr;
  if (!Heading || Heading->getString("format") != Format ||
      !Heading->getInteger("version"))
    return failure("'" + Name +
                   "' is not a baseline, as its first line does not state the "
                   "format and its version" +
                   (Value ? "" : " (" + toString(Value.takeError()) + ")") +
                   "; --write-baseline makes a new one");
  if (const int64_t Found = *Heading->getInteger("version"); Found != Version)
    return failure(formatv("the baseline '{0}' has format version {1}, and "
                           "this release reads version {2}; upgrade vacuity",
                           Name, Found, Version));
  return Error::success();
}

static Error parseEntry(StringRef Line, BaselineEntry &Entry) {
  if (Line.starts_with("<<<<<<<"))
    return failure("a merge conflict; keep the lines of both sides, or run "
                   "--write-baseline again");
  Expected<json::Value> Value = parseJson(toUtf8(Line));
  if (!Value)
    return Value.takeError();
  json::Path::Root Root("entry");
  json::ObjectMapper Fields(*Value, Root);
  if (Fields && Fields.map("file", Entry.File) &&
      Fields.map("test", Entry.Test) && Fields.map("check", Entry.Check) &&
      Fields.map("code", Entry.Code) &&
      Fields.mapOptional("hidden", Entry.WasHidden))
    return Error::success();
  return Root.getError();
}

Expected<std::vector<BaselineEntry>> parseBaseline(StringRef Text,
                                                   StringRef Name) {
  if (Error E = validateBaselineHeading(Text, Name))
    return E;
  std::vector<BaselineEntry> Entries;
  const StringRef Heading = Text.ltrim().split('\n').first.trim();
  size_t Number = 0;
  for (const StringRef Line : split(Text, '\n')) {
    ++Number;
    if (Line.trim().empty() || Line.trim() == Heading)
      continue;
    if (Error E = parseEntry(Line.trim(), Entries.emplace_back()))
      return failure(formatv("line {0} of the baseline '{1}' is wrong: {2}; "
                             "delete the line, or write the file again",
                             Number, Name, toString(std::move(E))));
  }
  return Entries;
}

std::string printBaseline(std::vector<BaselineEntry> Entries) {
  sortBy(Entries, [](const BaselineEntry &E) {
    return std::tie(E.File, E.Test, E.Check, E.Code, E.WasHidden);
  });
  std::string Text;
  raw_string_ostream Out(Text);
  Out << json::Object{{"format", Format}, {"version", Version}} << '\n';
  for (const BaselineEntry &Entry : Entries) {
    json::OStream Line(Out);
    Line.object([&] {
      Line.attribute("file", Entry.File);
      Line.attribute("test", Entry.Test);
      Line.attribute("check", Entry.Check);
      Line.attribute("code", Entry.Code);
      if (Entry.WasHidden)
        Line.attribute("hidden", true);
    });
    Out << '\n';
  }
  return Text;
}

} // namespace vacuity::gate
