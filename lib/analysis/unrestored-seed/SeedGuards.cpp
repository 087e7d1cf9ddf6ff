#include "lib/analysis/unrestored-seed/SeedGuards.h"

#include "lib/model/facts/Values.h"

#include "clang/AST/Attr.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

/// Guards are looked for this deep in members and template arguments.
static constexpr unsigned MaxGuardDepth = 3;

/// Whether \p D, which the model has not read, may save or restore.
bool SeedGuards::mayHide(const FunctionDecl &D) {
  const FunctionDecl &Pattern = patternOf(D);
  if (Pattern.isImplicit() || Pattern.isDefaulted() ||
      Whole.isGenerated(Pattern))
    return false;
  const Origin Whose = Whole.sources().originOf(D);
  if (Whose != Origin::Subject)
    return Whose == Origin::TestCode;
  const FunctionDecl *Definition = Pattern.getDefinition();
  if (Definition && Whole.sources().isRead(Definition->getLocation()))
    return true;
  return isa<CXXConstructorDecl, CXXDestructorDecl>(D) &&
         hasWord(identifierOf(cast<CXXMethodDecl>(D).getParent()),
                 generatorTable().GuardWords);
}

static const FunctionDecl *functionNamedBy(const Node &N) {
  if (const auto *Reference = N.as<DeclRefExpr>())
    return dyn_cast<FunctionDecl>(Reference->getDecl());
  return calleeOf(N.Code);
}

bool SeedGuards::reaches(ArrayRef<Node> Code, const Generator &Which,
                         Kind Wanted) {
  SmallVector<ArrayRef<Node>> Pending = {Code};
  SmallPtrSet<const Function *, 8> Seen;
  while (!Pending.empty()) {
    const ArrayRef<Node> Nodes = Pending.pop_back_val();
    if (Nodes.empty())
      continue;
    for (const GeneratorUse &Use : Uses.in(*Nodes.front().Owner))
      if (Use.Is == Wanted && Use.Which == Which && Use.At >= Nodes.begin() &&
          Use.At < Nodes.end())
        return true;
    for (const Node &N : Nodes) {
      const FunctionDecl *Named = functionNamedBy(N);
      const Function *F = Named ? Whole.functionOf(*Named) : nullptr;
      const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Named);
      if (F && Seen.insert(F).second)
        Pending.push_back(F->root().all());
      else if (Named && !F && Wanted != Kind::Seed &&
               !(Method && Method->getParent()->isLambda()) && mayHide(*Named))
        return true;
    }
  }
  return false;
}

bool SeedGuards::reaches(const FunctionDecl &D, const Generator &Which,
                         Kind Wanted) {
  const Function *F = Whole.functionOf(D);
  return F ? F->IsBroken || reaches(F->root().all(), Which, Wanted)
           : Wanted != Kind::Seed && mayHide(D);
}

bool SeedGuards::isGuard(QualType Type, const Generator &Which,
                         unsigned Depth) {
  const CXXRecordDecl *Class = classOf(Type);
  if (!Class || Depth > MaxGuardDepth || Type->isReferenceType())
    return false;
  const auto IsGuard = [&](QualType Inner) {
    return isGuard(Inner, Which, Depth + 1);
  };
  for (const CXXRecordDecl *Part : withBases(Class)) {
    if (isNamed(Part, generatorTable().ScopedSeed))
      return Which.Family && Which.Family->HasScopedSeed;
    if (Whole.sources().originOf(*Part) == Origin::Library)
      continue;
    if ((Part->getDestructor() &&
         reaches(*Part->getDestructor(), Which, Kind::Restore)) ||
        any_of(Part->fields(), [&](const FieldDecl *Field) {
          return IsGuard(Field->getType());
        }))
      return true;
  }
  return any_of(typeArguments(Type), IsGuard);
}

bool SeedGuards::declaresGuard(const Node &N, const Generator &Which) {
  const auto *Declarations = N.as<DeclStmt>();
  if (!Declarations)
    return false;
  return any_of(Declarations->decls(), [&](const Decl *D) {
    const auto *Variable = dyn_cast<VarDecl>(D);
    if (!Variable || !Variable->hasLocalStorage())
      return false;
    if (const auto *Cleanup = Variable->getAttr<CleanupAttr>())
      return reaches(*Cleanup->getFunctionDecl(), Which, Kind::Restore);
    if (isGuard(Variable->getType().getNonReferenceType(), Which))
      return true;
    // A scope-exit: an object that is given the code that restores.
    const CXXRecordDecl *Class = classOf(Variable->getType());
    return (!Class || !Class->isLambda()) &&
           any_of(N.all(), [&](const Node &Inner) {
             const bool IsHandedOver =
                 Inner.as<LambdaExpr>() ||
                 (Inner.as<DeclRefExpr>() && !isCallee(Inner));
             return IsHandedOver && reaches(Inner.all(), Which, Kind::Restore);
           });
  });
}

bool SeedGuards::isGuarded(const Node &At, const Generator &Which) {
  for (const Node *Inner = &At; Inner->Parent; Inner = Inner->Parent)
    for (const Node *Earlier = Inner->Parent + 1; Earlier <= Inner;
         Earlier = Earlier->End)
      if (declaresGuard(*Earlier, Which))
        return true;
  return false;
}

} // namespace vacuity
