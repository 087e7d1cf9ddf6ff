"""Lists what the entries of Checks.def lack: complete.py ROOT"""

import re
import sys
from pathlib import Path
from typing import Iterator

HEADINGS = ["What it does", "Why that is bad", "Example", "Use instead", "Stays silent", "Options", "Blind spots"]


def page_faults(text: str, name: str) -> Iterator[str]:
    title, *parts = re.split(r"^## (.*)\n", text, flags=re.MULTILINE)
    sections = dict(zip(parts[::2], parts[1::2]))
    if not title.startswith(f"# vacuity-{name}\n"):
        yield f"the title is not 'vacuity-{name}'"
    if list(sections) != HEADINGS or not all(body.strip() for body in sections.values()):
        yield f"the headings are not {HEADINGS}, each with some text"
    example, instead = sections.get("Example", ""), sections.get("Use instead", "")
    if "```cpp" not in example or "// <- warning" not in example:
        yield "'Example' has no C++ line that is marked '// <- warning'"
    if "```cpp" not in instead or "// <- " in instead:
        yield "'Use instead' needs C++ with no mark"


def faults(root: Path) -> Iterator[str]:
    entries = re.findall(r'^VACUITY_CHECK\(\s*(\w+),\s*"vacuity-([a-z-]+)"',
                         (root / "checks/Checks.def").read_text(), re.MULTILINE)
    if not entries:
        yield "checks/Checks.def has no entry"
    for class_name, name in entries:
        source, page = f"checks/{class_name}Check.cpp", f"docs/checks/{name}.md"
        if not (root / source).is_file():
            yield f"{source} is missing"
        if f"checks/{name}.md" not in (root / "docs/checks.md").read_text():
            yield f"docs/checks.md does not list vacuity-{name}"
        mark = rf"// CHECK.*((WARNING|DEFECT|WEAKNESS): |\[vacuity-){name}"
        if not any(re.search(mark, test.read_text(errors="replace"))
                   for test in root.glob(f"lit/{name}/*.c*")):
            yield f"lit/{name}/ has no test that expects a finding of the check"
        if (root / page).is_file():
            yield from (f"{page}: {fault}" for fault in page_faults((root / page).read_text(), name))
        else:
            yield f"{page} is missing"
    for orphan in sorted({path.stem for path in root.glob("docs/checks/*.md")} - {name for _, name in entries}):
        yield f"docs/checks/{orphan}.md belongs to no check"


if __name__ == "__main__":
    sys.exit("\n".join(faults(Path(sys.argv[1]))) or None)
