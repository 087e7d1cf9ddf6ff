#include "lib/model/tree/CompletedLoops.h"

using namespace clang;

namespace vacuity {

CompletedLoops::CompletedLoops(const Node &Scope)
    : Blank(DeclGroupRef(Scope.ast().getTranslationUnitDecl()), {}, {}),
      Unknown({}, Scope.ast().BoolTy, VK_PRValue),
      Advance(true, Scope.ast().BoolTy, {}) {
  for (const Node &N : Scope.all())
    if (const auto *Loop = N.as<CXXForRangeStmt>();
        Loop && !Loop->getCond() && !Loop->getBeginStmt())
      Loops.push_back(const_cast<CXXForRangeStmt *>(Loop));
  fill(&Blank, &Unknown, &Advance);
}

void CompletedLoops::fill(Stmt *Declaration, Expr *Condition, Expr *Increment) {
  for (CXXForRangeStmt *Loop : Loops) {
    Loop->setBeginStmt(Declaration);
    Loop->setEndStmt(Declaration);
    Loop->setCond(Condition);
    Loop->setInc(Increment);
  }
}

} // namespace vacuity
