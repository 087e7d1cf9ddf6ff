#include "lib/prove/instrument/Probes.h"

#include "lib/catalog/BuildTools.h"
#include "lib/prove/instrument/Runtime.h"
#include "lib/support/Failure.h"
#include "lib/support/Sorting.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace vacuity::prove {

Expected<std::vector<unsigned>>
keepWhatWorks(ArrayRef<unsigned> Changes,
              function_ref<Expected<bool>(ArrayRef<unsigned>)> Works) {
  std::vector<unsigned> Kept;
  SmallVector<ArrayRef<unsigned>> Pending;
  const auto Halve = [&](ArrayRef<unsigned> Some) {
    if (const size_t Half = Some.size() / 2; Half != 0)
      append_values(Pending, Some.drop_front(Half), Some.take_front(Half));
  };
  Halve(Changes);
  while (!Pending.empty()) {
    const ArrayRef<unsigned> Added = Pending.pop_back_val();
    std::vector<unsigned> Tried = Kept;
    append_range(Tried, Added);
    Expected<bool> Worked = Works(Tried);
    if (!Worked)
      return Worked.takeError();
    if (*Worked)
      Kept = std::move(Tried);
    else
      Halve(Added);
  }
  return Kept;
}

/// No pragma quiets GCC's -Wunused-macros, but a test of the macro does.
static std::string withMacrosUsed(const std::string &Code) {
  std::string Text = Code;
  for (StringRef Line : split(Code, '\n'))
    if (Line.consume_front("#define "))
      Text += formatv("#ifdef {0}\n#endif\n", getToken(Line, " (").first);
  return Text;
}

/// The observers \p Names. An error in them is reported at \p Line, which also
/// is the number of the line that follows.
static std::string observersAt(ArrayRef<std::string> Names, unsigned Line) {
  const std::string Mark = "#line " + utostr(Line) + "\n";
  std::string Text = Mark;
  for (const std::string &Name : Names) {
    const std::string Code = withMacrosUsed(runtimePart(Name));
    bool IsInComment = false;
    for (const StringRef Each : split(Code, '\n')) {
      IsInComment =
          (IsInComment || Each.contains("/*")) && !Each.contains("*/");
      Text +=
          Each.str() + "\n" + (IsInComment || Each.ends_with("\\") ? "" : Mark);
    }
  }
  return Text;
}

namespace {

class ProbeBuilder {
public:
  ProbeBuilder(ProjectBuild &Work, ArrayRef<Probe> Probes, StringRef Runtime)
      : Work(Work), Probes(Probes),
        Prelude("#ifndef VACUITY_PROBES\n" +
                withMacrosUsed("#define VACUITY_PROBES\n" + Runtime.str()) +
                "#endif\n"),
        IsIn(Probes.size()) {
    for (const auto &[Id, P] : enumerate(Probes))
      if (!P.File.empty()) {
        PerFile[P.File].push_back(Id);
        IsIn[Id] = true;
      }
  }

  Expected<std::vector<bool>> run();

private:
  std::string rewrite(const std::string &File, const std::vector<bool> &Wanted);
  Error write(const std::vector<bool> &Wanted);
  Expected<bool> builds(const std::vector<bool> &Wanted);
  bool dropBlamed();
  bool dropUnlinked();
  Error refusal() const;
  Error dropByHalving();
  Error buildWhatCompiles();

  ProjectBuild &Work;
  ArrayRef<Probe> Probes;
  std::string Prelude;
  std::vector<bool> IsIn;
  std::map<std::string, std::vector<size_t>> PerFile;
};

} // namespace

std::string ProbeBuilder::rewrite(const std::string &File,
                                  const std::vector<bool> &Wanted) {
  const std::string &Original = Work.source(File).Text;
  std::vector<size_t> Ids = PerFile[File];
  erase_if(Ids, [&](size_t Id) { return !Wanted[Id]; });
  if (Ids.empty())
    return Original;
  const auto Numbered = [&](StringRef Text, size_t Id) {
    return join(split(Text, "VACUITY_ID"), utostr(Probes[Id].Number));
  };
  std::string Top = LintersOff.str() + Prelude;
  for (const size_t Id : Ids)
    Top += Numbered(Probes[Id].Declarations, Id);

  // At one offset, what ends comes first, from the inside out. Then comes what
  // begins, from the outside in.
  struct Insertion {
    unsigned Offset;
    bool Begins;
    std::pair<int64_t, int64_t> Nesting;
    std::string Text;
  };
  const unsigned Start =
      StringRef(Original).starts_with("\xEF\xBB\xBF") ? 3 : 0;
  std::vector<Insertion> Insertions{{Start, false, {}, Top + "#line 1\n"}};
  for (const size_t Id : Ids)
    for (const auto &[Begin, End] : Probes[Id].Around) {
      const Probe &P = Probes[Id];
      if (!P.Observers.empty()) {
        Insertions.push_back(
            {std::max(Begin, Start),
             false,
             {},
             observersAt(P.Observers, Work.source(File).lineOf(Begin))});
        continue;
      }
      Insertions.push_back(
          {Begin, true, {-int64_t(End), Id}, Numbered(P.Before, Id)});
      if (Begin == End)
        Insertions.back().Text += Numbered(P.After, Id);
      else
        Insertions.push_back({End,
                              false,
                              {-int64_t(Begin), -int64_t(Id)},
                              Numbered(P.After, Id)});
    }
  sortBy(Insertions, [](const Insertion &I) {
    return std::tie(I.Offset, I.Begins, I.Nesting);
  });
  std::string Text;
  unsigned Copied = 0;
  for (const Insertion &Each : Insertions)
    Text += Span{std::exchange(Copied, Each.Offset), Each.Offset}
                .in(Original)
                .str() +
            Each.Text;
  return Text + Original.substr(Copied) + LintersOn.str();
}

Error ProbeBuilder::write(const std::vector<bool> &Wanted) {
  for (const std::string &File : make_first_range(PerFile))
    if (Error E = Work.write(File, rewrite(File, Wanted)))
      return E;
  return Error::success();
}

Expected<bool> ProbeBuilder::builds(const std::vector<bool> &Wanted) {
  if (Error E = write(Wanted))
    return E;
  const bool Succeeded = Work.build().succeeded();
  if (Error E = SignalGuard::check())
    return E;
  if (!Succeeded && Work.RefusalLog.empty())
    Work.RefusalLog = Work.BuildLog;
  return Succeeded;
}

/// Drops the probes on the lines that the compiler's errors name, or failing
/// that, those of the functions around them.
bool ProbeBuilder::dropBlamed() {
  const Regex Colour("\033\\[[0-9;]*[mK]");
  const Regex Place("^([^:]+):([0-9]+):([0-9]+:)? *(fatal )?error");
  const std::string Log = contentsOf(Work.BuildLog);
  std::vector<size_t> Blamed;
  for (const StringRef Raw : split(Log, '\n')) {
    if (!Raw.contains("error"))
      continue;
    std::string Line = Raw.str();
    while (Colour.match(Line))
      Line = Colour.sub("", Line);
    SmallVector<StringRef> Parts;
    unsigned Number = 0;
    if (!Place.match(Line, &Parts) || !to_integer(Parts[2], Number))
      continue;
    SmallString<128> Path(Parts[1]);
    sys::path::remove_dots(Path, /*remove_dot_dot=*/true);
    StringRef Tail = Path;
    while (Tail.consume_front("../"))
      continue;
    for (const auto &[File, Ids] : PerFile) {
      if (!StringRef(Work.Box->inside(Work.pathOf(File)))
               .ends_with((Tail.starts_with("/") ? "" : "/") + Tail.str()))
        continue;
      const SourceText &Source = Work.source(File);
      std::vector<size_t> OnLine;
      std::vector<size_t> Around;
      for (const size_t Id : Ids) {
        const Probe &P = Probes[Id];
        if (IsIn[Id] && any_of(P.Around, [&](Span S) {
              return Source.lineOf(S.Begin) == Number;
            }))
          OnLine.push_back(Id);
        if (IsIn[Id] && Source.lineOf(P.Scope.Begin) <= Number &&
            Number <= Source.lineOf(P.Scope.End))
          Around.push_back(Id);
      }
      const auto IsFragile = [&](size_t Id) { return Probes[Id].IsFragile; };
      if (any_of(OnLine, IsFragile))
        copy_if(OnLine, std::back_inserter(Blamed), IsFragile);
      else
        append_range(Blamed, OnLine.empty() ? Around : OnLine);
    }
  }
  for (const size_t Id : Blamed)
    IsIn[Id] = false;
  return !Blamed.empty();
}

/// Drops the probes of the functions in which the GNU linker misses a symbol,
/// as when a break calls a constructor that is declared and never defined.
bool ProbeBuilder::dropUnlinked() {
  const Regex Place(
      "^([^('<[]*::)?([A-Za-z0-9_]+)[^\n]*\n([^:\n]*/)?([^:/\n]+):");
  const std::string Log = contentsOf(Work.BuildLog);
  bool HasDropped = false;
  for (const StringRef Text : drop_begin(split(Log, ": in function `"))) {
    SmallVector<StringRef> Parts;
    if (!Place.match(Text, &Parts))
      continue;
    const Regex Head("^[^({]*[^A-Za-z0-9_]" + Parts[2].str() + " *\\(");
    for (const auto &[File, Ids] : PerFile)
      for (const size_t Id : Ids)
        if (IsIn[Id] && !Probes[Id].IsEssential &&
            sys::path::filename(File) == Parts[4] &&
            Head.match(Probes[Id].Scope.in(Work.source(File).Text))) {
          IsIn[Id] = false;
          HasDropped = true;
        }
  }
  return HasDropped;
}

Error ProbeBuilder::refusal() const {
  return failure("the project builds as it is, but not with probes" +
                 Work.Box->Log->showCause(Work.RefusalLog) +
                 "; turn off the warning or linter that rejects them, or leave "
                 "files out with --exclude");
}

/// For a failure that names no line and no function.
Error ProbeBuilder::dropByHalving() {
  if (Error E = write(std::vector<bool>(Probes.size())))
    return E;
  if (Error E = Work.buildOrFail())
    return E;
  std::map<std::pair<StringRef, unsigned>, std::vector<size_t>> PerFunction;
  for (const auto &[Id, P] : enumerate(Probes))
    if (IsIn[Id])
      PerFunction[{P.File, P.Scope.Begin}].push_back(Id);
  const auto Groups = to_vector(make_second_range(PerFunction));
  const auto Chosen = [&](ArrayRef<unsigned> Functions) {
    std::vector<bool> Wanted(Probes.size());
    for (const unsigned Function : Functions)
      for (const size_t Id : Groups[Function])
        Wanted[Id] = true;
    return Wanted;
  };
  // If the build takes no probe at all, halving would try every function.
  constexpr unsigned MostBuilds = 60;
  unsigned Builds = 0;
  const auto Works = [&](ArrayRef<unsigned> Functions) {
    return ++Builds <= MostBuilds ? builds(Chosen(Functions)) : refusal();
  };
  auto Kept = keepWhatWorks(to_vector(seq<unsigned>(Groups.size())), Works);
  if (!Kept)
    return Kept.takeError();
  IsIn = Chosen(*Kept);
  if (Error E = write(IsIn))
    return E;
  return Work.buildOrFail();
}

Error ProbeBuilder::buildWhatCompiles() {
  announce("building with probes");
  do {
    if (Expected<bool> Built = builds(IsIn); !Built || *Built)
      return Built.takeError();
    announce("building again, without what does not compile");
  } while (dropBlamed() || dropUnlinked());
  return dropByHalving();
}

Expected<std::vector<bool>> ProbeBuilder::run() {
  const auto HasEssential = [&] {
    return any_of(enumerate(Probes), [&](const auto &Each) {
      return Each.value().IsEssential && IsIn[Each.index()];
    });
  };
  const bool NeedsAny = HasEssential();
  if (Error E = buildWhatCompiles())
    return E;
  if (NeedsAny && !HasEssential())
    return refusal();
  return IsIn;
}

Expected<std::vector<bool>>
buildWithProbes(ProjectBuild &Work, ArrayRef<Probe> Probes, StringRef Runtime) {
  return ProbeBuilder(Work, Probes, Runtime).run();
}

} // namespace vacuity::prove
