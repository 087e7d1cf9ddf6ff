"""Decides which findings are about a defect: those in its place that the repair removes."""

from collections import Counter
from dataclasses import dataclass
from difflib import SequenceMatcher

from defects import Defect


@dataclass(frozen=True, order=True)
class Finding:
    line: int
    check: str
    message: str


class Repair:
    """Pairs the lines of a file before and after a commit.

    A place is a line that the commit left alone, or a run of lines that it
    changed. It is named by the lines that it has before the commit.
    """

    def __init__(self, before: str, after: str) -> None:
        self.place_before: dict[int, range] = {}
        self.place_after: dict[int, range] = {}
        self.changed: set[int] = set()
        old, new = (["".join(line.split()) for line in text.split("\n")] for text in (before, after))
        for tag, old_first, old_end, new_first, new_end in SequenceMatcher(None, old, new).get_opcodes():
            old_lines, new_lines = range(old_first + 1, old_end + 1), range(new_first + 1, new_end + 1)
            if tag == "equal":
                for old_line, new_line in zip(old_lines, new_lines):
                    self.place_before[old_line] = self.place_after[new_line] = range(old_line, old_line + 1)
            else:
                self.place_before.update(dict.fromkeys(old_lines, old_lines))
                self.place_after.update(dict.fromkeys(new_lines, old_lines))
                self.changed.update(old_lines)


def hits(defect: Defect, repair: Repair, before: list[Finding], after: list[Finding]) -> list[Finding]:
    """The findings in the defect's test, or on a changed line, that are gone after the repair.

    A finding remains if its check still reports at its place, in whatever
    words, or newly says the same elsewhere, as when the commit moves code.
    """
    remaining = Counter((repair.place_after[f.line], f.check) for f in after)
    gone = []
    for finding in sorted(before):
        key = (repair.place_before[finding.line], finding.check)
        if remaining[key]:
            remaining[key] -= 1
        else:
            gone.append(finding)
    new = {(f.check, f.message) for f in after if remaining[repair.place_after[f.line], f.check]}
    return [f for f in gone if (f.check, f.message) not in new and (defect.in_test(f.line) or f.line in repair.changed)]
