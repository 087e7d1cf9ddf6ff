"""Runs the gate, or its peers, on one prepared tree."""

import json
import re
import subprocess
from pathlib import Path

from scoring import Finding

# The checks that are taken out again judge style. Any edit can end one of their reports, which would count as a hit.
_PEER_CHECKS = """-*,clang-diagnostic-*,bugprone-*,misc-*,clang-analyzer-deadcode.*,cert-err33-c,
    -misc-include-cleaner,-misc-const-correctness,-misc-use-anonymous-namespace,-misc-use-internal-linkage"""
# Dead stores need no search of paths, but any of the analyzer's checks starts one.
_PEER_FLAGS = "-Wall -Wextra -Xclang -analyzer-config -Xclang max-nodes=1".split()
_DIAGNOSTIC = re.compile(r"^(.+?):(\d+):\d+: warning: (.*) \[([\w.,+-]+)\]$", re.M)
_SECONDS = 600


class NotAnalysed(Exception):
    """The tool gave no verdict on the file, which is neither a hit nor a miss."""


def _execute(command: list[str], tree: Path) -> subprocess.CompletedProcess[str]:
    try:
        return subprocess.run(command, cwd=tree, capture_output=True, text=True, errors="replace", timeout=_SECONDS)
    except subprocess.TimeoutExpired as error:
        raise NotAnalysed(f"{tree}: {command[0]} ran for over {_SECONDS} s") from error


def gate(build: Path, tree: Path, file: str) -> list[Finding]:
    """The findings in `file` of a run on the whole tree, as only that can tell which tests are registered."""
    done = _execute([str(build.resolve() / "bin/vacuity"), "check", "-p", ".", "-j", "1", "--no-cache",
                     "--format", "json"], tree)
    try:
        report = json.loads(done.stdout)
    except json.JSONDecodeError as error:
        raise NotAnalysed(f"{tree}: status {done.returncode}: {done.stderr.strip()[-400:]}") from error
    for entry in report["not_analysed"]:
        # A run that read its files and knew no test in them says so here, with no file. That is a miss.
        # A case holds the commands of few files, so other test files may have none.
        if entry["file"] != file and "compilation database" in entry["cause"]:
            continue
        if entry["file"] or report["analysed"]["files"] + report["left_out"]["skipped"] == 0:
            raise NotAnalysed(f"{tree / entry['file']}: {entry['cause']}")
    return [Finding(f["line"], f["check"], f["message"]) for f in report["findings"] if f["file"] == file]


def peers(tree: Path, file: str) -> list[Finding]:
    """Clang's warnings, named `clang-diagnostic-*`, and clang-tidy's, from one parse."""
    done = _execute(["clang-tidy-22", "-p", ".", "--quiet", "--config={}", f"--checks={_PEER_CHECKS}",
                     *(f"--extra-arg={flag}" for flag in _PEER_FLAGS), file], tree)
    if done.returncode:
        raise NotAnalysed(f"{tree}: clang-tidy: status {done.returncode}: {done.stderr.strip()[-400:]}")
    return [Finding(int(line), check, message) for path, line, message, check in _DIAGNOSTIC.findall(done.stdout)
            if (tree / path).resolve() == (tree / file).resolve()]
