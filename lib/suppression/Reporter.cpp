#include "lib/suppression/Reporter.h"

#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

const FileComments &Reporter::commentsOf(FileID File) {
  std::unique_ptr<FileComments> &Known = Files[File];
  if (!Known)
    Known = std::make_unique<FileComments>(SM.getBufferData(File), Language);
  return *Known;
}

bool Reporter::wasNeeded(const NoLint &Directive, StringRef Check) const {
  return Needed.count({&Directive, Check.str()}) != 0;
}

/// Looks for a directive with a reason that covers any of the offsets.
bool Reporter::suppress(const Finding &F, FileID File, size_t First,
                        size_t Last) {
  const FileComments &Comments = commentsOf(File);
  bool IsSuppressed = false;
  for (const NoLint &Directive : Comments.directives()) {
    if (Directive.Last < First || Last < Directive.First ||
        !Directive.namesInFull(F.Check))
      continue;
    Needed.emplace(&Directive, F.Check);
    const StringRef Reason = Comments.reasonOf(Directive);
    if (!IsSuppressed && isReason(Reason, F.Check, Rules.Reasons)) {
      Suppressed.push_back(
          {F, SM.getComposedLoc(File, Directive.Offset), Reason.str()});
      IsSuppressed = true;
    }
  }
  return IsSuppressed;
}

bool Reporter::wouldSuppress(SourceLocation Loc, StringRef Check) {
  const FileComments &Comments = commentsOf(SM.getFileID(Loc));
  return any_of(Comments.directives(), [&](const NoLint &Directive) {
    return Directive.covers(SM.getFileOffset(Loc)) &&
           Directive.namesInFull(Check) &&
           isReason(Comments.reasonOf(Directive), Check, Rules.Reasons);
  });
}

bool Reporter::suppressByMacro(const Finding &F, SourceLocation Loc) {
  while (Loc.isMacroID()) {
    // For an argument, this is where the macro's definition uses it.
    const bool IsArgument = SM.isMacroArgExpansion(Loc);
    const SourceLocation Outer = SM.getImmediateExpansionRange(Loc).getBegin();
    const auto [File, Offset] =
        SM.getDecomposedSpellingLoc(IsArgument ? Outer : Loc);
    if (SM.getFileEntryRefForID(File) &&
        !commentsOf(File).directives().empty()) {
      const auto [First, Last] = commentsOf(File).logicalLine(Offset);
      if (suppress(F, File, First, Last))
        return true;
    }
    Loc = IsArgument ? SM.getImmediateSpellingLoc(Loc) : Outer;
  }
  return false;
}

const NoLint *Reporter::directiveHiding(SourceLocation Loc, StringRef Check) {
  const auto [File, Offset] = SM.getDecomposedLoc(Loc);
  for (const NoLint &Directive :
       concat<const NoLint>(commentsOf(File).directives(),
                            commentsOf(File).directivesInClangTidy()))
    if (Directive.covers(Offset) && Directive.hides(Check))
      return &Directive;
  return nullptr;
}

void Reporter::exposeIfHidden(Finding &F) {
  const FileID File = SM.getFileID(F.Location);
  const std::string Remedy = formatv(
      "'// {0}({1}): <why, in {2} word{3} or more>'", NoLint::Keyword, F.Check,
      Rules.Reasons.Words, Rules.Reasons.Words == 1 ? "" : "s");
  if (const NoLint *Directive = directiveHiding(F.Location, F.Check)) {
    F.IsError = true;
    if (none_of(commentsOf(File).directives(),
                [&](const NoLint &Each) { return &Each == Directive; })) {
      F.note(SM.getComposedLoc(File, Directive->Offset),
             "this suppression is for another line, but clang-tidy would apply "
             "it here, as the lines end in CR; end them in LF or CRLF");
      return;
    }
    const std::string Fault =
        !commentsOf(File).commentAt(Directive->Offset) ? "is not in a comment"
        : Directive->namesInFull(F.Check)
            ? faultOfReason(commentsOf(File).reasonOf(*Directive), F.Check,
                            Rules.Reasons)
            : "does not name the check";
    F.note(SM.getComposedLoc(File, Directive->Offset),
           formatv("this suppression {0}; write {1}", Fault, Remedy));
  } else if (SM.isInSystemHeader(F.Location) ||
             (File == SM.getMainFileID() && !SM.isInMainFile(F.Location))) {
    F.IsError = true;
    F.note(F.Location, "a pragma or a line marker would hide this finding; to "
                       "suppress it, write " +
                           Remedy);
  }
}

std::string Reporter::bestReason(ArrayRef<StringRef> Said,
                                 StringRef Check) const {
  const auto *const Best = find_if(Said, [&](StringRef Text) {
    return isReason(Text, Check, Rules.Reasons);
  });
  return Best != Said.end() ? Best->str() : join(Said, " ");
}

void Reporter::report(Finding F) {
  const SourceLocation Original = F.Location;
  F.Location = SM.getFileLoc(Original);
  if (!Seen.emplace(F.Location, F.Check).second)
    return;
  for (Note &N : F.Notes)
    N.Location = SM.getFileLoc(N.Location);
  const SourceRange Code = F.Code.isValid() ? F.Code : SourceRange(Original);
  F.Code = {SM.getFileLoc(Code.getBegin()), SM.getFileLoc(Code.getEnd())};
  if (Lexer::makeFileCharRange(CharSourceRange::getTokenRange(Code), SM,
                               Language)
          .isInvalid() ||
      (Code.getEnd().isMacroID() && !SM.isMacroArgExpansion(Code.getEnd())))
    F.Code = SM.getExpansionRange(Code).getAsRange();
  if (!SM.isWrittenInSameFile(F.Code.getBegin(), F.Code.getEnd()))
    F.Code = F.Location;

  const auto [File, Offset] = SM.getDecomposedLoc(F.Location);
  // A suppression is not needed where other words say enough.
  if (!(F.isOnlyExcused() && isReason(*F.Excuse, F.Check, Rules.Reasons)) &&
      (suppress(F, File, Offset, Offset) || suppressByMacro(F, Original)))
    return;
  if (F.Excuse)
    Excused.emplace_back(F).AsWeakness.reset();
  if (F.isOnlyExcused() || (Rules.OnlyDefects && F.AsWeakness))
    return;
  exposeIfHidden(F);
  Shown.push_back(std::move(F));
}

} // namespace vacuity
