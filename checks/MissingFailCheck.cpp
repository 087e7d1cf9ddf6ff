// Finds tests that expect an error, and also pass if nothing is thrown.

#include "checks/core/Check.h"
#include "checks/core/Fixes.h"
#include "lib/analysis/handlers/MissingFail.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

namespace {
class MissingFailCheck : public Check {
public:
  using Check::Check;
  void checkTestCode(const Function &F) override;
  bool isSureOf(const Function &F) override {
    return F.find<CXXTryStmt>().empty() || Check::isSureOf(F);
  }
};
} // namespace

static bool returnsNothing(const Node &Inside) {
  const FunctionDecl *Callable = Inside.callable();
  return Callable && Callable->getReturnType()->isVoidType() &&
         !isa<CXXConstructorDecl, CXXDestructorDecl>(Callable);
}

void MissingFailCheck::checkTestCode(const Function &F) {
  const Framework &Own = modelOf(F).frameworkOf(F);
  const Framework &Words = Own.FailStatement.empty() ? plainProgram() : Own;
  for (const Node *Try : F.find<CXXTryStmt>()) {
    const Node *Handler = unenforcedExpectation(*Try);
    if (!Handler)
      continue;
    const std::string Type =
        quote(Handler->as<CXXCatchStmt>()->getCaughtType(), Try->ast());
    const StringRef Template =
        returnsNothing(*Try) || Words.FailStatementWithValue.empty()
            ? Words.FailStatement
            : Words.FailStatementWithValue;
    const std::string Usable = F.files().advice(Words, Template);
    const std::string Statement =
        formatv((Usable.empty() ? Template.str() : Usable).c_str(),
                "\"expected " + StringRef(Type).trim('\'').str() + "\"");
    const CompoundStmt &Block = *Try->as<CXXTryStmt>()->getTryBlock();

    Finding &Found = report(
        *Try,
        formatv("the test expects {0}, but also passes if nothing is thrown",
                Type));
    const SmallVector<const Node *> Assertions = assertionsOnError(*Handler);
    Found.note((Assertions.empty() ? Handler : Assertions.front())->location(),
               "this runs only if it is thrown");
    Found.note(Block.getRBracLoc(),
               formatv("end the block with '{0}'", Statement));
    if (!Usable.empty())
      Found.Fixes = appendStatement(Block, Statement, Try->ast());
  }
}

VACUITY_DEFINE_FACTORY(MissingFail)

} // namespace vacuity
