"""Holds our reading of NOLINT against stock clang-tidy's, on generated comments.

Each case is one line on which both our check and a stock check have a finding. The stock check, run on
a copy whose comments name it instead, shows what clang-tidy hides. Our finding must then be
    absent      if a directive that covers the line names the check in full and gives a reason,
    an error    if clang-tidy hides the stock finding for any other cause,
    a warning   otherwise.
"""

import argparse
import random
import sys
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from project import create
from ways import Ways

OURS = "vacuity-tautology"
STOCK = "misc-redundant-expression"
STATEMENT = "n += n == n; assert(n == n);"

FULL_LISTS = ["(vacuity-tautology)", "( vacuity-tautology )", "(cert-other,vacuity-tautology)",
              "(vacuity-tautology, cert-other)", "(*, vacuity-tautology)", "(,vacuity-tautology,)"]
OTHER_LISTS = ["", "", "()", "( )", "(*)", "(**)", "(vacuity-*)", "(*-tautology)", "(vacuity-tautology*)", "(*-*)",
               "(cert-other)", "(cert-*)", "(vacuity-)", "(vacuity-tautologyx)", "(xvacuity-tautology)",
               "(-vacuity-tautology)", "(*,-vacuity-tautology)", "(cert-other vacuity-tautology)",
               "(cert-other;vacuity-tautology)", "((vacuity-tautology))", " (vacuity-tautology)", "\t(cert-other)",
               "[vacuity-tautology]", ":vacuity-tautology", "(vacuity-tautology", "(cert-other", "("]
SEPARATORS = [": ", ":", " -- ", " ", ":\t"]
REASONS = ["keeps the variable alive", "see #418", "SPOOL-418", "https://example.org/418", "変数を残すために必要です"]
EXCUSES = ["", "", "TODO", "fix later", "false positive", "on purpose", "TODO fix later", "... !!! ???"]
MISSPELT = ["nolint", "NoLint", "NO_LINT", "NOLINTS", "NOLINTNEXT", "NOLINT_NEXTLINE", "NOLINT2"]
LEADS = ["", " ", " ", " see ", "/", "!"]


class Directive(NamedTuple):
    text: str
    reasoned: bool


class Case(NamedTuple):
    lines: list[str]
    reasoned: bool


def directive(rng: random.Random, word: str, checks: str) -> Directive:
    why = rng.choice(REASONS + EXCUSES)
    return Directive(f"{rng.choice(LEADS)}{word}{checks}{rng.choice(SEPARATORS)}{why}",
                     checks in FULL_LISTS and why in REASONS)


def check_list(rng: random.Random) -> str:
    return rng.choice(rng.choice([FULL_LISTS, OTHER_LISTS, OTHER_LISTS]))


def placed(rng: random.Random, covering: str, forms: list[str]) -> Directive:
    """Nothing, or a directive in one of the forms. Only the word `covering` reaches the statement."""
    if rng.random() < 0.55:
        return Directive("", False)
    word = rng.choice([covering] * 4 + ["NOLINT", "NOLINTNEXTLINE", rng.choice(MISSPELT)])
    made, form = directive(rng, word, check_list(rng)), rng.choice(forms)
    return Directive(form.format(made.text), made.reasoned and word == covering and form.startswith("/"))


def make_case(rng: random.Random) -> Case:
    """Five lines, with the statement in the middle."""
    line, block, string = "//{}", "/* {} */", '(void)"{}";'
    above = placed(rng, "NOLINTNEXTLINE", [line, line, block, string])
    before = placed(rng, "NOLINT", [block, block, string])
    after = placed(rng, "NOLINT", [line, line, block, string])
    begin, end = Directive("", False), ""
    if rng.random() < 0.2:
        checks = check_list(rng)
        begin, end = directive(rng, "NOLINTBEGIN", checks), f"NOLINTEND{checks}"
    lines = [f"//{begin.text}", above.text, f"{before.text} {STATEMENT} {after.text}", "", f"// {end}"]
    return Case(lines, any(part.reasoned for part in (above, before, after, begin)))


def levels(ways: Ways, root: Path, check: str, text: str) -> dict[int, str]:
    project = create(root, {"test/comments.c": text.encode()}, {"Checks": f"-*,{check}"})
    findings = ways.plugin(project)
    if others := [finding for finding in findings if finding.check != check]:
        sys.exit(f"the generated file is not sound: {others[0]}")
    return {finding.line: finding.level for finding in findings}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, required=True)
    parser.add_argument("--cases", type=int, required=True)
    for name in ("build", "clang_tidy", "folder"):
        parser.add_argument(name, type=Path)
    args = parser.parse_args()

    rng = random.Random(args.seed)
    lines = ["#include <assert.h>"]
    cases = {}
    for number in range(args.cases):
        case = make_case(rng)
        lines += [f"void test_{number}(int n) {{", *case.lines, "}"]
        cases[len(lines) - 3] = case
    text = "\n".join(lines) + "\n"

    ways = Ways(args.build, args.clang_tidy)
    ours = levels(ways, args.folder / "ours", OURS, text)
    stock = levels(ways, args.folder / "stock", STOCK,
                   text.replace("vacuity-", "misc-").replace("tautology", "redundant-expression"))

    seen: Counter[str] = Counter()
    faults = []
    for line, case in cases.items():
        wanted = "warning" if line in stock else "absent" if case.reasoned else "error"
        seen[wanted] += 1
        if (found := ours.get(line, "absent")) != wanted:
            faults.append("\n    ".join([f"line {line}: {found}, expected {wanted}", *case.lines]))
    print(dict(seen))
    if faults:
        sys.exit("\n".join([*faults[:20], f"{len(faults)} of {args.cases} cases differ"]))
    if any(seen[outcome] < args.cases / 20 for outcome in ("warning", "absent", "error")):
        sys.exit("the comments hardly ever lead to one of the outcomes")


if __name__ == "__main__":
    main()
