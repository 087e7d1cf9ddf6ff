// Finds what an error can be asked, and the names of its codes.

#include "lib/analysis/unpinned-error/FailureClaims.h"
#include "lib/catalog/Errors.h"
#include "lib/catalog/PinWords.h"
#include "lib/prove/sites/PinSites.h"
#include "lib/support/Sorting.h"

#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;
using namespace llvm;

namespace vacuity::prove {

/// The value of a macro that is a number or another such macro, perhaps negated
/// or in parentheses.
static std::optional<int64_t> valueOf(const MacroInfo *Macro, Preprocessor &PP,
                                      unsigned Depth = 0) {
  constexpr unsigned MostDepth = 8;
  if (!Macro || Macro->isFunctionLike() || Depth > MostDepth)
    return std::nullopt;
  std::optional<int64_t> Value;
  int Sign = 1;
  for (const Token &T : Macro->tokens()) {
    if (T.isOneOf(tok::l_paren, tok::r_paren))
      continue;
    if (Value)
      return std::nullopt;
    if (T.is(tok::minus)) {
      Sign = -Sign;
      continue;
    }
    if (int64_t Number = 0;
        T.is(tok::numeric_constant) &&
        to_integer(StringRef(PP.getSpelling(T)).rtrim("uUlL"), Number))
      Value = Number;
    else if (T.is(tok::identifier))
      Value = valueOf(PP.getMacroInfo(T.getIdentifierInfo()), PP, Depth + 1);
    if (!Value)
      return std::nullopt;
  }
  return Value ? std::optional(Sign * *Value) : std::nullopt;
}

namespace {
struct Constant : NamedValue {
  SourceLocation Where;
  const DeclContext *Enum = nullptr;
};
} // namespace

static std::vector<Constant> macroConstants(Preprocessor &PP) {
  std::vector<Constant> All;
  for (const IdentifierInfo *Name : to_vector(make_first_range(PP.macros()))) {
    const MacroInfo *Macro = PP.getMacroInfo(Name);
    if (const std::optional<int64_t> Value = valueOf(Macro, PP))
      All.push_back(
          {{*Value, Name->getName().str()}, Macro->getDefinitionLoc()});
  }
  sortBy(All, [](const Constant &C) { return C.Where; });
  return All;
}

static void addConstants(const DeclContext &Scope, const ASTContext &AST,
                         std::vector<Constant> &All) {
  for (const Decl *D : Scope.decls())
    if (const auto *Enumerator = dyn_cast<EnumConstantDecl>(D)) {
      if (const auto Value = Enumerator->getInitVal().tryExtValue())
        All.push_back(
            {{*Value, spellingOf(*Enumerator)}, D->getLocation(), &Scope});
    } else if (const auto *Variable = dyn_cast<VarDecl>(D)) {
      if (Variable->getType().isConstQualified() && Variable->getInit() &&
          !Variable->isTemplated() && Variable->getType()->isIntegerType())
        if (const auto Value = constantOf(Variable->getInit(), AST))
          All.push_back({{*Value, spellingOf(*Variable)}, D->getLocation()});
    } else if (isa<NamespaceDecl, LinkageSpecDecl>(D) ||
               (isa<EnumDecl>(D) && !cast<EnumDecl>(D)->isScoped())) {
      addConstants(*cast<DeclContext>(D), AST, All);
    }
}

static std::vector<NamedValue> enumeratorsOf(const EnumDecl *Enum) {
  std::vector<Constant> All;
  if (Enum && Enum->getDefinition())
    addConstants(*Enum->getDefinition(), Enum->getASTContext(), All);
  return {All.begin(), All.end()};
}

Detail detailOfErrno() {
  Detail Errno{Detail::Errno, ""};
  for (const auto &[Value, Name] : errnoNames())
    Errno.Names.push_back({Value, Name.str()});
  return Errno;
}

/// The constants that go with \p Success, the name of the code for no error.
/// With none, those that the test's file names and that are named like errors.
static std::vector<NamedValue> siblingsOf(StringRef Success, StringRef TestText,
                                          ParsedUnit &Unit,
                                          const ASTContext &AST) {
  const SourceManager &SM = AST.getSourceManager();
  std::vector<Constant> All = macroConstants(Unit.PP);
  addConstants(*AST.getTranslationUnitDecl(), AST, All);
  const auto PlainName = [](const Constant &C) {
    return StringRef(C.Name).substr(C.Name.rfind(':') + 1);
  };
  const auto Own =
      find_if(All, [&](const Constant &C) { return PlainName(C) == Success; });
  const SourceLocation Home =
      Own == All.end() ? SourceLocation() : SM.getFileLoc(Own->Where);
  const DeclContext *OwnEnum = Own == All.end() ? nullptr : Own->Enum;
  const StringRef Prefix = Success.substr(0, Success.find('_') + 1);
  erase_if(All, [&](const Constant &C) {
    if (Home.isInvalid())
      return C.Value >= 0 || !TestText.contains(PlainName(C));
    // A limit or a flag may have the same prefix. The codes are all of one
    // enumeration, or all none.
    return !PlainName(C).starts_with(Prefix) || C.Enum != OwnEnum ||
           (Prefix.empty() &&
            !SM.isWrittenInSameFile(SM.getFileLoc(C.Where), Home));
  });
  std::vector<NamedValue> Names(All.begin(), All.end());
  // To take -1 for -EPERM would be a guess, unless the project writes that.
  const StringSet<> &Negated = Unit.negatedNames();
  for (const NamedValue &Code : detailOfErrno().Names)
    if (Unit.PP.isMacroDefined(Code.Name) && Negated.contains(Code.Name))
      Names.push_back({-Code.Value, "-" + Code.Name});
  return Names;
}

template <class T>
static const T *findInStd(StringRef Name, const ASTContext &AST) {
  for (const NamedDecl *Std :
       AST.getTranslationUnitDecl()->lookup(&AST.Idents.get("std")))
    if (const auto *Scope = dyn_cast<NamespaceDecl>(Std))
      for (const NamedDecl *Found : Scope->lookup(&AST.Idents.get(Name)))
        return dyn_cast<T>(Found);
  return nullptr;
}

/// An error code may be one of any enumeration that the project has made one of
/// error codes, or else one of the system's.
static void addErrorCodes(const std::string &Access, const ASTContext &AST,
                          std::vector<Detail> &Details) {
  if (const auto *Trait =
          findInStd<ClassTemplateDecl>(messageTable().CodeTrait, AST))
    for (const ClassTemplateSpecializationDecl *Each : Trait->specializations())
      if (const EnumDecl *Enum =
              Each->getTemplateArgs()[0].getAsType()->getAsEnumDecl();
          Enum && Each->isExplicitSpecialization() &&
          !Enum->isInStdNamespace() && Enum->getAccess() != AS_private)
        Details.push_back({Detail::OwnErrorCode, Access, enumeratorsOf(Enum),
                           spellingOf(*Enum)});
  Details.push_back({Detail::ErrorCode, Access,
                     enumeratorsOf(findInStd<EnumDecl>("errc", AST))});
}

static void addDetails(QualType Type, const std::string &Access,
                       const ASTContext &AST, std::vector<Detail> &Details);

static void addMembers(const CXXRecordDecl &Class, const std::string &Access,
                       const ASTContext &AST, std::vector<Detail> &Details) {
  const ErrorTable &Table = errorTable();
  std::set<StringRef> Seen;
  for (const CXXRecordDecl *Each : withBases(&Class))
    for (const Decl *D : Each->decls()) {
      const auto *Method = dyn_cast<CXXMethodDecl>(D);
      const auto *Field = dyn_cast<FieldDecl>(D);
      if (D->getAccess() != AS_public ||
          !(Field || (Method && Method->isConst() &&
                      Method->getMinRequiredArguments() == 0)))
        continue;
      const StringRef Name = identifierOf(cast<NamedDecl>(D));
      const std::string Plain = plainName(Name);
      const std::string Longer =
          (Access + "." + Name + (Field ? "" : "()")).str();
      const QualType Type = Field ? Field->getType() : Method->getReturnType();
      if (Name.empty() || !Seen.insert(Name).second)
        continue;
      if (!Type->isBooleanType()) {
        if (Table.ResultCodes.contains(Plain) ||
            Table.ExceptionCodes.contains(Plain) ||
            is_contained(messageTable().Accessors, Plain))
          addDetails(Type, Longer, AST, Details);
      } else if (StringRef(Plain).starts_with("is") &&
                 !isVerdictMember(cast<NamedDecl>(D)) &&
                 hasWord(Name, Table.FailureKindWords)) {
        Details.push_back({Detail::Predicate, Longer});
      }
    }
}

static void addDetails(QualType Type, const std::string &Access,
                       const ASTContext &AST, std::vector<Detail> &Details) {
  constexpr size_t MostSteps = 2;
  Type = Type.getNonReferenceType();
  const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
  if (const auto *Enum = Type->getAs<EnumType>())
    Details.push_back(
        {Detail::Enumerator, Access, enumeratorsOf(Enum->getDecl())});
  else if (Type->isIntegerType())
    Details.push_back({Detail::Number, Access});
  else if ((Type->isPointerType() || Type->isArrayType()) &&
           Type->getPointeeOrArrayElementType()->isCharType())
    Details.push_back({Detail::CString, Access});
  else if (isNamed(Class, messageTable().Texts))
    Details.push_back({Detail::String, Access});
  else if (isNamed(Class, messageTable().StandardCodes))
    addErrorCodes(Access, AST, Details);
  else if (Class && Class->hasDefinition() &&
           size_t(count(Access, '.')) < MostSteps)
    addMembers(*Class->getDefinition(), Access, AST, Details);
}

std::vector<Detail> detailsOfException(QualType Type, const ASTContext &AST) {
  std::vector<Detail> Details;
  if (!Type.isNull() && !Type->isDependentType() && classOf(Type))
    addDetails(Type, "", AST, Details);
  return Details;
}

std::vector<Detail> detailsOfResult(const Expr &Error, const Node &Assertion,
                                    ParsedUnit &Unit) {
  const ASTContext &AST = Assertion.ast();
  const SourceManager &SM = AST.getSourceManager();
  std::vector<Detail> Details;
  addDetails(Error.IgnoreParenImpCasts()->getType(), "", AST, Details);
  if (Details.size() != 1 || Details.front().Kind != Detail::Number)
    return Details;

  StringRef Success;
  for (const Claim &C : claimsOf(Assertion))
    for (const Expr *Side : {C.Left, C.Right}) {
      SmallVector<StringRef> Names;
      if (Side) {
        Side = withoutCasts(Side);
        Names = macrosBehind(Side->getBeginLoc(), SM);
        Names.push_back(identifierOf(declarationNamedBy(Side)));
      }
      for (const StringRef Name : Names)
        if (Success.empty() && namesSuccess(Name) && constantOf(Side, AST))
          Success = Name;
    }
  Details.front().Names = siblingsOf(
      Success,
      SM.getBufferData(SM.getFileID(SM.getFileLoc(Assertion.location()))), Unit,
      AST);
  return Details;
}

} // namespace vacuity::prove
