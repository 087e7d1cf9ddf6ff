// In the texts here, @ stands for the directive's keyword, which clang-tidy
// would otherwise obey in this file.

#include "test/suppression/Invariants.h"

#include <gmock/gmock.h>

#include <random>

using namespace vacuity;
using testing::ElementsAre;
using testing::IsEmpty;

static constexpr const char *Check = "vacuity-tautology";

static std::string spelled(llvm::StringRef Text) {
  std::string Spelled;
  for (const char C : Text)
    Spelled += C == '@' ? NoLint::Keyword.str() : std::string(1, C);
  return Spelled;
}

/// Whether a warning at the ^ in \p Text would be hidden.
static bool isHidden(llvm::StringRef Marked) {
  const std::string Text = spelled(Marked);
  return llvm::any_of(parseNoLints(Text), [&](const NoLint &D) {
    return D.covers(Text.find('^')) && D.hides(Check);
  });
}

static std::string firstReason(llvm::StringRef Marked) {
  clang::LangOptions Language;
  Language.LineComment = true;
  const std::string Text = spelled(Marked);
  const FileComments File(Text, Language);
  return File.reasonOf(File.directives().at(0)).str();
}

TEST(NoLint, HidesWhatClangTidyHides) {
  for (const char *Text :
       {"^ // @", "^ // @ (other)", "^ // @(vac*)", "^ // @(other",
        "f(\"@\"); ^", "// @NEXTLINE\n^", "// @BEGIN(a, *)\n\n^\n// @END(a,*)"})
    EXPECT_TRUE(isHidden(Text)) << Text;
  for (const char *Text :
       {"^ // @()", "^ // @(other)", "^ // @(-*)", "^ // @S", "// @\n^",
        "// @NEXTLINE\n\n^", "// @BEGIN\n^", "// @BEGIN(*)\n^\n// @END"})
    EXPECT_FALSE(isHidden(Text)) << Text;
}

TEST(Reason, EndsWithItsLineOrComment) {
  EXPECT_EQ(firstReason("// @(x): it is so\r\nnext"), "it is so");
  EXPECT_EQ(firstReason("/* @(x) -- it is so */ code"), "it is so");
  EXPECT_EQ(firstReason("// @(x) @(y): it is so"), "");
  EXPECT_EQ(firstReason("f(\"@(x): it is so\");"), "");
}

TEST(Reason, IsThreeRealWordsOrAReference) {
  for (const char *Text :
       {"checks the operator", "always returns false", "see #12", "SHOP-412",
        "https://example.org/1", "проверка самого оператора",
        "例外の型は処理系ごとに異なる", "d\xE9j\xE0 v\xE9rifi\xE9 ailleurs"})
    EXPECT_TRUE(isReason(Text, Check)) << Text;
  for (const char *Text :
       {"", "two words", "TODO: fix later", "this is a false positive",
        "vacuity-tautology tautology here", "no no no", "1 2 3", "x y z",
        "误报", "🙂 🙂 🙂"})
    EXPECT_FALSE(isReason(Text, Check)) << Text;
}

TEST(Reason, IsNoMarkerPromiseOrLookAlike) {
  for (const char *Text :
       {"LCOV_EXCL_LINE", "clang-format on", "misc-redundant-expression",
        "TODO: add real assertions later", "TODO-1", "#0", "UTF-8"})
    EXPECT_FALSE(isReason(Text, Check)) << Text;
  for (const char *Text : {"UTF-8 and MAIL-204", "TODO: rounds badly on ARM",
                           "LCOV_EXCL_LINE only debuggers get here"})
    EXPECT_TRUE(isReason(Text, Check)) << Text;
}

TEST(Reason, MustMatchThePatternIfThereIsOne) {
  const ReasonRule Ticket{3, "MAIL-[0-9]+"};
  EXPECT_TRUE(isReason("see MAIL-204", Check, Ticket));
  EXPECT_FALSE(isReason("checks the operator", Check, Ticket));
}

TEST(FileComments, AreNearOnTheSameLineOrJustAbove) {
  clang::LangOptions Language;
  Language.LineComment = true;
  const std::string Text = "// far\n\n// above\nA; // beside\nB;\n";
  const FileComments File(Text, Language);
  EXPECT_THAT(File.commentsNear(Text.find('A'), Text.find('A')),
              ElementsAre("above", "beside"));
  EXPECT_THAT(File.commentsNear(Text.find('B'), Text.find('B')), IsEmpty());
}

TEST(FileComments, ReadAnyTextSoundly) {
  const std::vector<std::string> Pieces = {"@",
                                           "@BEGIN",
                                           "@END",
                                           "@NEXTLINE",
                                           "(",
                                           ")",
                                           Check,
                                           "*",
                                           ",",
                                           "//",
                                           "/*",
                                           "*/",
                                           "\"",
                                           "\n",
                                           "\r\n",
                                           "\\",
                                           " ",
                                           ": ",
                                           "three good words",
                                           "#define",
                                           "\xFF",
                                           "é",
                                           {'\0'}};
  std::mt19937 Engine(20240229);
  for (int Round = 0; Round < 3000; ++Round) {
    std::string Text;
    for (unsigned Count = Engine() % 16; Count > 0; --Count)
      Text += Pieces[Engine() % Pieces.size()];
    ASSERT_EQ(faultInReading(spelled(Text)), "") << Text;
  }
}
