"""Operators that make an assertion blind to the value that it is given."""

import re

from mutation import Changes, Edit, at, graft, plants, rename
from sites import Site

_INTEGERS = r"int|long|unsigned|(?:std::)?(?:size_t|u?int\d+_t)"
_UNSIGNED = r"unsigned(?: int)?|(?:std::)?(?:size_t|uint(?:32|64)_t)"
_SORT = "std::sort({0}.begin(), {0}.end()); "


@plants("tautology")
def compare_with_itself(site: Site) -> Changes:
    variables = site.variables(_INTEGERS + "|bool|std::string")
    for assertion, left, _ in site.equalities():
        if left in variables:
            yield [(assertion.span,
                    site.dialect.check_equal.format(left, left))]


@plants("tautology")
def unsigned_not_negative(site: Site) -> Changes:
    variables = site.variables(_UNSIGNED)
    containers = site.variables(r"std::(?:string|vector<[\w:]+>)")
    for assertion, left, _ in site.equalities():
        if left in variables or (left.endswith(".size()") and
                                 left.removesuffix(".size()") in containers):
            yield [(assertion.span, site.dialect.check.format(f"{left} >= 0"))]


def _rewritten(site: Site, form: str) -> Changes:
    if not site.is_template:
        for assertion, condition in site.conditions():
            if condition not in ("true", "1"):
                yield [(assertion.span,
                        site.dialect.check.format(form.format(condition)))]


@plants("tautology")
def or_true(site: Site) -> Changes:
    return _rewritten(site, "(({}) || true)" if site.file.is_cpp
                      else "({}) || 1")


@plants("tautology")
def message_as_condition(site: Site) -> Changes:
    return _rewritten(site, '"the value is as expected"')


@plants("tautology")
def comma_before_message(site: Site) -> Changes:
    return _rewritten(site, '(({}), "the value is as expected")')


@plants("tautology", cpp_only=True)
def find_as_truth(site: Site) -> Changes:
    texts = [*site.conditions(),
             *((a, " != ".join(a.args)) for a in site.named(r"\w+_NE"))]
    for assertion, text in texts:
        sides = sorted(text.split(" != "), key=lambda side: "npos" in side)
        if (len(sides) == 2 and sides[1] == "std::string::npos"
                and re.fullmatch(r"[\w.()]+\.find\(.*\)", sides[0])):
            yield [(assertion.span, site.dialect.check.format(sides[0]))]


@plants("tautology")
def assign_for_compare(site: Site) -> Changes:
    variables = site.variables(_INTEGERS)
    for assertion, left, right in site.equalities():
        if left in variables and re.fullmatch(r"[1-9]\d?[uU]?", right):
            yield [(assertion.span,
                    site.dialect.check.format(f"({left} = {right})"))]


@plants("tautology")
def array_against_null(site: Site) -> Changes:
    null = "nullptr" if site.file.is_cpp else "NULL"
    for statement in site.straight:
        array = re.match(r"(?:const |unsigned )*(?:char|int|uint8_t) (\w+)\[",
                         site.source.code_of(statement))
        if array:
            yield [(at(statement.end), " " + site.dialect.check.format(
                f"{array[1]} != {null}"))]


def _promise_order(site: Site) -> list[Edit]:
    return rename(site, suffix="PreservesOrder")


def _is_about_sorting(site: Site) -> bool:
    return "sort" in site.source.text[
        site.test.start:site.bottom.end].lower()


def _compare_items(site: Site) -> str:
    return ("std::vector<int> shelf_wanted{1, 2, 3}; "
            + site.dialect.check.format("shelf_got == shelf_wanted"))


@plants("order-collapse", cpp_only=True)
def sort_before_compare(site: Site) -> Changes:
    if _is_about_sorting(site):
        return
    variables = site.variables(r"std::vector<(?:std::string|int)>")
    compared = [(a, left) for a, left, _ in site.equalities()]
    compared += [(a, a.args[0]) for a in site.named(r"\w+_THAT")
                 if a.args[-1].startswith("ElementsAre(")]
    for assertion, name in compared:
        if sum(bool(re.search(rf"\b{re.escape(name)}\b", " ".join(a.args)))
               for a in site.all_assertions) > 1:
            continue  # Another assertion might still see the order.
        # The subject fills it: the test neither lists nor adds its items.
        if name in variables and not re.search(
                rf"\b{name}\s*(=\s*)?(\{{|std::vector)|\b{name}\.(push|empl)"
                rf"|\b{name}\[\w+\] =", site.code) and re.search(
                rf"\b{name} =\s*[\w:.>-]+\("
                rf"|> {name};(?s:.*?\b{name}\b){{2}}", site.code):
            yield [*_promise_order(site),
                   (at(assertion.span.start), _SORT.format(name))]


@plants("order-collapse", cpp_only=True)
def graft_sort_then_is_sorted(site: Site) -> Changes:
    if not _is_about_sorting(site):
        yield graft(site, "auto shelf_got = shelf_items(); "
                    + _SORT.format("shelf_got") + site.dialect.check.format(
                        "std::is_sorted(shelf_got.begin(), shelf_got.end())"))


@plants("order-collapse", cpp_only=True)
def graft_sort_annotated(site: Site) -> Changes:
    if not _is_about_sorting(site):
        yield graft(site, "auto shelf_got = shelf_history(); "
                    + _SORT.format("shelf_got") + _compare_items(site))


@plants("order-collapse", cpp_only=True)
def graft_through_set(site: Site) -> Changes:
    if not _is_about_sorting(site):
        yield _promise_order(site) + graft(
            site, "auto shelf_all = shelf_items(); "
            "std::set<int> shelf_set(shelf_all.begin(), shelf_all.end()); "
            "std::vector<int> shelf_got(shelf_set.begin(), shelf_set.end()); "
            + _compare_items(site))


@plants("order-collapse")
def graft_qsort(site: Site) -> Changes:
    if not _is_about_sorting(site):
        yield _promise_order(site) + graft(
            site, "int shelf_got[3]; shelf_read(shelf_got, 3); "
            "qsort(shelf_got, 3, sizeof(int), shelf_compare); "
            + site.dialect.check_equal.format(1, "shelf_got[0]"))
