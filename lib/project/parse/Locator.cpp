#include "lib/project/parse/Locator.h"

#include "lib/project/text/NormalCode.h"
#include "lib/support/Digest.h"
#include "lib/support/Lines.h"
#include "lib/support/Paths.h"
#include "lib/support/Utf8.h"

#include "clang/Basic/FileManager.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

static constexpr size_t LongestShownLine = 500;
static constexpr size_t ContextLength = 60;

const std::string &Locator::nameOf(FileID File) {
  const auto [At, IsNew] = Names.try_emplace(File);
  if (IsNew)
    if (const OptionalFileEntryRef Entry = Sources.getFileEntryRefForID(File)) {
      FileManager &Files = Sources.getFileManager();
      SmallString<256> Path(Entry->getName());
      Files.makeAbsolutePath(Path);
      At->second =
          shownPath(realPath(Files.getVirtualFileSystem(), Path), Root);
    }
  return At->second;
}

report::Position Locator::position(SourceLocation Location) {
  if (Location.isInvalid())
    return {};
  const auto [File, Offset] =
      Sources.getDecomposedLoc(Sources.getFileLoc(Location));
  const unsigned Column = Sources.getColumnNumber(File, Offset);
  StringRef Before =
      Sources.getBufferData(File).slice(Offset - (Column - 1), Offset);
  Before.consume_front("\xEF\xBB\xBF");
  const unsigned Characters = count_if(
      toUtf8(Before), [](unsigned char C) { return (C & 0xC0) != 0x80; });
  return {nameOf(File), Sources.getLineNumber(File, Offset), Column,
          Characters + 1, Offset};
}

std::vector<report::Edit> Locator::describe(ArrayRef<FixItHint> Fix,
                                            const LangOptions &Language) {
  std::vector<report::Edit> Edits;
  for (const FixItHint &Hint : Fix) {
    const CharSourceRange Range =
        Lexer::makeFileCharRange(Hint.RemoveRange, Sources, Language);
    const StringRef Text =
        Hint.InsertFromRange.isValid()
            ? Lexer::getSourceText(Hint.InsertFromRange, Sources, Language)
            : Hint.CodeToInsert;
    // An edit that would change the file's encoding is no certain fix.
    if (Range.isInvalid() || toUtf8(Text) != Text)
      return {};
    const FileID File = Sources.getFileID(Range.getBegin());
    std::string &Digest = Digests[File];
    if (Digest.empty())
      Digest = digest(Sources.getBufferData(File));
    Edits.push_back({position(Range.getBegin()), position(Range.getEnd()),
                     Text.str(), Digest});
  }
  return Edits;
}

static std::string contextOf(StringRef Rest, size_t CodeLength) {
  std::string Letters;
  for (const char C : Rest) {
    if (Letters.size() == CodeLength + ContextLength)
      break;
    if (!isSpace(C))
      Letters += C;
  }
  return digest(Letters);
}

/// Adds the lines of \p Text around \p F, unless they are very long.
static void addExcerpt(StringRef Text, report::ReportedFinding &F) {
  constexpr unsigned LinesAbove = 3;
  constexpr unsigned LinesBelow = 6;
  constexpr size_t Longest = 4 * LongestShownLine;
  // Whatever reaches an edge of this is too long to show.
  const size_t From = F.At.Offset - std::min<size_t>(F.At.Offset, 2 * Longest);
  const std::string Around = withLineFeeds(Text.substr(From, 4 * Longest));
  Text = Around;
  size_t Begin = Text.rfind('\n', F.At.Offset - From) + 1;
  for (F.ExcerptLine = F.At.Line;
       Begin != 0 && F.At.Line - F.ExcerptLine < LinesAbove; --F.ExcerptLine)
    Begin = Text.rfind('\n', Begin - 1) + 1;
  size_t End = Text.find('\n', F.At.Offset - From);
  for (unsigned I = 0; I < LinesBelow && End != StringRef::npos; ++I)
    End = Text.find('\n', End + 1);
  StringRef Lines = Text.slice(Begin, End).rtrim();
  Lines.consume_front("\xEF\xBB\xBF");
  if (Lines.size() <= Longest)
    F.Excerpt = toUtf8(Lines);
}

report::ReportedFinding Locator::describe(const Finding &Found,
                                          const LangOptions &Language) {
  report::ReportedFinding F;
  F.Check = Found.Check;
  F.At = position(Found.Location);
  F.Message = toUtf8(Found.Message);
  F.Test = toUtf8(Found.Test);
  F.TestKey = toUtf8(Found.TestKey);
  F.WasHidden = F.IsError = Found.IsError;
  if (Found.AsWeakness) {
    F.IsDefect = false;
    F.Cause = toUtf8(Found.AsWeakness->Cause);
    F.Remedy = toUtf8(Found.AsWeakness->Remedy);
    F.Callees = Found.AsWeakness->Callees;
  }
  for (const Note &N : Found.Notes)
    F.Notes.push_back({N.Location.isValid() ? position(N.Location) : F.At,
                       toUtf8(N.Message)});
  F.Fix = describe(Found.Fixes, Language);
  if (!Found.HoldsIf.Unused.empty()) {
    F.Proviso = {Found.HoldsIf.Unused};
    append_range(F.Proviso, Found.HoldsIf.Peers);
  }

  const StringRef Text = Sources.getBufferData(
      Sources.getFileID(Sources.getFileLoc(Found.Location)));
  StringRef Line =
      Text.substr(F.At.Offset - (F.At.Column - 1)).take_until([](char C) {
        return C == '\n' || C == '\r';
      });
  Line.consume_front("\xEF\xBB\xBF");
  if (Line.size() <= LongestShownLine)
    F.SourceLine = toUtf8(Line);
  addExcerpt(Text, F);
  const StringRef Code = Lexer::getSourceText(
      CharSourceRange::getTokenRange(Found.Code), Sources, Language);
  F.Code = toUtf8(normaliseCode(Code.empty() ? Line : Code));
  F.Context = contextOf(Text.substr(F.At.Offset), F.Code.size());
  return F;
}

UnitResult Locator::describe(const UnitOutcome &Outcome,
                             const LangOptions &Language) {
  UnitResult Result;
  for (const Finding &Found : Outcome.Findings)
    Result.Findings.push_back(describe(Found, Language));
  for (const SuppressedFinding &S : Outcome.Suppressed)
    Result.Suppressions.push_back(
        {describe(S.Hidden, Language), position(S.Comment), toUtf8(S.Reason)});
  for (const Finding &Found : Outcome.Excused)
    Result.Excused.push_back({describe(Found, Language),
                              position(Found.Location), toUtf8(*Found.Excuse)});
  for (const UnitOutcome::Test &Test : Outcome.Tests) {
    const auto [File, Offset] = Sources.getDecomposedLoc(Test.Location);
    Result.Tests.push_back({toUtf8(Test.Name), nameOf(File), Offset});
  }
  for (const UnitOutcome::Limit &Limit : Outcome.Limits) {
    const report::Position At =
        position(Limit.Location.isValid()
                     ? Limit.Location
                     : Sources.getLocForStartOfFile(Sources.getMainFileID()));
    Result.Limits.push_back(
        {At.File, "line " + utostr(At.Line) + ": " + toUtf8(Limit.Cause)});
  }

  std::map<StringRef, std::vector<unsigned>> Assertions;
  for (const SourceLocation Location : Outcome.Assertions) {
    const auto [File, Offset] = Sources.getDecomposedLoc(Location);
    Assertions[nameOf(File)].push_back(Offset);
  }
  for (auto &[File, Offsets] : Assertions) {
    sort(Offsets);
    Result.Assertions.push_back({File.str(), std::move(Offsets)});
  }
  return Result;
}

} // namespace vacuity
