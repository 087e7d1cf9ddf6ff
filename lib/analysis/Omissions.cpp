#include "lib/analysis/Omissions.h"

#include "lib/analysis/CommentedOut.h"
#include "lib/catalog/Errors.h"
#include "lib/catalog/TestNames.h"

#include "llvm/ADT/StringExtras.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

std::vector<StringRef> remarksIn(const Test &T, Reporter &Comments) {
  const SourceManager &SM = T.Body->ast().getSourceManager();
  const auto [File, First] = SM.getDecomposedExpansionLoc(T.NameLocation);
  const auto [EndFile, Last] =
      SM.getDecomposedExpansionLoc(T.Body->root().range().getEnd());
  if (File != EndFile || Last < First)
    return {};
  std::vector<StringRef> Lines;
  for (const StringRef Remark :
       Comments.commentsOf(File).commentsNear(First, Last))
    for (const StringRef Line : split(Remark, '\n'))
      Lines.push_back(Line.trim("/* \t\r"));
  return Lines;
}

/// Whether \p N gets a number or a status from the subject, and lets it go.
static bool dropsAnswer(const Node &N, Marks Said) {
  if (N.IsDead || !N.expr() || N.expr()->getType().isNull() ||
      N.Scope != &N.Owner->root())
    return false;
  const QualType Type = N.expr()->getType();
  const std::optional<Binary> Op = binaryOf(N.Code);
  if (Op)
    return formOf(Op->Operator) != Form::Opaque && isDiscarded(N);
  const CXXRecordDecl *Class = classOf(Type);
  const bool IsStatus =
      Class && Class->hasDefinition() &&
      any_of(Class->methods(), [](const CXXMethodDecl *Method) {
        return errorTable().SuccessPredicates.contains(
            plainName(identifierOf(Method)));
      });
  if (!N.as<CallExpr>() || !callsSubject(N) || N.expr()->isGLValue() ||
      namesCleanUp(identifierOf(calleeOf(N.Code))) ||
      !(IsStatus || Type->isIntegralOrEnumerationType() ||
        Type->isFloatingType()))
    return false;
  if (Said == Marks::Ignore) {
    const Fate Answer = fateOf(N);
    return !Answer.mayBeJudged() && !Answer.ReachesSubject;
  }
  if (const ValueDecl *Holder = N.Initialises)
    return N.Owner->mentionsOf(Holder).empty() &&
           !Holder->hasAttr<UnusedAttr>() &&
           !namesUnwanted(identifierOf(Holder));
  return isDiscarded(N);
}

Omission omissionIn(const Test &T, Reporter &Comments, Marks Said) {
  const Function &F = *T.Body;
  const std::vector<StringRef> Remarks = remarksIn(T, Comments);
  for (const StringRef Line : Remarks)
    if (spellsMacro(Line, Role::Assertion, F.unit()))
      return {Omission::Kind::CommentedOut, nullptr, Line};
  if (F.root().holds(Role::Assertion) || F.root().holds(Role::Fail) ||
      F.root().holds(Role::Mock) || effectsOf(F).has(Effect::CompiledOut))
    return {Omission::Kind::Inert};
  if (Said == Marks::Count &&
      (speaksOfSurviving(T.Name) || any_of(Remarks, speaksOfSurviving)))
    return {Omission::Kind::Survives};
  for (const StringRef Line : Remarks)
    if (speaksOfUnfinishedWork(Line))
      return {Omission::Kind::Unfinished, nullptr, Line};
  if (all_of(F.root().all().drop_front(), [](const Node &N) {
        return N.as<CompoundStmt>() || N.as<NullStmt>() ||
               N.has(Role::Succeed) || (!N.Use && N.expr() && N.Parent->Use);
      }))
    return {Omission::Kind::Empty};

  const Node *Last = nullptr;
  for (const Node *N : F.find<CallExpr>())
    if (callsSubject(*N) && !N->as<CXXOperatorCallExpr>() &&
        !(Last && Last->contains(*N)))
      Last = N;
  // A call that comes after the answers may be what judges them.
  if (!Last || !Last->expr()->getType()->isVoidType() ||
      !namesJudge(qualifiedName(*calleeOf(Last->Code))))
    for (const Node &N : reverse(F.root().all()))
      if (dropsAnswer(N, Said))
        return {Omission::Kind::DroppedAnswer, &N};
  return {Omission::Kind::OnlyCalls, Last};
}

std::vector<std::string> subjectCalledBy(const Function &F) {
  std::vector<std::string> Names;
  const auto Add = [&](const FunctionDecl &Callee, const Function *) {
    if (!identifierOf(&Callee).empty() &&
        F.files().originOf(Callee) == Origin::Subject)
      Names.push_back(qualifiedName(Callee));
    return false;
  };
  anyFunctionReached(F.root().all(), Add);
  // Of overloads, the last counts.
  StringSet<> Later;
  std::reverse(Names.begin(), Names.end());
  erase_if(Names,
           [&](const std::string &Name) { return !Later.insert(Name).second; });
  std::reverse(Names.begin(), Names.end());
  return Names;
}

} // namespace vacuity
