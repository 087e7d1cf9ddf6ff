#include "lib/model/facts/Tests.h"

#include "lib/catalog/TestNames.h"
#include "lib/model/facts/Model.h"

#include "clang/Lex/Lexer.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

namespace {

struct Argument {
  SourceLocation Start;
  /// Its tokens, with nothing between them.
  std::string Tokens;
  /// The text of the string literals that it starts with.
  std::optional<std::string> String;

  std::string name() const { return String.value_or(Tokens); }
};

} // namespace

/// The arguments of the macro whose name stands at \p Name in a file.
static std::vector<Argument> argumentsAt(SourceLocation Name,
                                         const ASTContext &AST) {
  const SourceManager &SM = AST.getSourceManager();
  const auto [File, Offset] = SM.getDecomposedLoc(Name);
  const StringRef Text = SM.getBufferData(File);
  std::vector<Argument> Arguments;
  if (Offset > Text.size())
    return Arguments;
  Lexer Lex(SM.getLocForStartOfFile(File), AST.getLangOpts(), Text.begin(),
            Text.begin() + Offset, Text.end());
  Token Tok;
  Lex.LexFromRawLexer(Tok);
  int Depth = 0;
  bool OnlyStrings = false;
  do {
    Lex.LexFromRawLexer(Tok);
    Depth += Tok.is(tok::l_paren) - Tok.is(tok::r_paren);
    if (Depth == 1 && (Arguments.empty() || Tok.is(tok::comma))) {
      Arguments.emplace_back();
      OnlyStrings = true;
    } else if (Depth > 0) {
      Argument &Last = Arguments.back();
      const StringRef Spelling =
          Text.substr(SM.getFileOffset(Tok.getLocation()), Tok.getLength());
      if (Last.Start.isInvalid())
        Last.Start = Tok.getLocation();
      Last.Tokens += Spelling;
      OnlyStrings &= tok::isStringLiteral(Tok.getKind());
      if (OnlyStrings)
        Last.String = Last.String.value_or("") +
                      Spelling.split('"').second.drop_back().str();
    }
  } while (Depth > 0 && Tok.isNot(tok::eof));
  return Arguments;
}

static void nameFromMacro(Test &T, const Expansion &Source) {
  const ASTContext &AST = T.Body->ast();
  T.Start = T.NameLocation =
      AST.getSourceManager().getExpansionLoc(Source.Name);
  const std::vector<Argument> Arguments = argumentsAt(T.Start, AST);
  SmallVector<std::string> Tokens;
  SmallVector<std::string> Names;
  for (const Argument &A : Arguments) {
    Tokens.push_back(A.Tokens);
    Names.push_back(A.name());
  }
  T.IsDisabled = T.Owner->DisablingMacros.contains(Source.Spec->Name) ||
                 T.Owner->Disabled.matches(join(Tokens, ","));
  T.IsDescribed = T.Owner->Described.matches(join(Tokens, ","));

  T.HasUnknownFixture = T.Owner->AddsFixture.matches(join(Tokens, ","));

  // What a project's wrapper does with its arguments is not known.
  const Argument *Named = nullptr;
  if (Source.Name.isFileID() && Source.Spec->NameArgument < Arguments.size()) {
    Named = &Arguments[Source.Spec->NameArgument];
    T.Name = T.Owner->NamesSuite ? join(Names, ".") : Named->name();
  } else if (const auto String =
                 find_if(Arguments, [](const Argument &A) { return A.String; });
             String != Arguments.end()) {
    Named = &*String;
    T.Name = Named->name();
  } else {
    T.Name = join(Names, ".");
  }
  if (T.Name.empty())
    T.Name = identifierAt(T.Start, AST.getSourceManager()).str();
  T.OwnName = Named ? Named->name() : T.Name;
  if (Named && Named->Start.isValid())
    T.NameLocation = Named->Start;
}

std::string nameOf(const Function &F) {
  return F.AsTest ? F.AsTest->Name : qualifiedName(F.declaration());
}

Duty dutyOf(const DeclaratorDecl &D, const Framework &Included) {
  if (isa<VarDecl>(D))
    return Duty::StaticInitialiser;
  const StringRef Name = identifierOf(&D);
  if (isa<FieldDecl, CXXConstructorDecl>(D) || Included.SetUp.contains(Name))
    return Duty::SetUp;
  if (isa<CXXDestructorDecl>(D) || Included.TearDown.contains(Name))
    return Duty::TearDown;
  if (Included.SuiteSetUp.contains(Name))
    return Duty::SuiteSetUp;
  if (Included.SuiteTearDown.contains(Name))
    return Duty::SuiteTearDown;
  return cast<FunctionDecl>(D).isMain() ? Duty::Main : Duty::Helper;
}

/// The functions that a registration names, in order.
static SmallVector<const FunctionDecl *>
registeredBy(const Node &Registration) {
  SmallVector<const FunctionDecl *> Functions;
  for (const Node *Operand : Registration.Use->Operands)
    for (const Node &N : Operand->all())
      if (const auto *Reference = N.as<DeclRefExpr>())
        if (const auto *Named = dyn_cast<FunctionDecl>(Reference->getDecl())) {
          Functions.push_back(Named);
          break;
        }
  return Functions;
}

static bool isTestByName(const Function &F, const Framework &Included) {
  const auto &D = cast<FunctionDecl>(F.declaration());
  const StringRef Name = identifierOf(&D);
  if (isa<CXXMethodDecl>(D) || !Included.TestFunctions.matches(Name) ||
      namesTestSupport(Name) ||
      !(D.getReturnType()->isVoidType() || D.getReturnType()->isIntegerType()))
    return false;
  // What a function that asserts calls is its helper, and what takes arguments
  // from anyone but its own file's main is a helper or a callback.
  const SourceManager &SM = F.ast().getSourceManager();
  const auto FileOf = [&](const Function &Each) {
    return SM.getFileID(SM.getExpansionLoc(Each.declaration().getLocation()));
  };
  bool MainCallsIt = false;
  for (const Node *Mention : modelOf(F).mentionsOf(F)) {
    const Function &User = *Mention->Owner;
    MainCallsIt |= User.Runs == Duty::Main && isCallee(*Mention) &&
                   FileOf(User) == FileOf(F);
    if (User.Runs != Duty::Main && &User != &F &&
        !User.find(Role::Assertion).empty())
      return false;
  }
  return MainCallsIt || D.param_empty();
}

void findTests(Model &M, std::deque<Function> &Functions,
               std::deque<Test> &Tests) {
  const Framework &Included = M.files().includedFramework();
  const auto Add = [&](Function &F, const Framework &Owner) -> Test & {
    Test &T = Tests.emplace_back();
    T.Body = &F;
    T.Owner = &Owner;
    T.Name = T.OwnName = F.declaration().getNameAsString();
    T.NameLocation = F.declaration().getLocation();
    T.Start = F.declaration().getBeginLoc();
    F.AsTest = &T;
    if (F.Runs != Duty::Main)
      F.Runs = Duty::Test;
    return T;
  };

  DenseMap<const Function *, const Node *> Registrations;
  for (Function &F : Functions) {
    F.Runs = dutyOf(F.declaration(), Included);
    for (const Node *Registration : F.find(Role::Registration))
      if (const auto Named = registeredBy(*Registration); !Named.empty())
        Registrations.try_emplace(M.functionOf(*Named.front()), Registration);
  }

  for (Function &F : Functions) {
    const auto *D = dyn_cast<FunctionDecl>(&F.declaration());
    if (!D || !F.IsTestCode)
      continue;
    const Expansion Source = M.origins().ownerOf(D->getTypeSpecStartLoc());
    if (Source && Source.Spec->Is == Role::TearDown) {
      F.Runs = Duty::TearDown;
    } else if (Source && Source.Spec->Is == Role::Test &&
               M.origins().ownerOf(D->getBody()->getBeginLoc()).Name !=
                   Source.Name) {
      nameFromMacro(Add(F, *Source.Spec->Owner), Source);
    } else if (const Node *Registration = Registrations.lookup(&F)) {
      const Macro &Spec = Registration->Use->spec();
      Test &T = Add(F, *Spec.Owner);
      if (const auto Named = registeredBy(*Registration);
          Named.size() > 1 && Spec.Owner->RegistersTearDown.matches(Spec.Name))
        T.TearDowns.push_back(Named.back());
    } else if (isNamed(D, M.options().TestFunctions)) {
      Add(F, Included);
    } else if (Registrations.empty() && isTestByName(F, Included)) {
      Add(F, Included).IsByName = true;
    }
  }

  for (Function &F : Functions) {
    // A program with no other test is one.
    if (F.Runs == Duty::Main && F.IsTestCode && Tests.empty() &&
        effectsOf(F).has(Effect::Asserts))
      Add(F, Included).IsByName = true;
    if (F.Runs == Duty::TearDown && !F.parentClass())
      for (Test &T : Tests)
        T.TearDowns.push_back(cast<FunctionDecl>(&F.declaration()));
  }
}

} // namespace vacuity
