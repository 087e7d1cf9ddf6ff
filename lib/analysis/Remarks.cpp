#include "lib/analysis/Remarks.h"

#include "lib/catalog/TestNames.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

static void addComments(Reporter &Comments, const SourceManager &SM,
                        SourceLocation First, SourceLocation Last,
                        std::vector<StringRef> &Said) {
  const auto [File, Offset] = SM.getDecomposedLoc(First);
  if (File == SM.getFileID(Last))
    append_range(Said, Comments.commentsOf(File).commentsNear(
                           Offset, SM.getFileOffset(Last)));
}

/// The comments above \p T, even with an empty line between.
static std::vector<StringRef>
remarksAbove(const Decorated &T, const SourceManager &SM, Reporter &Comments) {
  const auto [File, Offset] = SM.getDecomposedLoc(SM.getFileLoc(T.Start));
  const FileComments &InFile = Comments.commentsOf(File);
  const StringRef Before = InFile.text().take_front(Offset).rtrim();
  const bool IsApart =
      InFile.text().slice(Before.size(), Offset).count('\n') == 2 &&
      InFile.commentAt(Before.size() - 1);
  const size_t Near = IsApart ? Before.size() - 1 : Offset;
  return InFile.commentsNear(Near, Near);
}

std::vector<StringRef> remarksAt(const Node &Statement, Reporter &Comments) {
  const SourceManager &SM = Statement.ast().getSourceManager();
  const auto [File, Offset] =
      SM.getDecomposedLoc(SM.getFileLoc(Statement.location()));
  return Comments.commentsOf(File).commentsNear(Offset, Offset);
}

std::vector<StringRef> wordsIn(const Node &Code, Reporter &Comments) {
  const SourceManager &SM = Code.ast().getSourceManager();
  std::vector<StringRef> Said;
  for (const Node &N : Code.all())
    if (const auto *Text = N.as<clang::StringLiteral>();
        Text && Text->getCharByteWidth() == 1)
      Said.push_back(Text->getString().trim());
  const CharSourceRange Range = SM.getExpansionRange(Code.range());
  addComments(Comments, SM, Range.getBegin(), Range.getEnd(), Said);
  return Said;
}

std::vector<StringRef> remarksOn(const Node &Skip, Reporter &Comments) {
  const SourceManager &SM = Skip.ast().getSourceManager();
  // A comment on a branch that does nothing but skip is about the skip.
  const Node *Statement = &Skip;
  const auto IsOnlySkip = [](const Node &Block) {
    return Block.unit().once(&Block, [&] {
      return !Block.holds(Role::Assertion) && Block.children().size() <= 3;
    });
  };
  if (Skip.Parent->as<CompoundStmt>() && IsOnlySkip(*Skip.Parent))
    Statement = Skip.Parent;
  if (Statement->Parent->as<IfStmt>() || Statement->Parent->as<CXXCatchStmt>())
    Statement = Statement->Parent;

  std::vector<StringRef> Said;
  const SourceLocation End = SM.getExpansionRange(Skip.range()).getEnd();
  addComments(Comments, SM, SM.getFileLoc(Statement->location()), End, Said);
  if (Statement->as<CXXCatchStmt>())
    append_range(Said, remarksAt(*Statement->Parent, Comments));
  if (const Test *T = Skip.Owner->AsTest;
      T && &Skip == Skip.Owner->root().firstChild()->firstChild())
    addComments(Comments, SM, SM.getFileLoc(T->Start), End, Said);
  else if (T)
    copy_if(remarksAbove(*T, SM, Comments), std::back_inserter(Said),
            speaksOfSkipping);
  // Nothing after it in its block runs, so a comment just below is about it
  // too.
  if (Skip.Parent->as<CompoundStmt>()) {
    const SourceLocation Next = SM.getExpansionLoc(
        Skip.next() ? Skip.next()->location() : Skip.Parent->range().getEnd());
    const unsigned Line = SM.getSpellingLineNumber(End) + 1;
    if (SM.getSpellingLineNumber(Next) > Line)
      addComments(Comments, SM, End,
                  SM.translateLineCol(SM.getFileID(End), Line, 1), Said);
  }
  // A project's own macro may say why where it is defined.
  if (const SourceLocation Spelled = SM.getSpellingLoc(Skip.location());
      Spelled != SM.getFileLoc(Skip.location())) {
    const auto [File, Offset] = SM.getDecomposedLoc(Spelled);
    const auto [First, Last] = Comments.commentsOf(File).logicalLine(Offset);
    addComments(Comments, SM, SM.getComposedLoc(File, First),
                SM.getComposedLoc(File, Last), Said);
  }
  return Said;
}

std::vector<StringRef> remarksOn(const Test &T, Reporter &Comments) {
  const SourceManager &SM = T.Body->ast().getSourceManager();
  const Node &Body = *T.Body->root().firstChild();
  std::vector<StringRef> Said;
  const SourceLocation Opening = SM.getExpansionLoc(Body.location());
  addComments(Comments, SM, T.Start, Opening, Said);
  // A comment that opens the body.
  const SourceLocation Inside =
      Body.firstChild() ? Body.firstChild()->location() : Body.range().getEnd();
  if (const SourceLocation Next = SM.getExpansionLoc(Inside);
      SM.getSpellingLineNumber(Next) > SM.getSpellingLineNumber(Opening))
    addComments(Comments, SM, Opening,
                Next.getLocWithOffset(
                    -static_cast<int>(SM.getSpellingColumnNumber(Next))),
                Said);
  // Further away, a remark must be about the trouble to count.
  std::vector<StringRef> Remarks = remarksAbove(T, SM, Comments);
  addComments(Comments, SM, Opening, SM.getExpansionLoc(Body.range().getEnd()),
              Remarks);
  for (const Node *Failure : T.Body->find(Role::Fail))
    for (const Node *Part : Failure->children())
      Remarks.push_back(stringOf(Part->expr()).value_or(""));
  for (const CXXRecordDecl *Fixture : withBases(T.Body->parentClass()))
    if (Fixture->getBeginLoc().isFileID() &&
        T.Body->files().originOf(*Fixture) == Origin::TestCode)
      addComments(Comments, SM, Fixture->getBeginLoc(), Fixture->getBeginLoc(),
                  T.Owner->Disabled.matches(identifierOf(Fixture)) ? Said
                                                                   : Remarks);
  // One remark may head a run of disabled tests.
  Model &M = modelOf(*T.Body);
  const auto &Headings = M.once(&M, [&] {
    DenseMap<const Test *, StringRef> ByTest;
    StringRef Heading;
    for (const Test &Each : M.tests()) {
      ByTest[&Each] = Heading = Each.IsDisabled || Each.MayFail ? Heading : "";
      for (const StringRef Remark : Each.IsDisabled
                                        ? remarksAbove(Each, SM, Comments)
                                        : std::vector<StringRef>())
        if (speaksOfSeveralTests(Remark) && speaksOfDisabling(Remark))
          Heading = Remark;
    }
    return ByTest;
  });
  Remarks.push_back(Headings.lookup(&T));
  copy_if(Remarks, std::back_inserter(Said), speaksOfDisabling);
  return Said;
}

std::vector<StringRef> remarksOn(const Suite &S, const SourceManager &SM,
                                 Reporter &Comments) {
  std::vector<StringRef> Said;
  addComments(Comments, SM, S.Start, S.NameLocation, Said);
  copy_if(remarksAbove(S, SM, Comments), std::back_inserter(Said),
          speaksOfDisabling);
  return Said;
}

} // namespace vacuity
