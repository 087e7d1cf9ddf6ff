"""What the watch reports of a GoogleTest program, and what it does not."""

import json
from xml.etree import ElementTree

from programs import INPUTS, ProgramTest, compiled, sample

ACROSS_RUNS = "history shows that across runs it started from different states and ended in the same one"
TWINS = "Unseen.SeedsEngine:Unseen.Draws:Unseen.SeedsEngineAlike"
FAIL = {"VACUITY_SEED_WATCH": "fail"}


class ObservedCall(ProgramTest):
    def test_names_the_test_the_call_and_the_caller(self):
        run = self.watch("Pollutes.InALinkedLibrary")
        self.assertRegex(run.stderr, r"\Avacuity: Pollutes.InALinkedLibrary seeded rand/random: srand\(77\) was "
                         r"observed during this test, and the state was not put back "
                         r"\(called from libseeds.so\+0x[0-9a-f]+\)\n\Z")

    def test_seeding_with_the_state_that_the_process_starts_in(self):
        self.assert_reports(self.watch("First.SeedsWith*"), "First.SeedsWithTheStateItHad seeded rand/random: srand(1)")
        self.assert_reports(self.watch("First.SeedsRand48*"), "First.SeedsRand48WithTheStateItHad seeded drand48")

    def test_a_test_that_leaves_the_state_as_it_was_is_dropped(self):
        self.assert_reports(self.record("First.SeedsAndChangesNothing:Clean.Idle"))
        self.assertFalse(self.history.exists())
        self.assert_reports(self.watch("First.SeedsWith*:First.SeedsAnd*"), "First.SeedsWith", "First.SeedsAnd")

    def test_a_repeated_test_is_reported_once(self):
        self.assert_reports(self.watch("Pollutes.Srand:Innocent.*", "--gtest_repeat=5"), "Pollutes.Srand seeded")

    def test_clean_tests_are_silent_in_any_order_and_with_any_history(self):
        for seed in range(1, 9):
            self.assert_reports(self.record("Clean*-*Child", "--gtest_shuffle", f"--gtest_random_seed={seed}",
                                            "--gtest_repeat=3", **FAIL))

    def test_death_tests_in_a_new_process(self):
        run = self.record("CleanDeathTest.*:Pollutes.Srand", "--gtest_death_test_style=threadsafe",
                          SEED_IN_INITIALISER="1")
        self.assert_reports(run, "a static initialiser", "Pollutes.Srand seeded")


class OutsideTests(ProgramTest):
    def test_static_initialisers(self):
        self.assert_reports(
            self.watch("Clean.Draws", SEED_IN_INITIALISER="1", SEED_IN_LIBRARY_CONSTRUCTOR="1", **FAIL),
            "a static initialiser or main seeded rand/random outside any test: srand(5) was observed",
            "a static initialiser or main seeded drand48 outside any test: srand48(78) was observed", status=1)

    def test_environments(self):
        self.assert_reports(self.watch("Clean.Draws", SEED_IN_ENVIRONMENT="1", **FAIL),
                            "a global environment's SetUp seeded rand/random outside any test: srand(6)", status=1)
        self.assert_reports(self.watch("Clean.Draws", SEED_IN_ENVIRONMENT="1", GUARD_IN_ENVIRONMENT="1", **FAIL))

    def test_suites(self):
        self.assert_reports(self.watch("SeededSuite.*:LateSuite.*", **FAIL),
                            "SeededSuite::SetUpTestSuite seeded rand/random outside any test: srand(53)",
                            "LateSuite::TearDownTestSuite seeded drand48 outside any test: srand48(54)", status=1)

    def test_a_suite_that_seeds_an_engine(self):
        self.assert_reports(self.record("EngineSuite.*"))
        self.assert_reports(self.record("Clean.Draws:EngineSuite.*"),
                            f"EngineSuite::SetUpTestSuite seeded Engine outside any test: {ACROSS_RUNS}")

    def test_the_users_own_main(self):
        program = sample(compiled(INPUTS / "gtest_main.cpp"))
        draws = "--gtest_filter=Clean.Draws"
        self.assert_reports(self.launch(program, draws, SEED_IN_MAIN="1"),
                            "a static initialiser or main seeded rand/random outside any test: srand(61)")
        self.assert_reports(self.launch(program, draws, GUARD_IN_MAIN="1"))
        self.assert_reports(self.launch(program, draws, GUARD_IN_MAIN="1", SEED_IN_INITIALISER="1"),
                            "a static initialiser or main seeded rand/random outside any test: srand(5)")


class AcrossRuns(ProgramTest):
    def test_an_engine(self):
        self.assert_reports(self.record("Unseen.SeedsEngine"))
        self.assert_reports(self.record("Unseen.SeedsEngine"))
        self.assert_reports(self.record("Clean.Draws:Unseen.SeedsEngine", **FAIL),
                            f"Unseen.SeedsEngine seeded Engine: {ACROSS_RUNS}", status=1)

    def test_a_call_that_bypasses_the_watch(self):
        self.assert_reports(self.record("Unseen.SeedsInABoundPlugin"))
        self.assert_reports(self.record("Clean.Draws:Unseen.SeedsInABoundPlugin"),
                            f"Unseen.SeedsInABoundPlugin seeded rand/random: {ACROSS_RUNS}")

    def test_repetitions_are_runs(self):
        self.assert_reports(self.watch("Unseen.SeedsEngine:Unseen.Draws", "--gtest_repeat=3"),
                            f"Unseen.SeedsEngine seeded Engine: {ACROSS_RUNS}")

    def test_drawing_until_some_number_is_no_seed(self):
        self.assert_reports(self.record("Clean.DrawsUntil*"))
        self.assert_reports(self.record("Clean.Draws:Clean.DrawsUntil*"))
        spans = [line.split()[3:] for line in self.history.read_text().splitlines() if "DrawsUntil" in line]
        self.assertEqual([len(set(states)) for states in zip(*spans)], [6, 3])


class WithinARun(ProgramTest):
    def test_two_tests_that_end_alike(self):
        self.assert_reports(self.watch(TWINS), "a seed of Engine was detected, possibly in another test: within this "
                            "run, Unseen.SeedsEngine and Unseen.SeedsEngineAlike started from different states and "
                            "ended in the same one")

    def test_fails_the_run_but_no_test(self):
        run = self.watch(TWINS, **FAIL)
        self.assert_reports(run, "a seed of Engine", status=1)
        self.assertIn("[  PASSED  ] 3 tests", run.stdout)

    def test_silent_if_history_shows_that_either_ends_variously(self):
        for tests, pair in [("Retraces.*-*Late", "Retraces.SeedsAndDrawsEarly and Retraces.Draws"),
                            ("Retraces.*-*Early", "Retraces.Draws and Retraces.SeedsAndDrawsLate")]:
            self.assertIn(pair, self.watch(tests).stderr)
            self.assert_reports(self.record("Retraces.Draws"))
            self.assert_reports(self.record(tests))
            self.history.unlink()


class Modes(ProgramTest):
    def test_warn_is_the_default(self):
        for mode in ({}, {"VACUITY_SEED_WATCH": ""}, {"VACUITY_SEED_WATCH": "warn"}):
            self.assert_reports(self.watch("Pollutes.Srand", **mode), "Pollutes.Srand seeded")

    def test_fail_fails_the_polluter_alone(self):
        run = self.watch("Pollutes.Srand:Innocent.*", **FAIL)
        self.assert_reports(run, "Pollutes.Srand seeded", status=1)
        self.assertIn("[  FAILED  ] Pollutes.Srand", run.stdout)
        self.assertIn("[       OK ] Innocent.Draws", run.stdout)

    def test_off(self):
        run = self.record("Pollutes.*", VACUITY_SEED_WATCH="off", SEED_IN_INITIALISER="1")
        self.assertEqual((run.status, run.stderr, self.history.exists()), (0, "", False))

    def test_a_misspelt_mode_is_named_and_hides_nothing(self):
        self.assert_reports(self.watch("Pollutes.Srand", VACUITY_SEED_WATCH="fial"),
                            "VACUITY_SEED_WATCH is 'fial', and must be 'warn', 'fail' or 'off'", "Pollutes.Srand",
                            status=1)


class Properties(ProgramTest):
    TESTS = "Pollutes.Srand:Innocent.*:SeededSuite.*"

    def test_xml(self):
        run = self.watch(self.TESTS, "--gtest_output=xml:out.xml", "--gtest_repeat=2", SEED_IN_INITIALISER="1")
        found = [node.get("value" if node.get("name") == "vacuity_seed_watch" else "vacuity_seed_watch")
                 for node in ElementTree.parse(self.folder / "out.xml").iter()]
        self.assertEqual(len(run.reports), 3)
        self.assertEqual([message for message in found if message], run.reports)

    def test_json(self):
        run = self.watch(self.TESTS, "--gtest_output=json:out.json", SEED_IN_INITIALISER="1")
        program = json.loads((self.folder / "out.json").read_text())
        pollutes, innocent, seeded = program["testsuites"]
        owners = [program, pollutes["testsuite"][0], seeded]
        self.assertEqual([owner["vacuity_seed_watch"] for owner in owners], run.reports)
        self.assertNotIn("vacuity_seed_watch", innocent["testsuite"][0])

    def test_an_odd_name_stays_text(self):
        odd = {"NAMED": "1", "NAME": 'a b\n%s<"é">&\x1b[0m' + "x" * 5000, "SEED_IN_NAMED": "1"}
        self.assert_reports(self.record("Named.*", **odd))
        run = self.record("Clean.Draws:Named.*", "--gtest_output=xml:out.xml", **odd)
        self.assert_reports(run, 'Named.a b\\x0a%s<"é">&\\x1b[0m' + "x" * 5000 + "0 seeded Engine: history")
        self.assertEqual(ElementTree.parse(self.folder / "out.xml").find(".//property").get("value"), run.reports[0])
        self.assertLess(max(map(len, self.history.read_text("ascii").splitlines())), 300)
