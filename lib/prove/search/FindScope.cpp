#include "lib/prove/search/FindScope.h"

#include "lib/catalog/Breaks.h"
#include "lib/model/source/Configurations.h"
#include "lib/model/source/TextScan.h"
#include "lib/project/text/NormalCode.h"
#include "lib/prove/sites/Survey.h"
#include "lib/support/Failure.h"
#include "lib/support/Paths.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace vacuity::prove {
namespace {

struct ChangedFile {
  /// The base's text without its layout and comments.
  std::string BaseCode;
  /// The spans of the lines that are new or altered. Where lines were removed,
  /// the span is empty.
  std::vector<Span> Spans;

  bool touches(Span Code) const {
    return any_of(Spans, [&](Span Lines) {
      return Lines.Begin < Code.End && Code.Begin < Lines.End;
    });
  }
  bool hadCode(StringRef Text) const {
    return StringRef(BaseCode).contains(normaliseCode(Text));
  }
};

class ScopeFinder {
public:
  ScopeFinder(ProjectBuild &Work, const Sites &All, const ScopeRequest &Asked,
              std::vector<report::Notice> &Notices,
              std::vector<report::Gap> &Gaps)
      : Work(Work), WS(*Work.WS), All(All), Asked(Asked), Notices(Notices),
        Gaps(Gaps) {}
  Expected<Scope> run();

private:
  Error readChange(const std::string &Path);
  StringRef whyLeftWhole(const std::string &Path) const;
  const ChangedFile *changeOf(const std::string &File, Span Whole);
  bool isNew(const std::string &File, Span Head);
  bool isNamed(const std::string &File) const {
    return WS.Proj.isInScope(Work.pathOf(File));
  }
  bool isNamed(const std::string &File, ArrayRef<Span> Code);
  bool callsNewFunction() const;
  void chooseTests();
  void chooseBreaks();
  void noteUnbroken();
  void noteUnbrokenFiles();
  void noteOtherLines(const std::string &File, const ChangedFile &Changed);

  ProjectBuild &Work;
  Workspace &WS;
  const Sites &All;
  const ScopeRequest &Asked;
  std::vector<report::Notice> &Notices;
  std::vector<report::Gap> &Gaps;
  std::map<std::string, ChangedFile> Changes;
  Scope In;
};

} // namespace

static Expected<ChangedFile> compare(StringRef Base, const SourceText &Now,
                                     const ProjectBuild &Work) {
  Expected<std::string> Hunks = Work.diff(Base, Now.Text, 0);
  if (!Hunks)
    return Hunks.takeError();
  ChangedFile Changed{normaliseCode(Base), {}};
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
    Changed.Spans.push_back({Now.startOf(Start), Now.startOf(Start + Lines)});
  }
  return Changed;
}

/// Why the changed file at \p Path has no breaks, where that needs saying.
StringRef ScopeFinder::whyLeftWhole(const std::string &Path) const {
  const std::string File = WS.shown(Path);
  const ModelOptions &Model = WS.configFor(Path).Model;
  if (const StringRef Why = whyForeign(WS, Path); !Why.empty())
    return Why;
  if (Model.isTestPath((sys::path::parent_path(File) + "/").str()) ||
      any_of(All.Tests, [&](const TestSite &T) { return T.File == File; }))
    return "";
  if (!binary_search(All.CompiledFiles, File))
    return "no command of the compilation database compiles it";
  return binary_search(All.TestFiles, File)
             ? "it is taken for test code, by its name, its assertions or its "
               "headers"
             : "";
}

Error ScopeFinder::readChange(const std::string &Path) {
  const std::string File = WS.shown(Path);
  const auto Base = WS.Base->FS->getBufferForFile(WS.originOf(Path));
  const StringRef BaseText = Base ? (*Base)->getBuffer() : "";
  const SourceText &Now = Work.source(File);
  if (Now.Text.empty() || normaliseCode(BaseText) == normaliseCode(Now.Text))
    return Error::success();
  if (const StringRef Why = whyLeftWhole(Path); !Why.empty() && isNamed(File))
    Notices.push_back({"not-broken", File,
                       "its changed code gets no breaks, as " + Why.str()});
  if (!isOwnFile(WS, Path))
    return Error::success();
  if (isNamed(File) && isSourceFile(Path) &&
      binary_search(All.TestFiles, File) &&
      none_of(All.Tests, [&](const TestSite &T) { return T.File == File; })) {
    const ModelOptions &Model = WS.configFor(Path).Model;
    if (Base && !Model.isTestPath(File) &&
        !scanText(BaseText, Model).suggestsTestCode() &&
        (scanText(Now.Text, Model).suggestsTestCode() ||
         StringRef(Now.Text).count("#include") > BaseText.count("#include")))
      Gaps.push_back(
          {File,
           "the change makes it look like test code, which gets no breaks; "
           "move the test's header and assertions to a test file"});
    else
      Notices.push_back(
          {"not-proved", File,
           "this test code has changed, and no test is recognised in it"});
  }
  ChangedFile &Changed = Changes[File];
  if (Error E = compare(BaseText, Now, Work).moveInto(Changed))
    return E;
  // A new file stays when the change is undone, as the build may name it.
  if (Base && !Changed.Spans.empty() &&
      binary_search(All.CompiledFiles, File) &&
      !binary_search(All.TestFiles, File) &&
      !WS.configFor(Path).Model.isTestPath(File)) {
    Expected<std::string> Undo = Work.diff(Now.Text, BaseText, 0);
    if (!Undo)
      return Undo.takeError();
    In.Altered.push_back({File, BaseText.str(), Changed.Spans.front().Begin,
                          Undo->substr(0, Undo->find("\n@@"))});
  }
  return Error::success();
}

/// The change of the function at \p Whole, unless only its layout differs.
const ChangedFile *ScopeFinder::changeOf(const std::string &File, Span Whole) {
  const auto Known = Changes.find(File);
  return Known != Changes.end() && Known->second.touches(Whole) &&
                 !Known->second.hadCode(Whole.in(Work.source(File).Text))
             ? &Known->second
             : nullptr;
}

bool ScopeFinder::isNew(const std::string &File, Span Head) {
  return !Changes.at(File).hadCode(Head.in(Work.source(File).Text));
}

bool ScopeFinder::isNamed(const std::string &File, ArrayRef<Span> Code) {
  const auto Named = make_range(Asked.Lines.equal_range(Work.pathOf(File)));
  if (Named.empty())
    return isNamed(File);
  const SourceText &Source = Work.source(File);
  return any_of(make_second_range(Named), [&](const auto &Lines) {
    return any_of(Code, [&](Span Part) {
      return Source.lineOf(Part.Begin) <= Lines.second &&
             Lines.first <= Source.lineOf(Part.End);
    });
  });
}

void ScopeFinder::noteUnbroken() {
  BitVector Unbroken = In.HasBase
                           ? In.ChangedFunctions
                           : BitVector(All.Functions.size(), Asked.Lists);
  for (const auto &[Id, B] : enumerate(All.Breaks))
    if (In.ChangedBreaks[Id] || (!In.HasBase && !B.NeedsChange))
      Unbroken.reset(B.Function);
  for (const FunctionId Id : Unbroken.set_bits())
    if (const FunctionSite &F = All.Functions[Id]; isNamed(F.File, F.Whole))
      Notices.push_back({"not-broken", F.File,
                         (In.HasBase ? "the changed code of '" : "'") + F.Name +
                             "' gets no breaks, as " + F.WhyUnbroken,
                         Work.source(F.File).lineOf(F.NameOffset)});
}

void ScopeFinder::noteUnbrokenFiles() {
  for (const std::string &Path : WS.Proj.Files)
    if (const StringRef Why = isSourceFile(Path) && WS.Proj.isInScope(Path)
                                  ? whyLeftWhole(Path)
                                  : "";
        !Why.empty())
      Notices.push_back(
          {"not-broken", WS.shown(Path), "it gets no breaks, as " + Why.str()});
}

/// Whether \p Lines touch an `#if` that asks for the compiler, in a build that
/// is not Clang's.
static bool isHiddenFromClang(Span Lines, StringRef Text, const Workspace &WS) {
  return any_of(conditionalBlocks(Text),
                [&](const ConditionalBlock &Block) {
                  return Lines.Begin < Block.End && Block.Begin < Lines.End &&
                         breakTable().AsksForClang.matches(
                             Text.substr(Block.Begin).split('\n').first);
                }) &&
         none_of(WS.Sources, [](const Source &S) {
           return S.Build && !S.Build->CommandLine.empty() &&
                  sys::path::filename(S.Build->CommandLine.front())
                      .contains("clang");
         });
}

/// Changed lines that belong to no function and no test may still hold a value,
/// or a test that this build does not compile.
void ScopeFinder::noteOtherLines(const std::string &File,
                                 const ChangedFile &Changed) {
  const SourceText &Source = Work.source(File);
  const ModelOptions &Model = WS.configFor(Work.pathOf(File)).Model;
  const bool IsTestCode =
      binary_search(All.TestFiles, File) || Model.isTestPath(File);
  const Regex Value("(^|[^A-Za-z0-9_])[0-9]|=|\\)\\{|^#define .*[\"']");
  for (const Span Lines : Changed.Spans) {
    const auto Overlaps = [&](const auto &Site) {
      return Site.File == File && Lines.Begin < Site.Whole.End &&
             Site.Whole.Begin < Lines.End;
    };
    const std::string Text = Lines.in(Source.Text).str();
    const std::string Code = normaliseCode(Text);
    if (any_of(All.Tests, Overlaps) || any_of(All.Functions, Overlaps) ||
        Changed.hadCode(Text) || !isNamed(File) ||
        !binary_search(All.CompiledFiles, File))
      continue;
    // A plain test counts as one only in a program that asserts.
    if (IsTestCode
            ? !StringRef(Code).contains('{') ||
                  !scanText("main(); assert();\n" + Text, Model).DefinesTests
            : !Value.match(Code) || StringRef(Text).ltrim().starts_with("/") ||
                  StringRef(Text).ltrim().starts_with("*"))
      continue;
    if (StringRef(Code).contains("){") &&
        isHiddenFromClang(Lines, Source.Text, WS))
      return Gaps.push_back(
          {File,
           "line " + utostr(Source.lineOf(Lines.Begin)) +
               " adds code under an '#if' that Clang does not take, so it "
               "cannot be read; "
               "drop the condition, or leave the file out with --exclude"});
    return Notices.push_back(
        {IsTestCode ? "not-proved" : "not-broken", File,
         IsTestCode ? "these changed lines look like a test, and this build "
                      "does not compile one there"
                    : "these changed lines get no breaks, as they are in no "
                      "function that this build compiles",
         Source.lineOf(Lines.Begin)});
  }
}

bool ScopeFinder::callsNewFunction() const {
  return any_of(In.NewFunctions.set_bits(), [&](FunctionId Id) {
    const FunctionSite &F = All.Functions[Id];
    const StringRef Word = StringRef(F.Name).substr(F.Name.rfind(':') + 1);
    // It may have moved, or be a new overload.
    return any_of(
               In.Altered,
               [&](const AlteredFile &Each) { return Each.File == F.File; }) &&
           any_of(In.Tests.set_bits(),
                  [&](TestId Test) {
                    return binary_search(All.Tests[Test].Callees, F.Name);
                  }) &&
           none_of(make_second_range(Changes),
                   [&](const ChangedFile &Each) {
                     return StringRef(Each.BaseCode).contains(Word);
                   }) &&
           count_if(All.Functions, [&](const FunctionSite &Other) {
             return Other.Name == F.Name;
           }) == 1;
  });
}

void ScopeFinder::chooseTests() {
  for (const TestSite &T : All.Tests) {
    const bool IsNamed = Asked.Break.empty() && isNamed(T.File, T.Whole);
    const bool IsChanged = IsNamed && changeOf(T.File, T.Whole);
    In.Tests.push_back(In.HasBase ? IsChanged : IsNamed);
    In.NewTests.push_back(IsChanged &&
                          isNew(T.File, {T.Whole.Begin, T.BodyOffset}));
  }
  In.OwnTests = In.Tests;
}

void ScopeFinder::chooseBreaks() {
  In.Kinds = Asked.Kinds;
  if (In.Kinds.empty())
    In.Kinds.insert(UsualKinds.begin(),
                    UsualKinds.begin() + (In.HasBase ? 4 : 2));
  for (const FunctionSite &F : All.Functions) {
    const bool IsChanged = changeOf(F.File, F.Whole);
    In.ChangedFunctions.push_back(IsChanged);
    In.NewFunctions.push_back(
        IsChanged &&
        isNew(
            F.File,
            {std::min(F.Whole.Begin, F.NameOffset),
             unsigned(Work.source(F.File).Text.find('(', F.NameOffset) + 1)}));
  }
  for (const Break &B : All.Breaks) {
    const bool IsOfFunction = B.Kind == BreakKind::Body ||
                              (B.Kind == BreakKind::Result && !B.NeedsChange);
    const Span Code = IsOfFunction ? B.At.Scope : B.At.Around.front();
    const bool IsChanged =
        In.ChangedFunctions[B.Function] && Changes.at(B.At.File).touches(Code);
    In.ChangedBreaks.push_back(IsChanged);
    In.Breaks.push_back(
        !Asked.Break.empty()
            ? B.Name == Asked.Break
            : In.Kinds.count(B.Kind) != 0 &&
                  (IsChanged || (!In.HasBase && !B.NeedsChange)) &&
                  isNamed(B.At.File, Code));
    // Other breaks serve as the proofs of tests, or turn out to be the new
    // tests'.
    // The bodies beside a new function show whether its file is tested at all.
    const bool MayServe = (B.Kind == BreakKind::Body && In.NewFunctions.any() &&
                           Changes.count(B.At.File) != 0) ||
                          (In.Tests.any() && B.Kind != BreakKind::Boundary);
    In.Probed.push_back(In.Breaks.back() ||
                        (MayServe && (IsChanged || !B.NeedsChange)));
  }
  In.OwnFunctions.resize(All.Functions.size(), true);
}

bool mayDropTests(Workspace &WS) {
  const BreakTable &Table = breakTable();
  int Balance = 0;
  for (const std::string &Path : WS.Proj.Diff.Paths) {
    if (!WS.Base || !Table.BuildFiles.matches(Path))
      continue;
    const auto Count = [&](const auto &Buffer) {
      int Sum = 0;
      for (const StringRef Line :
           split(Buffer ? (*Buffer)->getBuffer() : "", '\n'))
        Sum += int(Table.Registers.matches(Line.split('#').first)) -
               int(Table.LeavesOut.matches(Line.split('#').first));
      return Sum;
    };
    Balance += Count(WS.Head.FS->getBufferForFile(Path)) -
               Count(WS.Base->FS->getBufferForFile(WS.originOf(Path)));
  }
  return Balance < 0;
}

Expected<Scope> ScopeFinder::run() {
  In.ExcludesTests = !Work.Req.ExcludedTests.empty();
  In.HasBase = WS.Base.has_value();
  In.HasOwnCommand = !Work.Req.Test.empty();
  for (const std::string &Path : WS.Proj.Diff.Paths)
    if (Error E = isCodeFile(Path) ? readChange(Path) : Error::success())
      return E;
  chooseTests();
  chooseBreaks();
  In.CallsNewFunction = callsNewFunction();
  if (!Asked.Break.empty() && In.Breaks.none())
    return failure("there is no break '" + Asked.Break +
                   "'; its code may have been edited, and --list shows the "
                   "breaks that there are now");
  noteUnbroken();
  if (Asked.Lists && !In.HasBase)
    noteUnbrokenFiles();
  for (const auto &[File, Changed] : Changes)
    noteOtherLines(File, Changed);
  return std::move(In);
}

Expected<Scope> findScope(ProjectBuild &Work, const Sites &All,
                          const ScopeRequest &Asked,
                          std::vector<report::Notice> &Notices,
                          std::vector<report::Gap> &Gaps) {
  return ScopeFinder(Work, All, Asked, Notices, Gaps).run();
}

/// Neighbours have the same tests, and so cost about the same. Dealt out in
/// turn, the costly ones are shared evenly, though no two machines would
/// measure them alike.
void keepShare(Shard Part, const Sites &All, Scope &In) {
  In.IsShare = Part.Count > 1;
  unsigned Dealt = 0;
  const auto IsOwn = [&] { return Dealt++ % Part.Count + 1 == Part.Index; };
  for (const TestId Test : In.Tests.set_bits())
    In.OwnTests[Test] = IsOwn();
  // The breaks of a body are judged together.
  for (FunctionId Id = 0; Id < All.Functions.size(); ++Id)
    In.OwnFunctions[Id] = IsOwn();
  for (const auto &[Id, B] : enumerate(All.Breaks))
    if (In.Breaks[Id])
      In.Breaks[Id] =
          B.Kind == BreakKind::Body ? In.OwnFunctions[B.Function] : IsOwn();
}

void addNewlyReached(const Sites &All, const Coverage &Covers, Scope &In) {
  for (const auto &[Id, B, By] : enumerate(All.Breaks, Covers.Breaks))
    if (B.Kind == BreakKind::Body && In.Kinds.count(B.Kind) != 0 &&
        In.OwnFunctions[B.Function] && !By.Tests.empty() &&
        By.Outside.empty() && all_of(By.Tests, [&](const TestInCommand &Each) {
          return In.NewTests[Each.Test];
        }))
      In.Breaks.set(Id);
}

} // namespace vacuity::prove
