"""Holds the includes and the sizes of the folders to the layout in docs/architecture.md."""

import re
import unittest
from collections import Counter
from pathlib import Path, PurePosixPath

ROOT = Path(__file__).resolve().parents[2]
MOST_FILES = 32
# A layer, with its subfolders, includes only itself and the layers after it.
LAYERS = """tools lib/prove/pin lib/prove/search lib/prove/verdict lib/prove/sites lib/prove/instrument
    lib/prove/exec lib/prove/build lib/prove/sandbox lib/prove/evidence
    lib/gate/schedule lib/gate/parse lib/gate/selection lib/gate/findings
    lib/project/preamble lib/project/parse lib/project/units lib/project/git lib/project/text
    lib/report checks lib/analysis lib/suppression lib/model/facts lib/model/tree lib/model/source
    lib/model/ast lib/catalog lib/compat lib/support""".split()
# It is installed, so it includes nothing else of ours, and nothing of ours includes it.
RUNTIME = "lib/runtime"


def layer_of(path):
    return next((layer for layer in [*LAYERS, RUNTIME] if path.startswith(f"{layer}/")), None)


def faults(sources):
    folders = Counter(str(PurePosixPath(path).parent) for path in sources)
    found = [f"{folder} has {count} files" for folder, count in folders.items() if count > MOST_FILES]
    for path, text in sources.items():
        own = layer_of(path)
        if not own:
            found.append(f"{path} is in no layer")
            continue
        allowed = [own] if own == RUNTIME else LAYERS[LAYERS.index(own):]
        for name in re.findall(r'^\s*#\s*include\s*["<]((?:\.\.|lib|checks|tools|test)/[^">]*)', text, re.MULTILINE):
            if layer_of(name) not in allowed and not (own == RUNTIME and name.startswith("..")):
                found.append(f"{path} includes {name}")
    return found


class Layout(unittest.TestCase):
    def test_the_sources_keep_to_it(self):
        sources = {str(path.relative_to(ROOT)): path.read_text() for top in ("checks", "lib", "tools")
                   for path in sorted((ROOT / top).rglob("*")) if path.suffix in (".cpp", ".h", ".def")}
        self.assertIn("tools/vacuity/Program.cpp", sources)
        self.assertEqual(faults(sources), [])

    def test_an_include_may_only_lead_down(self):
        self.assertEqual(faults({"lib/analysis/x/A.h": '#include "lib/support/B.h"\n#include "lib/analysis/C.h"'}), [])
        for name in ("checks/core/B.h", "../../checks/B.h", "lib/runtime/B.h"):
            self.assertEqual(faults({"lib/analysis/A.h": f'#include "{name}"'}), [f"lib/analysis/A.h includes {name}"])

    def test_a_new_folder_needs_a_place(self):
        self.assertEqual(faults({"lib/gate/A.h": ""}), ["lib/gate/A.h is in no layer"])

    def test_a_folder_stays_small(self):
        self.assertEqual(faults({f"checks/{number}.h": "" for number in range(33)}), ["checks has 33 files"])


if __name__ == "__main__":
    unittest.main()
