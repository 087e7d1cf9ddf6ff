#include "lib/prove/sites/PinSites.h"

#include "checks/core/Check.h"
#include "lib/analysis/unpinned-error/UnpinnedResult.h"
#include "lib/analysis/unpinned-error/UnpinnedThrow.h"
#include "lib/catalog/PinWords.h"
#include "lib/model/ast/MacroArguments.h"
#include "lib/prove/instrument/PinProbes.h"
#include "lib/support/Encoding.h"
#include "lib/support/Sorting.h"

#include "clang/Lex/Preprocessor.h"

using namespace clang;
using namespace llvm;

namespace vacuity::prove {

static auto fields(PinInventory &I) {
  return std::tie(I.Sites, I.Classes, I.Findings);
}

namespace {

class SiteReader {
public:
  SiteReader(const Node &N, ParsedUnit &Unit)
      : N(N), Unit(Unit), AST(N.ast()), SM(AST.getSourceManager()) {}

  PinSite read();

private:
  std::optional<Span> spanOf(SourceRange Range) const {
    return Unit.spanIn(Site.At.File, Range);
  }
  std::vector<Span> readStatement(SourceLocation Begin);
  void readWords(const Framework &Table);
  void expect(QualType Type);
  const char *readHandler();
  const char *readAssertion();
  const char *readThrow(ArrayRef<Span> Arguments);
  const char *readResult();

  const Node &N;
  ParsedUnit &Unit;
  const ASTContext &AST;
  const SourceManager &SM;
  PinSite Site;
};

} // namespace

static constexpr const char *InMacro =
    "a macro's definition holds a part of it";

/// Finds the ends of the macro at \p Begin and of its statement, and gives its
/// arguments.
std::vector<Span> SiteReader::readStatement(SourceLocation Begin) {
  std::vector<Span> Arguments;
  Site.Whole.Begin = Unit.offsetOf(Begin);
  int Parentheses = 0;
  int Braces = 0;
  for (std::optional<Token> T =
           Lexer::findNextToken(Begin, SM, AST.getLangOpts());
       T && T->isNot(tok::eof) && Parentheses >= 0 && Braces >= 0;
       T = Lexer::findNextToken(T->getLocation(), SM, AST.getLangOpts())) {
    const unsigned Offset = Unit.offsetOf(T->getLocation());
    const unsigned End = Offset + T->getLength();
    Parentheses += T->is(tok::l_paren) - T->is(tok::r_paren);
    if (Site.Whole.End != 0) {
      Braces += T->is(tok::l_brace) - T->is(tok::r_brace);
      if (Parentheses == 0 && Braces == 0 && T->is(tok::semi)) {
        Site.StatementEnd = End;
        break;
      }
      Site.SaysNoMore = false;
    } else if (Parentheses == 0) {
      Site.Whole.End = End;
      Site.SaysNoMore = true;
    }
  }
  for (const MacroArgument &Each : argumentsAt(Begin, AST))
    if (Each.Start.isValid())
      Arguments.push_back({Unit.offsetOf(Each.Start), Unit.offsetOf(Each.End)});
  return Arguments;
}

void SiteReader::readWords(const Framework &Table) {
  FileClassifier &Files = N.files();
  const Framework &Own = modelOf(N).frameworkOf(*N.Owner);
  const Framework &Used = pinWords(pinWordsKey(Table)) ? Table : Own;
  Site.Words = pinWordsKey(Used);
  if (const PinWords *Words = pinWords(Site.Words);
      Words && !Words->SuccessorMark.empty() &&
      Files.definesMacro(Words->SuccessorMark))
    Site.Words = Words->SuccessorMark;
  Site.Assertion = Own.AssertAdvice.empty() ? "assert" : Own.AssertAdvice;
  // A failure that is not fatal lets the rest of the test run, as before.
  const StringRef Fail = Site.IsFatal || Used.FailStatementWithValue.empty()
                             ? Used.FailStatement
                             : Used.FailStatementWithValue;
  Site.FailStatement = Files.advice(Used, Fail);
  if (const PinWords *Words = pinWords(Site.Words)) {
    Site.HasMatchers =
        !Words->MatcherMark.empty() && Files.definesMacro(Words->MatcherMark);
    if (Words->Lenient == "CHECK" && !Files.definesMacro(Words->Lenient))
      Site.Prefix = Used.Prefix;
  }
}

void SiteReader::expect(QualType Type) {
  if (Type.isNull())
    return;
  Type = Type.getNonReferenceType().getUnqualifiedType();
  const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
  Site.Type = Site.TypeName =
      Class && !isa<ClassTemplateSpecializationDecl>(Class)
          ? spellingOf(*Class)
          : Type.getAsString(AST.getPrintingPolicy());
  Site.Details = detailsOfException(Type, AST);
}

const char *SiteReader::readHandler() {
  const auto &Catch = *N.as<CXXCatchStmt>();
  const auto *Block = cast<CompoundStmt>(Catch.getHandlerBlock());
  const VarDecl &Variable = *Catch.getExceptionDecl();
  const auto Head = spanOf({Catch.getBeginLoc(), Block->getLBracLoc()});
  const auto Declared = spanOf(Variable.getSourceRange());
  if (!Head || !Declared || !Block->getRBracLoc().isFileID())
    return InMacro;
  Site.Kind = PinSite::Handler;
  Site.Whole = *Head;
  Site.Subject = *Declared;
  Site.StatementEnd = Unit.offsetOf(Block->getRBracLoc());
  Site.Variable = Variable.getName();
  expect(Catch.getCaughtType());
  readWords(modelOf(N).frameworkOf(*N.Owner));
  return "";
}

const char *SiteReader::readThrow(ArrayRef<Span> Arguments) {
  const bool IsDeath = N.Use->spec().expectsDeath();
  ArrayRef<const Node *> Code = N.Use->Operands;
  if (IsDeath)
    Code = Code.drop_back();
  if (!N.location().isFileID() && !SM.isMacroArgExpansion(N.location()))
    return InMacro;
  const unsigned First = Unit.offsetOf(Code.front()->location());
  const unsigned Last = Unit.endOf(Code.back()->range().getEnd());
  std::vector<Span> Others;
  for (const Span &Argument : Arguments) {
    if (Argument.End <= First || Argument.Begin >= Last)
      Others.push_back(Argument);
    else
      Site.Subject = {Site.Subject.End == 0 ? Argument.Begin
                                            : Site.Subject.Begin,
                      Argument.End};
  }
  if (Site.Subject.End == 0)
    return InMacro;
  if (Others.size() != (N.Use->Claims == Form::ThrowsAny ? 0 : 1))
    return "a patch would lose its other arguments";
  Site.Kind = IsDeath ? PinSite::Death : PinSite::Throw;
  if (!Others.empty())
    Site.Expectation = Others.front();
  if (!IsDeath)
    expect(N.Use->Expected);
  // The author's name for the type is kept, unless it is a reference's.
  const StringRef Written = Site.Expectation.in(
      SM.getBufferData(SM.getFileID(SM.getFileLoc(N.location()))));
  if (!IsDeath && !Written.empty() &&
      Written.find_first_of("& \n") == StringRef::npos)
    Site.Type = Written;
  return "";
}

const char *SiteReader::readResult() {
  const SmallVector<Claim, 1> Claims = claimsOf(N);
  for (const Claim &C : Claims) {
    if (const QualType Type = typeExpectedBy(C); !Type.isNull()) {
      const auto Callable = spanOf(C.Left->getSourceRange());
      const auto Matcher = spanOf(C.Right->getSourceRange());
      if (!Callable || !Matcher)
        return InMacro;
      Site.Kind = PinSite::Callable;
      Site.Subject = *Callable;
      Site.Expectation = *Matcher;
      expect(Type);
      return "";
    }
    const std::optional<FailureClaim> Failure = asFailureClaim(C, N);
    if (!Failure || !isUnpinned(*Failure, N))
      continue;
    const auto Value = spanOf(Failure->Value->getSourceRange());
    if (!Value || Value->Begin < Site.Whole.Begin ||
        Value->End > Site.Whole.End)
      return InMacro;
    Site.Kind = PinSite::Result;
    Site.Subject = *Value;
    Site.IsRepeatable = !Failure->Value->HasSideEffects(AST);
    Site.SaysNoMore &=
        Claims.size() == 1 && none_of(N.children(), [](const Node *Child) {
          return Child->Is == ArgumentUse::Message;
        });
    Site.Details = Failure->SetsErrno
                       ? std::vector<Detail>{detailOfErrno()}
                       : detailsOfResult(*Failure->Value, N, Unit);
    if (Site.Details.empty())
      return "its result has no code or message that can be compared";
    return Claims.size() == 1 || Site.IsRepeatable || Failure->SetsErrno
               ? ""
               : "it claims several things; assert on the failure by itself";
  }
  return InMacro;
}

const char *SiteReader::readAssertion() {
  const SourceLocation Begin = SM.getFileLoc(N.location());
  const std::vector<Span> Arguments = readStatement(Begin);
  if (Arguments.empty() || Site.StatementEnd == 0 || N.Parent->expr())
    return "it is not a statement of its own";
  Site.IsFatal = N.Use->isFatal();
  Site.IsInBlock = N.Parent->as<CompoundStmt>() != nullptr;
  readWords(*N.Use->spec().Owner);
  const Form Claims = N.Use->Claims;
  return Claims == Form::ThrowsAny || Claims == Form::ThrowsType ||
                 Claims == Form::Death
             ? readThrow(Arguments)
             : readResult();
}

PinSite SiteReader::read() {
  Site.At = Unit.Names.position(N.location());
  Site.Test = nameOf(*N.Owner);
  Site.Obstacle = N.Use ? readAssertion() : readHandler();
  if (!Site.Obstacle.empty())
    return Site;
  Site.Watch = Unit.probeAt({}, N.Owner->declaration());
  Site.Watch.File = Site.At.File;
  writeProbe(Site, AST.getLangOpts().CPlusPlus);

  const Decl *Outermost = &N.Owner->declaration();
  while (!Outermost->getLexicalDeclContext()->isTranslationUnit())
    Outermost = cast<Decl>(Outermost->getLexicalDeclContext());
  if (const TemplateDecl *Template = Outermost->getDescribedTemplate())
    Outermost = Template;
  Site.HelperOffset =
      Unit.offsetOf(SM.getExpansionLoc(Outermost->getBeginLoc()));
  return Site;
}

static void listClasses(const DeclContext &Scope,
                        std::set<std::string> &Names) {
  for (const Decl *D : Scope.decls()) {
    const auto *Class = dyn_cast<CXXRecordDecl>(D);
    if (Class ? !Class->isThisDeclarationADefinition() || Class->isImplicit() ||
                    isa<ClassTemplateSpecializationDecl>(Class) ||
                    identifierOf(Class).starts_with("_") ||
                    Class->getAccess() == AS_private ||
                    Class->getAccess() == AS_protected
              : !isa<NamespaceDecl, LinkageSpecDecl>(D))
      continue;
    if (Class)
      Names.insert(spellingOf(*Class));
    listClasses(*cast<DeclContext>(D), Names);
  }
}

static std::string readUnit(ParsedUnit &Unit, Model &M) {
  std::vector<std::unique_ptr<Check>> Checks;
#define VACUITY_CHECK(Class, Name, Summary)                                    \
  if (Unit.Shared->context().isCheckEnabled(Name) || UnpinnedError == (Name))  \
    Checks.push_back(                                                          \
        create##Class##Check({Name, Unit.Shared->context(), Unit.Shared}));
#include "checks/Checks.def"
  for (const std::unique_ptr<Check> &C : Checks)
    C->analyse(M.ast());
  Unit.Shared->finish();

  PinInventory Found;
  std::set<SourceLocation> Unpinned;
  for (const Finding &F : Unit.Shared->reporter().shown()) {
    const StringRef File = Unit.fileAt(F.Location);
    if (File.empty() || !Unit.Work.WS->Proj.isInScope(Unit.Work.pathOf(File)))
      continue;
    Found.Findings[{File.str(), F.Check}].insert(Unit.offsetOf(F.Location));
    if (F.Check == UnpinnedError)
      Unpinned.insert(F.Location);
  }
  const SourceManager &SM = M.ast().getSourceManager();
  for (const Function &F : M.functions())
    for (const Node &N : F.root().all())
      if ((N.has(Role::Assertion) || N.as<CXXCatchStmt>()) &&
          Unpinned.erase(SM.getFileLoc(N.location())) != 0)
        Found.Sites.push_back(SiteReader(N, Unit).read());
  for (const PinSite &Site : Found.Sites)
    if (const auto [Its, IsNew] = Found.Classes.try_emplace(Site.At.File);
        IsNew)
      listClasses(*M.ast().getTranslationUnitDecl(), Its->second);
  return toBytes(Found);
}

Expected<PinInventory>
findPinSites(ProjectBuild &Work,
             const std::map<std::string, std::string> &Overlay) {
  Workspace &WS = *Work.WS;
  PinInventory All;
  Survey How;
  How.Overlay = Overlay;
  How.Wants = [&](const Unit &U) {
    return any_of(U.Files.User, [&](const SourceFile *File) {
      const std::string Name = WS.shown(File->Path);
      if (!Overlay.empty())
        return Overlay.count(Name) != 0;
      return WS.Proj.isInScope(File->Path) &&
             (U.Config->Model.isTestPath(Name) ||
              WS.Head.Graph.evidence(*File, U.Config->Model)
                  .suggestsTestCode());
    });
  };
  How.Read = readUnit;
  How.Take = [&](StringRef Bytes) {
    PinInventory Found;
    fromBytes(Bytes, Found);
    for (auto &[Key, Offsets] : Found.Findings)
      All.Findings[Key].merge(Offsets);
    All.Classes.merge(Found.Classes);
    append_range(All.Sites, Found.Sites);
  };
  if (Error E = surveyUnits(Work, How, All.Gaps))
    return E;
  sortAndMerge(All.Sites, [](const PinSite &S) {
    return std::tie(S.At.File, S.At.Offset);
  });
  return All;
}

} // namespace vacuity::prove
