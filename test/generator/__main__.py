"""Crosses each name in the frameworks' tables with shapes of values and of control flow, and runs all checks on them.

Fails on a crash, a failed assertion, a sanitizer's report, a hang, a file that is not analysed, and a name that is
not crossed.
"""

import argparse
import itertools
import math
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

from compiler import Compiler, Row
from compose import Composer, Use, names_in
from frameworks import SETUPS, Setup
from trial import Trial

# In one file. The headers of C++ are slow to parse, so more tests share them.
FEWEST_TESTS = 60
MOST_TESTS = {"c": 300, "cpp": 1000}
# Of a long run. A test in C takes a fraction of the time.
SHARES = {"c": 3, "cpp": 1}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="test/generator", description=__doc__)
    add = parser.add_argument
    add("--build", type=Path, default=Path("build"), help="the build to test")
    add("--tests", type=int, default=0, help="how many at least; by default, enough to use each name")
    add("--seed", type=int, default=1)
    add("--only", nargs="+", choices=sorted({setup.table for setup in SETUPS}), help="only these frameworks")
    add("--plugin", action="store_true", help="also run the plugin in stock clang-tidy")
    add("--unity", type=Path, default=Path(__file__).parents[2] / "lit/frameworks/Inputs/unity", help="has unity.h")
    add("--rows", type=Path, help="the program print_rows, if not the build's")
    add("--keep", type=Path, help="for failing inputs; by default BUILD/test/generator/failures")
    add("--reduce", type=int, default=120, metavar="SECONDS", help="how long to reduce each failing input")
    add("--timeout", type=int, default=300, metavar="SECONDS", help="what counts as a hang")
    add("-j", "--jobs", type=int, default=os.cpu_count())
    args = parser.parse_args()
    args.build = args.build.resolve()
    args.rows = args.rows or args.build / "test/generator/print_rows"
    args.keep = args.keep or args.build / "test/generator/failures"
    # The generator uses the tools and the headers that the lit tests use.
    args.lit = dict(re.findall(r'config\.(\w+) = "(.*)"', (args.build / "lit/lit.site.cfg.py").read_text()))
    return args


def flags_of(setup: Setup, args: argparse.Namespace) -> list[str]:
    folders = {"catch2-3": args.lit["catch2_3_include"], "conda": f"{args.lit['conda_prefix']}/include",
               "unity": str(args.unity.resolve())}
    if setup.package in folders:
        return ["-isystem", folders[setup.package]]
    return shlex.split(subprocess.check_output(["pkg-config", "--cflags", setup.package], text=True)
                       ) if setup.package else []


@dataclass
class Outcome:
    crossed: set[tuple[str, str]] = field(default_factory=set)
    counts: Counter[str] = field(default_factory=Counter)
    failures: list[str] = field(default_factory=list)


def cross(compiler: Compiler, uses: dict[str, list[Use]], count: int, args: argparse.Namespace,
          outcome: Outcome) -> set[str]:
    """Makes and analyses files until they hold `count` tests or one fails. Returns the names that they use."""
    setup = compiler.setup
    crossed: set[str] = set()
    for number in itertools.count():
        seed = f"{args.seed}-{setup.name}-{number}"
        composer = Composer(setup, uses, seed)
        tests = composer.file(min(max(count, FEWEST_TESTS), MOST_TESTS[setup.suffix]), uses.keys() - crossed)
        compiler.mend(tests, composer)
        lost = [composer.plain_test(uses[name][0]) for name in sorted(uses.keys() - names_in(tests) - crossed)]
        compiler.mend(lost, composer)
        tests += lost
        crossed |= names_in(tests)
        count -= len(tests)
        trial = Trial(args, compiler, ["-DNDEBUG"] if composer.random.random() < 0.3 else [])
        failure = trial.run(tests)
        outcome.counts.update(trial.counts, tests=len(tests))
        if failure:
            kept = args.keep / seed
            shutil.rmtree(kept, ignore_errors=True)
            shutil.copytree(trial.reduce(tests, failure), kept)
            outcome.failures.append(f"seed {args.seed}, {setup.name}: {failure.cause}\n"
                                    f"  cd {shlex.quote(str(kept))} && {shlex.join(failure.command)}")
            print(outcome.failures[-1], failure.output[-4000:], sep="\n", flush=True)
        if failure or count <= 0:
            break
    return crossed


def is_left_out(setup: Setup, args: argparse.Namespace) -> bool:
    """Some headers come from conda-forge, which only CI insists on."""
    is_missing = setup.package in ("catch2-3", "conda") and not Path(flags_of(setup, args)[1]).is_dir()
    if not is_missing or os.environ.get("CI") == "true":
        return False
    print(f"{setup.name}: left out, as its headers are not installed", flush=True)
    return True


def cross_table(setups: list[Setup], rows: list[Row], share: int, args: argparse.Namespace) -> Outcome:
    outcome = Outcome()
    suited: set[str] = set()
    for setup in setups:
        with tempfile.TemporaryDirectory(prefix="vacuity-") as folder:
            compiler = Compiler(Path(args.lit["llvm_tools_dir"], "clang"), setup, flags_of(setup, args), Path(folder))
            defined = [row for row in rows if row.table == setup.table and compiler.defines(row)
                       and not any(re.search(pattern, row.name) for pattern in setup.unusable)]
            uses = compiler.probe(defined, suited)
            compiler.vary(uses)
            crossed = cross(compiler, uses, share * SHARES[setup.suffix], args, outcome)
        print(f"{setup.name}: {len(crossed)} names", flush=True)
        outcome.crossed |= {(setup.table, name) for name in crossed}
        if missed := {row.name for row in defined} - crossed:
            outcome.failures.append(f"{setup.name}: no use compiles, so give frameworks.py arguments or a reason for "
                                    + " ".join(sorted(missed)))
    return outcome


def main() -> int:
    args = parse_arguments()
    rows = list(dict.fromkeys(Row(*line.split("\t"))
                              for line in subprocess.check_output([args.rows], text=True).splitlines()))
    setups = [setup for setup in SETUPS if (not args.only or setup.table in args.only) and not is_left_out(setup, args)]
    tables = dict.fromkeys(setup.table for setup in setups)
    share = math.ceil(args.tests / sum(SHARES[setup.suffix] for setup in setups))
    with ThreadPoolExecutor(args.jobs) as pool:
        outcomes = list(pool.map(lambda table: cross_table([setup for setup in setups if setup.table == table], rows,
                                                           share, args), tables))
    crossed = {name for outcome in outcomes for name in outcome.crossed}
    counts = sum((outcome.counts for outcome in outcomes), Counter[str]())
    absent = Counter(table for table, _ in {(row.table, row.name) for row in rows} - crossed if table in tables)
    print(f"seed {args.seed}: {len(crossed)} names,", ", ".join(f"{count} {what}" for what, count in counts.items()))
    for table, count in sorted(absent.items()):
        print(f"{table}: {count} names are not in these headers, or cannot be used")
    failures = [failure for outcome in outcomes for failure in outcome.failures]
    failures += [f"frameworks.py has no entry for {table}"
                 for table in {row.table for row in rows} - {setup.table for setup in SETUPS}]
    for failure in failures:
        print("FAILED:", failure)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
