"""Runs a build on the corpus, stores the findings, and compares two runs."""

import re
import sys
from collections import Counter
from dataclasses import asdict, replace

import store
from analyse import Analyser, Finding, Problem, Result
from corpus import Corpus
from projects import Project

Run = dict[str, Result]  # By project.


def load(corpus: Corpus, name: str) -> Run:
    data = store.load(corpus.folder / "runs" / f"{name}.json")
    return {project: Result([Finding(**f) for f in result["findings"]],
                            [Problem(**p) for p in result["problems"]],
                            result["tests"])
            for project, result in data["projects"].items()}


def describe(project: str, finding: Finding) -> str:
    return (f"{project}/{finding.file}:{finding.line}:{finding.column}: "
            f"{finding.message} [{finding.check}]")


def difference(old: Run, new: Run) -> str:
    """The findings gained and lost in the projects that both runs have. A
    reworded message is neither."""
    def only_in(first: Result, second: Result) -> list[Finding]:
        known = {replace(f, message="") for f in second.findings}
        return [f for f in first.findings
                if replace(f, message="") not in known]

    lines = []
    shared = sorted(old.keys() & new.keys())
    for project in shared:
        for sign, first, second in (("+", new, old), ("-", old, new)):
            lines += [f"{sign} {describe(project, finding)}" for finding
                      in only_in(first[project], second[project])]
    signs = Counter(line[0] for line in lines)
    lines.append(f"{signs['+']} gained, {signs['-']} lost, "
                 f"in the {len(shared)} projects of both runs")
    return "\n".join(lines)


def _summary(results: Run, written: dict[str, dict[str, int]]) -> str:
    total = sum(sum(counts.values()) for counts in written.values())
    checks = Counter(f.check for r in results.values() for f in r.findings)
    lines = [
        store.table(
            ("project", "files", "tests in source", "tests in model",
             "findings"),
            [(name, len(written[name]), sum(written[name].values()),
              sum(result.tests.values()) if result.tests else "-",
              len(result.findings)) for name, result in results.items()]),
        store.table(
            ("check", "findings", "per 1,000 tests in source"),
            [(check, count, f"{1000 * count / max(total, 1):.1f}")
             for check, count in sorted(checks.items())])]
    for name, result in results.items():
        lines += [f"count differs: {name}/{file}: {written[name][file]} in "
                  f"source, {count} in model"
                  for file, count in result.tests.items()
                  if file and count != written[name][file]]
    for name, result in results.items():
        lines += [f"{p.kind}: {name}/{p.file}: " + re.sub(r"\s+", " ", p.cause)
                  for p in result.problems]
    return "\n".join(lines)


def run(corpus: Corpus, projects: list[Project], analyser: Analyser,
        name: str, against: str | None) -> int:
    earlier = load(corpus, against) if against else None
    results: Run = {}
    written = {}
    for project in projects:
        print(f"analysing {project.name}", file=sys.stderr)
        root = corpus.root(project)
        written[project.name] = {
            str(u.file.relative_to(root)): corpus.count_tests(project, u.file)
            for u in corpus.units(project)}
        results[project.name] = analyser.run(root, corpus.database(project),
                                             list(written[project.name]))
        store.save(corpus.folder / "runs" / f"{name}.json", {
            "projects": {p: asdict(r) for p, r in results.items()}})
    print(_summary(results, written))
    if earlier is not None:
        print(difference(earlier, results))
    return 2 if any(result.problems for result in results.values()) else 0
