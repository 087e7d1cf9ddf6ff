#!/usr/bin/env python3
"""Compiles every source of a build with GCC, as a project that fetches this one may. A warning is an error.

    gcc_test.py BUILD_DIR [PART_OF_A_PATH...]

To be quick, it shares a precompiled header and compiles the sources of a folder as one. Names may clash that way, so a
group that fails is halved until it passes, or is one file.
"""

import json
import os
import shlex
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

GCC = ["g++", "-Wall", "-Wextra", "-Werror", "-Winvalid-pch", "-fPIC"]
# With -fsyntax-only, GCC would not warn of a function that lacks a return, or is never used.
DISCARD = ["-S", "-o", "-"]


def preprocessor_flags(command: str) -> Iterator[str]:
    words = shlex.split(command)
    for before, word in zip(words, words[1:]):
        if word.startswith(("-I", "-D", "-U", "-std=", "-isystem", "-fno-access")) or before == "-isystem":
            yield word


def complaints(flags: Sequence[str], sources: Sequence[str]) -> str:
    if len(sources) == 1:
        inputs, text = list(sources), ""
    else:
        inputs = ["-Wfatal-errors", "-Wno-subobject-linkage", "-xc++", "-"]
        text = "".join(f'#include "{source}"\n' for source in sources)
    run = subprocess.run([*GCC, *flags, *DISCARD, *inputs], input=text, text=True, stdout=subprocess.DEVNULL,
                         stderr=subprocess.PIPE)
    if run.returncode == 0:
        return ""
    if len(sources) == 1:
        return f"GCC fails on {sources[0]}:\n{run.stderr}"
    half = len(sources) // 2
    return complaints(flags, sources[:half]) + complaints(flags, sources[half:])


def main(build: Path, wanted: Sequence[str], scratch: Path) -> int:
    header = scratch / "shared.h"
    groups: dict[tuple[Path, tuple[str, ...]], list[str]] = defaultdict(list)
    for entry in json.loads((build / "compile_commands.json").read_text()):
        source, flags = Path(entry["file"]), tuple(preprocessor_flags(entry["command"]))
        if source.name == "cmake_pch.hxx.cxx":
            header.write_text(source.with_suffix("").read_text().replace("#pragma clang system_header", ""))
            subprocess.run([*GCC, *flags, "-xc++-header", header], check=True)
        elif build not in source.parents and source.suffix == ".cpp" and any(part in str(source) for part in wanted):
            shared = ("-include", str(header)) if "cmake_pch" in entry["command"] else ()
            groups[source.parent, shared + flags].append(str(source))

    failed = not groups
    with ThreadPoolExecutor(int(os.environ.get("JOBS", os.cpu_count() or 1))) as pool:
        for text in pool.map(complaints, (flags for _, flags in groups), groups.values()):
            print(text, end="", flush=True)
            failed |= bool(text)
    print(f"{sum(map(len, groups.values()))} sources in {len(groups)} groups")
    return int(failed)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        sys.exit(main(Path(sys.argv[1]).absolute(), sys.argv[2:] or [""], Path(folder)))
