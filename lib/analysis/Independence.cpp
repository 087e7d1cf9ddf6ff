#include "lib/analysis/Independence.h"

#include "llvm/ADT/StringExtras.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

/// Whether \p N declares what is known outside its function too.
static bool declaresForOthers(const Node &N) {
  const auto *Declared = N.as<DeclStmt>();
  return N.has(Role::Registration) ||
         (Declared && any_of(Declared->decls(), [](const Decl *D) {
            return D->isInIdentifierNamespace(Decl::IDNS_LocalExtern);
          }));
}

static bool isCandidate(const Test &T) {
  // A template's name comes back where it is instantiated.
  return T.Body->Runs == Duty::Test && !T.IsByName && !T.IsDisabled &&
         !T.Body->declaration().isTemplated() &&
         none_of(T.Body->root().all(), declaresForOthers);
}

/// The test in whose body \p F is defined, as a method of a local class.
static const Test *testAround(const Function &F) {
  for (const DeclContext *Scope = F.declaration().getDeclContext(); Scope;
       Scope = Scope->getParent())
    if (const auto *Outer = dyn_cast<FunctionDecl>(Scope))
      if (const Function *Around = F.model().functionOf(*Outer);
          Around && Around->AsTest)
        return Around->AsTest;
  return nullptr;
}

static std::string sharedFacts(Model &Whole) {
  std::vector<std::string> Facts;
  const auto Add = [&](const Function &F, StringRef Fact) {
    Facts.push_back(qualifiedName(F.declaration()) + " " +
                    F.declaration().getType().getAsString() + " " + Fact.str());
  };
  for (const Function &F : Whole.functions())
    if (F.AsTest && F.AsTest->IsByName)
      Add(F, "is a test");
    else if (!F.AsTest && Whole.wasTraced(F))
      Add(F, "is traced");
  for (const auto &[F, Mention] : Whole.companions())
    Add(*F, Mention ? "is named" : "is not named");
  // A precompiled header gives a class's members in the order of their use.
  sort(Facts);
  return join(Facts, "\n");
}

Independence findIndependentTests(Model &Whole) {
  Independence Found;
  if (Whole.wasSearched() || !Whole.limits().empty()) {
    Found.Shared = "all tests matter";
    return Found;
  }

  const Test *Previous = nullptr;
  for (const Test &T : Whole.tests()) {
    if (isCandidate(T))
      Found.Alone.insert(&T);
    // It ends a run of disabled tests, which one remark may head.
    if (T.IsDisabled)
      Found.Alone.erase(Previous);
    // Its reason may stand far from it, at the definition of a macro.
    if (!T.Body->find(Role::Skip).empty())
      Found.Needed.insert(&T);
    Previous = &T;
  }
  for (const Function &F : Whole.functions()) {
    Found.Alone.erase(testAround(F));
    if (Whole.wasTraced(F))
      for (const Node *Mention : Whole.mentionsOf(F))
        Found.Alone.erase(Mention->Owner->AsTest);
  }

  for (const auto &[F, Mention] : Whole.companions())
    if (Mention)
      Found.Needed.insert(Mention->Owner->AsTest);
  Found.Shared = sharedFacts(Whole);
  return Found;
}

} // namespace vacuity
