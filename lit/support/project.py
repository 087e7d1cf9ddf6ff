"""Turns a lit input into a small project with a compilation database."""

import json
import re
import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import Mapping, Sequence

# A check may read comments, as the reason for a skip for instance, so it must not see these.
DIRECTIVE = re.compile(rb"[ \t]*// ?(RUN|REQUIRES|UNSUPPORTED|XFAIL|COM|CHECK[A-Z0-9-]*)(\{LITERAL\})?:[^\r\n]*")
FILE_MARKER = re.compile(rb"^//--- (\S+)\r?\n", re.MULTILINE)


@dataclass
class Project:
    root: Path
    files: list[Path]

    @property
    def sources(self) -> list[Path]:
        return [file for file in self.files if file.suffix in (".c", ".cc", ".cpp")]

    def text(self) -> bytes:
        return b"".join(file.read_bytes() for file in self.files)


def split(text: bytes, default_path: str) -> dict[str, bytes]:
    """The files that an input holds, each padded so that its lines keep their numbers."""
    markers = list(FILE_MARKER.finditer(text))
    if not markers:
        return {default_path: text}
    ends = [marker.start() for marker in markers[1:]] + [len(text)]
    return {marker[1].decode(): b"\n" * text.count(b"\n", 0, marker.end()) + text[marker.end():end]
            for marker, end in zip(markers, ends)}


def create(root: Path, files: Mapping[str, bytes], config: Mapping[str, object], flags: Sequence[str] = ()) -> Project:
    project = Project(root, [root / name for name in files])
    for path, text in zip(project.files, files.values()):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text)

    def entry(source: Path) -> dict[str, object]:
        compiler = ["cc", "-std=gnu11"] if source.suffix == ".c" else ["c++", "-std=gnu++17"]
        arguments = [*compiler, f"-I{root}", f"-I{root}/src", *flags, "-c", str(source)]
        return {"directory": str(root), "file": str(source), "arguments": arguments}

    (root / "compile_commands.json").write_text(json.dumps([entry(source) for source in project.sources]))
    (root / ".clang-tidy").write_text(json.dumps(config))
    return project


def lay_out(test: Path, root: Path, path: str, config: Mapping[str, object], flags: Sequence[str]) -> Project:
    for inputs in (Path(__file__).parent.parent / "Inputs", test.parent / "Inputs"):
        if inputs.is_dir():
            shutil.copytree(inputs, root, dirs_exist_ok=True)
    return create(root, split(DIRECTIVE.sub(b"", test.read_bytes()), path), config, flags)
