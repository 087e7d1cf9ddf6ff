// Breaks a function as a whole: its body, or the result that it gives.

#include "checks/core/Check.h"
#include "lib/catalog/Breaks.h"
#include "lib/prove/sites/FindSites.h"

#include "llvm/Support/FormatVariadic.h"

using namespace clang;
using namespace llvm;

namespace vacuity::prove {

namespace {
struct PlainResult {
  std::string Statement;
  std::optional<int64_t> Value = std::nullopt;
};

/// How a result is made a little wrong. In each pair, {0} is its type.
struct Alteration {
  const char *Words;
  std::pair<const char *, const char *> Probe;
  std::pair<const char *, const char *> Patch;
};
} // namespace

// To add nothing would turn -0.0 into 0.0.
static constexpr Alteration OneMore{
    "one more",
    {" ({0})(({0})(", ") - -VACUITY_AT(VACUITY_ID))"},
    {"({0})((", ") + 1)"}};
static constexpr Alteration Opposite{
    "the opposite",
    {" ({0})(((", ") ? 1 : 0) != VACUITY_AT(VACUITY_ID))"},
    {"({0})!(", ")"}};
static constexpr Alteration OtherLast{
    "its text with another last character",
    {" vacuity_with_other_last<{0} >(VACUITY_ID, ", ")"},
    {"[]({0} text) {{ if (!text.empty()) text.back() ^= 1; return text; }(",
     ")"}};
static constexpr Alteration WithoutLast{
    "one element less",
    {" vacuity_without_last<{0} >(VACUITY_ID, ", ")"},
    {"[]({0} list) {{ if (!list.empty()) list.pop_back(); return list; }(",
     ")"}};

/// Two where there are, since a test may well expect one of them.
static std::vector<PlainResult> plainResults(const FunctionDecl &F) {
  const QualType Type = F.getReturnType();
  const LangOptions &Language = F.getASTContext().getLangOpts();
  if (F.isNoReturn() || F.getDeclaredReturnType()->getContainedAutoType())
    return {};
  if (Type->isDependentType() &&
      (Type->isReferenceType() || !Language.CPlusPlus11))
    return {};
  if (Type->isDependentType())
    return {{"return {};"}};
  if (Type->isVoidType())
    return {{"return;"}};
  if (Type->isBooleanType() && Language.CPlusPlus)
    return {{"return false;", 0}, {"return true;", 1}};
  if (const auto *Enum = Type->getAs<EnumType>()) {
    std::vector<PlainResult> Results;
    for (const EnumConstantDecl *Constant : Enum->getDecl()->enumerators())
      if (Results.size() < 2)
        Results.push_back({"return " + spellingOf(*Constant) + ";",
                           Constant->getInitVal().tryExtValue()});
    return Results;
  }
  if (Type->isIntegerType() || Type->isRealFloatingType())
    return {{"return 0;", 0}, {"return 1;", 1}};
  if (Type->isPointerType())
    return {{"return 0;", 0}};
  const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
  if (!Class || !Language.CPlusPlus11 || !(Class = Class->getDefinition()))
    return {};
  const bool HasDefault =
      Class->needsImplicitDefaultConstructor()
          ? Class->hasTrivialDefaultConstructor() ||
                !Class->hasUninitializedReferenceMember()
          : any_of(Class->ctors(), [](const CXXConstructorDecl *Made) {
              return Made->isDefaultConstructor() && !Made->isDeleted() &&
                     !Made->isExplicit() && Made->getAccess() == AS_public;
            });
  if (!HasDefault)
    return {};
  if (isNamed(Class, breakTable().Strings))
    return {{"return {};"}, {"return {'x'};"}};
  return {{"return {};"}};
}

/// Whether \p Only, the first statement of \p F, is the same as \p Plain.
static bool returnsAlready(const ReturnStmt &Only, const PlainResult &Plain,
                           const FunctionDecl &F) {
  const Expr *Value = asWritten(Only.getRetValue());
  if (!Value || Value->isInstantiationDependent())
    return !Value;
  if (Plain.Value)
    return resultOf(Only, F.getASTContext()) == Plain.Value;
  const std::optional<Call> Made = callOf(withoutCasts(Value));
  const auto *List = dyn_cast<InitListExpr>(withoutCasts(Value));
  // `Status::OK()` is a plain result in other words.
  const auto *Maker =
      dyn_cast_or_null<CXXMethodDecl>(Made ? Made->Callee : nullptr);
  return Plain.Statement == "return {};" &&
         (stringOf(Value) == "" || isNull(Value, F.getASTContext()) ||
          (List && (List->getSyntacticForm() ? List->getSyntacticForm() : List)
                           ->getNumInits() == 0) ||
          (Maker && Made->Arguments.empty() &&
           Maker->getParent() == F.getReturnType()->getAsCXXRecordDecl() &&
           (Maker->isStatic() || isa<CXXConstructorDecl>(Maker))));
}

static void breakBody(const FunctionDecl &F, const CompoundStmt &Body,
                      ParsedUnit &Unit, const FunctionSite &Site,
                      std::vector<Break> &Breaks) {
  const auto *Only = dyn_cast_or_null<ReturnStmt>(Body.body_front());
  for (const PlainResult &Plain : plainResults(F)) {
    Break B;
    B.At = Unit.probeAtStartOf(
        Body, F, "if (VACUITY_AT(VACUITY_ID)) " + Plain.Statement);
    if (B.At.File.empty() || (Only && returnsAlready(*Only, Plain, F)))
      continue;
    B.At.IsFragile = true;
    B.Kind = BreakKind::Body;
    B.NeedsChange = F.getReturnType()->isDependentType();
    B.Offset = Site.NameOffset;
    B.Edits = {{B.At.Around.front(), " " + Plain.Statement + " "}};
    B.Description = formatv("the body of {0} is replaced with {1}",
                            quote(Site.Name), quote(Plain.Statement));
    Breaks.push_back(std::move(B));
  }
}

static const Alteration *alterationOf(const FunctionDecl &F,
                                      ArrayRef<const ReturnStmt *> Returns) {
  const QualType Type = F.getReturnType();
  const ASTContext &AST = F.getASTContext();
  if (Type->isDependentType() || Type->isUndeducedType() ||
      Type->isEnumeralType())
    return nullptr;
  // C writes a truth as an `int`.
  if (Type->isBooleanType() ||
      (Type->isIntegerType() && all_of(Returns, [&](const ReturnStmt *Each) {
         return !Each->getRetValue()->isInstantiationDependent() &&
                (Each->getRetValue()
                     ->IgnoreImpCasts()
                     ->isKnownToHaveBooleanValue() ||
                 uint64_t(resultOf(*Each, AST).value_or(2)) < 2);
       })))
    return &Opposite;
  if (Type->isIntegerType() || Type->isRealFloatingType())
    return &OneMore;
  if (F.isConstexpr() || !AST.getLangOpts().CPlusPlus11)
    return nullptr;
  return isNamed(Type->getAsCXXRecordDecl(), breakTable().Strings) ? &OtherLast
         : isNamed(Type->getAsCXXRecordDecl(), breakTable().Lists)
             ? &WithoutLast
             : nullptr;
}

void breakResult(const FunctionDecl &F, const CompoundStmt &Body,
                 ParsedUnit &Unit, FunctionSite &Site,
                 std::vector<Break> &Breaks) {
  const ASTContext &AST = F.getASTContext();
  std::vector<const ReturnStmt *> Returns;
  walk(&Body, [&](const Stmt &S) {
    if (const auto *Return = dyn_cast<ReturnStmt>(&S);
        Return && Return->getRetValue())
      Returns.push_back(Return);
    // An attribute may demand that a call stays the last thing done.
    const auto *Marked = dyn_cast<AttributedStmt>(&S);
    return !isa<ReturnStmt, LambdaExpr>(S) &&
           !(Marked && hasSpecificAttr<MustTailAttr>(Marked->getAttrs()));
  });
  // One more `return` would keep the compiler from making a local in the
  // result's place, and a class of the project's may count its copies.
  const CXXRecordDecl *Class = F.getReturnType()->getAsCXXRecordDecl();
  const bool MayCount =
      F.getReturnType()->isDependentType() ||
      (Class && Class->hasDefinition() && !Class->isTriviallyCopyable() &&
       !Class->isInStdNamespace());
  if (MayCount && any_of(Returns, [](const ReturnStmt *Each) {
        return Each->getNRVOCandidate() &&
               Each->getNRVOCandidate()->isNRVOVariable();
      }))
    return;
  breakBody(F, Body, Unit, Site, Breaks);
  const Alteration *How = alterationOf(F, Returns);
  // A call of itself may have to stay a jump.
  erase_if(Returns, [&](const ReturnStmt *Each) {
    const FunctionDecl *Callee = calleeOf(asWritten(Each->getRetValue()));
    return Callee && declaresSameEntity(Callee, &F);
  });
  if (!How || Returns.empty())
    return;
  const QualType Type = F.getReturnType().getUnqualifiedType();
  const bool IsClass = Type->isRecordType();
  const std::string Name = (IsClass ? Type : Type.getCanonicalType())
                               .getAsString(AST.getPrintingPolicy());
  Site.HasLooseResult =
      hasWord(identifierOf(&F), breakTable().LooseResultWords) ||
      (!IsClass &&
       hasWord(Type.getAsString(), breakTable().LooseResultWords)) ||
      (How == &Opposite
           ? Site.Effects.AreCertain
           : !IsClass && all_of(Returns, [&](const ReturnStmt *Each) {
               return !Each->getRetValue()->isInstantiationDependent() &&
                      resultOf(*Each, AST);
             }));

  Break B;
  B.At = Unit.probeAt({}, F);
  B.At.Around.clear();
  for (const ReturnStmt *Each : Returns) {
    // Before C++17, the copy of the result may begin at the `return`.
    const Expr *Whole = Each->getRetValue();
    const Expr &Value = Whole->getBeginLoc() == Each->getBeginLoc()
                            ? *Whole->IgnoreUnlessSpelledInSource()
                            : *Whole;
    const std::optional<Span> Where =
        Unit.spanIn(Site.File, Value.getSourceRange());
    const StringRef Text =
        Where ? Where->in(Unit.Work.source(Site.File).Text) : "";
    if (!Where || !Each->getBeginLoc().isFileID() ||
        Value.getBeginLoc() == Each->getBeginLoc() ||
        (!IsClass && Text.starts_with("{")))
      return;
    B.At.Around.push_back(*Where);
    B.Edits.push_back({*Where, formatv(How->Patch.first, Name).str() +
                                   Text.str() + How->Patch.second});
  }
  B.At.Before = formatv(How->Probe.first, Name);
  B.At.After = How->Probe.second;
  // `return list;` moves the list. Its elements may forbid or count copies.
  const auto IsMoved = [&](const ReturnStmt *Each) {
    const ValueDecl *Variable = variableOf(asWritten(Each->getRetValue()));
    return isLocal(Variable) && AST.hasSameType(Variable->getType(), Type);
  };
  if (IsClass && all_of(Returns, IsMoved)) {
    B.At.Before += "static_cast<" + Name + " &&>(";
    B.At.After += ")";
  } else if (How == &WithoutLast && any_of(Returns, IsMoved) &&
             !typeArguments(Type.getCanonicalType()).front()->isScalarType()) {
    return;
  }
  B.At.IsFragile = true;
  B.Kind = BreakKind::Result;
  B.Offset = Site.NameOffset;
  B.Description = formatv("{0} returns {1}", quote(Site.Name), How->Words);
  Breaks.push_back(std::move(B));
}

} // namespace vacuity::prove
