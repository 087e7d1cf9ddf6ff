#include "lib/prove/breaks/Scope.h"

#include "lib/gate/findings/Identity.h"
#include "lib/support/Paths.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace vacuity::prove {
namespace {

struct ChangedFile {
  /// The base's text without its layout and comments.
  std::string BaseCode;
  /// The spans of the lines that are new or altered. Where lines were removed,
  /// the span is empty.
  std::vector<std::pair<unsigned, unsigned>> Spans;

  bool touches(unsigned Begin, unsigned End) const {
    return any_of(Spans, [&](const auto &Span) {
      return Span.first < End && Begin < Span.second;
    });
  }
  bool hadCode(StringRef Text) const {
    return StringRef(BaseCode).contains(gate::normaliseCode(Text));
  }
};

} // namespace

static Expected<ChangedFile> compare(StringRef Base, const SourceText &Now,
                                     const Workbench &Bench) {
  Expected<std::string> Hunks = Bench.diff(Base, Now.Text, 0);
  if (!Hunks)
    return Hunks.takeError();
  ChangedFile Changed{gate::normaliseCode(Base), {}};
  for (const StringRef Line : split(*Hunks, '\n')) {
    if (!Line.starts_with("@@ "))
      continue;
    // As in "@@ -3,2 +3,4 @@", where a count of 1 is left out.
    const auto [First, Count] =
        Line.split('+').second.split(' ').first.split(',');
    unsigned Start = 0;
    unsigned Lines = 1;
    to_integer(First, Start);
    to_integer(Count, Lines);
    Start += Lines == 0;
    Changed.Spans.emplace_back(Now.startOf(Start), Now.startOf(Start + Lines));
  }
  return Changed;
}

Expected<Scope> findScope(Workbench &Bench, const Inventory &Sites) {
  gate::Workspace &WS = *Bench.WS;
  Scope In;
  std::map<std::string, ChangedFile> Changes;
  for (const std::string &Path : WS.Proj.Diff.Paths) {
    if (!(isSourceFile(Path) || isHeaderFile(Path)) || !isOwnFile(WS, Path))
      continue;
    const std::string File = WS.shown(Path);
    const auto Base = WS.Base->FS->getBufferForFile(WS.originOf(Path));
    const StringRef BaseText = Base ? (*Base)->getBuffer() : "";
    const SourceText &Now = Bench.source(File);
    ChangedFile &Changed = Changes[File];
    if (Error E = compare(BaseText, Now, Bench).moveInto(Changed))
      return E;
    // A new file stays when the change is undone, as the build may name it.
    if (Base && !Changed.Spans.empty() &&
        !is_contained(Sites.TestFiles, File) &&
        !WS.configFor(Path).Model.isTestPath(File) &&
        Changed.BaseCode != gate::normaliseCode(Now.Text))
      In.Altered.push_back({File, BaseText.str(), Changed.Spans.front().first});
  }

  // The change of the function around \p P, unless only its layout differs.
  const auto ChangeAround = [&](const Probe &P) -> const ChangedFile * {
    const auto Known = Changes.find(P.File);
    return Known != Changes.end() &&
                   Known->second.touches(P.ScopeBegin, P.ScopeEnd) &&
                   !Known->second.hadCode(StringRef(Bench.source(P.File).Text)
                                              .slice(P.ScopeBegin, P.ScopeEnd))
               ? &Known->second
               : nullptr;
  };
  const auto IsNamed = [&](const Probe &P) {
    return WS.Proj.isInScope(Bench.pathOf(P.File));
  };
  for (const TestSite &T : Sites.Tests) {
    const ChangedFile *Changed = ChangeAround(T.Entry);
    In.Tests.push_back(IsNamed(T.Entry) && (!WS.Base || Changed));
    In.NewTests.push_back(
        Changed &&
        !Changed->hadCode(StringRef(Bench.source(T.Entry.File).Text)
                              .slice(T.Entry.ScopeBegin, T.Entry.Open)));
  }
  for (const Break &B : Sites.Breaks) {
    const ChangedFile *Changed = ChangeAround(B.At);
    In.Breaks.push_back(
        IsNamed(B.At) &&
        (!WS.Base ||
         (Changed && (B.isOfBody() || Changed->touches(B.Begin, B.End)))));
  }
  return In;
}

} // namespace vacuity::prove
