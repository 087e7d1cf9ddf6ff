// Fails on a public macro of an installed framework that its table neither
// classifies nor dismisses, so that a new release cannot slip past.

#include "lib/catalog/Framework.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

#include <gmock/gmock.h>

#include <set>

using namespace llvm;
using testing::ElementsAre;
using testing::IsEmpty;

namespace vacuity {
namespace {

struct Installed {
  const char *Name;
  const Framework &(*Table)();
  /// The folder of its headers, or its one header; empty if there is none.
  const char *Headers;
  /// How it names the macros that are not for users.
  const char *Private;
};

const Installed AllInstalled[] = {
    {"GoogleTest", googleTest, GTEST_HEADERS, "_$|INTERNAL"},
    {"GoogleMock", googleTest, GMOCK_HEADERS, "_$|INTERNAL|^GMOCK_PP_"},
    {"Catch2v2", catch2Version2, CATCH2_2_HEADERS, "INTERNAL"},
    {"Catch2v3", catch2, CATCH2_3_HEADERS, "INTERNAL"},
    {"doctest", doctest, DOCTEST_HEADERS, "_IMPL$"},
    {"BoostTest", boostTest, BOOST_TEST_HEADERS, "_IMPL(_EX)?$|^BOOST_TEST_I_"},
    {"cmocka", cmocka, CMOCKA_HEADERS, "^_"},
    {"cmocka2", cmocka, CMOCKA_2_HEADERS, "^_"},
    {"Qt5", qtTest, QT5_HEADERS, "_IMPL$|INTERNAL"},
    {"Qt6", qtTest, QT6_HEADERS, "_IMPL$|INTERNAL"},
    {"GLib", glib, GLIB_HEADERS, "^_"},
    {"Check", libcheck, CHECK_HEADERS, "^_"},
    {"CppUnit", cppUnit, CPPUNIT_HEADERS, "^_|_$|_IMPL$"},
    {"CUnit", cUnit, CUNIT_HEADERS, "_$"},
    {"CppUTest", cppUTest, CPPUTEST_HEADERS, "^_"},
    {"CppUTestExt", cppUTest, CPPUTEST_EXT_HEADERS, "^_"},
    {"Criterion", criterion, CRITERION_HEADERS,
     "_$|_impl$|^(CR|CRI|CRITERION|cri)_"},
    {"LightweightTest", boostLightweightTest, LIGHTWEIGHT_TEST_HEADERS,
     "_DETAIL_"},
    {"LightweightTestTraits", boostLightweightTest, LIGHTWEIGHT_TRAIT_HEADERS,
     "_DETAIL_"},
};

std::set<std::string> dismissedNames(const Framework &Table) {
  std::set<std::string> Names;
#define VACUITY_DISMISS(Owner, Patterns)                                       \
  if (Owner().Name == Table.Name)                                              \
    for (const std::string &Name : expandNames(Patterns))                      \
      Names.insert(Name);
#include "lib/catalog/Dismissed.def"
  return Names;
}

/// The macros in \p Text that take arguments, or are another name for one in
/// \p Table. Reading the text covers every platform and configuration at once.
std::set<std::string> definedMacros(StringRef Text, const Framework &Table) {
  const auto IsNamePart = [](char C) { return isAlnum(C) || C == '_'; };
  std::set<std::string> Names;
  for (StringRef Line : split(Text, '\n')) {
    Line = Line.ltrim();
    if (!Line.consume_front("#"))
      continue;
    Line = Line.ltrim();
    if (!Line.consume_front("define"))
      continue;
    const StringRef Name = Line.ltrim().take_while(IsNamePart);
    StringRef Rest = Line.ltrim().drop_front(Name.size());
    if (Rest.consume_front("(") || Table.findMacro(Rest.trim()))
      Names.insert(Name.str());
  }
  return Names;
}

std::set<std::string> unknownMacros(const std::set<std::string> &Defined,
                                    const Installed &Subject) {
  const std::set<std::string> Dismissed = dismissedNames(Subject.Table());
  const Regex Private(Subject.Private);
  std::set<std::string> Unknown;
  for (const std::string &Name : Defined)
    if (!Subject.Table().findMacro(Name) && Dismissed.count(Name) == 0 &&
        !Private.match(Name))
      Unknown.insert(Name);
  return Unknown;
}

std::vector<std::string> filesAt(StringRef Path) {
  if (!sys::fs::is_directory(Path))
    return {Path.str()};
  std::vector<std::string> Files;
  std::error_code Error;
  for (sys::fs::recursive_directory_iterator Entry(Path, Error), End;
       Entry != End && !Error; Entry.increment(Error))
    if (!sys::fs::is_directory(Entry->path()))
      Files.push_back(Entry->path());
  EXPECT_FALSE(Error) << Path.str() << ": " << Error.message();
  return Files;
}

class Coverage : public testing::TestWithParam<Installed> {};

TEST_P(Coverage, EveryPublicMacroIsClassifiedOrDismissed) {
  const Installed &Subject = GetParam();
  if (StringRef(Subject.Headers).empty())
    GTEST_SKIP() << Subject.Name << " is not installed";

  const Framework &Table = Subject.Table();
  bool SawClassified = false;
  for (const std::string &File : filesAt(Subject.Headers)) {
    SCOPED_TRACE(File);
    const auto Buffer = MemoryBuffer::getFile(File);
    ASSERT_TRUE(Buffer) << Buffer.getError().message();
    const auto Defined = definedMacros((*Buffer)->getBuffer(), Table);
    EXPECT_EQ(join(unknownMacros(Defined, Subject), " "), "")
        << "add these to the framework's table, or to Dismissed.def";
    if (any_of(Defined,
               [&](StringRef Name) { return Table.findMacro(Name); })) {
      SawClassified = true;
      EXPECT_TRUE(Table.ownsFile(File));
    }
  }
  EXPECT_TRUE(SawClassified);
}

TEST_P(Coverage, NoMacroIsBothClassifiedAndDismissed) {
  const Framework &Table = GetParam().Table();
  std::vector<std::string> Both;
  for (const std::string &Name : dismissedNames(Table))
    if (Table.findMacro(Name))
      Both.push_back(Name);
  EXPECT_THAT(Both, IsEmpty());
}

INSTANTIATE_TEST_SUITE_P(Frameworks, Coverage, testing::ValuesIn(AllInstalled),
                         [](const auto &Info) { return Info.param.Name; });

TEST(CoverageOfANewRelease, NoticesNewMacrosAndAliases) {
  const StringRef Header = "#define EXPECT_EQ(a, b) known\n"
                           "#define MATCHER(name, text) dismissed\n"
                           "#define GTEST_HELPER_(a) private\n"
                           "#define GTEST_HAS_TEETH (1)\n"
                           " #  define EXPECT_SOON(a) unknown\n"
                           "#define EXPECT_SAME EXPECT_EQ\n";
  EXPECT_THAT(
      unknownMacros(definedMacros(Header, googleTest()), AllInstalled[0]),
      ElementsAre("EXPECT_SAME", "EXPECT_SOON"));
}

} // namespace
} // namespace vacuity
