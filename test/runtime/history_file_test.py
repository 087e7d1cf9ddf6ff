"""The history file under many processes, kills and damage."""

import os
import resource
import signal
from concurrent.futures import ThreadPoolExecutor

from programs import INPUTS, ProgramTest, watched

HEADER = "vacuity-seed-history 1\n"


def filler(count):
    return "".join(f"other Test.{number} Engine {number:016x} {1:016x}\n" for number in range(count))


class HistoryFile(ProgramTest):
    def names(self):
        header, *lines = self.history.read_text().splitlines(keepends=True)
        self.assertEqual(header, HEADER)
        return [line.split()[1] for line in lines]

    def test_fifty_processes_lose_no_record(self):
        watched()

        def shard(index):
            return self.record("Named.*", NAMED="500", NAME="T", GTEST_TOTAL_SHARDS="50", GTEST_SHARD_INDEX=index)

        with ThreadPoolExecutor(50) as pool:
            for run in pool.map(shard, range(50)):
                self.assert_reports(run)
        self.assertCountEqual(self.names(), [f"Named.T{number}" for number in range(500)] * 3)
        self.assertEqual(os.listdir(self.folder), ["seeds"])

    def test_a_history_of_the_first_release_is_understood(self):
        self.history.write_bytes((INPUTS / "history-1.txt").read_bytes())
        self.assert_reports(self.record("Clean.Draws:Unseen.SeedsEngine:Unseen.SeedsInABoundPlugin"),
                            "Unseen.SeedsEngine seeded Engine: history",
                            "Unseen.SeedsInABoundPlugin seeded rand/random: history")
        self.history.unlink()
        self.record("Unseen.SeedsEngine:Unseen.SeedsInABoundPlugin:Unseen.Draws")
        self.assertEqual(self.history.read_text(), (INPUTS / "history-1.txt").read_text())

    def test_the_size_is_bounded(self):
        self.history.write_text(HEADER + filler(80000))
        self.assert_reports(self.record("Clean.Draws", "--gtest_repeat=20"))
        self.assertLessEqual(self.history.stat().st_size, 4 << 20)
        self.assertEqual(self.names()[-25:], ["Test.79999"] + ["Clean.Draws"] * 24)

    def write_at_most_2000_bytes(self, on_excess):
        def limit():
            signal.signal(signal.SIGXFSZ, on_excess)
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))

        self.history.write_text(HEADER + filler(100))
        run = self.record("Clean.Draws", preexec_fn=limit)
        self.assertEqual(self.history.read_text(), HEADER + filler(100))
        return run

    def test_a_kill_in_mid_write_loses_nothing(self):
        self.assert_reports(self.write_at_most_2000_bytes(signal.SIG_DFL), status=-signal.SIGXFSZ)
        self.assert_reports(self.record("Clean.Draws"))
        self.assertEqual((len(self.names()), os.listdir(self.folder)), (103, ["seeds"]))

    def test_a_failed_write_loses_nothing(self):
        self.assert_reports(self.write_at_most_2000_bytes(signal.SIG_IGN),
                            f"history file '{self.history}' cannot be written: File too large")
        self.assertEqual(os.listdir(self.folder), ["seeds"])

    def assert_one_warning(self, cause):
        run = self.record("Clean.Draws", "--gtest_repeat=2", VACUITY_SEED_WATCH="fail")
        self.assert_reports(run, f"history file '{self.history}' {cause}")
        self.assertEqual(len(run.numbers), 2)

    def test_a_file_that_is_not_understood_is_left_alone(self):
        for content, cause in [(b"\0\xff\n", "is corrupt"), (HEADER.encode() + b"a b c 12", "is corrupt: line 2"),
                               (b"vacuity-seed-history 2\n", "has format version 2")]:
            self.history.write_bytes(content)
            self.assert_one_warning(cause)
            self.assertEqual(self.history.read_bytes(), content)

    def test_a_read_only_file_is_used_and_left_alone(self):
        self.record("Unseen.SeedsEngine")
        content = self.history.read_bytes()
        self.history.chmod(0o444)
        self.assert_reports(self.record("Clean.Draws:Unseen.SeedsEngine"),
                            f"history file '{self.history}' is read-only", "Unseen.SeedsEngine seeded Engine")
        self.assertEqual(self.history.read_bytes(), content)

    def test_names_that_are_no_file(self):
        os.mkfifo(self.history)
        self.assert_one_warning("is not a regular file")
        self.history = self.folder
        self.assert_one_warning("is not a regular file")
        self.history = self.folder / "missing/seeds"
        self.assert_one_warning("cannot be written: No such file or directory")

    def test_a_link_and_a_mode_are_kept(self):
        self.history.touch(0o600)
        (self.folder / "link").symlink_to("seeds")
        self.assert_reports(self.watch("Moves.ToAnotherFolder", VACUITY_SEED_HISTORY="link"))
        self.assertEqual(self.names(), ["Moves.ToAnotherFolder"] * 3)
        self.assertEqual(self.history.stat().st_mode & 0o777, 0o600)
