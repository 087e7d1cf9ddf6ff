"""The watch under each compiler, sanitizer and way of linking."""

from pathlib import Path

from programs import CLANG, GCC, GTEST, INPUTS, STRICT, WATCH, ProgramTest, build, call, compiled, sample, watched

MIXED = "--gtest_filter=Clean*:Pollutes*:Innocent.*-*Child"
POLLUTERS = [
    "Pollutes.Srand seeded rand/random: srand(42) was observed",
    "Pollutes.ThroughAPointer seeded rand/random: srandom(43) was observed",
    "Pollutes.Srand48 seeded drand48: srand48(-44) was observed",
    "Pollutes.Lcong48 seeded drand48: lcong48 was observed",
    "Pollutes.BeforeItsGuard seeded rand/random: srand(45) was observed",
    "Pollutes.AfterItsGuard seeded rand/random: srand(48) was observed",
    "Pollutes.InAThread seeded rand/random: srand(49) was observed",
    "Pollutes.InALinkedLibrary seeded rand/random: srand(77) was observed",
    "PollutesInFixture.Destructor seeded rand/random: srand(50) was observed",
]


class Toolchains(ProgramTest):
    def assert_watches(self, program):
        run = self.launch(program, MIXED, VACUITY_SEED_HISTORY=self.history)
        self.assert_reports(run, *POLLUTERS)
        self.assertEqual(len(run.stderr.splitlines()), len(POLLUTERS), run.stderr)
        self.assertGreater(len(run.numbers), 10)
        self.assertEqual(run.numbers, self.launch(sample(), MIXED).numbers)

    def assert_watches_all(self, program):
        self.assert_watches(program)
        for tests, reports in [("Clean.SeedsInAChild", []),
                               ("Plugin.*", ["Plugin.Seeds seeded rand/random: srand(77)"]),
                               ("Dangling.*", ["Dangling.LeavesItsStackAsTheState seeded rand/random: initstate(51)"]),
                               ("Threads.*", ["Threads.SeedAtOnce seeded rand/random: srand(52)"])]:
            self.assert_reports(self.launch(program, f"--gtest_filter={tests}"), *reports)

    def test_gcc(self):
        self.assert_watches_all(watched(GCC))

    def test_gcc_address_sanitizer(self):
        self.assert_watches_all(watched(GCC, "-fsanitize=address"))

    def test_gcc_thread_sanitizer(self):
        self.assert_watches_all(watched(GCC, "-fsanitize=thread"))

    def test_clang_optimised(self):
        self.assert_watches_all(watched(CLANG, "-O2"))

    def test_clang_address_sanitizer(self):
        self.assert_watches_all(watched(CLANG, "-fsanitize=address,undefined", "-fno-sanitize-recover=all"))

    def test_clang_thread_sanitizer(self):
        self.assert_watches_all(watched(CLANG, "-fsanitize=thread"))

    def test_static_link(self):
        archive_member = build("library.o", GCC, "-c", "-xc", INPUTS / "library.c")
        self.assert_watches(build("sample", GCC, "-static", compiled(INPUTS / "gtest_sample.cpp"), compiled(WATCH),
                                  archive_member, *GTEST))

    def test_included_twice(self):
        self.assert_watches(sample(compiled(WATCH), compiled(INPUTS / "gtest_main.cpp")))

    def test_included_in_the_program_and_in_its_library(self):
        helpers = build("libhelpers.so", GCC, "-shared", compiled(WATCH))
        self.assert_watches(sample(compiled(WATCH), "-Wl,--no-as-needed", helpers))

    def test_says_so_if_a_version_script_hides_it_from_libraries(self):
        script = self.folder / "exports"
        script.write_text("{ local: *; };")
        self.assert_reports(
            self.launch(sample(compiled(WATCH), f"-Wl,--version-script={script}"), "--gtest_filter=Pollutes.Srand"),
            "this program does not export the watch's seed functions", POLLUTERS[0])

    def test_another_c_library(self):
        program = watched(GCC, "-DVACUITY_PORTABLE_LIBC")
        notice = "the state of rand/random cannot be read in this C library"
        run = self.launch(program, MIXED)
        self.assert_reports(run, notice)
        self.assertEqual(run.numbers, self.launch(sample(), MIXED).numbers)
        self.assert_reports(self.launch(program, "--gtest_filter=Pollutes.Srand48:Innocent.*", "--gtest_repeat=2"),
                            notice, "Pollutes.Srand48 seeded drand48: history shows")

    def test_a_guard_with_no_seed_outside_glibc(self):
        portable = (GCC, "-DVACUITY_PORTABLE_LIBC", *STRICT, INPUTS / "unseeded_guard.cpp")
        self.assertEqual(call(build("guard", *portable)), "")
        # musl's own 'random', which takes the place of glibc's.
        archive = next(Path("/usr/lib").glob("*-linux-musl*/libc.a"))
        call("ar", "x", f"--output={self.folder}", archive, "random.lo")
        locks = self.folder / "locks.c"
        locks.write_text("void __lock(void) {}\nvoid __unlock(void) {}\n")
        self.assertEqual(call(build("guard", *portable, self.folder / "random.lo",
                                    build("locks.o", GCC, "-c", "-xc", locks))), "")

    def test_all_but_the_adapters_is_cxx11(self):
        source = self.folder / "old.cpp"
        source.write_text("#include <vacuity/detail/watch.h>\n#include <vacuity/seed_watch.h>\n"
                          "int main() { const vacuity::ScopedSeed Guard(42UL); return rand() == 71876166 ? 0 : 1; }\n")
        self.assertEqual(call(build("old", CLANG, "-std=c++11", *STRICT, source)), "")
