"""The lit suite. Run a part of it with: lit -v build/lit/FOLDER[/FILE]

A test of a check looks like this:

    // RUN: %check vacuity-unrestored-seed
    #include <gtest/gtest.h>
    TEST(Dice, Rolls) {
      srand(7);
      // CHECK: :[[@LINE-1]]:3: warning: 'srand' seeds {{.*}} [vacuity-unrestored-seed]
    }

%check GLOBS [OPTION...] [-- COMPILER_FLAG...] copies the input to test/NAME in a new project, with
every RUN, REQUIRES and CHECK comment removed, and runs the checks that GLOBS names. FileCheck then
reads one line for each warning, error and note, as `test/NAME:LINE:COLUMN: LEVEL: MESSAGE`, in order
of file and place, with notes after their finding. A warning or error that no comment expects fails
the test, and so does a compile error. Notes may be left out.

    // CHECK:         a finding or a note; CHECK-NEXT and the other FileCheck forms work too
    // CHECK-WARNING: tautology     a finding on this line; CHECK-ERROR and CHECK-CLI-WARNING likewise.
                      CHECK-DEFECT and CHECK-WEAKNESS state the rank too.
                      An input uses either this short form or FileCheck's.
    // CHECK-CLI:     as CHECK, for a finding that the editor cannot see, and for its notes
    // CHECK-FIXES:   a line of the input once the fix-its are applied. With any of these, the
                      fixed code must compile and have no finding left.
    //--- src/dice.h  starts another file of the project; line numbers stay those of the input.
                      Every .c and .cpp file made in this way is analysed.

    --option KEY=VALUE  a CheckOptions entry       --path PATH  in place of test/NAME
    --config KEY=VALUE  another .clang-tidy key    --prefix P   also read `// CHECK-P:` comments
    --clean             no finding is expected     --no-fixes   no finding may have a fix-it
    --broken            the input does not compile: expect the compiler's errors with CHECK too

The contents of lit/Inputs and of the Inputs folder beside the test are copied to the project's root.
The root, src/ and vacuity's own headers are on the include path. The language is gnu++17 or gnu11.
%check uses the plugin. Two parameters of lit run only the inputs that use %check, in another way:

    --param parity   also through vacuity-tidy, the gate and clangd, which must find the same
    --param llvm=14  with that version of clang-tidy, in /usr/lib/llvm-14 or --param prefix=FOLDER;
                     an input opts out with UNSUPPORTED: llvm-14

Other substitutions:

    %vacuity  %vacuity_tidy  %vacuity_clangd  the programs
    %plugin  %clang_tidy                      the plugin, and the stock clang-tidy that loads it
    %links                                    the folder with the clang-tidy and clangd links
    %build  %root  %include                   the build tree, the checkout, vacuity's headers
    %cc  %cxx  %cmake  %cpack  %ctest  %python  as the build found them
    %catch2_3  %catch2_3_libs                 flags to compile with Catch2 3, and to link it
    %cmocka_2  %glib  %qt5  %qt6              flags to compile with these

FileCheck, not, count, split-file and LLVM's other tools are on PATH. RUN lines are run by bash.
GoogleTest is always there. Ask for the rest with REQUIRES: catch2-2, catch2-3, doctest, boost-test,
cmocka, cmocka-2, check, cppunit, cpputest, criterion, cunit, glib, lightweight-test, qt5, qt6.
Where CI=true, a missing one is an error. What the kernel allows is: namespaces, landlock-3, landlock-10.
"""

import ctypes
import importlib
import os
import shlex
import shutil
import subprocess
import sys
from typing import Any

import lit.formats

config: Any
lit_config: Any
config, lit_config = globals()["config"], globals()["lit_config"]

FRAMEWORK_HEADERS = {
    "boost-test": "boost/test/unit_test.hpp",
    "catch2-2": "catch2/catch.hpp",
    "catch2-3": "catch2/catch_test_macros.hpp",
    "check": "check_stdint.h",
    "cmocka": "cmocka.h",
    "cmocka-2": "cmocka_version.h",
    "cppunit": "cppunit/TestAssert.h",
    "cpputest": "CppUTest/Utest.h",
    "criterion": "criterion/criterion.h",
    "cunit": "CUnit/CUnit.h",
    "doctest": "doctest/doctest.h",
    "lightweight-test": "boost/core/lightweight_test.hpp",
}
FRAMEWORK_PACKAGES = {"glib": "glib-2.0", "qt5": "Qt5Test", "qt6": "Qt6Test"}

config.name = "vacuity"
config.suffixes = [".c", ".cpp", ".test"]
config.excludes = ["Inputs", "support"]
config.test_source_root = f"{config.source_dir}/lit"
# Runs with different parameters may go on at once, so each has its own temporary files.
variant = "".join(f"/{name}{value}" for name, value in lit_config.params.items() if name in ("parity", "llvm"))
config.test_exec_root = f"{config.build_dir}/lit{variant}"
config.environment["PATH"] = os.pathsep.join([
    os.path.dirname(config.filecheck), config.llvm_tools_dir, os.environ["PATH"], f"{config.conda_prefix}/bin"])
config.environment["PYTHONPATH"] = f"{config.test_source_root}/support"
config.environment["PYTHONPYCACHEPREFIX"] = f"{config.build_dir}/pycache"

parity = "parity" in lit_config.params
other_llvm = lit_config.params.get("llvm")
LANDLOCK_CREATE_RULESET, LANDLOCK_VERSION = 444, 1
landlock_abi = ctypes.CDLL(None).syscall(LANDLOCK_CREATE_RULESET, None, ctypes.c_long(0), LANDLOCK_VERSION)
features = {
    "ci": os.environ.get("CI") == "true",
    "debian-llvm": config.llvm_tools_dir.startswith("/usr/lib/llvm-"),
    f"llvm-{other_llvm or config.llvm_major}": True,
    **{f"landlock-{abi}": landlock_abi >= abi for abi in (3, 10)},
    "namespaces": subprocess.run("unshare -Urmpfn --mount-proc true", shell=True, capture_output=True).returncode == 0,
    "parity": parity,
    "slow": "slow" in lit_config.params,
}
config.available_features |= {name for name, present in features.items() if present}
sys.path.append(config.environment["PYTHONPATH"])
shell_tests = importlib.import_module("selection").CheckTests if parity or other_llvm else lit.formats.ShTest
config.test_format = shell_tests(execute_external=True)


def installed_frameworks() -> set[str]:
    probe = "".join(f"#if __has_include(<{header}>)\n{name}\n#endif\n" for name, header in FRAMEWORK_HEADERS.items())
    command = [config.cxx, "-E", "-P", "-xc++", "-isystem", config.catch2_3_include, "-isystem", conda_include, "-"]
    return set(subprocess.run(command, input=probe, capture_output=True, text=True, check=True).stdout.split())


def compiler_flags(package: str) -> list[str]:
    if not shutil.which("pkg-config"):
        return []
    return shlex.split(subprocess.run(["pkg-config", "--cflags", package], capture_output=True, text=True).stdout)


conda_include = f"{config.conda_prefix}/include"
package_flags = {name: compiler_flags(package) for name, package in FRAMEWORK_PACKAGES.items()}
config.available_features |= installed_frameworks() | {name for name, flags in package_flags.items() if flags}
missing = sorted({*FRAMEWORK_HEADERS, *FRAMEWORK_PACKAGES} - config.available_features)
if missing:
    complain = lit_config.fatal if "ci" in config.available_features else lit_config.warning
    complain(f"not installed, so their tests cannot run: {', '.join(missing)}")

build = config.build_dir
other_prefix = lit_config.params.get("prefix", f"/usr/lib/llvm-{other_llvm}")
clang_tidy = f"{other_prefix}/bin/clang-tidy" if other_llvm else f"{config.llvm_tools_dir}/clang-tidy"
catch2_3_lib = f"{config.catch2_3_include}/../lib"
commands = {
    **package_flags,
    "build": [build],
    "catch2_3": ["-isystem", config.catch2_3_include],
    "catch2_3_libs": [f"-L{catch2_3_lib}", f"-Wl,-rpath,{catch2_3_lib}", "-lCatch2Main", "-lCatch2"],
    "cc": [config.cc],
    "check": [sys.executable, f"{config.test_source_root}/support/check.py", "--build", build,
              "--clang-tidy", clang_tidy, *(["--parity"] if parity else []), "%s"],
    "clang_tidy": [clang_tidy],
    "cmake": [config.cmake],
    "cmocka_2": ["-isystem", conda_include],
    "cpack": [config.cpack],
    "ctest": [config.ctest],
    "cxx": [config.cxx],
    "include": [f"{build}/include"],
    "links": [f"{build}/libexec/vacuity"],
    "plugin": [f"{build}/lib/libvacuity-tidy.so"],
    "python": [sys.executable],
    "root": [config.source_dir],
    "vacuity": [f"{build}/bin/vacuity"],
    "vacuity_clangd": [f"{build}/bin/vacuity-clangd"],
    "vacuity_tidy": [f"{build}/bin/vacuity-tidy"],
}
config.substitutions += [(rf"%{name}\b", shlex.join(words)) for name, words in commands.items()]
