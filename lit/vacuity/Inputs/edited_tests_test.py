"""Adds, removes, moves and rewrites the tests of one file at random, and compares a cached run with a full parse."""

import os
import random
import subprocess
from pathlib import Path

STEPS = int(os.environ.get("STEPS", "150"))
FILE = Path("test/many_test.cpp")
OPENING = """#include <doctest/doctest.h>
#include <stdlib.h>
#include "calc.h"
struct Shape {};
struct Sink { virtual void take() {} } *sink;
void describe(const Shape &) { CHECK(add(0, 0) == 0); }
void verify(int n) { CHECK(n == 1); }
void start() { srand(1); }
bool fails() { try { add(0, 0); } catch (...) { return true; } return false; }
void elsewhere();
char *kept, state[64];
"""
CLEAN = ["CHECK(add(1, 2) == 3);", "verify(add(0, 1));", "elsewhere();", "REQUIRE(add(1, 1) == 2);\n  verify(1);"]
# Each has a finding, or may decide one in another place.
TELLING = [
    "add(1, 2);", "int n = add(1, 2); CHECK(n == n);", "Shape s; (void)s;", "describe(Shape());", "sink->take();",
    "struct Strict : Sink { void take() override { verify(2); } }; CHECK((sink = new Strict));",
    "int add(int, int); verify(1);", "start(); verify(1);", "CHECK(fails());", "CHECK(!fails());",
    "kept = initstate(1, state, 64); verify(1);", "srand(2); verify(1); setstate(kept);",
    "\n#ifdef OTHER\n  verify(1);\n#endif\n", "undeclared();",
]
COMMENTS = ["// These tests are disabled, since they need a network.\n", "// For valgrind.\n",
            "// NOLINTNEXTLINE(vacuity-no-assertion): it only has to run\n"]


def new_test(chance, number):
    comment = chance.choice(COMMENTS) if chance.random() < 0.2 else ""
    skip = " * doctest::skip()" if chance.random() < 0.1 else ""
    body = chance.choice(TELLING if chance.random() < 0.4 else CLEAN)
    return f'{comment}TEST_CASE("case {number}"{skip}) {{ {body} }}\n'


def edit(chance, tests, number):
    at = chance.randrange(len(tests))
    kind = chance.choice(["add", "remove", "move", "rewrite", "rewrite"])
    old = tests.pop(at) if kind != "add" and len(tests) > 6 else None
    if kind == "move" and old:
        tests.insert(chance.randrange(len(tests)), old)
    elif kind != "remove":
        tests.insert(at, new_test(chance, number))


def run(*options):
    # A shard's record has every field of a finding, and the place of each test and assertion.
    return subprocess.run(["vacuity", "check", "--format", "json", "--shard", "1/1", "--verbose", *options, FILE,
                           "--", "-Isrc"], capture_output=True, text=True)


def main():
    chance = random.Random(int(os.environ.get("SEED", "1")))
    log = ""
    for step in range(STEPS):
        # Else the file soon has a test for whose sake none is left out.
        if step % 15 == 0:
            tests = [f'TEST_CASE("old {number}") {{ {CLEAN[number % len(CLEAN)]} }}\n' for number in range(10)]
        FILE.write_text(OPENING + "".join(tests))
        quick, full = run(), run("--full-parse")
        assert (quick.returncode, quick.stdout) == (full.returncode, full.stdout), \
            f"step {step}:\n{FILE.read_text()}\n{quick.stderr}\n{quick.stdout}\n{full.stdout}"
        log += quick.stderr
        tests = [test for test in tests if "undeclared" not in test]
        edit(chance, tests, step)
    assert log.count("left out") > STEPS // 4 and "may bear on them" in log, log


main()
