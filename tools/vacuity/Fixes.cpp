#include "tools/vacuity/Fixes.h"

#include "lib/support/Digest.h"
#include "lib/support/Failure.h"
#include "lib/support/Files.h"
#include "lib/support/Paths.h"
#include "lib/support/Sorting.h"

#include "llvm/Support/FormatVariadic.h"

#include <map>

using namespace llvm;

namespace vacuity::gate {

using report::Edit;

static bool areSame(const Edit &A, const Edit &B) {
  return A.Begin.Offset == B.Begin.Offset && A.End.Offset == B.End.Offset &&
         A.Text == B.Text;
}

static bool overlap(const Edit &A, const Edit &B) {
  return !areSame(A, B) && A.Begin.Offset < B.End.Offset &&
         B.Begin.Offset < A.End.Offset;
}

static Error rewrite(const std::string &Path, std::vector<Edit> Edits) {
  const auto Buffer = MemoryBuffer::getFile(Path);
  if (!Buffer)
    return errorCodeToError(Buffer.getError());
  const StringRef Old = (*Buffer)->getBuffer();
  const std::string Digest = digest(Old);
  if (any_of(Edits, [&](const Edit &E) { return E.FileDigest != Digest; }))
    return failure("it changed while it was analysed");

  sortBy(Edits,
         [](const Edit &E) { return std::tie(E.Begin.Offset, E.End.Offset); });
  const bool UsesCrLf = Old.split('\n').first.ends_with("\r");
  std::string New;
  // Nothing may come before a byte order mark.
  size_t Copied = Old.starts_with("\xEF\xBB\xBF") ? 3 : 0;
  New += Old.take_front(Copied);
  for (const Edit &E : Edits) {
    New += Old.slice(Copied, E.Begin.Offset);
    for (const char C : E.Text)
      New += C == '\n' && UsesCrLf && !StringRef(New).ends_with("\r")
                 ? "\r\n"
                 : std::string(1, C);
    Copied = std::max<size_t>(Copied, E.End.Offset);
  }
  return writeAtomically(Path, {New, Old.substr(Copied)});
}

FixResult applyFixes(ArrayRef<report::ReportedFinding> Findings,
                     StringRef Root) {
  std::map<std::string, std::vector<Edit>> PerFile;
  std::vector<const report::ReportedFinding *> Taken;
  for (const report::ReportedFinding &F : Findings) {
    if (F.Fix.empty() || any_of(F.Fix, [&](const Edit &E) {
          const auto Others = PerFile.find(E.Begin.File);
          return Others != PerFile.end() &&
                 any_of(Others->second,
                        [&](const Edit &Other) { return overlap(E, Other); });
        }))
      continue;
    Taken.push_back(&F);
    for (const Edit &E : F.Fix)
      if (std::vector<Edit> &Edits = PerFile[E.Begin.File];
          none_of(Edits, [&](const Edit &Other) { return areSame(E, Other); }))
        Edits.push_back(E);
  }

  FixResult Done;
  for (auto &[File, Edits] : PerFile)
    if (Error E = rewrite(absolutePath(File, Root), std::move(Edits)))
      Done.Failures.push_back(
          {File, "its fixes were not applied: " + toString(std::move(E))});
  for (const report::ReportedFinding *F : Taken)
    if (none_of(Done.Failures,
                [&](const report::Gap &G) { return G.File == F->At.File; }))
      Done.Notices.push_back(
          {"fixed", F->At.File,
           formatv("fixed {0} at line {1}", F->Check, F->At.Line)});
  return Done;
}

} // namespace vacuity::gate
