"""A lit format that keeps only the inputs that use %check."""

from pathlib import Path
from typing import Any, Iterator

import lit.formats


class CheckTests(lit.formats.ShTest):  # type: ignore[misc]
    def getTestsForPath(self, *where: Any) -> Iterator[Any]:
        for test in super().getTestsForPath(*where):
            if b"RUN: %check " in Path(test.getSourcePath()).read_bytes():
                yield test
