"""Gets the corpus from Debian, and makes its compilation databases."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from projects import FRAMEWORK_PACKAGES, PROJECTS, Project
from source import Source, read_text

SEED_CALL = re.compile(
    r"\b(srand|srandom|srand48|seed48|lcong48|initstate)\s*\(|\.seed\s*\(")
_SOURCE_SUFFIXES = (".c", ".cc", ".cpp", ".cxx")


@dataclass(frozen=True)
class Unit:
    """A file to analyse, and its flags less compiler, input and output."""

    file: Path
    directory: Path
    flags: tuple[str, ...]

    @property
    def compiler(self) -> str:
        return "clang-22" if self.file.suffix == ".c" else "clang++-22"


def write_database(folder: Path, units: list[Unit]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    entries = [{"directory": str(unit.directory), "file": str(unit.file),
                "arguments": [unit.compiler, *unit.flags, "-c",
                              str(unit.file)]} for unit in units]
    (folder / "compile_commands.json").write_text(
        json.dumps(entries, indent=1))


def portable_flags(command: list[str], file: str) -> tuple[str, ...]:
    """The flags of `command` that bear on parsing. Warnings go, since
    `-Werror` would stop a compiler that is newer than the project."""
    flags = []
    words = iter(command[1:])
    for word in words:
        if word in ("-o", "-MF", "-MT"):
            next(words, None)
        elif word not in ("-c", "-MD", file) and not word.startswith(
                ("-W", "-pedantic")):
            flags.append(word)
    return tuple(flags)


def _read_database(folder: Path) -> list[Unit]:
    units: dict[Path, Unit] = {}
    for entry in json.loads((folder / "compile_commands.json").read_text()):
        command = entry.get("arguments") or shlex.split(entry["command"])
        directory = Path(entry["directory"])
        file = directory / entry["file"]
        units.setdefault(file, Unit(file, directory,
                                    portable_flags(command, entry["file"])))
    return list(units.values())


def _run(command: list[str], cwd: Path | None = None) -> str:
    done = subprocess.run(command, cwd=cwd, text=True, errors="replace",
                          capture_output=True)
    if done.returncode:
        raise ValueError(f"{shlex.join(command)} failed:\n"
                         + (done.stdout + done.stderr)[-1500:])
    return done.stdout


class Corpus:
    """The folder that holds the sources, the databases and the runs."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()

    def root(self, project: Project) -> Path:
        return self.folder / "src" / project.name

    def database(self, project: Project) -> Path:
        return self.folder / "db" / project.name

    def units(self, project: Project) -> list[Unit]:
        if not self.database(project).exists():
            raise ValueError(f"{project.name} is not in {self.folder}: "
                             "run 'get' first")
        return _read_database(self.database(project))

    def count_tests(self, project: Project, file: Path) -> int:
        return len(Source(read_text(file), project.framework).tests)

    def _apt(self) -> list[str]:
        """An `apt-get` that sees the source packages of the machine's own
        Debian archives, and leaves the system's state alone."""
        state = self.folder / "apt"
        command = ["apt-get", "-qq",
                   "-o", f"Dir::Etc::SourceList={state}/sources.list",
                   "-o", f"Dir::Etc::SourceParts={state}/parts",
                   "-o", f"Dir::State::Lists={state}/lists",
                   "-o", f"Dir::Cache={state}/cache"]
        if not any(state.glob("lists/*Sources*")):
            for part in ("parts", "lists/partial", "cache"):
                (state / part).mkdir(parents=True, exist_ok=True)
            lines = _run(["apt-get", "indextargets", "--format",
                          "deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)",
                          "Origin: Debian", "Created-By: Packages"])
            if not lines:
                raise ValueError("apt knows no Debian archive: run "
                                 "'apt-get update' on a Debian system")
            (state / "sources.list").write_text(
                "\n".join(sorted(set(lines.splitlines()))) + "\n")
            _run([*command, "update"])
        return command

    def _unpack(self, project: Project) -> None:
        root = self.root(project)
        if not root.exists():
            download = self.folder / "download"
            download.mkdir(parents=True, exist_ok=True)
            root.parent.mkdir(exist_ok=True)
            _run([*self._apt(), "source", "--only-source", "--download-only",
                  project.name], download)
            control = max(download.glob(f"{project.name}_*.dsc"))
            # An interrupted run must not leave half a project as the root.
            partial = root.with_name(root.name + ".partial")
            shutil.rmtree(partial, ignore_errors=True)
            _run(["dpkg-source", "--no-copy", "-x", str(control),
                  str(partial)])
            partial.rename(root)
        # The projects' own settings are for other checks and versions.
        for settings in root.rglob(".clang-tidy"):
            settings.unlink()
        # Users analyse a repository, and paths count from its root.
        _run(["git", "init", "-q"], root)

    def _all_units(self, project: Project) -> list[Unit]:
        root = self.root(project)
        build = root / "corpus-build"

        def expand(words: str) -> list[str]:
            return [w.format(root=root, build=build) for w in words.split()]

        flags = tuple(expand(project.flags))
        if project.cmake is None:
            files = sorted(f for f in root.rglob("*.c*")
                           if f.suffix in _SOURCE_SUFFIXES
                           and ".pc" not in f.relative_to(root).parts)
            c_flags = tuple(f for f in flags if not f.startswith("-std=c++"))
            return [Unit(f, root, c_flags if f.suffix == ".c" else flags)
                    for f in files]
        if not (build / "compile_commands.json").exists():
            _run(["cmake", "-S", str(root), "-B", str(build), "-G", "Ninja",
                  "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON",
                  "-DCMAKE_BUILD_TYPE=Debug", *expand(project.cmake)])
        return [Unit(unit.file, unit.directory, unit.flags + flags)
                for unit in _read_database(build)]

    def _choose(self, project: Project, units: list[Unit]) -> list[Unit]:
        """The test files, capped, and the subject's files that seed."""
        root = self.root(project)

        def matching(globs: str) -> set[Path]:
            return {f for glob in globs.split() for f in root.glob(glob)}

        test_files = matching(project.tests)
        left_out = matching(project.without)
        units = [u for u in units if u.file not in left_out
                 and u.file.exists()]
        tests = [u for u in units if u.file in test_files
                 and u.file.stat().st_size <= project.max_kb * 1000]
        tests.sort(key=lambda u: (-self.count_tests(project, u.file), u.file))
        seeding = [u for u in units if u.file not in test_files
                   and SEED_CALL.search(read_text(u.file))]
        return sorted(tests[:project.cap] + seeding, key=lambda u: u.file)

    def get(self, project: Project) -> None:
        self._unpack(project)
        units = self._choose(project, self._all_units(project))
        if not units:
            raise ValueError(f"no file matches '{project.tests}'")
        write_database(self.database(project), units)

    def write_index(self) -> str:
        rows = ["| project | framework | held out | root | database | files "
                "| tests |", "|---|---|---|---|---|--:|--:|"]
        present = [p for p in PROJECTS if self.database(p).exists()]
        files = tests = 0
        for project in present:
            units = self.units(project)
            count = sum(self.count_tests(project, u.file) for u in units)
            files += len(units)
            tests += count
            rows.append(
                f"| {project.name} | {project.framework} "
                f"| {'yes' if project.held_out else ''} "
                f"| {self.root(project)} | {self.database(project)} "
                f"| {len(units)} | {count} |")
        rows.append(f"| {len(present)} projects | | | | | {files} | {tests} |")
        index = "\n".join(rows) + "\n"
        (self.folder / "INDEX.md").write_text(index)
        return index


def install_packages(projects: list[Project]) -> None:
    wanted = {"clang-22", "cmake", "cppcheck", "dpkg-dev", "git",
              "ninja-build"}
    for project in projects:
        wanted.update(FRAMEWORK_PACKAGES[project.framework].split(),
                      project.needs.split())
    status = subprocess.run(
        ["dpkg-query", "-W", "-f", "${Package} ${db:Status-Status}\n",
         *wanted], capture_output=True, text=True).stdout
    missing = wanted - set(re.findall(r"^(\S+) installed$", status, re.M))
    if missing:
        sudo = ["sudo"] if os.geteuid() else []
        _run([*sudo, "apt-get", "-o", "DPkg::Lock::Timeout=600", "install",
              "-y", "--no-install-recommends", *sorted(missing)])


def get(corpus: Corpus, projects: list[Project]) -> int:
    """Gets each project; one that fails does not stop the others."""
    corpus.folder.mkdir(parents=True, exist_ok=True)
    install_packages(projects)
    failed = False
    for project in projects:
        try:
            corpus.get(project)
        except ValueError as error:
            print(f"{project.name}: {error}", file=sys.stderr)
            failed = True
    print(corpus.write_index(), end="")
    return 2 if failed else 0
