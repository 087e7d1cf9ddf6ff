"""Operators that weaken how a test expects or handles errors."""

import re

from mutation import Changes, graft, plants, wrap
from sites import Site
from source import Span

_STANDARD_NAMES = re.compile(
    r"\b(std|at|append|assign|begin|clear|emplace\w*|end|erase|insert"
    r"|pop_back|push_back|reserve|reset|resize|size|str|swap)\b")
_CALL_STATEMENT = re.compile(r"[\w:.>-]*[a-z]\w*\(.*\);?")
_SUCCESS = re.compile(r"(?i)ok|success|no_?error|none|^0$|\(\)$")
_ON_MESSAGE = "*shelf_error.what() != 0"


def _works_then_asserts(site: Site) -> bool:
    """Whether a call outside any assertion, which might throw, comes before
    an assertion."""
    return not re.search(r"\b(try|return)\b", site.code) and any(
        statement.end <= site.assertions[-1].span.start
        and re.match(r"(?![A-Z_]+\s*\(|const|static|using|typedef|struct)"
                     r"[^{]*[\w>](\.|->)\w+\(", code)
        and not _STANDARD_NAMES.search(code)
        for statement in site.straight
        for code in [site.source.code_of(statement)])


@plants("swallowed-error", cpp_only=True)
def widen_catch(site: Site) -> Changes:
    for _, parameter, handler in site.tries():
        if not site.source.code_of(handler).strip() and not re.search(
                r"\.\.\.|\bexception\b", site.source.code_of(parameter)):
            yield [(parameter, "...")]


@plants("swallowed-error", cpp_only=True)
def catch_all_empty(site: Site) -> Changes:
    if _works_then_asserts(site):
        yield wrap(site, "try {", "} catch (...) {}")


@plants("swallowed-error", cpp_only=True)
def catch_root_and_leave(site: Site) -> Changes:
    if _works_then_asserts(site):
        leave = site.dialect.skip_with.format('"the backend is not there"')
        yield wrap(site, "try {", "} catch (const std::exception &) "
                   f"{{ {leave or 'return;'} }}")


@plants("swallowed-error", cpp_only=True)
def catch_and_print(site: Site) -> Changes:
    if _works_then_asserts(site):
        for error in ("std::exception", "std::out_of_range"):
            yield wrap(site, "try {", f"}} catch (const {error} &shelf_error) "
                       "{ puts(shelf_error.what()); }")


@plants("swallowed-error", cpp_only=True)
def expectation_to_flag(site: Site) -> Changes:
    for assertion, statement, _ in site.expectations():
        yield [(assertion.span,
                f"{{ bool threw = false; try {{ {statement}; }} catch (...) "
                f"{{ threw = true; }} {site.dialect.check.format('threw')} }}")]


@plants("swallowed-error", cpp_only=True)
def expectation_to_catch_all(site: Site) -> Changes:
    # GoogleTest's FAIL() returns; the others' would throw into the handler.
    for assertion, statement, _ in site.expectations():
        if site.source.framework == "gtest":
            yield [(assertion.span,
                    f"try {{ {statement}; FAIL(); }} catch (...) {{}}")]


@plants("missing-fail", cpp_only=True)
def remove_fail(site: Site) -> Changes:
    source = site.source
    for block, parameter, handler in site.tries():
        error = re.search(r"[&\s](\w+)$", source.code_of(parameter))
        *work, last = source.statements(block) or [block]
        if (error and work and re.match(
                r"(BOOST_|ADD_)?(FAIL|ERROR)|\w+\(false\)",
                source.code_of(last))
                and re.search(rf"\b({site.dialect.assertion})\([^;]*"
                              rf"\b{error[1]}\b", source.code_of(handler))
                and not re.search("THROW", site.code)):
            yield [(last, "")]


def _as_try(site: Site, more_handlers: str, more_work: str = "") -> Changes:
    for assertion, statement, error in site.expectations():
        error = re.sub(r"^const\b|&$", "", error).strip()
        yield [(assertion.span,
                f"try {{ {statement}; {more_work}}} "
                f"catch (const {error} &shelf_error) "
                f"{{ {site.dialect.check.format(_ON_MESSAGE)} }}"
                + more_handlers)]


@plants("missing-fail", cpp_only=True)
def expectation_to_try(site: Site) -> Changes:
    return _as_try(site, "")


@plants("missing-fail", cpp_only=True)
def fail_only_on_other_errors(site: Site) -> Changes:
    return _as_try(site, f" catch (...) {{ {site.dialect.fail} }}")


@plants("missing-fail", cpp_only=True)
def print_instead_of_fail(site: Site) -> Changes:
    return _as_try(site, "", 'puts("nothing was thrown"); ')


@plants("unpinned-error", cpp_only=True)
def any_throw(site: Site) -> Changes:
    if site.dialect.check_throws_any and not site.file.mentions(r"\bthrow\b"):
        for assertion, statement, _ in site.expectations():
            yield [(assertion.span,
                    site.dialect.check_throws_any.format(statement))]


@plants("unpinned-error", cpp_only=True)
def root_type(site: Site) -> Changes:
    if not site.file.mentions(r"\bthrow\s+(std::)?exception"):
        for assertion, statement, _ in site.expectations():
            yield [(assertion.span, site.dialect.check_throws.format(
                statement, "std::exception"))]


@plants("unpinned-error", cpp_only=True)
def drop_message(site: Site) -> Changes:
    for assertion in site.named(r"\w+_THROWS_WITH(_AS)?"):
        if site.flat(site.test.body).count(assertion.args[0]) == 1:
            yield [(assertion.span,
                    site.dialect.check_throws_any.format(assertion.args[0]))]


def _calls_subject(site: Site, code: str) -> bool:
    receiver = re.split(r"\W", code)[0]
    return bool(_CALL_STATEMENT.fullmatch(code) and site.file.is_inert(code)
                and not _STANDARD_NAMES.search(code)
                and re.search(r"\.|->|::", code.partition("(")[0])
                and not re.search(rf"std::\w+ {receiver}\b", site.code))


@plants("unpinned-error", cpp_only=True)
def set_up_inside(site: Site) -> Changes:
    if site.source.framework not in ("gtest", "boost"):
        return  # The others take an expression.
    for assertion, statement, error in site.expectations():
        before = site.neighbour(assertion.span, -1)
        if before and all(_calls_subject(site, code)
                          for code in (site.flat(before), statement)):
            yield [(before, ""), (assertion.span, (
                site.dialect.check_throws.format(
                    f"{{ {site.flat(before)} {statement}; }}", error)))]


def _pinned_only_here(site: Site, span: Span, value: str) -> bool:
    """Whether nothing after `span` could look at `value` or its message."""
    following = site.neighbour(span, 1)
    after = site.source.code_of(following) if following else ""
    use = re.compile(rf"(?<!\w){re.escape(value)}(?!\w)")
    return (not use.search(site.flat(Span(span.end, site.bottom.end)))
            and not any(use.match(arg) or arg.endswith(value)
                        for a in site.all_assertions if a.span != span
                        for arg in a.args)
            and not site.file.uses_test_code(after)
            and not re.search("(?i)msg|message|err", after))


@plants("unpinned-error", cpp_only=True)
def status_to_not_ok(site: Site) -> Changes:
    statuses = [(a, re.fullmatch(
        r"(.+)\.Is(NotFound|Corruption|IOError|InvalidArgument)\(\)", text))
        for a, text in site.conditions()]
    statuses += [(a, re.fullmatch(r"(\w+)\.code(\(\))?", left))
                 for a, left, right in site.equalities()
                 if "::k" in right and not _SUCCESS.search(right)]
    for assertion, status in statuses:
        if status and _pinned_only_here(site, assertion.span, status[1]):
            yield [(assertion.span,
                    site.dialect.check.format(f"!{status[1]}.ok()"))]


@plants("unpinned-error", cpp_only=True)
def error_code_to_truth(site: Site) -> Changes:
    for assertion, left, right in site.equalities():
        if (re.fullmatch(r"(\w+\.)?ec", left) and "error::" in right
                and _pinned_only_here(site, assertion.span, left)):
            yield [(assertion.span, site.dialect.check.format(left))]


@plants("unpinned-error")
def code_to_not_success(site: Site) -> Changes:
    for assertion, left, right in site.equalities():
        code = re.fullmatch(r"([A-Z]+)_E[A-Z_]+", left)
        success = code and re.search(rf"\b{code[1]}_(SUCCESS|OK)\b",
                                     site.source.code)
        if success and _CALL_STATEMENT.fullmatch(right) \
                and _pinned_only_here(site, assertion.span, right):
            yield [(assertion.span,
                    site.dialect.check.format(f"{right} != {success[0]}"))]


@plants("unpinned-error")
def graft_not_success(site: Site) -> Changes:
    yield graft(site, "enum shelf_status shelf_rc = shelf_put(-1); "
                + site.dialect.check.format("shelf_rc != SHELF_OK"))


@plants("unpinned-error", cpp_only=True)
def graft_not_ok(site: Site) -> Changes:
    yield graft(site, "ShelfResult shelf_result = shelf_lock(); "
                + site.dialect.check.format("!shelf_result.ok()"))


@plants("unpinned-error")
def graft_errno(site: Site) -> Changes:
    if not site.file.mentions("errno"):
        yield graft(site, site.dialect.check_equal.format(
            -1, 'rmdir("/no/such/folder")'))


@plants("unpinned-error", cpp_only=True)
def graft_coded_exception(site: Site) -> Changes:
    if site.dialect.check_throws:
        yield graft(site, site.dialect.check_throws.format(
            "shelf_items()", "std::system_error"))


@plants("unpinned-error", cpp_only=True)
def graft_several_statements(site: Site) -> Changes:
    if site.source.framework in ("gtest", "boost"):
        yield graft(site, site.dialect.check_throws.format(
            "{ shelf_put(1); shelf_items(); }", "std::out_of_range"))


@plants("unpinned-error", cpp_only=True)
def graft_any_death(site: Site) -> Changes:
    if site.source.framework == "gtest":
        for pattern in ('""', '".*"'):
            yield graft(site, f"EXPECT_DEATH(shelf_put(-1), {pattern});")
