#include "lib/analysis/handlers/Handlers.h"

#include "lib/catalog/Errors.h"
#include "lib/model/facts/LibraryCalls.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

const Node &blockOf(const Node &TryOrCatch) { return *(&TryOrCatch + 1); }

bool isCatchAll(const Node &Catch) {
  const QualType Type = Catch.as<CXXCatchStmt>()->getCaughtType();
  return Type.isNull() || isNamed(classOf(Type), errorTable().Roots);
}

Fate fateOfError(const Node &Catch) {
  const VarDecl *Error = Catch.as<CXXCatchStmt>()->getExceptionDecl();
  if (!Error)
    return {};
  // The node before the handler, so that its own mentions count.
  return fateOf(*Error, blockOf(*Catch.Parent));
}

SmallVector<const Node *> assertionsOnError(const Node &Catch) {
  SmallVector<const Node *> Assertions;
  for (const Node *Assertion : fateOfError(Catch).Assertions)
    if (Catch.contains(*Assertion))
      Assertions.push_back(Assertion);
  if (const VarDecl *Error = Catch.as<CXXCatchStmt>()->getExceptionDecl())
    for (const Node *Mention : Catch.Owner->mentionsOf(Error))
      if (const Node *Helper = Mention->findAbove([&](const Node &N) {
            return Catch.contains(N) && calleeOf(N.Code) &&
                   N.model().effects().of(N).has(Effect::Asserts) &&
                   !N.model().effects().alwaysFails(N);
          }))
        Assertions.push_back(Helper);
  return Assertions;
}

bool looksAtError(const Node &Catch) {
  return fateOfError(Catch).mayBeJudged();
}

bool mayReport(const Node &N) {
  const EffectSet Does = N.model().effects().of(N);
  if (Does.has(Effect::Unknown, Effect::CompiledOut))
    return true;
  const std::optional<Call> Called = callOf(N.Code);
  if (!Called || prints(N) || N.findAbove(prints))
    return false;
  if (!Called->Callee || Called->Callee->getOverloadedOperator() == OO_Call ||
      Does.has(Effect::WritesState))
    return true;
  const Origin Whose = N.model().sources().originOf(*Called->Callee);
  if (Whose == Origin::TestCode)
    return !N.model().functionOf(*Called->Callee) ||
           (Does.canFail() && !Called->Arguments.empty());
  return Whose != Origin::Library &&
         (hasWord(identifierOf(Called->Callee), errorTable().HandlerWords) ||
          (Called->Object && !isLocal(rootOf(Called->Object))));
}

} // namespace vacuity
