#include "lib/analysis/unused-input/UnusedInputs.h"

#include "lib/analysis/Stability.h"
#include "lib/catalog/Library.h"
#include "lib/catalog/TestNames.h"
#include "lib/model/facts/TestConventions.h"

#include "llvm/ADT/MapVector.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

using InputKind = UnusedInput::Kind;

static bool isMarkedUnused(const ValueDecl &D) {
  return D.hasAttrs() || identifierOf(&D).empty() ||
         D.getLocation().isMacroID() || namesUnwanted(identifierOf(&D));
}

/// Whether \p E is text for people, or the place of a call.
static bool isLabel(const Expr *E) {
  return stringOf(E).value_or("").contains(' ') ||
         isa<PredefinedExpr, SourceLocExpr>(withoutCasts(E));
}

static void addParameters(const Function &F, std::vector<UnusedInput> &Found) {
  const FunctionDecl *D = F.declaration().getAsFunction();
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(D);
  const ArrayRef<const Node *> Mentions = modelOf(F).mentionsOf(F);
  // Others decide the parameters of a callback, an override or a fake.
  if (!D || F.Runs != Duty::Helper || Mentions.size() < 2 ||
      (Method && Method->isVirtual()) || D->isOverloadedOperator() ||
      !effectsOf(F).has(Effect::CallsSubject) ||
      F.files().originOf(D->getFirstDecl()->getLocation()) !=
          Origin::TestCode ||
      !all_of(Mentions, [](const Node *N) { return isCallee(*N); }))
    return;
  for (const ParmVarDecl *Parameter : D->parameters()) {
    const ArrayRef<const Node *> Uses = F.mentionsOf(Parameter);
    // What is only printed is a label, unless its twin stands in for it.
    const auto StandsIn = [&](const ParmVarDecl *Other) {
      return Other != Parameter && Other->getType() == Parameter->getType() &&
             identifierOf(Other).drop_back() ==
                 identifierOf(Parameter).drop_back() &&
             count_if(F.mentionsOf(Other),
                      [](const Node *N) { return !isOnlyShown(N); }) > 1;
    };
    if (isMarkedUnused(*Parameter) || Parameter->getType()->isDependentType() ||
        !all_of(Uses, isOnlyShown) ||
        (!Uses.empty() && none_of(D->parameters(), StandsIn)) ||
        isUsedUnseen(*Parameter, F))
      continue;
    const unsigned Index = Parameter->getFunctionScopeIndex();
    const auto Given = [&](const Node *Mention) -> const Expr * {
      const auto *Call = Mention->Parent->as<CallExpr>();
      const Expr *E =
          Index < Call->getNumArgs() ? Call->getArg(Index) : nullptr;
      const auto *Default = dyn_cast_or_null<CXXDefaultArgExpr>(E);
      return asWritten(Default ? Default->getExpr() : E);
    };
    const auto TextOf = [&](const Node *Mention) {
      return textOf(Given(Mention)->getSourceRange(), F.ast());
    };
    if (any_of(Mentions, [&](const Node *N) {
          return !Given(N) || isLabel(Given(N)) || TextOf(N).starts_with("__");
        }))
      continue;
    const auto *const Other = find_if(Mentions, [&](const Node *N) {
      return TextOf(N) != TextOf(Mentions.front());
    });
    // A text that only comes with other arguments is their label.
    const auto DiffersInMore = [&](const Node *N) {
      const auto Mine = callOf(N->Parent->Code)->Arguments;
      const auto Firsts = callOf(Mentions.front()->Parent->Code)->Arguments;
      for (size_t I = 0; I < std::min(Mine.size(), Firsts.size()); ++I)
        if (I != Index && !sameCode(Mine[I], Firsts[I], F.ast()))
          return true;
      return false;
    };
    if (Other != Mentions.end() &&
        !(stringOf(Given(*Other)) && DiffersInMore(*Other) &&
          none_of(D->parameters(), StandsIn)))
      Found.push_back({InputKind::Parameter, Parameter, &F, *Other});
  }
}

/// Whether \p Value is written out, so that to make it tests nothing.
static bool isWrittenOut(const Node &Value) {
  return any_of(Value.all(),
                [](const Node &N) {
                  return N.expr() && N.children().empty() &&
                         truthOf(N.expr(), N.ast()) == true;
                }) &&
         all_of(Value.all(), [&](const Node &N) {
           return N.expr() && !variableOf(N.Code) && !N.as<LambdaExpr>() &&
                  !N.as<CXXNewExpr>() && !N.as<UnaryExprOrTypeTraitExpr>() &&
                  !isa_and_nonnull<FunctionDecl>(declarationNamedBy(N.Code)) &&
                  (!callsSubject(N) || &N == &Value);
         });
}

/// Whether \p Mention only fills its container, or shows it.
static bool onlyFills(const Node *Mention) {
  const Access Use = accessOf(*Mention);
  return isOnlyShown(Mention) ||
         (Use.Is == Access::Kind::Modify && isDiscarded(*Use.Operation) &&
          Use.Operation->as<CallExpr>() &&
          none_of(Use.Operation->all(), [&](const Node &N) {
            // As `swap` does, it may hand its elements to another.
            return callsSubject(N) || (&N != Mention && variableOf(N.Code) &&
                                       accessOf(N).changesValue());
          }));
}

static bool isUnusedVariable(const VarDecl &Variable, const Node &Initial) {
  const Function &F = *Initial.Owner;
  const ArrayRef<const Node *> Uses = F.mentionsOf(&Variable);
  const QualType Type = Variable.getType();
  if (isMarkedUnused(Variable) || Type->isDependentType() ||
      Type->isReferenceType() || Type.isVolatileQualified() ||
      Variable.isConstexpr() || isa<DecompositionDecl>(Variable) ||
      Initial.above(Role::Assertion) || Initial.above<CXXTryStmt>())
    return false;
  const CXXRecordDecl *Class = classOf(Type);
  if (isNamed(Class, libraryTable().Containers) &&
      isPlainlyReflexive(Type, F.files()))
    return all_of(Uses, onlyFills) && none_of(Uses, isOnlyShown) &&
           (!Uses.empty() || isWrittenOut(Initial)) &&
           none_of(Initial.all(), callsSubject);
  if (!Uses.empty() || !isWrittenOut(Initial))
    return false;
  if (!callsSubject(Initial))
    return !Class || Class->hasTrivialDestructor();
  // An object of the subject may be there to live, or to be made. It is an
  // input if its twin is one, and is then given twice.
  const ArrayRef<Node> Rest = {Initial.End, Initial.Parent->Parent->End};
  return any_of(twinsOf(Variable, Initial), [&](const ValueDecl *Twin) {
    const auto IsGiven = [](const Node &N) {
      return N.Parent->Use || callOf(N.Parent->Code);
    };
    return Type.isConstQualified() &&
           !within(F.mentionsOf(Twin, IsGiven), Rest).empty();
  });
}

std::vector<UnusedInput> unusedInputsIn(const Function &F) {
  std::vector<UnusedInput> Found;
  addParameters(F, Found);
  if (!effectsOf(F).canFail() && !returnsVerdict(F) && !failsByResult(F))
    return Found;
  for (const Node &N : F.root().all()) {
    const auto *Variable = dyn_cast_or_null<VarDecl>(N.Initialises);
    if (Variable && !N.IsDead && N.Parent->as<DeclStmt>() &&
        isUnusedVariable(*Variable, N) && !isUsedUnseen(*Variable, F))
      Found.push_back({InputKind::Variable, Variable, &F});
    // A loop over values that are written out is no way to count.
    const auto *Loop = N.as<CXXForRangeStmt>();
    const Node *Range = Loop ? F.nodeOf(Loop->getRangeInit()) : nullptr;
    if (Range && !N.IsDead && !isMarkedUnused(*Loop->getLoopVariable()) &&
        all_of(F.mentionsOf(Loop->getLoopVariable()), isOnlyShown) &&
        effectsWithin(N).canFail() &&
        all_of(sourcesOf(*Range),
               [](const ValueSource &Source) {
                 return Source.How == Definition::Kind::Assignment &&
                        Source.At->holds<InitListExpr>() &&
                        !Source.At->as<CallExpr>();
               }) &&
        !isUsedUnseen(*Loop->getLoopVariable(), F))
      Found.push_back({InputKind::LoopVariable, Loop->getLoopVariable(), &F});
  }
  return Found;
}

static bool isInMainFile(const Decl &D) {
  return D.getLocation().isFileID() &&
         D.getASTContext().getSourceManager().isWrittenInMainFile(
             D.getLocation());
}

static bool isUncalledHelper(const Function &F) {
  const FunctionDecl *D = F.declaration().getAsFunction();
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(D);
  if (!D || !F.IsTestCode || F.Runs != Duty::Helper || isMarkedUnused(*D) ||
      !isInMainFile(*D) || !isInMainFile(*D->getFirstDecl()) ||
      D->isTemplated() || !modelOf(F).mentionsOf(F).empty() ||
      speaksOfDisabling(identifierOf(D)))
    return false;
  if (!effectsOf(F).has(Effect::CallsSubject) ||
      any_of(F.root().all(), [](const Node &N) {
        return prints(N) && N.Parent->Parent == &N.Owner->root();
      }))
    return false;
  // A template may find a method, or a function on a class, by its name.
  if (Method)
    return !Method->isVirtual() && !isCalledByName(*Method->getParent()) &&
           effectsOf(F).has(Effect::Asserts) &&
           any_of(modelOf(F).tests(), [&](const Test &T) {
             return is_contained(withBases(T.Body->parentClass()),
                                 F.parentClass());
           });
  return !D->isExternallyVisible() &&
         (effectsOf(F).has(Effect::Asserts) ||
          (D->getReturnType()->isVoidType() &&
           none_of(D->parameters(), [](const ParmVarDecl *P) {
             return P->getType()->isReferenceType();
           })));
}

/// The members of the test's own structs that rows give different values, and
/// that nothing names.
static void addColumns(Model &M, std::vector<UnusedInput> &Found) {
  struct Table {
    const Function *In = nullptr;
    SmallVector<const InitListExpr *> Rows;
  };
  MapVector<const RecordDecl *, Table> Tables;
  DenseSet<const Decl *> Named;
  for (const Function &F : M.functions())
    for (const Node &N : F.root().all()) {
      const QualType Type = N.expr() ? N.expr()->getType() : QualType();
      const RecordDecl *Row = Type.isNull() ? nullptr : Type->getAsRecordDecl();
      if (const auto *List = N.as<InitListExpr>();
          List && Row && Row->isStruct() && isInMainFile(*Row)) {
        Tables[Row].In = &F;
        Tables[Row].Rows.push_back(List);
      }
      Named.insert(declarationNamedBy(N.Code));
      // Whoever gets a whole row may read any member.
      if (!Type.isNull() && N.Parent && !N.as<InitListExpr>() &&
          (N.Parent->as<ExplicitCastExpr>() || N.Parent->Use ||
           isa_and_nonnull<DecompositionDecl>(N.Initialises) ||
           (N.Parent->as<CallExpr>() && !functionCalledBy(*N.Parent) &&
            !N.Parent->as<CXXOperatorCallExpr>())))
        Named.insert(Type->getPointeeOrArrayElementType()->getAsRecordDecl());
      if (const auto *Loop = N.as<CXXForRangeStmt>();
          Loop && isa<DecompositionDecl>(Loop->getLoopVariable()))
        Named.insert(Loop->getLoopVariable()
                         ->getType()
                         .getNonReferenceType()
                         ->getAsRecordDecl());
    }
  for (const auto &Entry : Tables) {
    const RecordDecl *Row = Entry.first;
    const Table &Its = Entry.second;
    const auto IsNamed = [&](const FieldDecl *F) { return Named.contains(F); };
    if (Named.contains(Row) || none_of(Row->fields(), IsNamed) ||
        Its.Rows.size() < 2)
      continue;
    for (const FieldDecl *Column : Row->fields()) {
      StringSet<> Values;
      bool HasLabel = false;
      for (const InitListExpr *List : Its.Rows)
        if (Column->getFieldIndex() < List->getNumInits()) {
          const Expr *Cell = List->getInit(Column->getFieldIndex());
          HasLabel |= stringOf(Cell).has_value();
          if (!isa<ImplicitValueInitExpr>(Cell))
            Values.insert(textOf(Cell->getSourceRange(), M.ast()));
        }
      if (!IsNamed(Column) && !isMarkedUnused(*Column) && Values.size() > 1 &&
          !HasLabel && !isNamedUnseen(*Column, M))
        Found.push_back({InputKind::Column, Column, Its.In});
    }
  }
}

std::vector<UnusedInput> unusedDeclarations(Model &M) {
  std::vector<UnusedInput> Found;
  if (M.tests().empty())
    return Found;
  for (const Function &F : M.functions())
    if (isUncalledHelper(F) && !isNamedUnseen(F.declaration(), M))
      Found.push_back({InputKind::Helper, &F.declaration(), &F});
  addColumns(M, Found);
  return Found;
}

} // namespace vacuity
