#include "lib/model/facts/Model.h"

#include "clang/AST/DeclFriend.h"
#include "clang/AST/DeclTemplate.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

Model::Model(ASTContext &AST, FileClassifier &Files,
             const ModelOptions &Options, const CompileErrors &Errors)
    : AST(AST), Files(Files), Options(Options),
      Origins(AST.getSourceManager(), Files, Options), Summaries(*this) {
  Files.setParsed();
  collect();
  markBroken(Errors);
  findTests(*this, Functions, Tests);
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

void Model::collect() {
  const auto Scope = AST.getTraversalScope();
  std::vector<const Decl *> Pending(Scope.rbegin(), Scope.rend());
  while (!Pending.empty()) {
    const Decl *D = Pending.back();
    Pending.pop_back();
    if (!D || D->isImplicit())
      continue;
    // A namespace may have another file's code in it.
    const bool IsScope =
        isa<TranslationUnitDecl, NamespaceDecl, LinkageSpecDecl, ExportDecl>(D);
    if (IsScope
            ? !isa<TranslationUnitDecl>(D) && Files.isSystem(D->getLocation())
            : !Files.isRead(D->getLocation()) || isInstantiation(*D))
      continue;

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
      add(cast<DeclaratorDecl>(*D), Pending);
    }
  }
}

void Model::add(const DeclaratorDecl &D, std::vector<const Decl *> &Pending) {
  if (ByDeclaration.count(D.getCanonicalDecl()))
    return;
  Function &F = Functions.emplace_back(*this, D);
  F.IsTestCode = Files.originOf(D.getLocation()) == Origin::TestCode;
  F.IsBroken |= D.isInvalidDecl();
  ByDeclaration[D.getCanonicalDecl()] = &F;
  if (F.IsTestCode)
    ByName[identifierOf(&D)].push_back(&F);
  append_range(Pending, F.LocalClasses);
}

bool Model::isRegistration(const Decl &D) {
  const Expansion Source = Origins.ownerOf(D.getBeginLoc());
  return Source && Source.Spec->Is == Role::Registration;
}

void Model::addType(const Decl &D) {
  if (Files.originOf(D.getLocation()) != Origin::TestCode)
    return;
  if (const auto *Alias = dyn_cast<TypedefNameDecl>(&D))
    Aliases.push_back(Alias);
  else if (const auto *Class = dyn_cast<CXXRecordDecl>(&D);
           Class && Class->isThisDeclarationADefinition() && !isGenerated(D))
    TestClasses.push_back(Class);
}

bool Model::isGenerated(const Decl &D) {
  const Stmt *Body = D.getBody();
  return Files.frameworkSpelling(Body ? Body->getBeginLoc()
                                      : D.getBeginLoc()) != nullptr;
}

void Model::markBroken(const CompileErrors &Errors) {
  const SourceManager &SM = AST.getSourceManager();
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
  const auto Found = ByName.find(Name);
  if (Name.empty() || Found == ByName.end())
    return {};
  return Found->second;
}

ArrayRef<const Node *> Model::mentionsOf(const Function &F) {
  return findMentions(F);
}

bool Model::anyFunction(function_ref<bool(const Function &)> Wanted) {
  return any_of(Functions, Wanted);
}

std::vector<std::pair<const Function *, const Node *>> Model::companions() {
  const auto TakesTestClass = [&](const ParmVarDecl *Parameter) {
    const CXXRecordDecl *Class = patternOf(classOf(Parameter->getType()));
    return Class && Files.originOf(*Class) == Origin::TestCode;
  };
  std::vector<std::pair<const Function *, const Node *>> Found;
  for (const Function &F : Functions)
    if (const auto *Free = dyn_cast<FunctionDecl>(&F.declaration());
        Free && F.Runs == Duty::Helper && !F.parentClass() &&
        any_of(Free->parameters(), TakesTestClass)) {
      const ArrayRef<const Node *> Named = findMentions(F);
      Found.emplace_back(&F, Named.empty() ? nullptr : Named.front());
    }
  return Found;
}

ArrayRef<const Node *> Model::findMentions(const Function &F) {
  if (!Mentions) {
    Mentions.emplace();
    for (const Function &User : Functions)
      for (const Node &N : User.root().all()) {
        const ValueDecl *Named = nullptr;
        if (const auto *Reference = N.as<DeclRefExpr>())
          Named = Reference->getDecl();
        else if (const auto *Member = N.as<MemberExpr>())
          Named = Member->getMemberDecl();
        if (const auto *Callable = dyn_cast_or_null<FunctionDecl>(Named);
            Callable && !N.IsDead)
          if (const Function *Target = functionOf(*Callable))
            (*Mentions)[Target].push_back(&N);
      }
  }
  const auto Found = Mentions->find(&F);
  if (Found == Mentions->end())
    return {};
  return Found->second;
}

const Framework &Model::frameworkOf(const Function &F) const {
  return F.AsTest && F.AsTest->Owner != &plainProgram()
             ? *F.AsTest->Owner
             : Files.includedFramework();
}

void Model::noteLimit(const Function &F, std::string Cause) {
  Limits.insert({&F, std::move(Cause)});
}

} // namespace vacuity
