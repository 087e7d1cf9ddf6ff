"""Holds the other three ways in against the plugin, whose findings the test has stated."""

import re
from dataclasses import replace
from pathlib import Path
from typing import Sequence

from project import Project
from ways import Failure, Finding, Ways, render


def as_placed_in(wanted: Sequence[Finding], finding: Finding) -> Finding:
    """In clang-tidy, a note on a suppressed line has no place. The other ways in may keep it."""
    placeless = {note.message: note for one in wanted if one == finding for note in one.notes if not note.file}
    return replace(finding, notes=[placeless.get(note.message, note) for note in finding.notes])


def require_same(way: str, wanted: Sequence[Finding], found: Sequence[Finding]) -> None:
    found = [as_placed_in(wanted, finding) for finding in found]
    if render(sorted(wanted)) != render(sorted(found)):
        raise Failure(f"{way} and the plugin differ.\n"
                      f"Only the plugin has:\n{render([one for one in wanted if str(one) not in map(str, found)])}"
                      f"Only {way} has:\n{render([one for one in found if str(one) not in map(str, wanted)])}")
    if differing := [one for one, other in zip(sorted(wanted), sorted(found)) if one.rank != other.rank]:
        raise Failure(f"{way} gives another rank than the plugin to:\n{render(differing)}")


def ours(findings: Sequence[Finding]) -> list[Finding]:
    return [finding for finding in findings if finding.check.startswith("vacuity-")]


def lines_unseen_in_editor(test: Path) -> set[int]:
    return {number + int(offset or 0)
            for number, line in enumerate(test.read_bytes().decode(errors="replace").split("\n"), 1)
            for offset in re.findall(r"// ?CHECK-CLI(?:.*?\[\[@LINE([-+]\d+)\]\])?", line)}


def as_in_editor(finding: Finding) -> Finding:
    return replace(finding, message=finding.message[:1].upper() + finding.message[1:],
                   notes=[as_in_editor(note) for note in finding.notes])


def compare(test: Path, ways: Ways, project: Project, findings: Sequence[Finding]) -> None:
    require_same("vacuity-tidy", findings, ways.tidy(project))

    if any(finding.check == "clang-tidy-config" for finding in findings):
        ways.gate(project, status=2)
        return
    errors = [finding for finding in findings if finding.check == "clang-diagnostic-error"]
    in_gate, causes = ways.gate(project, status=2 if errors else int(bool(ours(findings))))
    require_same("the gate", ours(findings), in_gate)
    if errors and not any(f"{one.file}:{one.line}:{one.column}: error: {one.message}" in cause
                          for one in errors for cause in causes):
        raise Failure(f"the gate names none of the compiler's errors:\n{render(errors)}It says: {causes}")

    # The editor shows a header's findings only when the header itself is open.
    in_editor = ours(ways.clangd(project))
    unseen = lines_unseen_in_editor(test)
    wanted = [as_in_editor(finding) for finding in ours(findings) if project.root / finding.file in project.sources]
    require_same("clangd", [one for one in wanted if one.line not in unseen or one in in_editor], in_editor)
