// Finds skipped and disabled tests that give no reason.

#include "checks/Check.h"
#include "lib/catalog/TestNames.h"
#include "lib/model/Reach.h"
#include "lib/suppression/Reason.h"

#include "llvm/ADT/StringExtras.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

namespace {
class UnexplainedSkipCheck : public Check {
public:
  using Check::Check;
  void checkTestCode(const Function &F) override;
  bool isSureOf(const Function & /*F*/) override { return true; }
  void checkTest(const Test &T) override;

private:
  void addComments(SourceLocation First, SourceLocation Last,
                   std::vector<StringRef> &Said);
  std::vector<StringRef> commentsAround(const Node &Skip);
  void judge(Finding Found, StringRef Subject, ArrayRef<StringRef> Said,
             StringRef Remedy);

  std::vector<std::string> Allowed = splitList(option("AllowedReasons"));
};
} // namespace

void UnexplainedSkipCheck::addComments(SourceLocation First,
                                       SourceLocation Last,
                                       std::vector<StringRef> &Said) {
  const SourceManager &SM = session().ast().getSourceManager();
  const auto [File, Offset] = SM.getDecomposedLoc(First);
  if (File == SM.getFileID(Last))
    append_range(Said, session().reporter().commentsOf(File).commentsNear(
                           Offset, SM.getFileOffset(Last)));
}

std::vector<StringRef> UnexplainedSkipCheck::commentsAround(const Node &Skip) {
  const SourceManager &SM = Skip.ast().getSourceManager();
  // A comment on a branch that does nothing but skip is about the skip.
  const Node *Statement = &Skip;
  const auto IsOnlySkip = [](const Node &Block) {
    return none_of(Block.all(),
                   [](const Node &N) { return N.has(Role::Assertion); }) &&
           Block.children().size() <= 3;
  };
  if (Skip.Parent->as<CompoundStmt>() && IsOnlySkip(*Skip.Parent))
    Statement = Skip.Parent;
  if (Statement->Parent->as<IfStmt>() || Statement->Parent->as<CXXCatchStmt>())
    Statement = Statement->Parent;

  std::vector<StringRef> Said;
  const SourceLocation End = SM.getExpansionRange(Skip.range()).getEnd();
  addComments(SM.getFileLoc(Statement->location()), End, Said);
  if (const Test *T = Skip.Owner->AsTest; T && &Skip == &Skip.Owner->root() + 2)
    addComments(SM.getFileLoc(T->Start), End, Said);
  // Nothing after it in its block runs, so a comment just below is about it
  // too.
  if (Skip.Parent->as<CompoundStmt>()) {
    const SourceLocation Next = SM.getExpansionLoc(
        Skip.End == Skip.Parent->End ? Skip.Parent->range().getEnd()
                                     : Skip.End->location());
    const unsigned Line = SM.getSpellingLineNumber(End) + 1;
    if (SM.getSpellingLineNumber(Next) > Line)
      addComments(End, SM.translateLineCol(SM.getFileID(End), Line, 1), Said);
  }
  // A project's own macro may say why where it is defined.
  if (const SourceLocation Spelled = SM.getSpellingLoc(Skip.location());
      Spelled != SM.getFileLoc(Skip.location())) {
    const auto [File, Offset] = SM.getDecomposedLoc(Spelled);
    const auto [First, Last] =
        session().reporter().commentsOf(File).logicalLine(Offset);
    addComments(SM.getComposedLoc(File, First), SM.getComposedLoc(File, Last),
                Said);
  }
  return Said;
}

void UnexplainedSkipCheck::judge(Finding Found, StringRef Subject,
                                 ArrayRef<StringRef> Said, StringRef Remedy) {
  const auto IsReason = [&](StringRef Text) {
    return isReason(Text, name(), /*Words=*/1);
  };
  const auto IsAllowed = [&](StringRef Text) {
    return any_of(Allowed, [&](StringRef Prefix) {
      return Text.ltrim().starts_with(Prefix);
    });
  };
  if (Allowed.empty() ? any_of(Said, IsReason) : any_of(Said, IsAllowed))
    return;
  const char *Fault =
      any_of(Said, IsReason)
          ? "for a reason that is not on the allowed list"
          : "with no reason, so nobody can tell when it should run again";
  Found.Message = formatv("{0} {1}", Subject, Fault);
  Found.note(Found.Location,
             Allowed.empty()
                 ? Remedy.str()
                 : "start the reason with one of: " + join(Allowed, "; "));
  report(std::move(Found));
}

void UnexplainedSkipCheck::checkTestCode(const Function &F) {
  for (const Node *Skip : F.find(Role::Skip)) {
    std::vector<StringRef> Said = commentsAround(*Skip);
    // Where a skip takes no message, one is printed just before.
    SmallVector<const Node *> Parts = Skip->children();
    for (const Node *Earlier : Skip->Parent->children())
      if (Earlier->End == Skip && !Skip->Parent->as<IfStmt>() &&
          prints(*Earlier))
        for (const Node &Part : Earlier->all())
          if (stringOf(Part.expr()))
            Parts.push_back(&Part);
    const bool IsComputed = any_of(Parts, [&](const Node *Part) {
      return !stringOf(Part->expr()) &&
             (Allowed.empty() || Part == Parts.front());
    });
    if (IsComputed)
      continue;
    for (const Node *Part :
         ArrayRef(Parts).take_front(Allowed.empty() ? Parts.size() : 1))
      Said.push_back(*stringOf(Part->expr()));

    const StringRef Advice = Skip->Use->spec().Owner->SkipAdvice;
    judge(
        finding(*Skip, ""), quoteMacro(*Skip) + " skips the test", Said,
        Advice.contains('"')
            ? formatv("write '{0}', or say why in a comment next to it", Advice)
                  .str()
            : "say why in a comment next to it");
  }
}

void UnexplainedSkipCheck::checkTest(const Test &T) {
  if (!T.IsDisabled || T.IsDescribed)
    return;
  const SourceManager &SM = session().ast().getSourceManager();
  const Node &Body = *(&T.Body->root() + 1);
  std::vector<StringRef> Said;
  const SourceLocation Opening = SM.getExpansionLoc(Body.location());
  addComments(T.Start, Opening, Said);
  // A comment that opens the body.
  const SourceLocation Inside =
      Body.End == &Body + 1 ? Body.range().getEnd() : (&Body + 1)->location();
  if (const SourceLocation Next = SM.getExpansionLoc(Inside);
      SM.getSpellingLineNumber(Next) > SM.getSpellingLineNumber(Opening))
    addComments(Opening,
                Next.getLocWithOffset(
                    -static_cast<int>(SM.getSpellingColumnNumber(Next))),
                Said);
  // Further away, a remark must be about the trouble to count.
  std::vector<StringRef> Remarks;
  addComments(Opening, SM.getExpansionLoc(Body.range().getEnd()), Remarks);
  for (const Node *Failure : T.Body->find(Role::Fail))
    for (const Node *Part : Failure->children())
      Remarks.push_back(stringOf(Part->expr()).value_or(""));
  for (const CXXRecordDecl *Fixture : withBases(T.Body->parentClass()))
    if (Fixture->getBeginLoc().isFileID() &&
        session().sources().originOf(*Fixture) == Origin::TestCode)
      addComments(Fixture->getBeginLoc(), Fixture->getBeginLoc(),
                  matchesPattern(T.Owner->Disabled, identifierOf(Fixture))
                      ? Said
                      : Remarks);
  copy_if(Remarks, std::back_inserter(Said), speaksOfDisabling);
  judge(finding(T, ""), "test " + quote(T.Name) + " is disabled", Said,
        "say why in a comment above it");
}

std::unique_ptr<Check> createUnexplainedSkipCheck(const CheckSetup &Setup) {
  return std::make_unique<UnexplainedSkipCheck>(Setup);
}

} // namespace vacuity
