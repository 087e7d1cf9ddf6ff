#include "lib/model/facts/Fate.h"

#include "lib/catalog/Library.h"
#include "lib/model/facts/Model.h"

#include "llvm/ADT/SetVector.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

namespace {

class FateFinder {
public:
  explicit FateFinder(MentionFilter Ignores) : Ignores(Ignores) {}

  Fate run() {
    // Following a value adds more.
    size_t Done = 0;
    while (Done < Pending.size())
      follow(*Pending[Done++]);
    return std::move(Result);
  }

  void add(const Node &Value) { Pending.insert(&Value); }

  void store(const ValueDecl *Variable, const Node &Write) {
    const bool IsFollowed = Variable && Write.Owner->takeSteps();
    Result.Escapes |= !isLocal(Variable) || !IsFollowed;
    if (!IsFollowed)
      return;
    if (Holders.insert(Variable).second)
      Result.Holders.push_back(Variable);
    // The uses after an earlier write may take in all those after this one.
    if (!Writes.insert({Variable, &Write}).second)
      return;
    if (const auto *Parts = dyn_cast<DecompositionDecl>(Variable))
      for (const BindingDecl *Part : Parts->bindings())
        store(Part, Write);
    for (const Node *Use :
         definitionsOf(*Variable, *Write.Owner).usesAfter(Write))
      if (!Ignores || !Ignores(*Use)) {
        add(*Use);
        Writes.insert({Variable, accessOf(*Use).Operation});
      }
  }

private:
  void follow(const Node &Value) {
    for (const Node *N = &Value; N->Parent; N = N->Parent) {
      const Node &Outer = *N->Parent;
      if (N->Initialises)
        return store(N->Initialises, *N);
      if (Outer.Use) {
        if (N->Is == ArgumentUse::Operand)
          Result.Assertions.push_back(&Outer);
        return;
      }
      if (!Outer.expr())
        return reachStatement(*N, Outer);
      if (prints(Outer))
        return;
      Result.Escapes |= Outer.as<CXXThrowExpr>() != nullptr;
      if (const std::optional<Binary> Op = binaryOf(Outer.Code);
          Op && BinaryOperator::isAssignmentOp(Op->Operator)) {
        if (N->is(Op->Right))
          store(rootOf(Op->Left), Outer);
      } else if (const std::optional<Call> Called = callOf(Outer.Code)) {
        reachCall(*N, Outer, *Called);
      }
    }
  }

  void reachStatement(const Node &Value, const Node &Statement) {
    Result.IsReturned |= Statement.as<ReturnStmt>() != nullptr;
    if (Value.is(Statement.condition()))
      Result.Branches.push_back(&Statement);
    if (const auto *Loop = Statement.as<CXXForRangeStmt>();
        Loop && Value.is(Loop->getRangeInit()))
      store(Loop->getLoopVariable(), Statement);
  }

  void reachCall(const Node &Value, const Node &Outer, const Call &Called) {
    Model &M = modelOf(Outer);
    const Origin Whose =
        Called.Callee ? M.files().originOf(*Called.Callee) : Origin::TestCode;
    const auto *const Argument =
        find_if(Called.Arguments, [&](const Expr *E) { return Value.is(E); });
    const bool IsArgument = Argument != Called.Arguments.end();
    if (Whose == Origin::Subject) {
      Result.ReachesSubject |= IsArgument;
      Result.Escapes |= isNamed(Called.Callee, M.options().AssertionFunctions);
    } else if (Whose != Origin::Library) {
      const CalleeSummary Helper(IsArgument ? Called.Callee : nullptr, M);
      const EffectSet Effects = effectsOf(Outer);
      // A lambda's effects count where it is written, and not where it is
      // called.
      Result.Escapes |=
          !Called.Callee || Called.Callee->getOverloadedOperator() == OO_Call ||
          ((Effects.mayFail() ||
            Effects.has(Effect::WritesState, Effect::CompiledOut)) &&
           (!Helper || Helper.judges(Argument - Called.Arguments.begin())));
    } else if (IsArgument) {
      // The library copies from one argument to another, or into the object.
      if (Called.Object && !cast<CXXMethodDecl>(Called.Callee)->isConst())
        store(rootOf(Called.Object), Outer);
      for (unsigned I = 0; I < Called.Arguments.size(); ++I)
        if (const ValueDecl *Target = rootOf(Called.Arguments[I]);
            Target && !Value.is(Called.Arguments[I]) &&
            (Called.canWrite(I) ||
             (I + 1 == Called.Arguments.size() &&
              isNamed(Called.Callee, libraryTable().Copies))))
          store(Target, Outer);
    }
  }

  MentionFilter Ignores;
  SmallSetVector<const Node *, 16> Pending;
  SmallPtrSet<const ValueDecl *, 4> Holders;
  SmallDenseSet<std::pair<const ValueDecl *, const Node *>> Writes;
  Fate Result;
};

} // namespace

Fate fateOf(const Node &Value, MentionFilter Ignores) {
  FateFinder Finder(Ignores);
  Finder.add(Value);
  return Finder.run();
}

Fate fateOf(const ValueDecl &Variable, const Node &Write,
            MentionFilter Ignores) {
  FateFinder Finder(Ignores);
  Finder.store(&Variable, Write);
  return Finder.run();
}

} // namespace vacuity
