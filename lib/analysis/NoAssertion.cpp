#include "lib/analysis/NoAssertion.h"

#include "lib/analysis/handlers/SwallowedError.h"
#include "lib/model/facts/Unknowns.h"
#include "lib/model/source/Configurations.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

static bool onlySkips(const Function &F) {
  if (!effectsOf(F).has(Effect::Skips))
    return false;
  return !effectsOf(F).has(Effect::CallsSubject) ||
         any_of(F.root().all(), [&](const Node &N) {
           return effectsOf(N).has(Effect::Skips) &&
                  !N.findAbove([](const Node &Above) {
                    return Above.condition() || Above.as<CXXCatchStmt>();
                  });
         });
}

/// A program with no framework may count its failures, or have its output
/// compared.
static bool mayReportInItsOwnWay(const Test &T) {
  Model &M = modelOf(*T.Body);
  const EffectSet Effects = effectsOf(*T.Body);
  if (!T.IsByName || T.Owner != &plainProgram())
    return false;
  return Effects.has(Effect::WritesState, Effect::PrintsVerdict) ||
         (Effects.has(Effect::Prints) &&
          !any_of(M.functions(), [](const Function &F) {
            return !F.find(Role::Assertion).empty();
          }));
}

bool assertsNothing(const Function &F) {
  const Test *T = F.AsTest;
  return T && !T->IsDisabled && !effectsOf(F).mayFail() &&
         !effectsAround(*T).mayFail() && !returnsVerdict(F) &&
         !failsByResult(F) && !onlySkips(F) && !mayReportInItsOwnWay(*T) &&
         !standsInForOtherConfiguration(*T) &&
         none_of(F.find<CXXCatchStmt>(), [](const Node *Catch) {
           return swallowing(*Catch).has_value();
         });
}

std::vector<const Node *> emptySections(const Function &F) {
  return F.findIf([&](const Node &Section) {
    if (!Section.has(Role::Section) || Section.children().empty())
      return false;
    const Node &Block = *Section.children().back();
    const auto FollowsInPass = [&](const Node &N) {
      return effectsOf(N).mayFail() && !N.findAbove([&](const Node &Above) {
        return Above.has(Role::Section) && !Above.contains(Section);
      });
    };
    // A declaration, such as a static_assert, is a child too.
    return Block.as<CompoundStmt>() && Block.children().empty() &&
           Block.location().isFileID() &&
           !hasConditionalDirective(Block.text()) &&
           std::none_of(Section.End, F.root().End, FollowsInPass);
  });
}

} // namespace vacuity
