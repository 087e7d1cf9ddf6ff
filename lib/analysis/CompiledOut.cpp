#include "lib/analysis/CompiledOut.h"

#include "lib/catalog/Library.h"
#include "lib/catalog/TestNames.h"
#include "lib/model/ast/MacroArguments.h"
#include "lib/model/source/RawTokens.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

static bool isRemovedAssertion(const Node &N) {
  const SourceManager &SM = N.ast().getSourceManager();
  const auto Written = [&] {
    return identifierAt(SM.getFileLoc(N.location()), SM);
  };
  if (N.has(Role::Assertion) && N.Use->isCompiledOut())
    return hasWord(Written(), libraryTable().AssertionVerbs);
  const auto *Cast = N.as<ExplicitCastExpr>();
  if (!Cast || Cast->getCastKind() != CK_ToVoid || !N.location().isMacroID() ||
      !isDiscarded(N))
    return false;
  if (libraryTable().OnlyEvaluated.contains(Written()))
    return N.files().definesMacro("NDEBUG");
  // A toolkit's macro keeps the condition where it is never evaluated.
  const Expr *Kept = asWritten(Cast->getSubExpr());
  const auto *And = dyn_cast<BinaryOperator>(Kept);
  return hasWord(Written(), libraryTable().AssertionVerbs) &&
         !namesStaticAssertion(Written()) &&
         (isa<UnaryExprOrTypeTraitExpr>(Kept) ||
          truthOf(And && And->getOpcode() == BO_LAnd ? And->getLHS() : Kept,
                  N.ast()) == false) &&
         N.files().hasOtherBranch(SM.getSpellingLoc(N.location()));
}

/// The names of what the subject has had a hand in within \p F: the variables
/// in each statement that calls it.
static StringSet<> touchedIn(const Function &F) {
  StringSet<> Names;
  const Node *Done = &F.root();
  for (const Node &N : F.root().all()) {
    if (N.Initialises)
      if (const CXXRecordDecl *Class = classOf(N.Initialises->getType());
          Class && F.files().originOf(*Class) == Origin::Subject)
        Names.insert(identifierOf(N.Initialises));
    if (&N < Done || !calleeOf(N.Code) ||
        !effectsOf(N).has(Effect::CallsSubject))
      continue;
    const Node *Whole = &N;
    while (Whole->Parent->expr())
      Whole = Whole->Parent;
    for (const Node &Part : Whole->all())
      for (const ValueDecl *Each : {variableOf(Part.Code), Part.Initialises})
        if (Each && (!isa<ParmVarDecl>(Each) || F.AsTest))
          Names.insert(identifierOf(Each));
    Done = Whole->End;
  }
  return Names;
}

/// Whether the function or global that \p Name stands for in \p F is the
/// subject's, calls it, or is a flag of the test code. \p Scope is the
/// namespace that was named before it, and becomes the one that it names.
static bool namesSubject(StringRef Name, const DeclContext *&Scope,
                         const Function &F) {
  const DeclContext *Named = std::exchange(Scope, nullptr);
  SmallVector<const DeclContext *> Scopes;
  for (const DeclContext *Each = Named ? Named
                                       : F.declaration().getDeclContext();
       Each; Each = Named ? nullptr : Each->getParent())
    if (Each->isFileContext()) {
      Scopes.push_back(Each);
      for (const UsingDirectiveDecl *Using : Each->using_directives())
        Scopes.push_back(Using->getNominatedNamespace());
    }
  for (const DeclContext *Each : Scopes)
    for (const NamedDecl *D : Each->lookup(&F.ast().Idents.get(Name))) {
      if ((Scope = dyn_cast<NamespaceDecl>(D)))
        return false;
      const Origin Whose = F.files().originOf(*D);
      const auto *Variable = dyn_cast<VarDecl>(D);
      if (Variable)
        return Whose != Origin::Library && F.Runs != Duty::Helper &&
               !Variable->getType().isConstant(F.ast());
      if (!D->getAsFunction() && !isa<CXXRecordDecl, ClassTemplateDecl>(D))
        continue;
      const CalleeSummary Helper(D->getAsFunction(), modelOf(F));
      return Whose == Origin::Subject ||
             (Helper && Helper.effects().has(Effect::CallsSubject));
    }
  return false;
}

std::vector<const Node *> compiledOutAssertions(const Function &F) {
  std::vector<const Node *> Removed = F.findIf(isRemovedAssertion);
  if (Removed.empty())
    return Removed;
  // The condition was never parsed, so only its names are known.
  const StringSet<> Touched = touchedIn(F);
  erase_if(Removed, [&](const Node *N) {
    const std::vector<MacroArgument> Arguments = argumentsAt(
        F.ast().getSourceManager().getFileLoc(N->location()), F.ast());
    if (Arguments.empty() ||
        libraryTable().FalseConditions.matches(Arguments.front().Tokens))
      return true;
    const DeclContext *Scope = nullptr;
    for (RawTokens Tokens(Arguments.front().Tokens); Tokens.next();) {
      const StringRef Name = Tokens.identifier();
      if (Name == "sizeof")
        return true;
      if (!Name.empty() &&
          (Touched.contains(Name) || namesSubject(Name, Scope, F)))
        return false;
    }
    return true;
  });
  return Removed;
}

} // namespace vacuity
