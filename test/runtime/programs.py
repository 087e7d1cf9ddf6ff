"""Builds the sample programs, each once, and runs them."""

import functools
import os
import platform
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any, Union

ROOT = Path(__file__).resolve().parents[2]
INCLUDE = ROOT / "lib/runtime/include"
INPUTS = ROOT / "test/runtime/inputs"
GCC = os.environ.get("VACUITY_GCC", "g++")
CLANG = os.environ.get("VACUITY_CLANG", "clang++-22")
GTEST = ["-lgtest_main", "-lgtest", "-pthread"]
WATCH = INCLUDE / "vacuity/detail/gtest_seed_watch.cpp"

# Users compile the headers with their own warnings and language versions.
STRICT = """-Werror -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wsign-conversion -Wold-style-cast -Wcast-qual
    -Wcast-align -Wundef -Wformat=2 -Wmissing-declarations -Wnon-virtual-dtor -Woverloaded-virtual -Weffc++
    -Wzero-as-null-pointer-constant -Wsuggest-override -Wextra-semi -Wnull-dereference -fvisibility=hidden""".split()
DIALECT = {
    GCC: ("-std=c++14", "-Wuseless-cast", "-Wlogical-op", "-Wduplicated-cond", "-fno-exceptions"),
    CLANG: ("-std=c++20", "-Wshadow-all", "-Wdocumentation", "-Wmissing-variable-declarations"),
}

_OUTPUT = tempfile.TemporaryDirectory(prefix="vacuity-runtime-")
Argument = Union[str, Path]


def call(*command: Argument) -> str:
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=False)
    if done.returncode != 0:
        raise AssertionError(f"{' '.join(map(str, command))} failed:\n{done.stdout}")
    return done.stdout


@functools.cache
def build(name: str, compiler: str, *arguments: Argument) -> Path:
    output = Path(tempfile.mkdtemp(dir=_OUTPUT.name)) / name
    call(compiler, f"-I{INCLUDE}", *arguments, "-o", output)
    return output


def compiled(source: Path, compiler: str = GCC, *flags: str) -> Path:
    return build("input.o", compiler, "-c", "-fPIC", *STRICT, *DIALECT[compiler], *flags, source)


def library(name: str = "libseeds.so") -> Path:
    return build(name, GCC, "-xc", "-shared", "-fPIC", INPUTS / "library.c")


def sample(*extra: Argument, compiler: str = GCC, flags: tuple[str, ...] = ()) -> Path:
    """The GoogleTest sample, linked with `extra`."""
    tests = compiled(INPUTS / "gtest_sample.cpp", compiler, *flags)
    return build("sample", compiler, *flags, tests, *extra, library(), *GTEST)


def watched(compiler: str = GCC, *flags: str) -> Path:
    return sample(compiled(WATCH, compiler, *flags), compiler=compiler, flags=flags)


@functools.cache
def fixed_addresses() -> list[str]:
    """Older sanitizers cannot start where the kernel randomises more address bits than they know of."""
    command = ["setarch", platform.machine(), "-R"]
    return command if subprocess.run([*command, "true"], capture_output=True, check=False).returncode == 0 else []


class Run:
    """A finished run. `reports` has the lines of the watch, without their prefix."""

    def __init__(self, done: "subprocess.CompletedProcess[str]") -> None:
        self.status = done.returncode
        self.stdout = done.stdout
        self.stderr = done.stderr
        self.reports = [line.removeprefix("vacuity: ") for line in done.stderr.split("\n")
                        if line.startswith("vacuity: ")]
        self.numbers = [line for line in done.stdout.split("\n") if line.startswith("drew ")]


class ProgramTest(unittest.TestCase):
    """Runs programs in a folder of the test's own."""

    maxDiff = None

    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name).resolve()
        self.history = self.folder / "seeds"

    def launch(self, program: Path, *arguments: str, preexec_fn: Any = None, **variables: Argument) -> Run:
        environment = {name: value for name, value in os.environ.items()
                       if not name.startswith(("VACUITY_SEED_", "GTEST_"))}
        environment["PLUGIN"] = str(library("libplugin.so"))
        environment.update({name: str(value) for name, value in variables.items()})
        return Run(subprocess.run(
            [*fixed_addresses(), program, *arguments], env=environment, cwd=self.folder, preexec_fn=preexec_fn,
            capture_output=True, encoding="utf-8", timeout=120, check=False))

    def watch(self, tests: str, *arguments: str, **variables: Any) -> Run:
        return self.launch(watched(), f"--gtest_filter={tests}", *arguments, **variables)

    def record(self, tests: str, *arguments: str, **variables: Any) -> Run:
        return self.watch(tests, *arguments, VACUITY_SEED_HISTORY=self.history, **variables)

    def assert_reports(self, run: Run, *beginnings: str, status: int = 0) -> None:
        """Expects just these reports, in this order."""
        seen = [report[:len(start)] for report, start in zip(run.reports, beginnings)] + run.reports[len(beginnings):]
        self.assertEqual(seen, list(beginnings), run.stderr)
        self.assertEqual(run.status, status, run.stdout + run.stderr)
