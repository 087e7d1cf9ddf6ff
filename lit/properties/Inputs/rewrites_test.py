"""Holds random tests against rewritten twins: rewrites_test.py CLANG_TIDY PLUGIN INCLUDE SCRATCH [SEED]

A test is a tree of statements. Each statement is printed on a line of its own with its number, so that a finding
is known by its check and its statement wherever a rewrite moves it.
"""

import itertools
import random
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

TESTS = 150
HEAD = """\
#include "mail.h"
#include <algorithm>
#include <cassert>
#include <cerrno>
#include <cstdlib>
#include <unistd.h>
"""
VARIABLES = "mail::Status {s}, {t}; std::vector<int> {v}; int {n} = 0; bool {f} = false; char {b}[64], *{o} = 0;"
STATEMENTS = [
    "{s} = mail::fetch(1);", "{s} = mail::Status::OK();", "{t} = {s};", "assert(!{s}.ok());", "assert(!{t}.ok());",
    "assert({s}.IsBusy());", "{n} = unlink(\"a\");", "{n} = 1;", "assert({n} == -1);", "assert(errno == ENOENT);",
    "{v} = mail::inbox();", "{v}.push_back(1);", "mail::collect({v});", "std::sort({v}.begin(), {v}.end());",
    "assert(std::is_sorted({v}.begin(), {v}.end()));", "{f} = true;", "assert({f});", "assert({n} == {n});",
    "{o} = initstate(1, {b}, 64);", "setstate({o});", "mail::flush();", "return;",
]
CONDITIONS = ["mail::connected()", "{n} > 0", "{f}"]
HANDLERS = ["catch (...) {{", "catch (const mail::BadAddress &{e}) {{ assert({e}.offset == 1);"]
NAMES = dict(s="status", t="copy", v="ids", n="result", f="threw", b="table", o="before", e="bad")
OTHER_NAMES = {key: f"x{number}" for number, key in enumerate(NAMES)}
UNRELATED = "assert(mail::unread() == 2);"


def block(chance, numbers, depth):
    """A list of (number, text, blocks)."""
    statements = []
    for _ in range(chance.randint(5, 9) if depth == 0 else chance.randint(1, 3)):
        shape = chance.random() if depth < 2 else 1
        if shape < 0.25:
            text, blocks = chance.choice(CONDITIONS), [block(chance, numbers, depth + 1) for _ in "ab"]
            statements.append((next(numbers), ("if", text), blocks))
        elif shape < 0.3:
            statements.append((next(numbers), ("for", "int id : {v}"), [block(chance, numbers, depth + 1)]))
        elif shape < 0.38:
            text, blocks = chance.choice(HANDLERS), [block(chance, numbers, depth + 1) for _ in "ab"]
            statements.append((next(numbers), ("try", text), blocks))
        else:
            statements.append((next(numbers), ("", chance.choice(STATEMENTS)), []))
    return statements


def lines(statements, swap=False, padding=0):
    for number, (kind, text), blocks in statements:
        inner = [list(lines(each, swap)) for each in blocks]
        if kind == "if":
            first, second = reversed(inner) if swap else inner
            yield from [f"if ({'!' * swap}({text})) {{{{", *first, "}} else {{", *second, "}}"]
        elif kind == "for":
            yield from [f"for ({text}) {{{{ // {number}", *inner[0], "}}"]
        elif kind == "try":
            yield from [f"try {{{{ // {number}", *inner[0], f"}}}} {text} // {number}", *inner[1], "}}"]
        else:
            yield f"{text} // {number}"
        yield from [UNRELATED] * padding


def verdicts(tests, name, names=NAMES, **rewrite):
    """Each finding as (test, check, statement). A seed is reported once in a test, at its first place in the text."""
    source = HEAD.split("\n")
    for number, (always_asserts, statements) in enumerate(tests):
        how = rewrite if always_asserts else {**rewrite, "padding": 0}
        body = [VARIABLES, UNRELATED if always_asserts else "", *lines(statements, **how)]
        source += [f"void test_{number}() {{", *(line.format(**names) for line in body), "}"]
    file = scratch / "test" / f"{name}.cpp"
    file.write_text("\n".join(source))
    # An assertion that is added or moved may well be the first that is never reached.
    config = "--config={Checks: '-*,vacuity-*,-vacuity-unreachable-assertion'}"
    output = subprocess.run([clang_tidy, f"--load={plugin}", config, file, "--",
                             "-std=c++17", "-w", f"-I{include}"], capture_output=True, text=True, check=True).stdout
    found = set()
    for line, check in re.findall(r":(\d+):\d+: warning: .* \[vacuity-(.*)\]", output):
        test = next(text for text in reversed(source[:int(line)]) if text.startswith("void test_"))
        is_once = check == "unrestored-seed" or source[int(line) - 1].startswith("for")
        found.add((test, check, "" if is_once else source[int(line) - 1].partition("// ")[2]))
    return found


clang_tidy, plugin, include = sys.argv[1:4]
scratch = Path(sys.argv[4])
(scratch / "test").mkdir(parents=True, exist_ok=True)
chance = random.Random(sys.argv[5] if len(sys.argv) > 5 else "1")
tests = [(chance.random() < 0.5, block(chance, itertools.count(), 0)) for _ in range(TESTS)]

original = verdicts(tests, "original")
checks = Counter(check for _, check, _ in original)
assert len(checks) >= 6, f"too few checks report anything: {checks}"
for name, rewrite in dict(swapped={"swap": True}, renamed={"names": OTHER_NAMES}, padded={"padding": 8}).items():
    twins = verdicts(tests, name, **rewrite)
    assert twins == original, f"{scratch}/test/{name}.cpp differs from original.cpp in {sorted(twins ^ original)}"
