#include "lib/analysis/unasserted-path/Loops.h"

#include "lib/catalog/Library.h"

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

/// The sources that \p E has when \p Loop first tests its condition.
static SmallVector<ValueSource, 2> sourcesAtStart(const Expr *E,
                                                  const Node &Loop) {
  const Node *Value = Loop.Owner->nodeOf(E);
  if (!Value)
    return {{Definition::Kind::Unseen}};
  SmallVector<ValueSource, 2> Sources = sourcesOf(*Value);
  erase_if(Sources,
           [&](const ValueSource &S) { return isInLaterRound(S, Loop); });
  return Sources;
}

static const Node *producerAtStart(const Expr *E, const Node &Loop) {
  const Node *Value = Loop.Owner->nodeOf(E);
  const auto IsSubjects = [](const ValueSource &Source) {
    return Source.maker().has(Maker::Subject);
  };
  return Value ? producerOf(*Value, IsSubjects, &Loop) : nullptr;
}

/// Whether a helper made \p Object, and the subject has not changed it since.
static bool isMadeByHelper(const Expr *Object, const Node &Query,
                           const Node &Loop) {
  bool HasHelper = false;
  for (const ValueSource &Source :
       sourcesAtStart(rootMentionOf(Object), Loop)) {
    if (!Source.At || Source.At == &Query)
      continue;
    // The parent assigns in `std::tie(first, second) = helper()`.
    const Node &Making =
        binaryOf(Source.At->Parent->Code) ? *Source.At->Parent : *Source.At;
    for (const Node &N : Making.all()) {
      const Makers Who = makerOf(N);
      if (Who.has(Maker::Subject))
        return false;
      HasHelper |= Who.has(Maker::Helper) && N.as<CallExpr>();
    }
  }
  return HasHelper;
}

/// Whether the test gave \p Object no extent: it is made by default, and then
/// only the subject's methods that take nothing were called on it.
static bool isLeftToSubject(const Expr *Object, const Node &Loop) {
  const CXXRecordDecl *Class = classOf(Object->getType());
  return Class && !isa<ClassTemplateSpecializationDecl>(Class) &&
         isLocal(variableOf(asWritten(Object))) &&
         all_of(sourcesAtStart(Object, Loop), [](const ValueSource &Source) {
           return Source.At && callOf(Source.At->Code) &&
                  callOf(Source.At->Code)->Arguments.empty() &&
                  callsSubject(*Source.At);
         });
}

static const Expr *ifProduced(const Expr *Range, const Node &Loop) {
  if (!Range || Range->isInstantiationDependent() ||
      hasFixedSize(Range->IgnoreParenImpCasts()->getType()) ||
      constantOf(Range, Loop.ast()))
    return nullptr;
  const Node *Producer = producerAtStart(Range, Loop);
  if (!Producer || calleeOf(Producer->Code)->isConstexpr())
    return nullptr;
  // The extent of an object that the test has made is the test's own choice.
  const Expr *Object = callOf(Producer->Code)->Object;
  if (Object && callOf(Producer->Code)->Arguments.empty() &&
      (isMadeByHelper(Object, *Producer, Loop) ||
       (Producer->expr()->getType()->isIntegerType() &&
        !producerAtStart(Object, Loop) && !isLeftToSubject(Object, Loop))))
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
                   producerAtStart(Asked, Loop)
               ? Asked
               : nullptr;
  }
  if (C.Relation != Form::Less && C.Relation != Form::NotEqual)
    return nullptr;
  if (const Expr *Container = containerOf(C.Right, Library.IteratorAccessors))
    return ifProduced(Container, Loop);
  if (!variableOf(withoutCasts(C.Left)) ||
      !all_of(sourcesAtStart(C.Left, Loop), [&](const ValueSource &Start) {
        return Start.How == Definition::Kind::Assignment &&
               constantOf(Start.At->expr(), Loop.ast());
      }))
    return nullptr;
  const SmallVector<ValueSource, 2> Bounds = sourcesAtStart(C.Right, Loop);
  const Expr *Container =
      Bounds.size() == 1 && Bounds.front().How == Definition::Kind::Assignment
          ? containerOf(Bounds.front().At->expr(), Library.SizeQueries)
          : nullptr;
  return ifProduced(Container && !isLeftToSubject(Container, Loop) ? Container
                                                                   : C.Right,
                    Loop);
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
  return all_of(sourcesAtStart(Range, Loop), [](const ValueSource &Source) {
    const auto *Global = dyn_cast_or_null<VarDecl>(Source.Holder);
    const Expr *Table = Source.At ? Source.At->expr()
                        : Global && !isa<ParmVarDecl>(Global)
                            ? withoutCasts(Global->getAnyInitializer())
                            : nullptr;
    if (const auto *Made = dyn_cast_or_null<CXXConstructExpr>(Table))
      return Made->isStdInitListInitialization();
    return isa_and_nonnull<InitListExpr>(Table);
  });
}

bool isInLoopOverGeneratedInputs(const Node &N) {
  return N.findAbove([](const Node &Loop) {
    const auto *Each = Loop.as<CXXForRangeStmt>();
    return Loop.isLoop() &&
           !(Loop.as<DoStmt>() &&
             truthOf(Loop.condition(), Loop.ast()) == false) &&
           !(Each && isWrittenOut(Each->getRangeInit(), Loop));
  }) != nullptr ||
         any_of(N.Owner->find(Role::Inputs), [](const Node *Generator) {
           return Generator->holds<CallExpr>();
         });
}

} // namespace vacuity
