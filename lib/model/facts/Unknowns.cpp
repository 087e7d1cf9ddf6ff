#include "lib/model/facts/Unknowns.h"

#include "lib/catalog/Library.h"
#include "lib/model/facts/LibraryCalls.h"
#include "lib/model/facts/Model.h"
#include "lib/model/facts/Values.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

bool isOutOfSight(const Decl &D, Model &Whole) {
  if (const auto *Field = dyn_cast<FieldDecl>(&D))
    return Field->hasInClassInitializer() &&
           !Field->getType()->isArithmeticType();
  if (const auto *Variable = dyn_cast<VarDecl>(&D))
    return Variable->getAnyInitializer() &&
           !Variable->getType()->isArithmeticType() && !Whole.isGenerated(D);
  const FunctionDecl &Pattern = patternOf(cast<FunctionDecl>(D));
  const FunctionDecl &Written =
      Pattern.getDefinition() ? *Pattern.getDefinition() : Pattern;
  return !Written.isImplicit() && !Written.isDefaulted() &&
         !Written.isDeleted() && !Written.isPureVirtual() &&
         !Whole.isGenerated(Written);
}

bool mayAssertIfConfigured(const Function &F) {
  const LibraryTable &Library = libraryTable();
  return any_of(conditionalIdentifiers(F.root().text()), [&](StringRef Name) {
    return hasWord(Name, Library.AssertionWords) || Name == "throw" ||
           Library.Aborts.mayContain(Name) || Library.Exits.mayContain(Name) ||
           !F.model().functionsNamed(Name).empty();
  });
}

bool standsInForOtherConfiguration(const Test &T) {
  return none_of(T.Body->root().all(),
                 [](const Node &N) {
                   return (N.Use || callOf(N.Code)) && !prints(N) &&
                          (callsSubject(N) || !N.findAbove(prints));
                 }) &&
         T.Body->model().sources().hasOtherBranch(T.Start);
}

bool mayBeAssertionMacro(const Node &N) {
  if (const auto *Empty = N.as<NullStmt>();
      Empty && Empty->hasLeadingEmptyMacro())
    return true;
  if (!N.Code || !N.Parent->as<Stmt>() ||
      (N.Parent->expr() && !N.Parent->as<StmtExpr>()) ||
      N.location().isFileID())
    return false;
  const SourceManager &SM = N.ast().getSourceManager();
  const SmallVector<StringRef> Macros = macrosBehind(N.location(), SM);
  if (Macros.empty() || !hasWord(Macros.back(), libraryTable().AssertionWords))
    return false;
  return SM.getExpansionLoc(N.location()) !=
             SM.getExpansionLoc(N.Parent->location()) &&
         none_of(N.all(),
                 [](const Node &Inner) { return Inner.Use != nullptr; });
}

} // namespace vacuity
