#!/usr/bin/env python3
"""Measures the gate against stock clang-tidy with the plugin, and prints Markdown tables.

    speed.py gate ROOT:DATABASE...      cold, after one edit, and with nothing changed
    speed.py overhead ROOT:DATABASE...  what the checks add to clang-tidy
    speed.py scaling                    ten times the tests, and ten times the files

ROOT is a project's sources, and DATABASE the folder of its compile_commands.json. ROOT:DATABASE:N takes
N of the project's *_test.cc files instead, evenly spaced in the order of their paths, with the flags of
the database's first entry. Each project is measured in a copy. Times are user plus system seconds of all
processes, so they hold for any number of cores. Three files, evenly spaced by size, are edited in turn:
the table has the median gain, and the least in brackets. A finding that only the gate or only the plugin
reports is printed, and fails the run. --against names another vacuity,
whose cold runs alternate with ours.
"""

import argparse
import json
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

REPEATS = 3
EDITED_FILES = 3
TIDY_FINDING = re.compile(r"^(\S.*?):(\d+):(\d+): (?:warning|error): (.*?)(?: \(weakness\))? \[(vacuity-[a-z-]+)[],]",
                          re.MULTILINE)
Finding = tuple[Path, int, int, str, str]


@dataclass
class Cost:
    seconds: float
    megabytes: float
    """Of the largest process."""
    output: str


def measure(command: Sequence[object], folder: Path) -> Cost:
    with tempfile.TemporaryFile("w+", errors="replace") as output:
        process = subprocess.Popen(list(map(str, command)), cwd=folder, stdout=output, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        text = output.read()
    if process.returncode not in (0, 1) or "clang-diagnostic-error" in text:
        sys.exit(f"{command[0]} failed in {folder}:\n{text[-2000:]}")
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, text)


@dataclass
class Project:
    root: Path
    files: list[Path]
    build: Path

    def gate(self, *options: object, program: Path | None = None) -> Cost:
        return measure([program or self.build / "bin/vacuity", "check", "-p", self.root, "--format", "json",
                        "--cache-dir", self.root.parent / "cache", *options, *self.files], self.root)

    def tidy(self, file: Path, checks: str, load: bool = True) -> Cost:
        plugin = [f"--load={self.build}/lib/libvacuity-tidy.so"] if load else []
        return measure([os.environ.get("CLANG_TIDY", "clang-tidy-22"), *plugin, f"--checks=-*,{checks}",
                        "--extra-arg=-w", "-p", self.root, file], self.root)

    def gate_findings(self, run: Cost) -> set[Finding]:
        return {((self.root / each["file"]).resolve(), each["line"], each["column"], each["message"], each["check"])
                for each in json.loads(run.output)["findings"]}

    def tidy_findings(self, run: Cost) -> set[Finding]:
        return {((self.root / file).resolve(), int(line), int(column), message, check)
                for file, line, column, message, check in TIDY_FINDING.findall(run.output)}


def evenly_spaced(files: Sequence[Path], count: int) -> list[Path]:
    return list(dict.fromkeys(files[(2 * part + 1) * len(files) // (2 * count)] for part in range(count)))


@contextmanager
def copy_of(named: str, build: Path) -> Iterator[Project]:
    original, database = (Path(part).resolve() for part in named.split(":")[:2])
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch).resolve() / original.name
        shutil.copytree(original, root, symlinks=True, ignore=shutil.ignore_patterns(".git", ".clang-tidy"))
        subprocess.run(["git", "init", "-q", root], check=True)
        entries = json.loads((database / "compile_commands.json").read_text().replace(str(original), str(root)))
        for count in named.split(":")[2:]:
            entries = [json.loads(json.dumps(entries[0]).replace(entries[0]["file"], str(file)))
                       for file in evenly_spaced(sorted(root.rglob("*_test.cc")), int(count))]
        (root / "compile_commands.json").write_text(json.dumps(entries))
        files = {Path(entry["directory"], entry["file"]) for entry in entries}
        yield Project(root, sorted(files, key=lambda file: (file.stat().st_size, file)), build)


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def heading(*cells: str) -> None:
    row(*cells)
    row("---", *["--:"] * (len(cells) - 1))


def edited(project: Project, file: Path) -> float:
    """The median time of a run on all the files, after a new declaration at the end of one."""
    original = file.read_text("latin-1")
    times = []
    for number in range(REPEATS):
        file.write_text(f"{original}\nint edited = {number};\n", "latin-1")
        times.append(project.gate().seconds)
    file.write_text(original, "latin-1")
    return statistics.median(times)


def spread(gains: list[float]) -> str:
    return f"{statistics.median(gains):.1f}× ({min(gains):.1f}×)" if gains else "-"


def compare_gate(projects: list[str], build: Path, other: Path | None, repeats: int, with_cppcheck: bool) -> None:
    heading("project", "files", "findings", "clang-tidy", "cppcheck", "cold", "one edit", "no change", "memory",
            "cold time against the other")
    cold_gains, warm_gains, ratios = [], [], []
    differences = 0
    for named in projects:
        with copy_of(named, build) as project:
            colds: list[Cost] = []
            others: list[Cost] = []
            for _ in range(repeats):
                for program, runs in [(other, others)] * bool(other) + [(None, colds)]:
                    shutil.rmtree(project.root.parent / "cache", ignore_errors=True)
                    runs.append(project.gate(program=program))
            cold = min(colds, key=lambda run: run.seconds)
            warm = [project.gate() for _ in range(REPEATS)]
            stock = {file: project.tidy(file, "vacuity-*") for file in project.files}
            edits = [stock[file].seconds / edited(project, file) for file in evenly_spaced(project.files, EDITED_FILES)]
            wanted = set().union(*map(project.tidy_findings, stock.values()))
            if any(project.gate_findings(run) != project.gate_findings(cold) for run in warm):
                sys.exit("the cache gives other findings")
            for finding in sorted(project.gate_findings(cold) ^ wanted):
                print("only the", "plugin" if finding in wanted else "gate", "reports:", *finding, file=sys.stderr)
                differences += 1

            peer = ["cppcheck", "-q", "--project=compile_commands.json"]
            cppcheck = f"{measure(peer, project.root).seconds:.1f} s" if with_cppcheck else "-"
            total = sum(run.seconds for run in stock.values())
            cold_gains.append(total / cold.seconds)
            warm_gains.append(total / statistics.median(run.seconds for run in warm))
            if others:
                ratios.append(cold.seconds / min(run.seconds for run in others))
            row(project.root.name, len(project.files), len(wanted), f"{total:.1f} s", cppcheck,
                f"{cold_gains[-1]:.1f}×", spread(edits), f"{warm_gains[-1]:.0f}×",
                f"{cold.megabytes / max(run.megabytes for run in stock.values()):.0%}",
                f"{ratios[-1]:.0%}" if other else "-")
    mean = statistics.geometric_mean
    row("geometric mean", "", "", "", "", f"{mean(cold_gains):.1f}×", "", f"{mean(warm_gains):.0f}×", "",
        f"{mean(ratios):.0%}" if other else "-")
    if differences:
        sys.exit(f"the gate and the plugin differ in {differences} findings; test code in other units can explain that")


def compare_overhead(projects: list[str], build: Path, sample: int = 2) -> None:
    """The other check only watches the preprocessor, so clang-tidy does little but parse."""
    other = "readability-duplicate-include"
    heading("project", "files", "clang-tidy", "added time", "added memory")
    for named in projects:
        with copy_of(named, build) as project:
            files = evenly_spaced(project.files, sample)
            pairs = [[(project.tidy(file, other, load=False), project.tidy(file, f"{other},vacuity-*"))
                      for _ in range(3)] for file in files]
            without, with_ours = (sum(min(pair[side].seconds for pair in runs) for runs in pairs) for side in (0, 1))
            memory = max(runs[0][1].megabytes / runs[0][0].megabytes for runs in pairs)
            row(project.root.name, len(files), f"{without:.1f} s", f"{with_ours / without - 1:+.1%}",
                f"{memory - 1:+.1%}")


def generated(files: int, tests: int, build: Path) -> Cost:
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch).resolve() / "project"
        root.mkdir()
        (root / "compile_flags.txt").write_text("-std=c++17\n")
        paths = [root / f"f{file}_test.cpp" for file in range(files)]
        for path in paths:
            path.write_text("#include <gtest/gtest.h>\nint f(int);\n" + "".join(
                f"TEST({path.stem}, T{test}) {{ int n = f({test}); EXPECT_EQ(n, {'n' if test % 10 == 0 else 1}); }}\n"
                for test in range(tests)))
        return Project(root, paths, build).gate("--no-cache")


def compare_scaling(build: Path) -> None:
    heading("files × tests", "to", "time", "memory")
    for small, large in (((1, 200), (1, 2000)), ((10, 10), (100, 10))):
        before, after = generated(*small, build), generated(*large, build)
        row("{} × {}".format(*small), "{} × {}".format(*large), f"{after.seconds / before.seconds:.1f}×",
            f"{after.megabytes / before.megabytes:.2f}×")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("what", choices=["gate", "overhead", "scaling"])
    parser.add_argument("projects", nargs="*", metavar="ROOT:DATABASE")
    parser.add_argument("--build", type=Path, default=Path("build"))
    parser.add_argument("--against", type=Path, metavar="VACUITY")
    parser.add_argument("--cppcheck", action="store_true", help="time cppcheck too")
    parser.add_argument("--cold-runs", type=int, default=REPEATS, help="the least time of these counts")
    args = parser.parse_intermixed_args()
    if args.what == "scaling":
        compare_scaling(args.build.resolve())
    elif not args.projects or any(named.count(":") not in (1, 2) for named in args.projects):
        parser.error("name each project as ROOT:DATABASE")
    elif args.what == "gate":
        compare_gate(args.projects, args.build.resolve(), args.against and args.against.resolve(), args.cold_runs,
                     args.cppcheck)
    else:
        compare_overhead(args.projects, args.build.resolve())


if __name__ == "__main__":
    main()
