"""Builds the examples of docs/runtime-seeds.md with CMake, from lib/runtime alone."""

import os
import re

from programs import ROOT, ProgramTest, call


def blocks(language):
    return re.findall(f"^```{language}\n(.*?)^```", (ROOT / "docs/runtime-seeds.md").read_text(), re.S | re.M)


class Manual(ProgramTest):
    def test_the_examples_give_the_report_that_is_shown(self):
        (self.folder / "vacuity/lib").mkdir(parents=True)
        (self.folder / "vacuity/lib/runtime").symlink_to(ROOT / "lib/runtime")
        (self.folder / "dice_test.cpp").write_text("".join(blocks("cpp")))
        (self.folder / "CMakeLists.txt").write_text(
            "cmake_minimum_required(VERSION 3.20)\nproject(dice CXX)\n" + "".join(blocks("cmake")))
        cmake = os.environ.get("VACUITY_CMAKE", "cmake")
        call(cmake, "-GNinja", "-S", self.folder, "-B", self.folder / "build")
        call(cmake, "--build", self.folder / "build")
        run = self.launch(self.folder / "build/dice_test")
        self.assertEqual(run.status, 0, run.stdout)
        offset = re.compile("0x[0-9a-f]+")
        self.assertEqual(offset.sub("", run.stderr), offset.sub("", blocks("text")[0]))
