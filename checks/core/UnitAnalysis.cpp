#include "checks/core/UnitAnalysis.h"

#include "checks/core/Check.h"
#include "checks/core/Inspection.h"
#include "lib/catalog/Library.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

UnitAnalysis::UnitAnalysis(tidy::ClangTidyContext &Context, OtherUnits *Others)
    : Shared(std::make_shared<Session>(Context)) {
  Shared->Others = Others;
#define VACUITY_CHECK(Class, Name, Summary)                                    \
  if (Context.isCheckEnabled(Name))                                            \
    Checks.push_back(create##Class##Check({Name, Context, Shared}));
#include "checks/Checks.def"
}

UnitAnalysis::~UnitAnalysis() = default;

std::vector<std::string> UnitAnalysis::configurationErrors() const {
  return Shared->ConfigurationErrors;
}

void UnitAnalysis::attach(Preprocessor &PP) { Shared->attach(PP); }

bool UnitAnalysis::needsBody(const Decl &D) {
  return Shared->files().isRead(D.getLocation());
}

bool UnitAnalysis::isLibrary(const Decl &D) {
  return Shared->files().isSystem(D.getLocation()) &&
         Shared->files().originOf(D) == Origin::Library;
}

void UnitAnalysis::readMainFile() { Shared->files().readMainFile(); }

Model &UnitAnalysis::model(ASTContext &AST) { return Shared->analyse(AST); }

Model &UnitAnalysis::model() { return Shared->analyse(Shared->ast()); }

std::string UnitAnalysis::inspect(FileID File, unsigned Line) {
  return describeModel(*Shared, File, Line);
}

static bool isAssertion(const Node &N) {
  return (N.has(Role::Assertion) && !N.Use->isCompiledOut() &&
          !(N.Use->IsInferred && N.above(Role::Assertion))) ||
         N.has(Role::Mock) || N.has(Role::Fail);
}

static bool returnsFailure(const Node &N) {
  const auto *Return = N.as<ReturnStmt>();
  if (!Return || N.IsDead || N.Scope->Parent)
    return false;
  const std::optional<int64_t> Result = resultOf(*Return, N.ast());
  return Result && Result != libraryTable().SkipStatus && !returnsSuccess(N);
}

UnitOutcome UnitAnalysis::run(ASTContext &AST) {
  Model &M = Shared->analyse(AST);
  for (const std::unique_ptr<Check> &C : Checks)
    C->analyse(AST);
  Shared->finish();

  const SourceManager &SM = AST.getSourceManager();
  UnitOutcome Outcome;
  Outcome.Findings = Shared->reporter().shown();
  Outcome.Suppressed = Shared->reporter().suppressed();
  Outcome.Excused = Shared->reporter().excused();
  for (const Function &F : M.functions()) {
    if (Shared->files().isExcluded(F.declaration().getLocation()))
      continue;
    if (const Test *T = F.AsTest)
      Outcome.Tests.push_back({T->Name, SM.getFileLoc(T->NameLocation)});
    const auto Counts = F.AsTest && none_of(F.root().all(), isAssertion)
                            ? returnsFailure
                            : isAssertion;
    for (const Node &N : F.root().all())
      if (F.IsTestCode && Counts(N))
        Outcome.Assertions.push_back(SM.getFileLoc(N.location()));
    if (!F.ExceededLimit.empty())
      Outcome.Limits.push_back(
          {SM.getFileLoc(F.declaration().getLocation()),
           formatv("{0} is too large: {1}; split the "
                   "function, or leave its file out with --exclude",
                   quote(nameOf(F)), F.ExceededLimit)});
  }
  return Outcome;
}

} // namespace vacuity
