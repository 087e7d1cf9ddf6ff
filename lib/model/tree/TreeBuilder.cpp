#include "lib/model/tree/TreeBuilder.h"

#include "lib/catalog/Reason.h"
#include "lib/model/ast/MacroArguments.h"
#include "lib/model/tree/Claims.h"
#include "lib/model/tree/DeadCode.h"

#include "clang/Basic/Builtins.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

TreeBuilder::TreeBuilder(Function &Target)
    : Target(Target), Origins(Target.unit().origins()) {}

const Stmt *TreeBuilder::lookThrough(const Stmt &S) {
  if (isa<ImplicitCastExpr, ParenExpr, FullExpr, MaterializeTemporaryExpr,
          CXXBindTemporaryExpr, CXXStdInitializerListExpr>(S))
    return *S.child_begin();
  if (const auto *Coroutine = dyn_cast<CoroutineBodyStmt>(&S))
    return Coroutine->getBody();
  return nullptr;
}

void TreeBuilder::run() {
  addNode({nullptr, 0, 0});
  const DeclaratorDecl &D = Target.declaration();
  if (const auto *Variable = dyn_cast<VarDecl>(&D))
    Stack.push_back({Variable->getInit(), 0, 1, Variable->getCanonicalDecl()});
  else if (const auto *Field = dyn_cast<FieldDecl>(&D))
    Stack.push_back({Field->getInClassInitializer(), 0, 1, Field});
  else
    Stack.push_back({D.getBody(), 0, 1});
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&D))
    for (const CXXCtorInitializer *Initialiser : reverse(Constructor->inits()))
      if (Initialiser->isWritten())
        Stack.push_back(
            {Initialiser->getInit(), 0, 1, Initialiser->getMember()});

  while (!Stack.empty()) {
    const Work Item = Stack.back();
    Stack.pop_back();
    if (Item.Code)
      visit(Item);
  }
  link();
  markDeadCode(Target.Nodes);
  Origins.forgetExpansions();
}

unsigned TreeBuilder::addNode(const Work &Item) {
  Node &Added = Target.Nodes.emplace_back();
  Added.Code = Item.Code;
  Added.Owner = &Target;
  Added.Initialises = Item.Initialises;
  Parents.push_back(Item.Parent);
  return Parents.size() - 1;
}

/// The token that tells who wrote \p S. A macro may put a scope before its
/// user's name, or a string before its user's string.
static SourceLocation tellingToken(const Stmt &S) {
  return isa<DeclRefExpr, clang::StringLiteral>(S) ? S.getEndLoc()
                                                   : S.getBeginLoc();
}

void TreeBuilder::visit(Work Item) {
  Target.Depth = std::max(Target.Depth, Item.Depth);
  if (const auto *E = dyn_cast<Expr>(Item.Code); E && E->containsErrors())
    Target.IsBroken = true;

  Expansion Owner = Origins.ownerOf(tellingToken(*Item.Code));
  // A home-made test macro may wrap the whole body.
  if (Owner && (Owner.Spec->Is == Role::Test || PlainMacros.count(Owner.Name)))
    Owner = {};
  if (Target.IsTestCode && !Item.InMacro && visitHomeMade(Item, Owner))
    return;
  if (Owner)
    enterMacro(Item, Owner);
  if (!Owner && (!Item.InMacro || leaveMacro(Item)))
    visitUserCode(Item);
  else
    visitMacroCode(Item);
}

/// Makes \p Item a part of the node for \p Owner.
void TreeBuilder::enterMacro(Work &Item, const Expansion &Owner) {
  if (Item.InMacro && Drafts[Item.Parent].Use.Invocation.Name == Owner.Name)
    return;

  // A macro may expand to several statements, which share one node.
  unsigned Sibling = Parents.size() - 1;
  while (Sibling > Item.Parent && Parents[Sibling] != Item.Parent)
    Sibling = Parents[Sibling];
  if (Sibling == Item.Parent || !Drafts.count(Sibling) ||
      Drafts[Sibling].Use.Invocation.Name != Owner.Name) {
    if (Item.InMacro) {
      Draft &Outer = Drafts[Item.Parent];
      Outer.Parts.push_back(
          {static_cast<unsigned>(Parents.size()),
           Origins.asArgumentOf(Outer.Use.Invocation, Item.Code->getBeginLoc()),
           Item.InTry});
    }
    Sibling = addNode(Item);
    Target.Nodes[Sibling].Code = nullptr;
    Drafts[Sibling].Use.Invocation = Owner;
  }
  Drafts[Sibling].Use.Roots.push_back(Item.Code);
  Item = {Item.Code, Sibling, Item.Depth, nullptr, /*InMacro=*/true};
}

/// Whether \p Item, which starts with a token of the user's, is a new part.
bool TreeBuilder::leaveMacro(const Work &Item) {
  Draft &Open = Drafts[Item.Parent];
  const SourceLocation Begin = tellingToken(*Item.Code);
  // A macro may join two arguments with no parentheses, as in `a == b`.
  const auto *Value = dyn_cast<Expr>(Item.Code);
  const std::optional<Binary> Op =
      binaryOf(Value ? Value->IgnoreImplicit() : nullptr);
  if (Begin.isInvalid() ||
      (Op && Origins.ownerOf(Op->Location).Name == Open.Use.Invocation.Name) ||
      Origins.ownerOf(Item.Code->getEndLoc()).Name == Open.Use.Invocation.Name)
    return false;
  Open.Parts.push_back({static_cast<unsigned>(Parents.size()),
                        Origins.asArgumentOf(Open.Use.Invocation, Begin),
                        Item.InTry});
  return true;
}

/// Macros repeat their arguments where they are not evaluated.
static bool isOnlyForShow(const Stmt &S) {
  const auto *Called = dyn_cast<CallExpr>(&S);
  return isa<UnaryExprOrTypeTraitExpr, CXXNoexceptExpr, CXXDefaultArgExpr>(S) ||
         (Called &&
          Called->getBuiltinCallee() == Builtin::BI__builtin_constant_p);
}

void TreeBuilder::visitMacroCode(const Work &Item) {
  if (isOnlyForShow(*Item.Code))
    return;
  Draft &Open = Drafts[Item.Parent];
  if (const auto *Throw = dyn_cast<CXXThrowExpr>(Item.Code);
      Throw && Open.Use.spec().Owner == &plainProgram()) {
    Open.Use.FailsByThrowing = true;
    if (Throw->getSubExpr())
      Open.Use.Thrown = Throw->getSubExpr()->getType();
  }
  Work Child = {nullptr, Item.Parent,      Item.Depth + 1,
                nullptr, /*InMacro=*/true, Item.InTry};
  if (const auto *Do = dyn_cast<DoStmt>(Item.Code)) {
    Child.Code = Do->getBody();
    Stack.push_back(Child);
    return;
  }
  if (const auto *Try = dyn_cast<CXXTryStmt>(Item.Code)) {
    // It is the innermost `try` around the statement that names the type.
    if (Open.Use.spec().Claims == Form::ThrowsType &&
        none_of(Open.Parts, [](const Part &P) { return P.InTry; }))
      Open.Use.Expected = Try->getHandler(0)->getCaughtType();
    for (unsigned I = Try->getNumHandlers(); I-- > 0;) {
      Child.Code = Try->getHandler(I);
      Stack.push_back(Child);
    }
    Child.Code = Try->getTryBlock();
    Child.InTry = true;
    Stack.push_back(Child);
    return;
  }
  if (std::optional<Binary> Op = binaryOf(Item.Code);
      Op && !Origins.ownerOf(Op->Location)) {
    Op->Location = Origins.asArgumentOf(Open.Use.Invocation, Op->Location);
    if (Op->Location.isValid())
      Open.Operators.push_back(*Op);
  }
  pushChildren(Item, Child);
}

void TreeBuilder::visitUserCode(const Work &Item) {
  Work Inner = Item;
  Inner.InMacro = false;
  if ((Inner.Code = lookThrough(*Item.Code))) {
    Stack.push_back(Inner);
    return;
  }
  if (const Expansion Called = Origins.callAt(*Item.Code))
    visitCall(Item, Called);
  else
    pushChildren(Item, {nullptr, addNode(Item), Item.Depth + 1});
}

/// Gives a call the node of a macro, with one child for each argument.
void TreeBuilder::visitCall(const Work &Item, const Expansion &Called) {
  const unsigned Index = addNode(Item);
  Target.Nodes[Index].Code = nullptr;
  MacroUse &Use = Drafts[Index].Use;
  Use.Invocation = Called;
  Use.Roots = {Item.Code};
  Use.IsCall = true;
  SmallVector<const Stmt *> Arguments(Item.Code->children());
  if (const auto *Method = dyn_cast<CXXMemberCallExpr>(Item.Code))
    Arguments.front() = Method->getImplicitObjectArgument();
  else if (isa<CallExpr>(Item.Code))
    Arguments.erase(Arguments.begin());
  for (const Stmt *Argument : reverse(Arguments))
    Stack.push_back({Argument, Index, Item.Depth + 1});
}

/// Gives a project's own assertion a node, with what it judges and shows as
/// its children. \p Configured is the option's entry for it, if it has one.
bool TreeBuilder::visitHomeMade(const Work &Item, const Expansion &Configured) {
  if (PlainCode.count(Item.Code) ||
      (Configured && (!Configured.Spec->isHomeMade() ||
                      Configured.Spec->Is != Role::Assertion ||
                      Configured.Spec->Claims != Form::Opaque)))
    return false;
  std::optional<HomeMadeUse> Found = recogniseHomeMade(
      *Item.Code, Target.Nodes[Item.Parent].Code, Target, Configured);
  if (!Found)
    return false;
  const unsigned Index = addNode(Item);
  Target.Nodes[Index].Code = nullptr;
  PlainMacros.insert(Configured ? Configured.Name : Found->Use.Invocation.Name);
  for (const Expr *Part : reverse(Found->Messages))
    Stack.push_back({Part, Index, Item.Depth + 1});
  for (const Expr *Part : reverse(Found->Judged)) {
    PlainCode.insert(Part);
    PlainCode.insert(withoutCasts(Part));
    Stack.push_back({Part, Index, Item.Depth + 1});
  }
  HomeMadeUses.emplace_back(Index, std::move(*Found));
  return true;
}

void TreeBuilder::finishHomeMade(MacroUse &Use, unsigned Index,
                                 const HomeMadeUse &Found) {
  Node &Head = Target.Nodes[Index];
  Head.Use = &Use;
  size_t Count = 0;
  for (Node *Child = &Head + 1; Child != Head.End;
       Child += Child->End - Child) {
    const bool IsJudged = Count++ < Found.Judged.size();
    Child->Is = IsJudged ? ArgumentUse::Operand : ArgumentUse::Message;
    Use.HasReason |= !IsJudged && Head.has(Role::Assertion) &&
                     isReason(stringOf(Child->expr()).value_or(""), "");
  }
  for (const Stmt *Operand : Found.Operands) {
    while (const Stmt *Inner = lookThrough(*Operand))
      Operand = Inner;
    const Node *Its =
        find_if(Head.all(), [&](const Node &N) { return N.Code == Operand; });
    if (Its == Head.End)
      Use.Claims = Form::Opaque;
    else
      Use.Operands.push_back(Its);
  }
  if (Use.Claims == Form::Opaque) {
    Use.Operands = Head.children();
    Use.Operands.truncate(std::min(Count, Found.Judged.size()));
  }
}

/// Takes back a form that promises more than \p Use has. A macro may drop an
/// argument, or be given a statement where a value belongs.
static void keepPromise(MacroUse &Use) {
  const size_t Promised = operandsOf(Use.Claims);
  if (Use.Operands.size() < Promised ||
      (isAboutValues(Use.Claims) &&
       any_of(Use.Operands, [](const Node *N) { return !N->expr(); })))
    Use.Claims = Form::Opaque;
}

void TreeBuilder::pushChildren(const Work &Item, Work Template) {
  const size_t First = Stack.size();
  const auto Push = [&](const Stmt *Code,
                        const ValueDecl *Initialises = nullptr) {
    Template.Code = Code;
    Template.Initialises = Template.InMacro ? nullptr : Initialises;
    Stack.push_back(Template);
  };
  if (const auto *Declarations = dyn_cast<DeclStmt>(Item.Code)) {
    for (const Decl *D : Declarations->decls()) {
      Target.IsBroken |= D->isInvalidDecl();
      if (const auto *Variable = dyn_cast<VarDecl>(D))
        Push(Variable->getInit(), Variable);
      else if (isa<CXXRecordDecl>(D) && !Template.InMacro)
        Target.LocalClasses.push_back(cast<CXXRecordDecl>(D));
    }
  } else if (const auto *Loop = dyn_cast<CXXForRangeStmt>(Item.Code)) {
    Push(Loop->getInit());
    Push(Loop->getRangeInit());
    Push(Loop->getBody());
  } else if (const auto *Lambda = dyn_cast<LambdaExpr>(Item.Code)) {
    for (const auto &[Capture, Initial] :
         zip(Lambda->captures(), Lambda->capture_inits()))
      // What a macro's lambda captures would pass for one of its arguments.
      if (!Template.InMacro || Capture.isExplicit())
        Push(Initial, Lambda->isInitCapture(&Capture) ? Capture.getCapturedVar()
                                                      : nullptr);
    Push(Lambda->getBody());
  } else if (const auto *Operator = dyn_cast<CXXOperatorCallExpr>(Item.Code)) {
    for (const Expr *Argument : Operator->arguments())
      Push(Argument);
  } else {
    const bool IsTable = isa<InitListExpr>(Item.Code);
    for (const Stmt *Child : Item.Code->children())
      // Tables of numbers can be huge, and say nothing.
      if (!IsTable || !Child ||
          !isa<IntegerLiteral, FloatingLiteral>(
              cast<Expr>(Child)->IgnoreImpCasts()))
        Push(Child);
  }
  std::reverse(Stack.begin() + First, Stack.end());
}

void TreeBuilder::link() {
  std::vector<Node> &Nodes = Target.Nodes;
  Nodes.shrink_to_fit();
  for (size_t I = Nodes.size(); I-- > 0;) {
    if (!Nodes[I].End)
      Nodes[I].End = &Nodes[I] + 1;
    if (I == 0)
      break;
    Node &Parent = Nodes[Parents[I]];
    Nodes[I].Parent = &Parent;
    if (!Parent.End)
      Parent.End = Nodes[I].End;
  }
  for (Node &N : Nodes)
    // A capture is evaluated outside of its lambda.
    N.Scope = !N.Parent ? &N
              : N.Parent->as<LambdaExpr>() && N.End == N.Parent->End
                  ? N.Parent
                  : N.Parent->Scope;
  Target.Uses.reserve(Drafts.size() + HomeMadeUses.size());
  for (const auto &[Index, Found] : HomeMadeUses)
    finishHomeMade(Target.Uses.emplace_back(Found.Use), Index, Found);
  for (auto &[Index, Pending] : Drafts) {
    finish(Pending, Nodes[Index]);
    Nodes[Index].Use = &Target.Uses.emplace_back(std::move(Pending.Use));
  }
  for_each(Target.Uses, keepPromise);
}

void TreeBuilder::finish(Draft &Pending, const Node &Head) {
  const SourceManager &SM = Target.ast().getSourceManager();
  const Role Is = Pending.Use.spec().Is;
  Pending.Use.FailsByThrowing |=
      (Is == Role::Assertion || Is == Role::Fail) &&
      !Pending.Use.spec().Owner->FailureTypes.empty();
  if (Pending.Use.IsCall)
    for (const Node *Child : Head.children())
      Pending.Parts.push_back(
          {static_cast<unsigned>(Child - Target.Nodes.data()), {}, false});
  SmallVector<Part> Arguments;
  SmallDenseSet<SourceLocation> Met;
  for (const Part &P : Pending.Parts) {
    Node &Child = Target.Nodes[P.Index];
    if (P.Where.isValid() && !Met.insert(P.Where).second) {
      // The macro repeats this argument.
      for (Node *Repeated = &Child; Repeated != Child.End; ++Repeated)
        Repeated->IsDead = true;
      continue;
    }
    if (P.Where.isValid())
      Arguments.push_back(P);
    if (!Child.expr() || Is == Role::Section || Is == Role::Inputs ||
        (Is == Role::Scope && P.Where.isInvalid()))
      continue;
    Child.Is = ArgumentUse::Message;
    if (Is == Role::Mock ||
        (Is == Role::Scope && Pending.Use.spec().Claims != Form::Opaque)) {
      Child.Is = ArgumentUse::Operand;
      Pending.Use.Operands.push_back(&Child);
    }
  }
  sort(Arguments, [&](const Part &A, const Part &B) {
    return SM.isBeforeInTranslationUnit(A.Where, B.Where);
  });
  if (Pending.Use.IsCall)
    Arguments.assign(Pending.Parts.begin(), Pending.Parts.end());
  if (Is == Role::Assertion || Is == Role::Registration)
    chooseOperands(Pending, Arguments);
  if (Is != Role::Assertion && Is != Role::Succeed)
    return;
  std::string Message;
  // A macro may only quote its argument.
  if (Is == Role::Succeed && Pending.Parts.empty())
    for (const MacroArgument &Quoted : argumentsAt(
             SM.getSpellingLoc(Pending.Use.Invocation.Name), Target.ast()))
      Message += Quoted.name();
  for (const Part &P : Pending.Parts)
    if (const Node &Child = Target.Nodes[P.Index];
        Child.Is == ArgumentUse::Message) {
      if (const std::optional<StringRef> Text = stringOf(Child.expr()))
        Message += Text->str() + " ";
      else
        Pending.Use.HasReason |=
            !isa<IntegerLiteral, FloatingLiteral, CharacterLiteral,
                 CXXBoolLiteralExpr, CXXNullPtrLiteralExpr>(Child.Code);
    }
  Pending.Use.HasReason |= !Message.empty() && isReason(Message, "");
}

/// The form of the table, unless the arguments or their types give another.
Form TreeBuilder::chooseForm(const Draft &Pending, ArrayRef<Part> Arguments) {
  const Macro &Spec = Pending.Use.spec();
  Form Claims = Spec.Claims;
  if (Claims == Form::ByOperator)
    Claims = Pending.Operators.empty()
                 ? Form::Opaque
                 : formOf(Pending.Operators.front().Operator);
  if (Claims != Form::Equal && Spec.Owner->ComparesText.matches(Spec.Name))
    return Form::Opaque;
  const bool IsOrder =
      isComparison(Claims) && Claims != Form::Equal && Claims != Form::NotEqual;
  for (const Part &P : Arguments) {
    const Node &Argument = Target.Nodes[P.Index];
    if (!Argument.Code)
      continue;
    if (const std::optional<Form> Spelled =
            Origins.conditionOn(Pending.Use.Invocation, Argument.location()))
      return *Spelled;
    // Such a value may be negative by the time it is compared.
    const QualType Type =
        Argument.expr() ? Argument.expr()->getType() : QualType();
    if (IsOrder && !Type.isNull() && Type->isUnsignedIntegerType() &&
        Target.ast().getIntWidth(Type) >= 64 &&
        constantOf(Argument.expr(), Target.ast()).value_or(-1) < 0 &&
        Spec.Owner->ComparesAsSigned.matches(Spec.Name))
      return Form::Opaque;
  }
  return Claims;
}

void TreeBuilder::chooseOperands(Draft &Pending, ArrayRef<Part> Arguments) {
  const SourceManager &SM = Target.ast().getSourceManager();
  MacroUse &Use = Pending.Use;
  if (Use.spec().Is == Role::Assertion && Use.spec().Arguments == "-" &&
      !Arguments.empty())
    Arguments = Arguments.drop_front();
  Use.Claims = chooseForm(Pending, Arguments);
  size_t Count = Arguments.size();
  if (Use.Claims == Form::True || Use.Claims == Form::False) {
    // Some frameworks take a comparison apart, to print both sides.
    SmallVector<Binary> Inside;
    for (const Binary &Op : Pending.Operators)
      if (Count > 1 &&
          (Op.Operator != BO_Shl ||
           SM.isBeforeInTranslationUnit(Op.Location, Arguments[1].Where)) &&
          none_of(Inside, [&](const Binary &Seen) {
            return Seen.Location == Op.Location;
          }))
        Inside.push_back(Op);
    if (Inside.empty()) {
      Count = 1;
    } else {
      const Form Comparison =
          Inside.size() == 1 ? formOf(Inside.front().Operator) : Form::Opaque;
      Use.Claims = Use.Claims == Form::True ? Comparison : negate(Comparison);
    }
  }
  if (isComparison(Use.Claims) || Use.Claims == Form::Matches)
    Count = 2;
  // What follows is a length or a tolerance, until a message starts.
  if (!Use.spec().Owner->TakesAnyMessage.matches(Use.spec().Name))
    while (Count < Arguments.size() &&
           !mayBeMessage(Target.Nodes[Arguments[Count].Index].expr()))
      ++Count;

  const bool OnlyInTry =
      Use.Claims == Form::ThrowsAny || Use.Claims == Form::ThrowsType;
  for (const Part &P : Arguments.take_front(Count))
    if (P.InTry || !OnlyInTry) {
      Target.Nodes[P.Index].Is = ArgumentUse::Operand;
      Use.Operands.push_back(&Target.Nodes[P.Index]);
    }
}

} // namespace vacuity
