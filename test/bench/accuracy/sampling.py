"""Draws findings for blind labelling, and turns labels into precision."""

import hashlib
import re
from collections import Counter, defaultdict
from pathlib import Path

import runs
import store
from analyse import Finding
from corpus import Corpus
from source import read_text

VERDICTS = ("true", "false", "unsure")
_LINES_BEFORE, _LINES_AFTER = 25, 20
_INSTRUCTIONS = """\
For each finding, read the code and decide: is the message true of this test?
Open the file where the excerpt does not settle it. Do not read the analysis.
Write one line for each finding to `{labels}`:

    ID true|false|unsure why, in a few words
"""

Entry = tuple[str, Finding]  # With its project.


def identify(entry: Entry) -> str:
    """A name that outlasts a change of the message's wording."""
    project, finding = entry
    place = (f"{project}/{finding.file}:{finding.line}:{finding.column}:"
             + finding.check)
    return hashlib.sha256(place.encode()).hexdigest()[:8]


def draw(run: runs.Run, size: int, seed: int,
         seen: set[str]) -> dict[str, list[Entry]]:
    """Up to `size` findings of each check, none of them in `seen`."""
    by_check: dict[str, dict[str, Entry]] = defaultdict(dict)
    for project, result in run.items():
        for finding in result.findings:
            if (key := identify((project, finding))) not in seen:
                by_check[finding.check][key] = (project, finding)

    def rank(key: str) -> bytes:
        return hashlib.sha256(f"{seed}:{key}".encode()).digest()

    return {check: sorted(entries[key]
                          for key in sorted(entries, key=rank)[:size])
            for check, entries in sorted(by_check.items())}


def excerpt(path: Path, first: int, last: int, marked: set[int]) -> str:
    lines = read_text(path).split("\n")
    return "\n".join(
        f"{'>' if number in marked else ' '}{number:5} {lines[number - 1]}"
        for number in range(max(first, 1), min(last, len(lines)) + 1))


def _sheet(corpus: Corpus, entries: list[Entry], labels: Path) -> str:
    parts = [_INSTRUCTIONS.format(labels=labels)]
    for project, finding in entries:
        path = corpus.folder / "src" / project / finding.file
        code = excerpt(path, finding.line - _LINES_BEFORE,
                       finding.line + _LINES_AFTER, {finding.line})
        parts.append(f"## {identify((project, finding))}\n\n"
                     f"{finding.message}\n\n"
                     f"{path}:{finding.line}:{finding.column}\n\n"
                     f"````\n{code}\n````\n")
    return "\n".join(parts)


def _drawn(corpus: Corpus, name: str) -> dict[str, dict[str, str]]:
    path = corpus.folder / "samples" / name / "sample.json"
    findings: dict[str, dict[str, str]] = store.load(path)["findings"]
    return findings


def sample(corpus: Corpus, run: runs.Run, name: str, size: int, seed: int,
           not_in: list[str]) -> int:
    folder = corpus.folder / "samples" / name
    if folder.exists():
        raise ValueError(f"{folder} exists, and may hold labels: "
                         "choose another name")
    drawn = draw(run, size, seed,
                 {key for other in not_in for key in _drawn(corpus, other)})
    store.save(folder / "sample.json", {"seed": seed, "findings": {
        identify(entry): {"check": check, "text": runs.describe(*entry)}
        for check, entries in drawn.items() for entry in entries}})
    for check, entries in drawn.items():
        sheet = folder / f"{check}.md"
        sheet.write_text(_sheet(corpus, entries, folder / f"{check}.labels"))
        print(f"{len(entries):4} {sheet}")
    return 0


def read_labels(files: list[Path],
                known: set[str]) -> dict[str, tuple[str, str]]:
    """The verdict on each finding, with the reason given."""
    labels: dict[str, tuple[str, str]] = {}
    for file in files:
        for number, line in enumerate(file.read_text().splitlines(), 1):
            if not line.strip():
                continue
            match = re.match(rf"\s*(\w+)\s+({'|'.join(VERDICTS)})\b(.*)", line)
            if not match:
                raise ValueError(f"{file}:{number}: expected 'ID "
                                 f"{'|'.join(VERDICTS)} why'")
            key, verdict, why = match.groups()
            if key not in known:
                raise ValueError(f"{file}:{number}: no '{key}' in the sample")
            if labels.setdefault(key, (verdict, why.strip()))[0] != verdict:
                raise ValueError(f"{file}:{number}: '{key}' already has "
                                 "another label")
    return labels


def score(corpus: Corpus, name: str) -> int:
    """Prints precision. 'unsure' counts against it."""
    drawn = _drawn(corpus, name)
    files = sorted((corpus.folder / "samples" / name).glob("*.labels"))
    labels = read_labels(files, set(drawn))
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for key, finding in drawn.items():
        verdict, why = labels.get(key, ("unlabelled", ""))
        counts[finding["check"]][verdict] += 1
        if verdict in ("false", "unsure"):
            print(f"{verdict}: {finding['text']}\n    {why}")
    counts["all"] = sum(counts.values(), Counter())
    print(store.table(
        ("check", "precision", "false", "unsure", "unlabelled"),
        [(check, store.share(n["true"], n.total() - n["unlabelled"]),
          n["false"], n["unsure"], n["unlabelled"])
         for check, n in counts.items()]), end="")
    return 2 if counts["all"]["unlabelled"] else 0
