#include "lib/model/source/MacroOrigins.h"

#include "lib/model/ast/Declarations.h"
#include "lib/model/ast/Spelling.h"

#include "clang/AST/Expr.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

MacroOrigins::MacroOrigins(const SourceManager &SM, FileClassifier &Files,
                           const ModelOptions &Options)
    : SM(SM), Files(Files), Options(Options) {}

const Macro *MacroOrigins::specOf(SourceLocation Definition,
                                  SourceLocation NameLoc) {
  if (const auto Known = Specs.find(Definition); Known != Specs.end())
    return Known->second;
  // Pasted and stringified tokens are spelled in no file.
  if (!SM.getFileEntryRefForID(SM.getFileID(Definition)))
    return nullptr;

  const StringRef Name = identifierAt(NameLoc, SM);
  const Framework *Owner = Files.frameworkSpelling(Definition);
  const Macro *Spec = Owner ? Owner->findMacro(Name) : nullptr;
  if (!Owner && Files.originOf(Definition) == Origin::TestCode)
    for (const Framework *Candidate : allFrameworks())
      if (const Macro *Found = Candidate->findMacro(Name);
          Found && Found->isDistinctive())
        Spec = Found;
  const bool IsTest = Options.TestMacros.matches(Name);
  const bool Registers = Options.RegistrationMacros.matches(Name);
  if (!Spec && (IsTest || Registers || Options.AssertionMacros.matches(Name))) {
    auto &Entry = *Configured.try_emplace(Name).first;
    Entry.second = {Entry.first(), &plainProgram(),
                    IsTest      ? Role::Test
                    : Registers ? Role::Registration
                                : Role::Assertion,
                    Options.AssertionMacros.formOf(Name),
                    Registers ? "?" : "t"};
    Spec = &Entry.second;
  }
  return Specs[Definition] = Spec;
}

Expansion MacroOrigins::ownerOf(SourceLocation Loc) {
  // From the token outwards, until a file or a known expansion is reached.
  SmallVector<std::pair<FileID, Expansion>, 16> Chain;
  Expansion Owner;
  while (Loc.isMacroID()) {
    const auto [ID, Offset] = SM.getDecomposedLoc(Loc);
    if (const auto Known = Owners.find(ID); Known != Owners.end()) {
      Owner = Known->second;
      break;
    }
    const SrcMgr::ExpansionInfo Info = SM.getSLocEntry(ID).getExpansion();
    if (Info.isMacroArgExpansion()) {
      Chain.emplace_back(ID, Expansion());
      Loc = Info.getSpellingLoc().getLocWithOffset(Offset);
    } else {
      Loc = Info.getExpansionLocStart();
      Chain.emplace_back(ID,
                         Expansion{specOf(Info.getSpellingLoc(), Loc), Loc});
    }
  }
  for (const auto &[ID, Inner] : reverse(Chain)) {
    // A configured macro that wraps a framework's adds nothing to it.
    if (Inner && (!Owner || (Owner.Spec->Owner == &plainProgram() &&
                             Inner.Spec->Owner != &plainProgram())))
      Owner = Inner;
    Owners[ID] = Owner;
  }
  return Owner;
}

/// Each time that the token at \p Loc, or a macro that produced it, was given
/// to a macro: the parameter that took it, and where it stood as an argument.
static SmallVector<std::pair<SourceLocation, SourceLocation>, 8>
passingsOf(SourceLocation Loc, const SourceManager &SM) {
  SmallVector<std::pair<SourceLocation, SourceLocation>, 8> Passings;
  while (Loc.isMacroID()) {
    const auto [ID, Offset] = SM.getDecomposedLoc(Loc);
    const SrcMgr::ExpansionInfo Info = SM.getSLocEntry(ID).getExpansion();
    Loc = Info.getExpansionLocStart();
    if (Info.isMacroArgExpansion()) {
      Passings.emplace_back(Loc,
                            Info.getSpellingLoc().getLocWithOffset(Offset));
      Loc = Passings.back().second;
    }
  }
  return Passings;
}

bool MacroOrigins::isChosenByMacro(SourceLocation Loc, const Expansion &Use) {
  const SmallVector<StringRef> Wrappers = macrosBehind(Use.Name, SM);
  return any_of(passingsOf(Loc, SM), [&](const auto &Passing) {
    const SourceLocation Name =
        SM.getImmediateExpansionRange(Passing.first).getBegin();
    return !Files.frameworkSpelling(Passing.first) && Name != Use.Name &&
           !is_contained(Wrappers, identifierAt(Name, SM));
  });
}

SourceLocation MacroOrigins::asArgumentOf(const Expansion &Use,
                                          SourceLocation Loc) {
  SourceLocation Outermost;
  for (const auto &[Parameter, Argument] : passingsOf(Loc, SM))
    if (ownerOf(Parameter).Name == Use.Name)
      Outermost = Argument;
  return Outermost;
}

std::optional<Form> MacroOrigins::conditionOn(const Expansion &Use,
                                              SourceLocation Loc) {
  std::optional<Form> Found;
  if (Use.Spec->Owner->hasConditions())
    for (const auto &[Parameter, Argument] : passingsOf(Loc, SM))
      if (const Macro *Taker = Use.Spec->Owner->findMacro(identifierAt(
              SM.getImmediateExpansionRange(Parameter).getBegin(), SM));
          Taker && Taker->Is == Role::Condition)
        Found = Found ? Form::Opaque : Taker->Claims;
  return Found;
}

Expansion MacroOrigins::callAt(const Stmt &S) {
  const auto *Call = dyn_cast<CallExpr>(&S);
  const auto *List = dyn_cast<InitListExpr>(&S);
  const NamedDecl *Named = nullptr;
  if (Call)
    Named = Call->getDirectCallee();
  else if (List && !List->getType().isNull())
    Named = List->getType()->getAsRecordDecl();
  const Framework *Owner =
      Named ? Files.frameworkSpelling(Named->getLocation()) : nullptr;
  if (!Owner || Owner->Functions.empty() || S.getBeginLoc().isInvalid())
    return {};
  return {Owner->findFunction(qualifiedName(*Named)),
          Call ? Call->getCallee()->getEndLoc() : S.getBeginLoc()};
}

} // namespace vacuity
