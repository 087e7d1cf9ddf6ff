#include "lib/analysis/state/Heirs.h"

#include "lib/analysis/state/Keepers.h"
#include "lib/analysis/state/Restores.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

/// Asks for the summaries of the subject's functions that the tests call, where
/// their sources name a way to read \p Which.
static void askWhatSubjectReads(const State &Which, Model &M) {
  for (const Function &F : M.functions())
    for (const FunctionDecl *Callee : calleesOf(F))
      for (const auto &Word : Which.Family->Reads.identifiers())
        M.askForSubject(*Callee, Word.getKey());
}

/// The tests that do not set \p Which, each with whether it reads that.
static ArrayRef<std::pair<const Test *, bool>> bystanders(const State &Which,
                                                          Model &M) {
  return M.once(Which.Family, &M.ast().Idents.get(Which.Name), [&] {
    std::vector<std::pair<const Test *, bool>> Found;
    for (const Test &T : M.tests())
      if (!isPreparedBy(*T.Body, Which))
        Found.emplace_back(
            &T, any_of(stateUsesIn(*T.Body),
                       [&](const StateUse &Use) {
                         return Use.Is == StateAction::Read &&
                                Use.Which == Which;
                       }) &&
                    none_of(guardsIn(*T.Body), [&](const StateGuard &Guard) {
                      return Guard.Which.Family && Guard.Which.mayBe(Which);
                    }));
    return Found;
  });
}

const Test *heirOf(const StateUse &Set) {
  const Function &Setter = *Set.At->Owner;
  Model &M = modelOf(Setter);
  const auto Others = bystanders(Set.Which, M);
  for (const auto &[T, Reads] : Others)
    if (Reads && (Setter.AsTest || !Setter.parentClass() ||
                  !is_contained(withBases(T->Body->parentClass()),
                                patternOf(Setter.parentClass()))))
      return T;
  if (!Others.empty())
    M.once(Set.Which.Family, [&] {
      askWhatSubjectReads(Set.Which, M);
      return true;
    });
  return nullptr;
}

bool isSetByEveryTest(const StateUse &Set) {
  Model &M = modelOf(*Set.At);
  return M.tests().size() > 1 && bystanders(Set.Which, M).empty();
}

} // namespace vacuity
