#include "lib/model/facts/CallGraph.h"

#include "lib/catalog/Errors.h"
#include "lib/catalog/Library.h"
#include "lib/catalog/TestNames.h"
#include "lib/model/facts/Model.h"
#include "lib/model/facts/TestConventions.h"
#include "lib/model/facts/Unknowns.h"
#include "lib/model/tree/DeadCode.h"

#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

static void merge(DirectEffects &Into, const DirectEffects &Other) {
  Into.Own.add(Other.Own);
  Into.Edges.append(Other.Edges);
  if (Into.WhyUnknown.empty())
    Into.WhyUnknown = Other.WhyUnknown;
}

static void addEdge(DirectEffects &Direct, const Decl &To, Aspect Part,
                    bool IsDeferred) {
  Direct.Edges.push_back(
      {Vertex(Part == Aspect::Code ? To.getCanonicalDecl() : &To, Part),
       IsDeferred});
}

static void addType(QualType Type, Aspect Part, Model &M,
                    DirectEffects &Direct) {
  if (Type.isNull())
    return;
  const clang::Type *Inner =
      Type.getNonReferenceType().getCanonicalType().getTypePtr();
  while (Inner != Inner->getPointeeOrArrayElementType())
    Inner = Inner->getPointeeOrArrayElementType();
  const CXXRecordDecl *Class = classOf(QualType(Inner, 0));
  if (!Class || Class->isLambda())
    return;

  merge(Direct, M.once(Inner, Part, [&] {
    DirectEffects Found;
    if (any_of(allFrameworks(), [&](const Framework *F) {
          return isNamed(Class, F->StrictTypes);
        }))
      Found.Own.add(Effect::Arms);
    if (patternOf(Class) && M.files().originOf(*Class) == Origin::TestCode)
      addEdge(Found, *patternOf(Class), Part, /*IsDeferred=*/false);
    const Aspect OfArguments =
        isNamed(Class, libraryTable().Holders) ? Part : Aspect::Methods;
    for (const QualType Argument : typeArguments(QualType(Inner, 0)))
      M.deeper([&] {
        addType(Argument, OfArguments, M, Found);
        return true;
      });
    // A type may have another many times among its arguments.
    SmallDenseSet<Vertex> Met;
    erase_if(Found.Edges, [&](const DirectEffects::Edge &Each) {
      return !Met.insert(Each.To).second;
    });
    return Found;
  }));
}

static bool mayHoldFunction(QualType Start) {
  return anyTypeReached(
      Start, [](QualType Type, SmallVectorImpl<QualType> &Parts) {
        if (Type->isPointerType() || Type->isArrayType())
          Parts.emplace_back(Type->getPointeeOrArrayElementType(), 0);
        else if (const RecordDecl *Record = Type->getAsRecordDecl();
                 Record && !isa<ClassTemplateSpecializationDecl>(Record))
          for (const FieldDecl *Field : Record->fields())
            Parts.push_back(Field->getType());
        return Type->isFunctionType() ||
               isNamed(classOf(Type), libraryTable().CallableWrappers);
      });
}

/// Whether \p D, for which the model has no function, has code all the same.
static bool isOutOfSight(const Decl &D, Model &M) {
  if (const auto *Field = dyn_cast<FieldDecl>(&D))
    return Field->hasInClassInitializer() &&
           !Field->getType()->isArithmeticType();
  if (const auto *Variable = dyn_cast<VarDecl>(&D))
    return (Variable->getAnyInitializer()
                ? !Variable->getType()->isArithmeticType()
                : Variable->hasDefinition() == VarDecl::DeclarationOnly &&
                      mayHoldFunction(Variable->getType())) &&
           !M.isGenerated(D);
  const FunctionDecl &Pattern = patternOf(cast<FunctionDecl>(D));
  const FunctionDecl &Written =
      Pattern.getDefinition() ? *Pattern.getDefinition() : Pattern;
  return !Written.isImplicit() && !Written.isDefaulted() &&
         !Written.isDeleted() && !Written.isPureVirtual() &&
         !M.isGenerated(Written);
}

static void addCode(const Decl &D, Model &M, DirectEffects &Direct) {
  const Function *F = M.functionOf(cast<DeclaratorDecl>(D));
  if (!F) {
    if (const CalleeSummary Elsewhere(dyn_cast<FunctionDecl>(&D), M);
        Elsewhere) {
      Direct.Own = Elsewhere.effects();
      if (Direct.Own.has(Effect::Unknown))
        Direct.WhyUnknown = "is not understood in the file that defines it";
    } else if (isOutOfSight(D, M)) {
      Direct.addUnknown("is test code that is defined in another file");
    }
    return;
  }
  if (F->IsBroken)
    Direct.addUnknown("does not compile");
  else if (mayAssertIfConfigured(*F))
    Direct.addUnknown("has an #if block that may assert");
  const Node *LambdaEnd = &F->root();
  for (const Node &N : F->root().all()) {
    DirectEffects Part = directEffectsOf(N);
    // The caller may drop the result.
    if (N.Use && N.Use->FailsByResult)
      Part.Own.remove(Effect::Asserts);
    if (&N < LambdaEnd) {
      if (Part.Own.canFail())
        Part.Own.add(Effect::Arms);
      for (DirectEffects::Edge &Edge : Part.Edges)
        Edge.IsDeferred = true;
    } else if (N.as<LambdaExpr>()) {
      LambdaEnd = N.End;
    }
    merge(Direct, Part);
  }
}

/// A function that takes the class, and that nothing here names, is there for
/// a template to find: a printer, a comparison, a swap.
static ArrayRef<const FunctionDecl *> companionsOf(const CXXRecordDecl &Class,
                                                   Model &M) {
  const auto &ByClass = M.once(&M, [&] {
    DenseMap<const CXXRecordDecl *, SmallVector<const FunctionDecl *, 1>> Found;
    for (const Function &F : M.functions())
      if (const auto *Free = dyn_cast<FunctionDecl>(&F.declaration());
          Free && F.Runs == Duty::Helper && !F.parentClass() &&
          M.mentionsOf(F).empty())
        for (const ParmVarDecl *Parameter : Free->parameters())
          Found[patternOf(classOf(Parameter->getType()))].push_back(Free);
    return Found;
  });
  return listAt(ByClass, &Class);
}

static void addClass(const CXXRecordDecl &Class, Aspect Part, Model &M,
                     DirectEffects &Direct) {
  for (const CXXBaseSpecifier &Base : Class.bases())
    addType(Base.getType(), Part, M, Direct);
  for (const FunctionDecl *Companion : companionsOf(Class, M))
    addEdge(Direct, *Companion, Aspect::Code, /*IsDeferred=*/true);
  const bool IsCalledByName = isCalledByName(Class);
  for (const Decl *Member : Class.decls()) {
    if (const auto *Template = dyn_cast<FunctionTemplateDecl>(Member))
      Member = Template->getTemplatedDecl();
    if (isa<StaticAssertDecl>(Member) && !M.isGenerated(*Member)) {
      Direct.Own.add(Effect::Asserts);
    } else if (const auto *Field = dyn_cast<FieldDecl>(Member)) {
      addType(Field->getType(), Aspect::Object, M, Direct);
      addEdge(Direct, *Field, Aspect::Code, /*IsDeferred=*/false);
    } else if (const auto *Method = dyn_cast<CXXMethodDecl>(Member)) {
      const Function *F = IsCalledByName ? M.functionOf(*Method) : nullptr;
      if (Part == Aspect::Methods || Method->isVirtual() ||
          (F && F->Runs == Duty::Helper) || !Method->getIdentifier())
        addEdge(Direct, *Method, Aspect::Code,
                /*IsDeferred=*/!isa<CXXConstructorDecl>(Method));
    }
  }
}

/// A templated test's parameter may stand for any class that is named in its
/// macro, or in an alias such as a list of types.
static void addTypeParameters(const Function &F, Model &M,
                              DirectEffects &Into) {
  if (!F.AsTest)
    return;
  merge(Into, M.once(&F, [&] {
    DirectEffects Direct;
    for (const TypedefNameDecl *Alias : M.aliases())
      for (const QualType Listed : typeArguments(Alias->getUnderlyingType()))
        addType(Listed, Aspect::Object, M, Direct);
    const StringRef Head =
        textOf({F.AsTest->Start, F.declaration().getLocation()}, M.ast());
    for (const CXXRecordDecl *Class : M.testClasses())
      if (!identifierOf(Class).empty() && Head.contains(identifierOf(Class)) &&
          !is_contained(withBases(F.parentClass()), Class))
        addEdge(Direct, *Class, Aspect::Object, /*IsDeferred=*/false);
    return Direct;
  }));
}

static void addByName(DeclarationName Name, Model &M, DirectEffects &Direct) {
  if (!Name.isIdentifier())
    return;
  const StringRef Identifier = Name.getAsIdentifierInfo()->getName();
  if (M.options().AssertionFunctions.mayMatch(Identifier))
    Direct.Own.add(Effect::Asserts);
  for (const Function *F : M.functionsNamed(Identifier))
    addEdge(Direct, F->declaration(), Aspect::Code, /*IsDeferred=*/false);
}

static void addOverrides(const CXXMethodDecl &Method, Model &M,
                         DirectEffects &Direct) {
  const ArrayRef<const Function *> Namesakes =
      M.functionsNamed(identifierOf(&Method));
  const auto &ByBase = M.once(Namesakes.data(), [&] {
    DenseMap<const CXXRecordDecl *, SmallVector<const Function *, 1>> Found;
    for (const Function *F : Namesakes)
      if (!F->AsTest)
        for (const CXXRecordDecl *Base : withBases(F->parentClass()))
          Found[Base].push_back(F);
    return Found;
  });
  for (const Function *F : ByBase.lookup(patternOf(Method.getParent())))
    addEdge(Direct, F->declaration(), Aspect::Code, /*IsDeferred=*/false);
}

static void addFunction(const FunctionDecl &D, bool IsDeferred, Model &M,
                        DirectEffects &Direct) {
  if (isNamed(&D, M.options().AssertionFunctions))
    Direct.Own.add(Effect::Asserts);
  const Origin Whose = M.files().originOf(D);
  const auto *Method = dyn_cast<CXXMethodDecl>(&D);
  // A framework may lie outside the folders for tests.
  if (any_of(M.files().includedFrameworks(), [&](const Framework *F) {
        return F->ExpectingFunctions.matches(identifierOf(&D));
      }))
    Direct.Own.add(Effect::Arms);
  if (Whose != Origin::TestCode &&
      M.once(&D, [&] { return namesCleanUp(identifierOf(&D)); }))
    Direct.Own.add(Effect::Releases);
  if (Whose == Origin::Subject && D.getReturnType()->isVoidType() &&
      namesAssertion(identifierOf(&D)))
    Direct.addUnknown("calls a function that is named like an assertion");
  else if (Whose == Origin::Subject)
    Direct.Own.add(Effect::CallsSubject);
  // A lambda's body counts where it is written.
  else if (Whose == Origin::TestCode &&
           !(Method && Method->getParent()->isLambda()))
    addEdge(Direct, patternOf(D), Aspect::Code, IsDeferred);
  else if (Whose == Origin::Framework &&
           any_of(allFrameworks(), [&](const Framework *F) {
             return isNamed(&D, F->FailingFunctions);
           }))
    Direct.Own.add(Effect::Asserts);

  if (Whose == Origin::TestCode &&
      (D.getMostRecentDecl()->isWeak() ||
       (Method && Method->isVirtual() && dutyOf(D, M.files()) == Duty::Helper)))
    Direct.Own.add(Effect::CallsReplaceable);
  if (isNamed(&D, errorTable().KeepsException))
    Direct.Own.add(Effect::Rethrows);
  if (Method && Method->isVirtual() && Whose == Origin::TestCode)
    addEdge(Direct, *Method, Aspect::Overrides, IsDeferred);

  if (const TemplateArgumentList *Arguments =
          D.getTemplateSpecializationArgs()) {
    const bool OnlyHolds = isNamed(&D, libraryTable().Holders);
    for (const QualType Argument : typeArguments(Arguments->asArray()))
      addType(Argument, OnlyHolds ? Aspect::Object : Aspect::Methods, M,
              Direct);
  }
}

/// Whether no calls of the subject can break the mock's \p Expectation.
static bool allowsAnyCalls(const Node &Expectation) {
  const SourceManager &SM = Expectation.ast().getSourceManager();
  const auto [File, Offset] =
      SM.getDecomposedExpansionLoc(Expectation.location());
  std::string Text =
      SM.getBufferData(File).substr(Offset).split(';').first.str();
  erase_if(Text, isSpace);
  const Framework &Table = *Expectation.Use->spec().Owner;
  return Table.AllowsAnyCalls.matches(Text) &&
         !Table.LimitsCalls.matches(Text) &&
         !Expectation.unit().once(Expectation.Owner, &Table, [&] {
           return Table.OrdersCalls.matches(Expectation.Owner->root().text());
         });
}

bool isIgnoredByRunner(const Node &N) {
  const Framework &Table = *N.Use->spec().Owner;
  // A mock is what another framework borrows, and then listens to.
  if (!Table.NeedsOwnRunner || N.has(Role::Mock))
    return false;
  Model &M = modelOf(N);
  const Test *T = N.Owner->AsTest;
  const Framework &Runner = M.frameworkOf(*N.Owner);
  return &Runner != &Table && M.runsTestsOf(Runner) && !(T && T->IsByName) &&
         (T || !M.runsTestsOf(Table)) && !M.spells(Table.ForwardsFailures);
}

static void addMacro(const Node &N, Model &M, DirectEffects &Direct) {
  if (isIgnoredByRunner(N))
    return;
  const MacroUse &Use = *N.Use;
  const auto IsLiteralSuccess = [&](const Claim &C) {
    return !C.Right &&
           literalTruth(C.Left, N.ast().getSourceManager()) ==
               (C.Relation == Form::True) &&
           !M.origins().isChosenByMacro(C.Left->getBeginLoc(), Use.Invocation);
  };
  if (Use.IsInferred && Use.FailsByThrowing)
    Direct.Own.add(Effect::Throws);
  switch (Use.spec().Is) {
  case Role::Assertion:
    if (Use.isCompiledOut())
      Direct.Own.add(Effect::CompiledOut);
    else if (const auto Claims = claimsOf(N); Use.HasReason || Claims.empty() ||
                                              !all_of(Claims, IsLiteralSuccess))
      Direct.Own.add(Effect::Asserts);
    break;
  case Role::Succeed:
  case Role::Fail:
    if (N.has(Role::Fail) || Use.HasReason)
      Direct.Own.add(Effect::Asserts);
    break;
  case Role::Mock:
    if (!allowsAnyCalls(N))
      Direct.Own.add(Effect::Arms);
    break;
  case Role::Notice:
    Direct.Own.add(Effect::Notices);
    break;
  case Role::Skip:
    Direct.Own.add(Effect::Skips);
    break;
  default:
    break;
  }
}

static void addDeclarations(const Node &N, Model &M, DirectEffects &Direct) {
  for (const Decl *D : N.as<DeclStmt>()->decls()) {
    if (const auto *Variable = dyn_cast<VarDecl>(D))
      addType(Variable->getType(), Aspect::Object, M, Direct);
    else if (const auto *Alias = dyn_cast<TypedefNameDecl>(D))
      addType(Alias->getUnderlyingType(), Aspect::Object, M, Direct);
    if (const auto *Cleanup = D->getAttr<CleanupAttr>())
      addFunction(*Cleanup->getFunctionDecl(), /*IsDeferred=*/true, M, Direct);
    if (const auto *Value = dyn_cast<ValueDecl>(D);
        Value && Value->getType()->isDependentType())
      addTypeParameters(*N.Owner, M, Direct);
  }
}

static void addCall(const Node &N, const Call &Called, Model &M,
                    DirectEffects &Direct) {
  if (endsInFailure(N))
    Direct.Own.add(Effect::Asserts);
  if (Called.Callee && Called.Callee->hasAttr<ReturnsTwiceAttr>())
    Direct.addUnknown("returns a second time, after a jump");
  if (Called.Callee)
    addFunction(*Called.Callee, /*IsDeferred=*/false, M, Direct);

  if (N.as<CXXConstructExpr>() && Called.Arguments.empty() &&
      isNamed(classOf(N.expr()->getType()), errorTable().Roots))
    Direct.Own.add(Effect::ThrowsRoot);

  const auto *Plain = N.as<CallExpr>();
  const Expr *Callable = nullptr;
  if (Plain && !Called.Callee)
    Callable = Plain->getCallee()->IgnoreParenImpCasts();
  else if (Called.Object && Called.Callee->getOverloadedOperator() == OO_Call &&
           isNamed(classOf(Called.Object->getType()),
                   libraryTable().CallableWrappers))
    Callable = Called.Object;
  if (!Callable)
    return;
  if (isa<OverloadExpr, CXXDependentScopeMemberExpr, DependentScopeDeclRefExpr>(
          Callable)) {
    Direct.Own.add(Effect::CallsSubject);
    return;
  }
  // What a parameter or a local stands for is counted where it is named.
  const ValueDecl *Holder = variableOf(withoutCasts(Callable));
  const Node *Initial = N.Owner->declarationOf(Holder);
  const bool IsCountedElsewhere =
      isa_and_nonnull<ParmVarDecl>(Holder)
          ? !N.Owner->AsTest
          : Initial && isa_and_nonnull<LambdaExpr>(asWritten(Initial->expr()));
  if (IsCountedElsewhere)
    Direct.Own.add(Effect::CallsSubject);
  else
    Direct.addUnknown("calls through a pointer or a function object");
}

/// A method of a fixture template, whose body may be out of sight.
static void addInherited(const Node &N, DeclarationName Name, Model &M,
                         DirectEffects &Direct) {
  for (const CXXRecordDecl *Class : withBases(N.Owner->parentClass()))
    for (const NamedDecl *Member : Class->lookup(Name))
      if (const FunctionDecl *Method =
              Member->getUnderlyingDecl()->getAsFunction())
        addFunction(*Method, /*IsDeferred=*/false, M, Direct);
}

static void addExpression(const Node &N, Model &M, DirectEffects &Direct) {
  const Expr &E = *N.expr();
  // A fixture is no helper object of its own tests, unless they hand it out.
  if (!isa<CXXThisExpr>(E) || callOf(N.Parent->Code))
    addType(E.getType(), Aspect::Object, M, Direct);
  if (const std::optional<Call> Called = callOf(&E))
    addCall(N, *Called, M, Direct);
  const CXXRecordDecl *Made = E.isPRValue() ? classOf(E.getType()) : nullptr;
  if (isa<CXXDeleteExpr>(E) ||
      (Made && Made->hasDefinition() && Made->hasNonTrivialDestructor() &&
       (callsSubject(N) || isNamed(Made, libraryTable().Holders))))
    Direct.Own.add(Effect::Releases);
  if (const std::optional<Binary> Op = binaryOf(&E);
      Op && Op->Operator == BO_Assign &&
      any_of(M.files().includedFrameworks(), [&](const Framework *F) {
        return isNamed(declarationNamedBy(asWritten(Op->Left)),
                       F->FailureFlags);
      }))
    Direct.Own.add(Effect::Asserts);

  if (const auto *Callable =
          dyn_cast_or_null<FunctionDecl>(declarationNamedBy(&E))) {
    if (!isCallee(N))
      addFunction(*Callable, /*IsDeferred=*/true, M, Direct);
  } else if (const ValueDecl *Variable = variableOf(&E)) {
    const auto *Global = dyn_cast<VarDecl>(Variable);
    if (Global && Global->isFileVarDecl() &&
        M.files().originOf(*Global) == Origin::TestCode)
      addEdge(Direct, *Global, Aspect::Code, /*IsDeferred=*/false);
    if (!isLocal(Variable) && !isNamed(Variable, libraryTable().Streams) &&
        accessOf(N).changesValue())
      Direct.Own.add(Effect::WritesState);
  } else if (const auto *Throw = dyn_cast<CXXThrowExpr>(&E)) {
    Direct.Own.add(Effect::Throws);
    if (!Throw->getSubExpr())
      Direct.Own.add(Effect::Rethrows);
    else if (isNamed(classOf(Throw->getSubExpr()->getType()),
                     errorTable().Roots))
      Direct.Own.add(Effect::ThrowsRoot);
  } else if (const auto *Overloads = dyn_cast<OverloadExpr>(&E)) {
    addByName(Overloads->getName(), M, Direct);
    for (const NamedDecl *Candidate : Overloads->decls())
      if (const FunctionDecl *D =
              Candidate->getUnderlyingDecl()->getAsFunction())
        addFunction(*D, /*IsDeferred=*/false, M, Direct);
  } else if (const auto *Member = dyn_cast<CXXDependentScopeMemberExpr>(&E)) {
    addByName(Member->getMember(), M, Direct);
    addInherited(N, Member->getMember(), M, Direct);
  } else if (const auto *Scoped = dyn_cast<DependentScopeDeclRefExpr>(&E)) {
    addByName(Scoped->getDeclName(), M, Direct);
    addInherited(N, Scoped->getDeclName(), M, Direct);
  } else if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(&E)) {
    if (const FunctionDecl *Callee = calleeOf(withoutCasts(Default->getExpr())))
      addFunction(*Callee, /*IsDeferred=*/false, M, Direct);
  } else if (isa<CXXUnresolvedConstructExpr>(E)) {
    addTypeParameters(*N.Owner, M, Direct);
  } else if (const auto *Size = dyn_cast<UnaryExprOrTypeTraitExpr>(&E)) {
    addType(Size->getTypeOfArgument(), Aspect::Object, M, Direct);
  }
}

DirectEffects directEffectsOf(Vertex V, Model &M) {
  DirectEffects Direct;
  if (V.getInt() == Aspect::Code)
    addCode(*V.getPointer(), M, Direct);
  else if (V.getInt() == Aspect::Overrides)
    addOverrides(cast<CXXMethodDecl>(*V.getPointer()), M, Direct);
  else
    addClass(cast<CXXRecordDecl>(*V.getPointer()), V.getInt(), M, Direct);
  return Direct;
}

DirectEffects directEffectsOf(QualType Type, Model &M) {
  DirectEffects Direct;
  addType(Type, Aspect::Object, M, Direct);
  return Direct;
}

DirectEffects directEffectsOf(const Node &N) {
  Model &M = modelOf(N);
  DirectEffects Direct;
  // The compiler checks it, whether or not the code runs.
  if (const auto *Declared = N.as<DeclStmt>();
      Declared && isa<StaticAssertDecl>(*Declared->decl_begin()))
    Direct.Own.add(Effect::Asserts);
  if (N.IsDead || !N.Parent)
    return Direct;
  if (N.Use)
    addMacro(N, M, Direct);
  else if (N.as<DeclStmt>())
    addDeclarations(N, M, Direct);
  else if (N.expr())
    addExpression(N, M, Direct);
  if (prints(N)) {
    Direct.Own.add(Effect::Prints);
    if (any_of(N.children(), [](const Node *Part) {
          return isVerdict(stringOf(Part->expr()).value_or(""));
        }))
      Direct.Own.add(Effect::PrintsVerdict);
  }
  if (mayBeAssertionMacro(N))
    Direct.addUnknown("uses a macro that may be an assertion");
  return Direct;
}

static std::vector<const FunctionDecl *> functionsNamedIn(ArrayRef<Node> Code) {
  SetVector<const FunctionDecl *, std::vector<const FunctionDecl *>> Named;
  for (const Node &N : Code)
    if (const auto *D = N.as<DeclRefExpr>()
                            ? dyn_cast<FunctionDecl>(declarationNamedBy(N.Code))
                            : calleeOf(N.Code))
      Named.insert(D);
  return Named.takeVector();
}

ArrayRef<const FunctionDecl *> calleesOf(const Function &F) {
  return F.unit().once(&F, [&] { return functionsNamedIn(F.root().all()); });
}

bool anyFunctionReached(
    ArrayRef<Node> Code,
    function_ref<bool(const FunctionDecl &, const Function *)> Wanted) {
  const std::vector<const FunctionDecl *> Named = functionsNamedIn(Code);
  SetVector<const FunctionDecl *> Reached(Named.begin(), Named.end());
  for (size_t I = 0; I < Reached.size(); ++I) {
    const Function *F = modelOf(Code.front()).functionOf(*Reached[I]);
    if (Wanted(*Reached[I], F))
      return true;
    if (F)
      for (const FunctionDecl *Callee : calleesOf(*F))
        Reached.insert(Callee);
  }
  return false;
}

} // namespace vacuity
