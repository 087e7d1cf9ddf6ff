"""Measures recall on defects that other projects made in their tests, and repaired."""

import argparse
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

import defects
import tools
from defects import Defect
from scoring import Finding, Repair, hits

Tool = Callable[[Path, str], list[Finding]]


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="field", description=__doc__)
    parser.add_argument("cases", type=Path, help="the folder of prepared cases")
    parser.add_argument("--half", required=True, choices=defects.HALVES)
    parser.add_argument("--only", metavar="TEXT", default="", help="only the cases with TEXT in their name or kind")
    tool = parser.add_mutually_exclusive_group()
    tool.add_argument("--build", type=Path, default=Path("build"), help="the build tree (default: build)")
    tool.add_argument("--peers", action="store_true", help="measure Clang and clang-tidy in place of the gate")
    parser.add_argument("--list", type=Path, default=Path(__file__).with_name("defects.tsv"), metavar="FILE",
                        help="the list of defects (default: defects.tsv beside this program)")
    parser.add_argument("--write", action="store_true", help="store the results in the list")
    return parser


def _measure(tool: Tool, case: Path, defect: Defect) -> list[Finding]:
    trees = (case / "before", case / "after")
    repair = Repair(*((tree / defect.file).read_bytes().decode(errors="replace") for tree in trees))
    before = tool(trees[0], defect.file)
    # Most misses are plain without the second run.
    if not hits(defect, repair, before, []):
        return []
    return hits(defect, repair, before, tool(trees[1], defect.file))


def main(argv: list[str]) -> int:
    args = _parser().parse_args(argv)
    rows = defects.read(args.list)
    readable = [d for d in rows if d.half == args.half and d.found_by in defects.READABLE
                and (args.only in d.case.name or args.only in d.kind)]
    chosen = [d for d in readable if d.result != defects.UNPARSED]
    if not chosen:
        raise ValueError(f"no case of the half '{args.half}' matches '{args.only}'")
    gate: Tool = partial(tools.gate, args.build)
    tool = tools.peers if args.peers else gate
    found = failed = 0
    for defect in chosen:
        title = f"{defect.case.name} {defect.file}:{defect.line} [{defect.kind}]"
        try:
            findings = _measure(tool, args.cases / defect.case, defect)
        except tools.NotAnalysed as error:
            failed += 1
            print(f"ERROR {title}\n      {error}", flush=True)
            continue
        found += bool(findings)
        print(f"hit   {title}" if findings else f"miss  {title} {defect.note}", flush=True)
        for finding in findings:
            print(f"      {finding.line}: {finding.message} [{finding.check}]")
        result = ",".join(sorted({finding.check for finding in findings})) or "missed"
        setattr(defect, "peers" if args.peers else "result", result)
    print(f"{args.half}: {found} of {len(chosen)} found ({found / len(chosen):.0%}); not analysed: {failed}; "
          f"left out as unparsed: {len(readable) - len(chosen)}")
    if args.write:
        defects.write(args.list, rows)
    return 2 if failed else 0


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except (OSError, ValueError) as problem:
        print(f"field: {problem}", file=sys.stderr)
        sys.exit(2)
