#!/usr/bin/env python3
"""Measures what large changes cost `vacuity check --base`, against a run with no change.

The project is generated: folders of small sources, each with a header, and one test. Times are user plus
system seconds of all processes, git included, and are the least of three runs with no cache.
"""

import argparse
import json
import subprocess
import tempfile
from pathlib import Path

from speed import REPEATS, heading, measure, row

PER_FOLDER = 100
TEST = "#include <assert.h>\nint size(void);\nvoid test_size(void) { assert(size() == 1); }\n"


def git(root: Path, *arguments: str) -> None:
    subprocess.run(["git", "-c", "user.name=bench", "-c", "user.email=bench@example.org", "-c", "gc.auto=0",
                    *arguments], cwd=root, check=True, stdout=subprocess.DEVNULL)


def create(root: Path, entries: int) -> None:
    for number in range(entries - 1):
        folder = root / f"src{number * 2 // entries}" / f"part{number // PER_FOLDER}"
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "part.h").write_text(f"int in_part{number // PER_FOLDER}(void);\n")
        (folder / f"file{number}.c").write_text(f'#include "part.h"\nint value{number}(void) {{ return {number}; }}\n')
    (root / "size_test.c").write_text(TEST)
    (root / ".gitignore").write_text("compile_commands.json\n")
    for command in ["init", "-q"], ["add", "-A"], ["commit", "-qm", "base"], ["gc", "-q"]:
        git(root, *command)


def cost(root: Path, gate: Path) -> float:
    (root / "compile_commands.json").write_text(json.dumps([
        {"directory": str(root), "file": str(file), "command": f"cc -Isrc0 -DNAME -c {file}"}
        for file in root.glob("**/*.c")]))
    seconds = min(measure([gate, "check", "-j1", "--no-cache", "--base=HEAD"], root).seconds for _ in range(REPEATS))
    git(root, "reset", "-q", "--hard")
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=Path(__file__).parents[2] / "build")
    parser.add_argument("--entries", type=int, default=20_000)
    options = parser.parse_args()
    gate = options.build.resolve() / "bin/vacuity"
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch).resolve()
        create(root, options.entries)
        heading("change", "time", "against no change")
        least = cost(root, gate)

        def report(change: str) -> None:
            seconds = cost(root, gate)
            row(change, f"{seconds:.1f} s", f"{seconds / least:.2f}×")

        row("none", f"{least:.1f} s", "")
        (root / "size_test.c").write_text(TEST.replace("== 1", "== 2"))
        report("one line of a test")
        git(root, "mv", "src1", "moved")
        report(f"{options.entries // 2:,} sources renamed")
        for file in sorted(root.glob("src1/*/*.c"))[:options.entries // 10]:
            file.unlink()
        report(f"{options.entries // 10:,} sources deleted")


if __name__ == "__main__":
    main()
