"""Runs one build of the checks on files, through the gate or the plugin."""

import json
import os
import re
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

_DIAGNOSTIC = re.compile(
    r"^(.+?):(\d+):(\d+): (?:warning|error): (.*) \[([\w.,+-]+)\]$", re.M)
_CRASH = re.compile(r"Sanitizer|runtime error:|Stack dump|PLEASE submit")


@dataclass(frozen=True, order=True)
class Finding:
    file: str  # From the project's root.
    line: int
    column: int
    check: str
    message: str


@dataclass(frozen=True)
class Problem:
    kind: str  # "crash", "hang" or "not analysed".
    file: str
    cause: str


@dataclass
class Result:
    findings: list[Finding] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    # The model's count of tests, by file; under "" when for several files.
    tests: dict[str, int] = field(default_factory=dict)


def execute(command: list[str], cwd: Path,
            seconds: float) -> subprocess.CompletedProcess[str] | None:
    """Runs `command`. None when it had to be stopped, with its children."""
    with subprocess.Popen(command, cwd=cwd, text=True, errors="replace",
                          stdout=subprocess.PIPE, stderr=subprocess.PIPE,
                          start_new_session=True) as process:
        try:
            out, err = process.communicate(timeout=seconds)
        except subprocess.TimeoutExpired:
            return None
        finally:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)
    return subprocess.CompletedProcess(command, process.returncode, out, err)


def parse_diagnostics(text: str, root: Path) -> list[Finding]:
    """Clang-style warnings and errors, one per check that they name."""
    return [Finding(os.path.relpath(root / file, root), int(line), int(column),
                    check, message)
            for file, line, column, message, names in _DIAGNOSTIC.findall(text)
            for check in names.split(",") if check != "-warnings-as-errors"]


@dataclass(frozen=True)
class Analyser:
    build: Path
    via: str = "gate"
    per_file: bool = False
    jobs: int = 1
    seconds: float = 120  # For each file, before it counts as a hang.
    extra: tuple[str, ...] = ()

    def _command(self, root: Path, database: Path) -> list[str]:
        product = self.build.resolve() / (
            "bin/vacuity" if self.via == "gate" else "lib/libvacuity-tidy.so")
        if not product.exists():
            raise ValueError(f"{product} does not exist: build it first")
        if self.via == "gate":
            command = [str(product), "check", "--format", "json",
                       "-j", str(self.jobs)]
        else:
            command = ["clang-tidy-22", f"--load={product}", "--quiet",
                       "--config={Checks: '-*,vacuity-*'}",
                       f"--header-filter=^{re.escape(str(root))}"]
        return [*command, "-p", str(database), *self.extra]

    def _once(self, root: Path, database: Path, files: list[str]) -> Result:
        name = files[0] if len(files) == 1 else ""
        done = execute(self._command(root, database) + files, root,
                       self.seconds * len(files))
        if done is None:
            return Result(problems=[Problem("hang", name, "timed out")])
        said = done.stderr.strip()[-600:]
        if done.returncode not in (0, 1, 2) or _CRASH.search(done.stderr):
            return Result(problems=[Problem(
                "crash", name, f"status {done.returncode}: {said}")])
        if self.via == "plugin":
            found = parse_diagnostics(done.stdout, root)
            ours = [f for f in found if f.check.startswith("vacuity-")]
            causes = [f.message for f in found if f not in ours]
            if done.returncode and not found:
                causes.append(said)
            return Result(ours, [Problem("not analysed", name, cause)
                                 for cause in causes[:1]])
        try:
            report = json.loads(done.stdout)
        except json.JSONDecodeError:
            return Result(problems=[Problem("not analysed", name, said)])
        problems = [Problem("crash" if "crash" in entry["cause"]
                            else "not analysed", entry["file"], entry["cause"])
                    for entry in report["not_analysed"]]
        return Result([Finding(f["file"], f["line"], f["column"], f["check"],
                               f["message"]) for f in report["findings"]],
                      problems, {name: report["analysed"]["tests"]})

    def run(self, root: Path, database: Path, files: list[str]) -> Result:
        """Analyses `files`, which count from `root`."""
        if self.via == "gate" and not self.per_file:
            result = self._once(root, database, files)
            # Only a run for each file tells which file is to blame.
            if all(problem.file for problem in result.problems):
                return result
        with ThreadPoolExecutor(self.jobs) as pool:
            parts = list(pool.map(
                lambda file: self._once(root, database, [file]), files))
        return Result(sorted({f for part in parts for f in part.findings}),
                      [p for part in parts for p in part.problems],
                      {k: n for part in parts for k, n in part.tests.items()})
