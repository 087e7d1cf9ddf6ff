"""Operators that seed a process-wide generator, and leave it seeded."""

import re

from mutation import Changes, at, plants, wrap
from sites import Site

_SAVE = ("static char shelf_state[128]; "
         "char *shelf_old = initstate(1, shelf_state, sizeof shelf_state);")
_RESTORE = "setstate(shelf_old);"


def _seeded(site: Site, before: str, after: str = "") -> Changes:
    # A fixture that saves and restores would make any of these harmless.
    if not site.file.mentions("setstate|seed48"):
        yield wrap(site, before, after) if after \
            else [(site.top, " " + before)]


@plants("unrestored-seed")
def seed(site: Site) -> Changes:
    for call in ("srand(42);", "srandom(42);", "srand48(42);",
                 "srand((unsigned)time(NULL));"):
        yield from _seeded(site, call)


@plants("unrestored-seed", cpp_only=True)
def graft_seed_global_engine(site: Site) -> Changes:
    for call in ("shelf_engine.seed(42);", "shelf_engine = std::mt19937(42);"):
        yield from _seeded(site, call)


@plants("unrestored-seed")
def reseed_from_clock(site: Site) -> Changes:
    return _seeded(site, "srand(42);", "srand((unsigned)time(NULL));")


@plants("unrestored-seed")
def save_after_seeding(site: Site) -> Changes:
    return _seeded(site, f"srand(42); {_SAVE}", _RESTORE)


@plants("unrestored-seed")
def restore_other_generator(site: Site) -> Changes:
    return _seeded(site, f"{_SAVE} srand48(42);", _RESTORE)


@plants("unrestored-seed")
def fatal_before_restore(site: Site) -> Changes:
    if any(re.search(r"[a-z]\w*\(", "".join(assertion.args))
           for assertion in site.named(site.dialect.fatal)):
        yield from _seeded(site, f"{_SAVE} srand(42);", _RESTORE)


@plants("unrestored-seed")
def seed_in_helper(site: Site) -> Changes:
    # A function's return type may be on the line above, so only macros.
    if site.test.macro:
        helper = f"use_fixed_seed_{site.source.line(site.test.start)}"
        for edits in _seeded(site, f"{helper}();"):
            yield [(at(site.test.start),
                    f"static void {helper}() {{ srand(42); }} "), *edits]
