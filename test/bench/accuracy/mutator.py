"""Plants defects in copies of real tests, and keeps those that compile."""

import math
import os
import random
import re
import shutil
import subprocess
import sys
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass
from pathlib import Path

import plant_errors  # noqa: F401 (each of these registers its operators)
import plant_flow  # noqa: F401
import plant_seeds  # noqa: F401
import plant_values  # noqa: F401
import store
from corpus import Corpus, Unit, write_database
from mutation import OPERATORS, SUBJECT_HEADER, Edit, Operator
from projects import Project
from sites import Site, TestFile, headers_of_tests
from source import Source, Span, read_text

_MAX_FILE_BYTES = 70_000
_HEADER_NAME = "shelf.h"
# A mutated file has one more line than its original, above all its tests.
ADDED_LINES = 1


@dataclass(frozen=True)
class Mutant:
    """A planted defect. Lines are those of the mutated file."""

    project: str
    framework: str
    file: str
    check: str
    operator: str
    first: int  # The test's lines.
    last: int
    changed: list[int]


@dataclass(frozen=True, eq=False)
class Candidate:
    operator: Operator
    site: Site
    edits: list[Edit]


@dataclass(eq=False)
class Target:
    """A file to mutate, and every way of doing so."""

    project: Project
    unit: Unit
    source: Source
    candidates: list[Candidate]


def find_candidates(file: TestFile, rng: random.Random) -> list[Candidate]:
    """One change for each test and operator that has any."""
    found = []
    for site in file.sites():
        for operator in OPERATORS:
            if file.is_cpp or not operator.cpp_only:
                # A raw string cannot be moved onto one line.
                ways = [edits for edits in operator.changes(site)
                        if not any('R"' in text for _, text in edits)]
                if ways:
                    found.append(Candidate(operator, site, rng.choice(ways)))
    return found


def apply(text: str, edits: list[Edit]) -> str:
    """`text` with `edits` made, and every other line where it was."""
    parts, offset = [], 0
    for span, new in sorted(edits, key=lambda e: (e[0].start, e[0].end)):
        parts += [text[offset:span.start], new,
                  "\n" * text.count("\n", span.start, span.end)]
        offset = span.end
    return "".join(parts) + text[offset:]


def _include_offset(source: Source) -> int | None:
    """The end of the leading includes, where one more can go."""
    first_code = source.skip_space(0)
    ends = [offset + len(text) + 1 for offset, word, text in source.directives
            if word in ("include", "endif") and offset < first_code]
    return max((end for end in ends
                if not source.is_conditional(Span(end, end))), default=None)


def _targets(corpus: Corpus, project: Project,
             rng: random.Random) -> list[Target]:
    """The project's files that offer most sites, scarce ones above all."""
    targets = []
    for unit in corpus.units(project) if project.mutated else []:
        source = Source(read_text(unit.file), project.framework)
        if len(source.text) <= _MAX_FILE_BYTES and _include_offset(source):
            file = TestFile(source,
                            headers_of_tests(unit, corpus.root(project)),
                            unit.file.suffix != ".c")
            targets.append(Target(project, unit, source,
                                  find_candidates(file, rng)))
    chosen: list[Target] = []
    offered: Counter[str] = Counter()

    def sites_of(target: Target) -> Counter[str]:
        return Counter(c.operator.name for c in target.candidates)

    totals: Counter[str] = sum(map(sites_of, targets), Counter())

    def worth(target: Target) -> float:
        commonest = max(totals.values(), default=0)
        return sum(count / math.sqrt(totals[name])
                   * min(commonest / totals[name], 50)
                   / (1 + offered[name] / 20)
                   for name, count in sites_of(target).items())

    while targets and len(chosen) < project.mutated:
        chosen.append(max(targets, key=worth))
        targets.remove(chosen[-1])
        offered += sites_of(chosen[-1])
    return chosen


def choose(targets: list[Target], per_check: int,
           rng: random.Random) -> dict[Target, list[Candidate]]:
    """At most one change for each test, spread evenly over each check's
    operators, and each operator's frameworks. Scarce operators pick first."""
    pools: dict[Operator, list[tuple[Target, Candidate]]] = defaultdict(list)
    for target in targets:
        for candidate in target.candidates:
            pools[candidate.operator].append((target, candidate))
    for pool in pools.values():
        rng.shuffle(pool)
    chosen: dict[Target, list[Candidate]] = defaultdict(list)
    used: set[Site] = set()
    counts: Counter[object] = Counter()
    while pools:
        for operator in sorted(pools, key=lambda o: len(pools[o])):
            pool = [entry for entry in pools[operator]
                    if entry[1].site not in used]
            if not pool or counts[operator.check] >= per_check:
                del pools[operator]
                continue
            target, candidate = min(pool, key=lambda entry: (
                counts[operator, entry[0].project.framework],
                counts[operator.check, entry[0].project.framework],
                counts[operator.check, entry[0].project]))
            chosen[target].append(candidate)
            used.add(candidate.site)
            counts.update([operator.check, (operator.check, target.project),
                           (operator, target.project.framework),
                           (operator.check, target.project.framework)])
    return chosen


def _describe(target: Target, file: str, candidate: Candidate) -> Mutant:
    def line(offset: int) -> int:
        return target.source.line(offset) + ADDED_LINES

    test = candidate.site.test
    return Mutant(target.project.name, target.project.framework, file,
                  candidate.operator.check, candidate.operator.name,
                  line(test.start), line(test.body.end),
                  sorted({number for span, _ in candidate.edits
                          for number in range(line(span.start),
                                              line(span.end) + 1)}))


class Mutants:
    """The folder of one set of mutants. It has a copy of each project, so
    that a mutated file keeps its path and its neighbours."""

    def __init__(self, corpus: Corpus, name: str) -> None:
        self.corpus = corpus
        self.copy = Corpus(corpus.folder / "mutants" / name)

    def load(self) -> list[Mutant]:
        data = store.load(self.copy.folder / "mutants.json")
        return [Mutant(**mutant) for mutant in data["mutants"]]

    def _copy_project(self, project: Project) -> None:
        root = self.copy.root(project)
        shutil.copytree(self.corpus.root(project), root, symlinks=True,
                        copy_function=os.link,
                        ignore=shutil.ignore_patterns(".git", ".pc"))
        subprocess.run(["git", "init", "-q"], cwd=root, check=True)
        (root / _HEADER_NAME).write_text(SUBJECT_HEADER)

    def _moved(self, target: Target) -> Unit:
        def move(text: object) -> str:
            return str(text).replace(str(self.corpus.root(target.project)),
                                     str(self.copy.root(target.project)))

        unit = target.unit
        # Strict ISO C would hide the generators that only POSIX has.
        return Unit(Path(move(unit.file)), Path(move(unit.directory)),
                    (*map(move, unit.flags), "-D_DEFAULT_SOURCE"))

    def _write(self, target: Target,
               candidates: list[Candidate]) -> list[Mutant]:
        """Writes the mutated file, less the changes that do not compile."""
        unit, root = self._moved(target), self.copy.root(target.project)
        file = str(unit.file.relative_to(root))
        offset = _include_offset(target.source) or 0
        header = os.path.relpath(root / _HEADER_NAME, unit.file.parent)
        kept = {c: _describe(target, file, c) for c in candidates}
        while kept:
            edits = [edit for candidate in kept for edit in candidate.edits]
            edits.append((Span(offset, offset), f'#include "{header}"\n'))
            unit.file.unlink()  # It is a hard link to the original.
            unit.file.write_text(apply(target.source.text, edits),
                                 encoding="latin-1")
            done = subprocess.run(
                [unit.compiler, *unit.flags, "-fsyntax-only", "-w",
                 "-ferror-limit=0", "-fno-caret-diagnostics", str(unit.file)],
                cwd=unit.directory, capture_output=True, text=True,
                errors="replace")
            if done.returncode == 0:
                break
            lines = [int(number) for number in re.findall(
                rf"^{re.escape(str(unit.file))}:(\d+):", done.stderr, re.M)]
            good = {c: m for c, m in kept.items()
                    if not any(m.first <= n <= m.last for n in lines)}
            if len(good) == len(kept):
                print(f"{unit.file} is left out:\n{done.stderr[:600]}",
                      file=sys.stderr)
                return []
            kept = good
        return sorted(kept.values(), key=lambda mutant: mutant.first)

    def plant(self, projects: list[Project], per_check: int, seed: int,
              jobs: int) -> int:
        rng = random.Random(seed)
        chosen = choose([target for project in projects
                         for target in _targets(self.corpus, project, rng)],
                        per_check, rng)
        shutil.rmtree(self.copy.folder, ignore_errors=True)
        for project in {target.project for target in chosen}:
            self._copy_project(project)
            write_database(self.copy.database(project),
                           [self._moved(target) for target in chosen
                            if target.project == project])
        with ThreadPoolExecutor(jobs) as pool:
            mutants = [mutant for part in pool.map(
                self._write, chosen, chosen.values()) for mutant in part]
        store.save(self.copy.folder / "mutants.json",
                   {"seed": seed, "mutants": list(map(asdict, mutants))})
        tried = Counter(c.operator for part in chosen.values() for c in part)
        kept = Counter((mutant.check, mutant.operator) for mutant in mutants)
        print(store.table(("check", "operator", "planted", "compile"), sorted(
            (o.check, o.name, tried[o], kept[o.check, o.name])
            for o in OPERATORS)))
        print(f"{len(mutants)} mutants in "
              f"{len({(m.project, m.file) for m in mutants})} files")
        return 0 if mutants else 2
