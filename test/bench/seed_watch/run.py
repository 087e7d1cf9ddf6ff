#!/usr/bin/env python3
"""Prints the CPU time that the seed watch adds to each test, with no history file."""

import os
import statistics
import subprocess
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
INCLUDE = HERE.parents[2] / "lib/runtime/include"
TESTS = 10000
ROUNDS = 15


def build(output: Path, level: str, *sources: Path) -> Path:
    subprocess.run([os.environ.get("CXX", "g++"), level, f"-I{INCLUDE}", HERE / "many_tests.cpp", *sources,
                    "-lgtest", "-pthread", "-o", output], check=True)
    return output


def microseconds(program: Path, kind: str) -> float:
    return float(subprocess.check_output([program, str(TESTS), kind], env={"VACUITY_SEED_WATCH": "warn"}))


def main() -> None:
    print("| build | test | without | with | added | ratio |\n|---|---|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        for level in ("-O2", "-O0"):
            plain = build(Path(folder, "plain"), level)
            watched = build(Path(folder, "watched"), level, INCLUDE / "vacuity/detail/gtest_seed_watch.cpp")
            for kind in ("idle", "draws", "engine"):
                rounds = [(microseconds(plain, kind), microseconds(watched, kind)) for _ in range(ROUNDS)]
                before = statistics.median(pair[0] for pair in rounds)
                after = statistics.median(pair[1] for pair in rounds)
                print(f"| {level} | {kind} | {before:.2f} | {after:.2f} "
                      f"| {after - before:.2f} | {after / before:.2f} |")


if __name__ == "__main__":
    main()
