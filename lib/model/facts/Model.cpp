#include "lib/model/facts/Model.h"

#include "lib/model/facts/HomeMadeAdvice.h"
#include "lib/model/source/RawTokens.h"

#include "clang/AST/DeclFriend.h"
#include "clang/AST/DeclTemplate.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

Model::Model(ASTContext &AST, FileClassifier &Files,
             const ModelOptions &Options, const CompileErrors &Errors,
             OtherUnits *Others)
    : SourceModel(AST, Files, Options, Others) {
  Files.setParsed();
  const auto Scope = AST.getTraversalScope();
  const std::vector<const DeclaratorDecl *> Code =
      listCode({Scope.rbegin(), Scope.rend()});
  for (const DeclaratorDecl *D : Code)
    if (Files.originOf(D->getLocation()) == Origin::TestCode)
      TestBodies.push_back(D->getBody());
  for (const DeclaratorDecl *D : Code)
    add(*D);
  markBroken(Errors);
  findTests(*this, Functions, Tests);
  Suites = findSuites(*this, Headings, Tests);
  if (Files.includedFrameworks().front() == &plainProgram())
    OwnWords = std::make_unique<Framework>(adviceInOwnWords(*this));
}

static bool isInstantiation(const Decl &D) {
  if (const auto *Callable = dyn_cast<FunctionDecl>(&D))
    return Callable->isTemplateInstantiation();
  if (const auto *Class = dyn_cast<CXXRecordDecl>(&D))
    return isTemplateInstantiation(Class->getTemplateSpecializationKind());
  const auto *Variable = dyn_cast<VarDecl>(&D);
  return Variable &&
         isTemplateInstantiation(Variable->getTemplateSpecializationKind());
}

static bool hasCode(const Decl &D) {
  if (const auto *Callable = dyn_cast<FunctionDecl>(&D))
    return Callable->doesThisDeclarationHaveABody() && Callable->getBody() &&
           !Callable->isDefaulted();
  if (const auto *Field = dyn_cast<FieldDecl>(&D))
    return Field->hasInClassInitializer() && Field->getInClassInitializer();
  const auto *Variable = dyn_cast<VarDecl>(&D);
  return Variable && Variable->getInit();
}

/// The functions and initialisers in \p Pending, which is read from its end.
std::vector<const DeclaratorDecl *>
Model::listCode(std::vector<const Decl *> Pending) {
  std::vector<const DeclaratorDecl *> Code;
  while (!Pending.empty()) {
    const Decl *D = Pending.back();
    Pending.pop_back();
    if (!D || D->isImplicit())
      continue;
    // A namespace may have another file's code in it.
    const bool IsScope =
        isa<TranslationUnitDecl, NamespaceDecl, LinkageSpecDecl, ExportDecl>(D);
    if (IsScope
            ? !isa<TranslationUnitDecl>(D) && files().isSystem(D->getLocation())
            : !files().isRead(D->getLocation()) || isInstantiation(*D))
      continue;

    addHeading(*D);
    if (isa<TypeDecl>(D) && D->getDeclContext()->isFileContext())
      addType(*D);
    if (const auto *Template = dyn_cast<TemplateDecl>(D)) {
      Pending.push_back(Template->getTemplatedDecl());
    } else if (const auto *Friend = dyn_cast<FriendDecl>(D)) {
      Pending.push_back(Friend->getFriendDecl());
    } else if (IsScope || isa<CXXRecordDecl>(D)) {
      const size_t First = Pending.size();
      append_range(Pending, cast<DeclContext>(D)->decls());
      std::reverse(Pending.begin() + First, Pending.end());
    } else if (hasCode(*D) && (!isGenerated(*D) || isRegistration(*D))) {
      Code.push_back(cast<DeclaratorDecl>(D));
    }
  }
  return Code;
}

void Model::add(const DeclaratorDecl &D) {
  if (ByDeclaration.count(D.getCanonicalDecl()))
    return;
  Function &F = Functions.emplace_back(*this, D);
  F.IsBroken |= D.isInvalidDecl();
  ByDeclaration[D.getCanonicalDecl()] = &F;
  if (F.IsTestCode)
    ByName[identifierOf(&D)].push_back(&F);
  for (const DeclaratorDecl *Local :
       listCode({F.LocalClasses.rbegin(), F.LocalClasses.rend()}))
    add(*Local);
}

bool Model::isRegistration(const Decl &D) {
  const Expansion Source = origins().ownerOf(D.getBeginLoc());
  return Source && Source.Spec->Is == Role::Registration;
}

void Model::addHeading(const Decl &D) {
  const Expansion Heading = origins().ownerOf(D.getBeginLoc());
  if (Heading &&
      (Heading.Spec->Is == Role::Suite ||
       Heading.Spec->Is == Role::SuiteFromHere ||
       Heading.Spec->Is == Role::Decorator) &&
      (Headings.empty() || Headings.back().Name != Heading.Name) &&
      files().originOf(Heading.Name) == Origin::TestCode)
    Headings.push_back(Heading);
}

void Model::addType(const Decl &D) {
  if (files().originOf(D.getLocation()) != Origin::TestCode)
    return;
  if (const auto *Alias = dyn_cast<TypedefNameDecl>(&D))
    Aliases.push_back(Alias);
  else if (const auto *Class = dyn_cast<CXXRecordDecl>(&D);
           Class && Class->isThisDeclarationADefinition() && !isGenerated(D))
    TestClasses.push_back(Class);
}

bool Model::isGenerated(const Decl &D) {
  const Stmt *Body = D.getBody();
  return files().frameworkSpelling(Body ? Body->getBeginLoc()
                                        : D.getBeginLoc()) != nullptr;
}

void Model::markBroken(const CompileErrors &Errors) {
  const SourceManager &SM = ast().getSourceManager();
  for (const std::vector<SourceLocation> &Error : Errors) {
    bool IsPlaced = false;
    for (Function &F : Functions) {
      const SourceRange Range =
          SM.getExpansionRange(F.declaration().getSourceRange()).getAsRange();
      for (const SourceLocation Loc : Error)
        if (Loc.isValid() && Range.isValid() &&
            SM.isPointWithin(SM.getExpansionLoc(Loc), Range.getBegin(),
                             Range.getEnd()))
          IsPlaced = F.IsBroken = true;
    }
    if (IsPlaced)
      continue;
    // It may have cost a declaration that any function relies on.
    for (Function &F : Functions)
      F.IsBroken = true;
    return;
  }
}

const Function *Model::functionOf(const DeclaratorDecl &D) const {
  const Decl *Written = &D;
  if (const auto *Callable = dyn_cast<FunctionDecl>(&D))
    Written = &patternOf(*Callable);
  else if (const auto *Variable = dyn_cast<VarDecl>(&D);
           Variable && Variable->getTemplateInstantiationPattern())
    Written = Variable->getTemplateInstantiationPattern();
  return ByDeclaration.lookup(Written->getCanonicalDecl());
}

ArrayRef<const Function *> Model::functionsNamed(StringRef Name) const {
  return Name.empty() ? ArrayRef<const Function *>() : listAt(ByName, Name);
}

ArrayRef<const Node *> Model::mentionsOf(const Function &F) {
  const auto &Mentions = once(this, [&] {
    DenseMap<const Function *, SmallVector<const Node *, 1>> Found;
    for (const Function &User : Functions)
      for (const Node &N : User.root().all())
        if (const auto *Named =
                dyn_cast_or_null<FunctionDecl>(declarationNamedBy(N.Code));
            Named && !N.IsDead)
          if (const Function *Target = functionOf(*Named))
            Found[Target].push_back(&N);
    return Found;
  });
  return listAt(Mentions, &F);
}

bool Model::spells(const NameSet &Names) {
  return !Names.empty() && once(&Names, [&] {
    const SourceManager &SM = ast().getSourceManager();
    SmallDenseSet<FileID> Files = {SM.getMainFileID()};
    for (const Function &F : Functions)
      if (F.IsTestCode)
        Files.insert(
            SM.getFileID(SM.getExpansionLoc(F.declaration().getLocation())));
    for (const FileID File : Files)
      for (RawTokens Tokens(SM.getBufferData(File)); Tokens.next();)
        if (Names.contains(Tokens.identifier()))
          return true;
    return false;
  });
}

bool Model::runsTestsOf(const Framework &Table) {
  return once(&Table, [&] {
    return any_of(Tests, [&](const Test &T) { return T.Owner == &Table; });
  });
}

const Framework &Model::frameworkOf(const Function &F) {
  if (F.AsTest && F.AsTest->Owner != &plainProgram())
    return *F.AsTest->Owner;
  if (OwnWords &&
      !(OwnWords->AssertAdvice.empty() && OwnWords->FailStatement.empty()))
    return *OwnWords;
  // A helper serves the frameworks that run tests. Among them, it shows which
  // by its own assertions.
  SmallVector<const Framework *> Candidates(
      files().includedFrameworks().begin(), files().includedFrameworks().end());
  const auto RunsNoTest = [&](const Framework *Table) {
    return !runsTestsOf(*Table);
  };
  if (Candidates.size() > 1 && !all_of(Candidates, RunsNoTest))
    erase_if(Candidates, RunsNoTest);
  if (Candidates.size() > 1)
    for (const Node *Assertion : F.find(Role::Assertion))
      if (is_contained(Candidates, Assertion->Use->spec().Owner))
        return *Assertion->Use->spec().Owner;
  return *Candidates.front();
}

const Function *functionCalledBy(const Node &N) {
  const FunctionDecl *Callee = calleeOf(N.Code);
  return Callee ? modelOf(N).functionOf(*Callee) : nullptr;
}

} // namespace vacuity
