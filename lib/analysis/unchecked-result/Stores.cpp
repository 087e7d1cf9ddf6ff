#include "lib/analysis/unchecked-result/Stores.h"

#include "lib/analysis/Stability.h"
#include "lib/analysis/tautology/Tautology.h"
#include "lib/catalog/Library.h"
#include "lib/catalog/TestNames.h"

#include "llvm/ADT/MapVector.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

using StoreKind = UnreadStore::Kind;

bool mayBeMeantToThrow(const Node &N) {
  if (N.Parent->as<CompoundStmt>() && N.next() && alwaysFails(*N.next()))
    return true;
  return N.above(Role::Assertion) || N.above<CXXTryStmt>();
}

const Node *assertionAfter(const Node &N) {
  return N.Owner->flowAround(N)
      .allAfter(N,
                [](const Node &Later) {
                  const auto *Return = Later.as<ReturnStmt>();
                  return effectsOf(Later).has(Effect::Asserts) ||
                                 (Return && !returnsSuccess(Later))
                             ? Step::Found
                             : Step::Continue;
                })
      .Found;
}

/// Whether an object of \p Type does nothing by being there, as a guard does.
static bool isMereValue(QualType Type, const Node &At) {
  const CXXRecordDecl *Class = classOf(Type);
  return !Type->isDependentType() &&
         (Type->isScalarType() || (Type->isRecordType() && !Class) ||
          (Class && Class->hasDefinition() && Class->hasTrivialDestructor()) ||
          (isNamed(Class, libraryTable().Containers) &&
           all_of(typeArguments(Type), [&](QualType Element) {
             return !classOf(Element) ||
                    (isPlainlyReflexive(Element, At.files()) &&
                     !isNamed(classOf(Element), libraryTable().Holders)) ||
                    identifierOf(classOf(Element)) == "allocator";
           })));
}

/// The assertion that was meant to read the \p Value that \p Write stores. It
/// is the one at the \p Next mention, if that assigns in place of comparing. Or
/// it is the first one after, if that compares with itself a value that was
/// made just before this one, or in the same way.
static const Node *assertionMeantFor(const Node &Value, const Node &Write,
                                     const Node *Next) {
  if (const Node *Assigns = Next ? Next->above(Role::Assertion) : nullptr;
      Assigns && tautologyIn(*Assigns))
    return Assigns;
  const Function &F = *Write.Owner;
  const NodeList Later =
      within(F.find(Role::Assertion), {Write.End, Next ? Next : F.root().End});
  const std::optional<Tautology> Fault =
      Later.empty() ? std::nullopt : tautologyIn(*Later.front());
  if (!Fault || Fault->Is != Tautology::Kind::Self ||
      !F.ast().hasSameUnqualifiedType(Fault->Culprit->getType(),
                                      Value.expr()->getType()))
    return nullptr;
  const Node *Other = F.declarationOf(variableOf(Fault->Culprit));
  return nodesIn({Write.End, Later.front()}, callsSubject).empty() ||
                 (Other && sameCode(Other->Code, Value.Code, F.ast()))
             ? Later.front()
             : nullptr;
}

static bool isSubjectsAnswer(const Node &Value) {
  const CalleeSummary Helper(Value);
  return makerOf(Value).has(Maker::Subject) ||
         (Helper && Helper.effects().has(Effect::CallsSubject) &&
          !Helper.effects().mayFail());
}

/// Whether \p N compares, and so is worth nothing unless it is looked at.
static bool compares(const Node &N) {
  const std::optional<Binary> Op = binaryOf(N.Code);
  return (Op && formOf(Op->Operator) != Form::Opaque) ||
         isNamed(calleeOf(N.Code), libraryTable().ThreeWayComparisons) ||
         isNamed(calleeOf(N.Code), libraryTable().SequenceComparisons);
}

static std::optional<UnreadStore> unreadResult(const Node &Value) {
  const Function &F = *Value.Owner;
  // What `it++` returns is not why it is called.
  const auto *Step = Value.as<CXXOperatorCallExpr>();
  if ((!isSubjectsAnswer(Value) && !compares(Value)) ||
      (Step && (Step->getOperator() == OO_PlusPlus ||
                Step->getOperator() == OO_MinusMinus)))
    return std::nullopt;
  const Node *Write = &Value;
  const ValueDecl *Variable = Value.Initialises;
  if (const std::optional<Binary> Op = binaryOf(Value.Parent->Code);
      Op && Op->Operator == BO_Assign && Value.is(Op->Right) &&
      isDiscarded(*Value.Parent) &&
      !(Op->Overload && !Op->Overload->isTrivial() &&
        callsSubject(*Value.Parent))) {
    Write = Value.Parent;
    Variable = variableOf(asWritten(Op->Left));
  }
  if (!isLocal(Variable) || isa<DecompositionDecl>(Variable))
    return std::nullopt;
  // Most results are read right away, which needs no search of the paths.
  const ArrayRef<const Node *> Mentions = F.mentionsOf(Variable);
  const auto *const Next = lower_bound(Mentions, Write->End);
  if (Next != Mentions.end() && accessOf(**Next).Is != Access::Kind::Assign &&
      Write->Parent->contains(**Next))
    return std::nullopt;
  if (!isMereValue(Variable->getType(), Value) ||
      Write->location().isMacroID() || mayBeMeantToThrow(*Write) ||
      namesUnwanted(identifierOf(Variable)) || isShared(*Variable, F) ||
      definitionsOf(*Variable, F).isRead(*Write))
    return std::nullopt;
  // A cursor is advanced for the next use, whether or not there is one.
  const bool IsCursor = !Variable->getType()->isIntegralOrEnumerationType() &&
                        !within(Mentions, Value.all()).empty();
  const auto IsCastAway = [](const Node &Mention) {
    const auto *Cast = Mention.Parent->as<ExplicitCastExpr>();
    return Cast && Cast->getCastKind() == CK_ToVoid;
  };
  const std::optional<Binary> Again =
      Next != Mentions.end() && (*Next)->Parent == Write->End
          ? binaryOf(Write->End->Code)
          : std::nullopt;
  if (IsCursor || !F.mentionsOf(Variable, IsCastAway).empty() ||
      (Again && sameCode(asWritten(Again->Right), Value.Code, F.ast())) ||
      (namesCleanUp(identifierOf(calleeOf(Value.Code))) &&
       !assertionAfter(*Write)))
    return std::nullopt;
  return UnreadStore{
      StoreKind::Result, Write, Variable, Value.expr(),
      assertionMeantFor(Value, *Write,
                        Next == Mentions.end() ? nullptr : *Next)};
}

/// The statement, if all that \p Mention does is to write its variable.
static const Node *plainWrite(const Node &Mention) {
  const Access Use = accessOf(Mention);
  return (Use.Is == Access::Kind::Assign || Use.Is == Access::Kind::Modify) &&
                 !callOf(Use.Operation->Code) && isDiscarded(*Use.Operation)
             ? Use.Operation
             : nullptr;
}

static bool canBeFlag(const ValueDecl &Variable) {
  return Variable.getType()->isIntegralOrEnumerationType() &&
         !Variable.getType().isVolatileQualified() && !Variable.hasAttrs() &&
         !namesUnwanted(identifierOf(&Variable));
}

/// A local that a lambda sets, or that counts, and that is not read.
static std::optional<UnreadStore> unreadLocalFlag(const ValueDecl &Variable,
                                                  const Node &Declared) {
  const Function &F = *Declared.Owner;
  if (!isLocal(&Variable) || !canBeFlag(Variable))
    return std::nullopt;
  const Node *Set = nullptr;
  for (const Node *Mention : F.mentionsOf(&Variable)) {
    const Node *Write = plainWrite(*Mention);
    // To capture it is to name it.
    if (!Write && !Mention->Parent->as<LambdaExpr>())
      return std::nullopt;
    const bool Counts =
        Write &&
        (accessOf(*Mention).Is == Access::Kind::Modify ||
         (Variable.getType()->isBooleanType() && Write->above<IfStmt>() &&
          truthOf(binaryOf(Write->Code)->Right, F.ast()))) &&
        Write->location().isFileID();
    if (Write && !Set &&
        (Write->Scope == Declared.Scope
             ? Counts
             : !Write->Scope->above(Role::Assertion)))
      Set = Write;
  }
  // A lambda that is only to be compiled, or to have a size, needs no flag.
  if (!Set ||
      (Set->Scope != Declared.Scope && !fateOf(*Set->Scope).ReachesSubject) ||
      isUsedUnseen(Variable, F))
    return std::nullopt;
  return UnreadStore{StoreKind::Flag, Set, &Variable};
}

/// A result that is at most printed or freed, where the next assertion asks its
/// twin, which was asked before.
static std::optional<UnreadStore> passedOver(const Node &Value) {
  const Function &F = *Value.Owner;
  const ValueDecl &Variable = *Value.Initialises;
  const auto IsIdle = [](const Node *Mention) {
    return isOnlyShown(Mention) || Mention->findAbove([](const Node &N) {
      return isDiscarded(N) && (N.as<CXXDeleteExpr>() ||
                                namesCleanUp(identifierOf(calleeOf(N.Code))));
    });
  };
  if (!isLocal(&Variable) || !Value.as<CallExpr>() ||
      !isSubjectsAnswer(Value) || Variable.hasAttrs() ||
      !all_of(F.mentionsOf(&Variable), IsIdle) ||
      namesUnwanted(identifierOf(&Variable)) || mayBeMeantToThrow(Value) ||
      (F.mentionsOf(&Variable).empty() &&
       isMereValue(Variable.getType(), Value)))
    return std::nullopt;
  const Node *Next = Value.Parent->next();
  if (!Next || !Next->has(Role::Assertion) || isUsedUnseen(Variable, F))
    return std::nullopt;
  for (const ValueDecl *Twin : twinsOf(Variable, Value)) {
    const Node *Made = F.declarationOf(Twin);
    if (Made && calleeOf(Made->Code) == calleeOf(Value.Code) &&
        !within(F.mentionsOf(Twin), Next->all()).empty() &&
        within(F.mentionsOf(Twin), Value.all()).empty())
      return UnreadStore{StoreKind::PassedOver, &Value, &Variable, Value.expr(),
                         Next};
  }
  return std::nullopt;
}

/// A store of a number in a counter that a callback keeps, after the last
/// assertion of a test that has cleared that counter.
static std::optional<UnreadStore> lastStore(const Node &Write) {
  const auto *Op = Write.as<BinaryOperator>();
  const Function &F = *Write.Owner;
  if (!Op || Op->getOpcode() != BO_Assign || !F.AsTest || !isDiscarded(Write))
    return std::nullopt;
  const auto *Counter =
      dyn_cast_or_null<VarDecl>(variableOf(asWritten(Op->getLHS())));
  const Node *Value = F.nodeOf(Op->getRHS());
  if (!Counter || !Counter->hasGlobalStorage() || !canBeFlag(*Counter) ||
      F.files().originOf(*Counter) != Origin::TestCode || !Value ||
      !isLiteral(*Value) || truthOf(Op->getRHS(), F.ast()) != true ||
      (Counter->getAnyInitializer() &&
       truthOf(Counter->getAnyInitializer(), F.ast()) != false) ||
      assertionAfter(Write) || F.mentionsOf(Counter).back() > Write.End ||
      effectsAround(*F.AsTest).mayFail())
    return std::nullopt;
  const auto IsCleared = [&](const Node *Mention) {
    const Node *Clear = plainWrite(*Mention);
    return Clear && binaryOf(Clear->Code) &&
           truthOf(binaryOf(Clear->Code)->Right, F.ast()) == false;
  };
  const auto Counts = [&](const Function &Other) {
    return !Other.AsTest &&
           any_of(Other.mentionsOf(Counter), [](const Node *N) {
             return accessOf(*N).Is == Access::Kind::Modify;
           });
  };
  if (none_of(F.mentionsOf(Counter), IsCleared) ||
      none_of(modelOf(F).functions(), Counts))
    return std::nullopt;
  return UnreadStore{StoreKind::Flag, &Write, Counter};
}

/// The member, if \p N is a statement that sets one to what no call computes.
static const MemberExpr *memberSetBy(const Node &N) {
  const auto *Op = N.as<BinaryOperator>();
  if (!Op || Op->getOpcode() != BO_Assign || !isDiscarded(N) ||
      N.location().isMacroID() || firstCallIn(N) ||
      Op->getType().isVolatileQualified())
    return nullptr;
  return dyn_cast<MemberExpr>(asWritten(Op->getLHS()));
}

/// Whether \p Value may read a part of \p Object, under any name.
static bool mayRead(const Node *Value, const ValueDecl &Object) {
  return !Value || (!truthOf(Value->expr(), Value->ast()) &&
                    (isShared(Object, *Value->Owner) ||
                     any_of(Value->all(), [&](const Node &N) {
                       const ValueDecl *Named = declarationNamedBy(N.Code);
                       return Named == &Object ||
                              isa_and_nonnull<BindingDecl>(Named) ||
                              (Named && Named->getType()->isReferenceType());
                     })));
}

static std::optional<UnreadStore> unreadSetting(const Node &Write) {
  const MemberExpr *Member = memberSetBy(Write);
  const ValueDecl *Variable = Member ? rootOf(Member) : nullptr;
  const Expr *Value = Variable ? binaryOf(Write.Code)->Right : nullptr;
  // To clear a member is to tidy up, or to make sure of a default.
  if (!Value || truthOf(Value, Write.ast()) == false)
    return std::nullopt;
  const Function &F = *Write.Owner;
  const UnreadStore Found{StoreKind::Setting, &Write, Variable, Member};
  if (const MemberExpr *Next = Write.next() && Write.Parent->as<CompoundStmt>()
                                   ? memberSetBy(*Write.End)
                                   : nullptr;
      Next && areWrittenAlike(*F.nodeOf(Member), *F.nodeOf(Next)) &&
      isRepeatable(*F.nodeOf(Member)) &&
      !mayRead(F.nodeOf(binaryOf(Write.End->Code)->Right), *Variable) &&
      !hasDirectiveIn({Write.location(), Write.End->location()}, F.unit()))
    return Found;

  const auto *Local = dyn_cast<VarDecl>(Variable);
  const Node *Declared = F.declarationOf(Variable);
  if (!truthOf(Value, F.ast()) || !isLocal(Local) || !Declared ||
      Declared->Scope != Write.Scope || !Local->getType()->isRecordType() ||
      !isMereValue(Local->getType(), Write) || Member->isArrow() ||
      !variableOf(asWritten(Member->getBase())) ||
      F.mentionsOf(Variable).back() >= Write.End)
    return std::nullopt;
  // Whatever runs while the variable lives may have been lent it.
  const Node *Block = Declared->above<CompoundStmt>();
  const SearchResult Later =
      F.flowAround(Write).after(Write, [&](const Node &N) {
        if (!Block->contains(N) || N.End <= Declared->End)
          return Step::EndPath;
        return N.Use || callOf(N.Code) || variableOf(N.Code) == Variable ||
                       isa<UnaryOperator, MemberExpr>(N.Code)
                   ? Step::Found
                   : Step::Continue;
      });
  // A guard or a thread may read it as the block ends.
  const auto RunsAtEnd = [&](const Node &N) {
    const CXXRecordDecl *Class =
        N.Initialises ? classOf(N.Initialises->getType()) : nullptr;
    return &N > Declared && N.Initialises &&
           (N.Initialises->hasAttrs() ||
            (Class && N.Initialises->getType().isDestructedType() &&
             F.files().originOf(*Class) != Origin::Subject));
  };
  if (Later.Found || Later.Unknown || isUsedUnseen(*Variable, F) ||
      any_of(Block->all(), RunsAtEnd) ||
      !Write.findAbove([&](const Node &N) { return N.isLoop(); }))
    return std::nullopt;
  return Found;
}

std::vector<UnreadStore> unreadStores(const Function &F) {
  std::vector<UnreadStore> Found;
  const auto Add = [&](const std::optional<UnreadStore> &Store) {
    if (Store)
      Found.push_back(*Store);
  };
  for (const Node &N : F.root().all()) {
    if (N.IsDead)
      continue;
    if (N.as<CallExpr>() || compares(N))
      Add(unreadResult(N));
    else if (N.as<BinaryOperator>())
      Add(unreadSetting(N));
    if (N.Initialises)
      Add(unreadLocalFlag(*N.Initialises, N));
    Add(N.Initialises ? passedOver(N) : lastStore(N));
  }
  return Found;
}

static bool isCallback(const Function &F) {
  return F.Runs == Duty::Helper &&
         any_of(modelOf(F).mentionsOf(F), [](const Node *Mention) {
           return !isCallee(*Mention) && fateOf(*Mention).ReachesSubject;
         });
}

std::vector<UnreadStore> unreadFlags(Model &M) {
  const SourceManager &SM = M.ast().getSourceManager();
  MapVector<const VarDecl *, SmallVector<const Node *, 2>> Writes;
  for (const Function &F : M.functions())
    for (const Node &N : F.root().all())
      if (const auto *Global = dyn_cast_or_null<VarDecl>(variableOf(N.Code));
          Global && Global->isFileVarDecl() && !Global->isExternallyVisible())
        Writes[Global].push_back(plainWrite(N));

  std::vector<UnreadStore> Found;
  for (const auto &[Global, All] : Writes) {
    if (is_contained(All, nullptr) || !canBeFlag(*Global) ||
        !SM.isWrittenInMainFile(Global->getLocation()))
      continue;
    const auto *const Set = find_if(All, [](const Node *Write) {
      return Write->Owner->IsTestCode &&
             (Write->unit().once(Write->Owner,
                                 [&] { return isCallback(*Write->Owner); }) ||
              namesFailure(identifierOf(rootOf(Write->firstChild()->expr()))));
    });
    if (Set != All.end() && !isNamedUnseen(*Global, M))
      Found.push_back({StoreKind::Flag, *Set, Global});
  }
  return Found;
}

} // namespace vacuity
