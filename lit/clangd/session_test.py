"""Edits files through the real vacuity-clangd, as an editor would."""

import os
import tempfile
import unittest
from pathlib import Path
from urllib.parse import unquote

import project
from lsp import Editor

HEAD = """\
#include "support.h"
#include <cstdlib>
"""
SUPPORT = """\
#include "dice.h"
#include <gtest/gtest.h>
inline void expectFair(int Roll) { EXPECT_LE(Roll, 6); }
struct Table : testing::Test {
  void TearDown() override { EXPECT_EQ(roll(), 1); }
};
"""
SEEDED = """\
TEST(Dice, Rolls) {
  srand(7);%s
  EXPECT_EQ(roll(), 4);
}
"""
FIXABLE = (
    SEEDED % "",
    'TEST(Dice, Env) {\n  setenv("DICE", "2", 1);\n  EXPECT_EQ(roll(), 4);\n}\n',
    'TEST(Dice, Locale) { setlocale(LC_ALL, "de"); EXPECT_EQ(roll(), 4); }\n',
    "TEST(Dice, Out) { std::stringbuf Heard; std::cout.rdbuf(&Heard); EXPECT_EQ(roll(), 4); }\n",
    'TEST(Dice, Throws) { try { roll(); } catch (std::range_error &E) { EXPECT_STREQ(E.what(), "a"); } }\n',
    "int main() { try { return RUN_ALL_TESTS(); } catch (...) {} }\nTEST(Dice, Rolls) { EXPECT_EQ(roll(), 4); }\n",
    '#include <string>\nstd::string name();\nTEST(Dice, Name) { EXPECT_TRUE(name().find("a")); }\n',
)
FIRST = HEAD.count("\n") + 1


def summary(diagnostics):
    return sorted((one["range"]["start"]["line"] + 1, one["code"], {1: "error", 2: "warning"}[one["severity"]])
                  for one in diagnostics if str(one.get("code")).startswith("vacuity-"))


class Session(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.root = Path(cls.enterClassContext(tempfile.TemporaryDirectory(prefix="vacuity é "))).resolve()
        files = {"test/dice_test.cpp": b"", "test/support.h": SUPPORT.encode(), "off/dice_test.c": b"",
                 "off/.clang-tidy": b"Checks: '-*'", "test/plain_test.c": b"", "src/dice.h": b"int roll();"}
        project.create(cls.root, files, {"Checks": "-*,vacuity-*,misc-redundant-expression"},
                       ["-isystem", os.environ["INCLUDE"]])
        cls.file = cls.root / "test/dice_test.cpp"
        cls.editor = cls.enterClassContext(Editor(Path(os.environ["CLANGD"]), cls.root))

    def type(self, text):
        return self.editor.show(self.file, HEAD + text)

    def test_a_finding_follows_the_edits(self):
        self.assertEqual(summary(self.type(SEEDED % "")), [(FIRST + 1, "vacuity-unrestored-seed", "warning")])
        self.assertEqual(summary(self.type("\n" + SEEDED % "")), [(FIRST + 2, "vacuity-unrestored-seed", "warning")])
        self.assertEqual(self.type((SEEDED % "").replace("srand(7);", "")), [])

    def test_the_range_is_on_the_users_code(self):
        line = "TEST(Dice, Same) { int R = roll(); EXPECT_EQ(R, R); }"
        (finding,) = [one for one in self.type(line) if one["code"] == "vacuity-tautology"]
        start, end = finding["range"]["start"], finding["range"]["end"]
        self.assertEqual((start["line"] + 1, end["line"] + 1), (FIRST, FIRST))
        self.assertRegex(line[start["character"]:end["character"]], r"^EXPECT_EQ(\(R, R\))?$")

    def test_notes_are_related_information(self):
        (finding,) = self.type(SEEDED % "")
        self.assertIn("ScopedSeed", " ".join(note["message"] for note in finding["relatedInformation"]))
        self.assertEqual({note["location"]["uri"] for note in finding["relatedInformation"]}, {self.file.as_uri()})

    def test_a_finding_links_to_its_page(self):
        (finding,) = self.type(SEEDED % "")
        page = Path(unquote(finding["codeDescription"]["href"].removeprefix("file://")))
        self.assertIn("vacuity-unrestored-seed", page.read_text().splitlines()[0])

    def test_a_quick_fix_mends_the_test(self):
        (finding,) = self.type("#include <vacuity/scoped_seed.h>\n" + SEEDED % "")
        fix, _ = self.editor.quick_fixes(self.file, finding)
        self.assertEqual(self.editor.apply(self.file, fix), [])
        self.assertIn("vacuity::ScopedSeed", self.editor.texts[self.file])

    def test_each_quick_fix_leaves_a_file_that_compiles(self):
        for body in FIXABLE:
            for choice in (0, 1):
                with self.subTest(body=body, choice=choice):
                    (finding,) = self.type(body)
                    left = self.editor.apply(self.file, self.editor.quick_fixes(self.file, finding)[choice])
                    self.assertEqual([(one["code"], one["severity"]) for one in left], [(finding["code"], 1)] * choice)

    def test_the_suppression_of_a_quick_fix_lacks_only_its_reason(self):
        for before in ("", "// The dice are loaded here.\n", "// NOLINTNEXTLINE(misc-redundant-expression)\n"):
            with self.subTest(before=before):
                (finding,) = self.type(f"{before}TEST(Dice, Rolls) {{ srand(7); EXPECT_EQ(roll(), 4); }}\n")
                (error,) = self.editor.apply(self.file, self.editor.quick_fixes(self.file, finding)[-1])
                self.assertEqual(error["severity"], 1)
                text = self.editor.texts[self.file].replace("seed): ", "seed): the only test here ")
                self.assertEqual(self.editor.show(self.file, text), [])

    def test_a_weakness_says_so(self):
        (weakness,) = self.type(SEEDED % "")
        (defect,) = self.type(SEEDED % "" + "TEST(Dice, Draws) { EXPECT_NE(roll(), rand()); }")
        self.assertEqual([("(weakness)" in one["message"], one["severity"]) for one in (weakness, defect)],
                         [(True, 2), (False, 2)])

    def test_a_suppression_is_an_error_until_it_has_a_reason(self):
        for rest in ("", "(vacuity-unrestored-seed)", "(vacuity-unrestored-seed): the"):
            found = self.type(SEEDED % f" // NOLINT{rest}")
            self.assertEqual(summary(found), [(FIRST + 1, "vacuity-unrestored-seed", "error")])
        self.assertEqual(self.type(SEEDED % " // NOLINT(vacuity-unrestored-seed): the only test in this program"), [])

    def test_a_suppression_above_the_includes_counts(self):
        text = ("// NOLINTBEGIN(vacuity-unrestored-seed)%s\n" + HEAD + SEEDED % ""
                + "// NOLINTEND(vacuity-unrestored-seed)\n")
        self.assertEqual(self.editor.show(self.file, text % ": the only test in this program"), [])
        self.assertEqual(summary(self.editor.show(self.file, text % "")),
                         [(FIRST + 2, "vacuity-unrestored-seed", "error")])

    def test_helpers_and_fixtures_in_headers_may_assert(self):
        found = self.type("TEST(Dice, Helper) { expectFair(roll()); }\n"
                          "TEST_F(Table, Fixture) { roll(); }\n"
                          "TEST(Dice, Nothing) { roll(); }\n")
        self.assertEqual(summary(found), [(FIRST + 2, "vacuity-no-assertion", "warning")])

    def test_a_half_typed_test_is_left_alone(self):
        empty = "TEST(Dice, Nothing) { roll(); }\n"
        whole = "TEST(Dice, Typing) { EXPECT_EQ(roll(), 4); }"
        for length in range(whole.index("{") + 3, len(whole) - 3, 2):
            for closing in ("", "\n}\n"):
                with self.subTest(typed=whole[:length] + closing):
                    found = summary(self.type(empty + whole[:length] + closing))
                    self.assertEqual([one for one in found if one[0] != FIRST], [])
        self.assertEqual(summary(self.type(empty + whole)), [(FIRST, "vacuity-no-assertion", "warning")])

    def test_an_open_header_is_checked_without_false_alarms(self):
        header = self.root / "test/support.h"
        self.assertEqual(self.editor.open(header), [])
        found = self.editor.show(header, SUPPORT + "inline void reseed() { srand(7); }\n")
        self.assertEqual(summary(found), [(SUPPORT.count("\n") + 1, "vacuity-unrestored-seed", "warning")])

    def test_the_nearest_clang_tidy_file_decides(self):
        text = ("#include <stdatomic.h>\n#include <stdlib.h>\n"
                "void test_roll(void) { srand(7); if (!rand()) abort(); }\n")
        self.assertEqual([one["code"] for one in self.editor.show(self.root / "test/plain_test.c", text)],
                         ["vacuity-unrestored-seed"])
        self.assertEqual(self.editor.show(self.root / "off/dice_test.c", text), [])

    def test_the_rest_of_clangd_is_there(self):
        (stock,) = self.type("auto Number = roll();\nbool same(int A) { return A && A; }\n")
        self.assertIn("clang.llvm.org", stock["codeDescription"]["href"])
        place = {"start": {"line": FIRST - 1, "character": 0}, "end": {"line": FIRST - 1, "character": 4}}
        actions = self.editor.request("textDocument/codeAction", textDocument={"uri": self.file.as_uri()},
                                      range=place, context={"diagnostics": []})
        self.assertIn("Replace with deduced type", [action["title"] for action in actions])


if __name__ == "__main__":
    unittest.main()
