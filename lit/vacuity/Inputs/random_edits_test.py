"""Edits the project in the working directory at random, and compares a cached run with a full parse."""

import json
import os
import random
import subprocess
from pathlib import Path

STEPS = int(os.environ.get("STEPS", "40"))
SOURCES = ["test/a_test.cpp", "test/b_test.cpp", "test/c_test.cpp"]


def source(name, opening, comment):
    large = "" if name == "a" else f'#include "large.h"\nvoid test_{name}_large() {{ large(1); }}\n'
    return (f'{opening}#include "check.h"\n#include <outer.h>\n{large}extern int n;\n'
            f"void test_{name}_inner() {{ check(n); }}\n"
            f"void test_{name}_outer() {{ OUTER(n); }}\n"
            f"void test_{name}_self() {{ assert(n == n); {comment}\n assert(n); }}\n")


def check_header(body):
    return f'#pragma once\n#include <assert.h>\n#include "mode.h"\ninline void check(int n) {{\n{body}\n}}\n'


def large_header(body):
    """Large enough to get a layer of the preamble."""
    return f"#pragma once\n// {'-' * 400_000}\ninline void large(int n) {{\n{body}\n}}\n"


OUTER = ["#pragma once\n#define OUTER(x) assert(x)\n", "#pragma once\n#define OUTER(x) (void)(x)\n"]
COMMENTS = ["", "// NOLINT", "// NOLINT(vacuity-tautology): shows how the runner counts"]
# For each file, what it may hold; None deletes it. Several variants have the same size.
VARIANTS = {
    **{path: [source(Path(path).stem[0], opening, comment) for comment in COMMENTS
              for opening in ("", "#include <stddef.h>\n#define SEED 1\n")] for path in SOURCES},
    "src/check.h": [check_header("assert(n);"), check_header("(void)(n);"),
                    check_header("#if SEED\nvoid srand(unsigned); assert(n == n);\n#endif\nassert(n);")],
    "test/large.h": [large_header("assert(n);"), large_header("(void)(n);"),
                     large_header("#if SEED\nassert(n == n);\n#endif\nOUTER(n);")],
    "test/check.h": [None, None, check_header("(void)n;")],
    "src/mode.h": ["", "#ifndef SEED\n#define SEED 1\n#endif\n"],
    "../second/outer.h": OUTER,
    "../first/outer.h": [None, *OUTER],
    ".clang-tidy": [None, "Checks: -vacuity-tautology\n", "ExtraArgs: [-DNDEBUG]\n", "WarningsAsErrors: '*'\n",
                    "CheckOptions: {vacuity.AssertionFunctions: check}\n", "HeaderFilterRegex: nothing\n"],
}


def write(path, text):
    file = Path(path)
    file.parent.mkdir(exist_ok=True)
    if text is None:
        file.unlink(missing_ok=True)
    else:
        file.write_text(text)
        os.utime(file, (1, 1))


def run(*options):
    done = subprocess.run(["vacuity", "check", "--format", "json", "--verbose", *options, "test", "--",
                           "-Isrc", "-isystem../first", "-isystem../second"], capture_output=True, text=True)
    assert done.returncode in (0, 1), done.stderr
    return json.loads(done.stdout), done.stderr


def main():
    chance = random.Random(int(os.environ.get("SEED", "1")))
    for path, variants in VARIANTS.items():
        write(path, variants[0])
    log = ""
    answers = set()
    for step in range(STEPS):
        path = chance.choice(sorted(VARIANTS))
        write(path, chance.choice(VARIANTS[path]))
        quick, said = run()
        full, _ = run("--full-parse")
        assert quick == full, f"step {step}, after an edit of {path}:\n{said}\n{quick}\n{full}"
        log += said
        answers.add(json.dumps(full))
    assert "from the cache" in log and "on a preamble\n" in log and "on a preamble of 2 layers" in log
    assert len(answers) > STEPS // 4


main()
