"""Checks the wording of the messages in C++ sources: wording.py FILE...

A message is a run of adjacent string literals that holds two words or more.
"""

import re
import sys
from pathlib import Path
from typing import Iterator

LITERAL = r'"(?:[^"\\\n]|\\.)*"'
TOKEN = re.compile(rf"//.*|'(?:[^'\\]|\\.)'|((?:{LITERAL}\s*)+)")
QUOTED_CODE = re.compile(r"(?<!\w)'.*?'(?!\w)")
# These apply to a message without the code that it quotes.
RULES = {
    "starts with a capital": r"^[A-Z]",
    "ends with a full stop": r"[.!]\s*$",
    "pleads or hedges": r"\b(please|consider|perhaps|simply|obviously)\b",
    "leaves code unquoted": r"\b[A-Z]+_[A-Z]+|\w::\w|\w\(\)",
}


def messages(path: Path) -> Iterator[tuple[str, list[str]]]:
    text = path.read_text()
    for token in TOKEN.finditer(text):
        parts = [literal[1:-1] for literal in re.findall(LITERAL, token[1] or "")]
        if sum(word.isalpha() for word in "".join(parts).split()) >= 2:
            line = text.count("\n", 0, token.start()) + 1
            yield f"{path}:{line}", parts


def faults(parts: list[str]) -> Iterator[str]:
    prose = QUOTED_CODE.sub("''", "".join(parts))
    yield from (fault for fault, pattern in RULES.items() if re.search(pattern, prose))
    if any(left.endswith(" ") == right.startswith(" ") for left, right in zip(parts, parts[1:])):
        yield "has no space, or two, where its parts meet"


def main() -> None:
    found = [message for name in sys.argv[1:] for message in messages(Path(name))]
    if not found:
        sys.exit("no message was found")
    sys.exit("\n".join(f"{place}: {fault}: {''.join(parts)}" for place, parts in found for fault in faults(parts))
             or None)


if __name__ == "__main__":
    main()
