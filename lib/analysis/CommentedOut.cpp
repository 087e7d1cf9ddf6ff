#include "lib/analysis/CommentedOut.h"

#include "lib/catalog/Reason.h"
#include "lib/catalog/TestNames.h"
#include "lib/model/source/Configurations.h"
#include "lib/suppression/NoLint.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

bool spellsMacro(StringRef Line, Role Wanted, SourceModel &Unit) {
  const StringRef Name =
      Line.take_while([](char C) { return isAlnum(C) || C == '_'; });
  if (Name.empty() || !Line.drop_front(Name.size()).ltrim().starts_with("("))
    return false;
  const auto Has = [&](const Framework *Table) {
    const Macro *Known = Table->findMacro(Name);
    return Known && (Known->Is == Wanted ||
                     (Known->Is == Role::Mock && Wanted == Role::Assertion));
  };
  if (Has(&plainProgram()) || any_of(Unit.files().includedFrameworks(), Has))
    return true;
  if (Wanted != Role::Assertion)
    return Unit.options().TestMacros.matches(Name);
  return Unit.options().AssertionMacros.matches(Name) ||
         (Unit.files().definesMacro(Name) && namesJudge(Name));
}

/// Whether \p Line is words, and no code.
static bool isProse(StringRef Line) {
  return !Line.empty() && !StringRef(";{},(").contains(Line.back()) &&
         !Line.starts_with("#") &&
         !(Line.back() == ')' &&
           Line.split('(').first.rtrim().count(' ') < 2) &&
         !Line.contains(");");
}

/// Adds the first assertion or test in \p Block, unless the block or \p Beside
/// states a reason.
static void judge(StringRef Block, StringRef Text, ArrayRef<StringRef> Beside,
                  bool IsComment, Model &M, std::vector<SwitchedOff> &Found) {
  std::optional<SwitchedOff> First;
  std::string Said = join(Beside, " ");
  for (const StringRef Whole : split(Block, '\n')) {
    const StringRef Line =
        Whole.trim(IsComment ? StringRef("/* \t\r") : StringRef(" \t\r"));
    const auto [Code, Remark] = Line.split("//");
    const bool IsTest = spellsMacro(Line, Role::Test, M);
    if (!First && (IsTest || spellsMacro(Line, Role::Assertion, M)) &&
        !isProse(Code.split("/*").first.rtrim()))
      First = {size_t(Line.begin() - Text.begin()), Line, IsTest};
    else if (isProse(Code.rtrim()) && (IsComment || Line.starts_with("/*")))
      (Said += ' ') += Line;
    (Said += ' ') += Remark;
  }
  // A suppression's reason is judged by the reporter.
  // With no semicolon it describes an assertion, and is none.
  if (First && Block.contains(';') &&
      !isReason(StringRef(Said).split(NoLint::Keyword).first, ""))
    Found.push_back(*First);
}

std::vector<SwitchedOff> switchedOffBlocks(Model &M,
                                           const FileComments &Comments) {
  const StringRef Text = Comments.text();
  std::vector<SwitchedOff> Found;
  std::vector<ConditionalBlock> Off;
  const std::vector<ConditionalBlock> Blocks = conditionalBlocks(Text);
  for (const ConditionalBlock &Block : reverse(Blocks))
    if (!Block.HasElse && Block.IsIfZero &&
        (Off.empty() || Block.End < Off.back().Begin)) {
      Off.push_back(Block);
      judge(Text.slice(Block.Begin, Block.End), Text,
            Comments.commentsNear(Block.Begin, Block.Begin),
            /*IsComment=*/false, M, Found);
    }

  // Comments with only white space between them are one block.
  const ArrayRef<FileComments::Comment> All = Comments.comments();
  for (size_t First = 0, Last = 0; First < All.size(); First = ++Last) {
    while (Last + 1 < All.size() &&
           Text.slice(All[Last].End, All[Last + 1].Offset).trim().empty())
      ++Last;
    const size_t Begin = All[First].Offset;
    const StringRef Before = Text.take_front(Begin).rtrim(" \t");
    // After code, it may show what that code stands for.
    if ((Before.empty() || Before.ends_with("\n") || First != Last) &&
        none_of(Off, [&](const ConditionalBlock &Block) {
          return Block.Begin < Begin && Begin < Block.End;
        }))
      judge(Text.slice(Begin, All[Last].End), Text, {}, /*IsComment=*/true, M,
            Found);
  }
  return Found;
}

} // namespace vacuity
