// Finds suppressions that hide nothing.

#include "checks/core/Check.h"
#include "checks/core/Module.h"
#include "lib/catalog/Breaks.h"

#include "llvm/Support/Path.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

namespace {
class StaleSuppressionCheck : public Check {
public:
  using Check::Check;
  void checkAfterOthers(Model &M) override;

private:
  bool canTell(const NoLint &Directive, Model &M);
  void judge(const NoLint &Directive, StringRef Entry, Check *Named, Model &M);
};

/// Offsets in the main file. It is empty for a range in any other.
struct Span {
  size_t First = 1;
  size_t Last = 0;

  Span(SourceRange Range, const SourceManager &SM) {
    Range = SM.getExpansionRange(Range).getAsRange();
    if (Range.isValid() && SM.isWrittenInMainFile(Range.getBegin())) {
      First = SM.getFileOffset(Range.getBegin());
      Last = SM.getFileOffset(Range.getEnd());
    }
  }
  bool overlaps(size_t From, size_t To) const {
    return First <= Last && First <= To && From <= Last;
  }
};
} // namespace

bool StaleSuppressionCheck::canTell(const NoLint &Directive, Model &M) {
  const SourceManager &SM = M.ast().getSourceManager();
  const FileComments &Comments = reporter().commentsOf(SM.getMainFileID());
  if (!Comments.commentAt(Directive.Offset))
    return false;
  for (size_t At = Directive.First; At < Directive.Last;
       At = Comments.logicalLine(At).second + 1)
    if (Comments.isInMacroDefinition(At))
      return false;
  return none_of(session().inactiveRanges(), [&](SourceRange Range) {
    return Span(Range, SM).overlaps(std::min(Directive.Offset, Directive.First),
                                    Directive.Last);
  });
}

void StaleSuppressionCheck::judge(const NoLint &Directive, StringRef Entry,
                                  Check *Named, Model &M) {
  const SourceManager &SM = M.ast().getSourceManager();

  const auto &Functions = M.once(&M, [&] {
    std::vector<std::pair<Span, const Function *>> All;
    for (const Function &F : M.functions())
      All.emplace_back(Span(F.root().range(), SM), &F);
    return All;
  });
  const Function *Last = nullptr;
  for (const auto &[Where, Each] : Functions) {
    if (!Where.overlaps(Directive.First, Directive.Last))
      continue;
    Last = Each;
    if (Named && !M.once(Last, Named, [&] { return Named->isSureOf(*Last); }))
      return;
  }
  Finding &Found = report(M, Entry, "this suppression hides nothing: ");
  Found.Test = Last ? nameOf(*Last) : "";
  Found.TestKey = Last ? keyOf(*Last) : "";
  Found.Code.setEnd(Found.Location.getLocWithOffset(Entry.rfind('-') + 1));
  if (Named) {
    Found.Message += formatv("'{0}' has nothing to report here", Entry);
    Found.advise("remove it, or it will hide the next defect in this place");
  } else {
    Found.Message += "there is no check named " + quote(Entry);
    Found.advise(formatv("did you mean '{0}'?", nearestCheck(Entry)));
  }
  Found.weakness("suppressions hide nothing",
                 "remove each, or correct the name of its check");
}

void StaleSuppressionCheck::checkAfterOthers(Model &M) {
  const SourceManager &SM = M.ast().getSourceManager();
  // What a header's suppressions hide depends on who includes it.
  const StringRef Extension = sys::path::extension(
      SM.getFilename(SM.getLocForStartOfFile(SM.getMainFileID())));
  if (session().hasCompileErrors() || M.ast().getLangOpts().IsHeaderFile ||
      Extension.starts_with(".h"))
    return;
  for (const NoLint &Directive :
       reporter().commentsOf(SM.getMainFileID()).directives())
    for (const StringRef Entry : Directive.entries()) {
      if (!Entry.starts_with("vacuity-") || Entry.contains('*') ||
          Entry == name() || isProveFinding(Entry) ||
          reporter().wasNeeded(Directive, Entry))
        continue;
      const auto Named = find_if(
          session().Checks, [&](const Check *C) { return C->name() == Entry; });
      const bool IsEnabled = Named != session().Checks.end();
      if ((IsEnabled || nearestCheck(Entry) != Entry) && canTell(Directive, M))
        judge(Directive, Entry, IsEnabled ? *Named : nullptr, M);
    }
}

VACUITY_DEFINE_FACTORY(StaleSuppression)

} // namespace vacuity
