#!/usr/bin/env python3
"""Holds the gate's include scan against `clang -M`: run.py ROOT:DATABASE...

Each file below ROOT that Clang reads must be in the scan, unless the scan says that it cannot follow the unit.
"""

import argparse
import json
import shlex
import subprocess
import sys
from collections import Counter
from pathlib import Path


def read_by_clang(arguments: list[str], directory: str) -> set[Path] | None:
    compiler = "clang++-22" if "++" in arguments[0] else "clang-22"
    done = subprocess.run([compiler, *arguments[1:], "-w", "-M", "-MT", "unit", "-MF", "-", "-o", "/dev/null"],
                          cwd=directory, capture_output=True, text=True)
    if done.returncode != 0:
        return None
    return {Path(directory, name).resolve() for name in set(shlex.split(done.stdout.replace("\\\n", " "))[1:])
            if not name.startswith("/usr/")}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("projects", nargs="+", metavar="ROOT:DATABASE")
    parser.add_argument("--build", type=Path, default=Path(__file__).parents[3] / "build")
    options = parser.parse_args()
    printer = options.build.resolve() / "test/bench/include_scan/print_includes"
    counts: Counter[str] = Counter()
    for named in options.projects:
        root, database = (Path(part).resolve() for part in named.split(":"))
        for line in subprocess.check_output([printer, database], cwd=root, text=True).splitlines():
            unit = json.loads(line)
            read = None if unit["opaque"] else read_by_clang(unit["arguments"], unit["directory"])
            if read is None:
                counts[f"units of {root.name} that {'the scan cannot follow' if unit['opaque'] else 'fail'}"] += 1
                continue
            read = {file for file in read if file.is_relative_to(root)}
            missed = read - set(map(Path, unit["files"]))
            counts.update({"units compared": 1, "files that Clang read": len(read), "files missed": len(missed)})
            for file in sorted(missed):
                print(f"{unit['files'][0]}: the scan misses {file}")
    for what, count in sorted(counts.items()):
        print(count, what)
    return counts["files missed"] != 0


if __name__ == "__main__":
    sys.exit(main())
