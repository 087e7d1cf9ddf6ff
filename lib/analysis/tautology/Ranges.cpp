#include "lib/analysis/tautology/Ranges.h"

#include "lib/analysis/Stability.h"
#include "lib/catalog/TestNames.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

static bool holdsBetween(int64_t Left, Form Relation, int64_t Right) {
  if (Left == Right)
    return Relation == Form::Equal || Relation == Form::LessEqual ||
           Relation == Form::GreaterEqual;
  return Relation == Form::NotEqual ||
         Relation == (Left < Right ? Form::Less : Form::Greater) ||
         Relation == (Left < Right ? Form::LessEqual : Form::GreaterEqual);
}

/// \p E as a comparison of an integer with a constant on the right.
static std::optional<Claim> boundIn(const Expr *E, bool Outcome,
                                    const ASTContext &AST) {
  const SmallVector<Claim, 1> Claims = claimsOf(E, Outcome);
  if (Claims.size() == 1 && isComparison(Claims.front().Relation))
    for (const Claim &Side : {Claims.front(), Claims.front().mirrored()})
      if (constantOf(Side.Right, AST) && !constantOf(Side.Left, AST) &&
          Side.Left->getType()->isIntegralOrEnumerationType())
        return Side;
  return std::nullopt;
}

static const EnumConstantDecl *enumeratorOf(const Expr *E) {
  return dyn_cast_or_null<EnumConstantDecl>(declarationNamedBy(E));
}

const Expr *bareAlternative(const Binary &Or, const ASTContext &AST) {
  const Expr *Bare = asWritten(Or.Right);
  const Expr *Before = asWritten(Or.Left);
  if (const auto *Chain = dyn_cast<BinaryOperator>(Before);
      Chain && Chain->getOpcode() == BO_LOr)
    Before = Chain->getRHS();
  const std::optional<int64_t> Value = constantOf(Bare, AST);
  if (Value.value_or(0) == 0 || Bare->isKnownToHaveBooleanValue())
    return nullptr;
  const std::optional<Claim> Compared = boundIn(Before, true, AST);
  if (!Compared || Compared->Relation != Form::Equal)
    return nullptr;
  // A switch is 1, and so may be a sibling of the first value.
  const auto FirstWord = [&](const Expr *E) {
    const SmallVector<std::string> Words =
        splitWords(textOf(E->getSourceRange(), AST));
    return Words.empty() ? "" : Words.front();
  };
  const EnumConstantDecl *First = enumeratorOf(Compared->Right);
  const EnumConstantDecl *Second = enumeratorOf(Bare);
  return *Value != 1 || FirstWord(Bare) == FirstWord(Compared->Right) ||
                 (First && Second &&
                  First->getDeclContext() == Second->getDeclContext())
             ? Bare
             : nullptr;
}

/// Whether \p Asker is one half of a check that a value is within its range.
static bool hasOtherBound(const Claim &C, const Node &Asker) {
  return any_of(Asker.Parent->children(), [&](const Node *Sibling) {
    return any_of(claimsOf(*Sibling), [&](const Claim &Other) {
      return Other.Right && Other.Relation != Form::Equal &&
             Other.Left != C.Left && Other.Right != C.Left &&
             (sameCode(Other.Left, C.Left, Asker.ast()) ||
              sameCode(Other.Right, C.Left, Asker.ast()));
    });
  });
}

bool holdsForWholeType(const Claim &C, const Node &Asker) {
  const ASTContext &AST = Asker.ast();
  const EnumConstantDecl *Named = enumeratorOf(C.Right);
  const auto *Enum = Named ? C.Left->getType()->getAs<EnumType>() : nullptr;
  const std::optional<int64_t> Bound =
      Enum ? constantOf(C.Right, AST) : std::nullopt;
  if (!Bound || constantOf(C.Left, AST))
    return false;
  SmallVector<int64_t> Values;
  uint64_t Bits = 0;
  for (const EnumConstantDecl *Each : Enum->getDecl()->enumerators()) {
    Values.push_back(Each->getInitVal().extOrTrunc(64).getSExtValue());
    Bits |= Values.back();
  }
  sort(Values);
  if (Values.size() < 2 || !all_of(Values, [&](int64_t Each) {
        return holdsBetween(Each, C.Relation, *Bound);
      }))
    return false;
  // Flags combine into values that have no name.
  const bool MayBeFlags =
      Values.front() >= 0 && *Bound >= 0 &&
      Values.back() >= static_cast<int64_t>(Values.size()) + 1 &&
      (static_cast<uint64_t>(*Bound) & ~Bits) == 0;
  if (Named->getDeclContext() != Enum->getDecl())
    return C.Relation == Form::NotEqual && !MayBeFlags &&
           (*Bound < Values.front() || *Bound > Values.back());
  return !MayBeFlags && !namesBound(Named->getName()) && Asker.Use &&
         !hasOtherBound(C, Asker);
}

} // namespace vacuity
