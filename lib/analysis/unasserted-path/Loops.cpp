#include "lib/analysis/unasserted-path/Loops.h"

#include "lib/analysis/Producers.h"
#include "lib/catalog/Library.h"
#include "lib/model/facts/Values.h"
#include "lib/model/tree/Claims.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

static bool hasFixedSize(QualType Type) {
  return Type.getNonReferenceType()->isArrayType() ||
         isNamed(classOf(Type), libraryTable().FixedSize);
}

/// The container whose size or end \p E asks for.
static const Expr *containerOf(const Expr *E, const NameSet &Queries) {
  const std::optional<Call> Called = callOf(withoutCasts(E));
  if (!Called || !Queries.contains(identifierOf(Called->Callee)) ||
      Called->Arguments.size() != (Called->Object ? 0 : 1))
    return nullptr;
  return Called->Object ? Called->Object : Called->Arguments.front();
}

static const Expr *ifProduced(const Expr *Range, const Node &Loop) {
  if (!Range || Range->isInstantiationDependent() ||
      hasFixedSize(Range->IgnoreParenImpCasts()->getType()) ||
      constantOf(Range, Loop.ast()))
    return nullptr;
  const Node *Producer = producerOf(Range, Loop);
  if (!Producer || calleeOf(Producer->Code)->isConstexpr())
    return nullptr;
  // The extent of an object that the test has made is the test's own choice.
  const Expr *Object = callOf(Producer->Code)->Object;
  if (Object && callOf(Producer->Code)->Arguments.empty() &&
      (isMadeByHelper(Object, *Producer) ||
       (Producer->expr()->getType()->isIntegerType() &&
        !producerOf(Object, *Producer))))
    return nullptr;
  return asWritten(Range);
}

/// What bounds a loop that goes on while \p C holds.
static const Expr *boundOf(const Claim &C, const Node &Loop) {
  const LibraryTable &Library = libraryTable();
  if (C.Relation == Form::False)
    return ifProduced(containerOf(C.Left, Library.SizeQueries), Loop);
  if (C.Relation == Form::True ||
      (C.Relation == Form::NotEqual && isNull(C.Right, Loop.ast()))) {
    // A cursor: while (rows.next()), or while ((item = next(list))).
    const Expr *Asked = withoutCasts(C.Left);
    if (const std::optional<Binary> Op = binaryOf(Asked);
        Op && Op->Operator == BO_Assign)
      Asked = withoutCasts(Op->Right);
    const Node *N = Loop.Owner->nodeOf(Asked);
    if (N && callsSubject(*N) &&
        hasWord(identifierOf(calleeOf(Asked)), Library.CursorWords))
      return Asked;
    return Asked->getType()->isPointerType() && variableOf(Asked) &&
                   lastValueOf(variableOf(Asked), *N) && producerOf(Asked, *N)
               ? Asked
               : nullptr;
  }
  if (C.Relation != Form::Less && C.Relation != Form::NotEqual)
    return nullptr;
  if (const Expr *Container = containerOf(C.Right, Library.IteratorAccessors))
    return ifProduced(Container, Loop);
  const ValueDecl *Index = variableOf(withoutCasts(C.Left));
  const Node *Start =
      Index ? lastValueOf(Index, *Loop.Owner->nodeOf(Loop.condition()))
            : nullptr;
  if (!Start || !constantOf(Start->expr(), Loop.ast()))
    return nullptr;
  const Expr *Bound = C.Right;
  if (const ValueDecl *Count = variableOf(withoutCasts(Bound));
      isLocal(Count) && lastValueOf(Count, Loop))
    if (containerOf(lastValueOf(Count, Loop)->expr(), Library.SizeQueries))
      Bound = lastValueOf(Count, Loop)->expr();
  const Expr *Container = containerOf(Bound, Library.SizeQueries);
  return ifProduced(Container ? Container : Bound, Loop);
}

const Expr *producedRange(const Node &Loop) {
  if (const auto *Each = Loop.as<CXXForRangeStmt>())
    return ifProduced(Each->getRangeInit(), Loop);
  if (Loop.as<DoStmt>() || !Loop.Owner->nodeOf(Loop.condition()))
    return nullptr;
  for (const Claim &C : claimsOf(Loop.condition(), true))
    if (const Expr *Bound = boundOf(C, Loop);
        Bound || (Bound = C.Right ? boundOf(C.mirrored(), Loop) : nullptr))
      return Bound;
  return nullptr;
}

static bool isWrittenOut(const Expr *Range, const Node &Loop) {
  Range = withoutCasts(Range);
  if (const auto *Table = dyn_cast_or_null<VarDecl>(variableOf(Range));
      Table && !isa<ParmVarDecl>(Table) && !isFilledByTest(Table, Loop))
    Range = withoutCasts(Table->getAnyInitializer());
  if (const auto *Made = dyn_cast_or_null<CXXConstructExpr>(Range))
    return Made->isStdInitListInitialization();
  return isa_and_nonnull<InitListExpr>(Range);
}

bool isInLoopOverGeneratedInputs(const Node &N) {
  return N.findAbove([](const Node &Loop) {
    const auto *Each = Loop.as<CXXForRangeStmt>();
    return Loop.isLoop() &&
           !(Loop.as<DoStmt>() &&
             truthOf(Loop.condition(), Loop.ast()) == false) &&
           !(Each && isWrittenOut(Each->getRangeInit(), Loop));
  }) != nullptr ||
         any_of(N.Owner->find(Role::Generator), [](const Node *Generator) {
           return any_of(Generator->all(), [](const Node &Part) {
             return Part.as<CallExpr>() != nullptr;
           });
         });
}

} // namespace vacuity
