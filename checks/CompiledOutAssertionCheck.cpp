// Finds assertions about the subject that NDEBUG removes.

#include "checks/core/Check.h"
#include "lib/analysis/CompiledOut.h"
#include "lib/analysis/NoAssertion.h"

#include "llvm/ADT/MapVector.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

namespace {
class CompiledOutAssertionCheck : public Check {
public:
  using Check::Check;
  void checkUnit(Model &M) override;
  /// It depends on the build, and on the rest of the file.
  bool isSureOf(const Function & /*F*/) override { return false; }
};
} // namespace

static bool isLeftToNoAssertion(const Function &F) {
  const ArrayRef<const Node *> Mentions = modelOf(F).mentionsOf(F);
  return assertsNothing(F) ||
         (!Mentions.empty() && all_of(Mentions, [](const Node *Mention) {
           return assertsNothing(*Mention->Owner);
         }));
}

void CompiledOutAssertionCheck::checkUnit(Model &M) {
  const SourceManager &SM = M.ast().getSourceManager();
  MapVector<FileID, std::vector<const Node *>> ByFile;
  for (const Function &F : M.functions())
    if (F.IsTestCode)
      for (const Node *N : compiledOutAssertions(F))
        if (!isLeftToNoAssertion(F))
          ByFile[SM.getFileID(SM.getFileLoc(N->location()))].push_back(N);

  for (const auto &[File, Removed] : ByFile) {
    const Node &First = *Removed.front();
    Finding &Found =
        report(First, formatv("{0} checks nothing in this build, since {1}",
                              quoteMacro(First),
                              M.files().definesMacro("NDEBUG")
                                  ? "it defines NDEBUG"
                                  : "its definition drops the condition"));
    if (Removed.size() > 1)
      Found.note(Removed.back()->location(),
                 formatv("this is the last of {0} such assertions in the file",
                         Removed.size()));
    Found.advise(
        "use the framework's assertions, or put '#undef NDEBUG' before "
        "the file's first #include");
  }
}

VACUITY_DEFINE_FACTORY(CompiledOutAssertion)

} // namespace vacuity
