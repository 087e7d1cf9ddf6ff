"""Prints a line for each finding, suppression and proof of a JSON report."""

import json
import sys
from pathlib import Path

report = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))
for each in report["findings"]:
    print(each["rank"], each["check"].removeprefix("vacuity-"), f"{each['file']}:{each['line']}", each["test"])
for each in report["suppressions"]:
    print("suppressed", each["check"].removeprefix("vacuity-"), f"{each['file']}:{each['line']}")
for each in report["proofs"]:
    print("proof", each["test"], f"{each['file']}:{each['line']}")
