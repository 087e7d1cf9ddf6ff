"""Counts the mutants that a build finds, and shows those that it misses."""

import sys
from collections import defaultdict
from collections.abc import Callable

import store
from analyse import Analyser, Finding
from mutator import ADDED_LINES, Mutant, Mutants
from projects import select
from sampling import excerpt


def inside(mutant: Mutant, findings: list[Finding],
           shift: int = 0) -> list[Finding]:
    return [f for f in findings if f.file == mutant.file
            and mutant.first <= f.line + shift <= mutant.last]


def _table(title: str, key: Callable[[Mutant], str],
           verdicts: list[tuple[Mutant, bool]]) -> str:
    groups = defaultdict(list)
    for mutant, found in verdicts:
        groups[key(mutant)].append(found)
    return store.table((title, "recall"),
                       [(name, store.share(sum(found), len(found)))
                        for name, found in sorted(groups.items())])


def _show_miss(mutants: Mutants, mutant: Mutant,
               instead: list[Finding]) -> None:
    path = mutants.copy.folder / "src" / mutant.project / mutant.file
    print(f"missed: {mutant.check} {mutant.operator} {path}:{mutant.first}")
    for finding in instead:
        print(f"  instead, line {finding.line}: {finding.message} "
              f"[{finding.check}]")
    changed = [n for n in mutant.changed if mutant.first <= n <= mutant.last]
    if mutant.last - mutant.first <= 30:
        windows = [(mutant.first, mutant.last)]
    else:
        windows = [(n - 5, n + 5) for n in sorted({changed[0], changed[-1]})]
    for first, last in windows:
        print(excerpt(path, first, last, set(changed)), end="\n\n")


def measure(mutants: Mutants, names: list[str], analyser: Analyser) -> int:
    """A mutant is found when its own check reports inside its test. It counts
    only if no check reports inside that test in the original."""
    planted = [m for m in mutants.load() if not names or m.project in names]
    verdicts = []
    unclean = 0
    problems = []
    for project in select(sorted({m.project for m in planted}), True):
        print(f"analysing {project.name}", file=sys.stderr)
        own = [m for m in planted if m.project == project.name]
        files = sorted({m.file for m in own})
        before, after = (
            analyser.run(side.root(project), side.database(project), files)
            for side in (mutants.corpus, mutants.copy))
        problems += [f"{p.kind}: {project.name}/{p.file}: {p.cause}"
                     for p in before.problems + after.problems]
        for mutant in own:
            if inside(mutant, before.findings, ADDED_LINES):
                unclean += 1
                continue
            reported = inside(mutant, after.findings)
            found = any(f.check == mutant.check for f in reported)
            verdicts.append((mutant, found))
            if not found:
                _show_miss(mutants, mutant, reported)
    print(_table("operator", lambda m: f"{m.check} {m.operator}", verdicts))
    print(_table("framework", lambda m: m.framework, verdicts))
    print(_table("check", lambda m: m.check, verdicts))
    print(f"found {store.share(sum(v for _, v in verdicts), len(verdicts))}; "
          f"{unclean} more are in tests that were not clean",
          *problems, sep="\n")
    return 2 if problems or not verdicts else 0
