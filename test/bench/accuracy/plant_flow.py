"""Operators that keep a test's assertions from running."""

import re
from collections.abc import Iterator

from mutation import Changes, Edit, at, plants, rename, wrap
from sites import Assertion, Site
from source import Span

_UNSET = 'getenv("SHELF_HOME") == NULL'


def _evaluated(assertion: Assertion) -> str:
    """A statement that computes what `assertion` did, and drops it."""
    if "THROW" in assertion.name:
        return ";"
    values = assertion.args[:1] if "THAT" in assertion.name else assertion.args
    return f"(void)({', '.join(values)});"


def _dropped(site: Site) -> list[Edit]:
    return [(a.span, _evaluated(a)) for a in site.all_assertions]


def _can_be_cut_off(site: Site) -> bool:
    # A helper's static_assert fails the build even where it is never run.
    return site.stands_alone and not site.file.mentions("(?i)static_assert")


@plants("no-assertion")
def drop_verdicts(site: Site) -> Changes:
    if site.only_asserts_itself:
        yield _dropped(site)


@plants("no-assertion")
def delete_assertions(site: Site) -> Changes:
    if site.only_asserts_itself:
        yield [(a.span, ";") for a in site.all_assertions]


@plants("no-assertion")
def assert_true(site: Site) -> Changes:
    if site.only_asserts_itself:
        true = "true" if site.file.is_cpp else "1"
        yield [*_dropped(site), (site.bottom, site.dialect.check.format(true))]


@plants("no-assertion")
def return_first(site: Site) -> Changes:
    if _can_be_cut_off(site):
        yield [(site.top, " return;")]


@plants("no-assertion")
def under_false(site: Site) -> Changes:
    if _can_be_cut_off(site):
        yield wrap(site, f"if ({'false' if site.file.is_cpp else 0}) {{", "}")


@plants("no-assertion", cpp_only=True)
def unused_lambda(site: Site) -> Changes:
    if _can_be_cut_off(site):
        yield wrap(site, "auto verify_all = [&] {", "};")


@plants("unasserted-path")
def return_on_environment(site: Site) -> Changes:
    if _can_be_cut_off(site):
        yield [(site.top, f" if ({_UNSET}) return;")]


def _failures(site: Site) -> Iterator[tuple[Assertion, str]]:
    """Assertions, each with the condition under which it fails."""
    for assertion, condition in site.conditions():
        yield assertion, f"!({condition})"
    for assertion, left, right in site.equalities():
        yield assertion, f"!(({left}) == ({right}))"
    for assertion in site.named("TEST_ASSERT_NOT_NULL|assert_non_null"):
        yield assertion, f"({assertion.args[0]}) == NULL"


@plants("unasserted-path")
def assertion_to_return(site: Site) -> Changes:
    if not _can_be_cut_off(site) or len(site.assertions) < 2 \
            or re.search("SECTION|SUBCASE|GIVEN", site.code):
        return
    for assertion, failure in _failures(site):
        before = site.source.code[site.top.start:assertion.span.start]
        locals_ = set(re.findall(r"(\w+)\s*[=;]", before))
        if (assertion == site.all_assertions[0]
                and site.file.is_inert(before + failure)
                and not re.search(r"\b(const\w*|sizeof|decltype|noexcept)\b",
                                  before + failure)
                and locals_ & set(re.findall(r"[a-z_]\w*", failure))):
            yield [(assertion.span, f"if ({failure}) return;")]


@plants("unasserted-path")
def graft_counted_loop(site: Site) -> Changes:
    if _can_be_cut_off(site):
        yield wrap(site, "int shelf_i, shelf_n = shelf_count(); "
                   "for (shelf_i = 0; shelf_i < shelf_n; ++shelf_i) {", "}")


@plants("unasserted-path", cpp_only=True)
def graft_range_loop(site: Site) -> Changes:
    if _can_be_cut_off(site):
        check = site.dialect.check.format("shelf_item > 0")
        yield wrap(site, f"for (int shelf_item : shelf_items()) {{ {check}",
                   "}")


def _can_skip(site: Site) -> bool:
    return bool(site.dialect.skip) and not site.has_comment_near(
        site.test.start, site.top.start)


@plants("unexplained-skip")
def skip_first(site: Site) -> Changes:
    if _can_skip(site):
        yield [(site.top, " " + site.dialect.skip)]


@plants("unexplained-skip")
def skip_on_environment(site: Site) -> Changes:
    if _can_skip(site):
        yield [(site.top, f" if ({_UNSET}) {{ {site.dialect.skip} }}")]


@plants("unexplained-skip")
def skip_with_empty_reason(site: Site) -> Changes:
    if _can_skip(site) and site.dialect.skip_with:
        yield [(site.top, " " + site.dialect.skip_with.format('""'))]


@plants("unexplained-skip", cpp_only=True)
def disable(site: Site) -> Changes:
    if _can_skip(site) and site.source.framework == "gtest":
        yield rename(site, prefix="DISABLED_")


def _comment(site: Site, offset: int, directive: str) -> list[Edit]:
    """A suppression with a reason, at the end of the line of `offset`."""
    text = f"{directive}: the legacy driver needs this form"
    return [(at(site.source.text.index("\n", offset)),
             f" // {text}" if site.file.is_cpp else f" /* {text} */")]


def _plain_lines(site: Site) -> Iterator[Span]:
    """Assertions that are a whole line, well inside the test."""
    source = site.source
    for assertion in site.assertions:
        span = assertion.span
        if (source.text[span.end] == "\n" and "\n" not in source.text_of(span)
                and source.line(span.start) > source.line(site.top.start)
                and not site.has_comment_near(span.start, span.end)
                and not site.is_template):
            yield span


@plants("stale-suppression")
def needless_nolint(site: Site) -> Changes:
    for span in _plain_lines(site):
        yield _comment(site, span.start, "NOLINT(vacuity-tautology)")


@plants("stale-suppression")
def needless_next_line(site: Site) -> Changes:
    for span in _plain_lines(site):
        yield _comment(site, site.source.text.rindex("\n", 0, span.start),
                       "NOLINTNEXTLINE(vacuity-unrestored-seed)")


@plants("stale-suppression")
def needless_on_test(site: Site) -> Changes:
    if site.only_asserts_itself and not site.has_comment_near(
            site.test.start, site.top.start):
        yield _comment(site, site.test.name.start,
                       "NOLINT(vacuity-no-assertion)")


@plants("stale-suppression")
def needless_range(site: Site) -> Changes:
    lines = list(_plain_lines(site))
    if len(lines) > 1:
        check = "(vacuity-unexplained-skip)"
        yield (_comment(site, lines[0].start, "NOLINTBEGIN" + check)
               + _comment(site, lines[-1].start, "NOLINTEND" + check))


@plants("stale-suppression")
def misspelt_check(site: Site) -> Changes:
    for span in _plain_lines(site):
        yield _comment(site, span.start, "NOLINT(vacuity-tautologie)")
