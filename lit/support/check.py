"""The %check substitution, which lit.cfg.py describes."""

import argparse
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Sequence

import marks
import parity
from project import Project, lay_out
from ways import Failure, Finding, Ways, render


def parse_arguments(words: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="%check", allow_abbrev=False)
    parser.add_argument("--build", type=Path, required=True)
    parser.add_argument("--clang-tidy", type=Path, required=True)
    parser.add_argument("--parity", action="store_true")
    parser.add_argument("test", type=Path)
    parser.add_argument("globs")
    parser.add_argument("--path")
    for repeated in ("--option", "--config", "--prefix"):
        parser.add_argument(repeated, action="append", default=[])
    for switch in ("--clean", "--broken", "--no-fixes"):
        parser.add_argument(switch, action="store_true")
    end = words.index("--") if "--" in words else len(words)
    return parser.parse_args(words[:end], argparse.Namespace(flags=words[end + 1:]))


def used(prefixes: Sequence[str], test: Path) -> list[str]:
    text = test.read_text(errors="replace")
    return [prefix for prefix in prefixes if re.search(rf"// ?{prefix}(-DAG|-COUNT-\d+)?(\{{LITERAL\}})?:", text)]


def file_check(test: Path, prefixes: Sequence[str], text: bytes, *options: str) -> None:
    command = ["FileCheck", str(test), f"--check-prefixes={','.join(prefixes)}", "--allow-empty", *options]
    if subprocess.run(command, input=text).returncode:
        raise Failure("FileCheck failed")


def expect(test: Path, prefixes: Sequence[str], findings: Sequence[Finding]) -> None:
    if marked := marks.read(test, prefixes):
        marks.compare(test, marked, findings)
    elif prefixes := used(prefixes, test):
        file_check(test, prefixes, render(findings).encode(), "--implicit-check-not={{(^|[0-9]: )(warning|error): }}")
    elif findings:
        raise Failure(f"no finding is expected, but there are:\n{render(findings)}")


def check_fixes(args: argparse.Namespace, ways: Ways, project: Project) -> None:
    before = project.text()
    ways.plugin(project, "--fix")
    if args.no_fixes:
        if project.text() != before:
            raise Failure(f"a fix-it was applied:\n{project.text().decode(errors='replace')}")
        return
    file_check(args.test, ["CHECK-FIXES"], project.text())
    if left := ways.plugin(project):
        raise Failure(f"the fixed code is not clean:\n{render(left)}")


def check(args: argparse.Namespace, root: Path) -> None:
    prefixes = ["CHECK", "CHECK-CLI", *(f"CHECK-{prefix}" for prefix in args.prefix)]
    if not args.clean and not used(prefixes, args.test) and not marks.read(args.test, prefixes):
        raise Failure("the test expects no finding, so it would pass if nothing ran; if that is meant, say --clean")

    options = [dict(zip(("key", "value"), option.split("=", 1))) for option in args.option]
    config = {"Checks": f"-*,{args.globs}", "CheckOptions": options, "HeaderFilterRegex": f"^{root}/",
              **dict(entry.split("=", 1) for entry in args.config)}
    flags = ["-isystem", f"{args.build}/include", *args.flags]
    project = lay_out(args.test, root, args.path or f"test/{args.test.name}", config, flags)

    ways = Ways(args.build, args.clang_tidy)
    findings = ways.plugin(project)
    if any(finding.check.startswith("clang-diagnostic-") and finding.level == "error"
           for finding in findings) != args.broken:
        raise Failure(f"the input {'compiles' if args.broken else 'does not compile'}:\n{render(findings)}")
    expect(args.test, [] if args.clean else prefixes, findings)
    if args.parity:
        parity.compare(args.test, ways, project, findings)

    if args.no_fixes or (not args.clean and used(["CHECK-FIXES"], args.test)):
        check_fixes(args, ways, project)


def main() -> None:
    args = parse_arguments(sys.argv[1:])
    # Outside the checkout, whose root and .clang-tidy would otherwise be the project's.
    with tempfile.TemporaryDirectory(prefix="vacuity-") as root:
        try:
            check(args, Path(root).resolve())
        except Failure as failure:
            sys.exit(f"{args.test}: {failure}")


if __name__ == "__main__":
    main()
