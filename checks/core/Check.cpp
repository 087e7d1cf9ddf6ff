#include "checks/core/Check.h"

#include "lib/model/facts/Unknowns.h"

#include "llvm/ADT/StringExtras.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

Check::Check(const CheckSetup &Setup)
    : ClangTidyCheck(Setup.Name, &Setup.Context), Name(Setup.Name),
      Shared(Setup.Shared) {
  Shared->Checks.push_back(this);
}

Check::~Check() {
  erase_if(Shared->Checks, [&](const Check *C) { return C == this; });
}

void Check::registerPPCallbacks(const SourceManager & /*SM*/, Preprocessor *PP,
                                Preprocessor * /*ModuleExpanderPP*/) {
  Shared->attach(*PP);
}

void Check::registerMatchers(ast_matchers::MatchFinder *Finder) {
  // The sites are matched within the model, which holds only the user's code.
  Finder->addMatcher(ast_matchers::translationUnitDecl(), this);
}

void Check::check(const ast_matchers::MatchFinder::MatchResult &Result) {
  analyse(*Result.Context);
}

void Check::analyse(ASTContext &AST) {
  const QuietScope Quiet(AST.getDiagnostics());
  for (const Function &F : Shared->analyse(AST).functions()) {
    if (F.IsBroken ||
        (F.AsTest && F.AsTest->MustFail && !holdsIfTestMustFail()))
      continue;
    if (F.IsTestCode)
      checkTestCode(F);
    else
      checkSubject(F);
    if (F.AsTest)
      checkTest(*F.AsTest);
  }
  for (const Suite &S : Shared->analyse(AST).suites())
    checkSuite(S);
  if (!Shared->hasCompileErrors())
    checkUnit(Shared->analyse(AST));
}

bool Check::isSureOf(const Function &F) {
  return !F.declaration().isTemplated() && F.ExceededLimit.empty() &&
         !effectsOf(F).has(Effect::Unknown, Effect::CompiledOut) &&
         !(F.AsTest && effectsAround(*F.AsTest).has(Effect::Unknown)) &&
         !variesWithConfiguration(F);
}

void Check::onEndOfTranslationUnit() {
  Shared->finish();
  Shared->emit();
}

void Check::storeOptions(tidy::ClangTidyOptions::OptionMap &Stored) {
  Shared->storeOptions(Stored);
  for (const auto &[Option, Value] : OptionValues)
    Options.store(Stored, Option, Value);
}

std::string Check::option(StringRef Option, StringRef Default) {
  return OptionValues[Option.str()] = std::string(Options.get(Option, Default));
}

NameList Check::nameListOption(StringRef Option) {
  return {(Name + "." + Option).str(), option(Option),
          Shared->ConfigurationErrors};
}

std::vector<std::string> Check::kindsOption(StringRef All) {
  std::vector<std::string> Known = splitList(All);
  std::vector<std::string> Kinds = splitList(option("Kinds", All));
  const auto Wrong = find_if(Kinds, [&](const std::string &Kind) {
    return !is_contained(Known, Kind);
  });
  if (Wrong == Kinds.end() && !Kinds.empty())
    return Kinds;
  Shared->ConfigurationErrors.push_back(
      formatv("invalid value '{0}' for option '{1}.Kinds'; expected some of "
              "{2}, separated by ';'",
              Kinds.empty() ? "" : *Wrong, Name, join(Known, ", ")));
  return Known;
}

static const Function *functionAround(SourceLocation Loc, Model &M) {
  const SourceManager &SM = M.ast().getSourceManager();
  const auto &ByEnd = M.once(&M, [&] {
    std::map<SourceLocation, const Function *> All;
    for (const Function &F : M.functions())
      All[SM.getExpansionLoc(F.root().range().getEnd())] = &F;
    return All;
  });
  const auto Next = ByEnd.lower_bound(Loc);
  return Next != ByEnd.end() &&
                 SM.getExpansionLoc(Next->second->declaration().getLocation()) <
                     Loc &&
                 SM.isWrittenInSameFile(Loc, Next->first)
             ? Next->second
             : nullptr;
}

/// A statement without the block that it governs.
static SourceRange headOf(const Node &N) {
  if (const auto *Catch = N.as<CXXCatchStmt>())
    return {N.location(), Catch->getHandlerBlock()->getBeginLoc()};
  if (const auto *For = N.as<ForStmt>())
    return {N.location(), For->getRParenLoc()};
  if (const auto *For = N.as<CXXForRangeStmt>())
    return {N.location(), For->getRParenLoc()};
  if (const auto *While = N.as<WhileStmt>())
    return {N.location(), While->getRParenLoc()};
  return N.as<CXXTryStmt>() ? N.location() : N.range();
}

Finding &Check::reportAt(SourceLocation Where, std::string Message) {
  Finding &F = Shared->Reported.emplace_back();
  F.Check = Name;
  F.Code = F.Location = Where;
  F.Message = std::move(Message);
  return F;
}

Finding &Check::report(const Node &At, std::string Message) {
  Finding &F = reportAt(At.location(), std::move(Message));
  F.Code = headOf(At);
  F.Test = nameOf(*At.Owner);
  F.TestKey = keyOf(*At.Owner);
  F.IsAboutWholeTest = !At.Parent;
  return F;
}

Finding &Check::report(const Test &T, std::string Message) {
  Finding &F = report(T.Body->root(), std::move(Message));
  F.Location = T.NameLocation;
  F.Code = T.KeyLocation;
  return F;
}

Finding &Check::report(const Suite &S, std::string Message) {
  Finding &F = reportAt(S.NameLocation, std::move(Message));
  F.Test = F.TestKey = S.Name;
  return F;
}

Finding &Check::report(Model &M, StringRef Text, std::string Message) {
  const SourceManager &SM = M.ast().getSourceManager();
  const FileID Main = SM.getMainFileID();
  const size_t Offset = Text.begin() - SM.getBufferData(Main).begin();
  Finding &F = reportAt(SM.getComposedLoc(Main, Offset), std::move(Message));
  if (const Function *Around = functionAround(F.Location, M)) {
    F.Test = nameOf(*Around);
    F.TestKey = keyOf(*Around);
  }
  return F;
}

/// With one space for each run of white space, except for a string's spaces.
static std::string onOneLine(StringRef Code) {
  std::string Line;
  bool IsInString = false;
  bool IsEscaped = false;
  for (const char C : Code.trim()) {
    if (!isSpace(C) || (IsInString && C == ' '))
      Line += C;
    else if (Line.back() != ' ')
      Line += ' ';
    IsInString ^= C == '"' && !IsEscaped;
    IsEscaped = C == '\\' && !IsEscaped;
  }
  return Line;
}

std::string quote(StringRef Code) {
  constexpr size_t MaxLength = 60;
  std::string Line = onOneLine(Code);
  if (Line.size() > MaxLength) {
    size_t Cut = MaxLength;
    // Not within a UTF-8 sequence.
    while (Cut > 0 && (static_cast<unsigned char>(Line[Cut]) & 0xC0) == 0x80)
      --Cut;
    Line = Line.substr(0, Cut) + "...";
  }
  return "'" + Line + "'";
}

std::string quote(const Expr &E, const ASTContext &AST) {
  // A part of a macro such as NULL goes by the macro's name.
  const SourceManager &SM = AST.getSourceManager();
  const SourceLocation First = SM.getFileLoc(E.getBeginLoc());
  const bool IsInArgument = First == SM.getFileLoc(E.getEndLoc()) &&
                            First != SM.getExpansionLoc(E.getBeginLoc());
  return quote(textOf(IsInArgument ? First : E.getSourceRange(), AST));
}

std::string quote(QualType Type, const ASTContext &AST) {
  // Without its arguments, a template's name would not say which type it is.
  const auto *Alias = Type.getNonReferenceType()->getAs<TypedefType>();
  if (const CXXRecordDecl *Class = classOf(Type))
    return quote(Alias && isa<ClassTemplateSpecializationDecl>(Class)
                     ? qualifiedName(*Alias->getDecl())
                     : qualifiedName(*Class));
  return quote(Type.getNonReferenceType().getUnqualifiedType().getAsString(
      AST.getPrintingPolicy()));
}

std::string quoteMacro(const Node &Use) {
  const SourceManager &SM = Use.ast().getSourceManager();
  return quote(identifierAt(SM.getFileLoc(Use.location()), SM));
}

} // namespace vacuity
