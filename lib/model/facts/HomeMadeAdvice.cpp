#include "lib/model/facts/HomeMadeAdvice.h"

#include "lib/model/ast/MacroArguments.h"

#include "llvm/Support/StringSaver.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

/// Whether \p Assertion says no more than that its one argument is true.
static bool assertsItsArgument(const Node &Assertion, SourceLocation Argument) {
  const SourceManager &SM = Assertion.ast().getSourceManager();
  const Node *Written = find_if(Assertion.all(), [&](const Node &N) {
    return N.expr() && SM.getFileLoc(N.location()) == Argument &&
           SM.getFileLoc(N.range().getEnd()) != Assertion.location();
  });
  if (Written == Assertion.End)
    return false;
  const SmallVector<Claim, 1> Made = claimsOf(Assertion);
  const SmallVector<Claim, 1> Meant = claimsOf(Written->expr(), true);
  return !Made.empty() && !Meant.empty() &&
         Made.front().Relation == Meant.front().Relation &&
         Made.front().Left == Meant.front().Left;
}

FrameworkTable adviceInOwnWords(const Model &M) {
  StringSaver Saver(M.ast().getAllocator());
  FrameworkTable Words;
  Words.Name = plainProgram().Name;
  StringRef Denial;
  for (const Function &F : M.functions())
    for (const Node &N : F.root().all()) {
      if (!N.Use || !N.Use->spec().isHomeMade() || N.location().isMacroID() ||
          N.has(Role::Registration))
        continue;
      const StringRef Name = N.Use->spec().Name;
      const bool IsOpen = N.has(Role::Skip)   ? Words.SkipAdvice.empty()
                          : N.has(Role::Fail) ? Words.FailStatement.empty()
                                              : Denial.empty();
      if (!IsOpen)
        continue;
      const std::vector<MacroArgument> Arguments =
          argumentsAt(N.location(), M.ast());
      if (N.has(Role::Assertion) && Words.AssertAdvice.empty() &&
          !Arguments.empty())
        Words.AssertAdvice = Name;
      if (Arguments.size() != 1)
        continue;
      if (N.has(Role::Skip) && Arguments.front().String)
        Words.SkipAdvice = Saver.save(Name + "(\"reason\")");
      else if (N.has(Role::Fail) && Arguments.front().String &&
               !N.Use->FailsByResult)
        Words.FailStatement = Saver.save(Name + "({0});");
      else if (N.has(Role::Assertion) && !N.Use->FailsByResult &&
               assertsItsArgument(N, Arguments.front().Start))
        Denial = Saver.save((Words.AssertAdvice = Name) + "(!{0});");
    }
  if (Words.FailStatement.empty())
    Words.FailStatement = Denial;

  return Words;
}

} // namespace vacuity
