#include "lib/model/tree/Access.h"

#include "lib/catalog/Library.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

/// Whether the value of \p Outer is a part or a view of its child \p Inner.
static bool isViewOf(const Node &Outer, const Node &Inner) {
  if (const auto *Member = Outer.as<MemberExpr>())
    return isa<FieldDecl>(Member->getMemberDecl());
  if (const auto *Element = Outer.as<ArraySubscriptExpr>())
    return Inner.is(Element->getBase());
  if (const auto *Unary = Outer.as<UnaryOperator>())
    return Unary->getOpcode() == UO_AddrOf || Unary->getOpcode() == UO_Deref;
  if (const auto *Operator = Outer.as<CXXOperatorCallExpr>())
    return &Inner == Outer.firstChild() &&
           (Operator->getOperator() == OO_Subscript ||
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
  const bool IsLibrary = Operation.files().originOf(*Method) == Origin::Library;
  if (IsLibrary && Method->param_empty() && hasConstOverload(*Method))
    return {};
  return {IsLibrary ? Access::Kind::Modify : Access::Kind::Operate, &Operation};
}

/// Whether the pointer or reference that \p View gives is stored.
static std::optional<Access::Kind> aliasMadeOf(const Node &View,
                                               bool IsAddress) {
  QualType Stored;
  if (View.Initialises)
    Stored = View.Initialises->getType();
  else if (const auto *Op = View.Parent->as<BinaryOperator>();
           Op && Op->getOpcode() == BO_Assign && View.is(Op->getRHS()))
    Stored = Op->getType();
  else if (isa_and_nonnull<InitListExpr, DesignatedInitExpr>(View.Parent->Code))
    Stored = View.expr()->getType();
  if (Stored.isNull() ||
      !(Stored->isReferenceType() || (IsAddress && Stored->isPointerType())))
    return std::nullopt;
  return Stored->getPointeeType().isConstQualified() ? Access::Kind::ConstAlias
                                                     : Access::Kind::Alias;
}

Access accessOf(const Node &Mention) {
  const Node *View = &Mention;
  bool IsAddress = Mention.expr()->getType()->isArrayType();
  while (isViewOf(*View->Parent, *View)) {
    View = View->Parent;
    IsAddress |= View->as<UnaryOperator>() &&
                 View->as<UnaryOperator>()->getOpcode() == UO_AddrOf;
  }
  if (const std::optional<Access::Kind> Alias = aliasMadeOf(*View, IsAddress))
    return {*Alias, View};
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
    if (!View->is(Op->Left))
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
  if (View->is(Called->Object))
    return accessByMethod(Outer, Called->Callee);
  for (unsigned I = 0; I < Called->Arguments.size(); ++I)
    // A pointer that is passed by value stays as it is.
    if (View->is(Called->Arguments[I]) && Called->canWrite(I) &&
        (IsAddress || Called->Arguments[I]->isLValue()) &&
        !isNamed(Called->Callee, libraryTable().Forwarders))
      return {Access::Kind::PassOut, &Outer};
  return {};
}

} // namespace vacuity
