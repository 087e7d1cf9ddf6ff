"""Reads and writes the list of defects."""

import csv
import hashlib
from dataclasses import asdict, dataclass, fields
from pathlib import Path

HALVES = ("tune", "held-out")
READABLE = ("file", "project")
UNPARSED = "unparsed"


def half_of(project: str) -> str:
    """The half of `owner/name`. It depends on nothing that a person could choose."""
    name = project.split("/")[-1].lower()
    return HALVES[hashlib.sha256(name.encode()).digest()[-1] % 2]


@dataclass
class Defect:
    """One row. The benchmarks' README describes the columns."""

    project: str
    commit: str
    file: str
    line: str
    test_lines: str
    kind: str
    found_by: str
    half: str
    result: str
    peers: str
    note: str

    @property
    def case(self) -> Path:
        """Its folder among the prepared cases."""
        return Path(self.half, f"{self.project.replace('/', '+')}-{self.commit[:9]}")

    def in_test(self, line: int) -> bool:
        spans = (span.split("-") for span in self.test_lines.split(","))
        return any(int(first) <= line <= int(last) for first, last in spans)


_COLUMNS = [field.name for field in fields(Defect)]


def read(path: Path) -> list[Defect]:
    with path.open(encoding="utf-8", newline="") as file:
        header, *rows = list(csv.reader(file, delimiter="\t")) or [[]]
    if header != _COLUMNS:
        raise ValueError(f"{path}:1: the columns must be {', '.join(_COLUMNS)}")
    defects = []
    for number, row in enumerate(rows, start=2):
        if len(row) != len(_COLUMNS):
            raise ValueError(f"{path}:{number}: {len(row)} columns in place of {len(_COLUMNS)}")
        defect = Defect(*row)
        if defect.half != half_of(defect.project):
            raise ValueError(f"{path}:{number}: {defect.project} belongs to the half '{half_of(defect.project)}'")
        defects.append(defect)
    return defects


def write(path: Path, defects: list[Defect]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, _COLUMNS, delimiter="\t", lineterminator="\n")
        writer.writeheader()
        writer.writerows(asdict(defect) for defect in defects)
