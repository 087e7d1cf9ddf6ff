"""The adapters for Catch2 3 and doctest."""

import os
import shlex
import signal
import unittest

from programs import CLANG, INPUTS, ProgramTest, build

CATCH2 = shlex.split(os.environ.get("VACUITY_CATCH2_3_FLAGS", ""))
REPORT = '"pollutes with a\\x0aline break" seeded rand/random: srand(42) was observed during this test'


class Adapters(ProgramTest):
    def assert_watches(self, flags, select, shuffle):
        program = build("sample", CLANG, "-Wall", "-Wextra", "-Werror", INPUTS / "adapter_sample.cpp", *flags)
        mixed = select + "clean*,pollutes*"
        self.assert_reports(self.launch(program, mixed), REPORT)
        self.assert_reports(self.launch(program, mixed, VACUITY_SEED_WATCH="off"))
        failed = self.launch(program, mixed, shuffle, VACUITY_SEED_WATCH="fail")
        self.assert_reports(failed, REPORT, status=1)
        self.assertIn("assertions", failed.stdout)
        self.assert_reports(self.launch(program, select + "crashes*"), status=-signal.SIGABRT)
        self.assert_reports(self.launch(program, select + "clean*", shuffle, VACUITY_SEED_WATCH="fail",
                                        VACUITY_SEED_HISTORY=self.history))
        self.assertIn('sample "clean%20draws" rand/random', self.history.read_text())

    @unittest.skipUnless(CATCH2 or os.environ.get("CI") == "true", "Catch2 3 is not installed")
    def test_catch2(self):
        self.assert_watches(CATCH2, "", "--order=rand")

    def test_doctest(self):
        self.assert_watches(["-DUSE_DOCTEST"], "--test-case=", "--order-by=rand")
