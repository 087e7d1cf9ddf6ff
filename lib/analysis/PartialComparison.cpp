#include "lib/analysis/PartialComparison.h"

#include "lib/analysis/Stability.h"
#include "lib/catalog/Library.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

using Kind = PartialComparison::Kind;

namespace {

/// Two buffers, and how many of their bytes are compared.
struct Compared {
  std::array<const Node *, 2> Sides;
  const Node *Length;
};

} // namespace

/// In bytes. Zero if \p Side is no array.
static uint64_t sizeOf(const Expr *Side, const ASTContext &AST) {
  Side = withoutCasts(Side);
  if (const auto *Address = dyn_cast<UnaryOperator>(Side);
      Address && Address->getOpcode() == UO_AddrOf)
    Side = asWritten(Address->getSubExpr());
  return !Side->isTypeDependent() && Side->getType()->isConstantArrayType()
             ? AST.getTypeSizeInChars(Side->getType()).getQuantity()
             : 0;
}

static uint64_t elementSizeOf(const Node &Side) {
  const Expr *Buffer = withoutCasts(Side.expr());
  const clang::Type *Element =
      Buffer->getType()->getPointeeOrArrayElementType();
  return Element == Buffer->getType().getTypePtr() ||
                 Element->isIncompleteType() || Element->isDependentType()
             ? 0
             : Side.ast().getTypeSizeInChars(Element).getQuantity();
}

/// The object whose size or data \p E asks for.
static const Expr *containerOf(const Expr *E, const NameSet &Queries) {
  const std::optional<Call> Called = callOf(withoutCasts(E));
  return Called && Queries.contains(identifierOf(Called->Callee))
             ? asWritten(Called->Object)
             : nullptr;
}

static bool countsElements(const Compared &Pair) {
  const ASTContext &AST = Pair.Length->ast();
  const LibraryTable &Library = libraryTable();
  const Expr *Counted = containerOf(Pair.Length->expr(), Library.SizeQueries);
  const std::optional<int64_t> Length = constantOf(Pair.Length->expr(), AST);
  return all_of(Pair.Sides,
                [](const Node *Side) { return elementSizeOf(*Side) > 1; }) &&
         any_of(Pair.Sides, [&](const Node *Side) {
           const uint64_t Size = sizeOf(Side->expr(), AST);
           const bool IsOneElement =
               Pair.Length->as<UnaryExprOrTypeTraitExpr>() ||
               Pair.Length->text().contains('*');
           return (Size != 0 && !IsOneElement &&
                   Length == int64_t(Size / elementSizeOf(*Side))) ||
                  (Counted && sameCode(Counted,
                                       containerOf(Side->expr(),
                                                   Library.IteratorAccessors),
                                       AST));
         });
}

static std::optional<Kind> faultOfSizeOf(const Compared &Pair) {
  const auto *Size = Pair.Length->as<UnaryExprOrTypeTraitExpr>();
  const ASTContext &AST = Pair.Length->ast();
  if (!Size || Size->isArgumentType() || Size->isValueDependent())
    return std::nullopt;
  const Expr *Measured = asWritten(Size->getArgumentExpr());
  const auto IsMeasured = [&](const Node *Side) {
    return sameCode(withoutCasts(Side->expr()), Measured, AST);
  };
  // `memcmp(&a, &b, sizeof a)` compares the whole of a scalar.
  if (Measured->getType()->isPointerType())
    return any_of(Pair.Sides, IsMeasured) ? std::optional(Kind::SizeOfScalar)
                                          : std::nullopt;
  const uint64_t Length = constantOf(Size, AST).value_or(0);
  const auto IsLarger = [&](const Node *Side) {
    return sizeOf(Side->expr(), AST) > Length;
  };
  if (Measured->getType()->isIntegerType() && Measured->isPRValue())
    return Kind::SizeOfScalar;
  if (Measured->getType()->isArrayType() && variableOf(Measured) &&
      all_of(Pair.Sides, IsLarger) && any_of(Pair.Sides, [&](const Node *Side) {
        const auto *Table =
            dyn_cast_or_null<VarDecl>(variableOf(withoutCasts(Side->expr())));
        const auto *Values =
            Table ? dyn_cast_or_null<InitListExpr>(Table->getAnyInitializer())
                  : nullptr;
        return Values && Values->getNumInits() > 1 && !Values->hasArrayFiller();
      }))
    return Kind::OtherBuffer;
  return std::nullopt;
}

/// Whether the length is a number that ends within the expected text.
static bool endsWithinLiteral(const Compared &Pair) {
  const std::optional<int64_t> Length =
      constantOf(Pair.Length->expr(), Pair.Length->ast());
  return Length && any_of(Pair.Sides, [&](const Node *Side) {
           const auto *Text =
               dyn_cast<clang::StringLiteral>(withoutCasts(Side->expr()));
           if (!Text || !isLiteral(*Side) || Text->getCharByteWidth() != 1)
             return false;
           // Much less than the text is no slip in counting it.
           const auto Whole =
               static_cast<int64_t>(Text->getString().split('\0').first.size());
           const auto ComparesMore = [&](const Node &Other) {
             return Other.as<clang::StringLiteral>() &&
                    Other.text() == Side->text() &&
                    constantOf(Other.Parent->children().back()->expr(),
                               Other.ast()) > Length;
           };
           return *Length < Whole && *Length * 2 > Whole &&
                  none_of(Side->Owner->root().all(), ComparesMore);
         });
}

/// Whether anything but the comparison around \p Length may judge it.
static bool isJudgedElsewhere(const Node &Length, const Node &Comparison) {
  const Function &F = *Length.Owner;
  const Node *Named = F.nodeOf(
      rootMentionOf(callOf(Length.Code) && !callOf(Length.Code)->Object &&
                            !callOf(Length.Code)->Arguments.empty()
                        ? callOf(Length.Code)->Arguments.front()
                        : Length.expr()));
  return !Named ||
         any_of(F.mentionsOf(variableOf(Named->Code)), [&](const Node *Use) {
           if (Comparison.contains(*Use) || accessOf(*Use).changesValue() ||
               !F.takeSteps())
             return false;
           // The same length, or a copy of the whole that has it.
           const Node *Same = Use;
           for (const Node *Own = Named; Own != &Length && Same->Parent;
                Own = Own->Parent)
             Same = Same->Parent;
           if (Named != &Length && !sameCode(Same->Code, Length.Code, F.ast()))
             return !Use->Parent->as<MemberExpr>() &&
                    (Use->above(Role::Assertion) ||
                     makerOf(*Use->Parent).has(Maker::Helper)) &&
                    !Use->Parent->as<UnaryOperator>() &&
                    (!callsSubject(*Use->Parent) || Use > &Comparison) &&
                    !(Use->Parent->Use &&
                      Use->Parent->Use->Claims == Form::True);
           return fateOf(*Same).mayBeJudged() &&
                  !isNamed(calleeOf(Same->Parent->Code),
                           libraryTable().ComparesBytes);
         });
}

static bool takesSubjectsLength(const Compared &Pair, const Node &Comparison) {
  const Function &F = *Comparison.Owner;
  const Node *Length = F.nodeOf(withoutCasts(Pair.Length->expr()));
  const auto IsSubjects = [](const Node &Value) {
    const auto Sources = sourcesOf(Value);
    return !Sources.empty() && all_of(Sources, [](const ValueSource &Source) {
      return Source.At && Source.At->as<CallExpr>() &&
             Source.maker().has(Maker::Subject) &&
             none_of(Source.At->Owner->callsOf(calleeOf(Source.At->Code)),
                     [&](const Node *Again) {
                       return Again->Parent->has(Role::Assertion) &&
                              sameCode(Again->Code, Source.At->Code,
                                       Again->ast());
                     });
    });
  };
  if (!Length || constantOf(Length->expr(), F.ast()))
    return false;
  const std::optional<Call> Called = callOf(Length->Code);
  const Node *Measured = Called && identifierOf(Called->Callee) == "strlen"
                             ? F.nodeOf(Called->Arguments.front())
                             : Length;
  // One side must be the test's own, or nothing says how long it should be.
  return Measured && IsSubjects(*Measured) && !(Called && Measured == Length) &&
         any_of(Pair.Sides,
                [&](const Node *Side) {
                  const Makers Who = makersOf(*Side);
                  return !Who.has(Maker::Subject, Maker::Constructor,
                                  Maker::Unknown, Maker::Helper);
                }) &&
         !isJudgedElsewhere(*Length, Comparison);
}

static std::optional<Kind> faultOf(const Compared &Pair,
                                   const Node &Comparison) {
  if (!Pair.Length || !Pair.Length->expr() ||
      any_of(Pair.Sides, [](const Node *N) { return !N || !N->expr(); }))
    return std::nullopt;
  if (countsElements(Pair))
    return Kind::Elements;
  if (const std::optional<Kind> Fault = faultOfSizeOf(Pair))
    return Fault;
  if (endsWithinLiteral(Pair))
    return Kind::ShortOfLiteral;
  if (takesSubjectsLength(Pair, Comparison))
    return Kind::SubjectsLength;
  return std::nullopt;
}

/// The operand of \p Assertion that its macro turns from a fraction into a
/// whole number.
static const Expr *truncatedOperand(const Node &Assertion) {
  const MacroUse &Use = *Assertion.Use;
  const auto IsFraction = [](const Node *Operand) {
    return Operand->expr() && Operand->expr()->getType()->isRealFloatingType();
  };
  const Expr *Found = nullptr;
  if (Use.Claims == Form::Equal && any_of(Use.Operands, IsFraction))
    for (const Stmt *Root : Use.Roots)
      walk(Root, [&](const Stmt &S) {
        if (const auto *Cast = dyn_cast<CastExpr>(&S);
            Cast && Cast->getCastKind() == CK_FloatingToIntegral)
          for (const Node *Operand : Use.Operands)
            if (Operand->is(Cast->getSubExpr()) &&
                !Operand->expr()->isEvaluatable(Assertion.ast()))
              Found = Operand->expr();
        return !Found;
      });
  return Found;
}

/// Whether the test passes only if \p Comparison finds no difference.
static bool wantsEquality(const Node &Comparison) {
  const Node *Judge = Comparison.findAbove(
      [](const Node &N) { return N.has(Role::Assertion) || N.as<IfStmt>(); });
  const bool IsGuard =
      Judge && !Judge->Use && any_of(Judge->all(), [](const Node &N) {
        return alwaysFails(N) || (N.as<ReturnStmt>() && !returnsSuccess(N)) ||
               effectsOf(N).has(Effect::PrintsVerdict);
      });
  if (!Judge || !(Judge->Use || IsGuard))
    return false;
  return any_of(
      IsGuard ? claimsOf(Judge->condition(), false) : claimsOf(*Judge),
      [&](const Claim &C) {
        return (Comparison.is(C.Left) || Comparison.is(C.Right)) &&
               evaluate(C, Comparison.ast(), Comparison.expr(), 0) == true &&
               evaluate(C, Comparison.ast(), Comparison.expr(), 1) == false;
      });
}

std::vector<PartialComparison> partialComparisons(const Function &F) {
  std::vector<PartialComparison> Found;
  for (const Node &N : F.root().all()) {
    if (N.IsDead)
      continue;
    SmallVector<const Node *, 3> Parts;
    if (N.has(Role::Assertion)) {
      if (const Expr *Operand = truncatedOperand(N))
        Found.push_back({Kind::Narrowed, &N, Operand});
      if (N.Use->spec().Owner->ComparesBytes.matches(N.Use->spec().Name))
        Parts.assign(N.Use->Operands.begin(), N.Use->Operands.end());
    } else if (isNamed(calleeOf(N.Code), libraryTable().ComparesBytes) &&
               wantsEquality(N)) {
      for (const Expr *Argument : callOf(N.Code)->Arguments)
        Parts.push_back(F.nodeOf(Argument));
    }
    if (Parts.size() == 3)
      if (const std::optional<Kind> Fault =
              faultOf({{Parts[0], Parts[1]}, Parts[2]}, N)) {
        const Node *Assertion = N.above(Role::Assertion);
        Found.push_back({*Fault, Assertion ? Assertion : &N, Parts[2]->expr()});
      }
  }
  return Found;
}

} // namespace vacuity
