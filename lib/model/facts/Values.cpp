#include "lib/model/facts/Values.h"

#include "lib/catalog/Library.h"
#include "lib/model/facts/LibraryCalls.h"
#include "lib/model/facts/Model.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

/// A value with more uses than this is taken to escape.
static constexpr size_t MaxFollowed = 512;

static bool is(const Node &N, const Expr *E) {
  return E && N.Owner->nodeOf(E) == &N;
}

/// Whether the value of \p Outer is a part or a view of its child \p Inner.
static bool isViewOf(const Node &Outer, const Node &Inner) {
  if (const auto *Member = Outer.as<MemberExpr>())
    return isa<FieldDecl>(Member->getMemberDecl());
  if (const auto *Element = Outer.as<ArraySubscriptExpr>())
    return is(Inner, Element->getBase());
  if (const auto *Unary = Outer.as<UnaryOperator>())
    return Unary->getOpcode() == UO_AddrOf || Unary->getOpcode() == UO_Deref;
  if (const auto *Operator = Outer.as<CXXOperatorCallExpr>())
    return &Inner == &Outer + 1 && (Operator->getOperator() == OO_Subscript ||
                                    Operator->getOperator() == OO_Arrow ||
                                    (Operator->getOperator() == OO_Star &&
                                     Operator->getNumArgs() == 1));
  return Outer.as<ExplicitCastExpr>() ||
         isNamed(calleeOf(Outer.Code), libraryTable().Inserters);
}

static bool hasConstOverload(const CXXMethodDecl &Method) {
  return any_of(Method.getParent()->lookup(Method.getDeclName()),
                [](const NamedDecl *D) {
                  const auto *Other = dyn_cast<CXXMethodDecl>(D);
                  return Other && Other->isConst() && Other->param_empty();
                });
}

static Access accessByMethod(const Node &Operation,
                             const FunctionDecl *Callee) {
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Callee);
  const LibraryTable &Library = libraryTable();
  if (!Method || Method->isConst() ||
      Library.IteratorAccessors.contains(identifierOf(Method)) ||
      Library.ElementAccessors.contains(identifierOf(Method)))
    return {};
  const bool IsLibrary =
      Operation.model().sources().originOf(*Method) == Origin::Library;
  if (IsLibrary && Method->param_empty() && hasConstOverload(*Method))
    return {};
  return {IsLibrary ? Access::Kind::Modify : Access::Kind::Operate, &Operation};
}

Access accessOf(const Node &Mention) {
  const Node *View = &Mention;
  bool IsAddress = Mention.expr()->getType()->isArrayType();
  while (isViewOf(*View->Parent, *View)) {
    View = View->Parent;
    IsAddress |= View->as<UnaryOperator>() &&
                 View->as<UnaryOperator>()->getOpcode() == UO_AddrOf;
  }
  const Node &Outer = *View->Parent;
  if (View != &Mention &&
      isNamed(calleeOf(View->Code), libraryTable().Inserters))
    return {Access::Kind::PassOut,
            Outer.as<CXXConstructExpr>() ? Outer.Parent : &Outer};

  if (const auto *Unary = Outer.as<UnaryOperator>();
      Unary && Unary->isIncrementDecrementOp())
    return {Access::Kind::Modify, &Outer};
  if (const std::optional<Binary> Op = binaryOf(Outer.Code);
      Op && BinaryOperator::isAssignmentOp(Op->Operator)) {
    if (!is(*View, Op->Left))
      return {};
    return {View == &Mention && Op->Operator == BO_Assign
                ? Access::Kind::Assign
                : Access::Kind::Modify,
            &Outer};
  }
  if (Outer.as<MemberExpr>())
    return accessByMethod(*Outer.Parent, calleeOf(Outer.Parent->Code));
  const std::optional<Call> Called = callOf(Outer.Code);
  if (!Called)
    return {};
  if (is(*View, Called->Object))
    return accessByMethod(Outer, Called->Callee);
  for (unsigned I = 0; I < Called->Arguments.size(); ++I)
    // A pointer that is passed by value stays as it is.
    if (is(*View, Called->Arguments[I]) && Called->canWrite(I) &&
        (IsAddress || Called->Arguments[I]->isLValue()) &&
        !isNamed(Called->Callee, libraryTable().Forwarders))
      return {Access::Kind::PassOut, &Outer};
  return {};
}

namespace {

class FateFinder {
public:
  Fate run() {
    // Following a value adds more.
    size_t Done = 0;
    while (Done < Pending.size())
      follow(*Pending[Done++]);
    return std::move(Result);
  }

  void add(const Node &Value) { Pending.push_back(&Value); }

  void store(const ValueDecl *Variable, const Node &From) {
    Result.Escapes |= !isLocal(Variable);
    if (!Variable || is_contained(Result.Holders, Variable))
      return;
    Result.Holders.push_back(Variable);
    if (const auto *Parts = dyn_cast<DecompositionDecl>(Variable))
      for (const BindingDecl *Part : Parts->bindings())
        store(Part, From);

    // In a loop or a lambda, what is written earlier can run later.
    const Node *First = &From;
    for (const Node *Above = &From; Above; Above = Above->Parent)
      if (Above->isLoop())
        First = Above;
    const ArrayRef<const Node *> Mentions = From.Owner->mentionsOf(Variable);
    if (Mentions.size() + Pending.size() > MaxFollowed) {
      Result.Escapes = true;
      return;
    }
    for (const Node *Mention : Mentions)
      if (!Mention->IsDead && !From.contains(*Mention) &&
          (Mention > First || &Mention->scope() != &From.scope()) &&
          accessOf(*Mention).Is != Access::Kind::Assign)
        add(*Mention);
  }

private:
  void follow(const Node &Value) {
    for (const Node *N = &Value; N->Parent; N = N->Parent) {
      const Node &Outer = *N->Parent;
      if (N->Initialises)
        return store(N->Initialises, *N);
      if (Outer.Use) {
        if (N->Is == Place::Operand)
          Result.Assertions.push_back(&Outer);
        return;
      }
      if (!Outer.expr())
        return reachStatement(*N, Outer);
      if (prints(Outer))
        return;
      Result.Escapes |= Outer.as<CXXThrowExpr>() != nullptr;
      if (const std::optional<Binary> Op = binaryOf(Outer.Code);
          Op && BinaryOperator::isAssignmentOp(Op->Operator)) {
        if (is(*N, Op->Right))
          store(rootOf(Op->Left), Outer);
      } else if (const std::optional<Call> Called = callOf(Outer.Code)) {
        reachCall(*N, Outer, *Called);
      }
    }
  }

  void reachStatement(const Node &Value, const Node &Statement) {
    Result.Escapes |= Statement.as<ReturnStmt>() != nullptr;
    if (is(Value, Statement.condition()))
      Result.Branches.push_back(&Statement);
    if (const auto *Loop = Statement.as<CXXForRangeStmt>();
        Loop && is(Value, Loop->getRangeInit()))
      store(Loop->getLoopVariable(), Value);
  }

  void reachCall(const Node &Value, const Node &Outer, const Call &Called) {
    Model &Whole = Outer.model();
    const Origin Whose = Called.Callee
                             ? Whole.sources().originOf(*Called.Callee)
                             : Origin::TestCode;
    const bool IsArgument =
        any_of(Called.Arguments, [&](const Expr *E) { return is(Value, E); });
    if (Whose == Origin::Subject) {
      Result.ReachesSubject |= IsArgument;
      Result.Escapes |=
          isNamed(Called.Callee, Whole.options().AssertionFunctions);
    } else if (Whose != Origin::Library) {
      const EffectSet Does = Whole.effects().of(Outer);
      // A lambda's effects count where it is written, and not where it is
      // called.
      Result.Escapes |= !Called.Callee || Does.mayFail() ||
                        Does.has(Effect::WritesState, Effect::CompiledOut) ||
                        Called.Callee->getOverloadedOperator() == OO_Call;
    } else if (IsArgument) {
      // The library copies from one argument to another, or into the object.
      if (Called.Object && !cast<CXXMethodDecl>(Called.Callee)->isConst())
        store(rootOf(Called.Object), Outer);
      for (unsigned I = 0; I < Called.Arguments.size(); ++I)
        if (const ValueDecl *Target = rootOf(Called.Arguments[I]);
            Target && !is(Value, Called.Arguments[I]) &&
            (Called.canWrite(I) ||
             (I + 1 == Called.Arguments.size() &&
              isNamed(Called.Callee, libraryTable().Copies))))
          store(Target, Outer);
    }
  }

  SmallVector<const Node *> Pending;
  Fate Result;
};

} // namespace

Fate fateOf(const Node &Value) {
  FateFinder Finder;
  Finder.add(Value);
  return Finder.run();
}

Fate fateOf(const ValueDecl &Variable, const Node &From) {
  FateFinder Finder;
  Finder.store(&Variable, From);
  return Finder.run();
}

const Node *lastValueOf(const ValueDecl *Variable, const Node &At) {
  const ArrayRef<const Node *> Mentions = At.Owner->mentionsOf(Variable);
  for (const Node *Mention : reverse(Mentions.take_front(
           lower_bound(Mentions, &At) - Mentions.begin()))) {
    const Access Use = accessOf(*Mention);
    if (Use.Is == Access::Kind::Assign)
      return At.Owner->nodeOf(binaryOf(Use.Operation->Code)->Right);
    if (Use.Is == Access::Kind::PassOut)
      return Use.Operation;
  }
  return At.Owner->initialiserOf(Variable);
}

const Node *sourceOf(const Expr *E, const Node &At) {
  const Node *Use = &At;
  for (unsigned Copies = 0; Use && Copies <= MaxCopies; ++Copies) {
    E = withoutCasts(E);
    if (const std::optional<Binary> Op = binaryOf(E);
        Op && Op->Operator == BO_Assign)
      E = withoutCasts(Op->Right);
    const ValueDecl *Variable =
        isa_and_nonnull<MemberExpr>(E) ? rootOf(E) : variableOf(E);
    if (!Variable)
      return At.Owner->nodeOf(isa_and_nonnull<MemberExpr>(E)
                                  ? withoutCasts(cast<MemberExpr>(E)->getBase())
                                  : E);
    Use = lastValueOf(Variable, *Use);
    E = Use ? Use->expr() : nullptr;
  }
  return nullptr;
}

const Node *firstCallIn(const Node &Statement) {
  const Node *First = find_if(Statement.all(), [](const Node &N) {
    return callOf(N.Code).has_value();
  });
  return First == Statement.End ? nullptr : First;
}

bool isCallee(const Node &Mention) {
  const auto *Called = Mention.Parent->as<CallExpr>();
  return Called && is(Mention, Called->getCallee());
}

bool callsSubject(const Node &N) {
  const FunctionDecl *Callee = calleeOf(N.Code);
  return Callee && !Callee->isTrivial() &&
         N.model().sources().originOf(*Callee) == Origin::Subject;
}

bool mayThrow(const Node &N) {
  if (N.as<CXXThrowExpr>() || N.as<CXXUnresolvedConstructExpr>() ||
      N.as<CXXDynamicCastExpr>() || N.as<CXXNewExpr>())
    return true;
  const std::optional<Call> Called = callOf(N.Code);
  if (!Called || !Called->Callee)
    return Called.has_value();
  const auto *Type = Called->Callee->getType()->getAs<FunctionProtoType>();
  return !Called->Callee->isTrivial() &&
         !(Type && !isUnresolvedExceptionSpec(Type->getExceptionSpecType()) &&
           Type->getExceptionSpecType() != EST_Unparsed && Type->isNothrow());
}

} // namespace vacuity
