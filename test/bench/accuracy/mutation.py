"""What a mutation operator is, and the edits that several of them share.

An operator yields the ways in which it could change a test. Those named
`graft_*` bring their own subject, from `SUBJECT_HEADER`, or the C library's,
for defects that few real tests are a small edit away from.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from sites import Site
from source import Span

Edit = tuple[Span, str]
Changes = Iterator[list[Edit]]

SUBJECT_HEADER = """\
/* cmocka defines these, which would break their declarations. */
#undef malloc
#undef calloc
#undef realloc
#undef free
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>
enum shelf_status { SHELF_OK, SHELF_ERR_FULL, SHELF_ERR_LOCKED };
enum shelf_status shelf_put(int item);
int shelf_count(void);
void shelf_read(int *items, int size);
int shelf_compare(const void *left, const void *right);
#ifdef __cplusplus
#include <algorithm>
#include <random>
#include <set>
#include <stdexcept>
#include <system_error>
#include <vector>
struct ShelfResult {
  bool ok() const;
  shelf_status code() const;
};
ShelfResult shelf_lock();
extern std::mt19937 shelf_engine;
std::vector<int> shelf_items();
[[clang::annotate("vacuity::ordered")]] std::vector<int> shelf_history();
#endif
"""


@dataclass(frozen=True)
class Operator:
    check: str
    name: str
    changes: Callable[[Site], Changes]
    cpp_only: bool


OPERATORS: list[Operator] = []


def plants(check: str, cpp_only: bool = False) -> Callable[
        [Callable[[Site], Changes]], Callable[[Site], Changes]]:
    def register(changes: Callable[[Site], Changes]) \
            -> Callable[[Site], Changes]:
        OPERATORS.append(Operator(f"vacuity-{check}",
                                  changes.__name__.replace("_", "-"), changes,
                                  cpp_only))
        return changes
    return register


def at(offset: int) -> Span:
    return Span(offset, offset)


def wrap(site: Site, before: str, after: str) -> list[Edit]:
    return [(site.top, f" {before}"), (site.bottom, f"{after} ")]


def graft(site: Site, statements: str) -> list[Edit]:
    return [(site.bottom, f"{{ {statements} }} ")]


def rename(site: Site, prefix: str = "", suffix: str = "") -> list[Edit]:
    """Renames the test, also where it is registered."""
    name = site.test.name
    text = site.source.text_of(name)
    if text.startswith('"'):
        return [(at(name.end - 1), re.sub("([A-Z])", r" \1", suffix).lower())]
    if site.test.macro:
        return [(name, prefix + text + suffix)]
    new = text + re.sub("([A-Z])", r"_\1", suffix).lower()
    return [(Span(*match.span()), new)
            for match in re.finditer(rf"\b{text}\b", site.source.code)]
