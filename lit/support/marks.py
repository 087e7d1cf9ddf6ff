"""The short form of an expectation: `// CHECK-WARNING: tautology`, on the line of the finding."""

import re
from collections import Counter
from pathlib import Path
from typing import NamedTuple, Sequence

from ways import Failure, Finding


class Mark(NamedTuple):
    line: int
    level: str
    check: str


def read(test: Path, prefixes: Sequence[str]) -> list[Mark]:
    levels = "WARNING|DEFECT|WEAKNESS|ERROR"
    pattern = re.compile(rf"// (?:{'|'.join(prefixes)})-({levels}): ([a-z-]+)" if prefixes else "(?!)")
    return [Mark(number, level.lower(), f"vacuity-{check}")
            for number, line in enumerate(test.read_bytes().decode(errors="replace").split("\n"), 1)
            for level, check in pattern.findall(line)]


def compare(test: Path, marks: Sequence[Mark], findings: Sequence[Finding]) -> None:
    """Fails unless the findings are exactly those marked, and lists every difference."""
    missing = Counter(marks)
    faults = []
    for finding in findings:
        mark = Mark(finding.line, finding.level, finding.check)
        if finding.level == "warning" and not missing[mark]:
            mark = mark._replace(level=finding.rank)
        if missing[mark]:
            missing[mark] -= 1
        else:
            faults.append((finding.line, f"unexpected {mark.level}: {finding.message} [{finding.check}]"))
    faults += [(mark.line, f"missing {mark.level} [{mark.check}]") for mark in missing.elements()]
    if faults:
        raise Failure("the findings differ from the marks:\n"
                      + "".join(f"{test}:{line}: {fault}\n" for line, fault in sorted(faults)))
