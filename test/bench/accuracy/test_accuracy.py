"""Tests of the measuring tools, on sources written here."""

import contextlib
import io
import json
import random
import shutil
import tempfile
import unittest
from pathlib import Path
from unittest import mock

import mutator
import peers
import recall
import runs
import sampling
import store
from analyse import Analyser, Finding, Result
from corpus import Corpus, Unit, portable_flags, write_database
from projects import Project, select
from sites import TestFile
from source import Source, Span


def names(text, framework):
    source = Source(text, framework)
    return [source.text_of(test.name) for test in source.tests]


def mutate(operator, body, prelude="", framework="gtest", head="TEST(A, B)"):
    """The mutated body with its spaces folded, or None if it is no site."""
    source = Source(f"{prelude}\n{head} {{\n{body}\n}}\n", framework)
    for candidate in mutator.find_candidates(TestFile(source, [], True), random.Random(0)):
        if candidate.operator.name == operator:
            text = mutator.apply(source.text, candidate.edits)
            return " ".join(text.partition(head)[2].split())
    return None


def finding(line, check="vacuity-x", message="m"):
    return Finding("a.cc", line, 1, check, message)


class SourceTest(unittest.TestCase):
    def test_counts_only_tests_that_are_code(self):
        text = ('// TEST(A, Comment) {}\n#define M \\\n TEST(A, Macro) {}\n'
                'auto s = R"(\nTEST(A, Raw) {}\n)";\nTEST(A, Real) { f("}", \'}\', 1\'000); }\nTEST_F(A, Next) {}')
        self.assertEqual(names(text, "gtest"), ["Real", "Next"])

    def test_counts_only_registered_functions(self):
        text = "static void\none(void) {}\nvoid helper(void) {}\nint main() { RUN_TEST(one); }"
        self.assertEqual(names(text, "unity"), ["one"])

    def test_keeps_compound_statements_whole(self):
        parts = ["if (a) b(); else { c(); }", "try { d(); } catch (...) {}", "auto f = [] { e(); };",
                 "SECTION(x) { g(); }"]
        source = Source(" ".join(parts), "")
        self.assertEqual([source.text_of(s) for s in source.statements(Span(0, len(source.text)))], parts)


class OperatorTest(unittest.TestCase):
    def test_drops_verdicts_and_their_messages(self):
        self.assertEqual(mutate("drop-verdicts", 'EXPECT_EQ(1, f()) << "x;";'), "{ (void)(1, f()); }")

    def test_keeps_verdicts_where_something_else_might_assert(self):
        for prelude, statement in [("void verify() {}", "verify();"), ("struct Probe {};", "Probe p;"),
                                   ("", "EXPECT_CALL(m, f());"), ("", "if (g()) throw 1;"),
                                   ("", "static_assert(N);")]:
            with self.subTest(statement):
                self.assertIsNone(mutate("drop-verdicts", statement + "EXPECT_TRUE(f());", prelude))

    def test_returns_early_only_where_tear_down_is_quiet(self):
        def with_tear_down(code):
            return mutate("return-first", "EXPECT_TRUE(f());", f"struct A {{ void TearDown() {{ {code} }} }};",
                          head="TEST_F(A, B)")
        self.assertEqual(with_tear_down("g();"), "{ return; EXPECT_TRUE(f()); }")
        self.assertIsNone(with_tear_down("EXPECT_TRUE(g());"))

    def test_compares_integers_with_themselves_but_not_floats(self):
        self.assertEqual(mutate("compare-with-itself", "int n = f(); EXPECT_EQ(2, n);"),
                         "{ int n = f(); EXPECT_EQ(n, n); }")
        self.assertIsNone(mutate("compare-with-itself", "double n = f(); EXPECT_EQ(2, n);"))

    def test_widens_an_expectation_unless_its_neighbour_pins_it(self):
        def widen(rest):
            return mutate("any-throw", "CHECK_THROWS_AS(f(), E);" + rest, "", "catch2", 'TEST_CASE("a")')
        self.assertEqual(widen(""), "{ CHECK_THROWS(f()); }")
        self.assertIsNone(widen('CHECK_THROWS_WITH(f(), "x");'))

    def test_unpins_a_status_unless_it_is_asked_again(self):
        body = "ASSERT_TRUE(s.IsNotFound());"
        self.assertEqual(mutate("status-to-not-ok", body), "{ EXPECT_TRUE(!s.ok()); }")
        self.assertIsNone(mutate("status-to-not-ok", body + 'EXPECT_EQ("x", s.ToString());'))

    def test_weakens_a_written_out_try(self):
        body = "EXPECT_TRUE(g()); try { f(); FAIL(); } catch (const E &e) { %s }"
        self.assertEqual(mutate("remove-fail", body % "EXPECT_EQ(1, e.code());"),
                         "{ EXPECT_TRUE(g()); try { f(); } catch (const E &e) { EXPECT_EQ(1, e.code()); } }")
        self.assertEqual(mutate("widen-catch", body % ""), "{ EXPECT_TRUE(g()); try { f(); FAIL(); } catch (...) { } }")

    def test_skips_only_where_no_comment_could_be_the_reason(self):
        self.assertEqual(mutate("skip-first", "EXPECT_TRUE(f());"), "{ GTEST_SKIP(); EXPECT_TRUE(f()); }")
        self.assertIsNone(mutate("skip-first", "EXPECT_TRUE(f());", "// Needs a disk."))

    def test_edits_leave_lines_where_they_were(self):
        self.assertEqual(mutator.apply("a(\n1);\nb();", [(Span(0, 6), ";")]), ";\n\nb();")


class FolderTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.corpus = Corpus(self.folder)
        self.output = self.enterContext(contextlib.redirect_stdout(io.StringIO()))

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    @unittest.skipUnless(shutil.which("clang-22"), "the mutator compiles with clang-22")
    def test_plants_in_a_copy_and_drops_what_does_not_compile(self):
        project = Project("p", "assert", "*.c")
        # The second test hides every name that a seed operator calls.
        text = ("#include <assert.h>\nint f(void);\nvoid test_a(void) { assert(f()); }\n"
                "void test_b(int srand, int srandom, int srand48) { assert(f()); }\n")
        file = self.write("src/p/test.c", text)
        write_database(self.corpus.database(project), [Unit(file, file.parent, ())])
        seeding = [o for o in mutator.OPERATORS if o.name == "seed"]
        self.enterContext(mock.patch.object(mutator, "OPERATORS", seeding))
        mutants = mutator.Mutants(self.corpus, "m")
        mutants.plant([project], 2, 1, 1)
        self.assertEqual([(m.first, m.changed) for m in mutants.load()], [(4, [4])])
        self.assertIn("{ srand", (mutants.copy.root(project) / "test.c").read_text().split("\n")[3])
        self.assertEqual(file.read_text(), text)

    def analyse(self, script, files=("a.cc",)):
        self.write("bin/vacuity", "#!/bin/sh\n" + script).chmod(0o755)
        return Analyser(self.folder, seconds=10).run(self.folder, self.folder, list(files))

    def test_blames_the_file_that_crashes_and_keeps_the_rest(self):
        report = json.dumps({"findings": [vars(finding(3))], "analysed": {"tests": 2}, "not_analysed": []})
        result = self.analyse(f"case \"$*\" in *b.cc*) exit 139;; esac; echo '{report}'", ["a.cc", "b.cc"])
        self.assertEqual([(p.kind, p.file) for p in result.problems], [("crash", "b.cc")])
        self.assertEqual((result.findings, result.tests), ([finding(3)], {"a.cc": 2}))

    def test_no_report_is_a_problem(self):
        self.assertEqual([p.kind for p in self.analyse("exit 0").problems], ["not analysed"])

    def test_stops_a_hang(self):
        self.write("bin/vacuity", "#!/bin/sh\nsleep 600").chmod(0o755)
        result = Analyser(self.folder, seconds=0.05).run(self.folder, self.folder, ["a.cc"])
        self.assertEqual([p.kind for p in result.problems], ["hang"])

    def test_recall_needs_the_right_check_in_a_clean_test(self):
        mutants = mutator.Mutants(self.corpus, "m")
        planted = [mutator.Mutant("cjson", "unity", "a.cc", "vacuity-x", "o", n, n, [n]) for n in (2, 3, 4)]
        store.save(mutants.copy.folder / "mutants.json", {"mutants": list(map(vars, planted))})
        self.write("mutants/m/src/cjson/a.cc", "include\nfound\nmissed\nunclean\n")
        analyser = mock.Mock()
        analyser.run.side_effect = [Result([finding(3)]), Result([finding(2), finding(3, "vacuity-y"), finding(4)])]
        with contextlib.redirect_stderr(io.StringIO()):
            self.assertEqual(recall.measure(mutants, [], analyser), 0)
        self.assertIn(">    3 missed", self.output.getvalue())
        self.assertIn("found 1/2 (50.0%); 1 more", self.output.getvalue())

    def test_scores_labels_and_counts_unsure_against(self):
        self.write("src/p/a.cc", "one\ntwo\nthree\n")
        findings = [finding(1), finding(2), finding(3)]
        sampling.sample(self.corpus, {"p": Result(findings)}, "s", 40, 1, [])
        self.assertIn(">    2 two", (self.folder / "samples/s/vacuity-x.md").read_text())
        keys = [sampling.identify(("p", f)) for f in findings]
        self.write("samples/s/x.labels", f"{keys[0]} true yes\n{keys[1]} unsure hard\n")
        self.assertEqual(sampling.score(self.corpus, "s"), 2)
        self.assertIn("| vacuity-x | 1/2 (50.0%) | 0 | 1 | 1 |", self.output.getvalue())

    def test_refuses_a_label_that_it_cannot_place(self):
        for text, cause in [("k maybe", "expected"), ("z true", "no 'z'"), ("k true\nk false", "another label")]:
            with self.subTest(text), self.assertRaisesRegex(ValueError, cause):
                sampling.read_labels([self.write("x.labels", text)], {"k"})


class MeasureTest(unittest.TestCase):
    def test_draws_by_seed_and_leaves_out_what_was_seen(self):
        run = {"p": Result([finding(line) for line in range(50)])}
        first = sampling.draw(run, 30, 1, set())["vacuity-x"]
        self.assertEqual(first, sampling.draw(run, 30, 1, set())["vacuity-x"])
        self.assertNotEqual(first, sampling.draw(run, 30, 2, set())["vacuity-x"])
        rest = sampling.draw(run, 30, 1, set(map(sampling.identify, first)))["vacuity-x"]
        self.assertEqual((len(rest), len(set(first + rest))), (20, 50))

    def test_difference_ignores_rewording_and_absent_projects(self):
        old = {"p": Result([finding(1), finding(2)]), "q": Result([finding(9)])}
        new = {"p": Result([finding(2, message="other"), finding(3)])}
        self.assertEqual(runs.difference(old, new).split("\n"), [
            "+ p/a.cc:3:1: m [vacuity-x]", "- p/a.cc:1:1: m [vacuity-x]",
            "1 gained, 1 lost, in the 1 projects of both runs"])

    def test_peer_reports_are_new_and_on_changed_lines(self):
        mutant = mutator.Mutant("p", "gtest", "a.cc", "c", "o", 4, 9, [5])
        after = [finding(5, "old"), finding(5, "new"), finding(6, "elsewhere")]
        self.assertEqual(peers.new_reports(mutant, [finding(4, "old")], after), {"new"})

    def test_held_out_projects_come_only_when_asked_for(self):
        table = (Project("old", "gtest", ""), Project("new", "gtest", "", held_out=True))
        with mock.patch("projects.PROJECTS", table):
            self.assertEqual(select([], False), [table[0]])
            self.assertEqual(select([], True), list(table))
            self.assertEqual(select(["new"], False), [table[1]])

    def test_flags_lose_outputs_and_warnings(self):
        self.assertEqual(portable_flags("cc -DX -Werror -o a.o -c a.c".split(), "a.c"), ("-DX",))
