#include "lib/analysis/Stability.h"

#include "lib/catalog/Library.h"
#include "lib/catalog/Tolerances.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

/// Adds to \p Parts the types that must be reflexive too.
static bool isReflexiveItself(QualType Type, FileClassifier &Files,
                              SmallVectorImpl<QualType> &Parts) {
  Type = Type.getNonReferenceType();
  if (Type->isDependentType() || Type.isVolatileQualified())
    return false;
  if (const auto *Enum = Type->getAs<EnumType>()) {
    const DeclarationName Equals =
        Enum->getDecl()->getASTContext().DeclarationNames.getCXXOperatorName(
            OO_EqualEqual);
    return none_of(
        Enum->getDecl()->getEnclosingNamespaceContext()->lookup(Equals),
        [&](const NamedDecl *D) {
          const FunctionDecl *Operator = D->getAsFunction();
          return Operator && Operator->getNumParams() > 0 &&
                 Operator->getParamDecl(0)
                         ->getType()
                         .getNonReferenceType()
                         ->getAs<EnumType>() == Enum;
        });
  }
  if (Type->isIntegerType() || Type->isPointerType() || Type->isArrayType() ||
      Type->isMemberPointerType())
    return true;
  const CXXRecordDecl *Class = classOf(Type);
  if (!isNamed(Class, libraryTable().ComparedByAddress))
    append_range(Parts, typeArguments(Type));
  return Class && Files.originOf(*Class) == Origin::Library &&
         !isNamed(Class, libraryTable().Changing);
}

bool isPlainlyReflexive(QualType Type, FileClassifier &Files) {
  return !anyTypeReached(Type,
                         [&](QualType Each, SmallVectorImpl<QualType> &Parts) {
                           return !isReflexiveItself(Each, Files, Parts);
                         });
}

/// Whether \p Method is defined in its class, and only returns a plain member.
/// It goes by the text, since the subject's bodies may not have been parsed.
static bool isPlainAccessor(const CXXMethodDecl &Method) {
  static const Pattern Body =
      "^[A-Za-z0-9_]+\\(\\)[a-z ]*[[:space:]]*\\{[[:space:]]*return "
      "([A-Za-z0-9_]+);[[:space:]]*\\}";

  ASTContext &AST = Method.getASTContext();
  const auto [File, Offset] =
      AST.getSourceManager().getDecomposedExpansionLoc(Method.getLocation());
  const StringRef Text =
      AST.getSourceManager().getBufferData(File).substr(Offset);
  const size_t Next = Text.find_first_not_of(" \t\r\n", Text.find(';') + 1);
  const StringRef Returned =
      Method.isConst() && !Method.isVirtual() && Method.param_empty()
          ? Body.group(Text.take_front(Next + 1))
          : "";
  return !Returned.empty() &&
         any_of(Method.getParent()->fields(), [&](const FieldDecl *Field) {
           return identifierOf(Field) == Returned &&
                  Field->getType()->isScalarType() &&
                  !Field->getType().isVolatileQualified();
         });
}

static bool isRepeatableCall(const Call &Called, SourceModel &Unit) {
  FileClassifier &Files = Unit.files();
  const LibraryTable &Library = libraryTable();
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Called.Callee);
  const auto MakesTolerance = [&](const ToleranceTable::Row &Row) {
    return Row.Names.matches(identifierOf(Called.Callee));
  };
  if (!Method)
    return isNamed(Called.Callee, Library.Pure) ||
           (Called.Callee && Called.Callee->getBuiltinID() != 0 &&
            Called.Callee->hasAttr<ConstAttr>()) ||
           (Called.Callee &&
            Files.originOf(*Called.Callee) == Origin::Framework &&
            any_of(toleranceTable().Calls, MakesTolerance)) ||
           isNamed(Called.Callee, Library.ThreeWayComparisons);
  if (Files.originOf(*Method) != Origin::Library)
    return Unit.once(Method, [&] { return isPlainAccessor(*Method); });
  return !isNamed(Method->getParent(), Library.Changing) &&
         (Method->isConst() ||
          Method->getOverloadedOperator() == OO_Subscript ||
          Method->getOverloadedOperator() == OO_Star ||
          Library.ElementAccessors.contains(identifierOf(Method)) ||
          Library.IteratorAccessors.contains(identifierOf(Method)));
}

/// Whether \p Value has no effect but through calls, and \p Accepts those.
static bool
hasOnlyCalls(const Node &Value,
             function_ref<bool(const Node &, const Call &)> Accepts) {
  return all_of(Value.all(), [&](const Node &N) {
    const auto *Unary = N.as<UnaryOperator>();
    const std::optional<Binary> Op = binaryOf(N.Code);
    if (!N.expr() || N.expr()->getType().isNull() ||
        N.expr()->getType().isVolatileQualified() ||
        N.expr()->getType()->isAtomicType() ||
        (Unary && Unary->isIncrementDecrementOp()) ||
        (Op && BinaryOperator::isAssignmentOp(Op->Operator)) ||
        isa<CXXNewExpr, LambdaExpr, VAArgExpr, AtomicExpr, CompoundLiteralExpr,
            CXXTypeidExpr>(N.Code))
      return false;
    const std::optional<Call> Called = callOf(N.Code);
    return !Called || isRepeatableCall(*Called, N.unit()) ||
           Accepts(N, *Called);
  });
}

bool isRepeatable(const Node &Value) {
  return hasOnlyCalls(Value, [](const Node &, const Call &) { return false; });
}

bool onlyAsks(const Node &Value) {
  return hasOnlyCalls(Value, [](const Node &N, const Call &Called) {
    const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Called.Callee);
    if (!Called.Callee ||
        effectsOf(N).has(Effect::WritesState, Effect::Unknown) ||
        (Called.Object ? !Method->isConst() ||
                             Method->getOverloadedOperator() == OO_Call ||
                             makerOf(N).has(Maker::Library)
                       : Called.Arguments.empty() && !Method))
      return false;
    for (unsigned I = 0; I < Called.Arguments.size(); ++I)
      if (Called.canWrite(I) && !stringOf(Called.Arguments[I]))
        return false;
    return true;
  });
}

bool areWrittenAlike(const Node &A, const Node &B) {
  const SourceManager &SM = A.ast().getSourceManager();
  return A.all().size() == B.all().size() &&
         sameCode(A.Code, B.Code, A.ast()) &&
         all_of(zip(A.all(), B.all()), [&](const auto &Pair) {
           const auto &[First, Second] = Pair;
           return First.Code && Second.Code &&
                  macrosBehind(First.location(), SM) ==
                      macrosBehind(Second.location(), SM) &&
                  identifierAt(First.location(), SM) ==
                      identifierAt(Second.location(), SM);
         });
}

bool isWrittenBySubject(const Function &F) {
  const Node *Body = F.root().firstChild();
  return !F.AsTest && Body && Body->location().isMacroID() &&
         F.files().originOf(F.ast().getSourceManager().getSpellingLoc(
             Body->location())) == Origin::Subject;
}

bool hasOnlyLiterals(const Node &N) {
  return all_of(N.all(), [](const Node &Part) {
    return Part.firstChild()
               ? isa_and_nonnull<BinaryOperator, UnaryOperator>(Part.Code)
               : isLiteral(Part);
  });
}

bool isLiteral(const Node &N) {
  static const NameSet Names = "NULL true TRUE false FALSE";
  return all_of(N.all(), [](const Node &Part) {
    const SmallVector<StringRef> Macros =
        macrosBehind(Part.location(), Part.ast().getSourceManager());
    return Macros.empty()
               ? isa_and_nonnull<IntegerLiteral, FloatingLiteral,
                                 CharacterLiteral, clang::StringLiteral,
                                 CXXBoolLiteralExpr, CXXNullPtrLiteralExpr,
                                 UnaryOperator>(Part.Code)
               : Names.contains(Macros.back());
  });
}

/// Whether the call \p Outer can keep the address of its child \p View.
static bool canKeep(const Node &Outer, const Node &View) {
  const Call Called = *callOf(Outer.Code);
  if (isRepeatableCall(Called, Outer.unit()))
    return libraryTable().IteratorAccessors.contains(
               identifierOf(Called.Callee)) ||
           !makerOf(Outer).has(Maker::Library);
  return !Called.Callee || View.is(Called.Object) ||
         any_of(Called.Arguments, [&](const Expr *Argument) {
           return View.is(Argument) &&
                  (Argument->isGLValue() ||
                   Argument->IgnoreParenImpCasts() != View.Code) &&
                  !prints(Outer) &&
                  !(isa<CXXConstructExpr>(Argument->IgnoreImplicit()) &&
                    cast<CXXConstructExpr>(Argument->IgnoreImplicit())
                        ->getConstructor()
                        ->isCopyConstructor());
         });
}

static bool givesAddress(const Node &Mention) {
  const Node *View = &Mention;
  const auto IsPart = [&](const Node &Outer) {
    const auto *Member = Outer.as<MemberExpr>();
    return (Member && !Member->isArrow() &&
            isa<FieldDecl>(Member->getMemberDecl())) ||
           (Outer.as<ArraySubscriptExpr>() &&
            View->expr()->getType()->isArrayType()) ||
           (isa_and_nonnull<ExplicitCastExpr, ConditionalOperator>(
                Outer.Code) &&
            Outer.expr()->isGLValue());
  };
  while (IsPart(*View->Parent))
    View = View->Parent;
  const Node &Outer = *View->Parent;
  const QualType Type = View->expr()->getType();
  if (View->Initialises)
    return Type->isArrayType() ||
           View->Initialises->getType()->isReferenceType() ||
           classOf(View->Initialises->getType()) != classOf(Type);
  if (Outer.Use)
    return !Outer.has(Role::Assertion) && !prints(Outer) &&
           !Outer.has(Role::Fail);
  if (const auto *Member = Outer.as<MemberExpr>())
    return !Member->isArrow() &&
           (!callOf(Outer.Parent->Code) || canKeep(*Outer.Parent, *View));
  if (const auto *Unary = Outer.as<UnaryOperator>())
    return Unary->getOpcode() == UO_AddrOf;
  if (Type->isArrayType())
    return !Outer.as<UnaryExprOrTypeTraitExpr>();
  return callOf(Outer.Code)
             ? canKeep(Outer, *View)
             : isa_and_nonnull<InitListExpr, DesignatedInitExpr, ParenListExpr,
                               CXXUnresolvedConstructExpr,
                               CXXDependentScopeMemberExpr, AsmStmt>(
                   Outer.Code);
}

bool isShared(const ValueDecl &Variable, const Function &F) {
  const auto *Local = dyn_cast<VarDecl>(&Variable);
  if (!Local || !Local->hasLocalStorage() || Local->isInitCapture() ||
      Local->hasAttrs() || Local->getType()->isReferenceType() ||
      Local->getType().isVolatileQualified())
    return true;
  const auto Shares = [](const Node &Mention) {
    return Mention.callable() != variableOf(Mention.Code)->getDeclContext() ||
           accessOf(Mention).Is == Access::Kind::Alias || givesAddress(Mention);
  };
  return !F.mentionsOf(&Variable, Shares).empty() || isUsedUnseen(Variable, F);
}

bool isSettled(const ValueDecl &Variable, const Function &F) {
  return F.mentionsOf(&Variable, isWrite).empty() && !isShared(Variable, F);
}

SmallVector<const ValueDecl *> twinsOf(const ValueDecl &Variable,
                                       const Node &At) {
  const Function &F = *At.Owner;
  const auto KeyOf = [](const ValueDecl &D) {
    QualType Type = D.getType().getNonReferenceType();
    if (Type->isPointerType())
      Type = D.getASTContext().getPointerType(
          Type->getPointeeType().getUnqualifiedType());
    return Type.getCanonicalType().getTypePtr();
  };
  using Declared = std::pair<const ValueDecl *, const Node *>;
  const auto &ByType = F.unit().once(&F, [&] {
    DenseMap<const clang::Type *, SmallVector<Declared, 2>> All;
    if (const FunctionDecl *D = F.declaration().getAsFunction())
      for (const ParmVarDecl *Parameter : D->parameters())
        All[KeyOf(*Parameter)].emplace_back(Parameter, F.root().firstChild());
    for (const Node *N : F.find<DeclStmt>())
      for (const Decl *D : N->as<DeclStmt>()->decls())
        if (const auto *Local = dyn_cast<VarDecl>(D);
            Local && Local->getLocation().isFileID())
          All[KeyOf(*Local)].emplace_back(Local, N);
    return All;
  });
  SmallVector<const ValueDecl *> Twins;
  const auto Found = ByType.find(KeyOf(Variable));
  if (Found != ByType.end() && F.takeSteps(Found->second.size()))
    for (const auto &[Other, Where] : Found->second)
      if (Other != &Variable && Where <= &At && Where->Parent->contains(At) &&
          (isa<ParmVarDecl>(Other) || !F.mentionsOf(Other).empty() ||
           firstCallIn(*Where)))
        Twins.push_back(Other);
  return Twins;
}

bool isHandedOver(const Node &Mention) {
  const Node *Assertion = Mention.above(Role::Assertion);
  // An assertion may end in a call that takes its operands.
  const auto IsOwnCall = [&](const Node &N) {
    return Assertion && any_of(Assertion->Use->Operands, [&](const Node *Each) {
             return Each != &N && N.contains(*Each) && Each->contains(Mention);
           });
  };
  return Mention.findAbove([&](const Node &N) {
    return callOf(N.Code) && !prints(N) && !IsOwnCall(N) && !isRepeatable(N);
  }) || (!Assertion && Mention.location().isMacroID()) ||
         (Assertion && Mention.unit().origins().isChosenByMacro(
                           Mention.location(), Assertion->Use->Invocation));
}

bool isOnlyShown(const Node *Mention) {
  return Mention->Is == ArgumentUse::Message ||
         Mention->findAbove([](const Node &N) {
           return prints(N) || N.Is == ArgumentUse::Message;
         });
}

bool mayChange(const Node &Mention) {
  return isWrite(Mention) || isHandedOver(Mention);
}

} // namespace vacuity
