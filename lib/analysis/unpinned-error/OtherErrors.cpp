#include "lib/analysis/unpinned-error/OtherErrors.h"

#include "lib/catalog/Errors.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

static const FunctionDecl *throwerIn(const Node &Assertion) {
  const Node *Call =
      Assertion.Use->spec().expectsThrow() && !Assertion.Use->Operands.empty()
          ? firstCallIn(*Assertion.Use->Operands.front())
          : nullptr;
  return Call && calleeOf(Call->Code) ? calleeOf(Call->Code)->getCanonicalDecl()
                                      : nullptr;
}

static OtherErrors exceptionsOf(const FunctionDecl &Thrower, Model &M) {
  M.askForSubject(Thrower, "throw");
  OtherErrors Found = {errorsThrownBy(Thrower, M)};
  for (const Function &F : M.functions())
    for (const Node *Call : F.callsOf(&Thrower)) {
      const Node *Other = Call->above(Role::Assertion);
      const CXXRecordDecl *Error = Other && throwerIn(*Other) == &Thrower
                                       ? classOf(Other->Use->Expected)
                                       : nullptr;
      if (!Error || isNamed(Error, errorTable().Roots))
        continue;
      Found.Sibling = Found.Sibling ? Found.Sibling : Other;
      Found.Names.insert(qualifiedName(*Error));
    }
  return Found;
}

OtherErrors exceptionsPossibleIn(const Node &Assertion) {
  const FunctionDecl *Thrower = throwerIn(Assertion);
  Model &M = modelOf(Assertion);
  return Thrower ? M.once(Thrower, [&] { return exceptionsOf(*Thrower, M); })
                 : OtherErrors();
}

/// The one failure that \p C asks for: `NOT_FOUND` or `NotFound`.
static StringRef failureNamedBy(const Claim &C, const ASTContext &AST) {
  if (StringRef Name = identifierOf(calleeOf(C.Left));
      C.Relation == Form::True && Name.consume_front_insensitive("is"))
    return hasWord(Name, errorTable().FailureKindWords) &&
                   !errorTable().FailurePredicates.contains("is" +
                                                            plainName(Name))
               ? Name.ltrim('_')
               : "";
  for (const Expr *Side : {C.Left, C.Right})
    if (C.Relation == Form::Equal && constantOf(Side, AST).value_or(0) != 0)
      if (const StringRef Name = textOf(Side->getSourceRange(), AST);
          Name != Name.lower() && !namesSuccess(Name))
        return Name;
  return "";
}

static OtherErrors failuresOf(const FunctionDecl &Callee, Model &M) {
  OtherErrors Found;
  std::set<std::string> Spellings;
  for (const Function &F : M.functions())
    for (const Node *Call : F.callsOf(&Callee))
      for (const Node *Other : fateOf(*Call).Assertions)
        for (const Claim &C : claimsOf(*Other))
          if (const StringRef Name = failureNamedBy(C, M.ast());
              !Name.empty()) {
            Found.Sibling = Found.Sibling ? Found.Sibling : Other;
            Spellings.insert(Name.str());
          }
  // Most functions fail in several ways. It takes a sibling to make that
  // matter, and to be worth a parse.
  if (Found.Sibling)
    M.askForSubject(Callee, "return");
  Spellings.merge(errorsReturnedBy(Callee, M));
  for (const StringRef Name : Spellings)
    Found.Names.insert(Name.substr(Name.rfind(':') + 1).str());
  return Found;
}

OtherErrors failuresPossibleIn(const Node &Result) {
  Model &M = modelOf(Result);
  for (const ValueSource &Source : sourcesOf(Result))
    if (Source.How == Definition::Kind::Assignment &&
        callsSubject(*Source.At)) {
      const FunctionDecl *Callee =
          calleeOf(Source.At->Code)->getCanonicalDecl();
      return M.once(Callee, [&] { return failuresOf(*Callee, M); });
    }
  return {};
}

} // namespace vacuity
