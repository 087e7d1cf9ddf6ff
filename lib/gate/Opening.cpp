#include "lib/gate/Opening.h"

#include "lib/gate/Digest.h"
#include "lib/gate/PreambleOrder.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

using namespace llvm;

namespace vacuity::gate {

// Rough costs, in bytes of a project's header that take as long to parse.
static constexpr size_t StandardLibraryWeight = 1'000'000;
static constexpr size_t LibraryWeight = 500'000;
static constexpr size_t SystemHeaderWeight = 10'000;
/// Of one that comes only with the header that includes it.
static constexpr size_t StandardHeaderWeight = 30'000;

size_t Opening::weight() const {
  size_t Sum = FixedWeight;
  for (const Header &H : Headers)
    Sum += H.Weight;
  return Sum;
}

static size_t weightOfForeign(StringRef Name, bool IsC) {
  if (isStandardHeader(Name))
    return 0;
  const bool IsLibrary = !Name.ends_with(".h") ||
                         (Name.contains('/') && !Name.starts_with("sys/"));
  return IsLibrary && !IsC ? LibraryWeight : SystemHeaderWeight;
}

static bool mayReachHeaders(StringRef Macro, const Unit &Subject) {
  const StringRef Name = Macro.drop_front(2).take_until(
      [](char C) { return C == '=' || C == '('; });
  return Name.starts_with("_") || Name == "NDEBUG" ||
         any_of(drop_begin(Subject.Files.User), [&](const SourceFile *Header) {
           return Subject.In->Graph.mentions(*Header, Name);
         });
}

/// The weight of \p Header with what it includes under a condition or after
/// code, less what \p Weighed has.
static size_t weightOf(const SourceFile &Header, const Unit &Subject,
                       StringSet<> &Weighed) {
  size_t Weight = Header.Size;
  SmallVector<const SourceFile *> Pending = {&Header};
  while (!Pending.empty()) {
    const SourceFile *File = Pending.pop_back_val();
    for (const Edge &E :
         Subject.In->Graph.edges(*File, Subject.Compile.Search)) {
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

Opening openingOf(const Unit &Subject) {
  Opening Found;
  Found.Prologue = Subject.source().Prologue;
  Found.Macros = Subject.Compile.Macros;
  copy_if(Found.Macros, std::back_inserter(Found.HeaderMacros),
          [&](StringRef Macro) { return mayReachHeaders(Macro, Subject); });
  const bool IsC = StringRef(Subject.Compile.Input).ends_with(".c");
  Found.FixedWeight = IsC ? 0 : StandardLibraryWeight;

  StringSet<> Seen;
  StringSet<> Weighed;
  const std::function<void(const SourceFile &)> Read =
      [&](const SourceFile &File) {
        for (const Edge &E :
             Subject.In->Graph.edges(File, Subject.Compile.Search)) {
          const Include &Line = *E.Directive;
          if (!Line.IsLeading ||
              (Line.FollowsMacro && &File == &Subject.source()))
            continue;
          const std::string Angled = "<" + Line.Name + ">";
          if (!E.Target || E.IsSystem) {
            if (Seen.insert(Angled).second)
              Found.Headers.push_back(
                  {Angled, Angled, weightOfForeign(Line.Name, IsC)});
            continue;
          }
          const std::string &Path = E.Target->OpenedAs;
          if (!Seen.insert(Path).second)
            continue;
          // Without a guard, the unit would read it a second time.
          if (E.Target->IsGuarded)
            Found.Headers.push_back(
                {Path,
                 Line.IsAngled
                     ? Angled
                     : '"' + (E.IsBesideIncluder ? Path : Line.Name) + '"',
                 weightOf(*E.Target, Subject, Weighed)});
          Read(*E.Target);
        }
      };
  Read(Subject.source());
  return Found;
}

std::string preambleGroupOf(const Unit &Subject) {
  std::vector<std::string> Parts = Subject.Compile.settings();
  Parts.insert(Parts.end(), {Subject.In->Root, Subject.Settings->Digest});
  // Each program of a suite may give a library its own name, as in "#define
  // TEST_MODULE parser". The order check sees to it that no conditional reads
  // the value.
  for (const StringRef Line : split(Subject.source().Prologue, '\n')) {
    SmallVector<StringRef> Words;
    SplitString(Line, Words);
    const bool OnlyNames =
        Words.size() == 3 && Words[0] == "#define" && !Words[1].contains('(') &&
        (isAlpha(Words[2].front()) || Words[2].front() == '"') &&
        !mayReachHeaders("-D" + Words[1].str(), Subject);
    Parts.push_back(OnlyNames ? Words[1].str() : Line.str());
  }
  return digestAll(Parts);
}

} // namespace vacuity::gate
