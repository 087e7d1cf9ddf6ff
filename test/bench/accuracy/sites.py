"""What the text says about a test that a defect might be planted in.

Every answer errs towards "not a site": a mutant that is not really the defect
would count as a miss.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from corpus import SEED_CALL, Unit
from dialects import DIALECTS
from source import Call, Source, Span, Test, read_text

_INCLUDE = re.compile(r'^\s*#\s*include\s*["<]([^">]+)', re.M)
_TEST_HEADER = re.compile(r"test|mock|helper|fixture", re.I)
_FUNCTION_BODY = re.compile(r"\)(?:\s|const|override|noexcept|final)*\{")
_DECLARED = re.compile(r"(\w+)\s*(?:[(;=\[{,]|:(?!:))")
_TEARDOWN = re.compile(r"(?:~\w+|\w*tear_?down\w*)\s*\([^)]*\)[\w\s]*\{", re.I)
_SECTIONS = r"(?:SECTION|SUBCASE|GIVEN|WHEN|THEN)\b"
# Whatever might fail or skip a test, short of a helper: any macro does.
_MIGHT_FAIL = re.compile(
    rf"\b(?!{_SECTIONS})[A-Z][A-Z0-9_]+\s*\(|(?i:assert|mock|abort)"
    r"|\b(?:throw|_?exit|terminate|fail\w*|skip|expect_\w+|will_return\w*"
    r"|check_expected\w*|test_(?:m|c|re)alloc|testing|raise)\b")
_NOT_NAMES = frozenset(
    "auto bool char const default delete double else float int long namespace "
    "operator override private protected public sizeof std struct unsigned "
    "void".split())


@dataclass(frozen=True)
class Assertion:
    """An assertion, whose `span` runs to its semicolon."""

    name: str
    args: tuple[str, ...]
    span: Span


def _outside_functions(source: Source) -> str:
    """The code with no function bodies and no parameter lists."""
    parts, offset = [], 0
    for match in re.finditer(r"\(", source.code):
        if match.start() >= offset:
            parts.append(source.code[offset:match.end()])
            offset = source.after(match.start())
            if body := _FUNCTION_BODY.match(source.code, offset - 1):
                offset = source.after(body.end() - 1)
    return " ".join([*parts, source.code[offset:]])


def declared_names(source: Source) -> set[str]:
    """Functions, types, members, globals and macros that `source` declares."""
    code = re.sub(r"\busing\s[^=;]*;|\bnamespace\s+\w+", "",
                  _outside_functions(source))
    names = set(_DECLARED.findall(code))
    for _, word, text in source.directives:
        if word == "define":
            names.update(re.findall(r"define\s+(\w+)", text))
    return {name for name in names - _NOT_NAMES if not name[0].isdigit()}


@cache
def _header(path: Path) -> Source:
    return Source(read_text(path), "")


def headers_of_tests(unit: Unit, root: Path) -> list[Source]:
    """The headers that `unit` reaches which might be test code."""
    folders = [Path(flag[2:]) for flag in unit.flags if flag.startswith("-I")]
    found: dict[Path, Source] = {}
    pending = [unit.file]
    while pending:
        file = pending.pop()
        for name in _INCLUDE.findall(_header(file).text):
            paths = ((f / name).resolve() for f in (file.parent, *folders))
            path = next((p for p in paths if p.is_file()), None)
            if (path and path not in found and path.is_relative_to(root)
                    and path.stem not in ("doctest", "unity", "cmocka")
                    and _TEST_HEADER.search(str(path.relative_to(root)))):
                found[path] = _header(path)
                pending.append(path)
    return list(found.values())


class TestFile:
    """A file of tests, with the test code that it includes."""

    def __init__(self, source: Source, headers: list[Source],
                 is_cpp: bool) -> None:
        self.source = source
        self.dialect = DIALECTS[source.framework]
        self.is_cpp = is_cpp
        self.lines = source.text.split("\n")
        self._mentions: dict[str, bool] = {}
        self._test_code = [source, *headers]
        self._names = set().union(*map(declared_names, self._test_code))

    def mentions(self, pattern: str) -> bool:
        if pattern not in self._mentions:
            self._mentions[pattern] = any(re.search(pattern, s.code)
                                          for s in self._test_code)
        return self._mentions[pattern]

    def uses_test_code(self, code: str) -> bool:
        return not self._names.isdisjoint(re.findall(r"\w+", code))

    def is_inert(self, code: str) -> bool:
        """Whether `code` surely cannot fail a test."""
        return not _MIGHT_FAIL.search(code) and not self.uses_test_code(code)

    @cached_property
    def has_quiet_fixtures(self) -> bool:
        """Whether nothing that runs after a test's body can fail it."""
        return not self.mentions("Mock") and all(
            self.is_inert(s.code[match.end():s.after(match.end() - 1)])
            for s in self._test_code for match in _TEARDOWN.finditer(s.code))

    def sites(self) -> Iterator["Site"]:
        """The tests that are compiled, run, and assert in their own body."""
        source = self.source
        for test in source.tests:
            head = source.text[test.start:test.body.start]
            if (source.is_conditional(Span(test.start, test.body.end))
                    or re.search(r"DISABLED_|\[[.!]|skip|fail\(|Death", head)
                    or test.macro == "TYPED_TEST_P"  # Named again elsewhere.
                    or "NOLINT" in source.text_of(test.body)
                    or SEED_CALL.search(source.code_of(test.body))
                    or re.search(r"SKIP|IGNORE|\bskip\b|\bgoto\b",
                                 source.code_of(test.body))):
                continue
            site = Site(self, test)
            if site.assertions and not any(
                    source.code_of(s).startswith("return")
                    for s in site.straight):
                yield site


class Site:
    """One test of a `TestFile`."""

    def __init__(self, file: TestFile, test: Test) -> None:
        self.file = file
        self.source = file.source
        self.dialect = file.dialect
        self.test = test
        self.code = self.source.code_of(test.body)
        self.top = Span(test.body.start, test.body.start)
        self.bottom = Span(test.body.end, test.body.end)

    def flat(self, span: Span) -> str:
        """The text of `span` on one line; its `//` comments cannot stay."""
        text = re.sub(r'("(?:\\.|[^"\\\n])*")|//[^\n]*',
                      lambda match: match[1] or "", self.source.text_of(span))
        return re.sub(r"\s*\n\s*", " ", text)

    def _assertion(self, call: Call) -> Assertion:
        end = self.source.statement_end(call.span.end, self.test.body.end)
        return Assertion(call.name, tuple(map(self.flat, call.args)),
                         Span(call.span.start, end))

    @cached_property
    def all_assertions(self) -> list[Assertion]:
        """The framework's assertions at any depth, outermost only."""
        found: list[Assertion] = []
        for call in self.source.calls(self.test.body, self.dialect.assertion):
            if call.args and (not found
                              or call.span.start >= found[-1].span.end):
                found.append(self._assertion(call))
        return found

    def _straight(self, block: Span) -> Iterator[Span]:
        for statement in self.source.statements(block):
            code = self.source.code_of(statement)
            if re.match(rf"\{{|{_SECTIONS}", code) and code.endswith("}"):
                yield from self._straight(Span(
                    statement.start + code.index("{") + 1, statement.end - 1))
            else:
                yield statement

    @cached_property
    def straight(self) -> list[Span]:
        """The statements under no condition, loop, lambda or `try`."""
        return list(self._straight(self.test.body))

    @cached_property
    def assertions(self) -> list[Assertion]:
        """The assertions among `straight`."""
        starts = {statement.start for statement in self.straight}
        return [a for a in self.all_assertions if a.span.start in starts]

    def named(self, pattern: str) -> list[Assertion]:
        return [a for a in self.assertions if re.fullmatch(pattern, a.name)]

    def conditions(self) -> Iterator[tuple[Assertion, str]]:
        """The assertions of one condition, with it."""
        for assertion in self.named(self.dialect.truth):
            yield assertion, ", ".join(assertion.args)

    def equalities(self) -> Iterator[tuple[Assertion, str, str]]:
        """The assertions that two values are equal, with the values in
        either order."""
        pairs = [(a, a.args) for a in self.named(self.dialect.equality)]
        pairs += [(a, tuple(text.split("=="))) for a, text in self.conditions()
                  if not re.search(r"&&|\|\|", text)]
        for assertion, values in pairs:
            if len(values) == 2:
                yield assertion, values[0].strip(), values[1].strip()
                yield assertion, values[1].strip(), values[0].strip()

    def expectations(self) -> Iterator[tuple[Assertion, str, str]]:
        """Expectations of an error, with statement and type, where no
        neighbour runs that statement and the test does not throw."""
        if re.search(r"\b(throw|catch)\b", self.code):
            return
        for assertion in self.named(self.dialect.throws):
            near = (self.neighbour(assertion.span, step) for step in (-1, 1))
            if len(assertion.args) == 2 + ("WITH" in assertion.name) and not any(
                    assertion.args[0] in self.flat(s) for s in near if s):
                yield assertion, assertion.args[0], assertion.args[-1]

    def tries(self) -> Iterator[tuple[Span, Span, Span]]:
        """Each `try` with one handler: its block, the handler's parameter,
        and the handler's block."""
        source = self.source
        for statement in self.straight:
            handlers = list(source.calls(statement, "catch"))
            if re.match(r"try\b", source.code_of(statement)) \
                    and len(handlers) == 1 and handlers[0].args:
                block = source.block_at(statement.start + len("try"))
                handler = source.block_at(handlers[0].span.end)
                if block and handler:
                    yield block, handlers[0].args[0], handler

    def variables(self, types: str) -> set[str]:
        """The local variables that are declared once, as one of `types`."""
        names = re.findall(rf"[;{{}}]\s*(?:{types})\s+(\w+)\s*[=;{{]",
                           ";" + self.code)
        return {name for name in names if len(re.findall(
            rf"[\w>][\s&*]+{name}\s*[=;{{(:]", self.code)) == 1}

    def neighbour(self, span: Span, step: int) -> Span | None:
        """The straight statement `step` places from the one at `span`."""
        index = [s.start for s in self.straight].index(span.start) + step
        return self.straight[index] if index in range(len(self.straight)) \
            else None

    @property
    def is_template(self) -> bool:
        return "TYPED" in self.test.macro or "TEMPLATE" in self.test.macro

    @cached_property
    def stands_alone(self) -> bool:
        """Whether only running the body can fail the test."""
        if re.search(r"(?i)static_assert|\breturn\b|\b(struct|class) \w+ *\{",
                     self.code):
            return False
        has_fixture = not re.fullmatch("TEST|TEST_CASE|BOOST_AUTO_TEST_CASE",
                                       self.test.macro)
        return self.file.has_quiet_fixtures or not (
            has_fixture or self.file.mentions("FIXTURE"))

    @cached_property
    def only_asserts_itself(self) -> bool:
        """Whether `all_assertions` are all that can fail the test."""
        rest = self.code
        for assertion in self.all_assertions:
            rest = re.sub(rf"\b{assertion.name}\b", "", rest)
        return (self.stands_alone and not self.is_template
                and self.file.is_inert(rest))

    def has_comment_near(self, first: int, last: int) -> bool:
        """Whether a comment is within three lines of these offsets."""
        near = self.file.lines[max(self.source.line(first) - 4, 0):
                               self.source.line(last) + 3]
        return bool(re.search(r"//|/\*|\*/", "\n".join(near)))
