"""Runs the checks on a project through each way in, and gives the findings in one form."""

import os
import re
import subprocess
from dataclasses import dataclass, field
from pathlib import Path
from typing import Sequence, Union

from project import Project

TIDY_LINE = re.compile(r"^(?:(\S.*?):(\d+):(\d+): )?(warning|error|note): (.*?)(?: \[([\w.-]+)(?:,[\w.,-]+)?\])?$",
                       re.MULTILINE)


class Failure(Exception):
    """The test fails, for the reason given."""


@dataclass(order=True)
class Finding:
    file: str
    line: int
    column: int
    check: str
    level: str
    message: str
    notes: list["Finding"] = field(default_factory=list, compare=False)

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}:{self.column}: " if self.file else ""
        check = f" [{self.check}]" if self.check else ""
        return "".join([f"{place}{self.level}: {self.message}{check}\n", *map(str, self.notes)])


def run(command: Sequence[Union[str, Path]], project: Project) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, cwd=project.root, capture_output=True, text=True, errors="replace", timeout=600)


def relative(file: str, project: Project) -> str:
    return os.path.normpath(file).removeprefix(f"{project.root}/") if file else ""


def clang_tidy(program: Sequence[Union[str, Path]], project: Project) -> list[Finding]:
    done = run([*program, "-p", project.root, *project.sources], project)
    findings: list[Finding] = []
    for file, line, column, level, message, check in TIDY_LINE.findall(done.stdout):
        finding = Finding(relative(file, project), int(line or 0), int(column or 0), check, level, message)
        (findings[-1].notes if level == "note" else findings).append(finding)
    if done.returncode != any(finding.level == "error" for finding in findings) or "-load request" in done.stderr:
        raise Failure(f"{program[0]} exited with {done.returncode}:\n{done.stdout}{done.stderr}")
    return findings


@dataclass
class Ways:
    build: Path
    stock_tidy: Path

    def plugin(self, project: Project, *options: str) -> list[Finding]:
        return clang_tidy([self.stock_tidy, f"--load={self.build}/lib/libvacuity-tidy.so", *options], project)

    def tidy(self, project: Project) -> list[Finding]:
        return clang_tidy([self.build / "libexec/vacuity/clang-tidy"], project)
