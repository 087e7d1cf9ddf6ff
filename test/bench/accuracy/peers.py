"""Runs stock clang-tidy, with all its checks, and cppcheck on the mutants.

A peer finds a mutant when, on a changed line, it reports something that it
does not report on that line of the original, and the report is about the
defect: acting on it would undo the defect. `ABOUT` lists those reports. All
other new reports are printed, so that the list can be judged.
"""

import random
import re
import sys
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor

import store
from analyse import Finding, execute, parse_diagnostics
from corpus import Corpus, Unit
from mutator import ADDED_LINES, Mutant, Mutants
from projects import Project, select

PEERS = ("clang-tidy", "cppcheck")

# Patterns for the names of the peers' checks, by our check.
ABOUT = {
    "vacuity-no-assertion":
        "unreachable-?[cC]ode|simplify-boolean-expr|DeadStores|unreadVariable"
        "|unused-?[vV]ariable|knownConditionTrueFalse|duplicateBreak",
    "vacuity-swallowed-error": "empty-catch",
    "vacuity-tautology":
        "redundant-expression|tautological|assignment-in-if|string-conversion"
        "|assert-side-effect|unused-value|simplify-boolean-expr"
        "|duplicateExpression|knownConditionTrueFalse|unsignedPositive"
        "|incorrect(String|Char)BooleanError|constStatement|stlIfStrFind"
        "|assignmentIn(Assert|Condition)|knownArgument",
}


def _command(peer: str, project: Project, unit: Unit,
             checks: str) -> list[str]:
    if peer == "clang-tidy":
        return ["clang-tidy-22", "--quiet", "--allow-no-checks",
                f"--config={{Checks: '-*,clang-diagnostic-*,{checks}'}}",
                str(unit.file), "--", *unit.flags, "-Wall", "-Wextra",
                "-Wunreachable-code"]
    library = {"gtest": "googletest", "boost": "boost"}.get(project.framework)
    return ["cppcheck", "--quiet", "--enable=all", "--inconclusive",
            "--max-configs=1", "--library=posix",
            *([f"--library={library}"] if library else []),
            "--template={file}:{line}:{column}: warning: {message} [{id}]",
            *(flag for flag in unit.flags if flag.startswith(("-I", "-D"))
              and not flag.startswith("-I/usr")), str(unit.file)]


def _reports(peer: str, corpus: Corpus, project: Project, file: str,
             checks: str, seconds: float) -> list[Finding] | None:
    """None when the peer ran out of time."""
    root = corpus.root(project)
    unit = next(u for u in corpus.units(project) if u.file == root / file)
    done = execute(_command(peer, project, unit, checks), unit.directory,
                   seconds)
    if done is None:
        return None
    reports = parse_diagnostics(done.stdout + done.stderr, root)
    for report in reports:
        if re.search("syntaxError|unknownMacro|internal\\w*Error|diagnostic-error",
                     report.check):
            print(f"{peer} cannot parse {unit.file}: {report.message}")
            break
    return [report for report in reports if report.file == file]


def _changed_lines(mutant: Mutant) -> set[int]:
    # Assertions that are gone, or cut off, change what the whole test means.
    if mutant.check == "vacuity-no-assertion":
        return set(range(mutant.first, mutant.last + 1))
    return set(mutant.changed)


def new_reports(mutant: Mutant, before: list[Finding],
                after: list[Finding]) -> set[str]:
    """The checks that report more on a changed line than they did before."""
    new = Counter((f.line, f.check) for f in after) \
        - Counter((f.line + ADDED_LINES, f.check) for f in before)
    return {check for line, check in new if line in _changed_lines(mutant)}


def measure(mutants: Mutants, names: list[str], size: int | None, seed: int,
            checks: str, jobs: int, seconds: float) -> int:
    by_file = defaultdict(list)
    for mutant in mutants.load():
        if not names or mutant.project in names:
            by_file[mutant.project, mutant.file].append(mutant)
    files = sorted(by_file)
    random.Random(seed).shuffle(files)
    files = files[:size]

    def judge(peer: str, name: str,
              file: str) -> list[tuple[str, Mutant, set[str]]]:
        print(f"{peer}: {name}/{file}", file=sys.stderr)
        project, = select([name], True)
        after = _reports(peer, mutants.copy, project, file, checks, seconds)
        # The original matters only for checks that spoke on a changed line.
        lines = set().union(*map(_changed_lines, by_file[name, file]))
        spoke = sorted({f.check for f in after or [] if f.line in lines})
        before = _reports(peer, mutants.corpus, project, file,
                          ",".join(spoke), seconds)
        if before is None or after is None:
            print(f"{peer} timed out, so is not judged, on {name}/{file}")
            return []
        return [(peer, mutant, new_reports(mutant, before, after))
                for mutant in by_file[name, file]]

    with ThreadPoolExecutor(jobs) as pool:
        parts = list(pool.map(lambda task: judge(*task), [
            (peer, *file) for file in files for peer in PEERS]))
    found = defaultdict(list)
    seen: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for peer, mutant, reports in (entry for part in parts for entry in part):
        about = {report for report in reports
                 if re.search(ABOUT.get(mutant.check, "(?!)"), report)}
        found[mutant.check, peer].append(bool(about))
        seen[mutant.check, "counted"].update(about)
        seen[mutant.check, "not counted"].update(reports - about)
    for (check, kind), counts in sorted(seen.items()):
        if counts:
            print(f"{check}, {kind}:", ", ".join(
                f"{name} {count}" for name, count in counts.most_common()))
    print(store.table(("check", *PEERS), [
        (check, *(store.share(sum(found[check, peer]), len(found[check, peer]))
                  for peer in PEERS))
        for check in sorted({check for check, _ in found})]))
    print(f"on {len(files)} of {len(by_file)} files")
    return 0 if parts and all(parts) else 2
