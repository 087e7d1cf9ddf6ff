#include "lib/model/facts/Summary.h"

#include "lib/model/facts/Model.h"

#include "llvm/ADT/SetVector.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

const Definitions &Summary::definitionsOf(const ValueDecl &Variable) {
  std::unique_ptr<Definitions> &Known = Variables[&Variable];
  if (!Known)
    Known = std::make_unique<Definitions>(F, Variable);
  return *Known;
}

SmallVector<const Definition *, 2>
definitionsReaching(const Node &Mention, Definitions::Known *Told) {
  Definitions::Known Nothing;
  return summaryOf(*Mention.Owner)
      .definitionsOf(*variableOf(Mention.Code))
      .reaching(Mention, Told ? *Told : Nothing);
}

/// For an answer that needs those of other functions. A call of itself gets
/// \p Unknown.
template <class T, class Compute>
T Summary::once(std::optional<T> &Known, T Unknown, Compute Answer) {
  if (Known || F.IsBroken)
    return Known.value_or(Unknown);
  Known = Unknown;
  return *(Known = F.unit().deeper(Answer));
}

Makers Summary::result() {
  return once<Makers>(Result, Maker::Unknown, [&] {
    Makers Found;
    unsigned Returns = 0;
    for (const Node &N : F.root().all()) {
      if (N.as<ReturnStmt>() && N.Scope == &F.root() && !N.IsDead) {
        ++Returns;
        Found.add(makersOf(N));
      }
    }
    // Any branch may choose between several.
    if (Returns > 1)
      for (const Node &N : F.root().all())
        if (const Node *Condition = F.nodeOf(N.condition()))
          Found.add(makersOf(*Condition));
    const auto *Method = dyn_cast<CXXMethodDecl>(&F.declaration());
    if (Returns != 1)
      Found.add(Maker::Test);
    if ((Method && (Method->isVirtual() || isa<CXXConstructorDecl>(Method))) ||
        (Returns > 1 && !F.find<CXXTryStmt>().empty()))
      Found.add(Maker::Unknown);
    return Found;
  });
}

bool Summary::judges(unsigned Index) {
  const auto &D = cast<FunctionDecl>(F.declaration());
  const auto *Method = dyn_cast<CXXMethodDecl>(&D);
  if (Index >= D.getNumParams() || D.isTemplated() ||
      (Method && Method->isVirtual()) ||
      effectsOf(F).has(Effect::CompiledOut) || F.root().hasDirective())
    return true;
  return once(Judged[Index], true, [&] {
    return any_of(F.mentionsOf(D.getParamDecl(Index)), [](const Node *Use) {
      const Fate Later = fateOf(*Use);
      return !Later.Assertions.empty() || !Later.Branches.empty() ||
             Later.Escapes;
    });
  });
}

ArrayRef<const Node *> Summary::throws() { return F.find<CXXThrowExpr>(); }

static std::vector<const FunctionDecl *> functionsNamedIn(ArrayRef<Node> Code) {
  SetVector<const FunctionDecl *, std::vector<const FunctionDecl *>> Named;
  for (const Node &N : Code)
    if (const auto *D = N.as<DeclRefExpr>()
                            ? dyn_cast<FunctionDecl>(declarationNamedBy(N.Code))
                            : calleeOf(N.Code))
      Named.insert(D);
  return Named.takeVector();
}

ArrayRef<const FunctionDecl *> Summary::callees() {
  if (!Callees)
    Callees = functionsNamedIn(F.root().all());
  return *Callees;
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
      for (const FunctionDecl *Callee : summaryOf(*F).callees())
        Reached.insert(Callee);
  }
  return false;
}

} // namespace vacuity
