#include "lib/model/tree/HomeMade.h"

#include "lib/catalog/Library.h"
#include "lib/catalog/Reason.h"
#include "lib/catalog/TestNames.h"
#include "lib/model/tree/Claims.h"

#include "clang/AST/StmtCXX.h"

#include "llvm/ADT/SetVector.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

static bool holds(const Stmt *Root, function_ref<bool(const Stmt &)> Wanted) {
  bool Found = false;
  walk(Root, [&](const Stmt &S) { return !(Found |= Wanted(S)); });
  return Found;
}

/// Whether a claim about \p Variable is one about the \p Value that it was
/// given.
static bool standsFor(const ValueDecl &Variable, const Expr &Value,
                      Form Relation, const ASTContext &AST) {
  const QualType To = Variable.getType().getNonReferenceType();
  const QualType From = asWritten(&Value)->getType();
  if (To->isDependentType() || From->isDependentType() ||
      AST.hasSameUnqualifiedType(To, From))
    return true;
  const bool IsOrder = isComparison(Relation) && Relation != Form::Equal &&
                       Relation != Form::NotEqual;
  return To->isScalarType() && !(IsOrder && From->isUnsignedIntegerType() &&
                                 To->isSignedIntegerType() &&
                                 AST.getIntWidth(To) <= AST.getIntWidth(From));
}

/// Whether \p Value may come out as another number when it is made a \p To.
static bool mayAlter(QualType To, const Expr &Value, const ASTContext &AST) {
  const QualType From = asWritten(&Value)->getType();
  To = To.getNonReferenceType();
  if (To->isDependentType() || From->isDependentType() ||
      !To->isArithmeticType() || !From->isArithmeticType() ||
      constantOf(asWritten(&Value), AST))
    return false;
  if (To->isFloatingType() || From->isFloatingType())
    return !To->isFloatingType() || AST.getTypeSize(To) < AST.getTypeSize(From);
  const bool IsSigned = From->isSignedIntegerOrEnumerationType();
  return To->isSignedIntegerOrEnumerationType() == IsSigned
             ? AST.getIntWidth(To) < AST.getIntWidth(From)
             : IsSigned || AST.getIntWidth(To) <= AST.getIntWidth(From);
}

namespace {
/// The values of temporaries and parameters. Null for one that has several.
struct Bindings : DenseMap<const ValueDecl *, const Expr *> {
  explicit Bindings(const Behaviour &Seen) {
    // A function that calls itself leads back to its own behaviour.
    SmallPtrSet<const Behaviour *, 4> Met;
    for (const Behaviour *Each = &Seen;
         Each && Each->Condition && Met.insert(Each).second;
         Each = Each->Called)
      for (const auto &[Variable, Value] : Each->Bindings)
        if (const auto [At, IsNew] = try_emplace(Variable, Value); !IsNew)
          At->second = nullptr;
  }
};
} // namespace

/// The claim of another unit's function, about the arguments of \p Called.
static std::optional<Claim> claimOfCall(const FunctionSummary &Callee,
                                        const Expr &Called, const Expr *&Length,
                                        const ASTContext &AST) {
  const Call Made = *callOf(&Called);
  SmallVector<const Expr *, 3> Values;
  for (const unsigned Index : Callee.Operands) {
    if (!Made.Callee || Index >= Made.Arguments.size() ||
        Index >= Made.Callee->getNumParams())
      return std::nullopt;
    const ParmVarDecl &Parameter = *Made.Callee->getParamDecl(Index);
    const Expr &Value = *Made.Arguments[Index];
    if (!standsFor(Parameter, Value, Callee.Claims, AST))
      return std::nullopt;
    Values.push_back(&Value);
  }
  if (operandsOf(Callee.Claims) == 1)
    return Claim{Callee.Claims, Values[0]};
  const auto TypeOf = [&](size_t Side) {
    return Made.Callee->getParamDecl(Callee.Operands[Side])->getType();
  };
  if (!AST.hasSameUnqualifiedType(TypeOf(0), TypeOf(1)) &&
      (mayAlter(TypeOf(0), *Values[0], AST) ||
       mayAlter(TypeOf(1), *Values[1], AST)))
    return std::nullopt;
  Length = Values.size() > 2 ? Values[2] : nullptr;
  return Claim{Callee.Claims, Values[0], Values[1]};
}

/// The claim of \p Seen, in terms of the values that its temporaries and
/// parameters were given. If it compares memory, \p Length is set.
static std::optional<Claim> claimOf(const Behaviour &Seen,
                                    const Bindings &Bound, const Expr *&Length,
                                    const ASTContext &AST) {
  if (!Seen.Condition)
    return std::nullopt;
  const auto IsBound = [&](const Stmt &S) {
    return Bound.count(variableOf(&S)) != 0;
  };
  Claim C = {Seen.When ? Form::False : Form::True, Seen.Condition};
  if (Seen.Summary) {
    const std::optional<Claim> Stated =
        claimOfCall(*Seen.Summary, *Seen.Condition, Length, AST);
    if (!Stated)
      return std::nullopt;
    C = *Stated;
  }
  for (size_t Round = 0; Round <= Bound.size(); ++Round) {
    C = withoutZero(C).value_or(C);
    const bool IsOpen = holds(C.Left, IsBound) || holds(C.Right, IsBound);
    if (!C.Right) {
      const SmallVector<Claim, 1> Simpler =
          claimsOf(C.Left, C.Relation == Form::True);
      if (Simpler.size() != 1)
        return IsOpen ? std::nullopt : std::optional(C);
      // `strcmp(a, b) == 0` compares a and b.
      const Claim &Only = Simpler.front();
      const std::optional<Call> Compares = callOf(Only.Left);
      if (Compares && Compares->Arguments.size() > 1 &&
          isNamed(Compares->Callee, libraryTable().ThreeWayComparisons) &&
          (Only.Relation == Form::False ||
           (Only.Relation == Form::Equal &&
            constantOf(Only.Right, AST) == 0)) &&
          all_of(Compares->Arguments.take_front(2), [&](const Expr *E) {
            return IsOpen || E->getBeginLoc().isMacroID();
          })) {
        C = {Form::Equal, Compares->Arguments[0], Compares->Arguments[1]};
        Length =
            Compares->Arguments.size() > 2 ? Compares->Arguments[2] : nullptr;
      } else if (IsOpen) {
        C = Only;
      }
    }
    if (!IsOpen)
      return C;
    // What is done to both sides alike leaves equal values equal.
    const bool IsEven =
        !C.Right || constantOf(C.Left, AST) || constantOf(C.Right, AST) ||
        AST.hasSameUnqualifiedType(asWritten(C.Left)->getType(),
                                   asWritten(C.Right)->getType());
    for (const Expr **Side : {&C.Left, &C.Right}) {
      const ValueDecl *Variable = variableOf(withoutCasts(*Side));
      if (!Bound.count(Variable))
        continue;
      const Expr *Value = Bound.lookup(Variable);
      if (!Value || !standsFor(*Variable, *Value, C.Relation, AST) ||
          (!IsEven && (mayAlter(Variable->getType(), *Value, AST) ||
                       mayAlter(asWritten(*Side)->getType(), *Value, AST))))
        return std::nullopt;
      *Side = Value;
    }
  }
  return std::nullopt;
}

FunctionSummary summariseBehaviour(const FunctionDecl &Definition,
                                   SourceModel &Unit) {
  ASTContext &AST = Unit.ast();
  const std::optional<Behaviour> &Verdict = verdictOf(Definition, Unit);
  const Behaviour &Seen =
      Verdict ? *Verdict : behaviourOf(Definition, /*IsAssertion=*/false, Unit);
  FunctionSummary Summary;
  Summary.Does = Seen;
  if (Seen.Is != Behaviour::Kind::Fails || !Seen.IsGuarded)
    return Summary;

  // Each parameter gets a stand-in for what a caller will pass.
  Bindings Bound(Seen);
  SmallVector<const Expr *> Arguments;
  for (const ParmVarDecl *Parameter : Definition.parameters()) {
    Arguments.push_back(new (AST) OpaqueValueExpr(
        Parameter->getLocation(), Parameter->getType().getNonReferenceType(),
        VK_LValue));
    Bound[Parameter] = Arguments.back();
  }
  const Expr *Length = nullptr;
  std::optional<Claim> C = claimOf(Seen, Bound, Length, AST);
  if (!C)
    return Summary;
  if (C->Right && truthOf(asWritten(C->Left), AST))
    C = C->mirrored();
  if (C->Right && truthOf(asWritten(C->Right), AST) == false &&
      (C->Relation == Form::Equal || C->Relation == Form::NotEqual))
    C = {C->Relation == Form::Equal ? Form::False : Form::True, C->Left};
  if (const Expr *Value = Bound.lookup(variableOf(withoutCasts(Length))))
    Length = Value;
  std::vector<unsigned> Operands;
  for (const Expr *Part : {C->Left, C->Right, Length}) {
    const auto *At = find(Arguments, Part);
    if (Part && At == Arguments.end())
      return Summary;
    if (Part)
      Operands.push_back(At - Arguments.begin());
  }
  Summary.Claims = C->Relation;
  Summary.Operands = std::move(Operands);
  return Summary;
}

static HomeMadeUse useOf(const Stmt &S, SourceLocation Name, Role Is,
                         const Behaviour &Seen, SourceModel &Unit) {
  const ASTContext &AST = Unit.ast();
  const IdentifierInfo &Spelled =
      AST.Idents.get(identifierAt(Name, AST.getSourceManager()));
  const Macro &Spec = Unit.once(&Spelled, Is, [&] {
    return Macro{Spelled.getName(), &plainProgram(), Is};
  });

  HomeMadeUse Found;
  MacroUse &Use = Found.Use;
  Use.Invocation = {&Spec, Name};
  Use.Roots = {&S};
  Use.IsInferred = true;
  Use.Summary = Seen.Summary;
  Use.Passes = Seen.Passes;
  Use.FailsByResult = Seen.ByResult && Is != Role::Skip;
  Use.FailsByThrowing = Seen.Throws && Is != Role::Skip;
  Use.LeavesOnFailure = Seen.Returns || Seen.Throws;
  if (Use.FailsByThrowing && Seen.Throw && Seen.Throw->getSubExpr())
    Use.Thrown = Seen.Throw->getSubExpr()->getType();
  Found.Judged = Seen.Judged;
  const Bindings Bound(Seen);
  const Expr *Length = nullptr;
  const std::optional<Claim> C =
      Is == Role::Assertion ? claimOf(Seen, Bound, Length, AST) : std::nullopt;
  if (!C)
    return Found;
  const auto IsJudged = [&](const Expr *Part) {
    return any_of(Seen.Judged, [&](const Expr *Root) {
      return holds(Root, [&](const Stmt &Inner) { return &Inner == Part; });
    });
  };
  for (const Expr *Side : {C->Left, C->Right}) {
    if (!Side)
      continue;
    const bool IsAtHand = IsJudged(Side);
    // What a function compares its parameter with is of use only as a constant.
    if (!IsAtHand && !truthOf(asWritten(Side), AST)) {
      Found.Operands.clear();
      return Found;
    }
    if (!IsAtHand)
      Found.Judged.push_back(Side);
    Found.Operands.push_back(Side);
  }
  // The length counts by the arguments that it is computed from.
  SmallSetVector<const Expr *, 2> Lengths;
  if (Length)
    Lengths.insert(Length);
  for (size_t I = 0; I < Lengths.size(); ++I) {
    const Expr *Part = Lengths[I];
    if (IsJudged(Part) && !Bound.count(variableOf(withoutCasts(Part))))
      Found.Operands.push_back(Part);
    walk(Part, [&](const Stmt &Inner) {
      if (const Expr *Value = Bound.lookup(variableOf(&Inner)))
        Lengths.insert(Value);
      return true;
    });
  }
  Use.Claims = C->Relation;
  return Found;
}

/// Where the outermost macro is named that wrote \p S but not \p Around. If
/// there is none, the innermost that wrote both.
static std::pair<SourceLocation, bool>
macroThatWrote(const Stmt &S, const Stmt *Around, const SourceManager &SM) {
  const SmallVector<SourceLocation> Own = macroUsesBehind(S.getBeginLoc(), SM);
  const SmallVector<SourceLocation> Shared =
      macroUsesBehind(Around ? Around->getBeginLoc() : SourceLocation(), SM);
  for (const SourceLocation Name : reverse(Own))
    if (!is_contained(Shared, Name))
      return {Name, true};
  return {Own.empty() ? SourceLocation() : Own.back(), false};
}

/// Whether the macro at \p Name gives \p Call a text: that of its arguments, or
/// its place.
static bool isGivenText(const CallExpr &Call, SourceLocation Name,
                        const SourceManager &SM) {
  return any_of(Call.arguments(), [&](const Expr *Argument) {
    return stringOf(Argument) &&
           SM.getFileLoc(Argument->getBeginLoc()) == SM.getFileLoc(Name);
  });
}

/// What the macro at \p Name judges, if it only hands its arguments to a
/// function of the test code that may fail, perhaps by way of temporaries.
static SmallVector<const Expr *, 2> handedOver(const Stmt *S,
                                               SourceLocation Name,
                                               const Behaviour &Seen,
                                               SourceModel &Unit) {
  SmallVector<const Expr *, 2> Judged;
  if (const auto *Do = dyn_cast<DoStmt>(S))
    S = Do->getBody();
  if (const auto *Block = dyn_cast<CompoundStmt>(S);
      Block && !Block->body_empty()) {
    for (const Stmt *Each :
         make_range(Block->body_begin(), Block->body_end() - 1)) {
      if (!isa<DeclStmt>(Each))
        return {};
      for (const Stmt *Initial : Each->children())
        Judged.push_back(cast<Expr>(Initial));
    }
    S = Block->body_back();
  }
  const auto *Call =
      isa<Expr>(S) ? dyn_cast<CallExpr>(withoutCasts(cast<Expr>(S))) : nullptr;
  if (!Call)
    return {};
  const FunctionDecl *Callee = Call->getDirectCallee();
  // Only a function that does nothing at all is sure to record no failure.
  const FunctionSummary *Known = Unit.summaryElsewhere(Callee);
  const bool IsOutOfSight =
      Callee && !patternOf(*Callee).getDefinition() &&
      Unit.files().originOf(*Callee) == Origin::TestCode &&
      !(Known && Known->Effects == 0);
  if (!(IsOutOfSight || Seen.CanFail) ||
      !isGivenText(*Call, Name, Unit.ast().getSourceManager()))
    return {};
  Judged.push_back(cast<Expr>(S));
  return Judged;
}

/// Recognises `TEST_equal(a, b)` in `if (!TEST_equal(a, b)) return 0;`.
static std::optional<HomeMadeUse> recogniseVerdict(const CallExpr &Call,
                                                   SourceModel &Unit) {
  const SourceManager &SM = Unit.ast().getSourceManager();
  const SmallVector<SourceLocation> Uses =
      macroUsesBehind(Call.getEndLoc(), SM);
  if (Uses.empty() || !isGivenText(Call, Uses.front(), SM))
    return std::nullopt;
  const std::optional<Behaviour> Seen = behaviourOfVerdictCall(Call, Unit);
  if (!Seen)
    return std::nullopt;
  return useOf(Call, Uses.front(), Role::Assertion, *Seen, Unit);
}

/// Adds the arguments of a macro that are not judged, each once.
static void addMessages(HomeMadeUse &Found, const SourceManager &SM) {
  const SourceLocation Name = Found.Use.Invocation.Name;
  SmallVector<SourceLocation> Met;
  const auto IsNewArgument = [&](const Stmt &Part) {
    const SourceLocation Begin = SM.getFileLoc(Part.getBeginLoc());
    const bool IsNew = isa<Expr>(Part) && Begin.isValid() &&
                       Begin != SM.getFileLoc(Name) &&
                       SM.getFileLoc(Part.getEndLoc()) != SM.getFileLoc(Name) &&
                       !is_contained(Met, Begin);
    if (IsNew)
      Met.push_back(Begin);
    return IsNew;
  };
  for (const Expr *Root : Found.Judged)
    walk(Root, [&](const Stmt &Part) { return !IsNewArgument(Part); });
  walk(Found.Use.Roots.front(), [&](const Stmt &Part) {
    const SourceLocation Begin = SM.getFileLoc(Part.getBeginLoc());
    if (IsNewArgument(Part))
      Found.Messages.push_back(cast<Expr>(&Part));
    else if (const auto *Text = dyn_cast<clang::StringLiteral>(&Part);
             Text && Found.Use.spec().Is == Role::Skip)
      // The macro may say why by itself, or paste its argument into a format.
      Found.Use.HasReason |=
          isReason(stringOf(Text).value_or(""), "skip", {/*Words=*/2});
    return !is_contained(Found.Judged, &Part) &&
           !(is_contained(Met, Begin) &&
             SM.getFileLoc(Part.getEndLoc()) != SM.getFileLoc(Name));
  });
}

static std::optional<HomeMadeUse> recogniseMacro(const Stmt &S,
                                                 const Stmt *Around,
                                                 const Function &User,
                                                 const Expansion &Configured) {
  SourceModel &Unit = User.unit();
  const SourceManager &SM = Unit.ast().getSourceManager();
  const auto [Name, IsWhole] = macroThatWrote(S, Around, SM);
  if (Name.isInvalid() || (!IsWhole && !isa<IfStmt>(S)))
    return std::nullopt;
  const StringRef Spelled = identifierAt(Name, SM);
  const Behaviour Seen =
      behaviourOfMacro(S, Name, dyn_cast<FunctionDecl>(&User.declaration()),
                       bool(Configured), Unit);
  const bool Fails = Seen.Is == Behaviour::Kind::Fails ||
                     (Seen.Is == Behaviour::Kind::Counts && Seen.CountsFailure);

  std::optional<HomeMadeUse> Found;
  if (Seen.Is == Behaviour::Kind::Skips ||
      (namesSkip(Spelled) && (Fails || Seen.Is == Behaviour::Kind::Leaves))) {
    if (!Seen.DoesMore)
      Found = useOf(S, Name, Role::Skip, Seen, Unit);
  } else if (Fails && !Seen.DoesMore && Seen.IsGuarded) {
    Found = useOf(S, Name, Role::Assertion, Seen, Unit);
  } else if (Behaviour Opaque;
             IsWhole && hasWord(Spelled, libraryTable().AssertionVerbs) &&
             !(Fails && !Seen.IsGuarded) &&
             !(Opaque.Judged = handedOver(&S, Name, Seen, Unit)).empty()) {
    return useOf(S, Name, Role::Assertion, Opaque, Unit);
  } else if (Fails && !Seen.IsGuarded && !Seen.DoesMore &&
             (namesFailure(Spelled) ||
              (!Seen.Throws && !Seen.ByResult && !Seen.CountsFailure))) {
    Found = useOf(S, Name, Role::Fail, Seen, Unit);
  }
  // Without a claim, the option's entry says as much.
  if (!Found || (Configured && (!IsWhole || Found->Operands.empty())))
    return std::nullopt;
  Found->Use.IsInferred = !Configured;
  addMessages(*Found, SM);
  return Found;
}

static std::optional<HomeMadeUse>
recogniseCall(const CallExpr &Call, bool IsStatement, SourceModel &Unit) {
  const FunctionDecl *Callee = Call.getDirectCallee();
  if (isa<CXXOperatorCallExpr>(Call) || !Callee || !Callee->getIdentifier())
    return std::nullopt;
  const SourceLocation Name = Call.getCallee()->IgnoreImplicit()->getExprLoc();
  const bool IsConfigured = isNamed(Callee, Unit.options().AssertionFunctions);
  if (!IsConfigured &&
      (!IsStatement || Unit.files().originOf(*Callee) != Origin::TestCode ||
       !(patternOf(*Callee).getDefinition() || Unit.summaryElsewhere(Callee))))
    return std::nullopt;

  Behaviour Seen = behaviourOfCall(Call, IsConfigured, Unit);
  const bool Asserts =
      Seen.Is == Behaviour::Kind::Fails && Seen.IsGuarded && !Seen.DoesMore;
  if (!Asserts)
    Seen.Condition = nullptr;
  Seen.Judged = {&Call};
  std::optional<HomeMadeUse> Found;
  if (IsConfigured || Asserts)
    Found = useOf(Call, Name, Role::Assertion, Seen, Unit);
  // A function that does its own asking is a helper.
  if (!Found || (!IsConfigured && Found->Operands.empty()))
    return std::nullopt;
  Found->Use.IsCall = true;
  const Form Given =
      Unit.options().AssertionFunctions.formOf(qualifiedName(*Callee));
  const size_t Count = isComparison(Given) ? 2 : 1;
  if (const ArrayRef<const Expr *> Arguments = callOf(&Call)->Arguments;
      Given != Form::Opaque && Arguments.size() >= Count) {
    Found->Use.Claims = Given;
    Found->Operands.assign(Arguments.begin(), Arguments.begin() + Count);
    append_range(Found->Operands,
                 Arguments.drop_front(Count).take_until([&](const Expr *E) {
                   return mayBeMessage(E) ||
                          is_contained(
                              macrosBehind(E->getBeginLoc(),
                                           Unit.ast().getSourceManager()),
                              "__LINE__");
                 }));
  }
  return Found;
}

std::optional<HomeMadeUse> recogniseHomeMade(const Stmt &S, const Stmt *Around,
                                             const Function &User,
                                             const Expansion &Configured) {
  SourceModel &Unit = User.unit();
  const auto *If = dyn_cast_or_null<IfStmt>(Around);
  const bool IsStatement =
      isa_and_nonnull<CompoundStmt, LabelStmt, SwitchCase, AttributedStmt>(
          Around) ||
      (If && (&S == If->getThen() || &S == If->getElse())) ||
      (isa_and_nonnull<ForStmt, WhileStmt, CXXForRangeStmt>(Around) &&
       &S == *std::next(
                 Around->child_begin(),
                 std::distance(Around->child_begin(), Around->child_end()) -
                     1)) ||
      (isa_and_nonnull<DoStmt>(Around) &&
       &S == cast<DoStmt>(Around)->getBody());
  std::optional<HomeMadeUse> Found;
  if (IsStatement && S.getBeginLoc().isMacroID() &&
      !isa<DeclStmt, LabelStmt, SwitchCase>(S))
    Found = recogniseMacro(S, Around, User, Configured);
  // What a function only returns is better known than a macro's name.
  if (!Configured && isa<CallExpr>(S) && S.getEndLoc().isMacroID() &&
      (!Found || Found->Operands.empty()))
    if (std::optional<HomeMadeUse> Verdict =
            recogniseVerdict(cast<CallExpr>(S), Unit))
      Found = std::move(Verdict);
  const auto *Call = dyn_cast<CallExpr>(
      IsStatement && isa<Expr>(S) ? cast<Expr>(S).IgnoreImplicit() : &S);
  if (!Found && !Configured && Call &&
      (Found = recogniseCall(*Call, IsStatement, Unit)))
    Found->Use.Roots = {Call};
  return Found;
}

} // namespace vacuity
