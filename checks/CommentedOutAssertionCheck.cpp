// Finds assertions and tests that are switched off, with no reason.

#include "checks/core/Check.h"
#include "lib/analysis/CommentedOut.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

namespace {

class CommentedOutAssertionCheck : public Check {
public:
  using Check::Check;
  void checkUnit(Model &M) override;
  bool isSureOf(const Function & /*F*/) override { return true; }
};

} // namespace

void CommentedOutAssertionCheck::checkUnit(Model &M) {
  const SourceManager &SM = M.ast().getSourceManager();
  const FileID Main = SM.getMainFileID();
  if (M.files().originOf(SM.getLocForStartOfFile(Main)) != Origin::TestCode)
    return;
  for (const auto &[Offset, Line, IsTest] :
       switchedOffBlocks(M, reporter().commentsOf(Main))) {
    Finding &Found =
        report(M, SM.getBufferData(Main).substr(Offset),
               formatv("this {0} is switched off with no reason: {1}",
                       IsTest ? "test" : "assertion", quote(Line)));
    Found.Code.setEnd(Found.Location.getLocWithOffset(
        static_cast<int>(Line.find_last_of("(),;{"))));
    Found.advise("put it back, remove it, or say why in a comment next to it");
    Found.weakness("blocks of assertions are switched off with no reason");
  }
}

VACUITY_DEFINE_FACTORY(CommentedOutAssertion)

} // namespace vacuity
