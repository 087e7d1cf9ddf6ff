#include "lib/gate/parse/Summaries.h"

#include "lib/analysis/state/StateEffects.h"
#include "lib/model/ast/MacroArguments.h"
#include "lib/model/facts/HomeMadeTests.h"

#include "clang/Index/USRGeneration.h"

using namespace clang;
using namespace llvm;

namespace vacuity::gate {
namespace {

/// Both name functions by their USRs.
struct UnitSummary {
  std::map<std::string, FunctionSummary> Functions;
  std::set<std::string> Listed;
};

auto fields(UnitSummary &S) { return std::tie(S.Functions, S.Listed); }

} // namespace

static std::string usrOf(const FunctionDecl &D) {
  SmallString<128> Usr;
  return index::generateUSRForDecl(&D, Usr) ? "" : Usr.str().str();
}

ImportedSummaries::ImportedSummaries(const Unit &Importer)
    : Importer(Importer) {
  for (const Unit *Provider : Importer.Providers) {
    UnitSummary Its;
    if (!fromBytes(Provider->Result.Summaries, Its))
      continue;
    Listed.insert_range(Its.Listed);
    for (auto &[Usr, Summary] : Its.Functions) {
      Summary.File = Provider->Result.File;
      const auto [At, IsNew] =
          (Summary.IsSubject ? Subjects : Functions).try_emplace(Usr, Summary);
      if (!IsNew && At->second && toBytes(*At->second) != toBytes(Summary))
        At->second.reset();
    }
  }
}

static const FunctionSummary *
lookUp(const FunctionDecl &D,
       const StringMap<std::optional<FunctionSummary>> &Known) {
  const auto At = Known.empty() ? Known.end() : Known.find(usrOf(D));
  return At != Known.end() && At->second ? &*At->second : nullptr;
}

const FunctionSummary *ImportedSummaries::summaryOf(const FunctionDecl &D) {
  return lookUp(D, Functions);
}

const FunctionSummary *
ImportedSummaries::summaryOfSubject(const FunctionDecl &D) {
  return lookUp(D, Subjects);
}

void ImportedSummaries::askForSubject(const FunctionDecl &D, StringRef Word) {
  if (!D.isTemplated() && (D.getIdentifier() || isa<CXXConstructorDecl>(D)) &&
      !summaryOfSubject(D))
    AskedOfSubject.emplace(D.getNameAsString(), Word);
}

IsListed ImportedSummaries::listingOf(const FunctionDecl &D) {
  if (Importer.NamedByRunners.count(identifierOf(&D).str()) == 0)
    return IsListed::No;
  return Listed.contains(usrOf(D)) ? IsListed::Yes : IsListed::Perhaps;
}

/// Whether a unit that only declares \p D is linked with this definition. A
/// weak one may give way to another.
static bool isExported(const FunctionDecl &D) {
  return D.isExternallyVisible() && !D.isInlined() && !D.isTemplated() &&
         !D.isWeak() && !D.isMain();
}

std::string exportSummaries(Model &M) {
  UnitSummary Own;
  for (const Function &F : M.functions())
    if (const auto *D = dyn_cast<FunctionDecl>(&F.declaration());
        D && !F.AsTest && isExported(*D)) {
      FunctionSummary &Its = Own.Functions[usrOf(*D)] = summarise(F);
      Its.States = stateEffectsOf(*D, M).vec();
    }
  for (const CXXRecordDecl *Class : M.testClasses())
    for (const CXXMethodDecl *Method : Class->methods())
      if (const FunctionDecl *Last = Method->getMostRecentDecl();
          Last->isExplicitlyDefaulted() && isExported(*Last))
        Own.Functions[usrOf(*Last)] = {};
  Own.Functions.erase("");
  for (const FunctionDecl *D : testsDefinedElsewhere(M))
    Own.Listed.insert(usrOf(*D));
  return toBytes(Own);
}

/// Whether the operands of \p Use are its first arguments, which is all that an
/// option can say.
static bool judgesFirstArguments(const MacroUse &Use, const ASTContext &AST) {
  const SourceManager &SM = AST.getSourceManager();
  const std::vector<MacroArgument> Arguments =
      argumentsAt(Use.Invocation.Name, AST);
  if (Use.Operands.size() > Arguments.size())
    return false;
  return all_of(zip(Use.Operands, Arguments), [&](const auto &Both) {
    const auto &[Operand, Argument] = Both;
    const SourceLocation Begin = SM.getFileLoc(Operand->range().getBegin());
    const SourceLocation End = SM.getFileLoc(Operand->range().getEnd());
    return Argument.Start <= Begin && Begin <= End && End < Argument.End;
  });
}

/// An option knows no conversions, on which an order depends. Nor does it tell
/// functions of one name apart, so only macros are learnt.
std::set<report::LearntAssertion> learntAssertions(Model &M) {
  std::set<report::LearntAssertion> Learnt;
  for (const Function &F : M.functions())
    for (const Node *N : F.find(Role::Assertion)) {
      const MacroUse &Use = *N->Use;
      if (!Use.IsInferred || Use.IsCall || !Use.Invocation.Name.isFileID())
        continue;
      const bool Fits =
          !Use.Passes &&
          is_contained({Form::True, Form::False, Form::Equal, Form::NotEqual},
                       Use.Claims) &&
          Use.Operands.size() == operandsOf(Use.Claims) &&
          judgesFirstArguments(Use, M.ast());
      if (Use.Summary || !Fits)
        Learnt.emplace(Use.spec().Name, Fits ? nameOf(Use.Claims) : "");
    }
  return Learnt;
}

} // namespace vacuity::gate
