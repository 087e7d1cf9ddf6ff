#!/usr/bin/env python3
"""Measures what the checks cost in the editor: the time from an edit to its diagnostics, and memory.

Two servers get the same edits in turn, one with the checks and one with no clang-tidy check at all.
The file is one of GoogleTest's own tests, from Debian's `googletest` package.
"""

import argparse
import os
import statistics
import sys
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.append(str(ROOT / "lit/support"))

import project  # noqa: E402
from lsp import Editor  # noqa: E402

GOOGLETEST = Path("/usr/src/googletest")
PLANTED = "\nTEST(Bench, Edited) { srand(%d); EXPECT_GE(rand(), 0); }\n"


@dataclass
class Server:
    editor: Editor
    file: Path
    text: str
    checked: bool
    wall: list[float] = field(default_factory=list)
    cpu: list[float] = field(default_factory=list)

    def cpu_seconds(self) -> float:
        fields = Path(f"/proc/{self.editor.server.pid}/stat").read_text().rsplit(")", 1)[1].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def megabytes(self) -> float:
        pages = int(Path(f"/proc/{self.editor.server.pid}/statm").read_text().split()[1])
        return pages * os.sysconf("SC_PAGE_SIZE") / 2**20

    def edit(self, number: int) -> None:
        wall, cpu = time.perf_counter(), self.cpu_seconds()
        diagnostics = self.editor.show(self.file, self.text + PLANTED % number)
        self.wall.append(time.perf_counter() - wall)
        self.cpu.append(self.cpu_seconds() - cpu)
        codes = [diagnostic.get("code") for diagnostic in diagnostics]
        if ("vacuity-unrestored-seed" in codes) != self.checked or any(one["severity"] == 1 for one in diagnostics):
            sys.exit(f"the file was not analysed as it should be: {codes}")


def start(build: Path, source: Path, root: Path, checked: bool) -> Server:
    flags = [f"-I{GOOGLETEST}/googletest", f"-I{GOOGLETEST}/googlemock"]
    (file,) = project.create(root, {f"test/{source.name}": source.read_bytes()},
                             {"Checks": "-*,vacuity-*" if checked else "-*"}, flags).files
    server = Server(Editor(build / "bin/vacuity-clangd", root, seconds=7200), file, file.read_text(), checked)
    server.editor.open(file)
    return server


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=ROOT / "build")
    parser.add_argument("--file", type=Path, default=GOOGLETEST / "googletest/test/gtest_pred_impl_unittest.cc")
    parser.add_argument("--timed-edits", type=int, default=40)
    parser.add_argument("--edits", type=int, default=500, help="how many edits memory is followed over")
    args = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:
        plain, ours = (start(args.build.resolve(), args.file, Path(folder, name).resolve(), name == "ours")
                       for name in ("plain", "ours"))
        print(f"{args.file.name}: {len(ours.text.splitlines())} lines")
        with plain.editor, ours.editor:
            for number in range(1, max(args.edits, args.timed_edits) + 1):
                for server in (plain, ours) if number <= args.timed_edits else (ours,):
                    server.edit(number)
                if number == args.timed_edits:
                    for name, without, with_checks in (
                            ("median wall", statistics.median(plain.wall), statistics.median(ours.wall)),
                            ("mean CPU", statistics.mean(plain.cpu), statistics.mean(ours.cpu))):
                        print(f"{name} time of an edit: {without * 1000:.0f} ms without the checks, "
                              f"{with_checks * 1000:.0f} ms with them, ratio {with_checks / without:.3f}", flush=True)
                if number % 50 == 0:
                    print(f"resident after {number} edits: {ours.megabytes():.0f} MiB", flush=True)


if __name__ == "__main__":
    main()
