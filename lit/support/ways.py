"""Runs the checks on a project through each way in, and gives the findings in one form."""

import json
import os
import re
import subprocess
from dataclasses import dataclass, field
from pathlib import Path
from typing import Sequence, Union
from urllib.parse import unquote

from lsp import Editor, Json
from project import Project

TIDY_LINE = re.compile(r"^(?:(\S.*?):(\d+):(\d+): )?(warning|error|note): (.*?)(?: \[([\w.-]+)(?:,[\w.,-]+)?\])?$",
                       re.MULTILINE)
WEAKNESS = " (weakness)"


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
    rank: str = field(default="defect", compare=False)

    def __post_init__(self) -> None:
        if self.message.endswith(WEAKNESS):
            self.message, self.rank = self.message.removesuffix(WEAKNESS), "weakness"

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}:{self.column}: " if self.file else ""
        check = f" [{self.check}]" if self.check else ""
        return "".join([f"{place}{self.level}: {self.message}{check}\n", *map(str, self.notes)])


def render(findings: Sequence[Finding]) -> str:
    return "".join(map(str, findings))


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


def from_gate(entry: Json) -> Finding:
    return Finding(entry["file"], entry["line"], entry["column"], entry.get("check", ""), entry.get("level", "note"),
                   entry["message"], [from_gate(note) for note in entry.get("notes", [])], entry.get("rank", "defect"))


def from_editor(uri: str, diagnostic: Json, project: Project) -> Finding:
    start = diagnostic["range"]["start"]
    notes = [from_editor(note["location"]["uri"], {**note["location"], **note}, project)
             for note in diagnostic.get("relatedInformation", [])]
    return Finding(relative(unquote(uri.removeprefix("file://")), project), start["line"] + 1, start["character"] + 1,
                   diagnostic.get("code", ""), {1: "error", 2: "warning"}.get(diagnostic.get("severity", 0), "note"),
                   re.sub(r" \(fix(es)? available\)$", "", diagnostic["message"]), notes)


@dataclass
class Ways:
    build: Path
    stock_tidy: Path

    def plugin(self, project: Project, *options: str) -> list[Finding]:
        return clang_tidy([self.stock_tidy, f"--load={self.build}/lib/libvacuity-tidy.so", *options], project)

    def tidy(self, project: Project) -> list[Finding]:
        return clang_tidy([self.build / "libexec/vacuity/clang-tidy"], project)

    def gate(self, project: Project, status: int) -> tuple[list[Finding], list[str]]:
        """The findings, and why files were not analysed."""
        done = run([self.build / "bin/vacuity", "check", "-p", project.root, "--no-cache", "--format", "json",
                    *project.sources], project)
        if done.returncode != status:
            raise Failure(f"the gate exited with {done.returncode}, not {status}:\n{done.stdout}{done.stderr}")
        report = json.loads(done.stdout)
        return [from_gate(entry) for entry in report["findings"]], [gap["cause"] for gap in report["not_analysed"]]

    def clangd(self, project: Project) -> list[Finding]:
        with Editor(self.build / "libexec/vacuity/clangd", project.root) as editor:
            return [from_editor(source.as_uri(), diagnostic, project)
                    for source in project.sources for diagnostic in editor.open(source)]
