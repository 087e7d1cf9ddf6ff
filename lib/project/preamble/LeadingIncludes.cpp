#include "lib/project/preamble/LeadingIncludes.h"

#include "lib/support/Digest.h"
#include "lib/support/Paths.h"

#include "clang/Tooling/Inclusions/StandardLibrary.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

using namespace llvm;

namespace vacuity {

// Rough costs, in bytes of a project's header that take as long to parse.
static constexpr size_t StandardLibraryWeight = 1'000'000;
static constexpr size_t LibraryWeight = 500'000;
static constexpr size_t SystemHeaderWeight = 10'000;
/// Of one that comes only with the header that includes it.
static constexpr size_t StandardHeaderWeight = 30'000;

size_t LeadingIncludes::weight() const {
  size_t Sum = FixedWeight;
  for (const Header &H : Headers)
    Sum += H.Weight;
  return Sum;
}

/// Of C++. A preamble may hold one that a unit does not include.
static bool isStandardHeader(StringRef Name) {
  return clang::tooling::stdlib::Header::named("<" + Name.str() + ">") &&
         !Name.contains('.');
}

static size_t weightOfForeign(StringRef Name, bool IsC) {
  if (isStandardHeader(Name))
    return 0;
  const bool IsLibrary = !Name.ends_with(".h") ||
                         (Name.contains('/') && !Name.starts_with("sys/"));
  return IsLibrary && !IsC ? LibraryWeight : SystemHeaderWeight;
}

/// The macro that a -D or -U flag is about.
static StringRef macroOf(StringRef Flag) {
  return Flag.drop_front(2).take_until(
      [](char C) { return C == '=' || C == '('; });
}

/// Whether \p Test is likely to hold before any header is read. The validator
/// catches a wrong guess.
static bool holdsAtFirst(const MacroTest &Test, const Unit &U) {
  bool IsDefined = StringRef(U.source().Prologue).contains(Test.Macro);
  for (const StringRef Flag : U.Cmd.Macros)
    if (macroOf(Flag) == Test.Macro)
      IsDefined = Flag.starts_with("-D");
  // The compiler has macros of its own, but none of Windows'.
  const bool IsKnown = IsDefined || Test.Macro.front() != '_' ||
                       Test.Macro == "_MSC_VER" || Test.Macro == "_WIN32";
  return IsKnown && IsDefined == Test.WantsDefined;
}

static bool mayReachHeaders(StringRef Name, const Unit &U) {
  return Name.starts_with("_") || Name == "NDEBUG" ||
         any_of(drop_begin(U.Files.User), [&](const SourceFile *Header) {
           return U.Tree->Graph.mentions(*Header, Name);
         });
}

namespace {

class LeadingIncludeReader {
public:
  explicit LeadingIncludeReader(const Unit &U)
      : IsC(StringRef(U.Cmd.Input).ends_with(".c")), U(U) {}

  void read(const SourceFile &File) {
    for (const Edge &E : U.Tree->Graph.edges(File, U.Cmd.Search))
      if (opens(*E.Directive, File))
        add(E);
  }

  const bool IsC;
  std::vector<LeadingIncludes::Header> Headers;

private:
  bool opens(const Include &Line, const SourceFile &File) const {
    const bool IsSource = &File == &U.source();
    // A preamble would lack the macro, unless it holds the whole of the file.
    if (!File.IsGuarded &&
        (Line.FollowsMacro || (!IsSource && !File.Prologue.empty())))
      return false;
    if (Line.IsLeading || !IsSource || !Line.Condition)
      return Line.IsLeading;
    if (AlwaysDefined.contains(Line.Condition->Macro))
      return Line.Condition->WantsDefined;
    // As in a file that is all under "#ifndef MINIMAL_BUILD".
    const std::string Definition = "define " + Line.Condition->Macro;
    return holdsAtFirst(*Line.Condition, U) &&
           (Headers.empty() || none_of(U.Files.User, [&](const SourceFile *F) {
              return U.Tree->Graph.mentions(*F, Definition);
            }));
  }

  bool leadsToRewritten(const SourceFile &Header) const {
    if (!U.Reader)
      return false;
    if (U.Reader->Rewrites(Header.Path))
      return true;
    Command Plain = U.Cmd;
    Plain.Search.ForcedIncludes.clear();
    const Closure Below = U.Tree->Graph.closure(&Header, Plain);
    return any_of(Below.all(), [&](const SourceFile *File) {
      return U.Reader->Rewrites(File->Path);
    });
  }

  void add(const Edge &E) {
    const Include &Line = *E.Directive;
    const std::string Angled = "<" + Line.Name + ">";
    const bool IsOurs = E.Target && !E.IsSystem;
    const std::string &Id = IsOurs ? E.Target->OpenedAs : Angled;
    if (!Seen.insert(Id).second)
      return;
    if (E.Target && leadsToRewritten(*E.Target))
      return read(*E.Target);
    if (!IsOurs)
      return Headers.push_back({Id, Angled, weightOfForeign(Line.Name, IsC)});
    for (const StringRef Directive : split(E.Target->Prologue, '\n'))
      if (const SmallVector<StringRef> Words = wordsOf(Directive);
          Words.size() > 1 && Words[0] == "define")
        AlwaysDefined.insert(Words[1]);
    // Without a guard the unit reads it a second time, which only code minds.
    if (E.Target->IsGuarded ||
        (E.Target->OnlyDirectives && E.Target->Includes.empty()))
      Headers.push_back(
          {Id,
           Line.IsAngled ? Angled
                         : '"' + (E.IsBesideIncluder ? Id : Line.Name) + '"',
           weightOf(*E.Target)});
    read(*E.Target);
  }

  /// The weight of \p Header with what it includes under a condition or after
  /// code, less what is weighed already.
  size_t weightOf(const SourceFile &Header) {
    size_t Weight = Header.Size;
    SmallVector<const SourceFile *> Pending = {&Header};
    while (!Pending.empty()) {
      const SourceFile *File = Pending.pop_back_val();
      for (const Edge &E : U.Tree->Graph.edges(*File, U.Cmd.Search)) {
        const StringRef Name = E.Directive->Name;
        const bool IsOurs = E.Target && !E.IsSystem;
        if ((File == &Header && E.Directive->IsLeading) ||
            !Weighed.insert(IsOurs ? E.Target->Path : Name).second)
          continue;
        if (IsOurs)
          Pending.push_back(E.Target);
        Weight += IsOurs                   ? E.Target->Size
                  : isStandardHeader(Name) ? StandardHeaderWeight
                                           : SystemHeaderWeight;
      }
    }
    return Weight;
  }

  const Unit &U;
  StringSet<> Seen;
  StringSet<> Weighed;
  /// By the headers that are read so far, such as a configuration header.
  StringSet<> AlwaysDefined;
};

} // namespace

LeadingIncludes leadingIncludesOf(const Unit &U) {
  LeadingIncludeReader Reader(U);
  Reader.read(U.source());
  LeadingIncludes Found{std::move(Reader.Headers), U.source().Prologue,
                        U.Cmd.Macros, Reader.IsC ? 0 : StandardLibraryWeight};
  copy_if(Found.Macros, std::back_inserter(Found.HeaderMacros),
          [&](StringRef Flag) { return mayReachHeaders(macroOf(Flag), U); });
  return Found;
}

std::string preambleGroupOf(const Unit &U) {
  std::vector<std::string> Parts = U.Cmd.settings();
  // A flag such as `-I../other` leads elsewhere from another checkout.
  const SearchPath &Search = U.Cmd.Search;
  append_range(Parts,
               concat<const std::string>(Search.Quoted, Search.User,
                                         Search.System, Search.Standard));
  for (std::string &Part : Parts)
    Part = withoutRoot(Part, U.Tree->Root);
  Parts.push_back(U.Config->AnalysisDigest);
  // Each program of a suite may give a library its own name, as in "#define
  // TEST_MODULE parser". The validator sees to it that nothing that counts
  // reads the value.
  for (const StringRef Line : split(U.source().Prologue, '\n')) {
    SmallVector<StringRef> Words;
    SplitString(Line, Words);
    const bool OnlyNames =
        Words.size() == 3 && Words[0] == "#define" && !Words[1].contains('(') &&
        (isAlpha(Words[2].front()) || Words[2].front() == '"') &&
        !mayReachHeaders(Words[1], U);
    Parts.push_back(OnlyNames ? Words[1].str() : Line.str());
  }
  return digestAll(Parts);
}

} // namespace vacuity
