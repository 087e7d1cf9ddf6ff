"""Holds the gate on projects whose harness and helpers are in other files against clang-tidy on the same code in one.

Each test has a planted defect or none, and each defect must be found however its assertion is spelled. After a change
to the helpers, --base and the warm cache must follow.
"""

import argparse
import json
import random
import subprocess
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from oracle import GIT, TIDY_LINE, write

# A project, a check, and the text of the line. No two lines of a project are alike.
Finding = tuple[str, str, str]

# How a failure ends. The last is for C++ alone.
FAILURES = ["exit(1);", "abort();", "++failures;", "longjmp(escape, 1);", 'puts("no"); failures++;', "throw 1;"]
# The bodies of `want(file, holds)` and of `same(a, b, line)`.
WANTS = ["if (!holds) { @ }", "if (holds) return; @", "if (holds == 0) give_up();"]
SAMES = ["if (a != b) { @ }", "if (a == b) return; @", 'want("", a == b);', "if (!(b == a)) give_up();"]
SPELLINGS = ["WANT({0} == {1});", "SAME({0}, {1});", "same({0}, {1}, 1);", 'want("", {0} == {1});', "EQUAL({0}, {1});"]
HEADER = """#ifndef HARNESS_H
#define HARNESS_H
#include "../src/tank.h"
void want(const char *file, int holds);
void same(long a, long b, int line);
void give_up(void);
#define WANT(c) want(__FILE__, (c))
#define SAME(a, b) same(a, b, __LINE__)
#define EQUAL(a, b) do { if ((a) != (b)) give_up(); } while (0)
"""
# The check that must report a body, and the body, in which each pair is an assertion.
BODIES: list[tuple[str, list[str | tuple[str, str]]]] = [
    ("", [("size()", "1")]),
    ("", ["int rc = grow();", ("rc", "0"), "rc = grow();", ("rc", "0")]),
    ("tautology", ["int n = size();", ("n", "2"), ("n", "n")]),
    ("untouched-value", ["int rc = 0; grow();", ("rc", "0")]),
    ("duplicate-assertion", ["int n = size(), m = grow();", ("n", "3"), ("n", "3"), ("m", "4")]),
    ("unchecked-result", ["int rc = grow();", ("rc", "0"), "rc = grow();", ("size()", "2")]),
]


@dataclass
class Project:
    name: str
    extension: str
    files: dict[str, str]
    planted: set[Finding]

    @property
    def sources(self) -> list[str]:
        return [name for name in self.files if name.endswith(self.extension)]


def generate(seed: int, is_changed: bool) -> Project:
    """The change makes some helpers assert that did not, and the other way round."""
    rng = random.Random(seed)
    name, extension = f"p{seed}", rng.choice([".c", ".cpp"])
    failure = rng.choice(FAILURES if extension == ".cpp" else FAILURES[:-1])
    header = [HEADER]
    lines: dict[str, list[str]] = {part: [] for part in ("runner", "helpers", "deep", "first", "second")}
    lines["runner"] += ["#include <setjmp.h>", "#include <stdio.h>", "#include <stdlib.h>",
                        "static int failures; static jmp_buf escape;", "void give_up(void) { " + failure + " }",
                        "void want(const char *file, int holds) { " + rng.choice(WANTS).replace("@", failure) + " }"]
    lines[rng.choice(["runner"] if (same := rng.choice(SAMES)).count("@") else ["runner", "deep"])].append(
        "void same(long a, long b, int line) { " + same.replace("@", failure) + " }")
    planted: set[Finding] = set()
    tests = [f"test_{number}" for number in range(rng.randint(3, 8))]
    for test in tests:
        check, parts = rng.choice(BODIES)
        spelling, home = rng.choice(SPELLINGS), rng.choice(["first", "second"])
        body = " ".join(part if isinstance(part, str) else spelling.format(*part) for part in parts)
        # Each helper calls the one before it, in the file that is listed before its own or in the same.
        homes = sorted(rng.choices(["deep", "helpers"], k=rng.randint(0, 2)))
        is_emptied = rng.choice([True, False, is_changed, not is_changed])
        if homes and is_emptied:
            check, body = "no-assertion", "grow();"
        for depth, part in enumerate([*homes, home]):
            function = test if part == home else f"step_{test[5:]}_{depth}"
            lines[part].append(f"void {function}(void) {{ {body} }}")
            header.append(f"void {function}(void);")
            if check and (part == home if check == "no-assertion" else depth == 0):
                planted.add((name, check, lines[part][-1]))
            body = f"{function}();"
    lines["runner"].append("int main(void) { " + " ".join(f"{test}();" for test in tests) + " return failures; }")
    files = {f"test/{part}{extension}": "\n".join(['#include "harness.h"', *text, ""]) for part, text in lines.items()}
    files |= {"test/harness.h": "\n".join([*header, "#endif", ""]), "src/tank.h": "int size(void), grow(void);\n"}
    return Project(name, extension, files, planted)


def finding(root: Path, file: str, line: int, check: str) -> Finding:
    path = root / file
    return path.relative_to(root).parts[0], check.removeprefix("vacuity-"), path.read_text().split("\n")[line - 1]


def lay_out(root: Path, project: Project, is_joined: bool) -> list[str]:
    files = dict(project.files)
    if is_joined:
        files[f"test/all{project.extension}"] = "".join(files.pop(name) for name in project.sources)
    write(root / project.name, files)
    sources = [f"{project.name}/{name}" for name in files if name.endswith(project.extension)]
    # These two look at one file, so what they find depends on how the code is split.
    checks = "-*,vacuity-*,-vacuity-unused-input,-vacuity-duplicate-test"
    write(root, {".clang-tidy": f"Checks: '{checks}'\n", "compile_commands.json": json.dumps(
        [{"directory": str(root), "file": source, "arguments": ["cc", "-c", source]} for source in sources])})
    return sources


def run_tidy(options: argparse.Namespace, root: Path, project: Project) -> set[Finding]:
    sources = lay_out(root, project, is_joined=True)
    subprocess.run([*GIT, "init", "-q", "--template=", root], check=True)
    done = subprocess.run([options.clang_tidy, f"--load={options.build}/lib/libvacuity-tidy.so", "--extra-arg=-w",
                           *(root / source for source in sources)], cwd=root, stdout=subprocess.PIPE,
                          stderr=subprocess.DEVNULL, text=True, check=True)
    return {finding(root, file, int(line), check) for line in done.stdout.splitlines()
            for file, line, _, check in TIDY_LINE.findall(line if line.startswith("/") else f"{root}/{line}")}


def run_gate(options: argparse.Namespace, root: Path, *flags: str) -> set[Finding]:
    done = subprocess.run([options.build / "bin/vacuity", "check", "-j1", "--format=json",
                           f"--cache-dir={root}.cache", *flags], cwd=root, capture_output=True, text=True)
    if done.returncode not in (0, 1):
        sys.exit(f"the gate exited with {done.returncode}: {done.stdout}{done.stderr}")
    return {finding(root, each["file"], each["line"], each["check"]) for each in json.loads(done.stdout)["findings"]}


def differs(options: argparse.Namespace, seed: int, scratch: Path, counts: Counter[str]) -> bool:
    root = scratch / "split"
    before, after = generate(seed, is_changed=False), generate(seed, is_changed=True)
    old, new = (run_tidy(options, scratch / "joined", project) for project in (before, after))
    lay_out(root, before, is_joined=False)
    for command in ["init", "-q", "--template="], ["add", "-A"], ["commit", "-qm", "base"]:
        subprocess.run([*GIT, *command], cwd=root, check=True)
    results = {"cold": (old, run_gate(options, root))}
    lay_out(root, after, is_joined=False)
    results["with --base"] = new - old, run_gate(options, root, "--base=HEAD", *["--no-cache"][:seed % 2])
    results["warm"] = new, run_gate(options, root)
    results["planted"] = after.planted, results["warm"][1]
    for way, (wanted, found) in results.items():
        counts[way] += len(wanted)
        for each in sorted(wanted ^ found):
            print(f"{way}, the gate {'misses' if each in wanted else 'invents'}", *each)
    return any(wanted != found for wanted, found in results.values())


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=lambda path: Path(path).resolve(), help="the build tree")
    parser.add_argument("--clang-tidy", default="clang-tidy-22")
    parser.add_argument("--first", type=int, default=0, help="the seed of the first project")
    parser.add_argument("--count", type=int, default=20, help="how many projects")
    options = parser.parse_args()
    counts: Counter[str] = Counter()
    differing = 0
    for seed in range(options.first, options.first + options.count):
        with tempfile.TemporaryDirectory() as scratch:
            differing += differs(options, seed, Path(scratch).resolve(), counts)
    for way, count in sorted(counts.items()):
        print(f"{count} findings {way}")
    print(f"{differing} of {options.count} projects differ")
    return bool(differing)


if __name__ == "__main__":
    sys.exit(main())
