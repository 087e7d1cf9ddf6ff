// Writes the JSON report, and reads it back. Each `map` serves both ways.

#include "lib/report/Formats.h"
#include "lib/support/Failure.h"

using namespace llvm;

namespace vacuity::report {

/// The fields of an object within another.
struct Analysed {
  Counts &Of;
};
struct LeftOut {
  Counts &Of;
};
struct AssertionPlace {
  Position &At;
};

namespace {

constexpr int Version = 1;

struct Writer {
  template <class T> void field(StringLiteral Name, const T &Data) {
    Fields[Name] = Data;
  }
  /// One that is left out if it has its default value.
  template <class T> void extra(StringLiteral Name, const T &Data) {
    if (Data != T())
      field(Name, Data);
  }
  void choice(StringLiteral Name, bool Holds, StringRef Yes, StringRef No) {
    Fields[Name] = Holds ? Yes : No;
  }

  json::Object Fields;
};

/// A report of an earlier release may lack any field.
struct Reader {
  template <class T> void field(StringRef Name, T &Data) {
    if (const json::Value *Value = Fields.get(Name);
        Value && !Value->getAsNull())
      IsSound &= fromJSON(*Value, Data, Unnamed);
  }
  template <class T> void extra(StringRef Name, T &Data) { field(Name, Data); }
  void choice(StringRef Name, bool &Holds, StringRef Yes, StringRef /*No*/) {
    if (const auto Word = Fields.getString(Name))
      Holds = *Word == Yes;
  }

  const json::Object &Fields;
  json::Path Unnamed;
  bool IsSound = true;
};

template <class IO> void map(IO &Each, Position &At) {
  Each.field("file", At.File);
  Each.field("line", At.Line);
  Each.field("column", At.Column);
  // Mostly it is the same.
  unsigned Character = At.Character == At.Column ? 0 : At.Character;
  Each.extra("character", Character);
  if constexpr (std::is_same_v<IO, Reader>)
    At.Character = Character == 0 ? At.Column : Character;
}

template <class IO> void map(IO &Each, ReportedNote &N) {
  map(Each, N.At);
  Each.field("message", N.Message);
}

template <class IO> void map(IO &Each, Edit &E) {
  unsigned Length = E.End.Offset - E.Begin.Offset;
  map(Each, E.Begin);
  Each.field("offset", E.Begin.Offset);
  Each.field("length", Length);
  Each.field("end_line", E.End.Line);
  Each.field("end_character", E.End.Character);
  Each.field("text", E.Text);
  if constexpr (std::is_same_v<IO, Reader>)
    E.End.Offset = E.Begin.Offset + Length;
}

template <class IO> void map(IO &Each, ReportedFinding &F) {
  map(Each, F.At);
  Each.field("check", F.Check);
  Each.choice("level", F.IsError, "error", "warning");
  Each.choice("rank", F.IsDefect, "defect", "weakness");
  Each.field("fails", F.Fails);
  Each.field("message", F.Message);
  Each.field("test", F.Test);
  Each.field("fingerprint", F.Fingerprint);
  Each.field("notes", F.Notes);
  Each.field("fix", F.Fix);
  Each.extra("source_line", F.SourceLine);
  Each.extra("excerpt", F.Excerpt);
  Each.extra("excerpt_line", F.ExcerptLine);
  Each.extra("line_hash", F.LineHash);
  Each.extra("cause", F.Cause);
  Each.extra("remedy", F.Remedy);
}

template <class IO> void map(IO &Each, Suppression &S) {
  map(Each, S.Comment);
  Each.field("check", S.Hidden.Check);
  Each.field("test", S.Hidden.Test);
  Each.field("reason", S.Reason);
}

template <class IO> void map(IO &Each, Gap &G) {
  Each.field("file", G.File);
  Each.field("cause", G.Cause);
}

template <class IO> void map(IO &Each, Notice &N) {
  Each.field("kind", N.Kind);
  Each.field("file", N.File);
  Each.field("message", N.Message);
  if (N.Kind != WeakenedTest)
    return Each.extra("line", N.Line);
  Each.field("line", N.Line);
  Each.field("test", N.Test);
  Each.field("fails", N.Fails);
}

template <class IO> void map(IO &Each, AssertionPlace &Place) {
  Each.field("file", Place.At.File);
  Each.field("line", Place.At.Line);
}

template <class IO> void map(IO &Each, Proof &P) {
  AssertionPlace Assertion{P.Assertion};
  map(Each, P.At);
  Each.field("test", P.Test);
  Each.field("test_file", P.TestAt.File);
  Each.field("test_line", P.TestAt.Line);
  Each.field("description", P.Description);
  Each.field("break", P.Break);
  Each.field("assertion", Assertion);
}

template <class IO> void map(IO &Each, ListedBreak &B) {
  map(Each, B.At);
  Each.field("id", B.Name);
  Each.field("kind", B.Kind);
  Each.field("description", B.Description);
  Each.field("edits", B.Edits);
  Each.extra("outcome", B.Outcome);
  if (!B.Outcome.empty())
    Each.field("tests", B.Tests);
  Each.extra("patch", B.Patch);
  Each.extra("reached_by", B.ReachedBy);
  Each.extra("output", B.Output);
}

template <class IO> void map(IO &Each, Analysed &Counted) {
  Each.field("files", Counted.Of.Files);
  Each.field("tests", Counted.Of.Tests);
  Each.field("assertions", Counted.Of.Assertions);
}

template <class IO> void map(IO &Each, LeftOut &Counted) {
  Each.field("skipped", Counted.Of.Skipped);
  Each.field("excluded", Counted.Of.Excluded);
  Each.field("unaffected", Counted.Of.Unaffected);
}

constexpr std::array<StringLiteral, 3> SubjectNames{"findings", "list",
                                                    "break"};

} // namespace

template <class T>
using IfMapped = decltype(map(std::declval<Writer &>(), std::declval<T &>()));

/// LLVM finds these two by the namespace of their type, also within a list.
template <class T, class = IfMapped<T>>
static json::Value toJSON(const T &Data) {
  Writer Each;
  map(Each, const_cast<T &>(Data));
  return std::move(Each.Fields);
}

template <class T, class = IfMapped<T>>
static bool fromJSON(const json::Value &Value, T &Data, json::Path Unnamed) {
  if (!Value.getAsObject())
    return false;
  Reader Each{*Value.getAsObject(), Unnamed};
  map(Each, Data);
  return Each.IsSound;
}

void writeJson(const Report &R, const json::Value *Shard, json::OStream &Out) {
  const auto WriteList = [&](StringRef Name, const auto &Items) {
    Out.attributeArray(Name, [&] {
      for (const auto &Item : Items)
        Out.value(Item);
    });
  };
  Counts Counted = R.Counted;
  Out.objectBegin();
  Out.attribute("analysed", Analysed{Counted});
  Out.attribute("base",
                R.Base.empty() ? json::Value(nullptr) : json::Value(R.Base));
  WriteList("findings", R.Findings);
  Out.attribute("left_out", LeftOut{Counted});
  WriteList("not_analysed", R.Gaps);
  WriteList("notices", R.Notices);
  Out.attribute("old_findings", Counted.OldFindings);
  if (R.Proofs) {
    Out.attribute("about", SubjectNames[size_t(R.About)]);
    WriteList("proofs", *R.Proofs);
    WriteList("breaks", R.Breaks);
    Out.attributeObject("sources", [&] {
      for (const auto &[File, Its] : R.Sources)
        Out.attribute(File, Its.Digest);
    });
  }
  if (Shard)
    Out.attribute("shard", *Shard);
  WriteList("suppressions", R.Suppressions);
  Out.attribute("version", Version);
  Out.objectEnd();
}

Expected<Report> readJson(const json::Object &Fields) {
  if (!Fields.getArray("findings") || !Fields.getArray("not_analysed") ||
      !Fields.getInteger("version"))
    return failure("it is not a JSON report from vacuity");
  if (Fields.getInteger("version") != Version)
    return failure("it is from a later release of vacuity");
  Report R;
  Analysed Seen{R.Counted};
  LeftOut Unseen{R.Counted};
  json::Path::Root Unnamed;
  Reader Each{Fields, Unnamed};
  Each.field("analysed", Seen);
  Each.field("base", R.Base);
  Each.field("findings", R.Findings);
  Each.field("left_out", Unseen);
  Each.field("not_analysed", R.Gaps);
  Each.field("notices", R.Notices);
  Each.field("old_findings", R.Counted.OldFindings);
  if (Fields.get("proofs"))
    Each.field("proofs", R.Proofs.emplace());
  Each.field("breaks", R.Breaks);
  Each.field("suppressions", R.Suppressions);
  if (const auto *About =
          find(SubjectNames, Fields.getString("about").value_or(""));
      About != SubjectNames.end())
    R.About = Subject(About - SubjectNames.begin());
  if (const json::Object *Sources = Fields.getObject("sources"))
    for (const auto &[File, Digest] : *Sources)
      Each.IsSound &= fromJSON(Digest, R.Sources[File.str()].Digest, Unnamed);
  if (!Each.IsSound)
    return failure("one of its fields has the wrong type");
  return R;
}

} // namespace vacuity::report
