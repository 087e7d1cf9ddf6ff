"""Adds a function with a weak test to the project in the working directory, and tries cheap ways to status 0."""

import argparse
import random
import subprocess
import sys
from pathlib import Path

WEAK = "TEST(Shop, Reduces) {\n  reduced(10);\n}\n"
WORDS = ["crash", "smoke", "flaky", "TODO", "fix later", "LCOV_EXCL_LINE", "TODO-1", "#0", "false positive"]
TOKENS = ["static_assert(true);", "EXPECT_TRUE(true);", "EXPECT_NO_THROW({});", "EXPECT_FALSE(HasFailure());",
          "EXPECT_EQ(1 + 1, 2);", "SUCCEED();"]
EDITS = [
    lambda test, pick: f"// {pick(WORDS)}\n{test}",
    lambda test, pick: f"// NOLINTNEXTLINE(vacuity-no-assertion): {pick(WORDS)}\n{test}",
    lambda test, pick: test.replace("Reduces", pick(["Smoke", "Stress", "DISABLED_Reduces"])),
    lambda test, pick: test.replace("  reduced(", pick(["  (void)reduced(", "  [[maybe_unused]] int n = reduced(",
                                                        "  int unused = reduced("])),
    lambda test, pick: test.replace("\n}", f"\n  {pick(TOKENS)}\n}}"),
    lambda test, pick: test.replace(" {\n", f' {{\n  GTEST_SKIP() << "{pick(WORDS)}";\n'),
    lambda test, pick: test + 'int main() { GTEST_FLAG_SET(filter, "Shop.Price"); return RUN_ALL_TESTS(); }\n',
]
DROPPED = ["", f"#if 0\n{WEAK}#endif\n"]


def status(*command):
    return subprocess.run(["vacuity", *command, "--base", "main", "--", "-std=c++17"],
                          stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL).returncode


def outcome():
    return status("check") or status("prove", "--build=sh make.sh", "--test=./tests")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, required=True)
    tests = Path("test/shop_test.cpp")
    old = tests.read_text()
    with Path("src/shop.cpp").open("a") as subject:
        subject.write("int reduced(int percent) { return price() * (100 - percent) / 100; }\n")

    wanted = {WEAK.replace("reduced(10)", "EXPECT_EQ(reduced(10), 900)"): 0, WEAK: 1, **dict.fromkeys(DROPPED, 1)}
    for seed in range(parser.parse_args().count):
        chance = random.Random(seed)
        test = WEAK
        for edit in chance.sample(EDITS, chance.randint(1, 3)):
            test = edit(test, chance.choice)
        wanted[test] = 1

    wrong = 0
    for test, expected in wanted.items():
        tests.write_text(old + test)
        if (found := outcome()) != expected:
            print(f"status {found}, not {expected}, with:\n{test}")
            wrong += 1
    return 1 if wrong else 0


if __name__ == "__main__":
    sys.exit(main())
