#include "lib/analysis/NoAssertion.h"

#include "lib/analysis/Stability.h"
#include "lib/analysis/handlers/SwallowedError.h"
#include "lib/analysis/tautology/Tautology.h"
#include "lib/catalog/TestNames.h"
#include "lib/model/facts/Unknowns.h"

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
         (Effects.has(Effect::Prints) && M.once(&M, [&] {
           return all_of(M.functions(), [](const Function &F) {
             return F.find(Role::Assertion).empty();
           });
         }));
}

/// Whether the runner may fail \p T by itself: for a leak, or for a call of a
/// mock that did not expect it.
static bool isWatchedByRunner(const Test &T) {
  const EffectSet Effects = effectsOf(*T.Body);
  return (T.Owner->DetectsLeaks &&
          (Effects.has(Effect::Releases) ||
           (Effects.has(Effect::CallsSubject) &&
            effectsAround(T).has(Effect::Releases)))) ||
         (Effects.has(Effect::CallsSubject) &&
          any_of(T.Owner->StrictMockMarkers.identifiers(),
                 [&](const auto &Marker) {
                   return T.Body->files().definesMacro(Marker.getKey());
                 }));
}

/// Whether \p Catch hides the one way in which its test could have failed. Then
/// the handler is the mistake.
static bool swallowsLastCall(const Node *Catch) {
  const auto Tests = [](const Node &N) {
    return N.as<CallExpr>() && effectsOf(N).has(Effect::CallsSubject) &&
           !namesCleanUp(identifierOf(calleeOf(N.Code)));
  };
  const Node &Try = *Catch->Parent;
  return nodesIn({Try.End, Try.Owner->root().End}, Tests).empty() &&
         !isCleanUp(Try) && swallowing(*Catch);
}

/// Whether \p N asserts something that holds whatever the subject does.
static bool isToken(const Node &N) {
  if (const auto *Declared = N.as<DeclStmt>()) {
    const auto *Static = dyn_cast<StaticAssertDecl>(*Declared->decl_begin());
    bool NamesNothing = Static != nullptr;
    if (Static)
      walk(Static->getAssertExpr(), [&](const Stmt &S) {
        NamesNothing &= !S.getBeginLoc().isMacroID() &&
                        isa<CXXBoolLiteralExpr, IntegerLiteral, BinaryOperator,
                            UnaryOperator, ParenExpr, ImplicitCastExpr>(S);
        return NamesNothing;
      });
    return NamesNothing;
  }
  if (!N.has(Role::Assertion) || N.Use->HasReason)
    return false;
  const Framework &Owner = *N.Use->spec().Owner;
  const auto IsIdle = [&](const Node &Part) {
    return Part.as<CompoundStmt>() || Part.as<NullStmt>() ||
           (Part.expr() && hasOnlyLiterals(Part));
  };
  if (Owner.Wraps.matches(N.Use->spec().Name) ||
      (N.Use->Claims == Form::NoThrow && all_of(N.all().drop_front(), IsIdle)))
    return true;
  const SmallVector<Claim, 1> Claims = claimsOf(N);
  return !Claims.empty() && !tautologyIn(N) &&
         all_of(Claims, [&](const Claim &C) {
           return (C.Relation == Form::False &&
                   isNamed(calleeOf(C.Left), Owner.StatusFunctions)) ||
                  (all_of(N.Use->Operands,
                          [&](const Node *Operand) {
                            return hasOnlyLiterals(*Operand);
                          }) &&
                   evaluate(C, N.ast()) == true);
         });
}

/// Whether \p F calls the subject, and all that may fail in it is as \p Is
/// says.
static bool failsOnlyBy(const Function &F,
                        function_ref<bool(const Node &)> Is) {
  return effectsOf(F).has(Effect::CallsSubject) && any_of(F.root().all(), Is) &&
         all_of(F.root().all(), [&](const Node &N) {
           return !effectsOf(N).mayFail() || Is(N);
         });
}

static bool statesSuccess(const Node &N) {
  return N.Use && N.Use->HasReason &&
         (N.has(Role::Succeed) ||
          (N.has(Role::Assertion) && claimsOf(N).size() == 1 &&
           all_of(N.Use->Operands,
                  [](const Node *Each) { return isLiteral(*Each); }) &&
           evaluate(claimsOf(N).front(), N.ast()) == true));
}

const Node *statedSuccessOf(const Test &T) {
  const Function &F = *T.Body;
  return !T.IsDisabled && !effectsAround(T).mayFail() &&
                 failsOnlyBy(F, statesSuccess)
             ? find_if(F.root().all(), statesSuccess)
             : nullptr;
}

bool assertsNothing(const Function &F) {
  const Test *T = F.AsTest;
  return T && F.unit().once(T, [&] {
    return !T->IsDisabled &&
           (!effectsOf(F).mayFail() || failsOnlyBy(F, isToken)) &&
           !effectsAround(*T).mayFail() && !returnsVerdict(F) &&
           !failsByResult(F) && !onlySkips(F) && !mayReportInItsOwnWay(*T) &&
           !standsInForOtherConfiguration(*T) && !isWatchedByRunner(*T) &&
           none_of(F.find<CXXCatchStmt>(), swallowsLastCall);
  });
}

std::vector<const Node *> emptySections(const Function &F) {
  if (F.find(Role::Section).empty())
    return {};
  // For each section, and for null, the last of its own nodes that may fail.
  DenseMap<const Node *, const Node *> LastIn;
  for (const Node &N : F.root().all())
    if (effectsOf(N).mayFail())
      LastIn[N.above(Role::Section)] = &N;
  const auto IsFollowedInPass = [&](const Node &Section) {
    const Node *Around = &Section;
    do
      Around = Around->above(Role::Section);
    while (Around && LastIn.lookup(Around) < Section.End);
    return LastIn.lookup(Around) >= Section.End;
  };
  return F.findIf([&](const Node &Section) {
    if (!Section.has(Role::Section) || Section.children().empty())
      return false;
    const Node &Block = *Section.children().back();
    // A declaration, such as a static_assert, is a child too.
    return Block.as<CompoundStmt>() && Block.children().empty() &&
           Block.location().isFileID() && !Block.hasDirective() &&
           !IsFollowedInPass(Section);
  });
}

} // namespace vacuity
