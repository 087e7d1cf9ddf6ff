"""Holds the gate against plain clang-tidy, which parses every file, on projects from random_projects.py.

Each project is checked cold, then changed, then checked with --base and as a whole on the same cache. For
every other batch, --base starts cold. A batch of projects shares one repository, to share the cost of starting.
"""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from random_projects import CONFIGURATION, SYSTEM_HEADERS, Project, State, generate

TIDY_LINE = re.compile(r"^(/.*?):(\d+):\d+: (?:warning|error): (.*) \[([\w-]+).*\]$", re.MULTILINE)
GIT = ["git", "-c", "user.name=test", "-c", "user.email=test@example.org", "-c", "gc.auto=0"]


class Finding(NamedTuple):
    file: str
    line: int
    check: str
    message: str


def write(folder: Path, files: Mapping[str, str]) -> None:
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def identity(finding: Finding, states: Mapping[str, State]) -> tuple[str, str, str]:
    project, _, file = finding.file.partition("/")
    return project, finding.check, states[project].files[file].split("\n")[finding.line - 1]


@dataclass
class Trial:
    build: Path
    clang_tidy: str
    scratch: Path
    counts: Counter[str] = field(default_factory=Counter)
    differing: dict[str, set[str]] = field(default_factory=dict)

    @property
    def root(self) -> Path:
        return self.scratch / "repository"

    def lay_out(self, states: Mapping[str, State]) -> None:
        for folder in self.root.glob("p*"):
            shutil.rmtree(folder)
        for name, state in states.items():
            write(self.root / name, state.files)
        database = [{"directory": str(self.root / name), "file": str(self.root / name / file),
                     "arguments": ["cc" if file.endswith(".c") else "c++",
                                   *[flag.replace("@", str(self.root / name)) for flag in flags],
                                   "-isystem", str(self.scratch / "system"), "-c", str(self.root / name / file)]}
                    for name, state in states.items() for file, flags in state.flags.items()]
        write(self.root, {"compile_commands.json": json.dumps(database), ".clang-tidy": CONFIGURATION,
                          ".gitignore": "compile_commands.json\n"})

    def tidy(self, states: Mapping[str, State]) -> set[Finding]:
        self.lay_out(states)
        files = [f"{name}/{file}" for name, state in states.items() for file in state.flags if "vendor/" not in file]
        # clang-tidy filters a file's last finding by the checks of the next file that has one.
        files.sort(key=lambda file: "legacy/" not in file)
        if not files:
            return set()
        done = subprocess.run([self.clang_tidy, f"--load={self.build}/lib/libvacuity-tidy.so", "--extra-arg=-w",
                               *files], cwd=self.root, capture_output=True, text=True)
        if done.returncode != 0:
            sys.exit(f"clang-tidy failed:\n{done.stdout}{done.stderr[-2000:]}")
        return {Finding(os.path.relpath(file, self.root), int(line), check, message.removesuffix(" (weakness)"))
                for file, line, message, check in TIDY_LINE.findall(done.stdout)}

    def gate(self, *options: str) -> set[Finding]:
        done = subprocess.run([self.build / "bin/vacuity", "check", "-j1", "--format=json", "--verbose",
                               f"--cache-dir={self.scratch}/cache", *options],
                              cwd=self.root, capture_output=True, text=True)
        report = json.loads(done.stdout)
        if done.returncode != bool(report["findings"]):
            sys.exit(f"the gate exited with {done.returncode}: {report['not_analysed']}")
        self.counts["files on a preamble"] += done.stderr.count(": on a preamble")
        self.counts["files from the cache"] += done.stderr.count(": from the cache")
        self.counts["files unaffected"] += report["left_out"]["unaffected"]
        return {Finding(each["file"], each["line"], each["check"], each["message"]) for each in report["findings"]}

    def compare(self, way: str, wanted: set[tuple[object, ...]], found: set[tuple[object, ...]]) -> None:
        self.counts[f"findings {way}"] += len(wanted)
        for each in sorted(wanted ^ found):
            self.differing.setdefault(way, set()).add(str(each[0]).partition("/")[0])
            print(f"{way}, the gate {'misses' if each in wanted else 'invents'}", *each)

    def run(self, projects: Sequence[Project], base_is_cold: bool) -> None:
        for folder in self.root, self.scratch / "cache":
            shutil.rmtree(folder, ignore_errors=True)
        write(self.scratch / "system", SYSTEM_HEADERS)
        subprocess.run([*GIT, "init", "-q", "--template=", self.root], check=True)

        before = self.tidy({project.name: project.before for project in projects})
        for command in ["add", "-A"], ["commit", "-qm", "base"]:
            subprocess.run([*GIT, *command], cwd=self.root, check=True)
        self.compare("cold", set(before), set(self.gate()))

        reflagged = {project.name: project.base for project in projects if project.base != project.before}
        base = {each for each in before if each.file.partition("/")[0] not in reflagged} | self.tidy(reflagged)
        old = {identity(each, {project.name: project.base for project in projects}) for each in base}
        states = {project.name: project.after for project in projects}
        after = self.tidy(states)
        new = self.gate("--base=HEAD", *["--no-cache"][:base_is_cold])
        self.compare("with --base", set({identity(each, states) for each in after} - old),
                     {identity(each, states) for each in new})
        self.compare("warm", set(after), set(self.gate()))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the build tree")
    parser.add_argument("--clang-tidy", default="clang-tidy-22")
    parser.add_argument("--first", type=int, default=0, help="the seed of the first project")
    parser.add_argument("--count", type=int, default=20, help="how many projects")
    parser.add_argument("--batch", type=int, default=10, help="how many share a repository")
    parser.add_argument("--keep", type=Path, help="work in this folder, and leave the last batch there")
    options = parser.parse_args()
    seeds = range(options.first, options.first + options.count)
    with tempfile.TemporaryDirectory() as scratch:
        trial = Trial(options.build.resolve(), options.clang_tidy, (options.keep or Path(scratch)).resolve())
        for number, start in enumerate(range(0, len(seeds), options.batch)):
            trial.run([generate(seed) for seed in seeds[start:start + options.batch]], number % 2 == 1)
    for what, count in sorted(trial.counts.items()):
        print(f"{count} {what}")
    for way, names in sorted(trial.differing.items()):
        print(f"{len(names)} projects differ {way}")
    print(f"{len(set().union(*trial.differing.values()))} of {len(seeds)} projects differ")
    return bool(trial.differing)


if __name__ == "__main__":
    sys.exit(main())
