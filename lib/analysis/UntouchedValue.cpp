#include "lib/analysis/UntouchedValue.h"

#include "lib/analysis/Stability.h"
#include "lib/analysis/tautology/Evaluator.h"
#include "lib/catalog/Library.h"
#include "lib/catalog/TestNames.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

/// The one local that the operands of \p Assertion name, beside constants.
static const Node *onlyMentionIn(const Node &Assertion) {
  const Node *Only = nullptr;
  for (const Node *Operand : Assertion.Use->Operands)
    for (const Node &N : Operand->all()) {
      const ValueDecl *Variable = variableOf(N.Code);
      if (N.as<UnaryExprOrTypeTraitExpr>() || (Variable && Only) ||
          (callOf(N.Code) && !makerOf(N).has(Maker::Library)))
        return nullptr;
      Only = Variable ? &N : Only;
    }
  return Only;
}

const ValueDecl *untouchedLocal(const Node &Assertion) {
  const Function &F = *Assertion.Owner;
  const Node *Mention = onlyMentionIn(Assertion);
  const ValueDecl *Variable = Mention ? variableOf(Mention->Code) : nullptr;
  const Node *Initial = isLocal(Variable) ? F.declarationOf(Variable) : nullptr;
  if (!Initial || !Initial->Initialises || !Initial->expr() ||
      Variable->getType().isConstQualified() ||
      Variable->getLocation().isMacroID())
    return nullptr;
  const SmallVector<Claim, 1> Claims = claimsOf(Assertion);
  // A constant that is the subject's may be what is tested, unless the
  // assertion names it again.
  const auto IsInitial = [&](const Claim &C) {
    return sameCode(C.Left, Initial->Code, F.ast()) ||
           sameCode(C.Right, Initial->Code, F.ast());
  };
  const bool IsPreset =
      Variable->getType()->isScalarType()
          ? truthOf(Initial->expr(), F.ast()) &&
                (isLiteral(*Initial) || any_of(Claims, IsInitial))
          : isNamed(classOf(Variable->getType()), libraryTable().Containers) &&
                ValueSource{Definition::Kind::Assignment, Initial}.isBlank();
  if (!IsPreset || Claims.empty())
    return nullptr;
  // Against a constant of the subject, a literal pins a definition.
  for (const Node *Operand : Assertion.Use->Operands)
    if (!isRepeatable(*Operand) ||
        (Variable->getType()->isScalarType() && !any_of(Claims, IsInitial) &&
         truthOf(Initial->expr(), F.ast()) == true &&
         any_of(Operand->all(), [](const Node &N) {
           return N.children().empty() && !variableOf(N.Code) && !isLiteral(N);
         })))
      return nullptr;

  // Until here, or the end of any loop around, it is only asserted on.
  const Node *Until = &Assertion;
  for (const Node *N = Until; !N->contains(*Initial); N = N->Parent)
    if (N->isLoop())
      Until = N;
  const NodeList Touches = F.mentionsOf(Variable, [](const Node &Other) {
    return !Other.above(Role::Assertion) || mayChange(Other);
  });
  if (!Touches.empty() && Touches.front() < Until->End)
    return nullptr;
  const auto CallsSubject = [](const Node &N) {
    return N.as<CallExpr>() && effectsOf(N).has(Effect::CallsSubject);
  };
  if (Initial->End > &Assertion ||
      nodesIn({Initial->End, &Assertion}, CallsSubject).empty() ||
      definitionsReaching(*Mention).size() > 1)
    return nullptr;
  return isShared(*Variable, F) || alwaysFails(Assertion) ||
                 any_of(Claims,
                        [&](const Claim &C) {
                          return possibleOutcomeOf(C, F).truth() == false;
                        })
             ? nullptr
             : Variable;
}

const Node *storeJustBefore(const Node &Assertion) {
  const SmallVector<Claim, 1> Claims = claimsOf(Assertion);
  const Function &F = *Assertion.Owner;
  const Node *Store = Assertion.previous();
  const auto *Op = Store ? Store->as<clang::BinaryOperator>() : nullptr;
  const Node *Target =
      Op && Op->getOpcode() == BO_Assign ? F.nodeOf(Op->getLHS()) : nullptr;
  // A bit-field or a member of a union may be what is tested.
  if (!Target || Claims.size() != 1 || !Assertion.Parent->as<CompoundStmt>() ||
      !Op->getType()->isScalarType() || Op->getLHS()->refersToBitField() ||
      firstCallIn(*Target) || !isRepeatable(*Target) ||
      Store->location().isMacroID())
    return nullptr;
  for (const Claim &C : {Claims.front(), Claims.front().mirrored()})
    if (const Node *Asked = F.nodeOf(C.Left);
        Asked && areWrittenAlike(*Asked, *Target) &&
        (C.Right
             ? C.Relation == Form::Equal &&
                   truthOf(C.Right, F.ast()).has_value() &&
                   sameCode(C.Right, asWritten(Op->getRHS()), F.ast())
             : truthOf(Op->getRHS(), F.ast()) == (C.Relation == Form::True)))
      return Store;
  return nullptr;
}

const Node *libraryCallOf(const Test &T) {
  const Function &F = *T.Body;
  const auto IsForeign = [&](const Decl *D) {
    return D && F.files().originOf(*D) != Origin::Library &&
           F.files().originOf(*D) != Origin::Framework;
  };
  const auto IsOthers = [&](const Node &N) {
    const ValueDecl *Named = declarationNamedBy(N.Code);
    const auto HasOthersType = [&](QualType Type,
                                   SmallVectorImpl<QualType> &Parts) {
      append_range(Parts, typeArguments(Type));
      if (Type->isPointerType() || Type->isArrayType())
        Parts.emplace_back(Type->getPointeeOrArrayElementType(), 0);
      const auto *Alias = Type->getAs<TypedefType>();
      return Type->isDependentType() || IsForeign(Type->getAsTagDecl()) ||
             (Alias && IsForeign(Alias->getDecl()));
    };
    // The C library may be the subject, and may ask about the system.
    const FunctionDecl *Callee = calleeOf(N.Code);
    return N.Code && ((!isLocal(Named) && IsForeign(Named)) ||
                      (Callee && !isa<CXXMethodDecl>(Callee) &&
                       !Callee->isOverloadedOperator()) ||
                      (isFromMacro(N.location(), F.ast()) && !isLiteral(N)) ||
                      isa<UnaryExprOrTypeTraitExpr, TypeTraitExpr>(N.Code) ||
                      (N.expr() && !N.expr()->getType().isNull() &&
                       anyTypeReached(N.expr()->getType(), HasOthersType)));
  };
  if (effectsOf(F).has(Effect::CallsSubject, Effect::Unknown) ||
      F.root().hasDirective() || any_of(F.root().all(), IsOthers) ||
      !F.unit().once(&F.unit(), [&] {
        return any_of(modelOf(F).tests(), [](const Test &Other) {
          return effectsOf(*Other.Body).has(Effect::CallsSubject);
        });
      }))
    return nullptr;
  for (const Node *Call : F.find<CXXMemberCallExpr>())
    if (Call->above(Role::Assertion) &&
        isNamed(Call->as<CXXMemberCallExpr>()->getRecordDecl(),
                libraryTable().Containers))
      return Call;
  return nullptr;
}

const Node *constantVerdict(const Function &F) {
  const NodeList Returns = F.find<ReturnStmt>();
  const Node *Flag =
      Returns.size() == 1 ? Returns.front()->firstChild() : nullptr;
  const ValueDecl *Variable = Flag ? variableOf(Flag->Code) : nullptr;
  if (!isLocal(Variable) || !namesFailure(identifierOf(Variable)) ||
      !effectsOf(F).has(Effect::PrintsVerdict))
    return nullptr;
  const auto IsZero = [&](const ValueSource &Source) {
    return Source.How == Definition::Kind::Assignment &&
           isLiteral(*Source.At) && constantOf(Source.At->expr(), F.ast()) == 0;
  };
  const auto OnlyComplains = [](const Node *If) {
    const EffectSet Effects = effectsWithin(*If->children().back());
    return Effects.has(Effect::PrintsVerdict) && !Effects.mayFail() &&
           !Effects.has(Effect::WritesState);
  };
  return all_of(sourcesOf(*Flag), IsZero) &&
                 any_of(F.find<IfStmt>(), OnlyComplains) &&
                 !isShared(*Variable, F)
             ? Returns.front()
             : nullptr;
}

/// Whether \p F needs nothing but its own file and the library's pure parts.
static bool standsAlone(const Function &F) {
  const SourceManager &SM = F.ast().getSourceManager();
  const auto IsOwn = [&](const Decl &D) {
    return SM.isWrittenInMainFile(SM.getExpansionLoc(D.getLocation())) ||
           F.files().originOf(D) == Origin::Library;
  };
  const auto IsPlain = [&](const Node &N) {
    // What a home-made assertion writes is no more the subject than a known
    // one.
    const Node *Assertion = N.above(Role::Assertion);
    if (!N.Code ||
        (Assertion && Assertion->Use->IsInferred && !callsSubject(N) &&
         SM.getFileLoc(N.location()) == SM.getFileLoc(Assertion->location()) &&
         N.location().isMacroID()))
      return true;
    const ValueDecl *Named = declarationNamedBy(N.Code);
    const QualType Type = N.expr() ? N.expr()->getType() : QualType();
    const auto *Alias = Type.isNull() ? nullptr : Type->getAs<TypedefType>();
    const FunctionDecl *Callee = calleeOf(N.Code);
    return !isa<AsmStmt, UnaryExprOrTypeTraitExpr, LambdaExpr>(N.Code) &&
           (!isFromMacro(N.location(), F.ast()) || isLiteral(N)) &&
           (!Named || IsOwn(*Named)) && (!Alias || IsOwn(*Alias->getDecl())) &&
           (Type.isNull() || !Type->isRecordType() ||
            identifierOf(classOf(Type)) == "basic_string") &&
           (!callOf(N.Code) ||
            (Callee && (functionCalledBy(N) || isa<CXXMethodDecl>(Callee) ||
                        isNamed(Callee, libraryTable().Pure) ||
                        isNamed(Callee, libraryTable().ThreeWayComparisons) ||
                        prints(N))));
  };
  return F.IsTestCode && !F.declaration().isTemplated() &&
         all_of(F.root().all(), IsPlain) && !F.root().hasDirective();
}

const Node *callOfOwnCopy(const Test &T) {
  const Function &F = *T.Body;
  if (effectsOf(F).has(Effect::CallsSubject, Effect::Unknown) ||
      effectsAround(T).has(Effect::CallsSubject, Effect::Unknown))
    return nullptr;
  const auto ServesNoOther = [&](const Function &Helper) {
    const auto &D = cast<FunctionDecl>(Helper.declaration());
    return !Helper.parentClass() && !D.param_empty() && !D.isConstexpr() &&
           !effectsOf(Helper).canFail() &&
           F.files().originOf(D.getFirstDecl()->getLocation()) ==
               Origin::TestCode &&
           none_of(modelOf(F).mentionsOf(Helper), [](const Node *Mention) {
             return !Mention->Owner->AsTest ||
                    effectsOf(*Mention->Owner).has(Effect::CallsSubject);
           });
  };
  const std::vector<const Node *> Calls = F.findIf([&](const Node &N) {
    const Function *Helper = functionCalledBy(N);
    return Helper && N.above(Role::Assertion) &&
           F.unit().once(Helper, [&] { return ServesNoOther(*Helper); });
  });
  return Calls.empty() || !standsAlone(F) ||
                 anyFunctionReached(
                     F.root().all(),
                     [](const FunctionDecl &, const Function *Each) {
                       return Each && !standsAlone(*Each);
                     })
             ? nullptr
             : Calls.front();
}

} // namespace vacuity
