#include "lib/analysis/DuplicateTests.h"

#include "lib/catalog/TestNames.h"
#include "lib/model/ast/MacroArguments.h"
#include "lib/model/source/RawTokens.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

/// The tokens of \p Code, with one space after each.
static std::string tokensOf(StringRef Code) {
  std::string Key;
  for (RawTokens Tokens(Code); Tokens.next();)
    (Key += Tokens.text()) += ' ';
  return Key;
}

/// Equal for blocks that do the same. Empty if the text does not tell, as when
/// the code asks for the name of its test, or leaves something to the next one.
static std::string keyOf(const Node &Block) {
  if (!Block.as<CompoundStmt>() || Block.location().isMacroID() ||
      !effectsWithin(Block).canFail() ||
      !effectsWithin(Block).has(Effect::CallsSubject))
    return "";
  const SourceManager &SM = Block.ast().getSourceManager();
  std::string Key;
  for (const Node &N : Block.all()) {
    // The text of a section is only its head.
    if (!N.Parent || !N.Parent->as<CompoundStmt>() ||
        !(N.Parent == &Block || N.Parent->Parent->has(Role::Section)))
      continue;
    const FunctionDecl *Callee = calleeOf(N.Code);
    const bool IsLabel =
        (prints(N) ||
         (Callee && Block.files().originOf(*Callee) == Origin::Framework &&
          !callOf(N.Code)->Arguments.empty() &&
          all_of(callOf(N.Code)->Arguments, stringOf))) &&
        !effectsWithin(N).has(Effect::CallsSubject);
    if (!IsLabel)
      Key += tokensOf(textOf(SM.getExpansionRange(N.range()).getAsRange(),
                             Block.ast())) +
             ';';
  }
  // Names may mean other things in another scope or configuration.
  for (const Node &N : Block.all()) {
    const ValueDecl *Named = declarationNamedBy(N.Code);
    const auto *Global = dyn_cast_or_null<VarDecl>(Named);
    if (N.as<SourceLocExpr>() ||
        (N.as<PredefinedExpr>() && !N.above(Role::Assertion)))
      return "";
    if ((Global && Global->hasGlobalStorage() && !Global->isStaticLocal() &&
         accessOf(N).changesValue() && !N.findAbove(prints) &&
         !N.location().isMacroID()) ||
        (Named && Block.files().originOf(*Named) == Origin::Framework &&
         namesRunningTest(identifierOf(Named))))
      return "";
    if (Named && !isLocal(Named) && !(Global && Global->isLocalVarDecl()) &&
        !Named->getDeclContext()->isFunctionOrMethod())
      Key += utohexstr(reinterpret_cast<uintptr_t>(Named->getCanonicalDecl()));
    // A macro may have been defined anew, or give the line.
    else if (N.expr() && N.children().empty() && N.Is != ArgumentUse::Message &&
             isFromMacro(N.location(), N.ast()))
      Key += stringOf(N.expr()).value_or("").str() +
             itostr(constantOf(N.expr(), N.ast()).value_or(0));
    // What only the tree has, as the code of a section under an `if`.
    else if (N.children().empty() && N.above(Role::Section) &&
             !N.findAbove(prints))
      Key += N.text();
  }
  return Block.hasDirective() ? "" : Key;
}

/// What surrounds the code of \p T: its macro but for its own name, its
/// fixture, and its set-up.
static std::string settingOf(const Test &T) {
  const Function &F = *T.Body;
  std::string Key;
  raw_string_ostream Out(Key);
  const CXXRecordDecl *Class = F.parentClass();
  // A macro makes a class for each test, which only inherits.
  if (Class && Class->getLocation().isMacroID())
    for (const CXXBaseSpecifier &Base : Class->bases())
      Out << Base.getType().getCanonicalType().getAsOpaquePtr();
  else
    Out << Class;
  for (const FunctionDecl *Hook :
       concat<const FunctionDecl *const>(T.SetUps, T.TearDowns))
    Out << Hook->getCanonicalDecl();
  const std::vector<MacroArgument> Arguments = argumentsAt(T.Start, F.ast());
  for (const MacroArgument &Argument : Arguments)
    if (Argument.name() != T.OwnName && !Argument.String)
      Out << Argument.Tokens << ',';
  Out << identifierAt(T.Start, F.ast().getSourceManager()) << T.IsJudged
      << T.MustFail << T.MayFail
      << F.declaration()
             .getDeclContext()
             ->getEnclosingNamespaceContext()
             ->getPrimaryContext();
  return Out.str();
}

std::vector<Duplicate> copiedTests(Model &M) {
  std::vector<Duplicate> Found;
  StringMap<const Node *> Seen;
  for (const Test &T : M.tests()) {
    const Function &F = *T.Body;
    const Node *Body = F.root().firstChild();
    const FunctionDecl *D = F.declaration().getAsFunction();
    // Each registration of a test with a parameter may give it other data, and
    // a set-up of its own that is not followed.
    if (T.IsDisabled || T.HasUnknownFixture || !Body ||
        any_of(D->parameters(),
               [&](const ParmVarDecl *P) {
                 return any_of(F.mentionsOf(P), [](const Node *N) {
                   return !N->Parent->as<ExplicitCastExpr>() ||
                          !isDiscarded(*N->Parent);
                 });
               }) ||
        (T.IsByName && M.mentionsOf(F).size() > 1))
      continue;
    if (const std::string Key = keyOf(*Body); !Key.empty())
      if (const auto [Earlier, IsNew] =
              Seen.try_emplace(Key + settingOf(T), &F.root());
          !IsNew)
        Found.push_back({&F.root(), std::exchange(Earlier->second, &F.root())});
  }
  return Found;
}

/// Equal for registrations of one function with the same data and fixture.
static std::string keyOfRegistration(const Node &N) {
  std::string Key;
  bool HasName = false;
  for (RawTokens Tokens(N.text()); Tokens.next();)
    if (!Tokens.is(tok::string_literal) || std::exchange(HasName, true))
      (Key += Tokens.text()) += ' ';
  return N.location().isFileID() &&
                 all_of(N.all(),
                        [](const Node &Part) {
                          return !variableOf(Part.Code) ||
                                 !Part.Parent->as<ArraySubscriptExpr>();
                        })
             ? Key
             : "";
}

/// The one row of the table \p List that repeats another.
static void addRepeatedRow(const Node &List, std::vector<Duplicate> &Found) {
  const SmallVector<const Node *> Rows = List.children();
  const RecordDecl *Row =
      Rows.size() >= 3 && List.expr()->getType()->isArrayType() &&
              Rows.front()->as<InitListExpr>()
          ? Rows.front()->expr()->getType()->getAsRecordDecl()
          : nullptr;
  // The rows of a struct of the subject's are data, which may well repeat.
  if (!Row || List.files().originOf(*Row) != Origin::TestCode ||
      Rows.front()->as<InitListExpr>()->getNumInits() < 2 ||
      List.hasDirective())
    return;
  StringMap<const Node *> Seen;
  SmallVector<Duplicate, 1> Repeats;
  for (const Node *Each : Rows)
    if (const Node *Original =
            std::exchange(Seen[tokensOf(Each->text())], Each))
      Repeats.push_back({Each, Original});
  if (Repeats.size() == 1 && Repeats.front().Copy->location().isFileID() &&
      Repeats.front().Original->End == Repeats.front().Copy &&
      Repeats.front().Copy->holds<clang::StringLiteral>())
    Found.push_back(Repeats.front());
}

std::vector<Duplicate> copiedParts(const Function &F) {
  std::vector<Duplicate> Found;
  std::map<std::pair<const Node *, std::string>, const Node *> Seen;
  // Between two of them, other code may change what they mean.
  DenseMap<const Node *, const Node *> Runs;
  for (const Node &N : F.root().all()) {
    if (N.IsDead)
      continue;
    if (N.as<InitListExpr>())
      addRepeatedRow(N, Found);
    if (!N.has(Role::Registration) && !(N.has(Role::Section) && N.firstChild()))
      continue;
    const std::string Key = N.has(Role::Section) ? keyOf(*N.children().back())
                                                 : keyOfRegistration(N);
    const Node *Before = N.previous();
    const Node *&Run = Runs[N.Parent];
    if (!Before || !Before->Use || Before->Use->spec().Is != N.Use->spec().Is)
      Run = &N;
    const Node *Original = std::exchange(Seen[{Run, Key}], &N);
    if (Original && !Key.empty() &&
        !hasDirectiveIn({Original->location(), N.location()}, F.unit()))
      Found.push_back({&N, Original});
  }
  return Found;
}

} // namespace vacuity
