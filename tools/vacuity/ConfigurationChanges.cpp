#include "tools/vacuity/ConfigurationChanges.h"

#include "lib/support/Files.h"
#include "lib/support/Utf8.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace vacuity::gate {

static std::vector<std::string> linesOf(SourceTree &Tree, StringRef Path) {
  const std::string Text =
      expectedToOptional(readText(*Tree.FS, Path)).value_or("");
  std::vector<std::string> Lines;
  for (const StringRef Line : split(Text, '\n'))
    if (!Line.trim().empty())
      Lines.push_back(toUtf8(Line.trim()));
  return Lines;
}

static std::string describeLines(StringRef Verb, ArrayRef<std::string> Lines,
                                 ArrayRef<std::string> Without) {
  std::vector<std::string> Quoted;
  for (const std::string &Line : Lines)
    if (!is_contained(Without, Line))
      Quoted.push_back('"' + Line + '"');
  return Quoted.empty() ? "" : "; it " + Verb.str() + " " + join(Quoted, ", ");
}

void noteConfigurationChanges(Workspace &WS, RunRecord &Record) {
  for (const std::string &Path : WS.Proj.Diff.Paths) {
    if (sys::path::filename(Path) != ".clang-tidy")
      continue;
    const std::vector<std::string> Before = linesOf(*WS.Base, Path);
    const std::vector<std::string> Now = linesOf(WS.Head, Path);
    Record.Notices.push_back(
        {"configuration-change", WS.shown(Path),
         "the change to this configuration takes effect once it is merged" +
             describeLines("adds", Now, Before) +
             describeLines("removes", Before, Now)});
    if (!WS.isExcluded(Path))
      append_range(Record.Gaps, WS.Head.Configs.forFile(Path).Errors);
  }
}

} // namespace vacuity::gate
