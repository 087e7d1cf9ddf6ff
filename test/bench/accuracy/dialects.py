"""How each framework spells what the mutator reads and writes."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Dialect:
    # Patterns for the names of macros.
    assertion: str
    truth: str  # Takes one condition.
    equality: str  # Its first two arguments are equal.
    fatal: str = "(?!)"  # Leaves the test when it fails.
    throws: str = "(?!)"  # Takes a statement first and a type last.
    # Statements to write; empty where the framework has none.
    check: str = ""
    check_equal: str = ""
    check_throws: str = ""
    check_throws_any: str = ""
    fail: str = ""
    skip: str = ""
    skip_with: str = ""


_VALUES = "EQ|NE|LT|LE|GT|GE"

DIALECTS = {
    "gtest": Dialect(
        assertion=rf"(?:EXPECT|ASSERT)_(?:TRUE|FALSE|{_VALUES}|STR(?:EQ|NE)"
        r"|(?:FLOAT|DOUBLE)_EQ|NEAR|THAT|(?:ANY_|NO_)?THROW)",
        truth=r"(?:EXPECT|ASSERT)_TRUE", equality=r"(?:EXPECT|ASSERT)_EQ",
        fatal=r"ASSERT_\w+", throws=r"(?:EXPECT|ASSERT)_THROW",
        check="EXPECT_TRUE({});", check_equal="EXPECT_EQ({}, {});",
        check_throws="EXPECT_THROW({}, {});",
        check_throws_any="EXPECT_ANY_THROW({});", fail="FAIL();",
        skip="GTEST_SKIP();", skip_with="GTEST_SKIP() << {};"),
    "catch2": Dialect(
        assertion=r"(?:CHECK|REQUIRE)(?:_FALSE|_THAT|_THROWS\w*|_NOTHROW)?",
        truth="CHECK|REQUIRE", equality="(?!)", fatal=r"REQUIRE\w*",
        throws="(?:CHECK|REQUIRE)_THROWS_AS",
        check="CHECK({});", check_equal="CHECK({} == {});",
        check_throws="CHECK_THROWS_AS({}, {});",
        check_throws_any="CHECK_THROWS({});", fail='FAIL("wrong error");'),
    "doctest": Dialect(
        assertion=rf"(?:CHECK|REQUIRE)(?:_(?:FALSE|{_VALUES}|THROWS\w*"
        r"|NOTHROW))?",
        truth="CHECK|REQUIRE", equality="(?:CHECK|REQUIRE)_EQ",
        fatal=r"REQUIRE\w*", throws="(?:CHECK|REQUIRE)_THROWS(?:_WITH)?_AS",
        check="CHECK({});", check_equal="CHECK_EQ({}, {});",
        check_throws="CHECK_THROWS_AS({}, {});",
        check_throws_any="CHECK_THROWS({});", fail='FAIL("wrong error");'),
    "boost": Dialect(
        assertion=r"BOOST_(?:CHECK|REQUIRE)(?:_(?:EQUAL|NE|LT|LE|GT|GE"
        r"|(?:NO_)?THROW))?",
        truth="BOOST_(?:CHECK|REQUIRE)",
        equality="BOOST_(?:CHECK|REQUIRE)_EQUAL", fatal=r"BOOST_REQUIRE\w*",
        throws="BOOST_(?:CHECK|REQUIRE)_THROW",
        check="BOOST_CHECK({});", check_equal="BOOST_CHECK_EQUAL({}, {});",
        check_throws="BOOST_CHECK_THROW({}, {});",
        fail='BOOST_FAIL("wrong error");'),
    "unity": Dialect(
        assertion=r"TEST_ASSERT(?:_(?:TRUE|FALSE|NULL|NOT_NULL|EQUAL|NOT_EQUAL"
        r"|BITS)\w*)?",
        truth="TEST_ASSERT(?:_TRUE)?", equality="TEST_ASSERT_EQUAL(?:_U?INT)?",
        fatal=r"\w+", check="TEST_ASSERT_TRUE({});",
        check_equal="TEST_ASSERT_EQUAL_INT({}, {});", skip="TEST_IGNORE();",
        skip_with="TEST_IGNORE_MESSAGE({});"),
    "cmocka": Dialect(
        assertion=r"assert_(?:true|false|null|non_null"
        r"|(?:int|ptr|string|memory)_(?:not_)?equal)",
        truth="assert_true", equality="assert_int_equal", fatal=r"\w+",
        check="assert_true({});", check_equal="assert_int_equal({}, {});",
        skip="skip();"),
    "assert": Dialect(
        assertion="assert", truth="assert", equality="(?!)",
        check="assert({});", check_equal="assert({} == {});"),
}
