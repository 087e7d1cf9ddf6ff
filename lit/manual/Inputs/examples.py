"""Prints the C++ examples of the given pages as one input for %check, so that GoogleTest is parsed once.

A line that ends in `// <- warning` or `// <- error` is to be reported by the page's check.
"""

import re
import sys
from pathlib import Path

HEAD = """\
#include "mail.h"
#include <gmock/gmock.h>
#include <vacuity/scoped_seed.h>
#include <vacuity/scoped_state.h>
#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <random>
"""
CHECK_OF_OTHER_PAGES = "tautology"


def examples(page: Path) -> list[str]:
    check = page.stem if page.parent.name == "checks" else CHECK_OF_OTHER_PAGES
    text = re.sub(r"// <- (warning|error)$", lambda mark: f"// CHECK-{mark[1].upper()}: {check}",
                  page.read_text(), flags=re.MULTILINE)
    return re.findall(r"^```cpp\n(.*?)^```$", text, re.MULTILINE | re.DOTALL)


def main() -> None:
    print(HEAD)
    for page in map(Path, sys.argv[1:]):
        for number, example in enumerate(examples(page), 1):
            print(f"namespace {page.stem.replace('-', '_')}_{number} {{\n\n{example}\n}}\n")


if __name__ == "__main__":
    main()
