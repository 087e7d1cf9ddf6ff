"""Tests of the field benchmark's scoring, on sources written here."""

import json
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import defects
from scoring import Finding, Repair, hits

HERE = Path(__file__).parent
BEFORE = """void first() {
  check(a == a);
  other();
}
void second() {
  check(b == b);
  more();
}
"""
AFTER = "// A new first line.\n" + BEFORE.replace("a == a", "a == b")


def defect(project="some/one", **columns):
    return defects.Defect(**{
        "project": project, "commit": "0123456789ab", "file": "t.c", "line": "2", "test_lines": "1-4",
        "kind": "self-comparison", "found_by": "file", "half": defects.half_of(project), "result": "-", "peers": "-",
        "note": "a note", **columns})


def at(line, check="tautology", message="always true"):
    return Finding(line, check, message)


def score(before, after, repaired=AFTER, **columns):
    return hits(defect(**columns), Repair(BEFORE, repaired), before, after)


class Scoring(unittest.TestCase):
    def test_a_finding_that_the_repair_removes_is_a_hit(self):
        self.assertEqual(score([at(2), at(6)], [at(7)]), [at(2)])

    def test_a_finding_that_remains_in_other_words_is_no_hit(self):
        self.assertEqual(score([at(2)], [at(3, message="still true")]), [])

    def test_a_finding_that_only_shifts_is_no_hit(self):
        self.assertEqual(score([at(3)], [at(4)]), [])

    def test_a_finding_that_moves_with_its_code_is_no_hit(self):
        moved = BEFORE.replace("  check(a == a);\n", "").replace("  more();\n", "  more();\n  check(a == a);\n")
        self.assertEqual(score([at(2)], [at(7)], moved), [])
        self.assertEqual(score([at(2)], [], moved), [at(2)])

    def test_another_check_after_the_repair_does_not_hide_a_hit(self):
        self.assertEqual(score([at(2)], [at(3, "duplicate")]), [at(2)])

    def test_a_finding_counts_in_the_test_or_on_a_changed_line_only(self):
        self.assertEqual(score([at(1), at(2), at(6)], []), [at(1), at(2)])
        self.assertEqual(score([at(1), at(2), at(6)], [], test_lines="4-4,6-8"), [at(2), at(6)])

    def test_a_line_that_is_only_indented_is_not_changed(self):
        self.assertEqual(score([at(6)], [], AFTER.replace("  ", "\t")), [])


class Runner(unittest.TestCase):
    def setUp(self):
        self.root = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.list = self.root / "defects.tsv"
        gate = self.root / "build/bin/vacuity"
        gate.parent.mkdir(parents=True)
        gate.write_text("#!/bin/sh\ncat report.json\n")
        gate.chmod(0o755)

    def prepare(self, row, lines, not_analysed=(), files=1, skipped=0):
        for side, text, found in (("before", BEFORE, lines), ("after", AFTER, [])):
            tree = self.root / row.case / side
            tree.mkdir(parents=True)
            (tree / "t.c").write_text(text)
            findings = [{"file": "t.c", "line": line, "check": "tautology", "message": "m"} for line in found]
            report = {"findings": findings, "not_analysed": not_analysed, "analysed": {"files": files},
                      "left_out": {"skipped": skipped}}
            (tree / "report.json").write_text(json.dumps(report))
        return row

    def run_on(self, rows):
        defects.write(self.list, rows)
        return subprocess.run([sys.executable, "-B", HERE, self.root, "--half", rows[0].half, "--list", self.list,
                               "--build", self.root / "build", "--write"], capture_output=True, text=True)

    def test_only_the_readable_defects_of_one_half_are_measured(self):
        other = defect("some/four")
        self.assertNotEqual(other.half, defect().half)
        done = self.run_on([self.prepare(defect(commit="a"), [2]), self.prepare(defect(commit="b"), []),
                            defect(commit="c", found_by="running"), defect(commit="d", result="unparsed"), other])
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertIn("1 of 2 found (50%); not analysed: 0; left out as unparsed: 1", done.stdout)
        self.assertNotIn("four", done.stdout)
        self.assertEqual([d.result for d in defects.read(self.list)], ["tautology", "missed", "-", "unparsed", "-"])

    def test_a_file_that_is_not_analysed_is_an_error_and_no_miss(self):
        done = self.run_on([self.prepare(defect(), [2], [{"file": "t.c", "cause": "it crashed"}])])
        self.assertEqual(done.returncode, 2)
        self.assertIn("t.c: it crashed", done.stdout)
        self.assertEqual(defects.read(self.list)[0].result, "-")

    def test_an_unknown_framework_is_a_miss_but_a_run_that_read_nothing_is_an_error(self):
        cause = [{"file": "", "cause": "no test"}]
        done = self.run_on([self.prepare(defect(commit="a"), [], cause),
                            self.prepare(defect(commit="b"), [], cause, files=0),
                            self.prepare(defect(commit="c"), [], cause, files=0, skipped=1)])
        self.assertEqual(done.returncode, 2)
        self.assertEqual([d.result for d in defects.read(self.list)], ["missed", "-", "missed"])

    def test_a_project_cannot_change_its_half(self):
        done = self.run_on([defect(half=defects.half_of("some/four"))])
        self.assertEqual(done.returncode, 2)
        self.assertIn("defects.tsv:2: some/one belongs to the half", done.stderr)


class List(unittest.TestCase):
    def test_each_commit_is_listed_once_and_each_readable_defect_lies_in_its_test(self):
        rows = defects.read(HERE / "defects.tsv")
        self.assertEqual(len({d.commit for d in rows}), len(rows))
        readable = [d for d in rows if d.found_by in defects.READABLE]
        self.assertGreaterEqual(len(readable), 60)
        self.assertEqual([d.commit for d in readable if not d.in_test(int(d.line))], [])
