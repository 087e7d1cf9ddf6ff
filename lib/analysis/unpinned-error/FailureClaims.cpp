#include "lib/analysis/unpinned-error/FailureClaims.h"

#include "lib/analysis/Stability.h"
#include "lib/catalog/Errors.h"
#include "lib/catalog/Library.h"
#include "lib/catalog/Matchers.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

static bool isPlainly(const NamedDecl *D, const NameSet &Names) {
  return D && Names.contains(plainName(identifierOf(D)));
}

/// The public field, or method without parameters, that \p Wanted picks.
static const NamedDecl *
findMember(ArrayRef<const CXXRecordDecl *> Classes,
           function_ref<bool(const NamedDecl *)> Wanted) {
  for (const CXXRecordDecl *Class : Classes)
    for (const Decl *Member : Class->decls()) {
      const FunctionDecl *Method = Member->getAsFunction();
      if (Member->getAccess() == AS_public &&
          (Method
               ? Method->getMinRequiredArguments() == 0 && !Method->isStatic()
               : isa<FieldDecl>(Member)) &&
          Wanted(cast<NamedDecl>(Member)))
        return cast<NamedDecl>(Member);
    }
  return nullptr;
}

bool isVerdictMember(const NamedDecl *Member) {
  return isa_and_nonnull<CXXConversionDecl>(Member) ||
         isPlainly(Member, errorTable().SuccessPredicates) ||
         isPlainly(Member, errorTable().FailurePredicates);
}

static bool hasMember(QualType Type, const NameSet &Names) {
  return findMember(withBases(classOf(Type)), [&](const NamedDecl *D) {
           return isPlainly(D, Names);
         }) != nullptr;
}

/// Whether a result of \p Type can be asked which failure it holds.
static bool hasCode(QualType Type) {
  const ErrorTable &Table = errorTable();
  return isNamed(classOf(Type), Table.TrueOnFailure) ||
         findMember(withBases(classOf(Type)), [&](const NamedDecl *D) {
           const auto *Field = dyn_cast<FieldDecl>(D);
           const QualType Answer =
               Field ? Field->getType() : D->getAsFunction()->getReturnType();
           if (!Answer->isBooleanType())
             return isPlainly(D, Table.ResultCodes);
           return !isVerdictMember(D) &&
                  StringRef(plainName(identifierOf(D))).starts_with("is") &&
                  hasWord(identifierOf(D), Table.FailureKindWords);
         });
}

const NamedDecl *codeOfException(QualType Type) {
  SmallVector<const CXXRecordDecl *> Classes = withBases(classOf(Type));
  if (!Classes.empty() &&
      !isNamed(Classes.front(), errorTable().CodedExceptions))
    Classes.resize(1);
  return findMember(Classes, [&](const NamedDecl *D) {
    // An override gives the one code that its class stands for.
    const auto *Method = dyn_cast<CXXMethodDecl>(D);
    return isPlainly(D, errorTable().ExceptionCodes) &&
           !(Method && Method->size_overridden_methods() > 0);
  });
}

const NamedDecl *reasonOfException(QualType Type) {
  if (const NamedDecl *Code = codeOfException(Type))
    return Code;
  return findMember(
      ArrayRef<const CXXRecordDecl *>(withBases(classOf(Type))).take_front(),
      [](const NamedDecl *D) {
        return isPlainly(D, errorTable().ExceptionReasons);
      });
}

namespace {
struct Question {
  const Expr *Object = nullptr;
  const NamedDecl *Member = nullptr;

  QualType objectType() const {
    const QualType Type = Object->getType();
    return Type->isPointerType() ? Type->getPointeeType() : Type;
  }
};
} // namespace

/// `s.ok()` or `s.ok`, taken apart.
static Question questionIn(const Expr *E) {
  E = withoutCasts(E);
  if (const auto *Member = dyn_cast<MemberExpr>(E))
    return {asWritten(Member->getBase()), Member->getMemberDecl()};
  const std::optional<Call> Called = callOf(E);
  if (Called && Called->Object && Called->Arguments.empty())
    return {asWritten(Called->Object), Called->Callee};
  return {};
}

/// The result of which \p E is the code, or else \p E.
static const Expr *withoutCodeAccessor(const Expr *E) {
  const ErrorTable &Table = errorTable();
  const Question Asked = questionIn(E);
  if (!Asked.Object)
    return E;
  const bool IsCode =
      isNamed(classOf(Asked.objectType()), Table.TrueOnFailure)
          ? isPlainly(Asked.Member, Table.TrueOnFailureCodes)
          : isPlainly(Asked.Member, Table.ResultCodes) &&
                hasMember(Asked.objectType(), Table.SuccessPredicates);
  return IsCode ? Asked.Object : E;
}

/// The enumerator for success, if \p Enum has several failures beside it.
static const EnumConstantDecl *successOf(const EnumDecl *Enum) {
  const EnumConstantDecl *Success = nullptr;
  unsigned Others = 0;
  if (Enum && Enum->getDefinition())
    for (const EnumConstantDecl *Constant :
         Enum->getDefinition()->enumerators()) {
      if (!Success && namesSuccess(Constant->getName()))
        Success = Constant;
      else
        ++Others;
    }
  return Others > 1 ? Success : nullptr;
}

static bool isZeroOnSuccess(const Expr *Code) {
  const auto *Enum = Code->getType()->getAs<EnumType>();
  const EnumConstantDecl *Success = Enum ? successOf(Enum->getDecl()) : nullptr;
  return Success ? Success->getInitVal().isZero()
                 : Code->getType()->isIntegerType() &&
                       !Code->getType()->isBooleanType() && !Enum &&
                       withoutCodeAccessor(Code) != Code;
}

/// Whether \p E is the value of \p Code that stands for success.
static bool isSuccessOf(const Expr *E, const Expr *Code,
                        const ASTContext &AST) {
  const Expr *Written = E;
  E = withoutCasts(E);
  const std::optional<Call> Made = callOf(E);
  if (const auto *Reference = dyn_cast<DeclRefExpr>(E)) {
    if (const auto *Constant = dyn_cast<EnumConstantDecl>(Reference->getDecl()))
      return successOf(cast<EnumDecl>(Constant->getDeclContext())) == Constant;
    return constantOf(E, AST) && !isLocal(Reference->getDecl()) &&
           namesSuccess(identifierOf(Reference->getDecl()));
  }
  if (Made && Made->Arguments.empty() && !Made->Object)
    return isa<CXXConstructExpr>(E)
               ? isNamed(classOf(E->getType()), errorTable().TrueOnFailure)
               : hasCode(E->getType()) &&
                     isPlainly(Made->Callee, errorTable().SuccessFactories);
  const std::optional<int64_t> Value = constantOf(Written, AST);
  if (!Value || Code->getType()->isBooleanType())
    return false;
  // A bare OK may well have a single opposite. A macro that takes the code as
  // its argument, such as ASSERT_OK, is no name for the constant.
  const SourceManager &SM = AST.getSourceManager();
  const SmallVector<StringRef> Around = macrosBehind(Code->getBeginLoc(), SM);
  for (const StringRef Name : macrosBehind(E->getBeginLoc(), SM))
    if (Name.contains('_') && namesSuccess(Name) &&
        !hasWord(Name, libraryTable().AssertionVerbs) &&
        !is_contained(Around, Name))
      return true;
  const auto *Enum = Code->getType()->getAs<EnumType>();
  return *Value == 0 &&
         (isZeroOnSuccess(Code) ||
          (Enum && isNamed(Enum->getDecl(), errorTable().ZeroOnSuccess)));
}

static const Expr *failedValue(const Claim &C, const ASTContext &AST) {
  const ErrorTable &Table = errorTable();
  if (C.Relation == Form::Matches) {
    const FunctionDecl *Matcher = calleeOf(C.Right);
    return C.IsNegated &&
                   matcherTable().SuccessNames.contains(
                       identifierOf(Matcher)) &&
                   hasCode(C.Left->getType())
               ? C.Left
               : nullptr;
  }
  if (C.Right) {
    for (const Claim &Side : {C, C.mirrored()}) {
      const Expr *Code = withoutCasts(Side.Left);
      if ((Side.Relation == Form::NotEqual || Side.Relation == Form::Less) &&
          !constantOf(Code, AST) && isSuccessOf(Side.Right, Code, AST))
        return withoutCodeAccessor(Code);
    }
    return nullptr;
  }

  const bool Holds = C.Relation == Form::True;
  const Question Asked = questionIn(C.Left);
  if (isPlainly(Asked.Member,
                Holds ? Table.FailurePredicates : Table.SuccessPredicates))
    return hasCode(Asked.objectType()) && !isa<CXXThisExpr>(Asked.Object)
               ? withoutCodeAccessor(Asked.Object)
               : nullptr;
  const QualType Type = C.Left->getType();
  if (Holds)
    return isNamed(classOf(Type), Table.TrueOnFailure) ||
                   isZeroOnSuccess(C.Left)
               ? withoutCodeAccessor(C.Left)
               : nullptr;
  // A type that has a value only as an error is true on failure.
  return hasMember(Type, Table.ValueAccessors) &&
                 hasMember(Type, Table.Values) && hasCode(Type)
             ? C.Left
             : nullptr;
}

bool setsErrno(const ValueSource &Source) {
  return Source.How == Definition::Kind::Assignment &&
         isNamed(calleeOf(Source.At->Code), errorTable().SetsErrno) &&
         Source.maker().has(Maker::Library);
}

/// Whether \p Source is a call that is given a callback which always returns
/// one named error, for the subject to pass on.
static bool passesOnNamedError(const ValueSource &Source) {
  if (Source.How != Definition::Kind::Assignment || !callsSubject(*Source.At))
    return false;
  return any_of(Source.At->children(), [](const Node *Argument) {
    const auto *Named =
        dyn_cast_or_null<FunctionDecl>(declarationNamedBy(Argument->Code));
    const Function *Callback = Named && !isCallee(*Argument)
                                   ? modelOf(*Argument).functionOf(*Named)
                                   : nullptr;
    if (!Callback && !Argument->as<LambdaExpr>())
      return false;
    const auto IsReturn = [](const Node &N) {
      return N.as<ReturnStmt>() != nullptr;
    };
    const ArrayRef<Node> Code = (Callback ? Callback->root() : *Argument).all();
    const Node *Return = find_if(Code, IsReturn);
    return count_if(Code, IsReturn) == 1 &&
           resultOf(*Return->as<ReturnStmt>(), Return->ast()).value_or(0) < 0 &&
           !isLiteral(*Return->firstChild());
  });
}

/// Whether \p Assertion stands in the `else` of a test for the same failure,
/// and so is only a way to fail.
static bool marksMissingFailure(const Node &Assertion, const Expr *Value) {
  const Node *If = Assertion.above<IfStmt>();
  const Node *Else =
      If ? Assertion.Owner->nodeOf(If->as<IfStmt>()->getElse()) : nullptr;
  return Else && If->condition() && Else->contains(Assertion) &&
         any_of(claimsOf(If->condition(), true), [&](const Claim &C) {
           return C.Relation == Form::Less &&
                  sameCode(C.Left, Value, Assertion.ast());
         });
}

std::optional<FailureClaim> asFailureClaim(const Claim &C,
                                           const Node &Assertion) {
  const ASTContext &AST = Assertion.ast();
  if (C.Left->isTypeDependent() ||
      (C.Right && C.Right->isInstantiationDependent()))
    return std::nullopt;
  if (const Expr *Value = failedValue(C, AST))
    return FailureClaim{Value};
  if (!isComparison(C.Relation))
    return std::nullopt;
  for (const Claim &Side : {C, C.mirrored()}) {
    if ((Side.Relation != Form::Equal && Side.Relation != Form::Less) ||
        constantOf(withoutCasts(Side.Right), AST) !=
            (Side.Relation == Form::Equal ? -1 : 0))
      continue;
    const Node *Value = Assertion.Owner->nodeOf(Side.Left);
    if (Value && any_of(sourcesOf(*Value), setsErrno) &&
        !marksMissingFailure(Assertion, Side.Left))
      return FailureClaim{Side.Left, /*SetsErrno=*/true};
    if (Value && Side.Relation == Form::Less &&
        all_of(sourcesOf(*Value), passesOnNamedError))
      return FailureClaim{Side.Left};
  }
  return std::nullopt;
}

} // namespace vacuity
