"""The table of Debian source packages that make up the corpus."""

import platform
from dataclasses import dataclass


@dataclass(frozen=True)
class Project:
    """One source package, and how to get a compilation database for it.

    With `cmake`, the database is the project's own, and `flags` are added to
    each entry. Without, `flags` are the whole command: that serves where
    Debian removed a bundled framework which the build files still expect.
    `{root}` and `{build}` in either stand for those folders.

    A project with a `cap` keeps that many test files: the ones with the most
    tests, among those of at most `max_kb` kilobytes.
    """

    name: str
    framework: str
    tests: str  # Globs from the root, separated by spaces.
    flags: str = ""
    cmake: str | None = None
    needs: str = ""  # Debian packages, besides the framework's.
    without: str = ""  # Globs for files that do not compile here.
    cap: int | None = None
    max_kb: int = 10_000
    held_out: bool = False  # Not looked at while tuning the analysis.
    mutated: int = 2  # How many of its files get mutants.


FRAMEWORK_PACKAGES = {
    "gtest": "libgtest-dev libgmock-dev",
    "catch2": "catch2",
    "doctest": "doctest-dev",
    "boost": "libboost-test-dev",
    "unity": "",  # Its users bundle it.
    "cmocka": "libcmocka-dev",
    "assert": "",
}

# An empty config.h, for projects whose own comes from Autoconf or Meson:
# JsonCpp's, with its include guard already defined. Needs libjsoncpp-dev.
_EMPTY_CONFIG = "-idirafter /usr/include/jsoncpp/json -DJSON_CONFIG_H_INCLUDED"

PROJECTS = (
    Project("abseil", "gtest", "absl/**/*_test.cc", "-std=c++17 -I{root}",
            cap=24, max_kb=40),
    Project("benchmark", "gtest", "test/*_gtest.cc",
            "-std=c++14 -I{root}/include -I{root}/src", mutated=1),
    Project("box2d", "doctest", "unit-test/*.cpp",
            "-std=c++11 -I{root}/include -I/usr/include/doctest",
            without="testbed/**/*.cpp", mutated=1),
    Project("c-ares", "gtest", "test/ares-test-*.cc",
            cmake="-DCARES_BUILD_TESTS=ON", cap=12),
    Project("cjson", "unity", "tests/*.c",
            cmake="-DENABLE_CJSON_TEST=ON -DENABLE_CJSON_UTILS=ON", mutated=5),
    Project("cli11", "catch2", "tests/*Test.cpp",
            "-std=c++17 -I{root}/include -I{root}/tests", cap=12, mutated=5),
    Project("cmocka", "cmocka", "tests/*.c example/**/*.c",
            cmake="-DUNIT_TESTING=ON -DWITH_EXAMPLES=ON", mutated=4),
    Project("cpp-httplib", "gtest", "test/test*.cc",
            "-std=c++14 -DCPPHTTPLIB_OPENSSL_SUPPORT -I{root}",
            needs="libssl-dev"),
    # The globs leave out the test files that it shares with pdns. The kvs and
    # nghttp2 files are empty without optional libraries.
    Project("dnsdist", "boost", "test-dnsdist*.cc test-luawrapper.cc",
            "-std=c++17 -DHAVE_STRCASESTR -DHAVE_LUA_HPP -I{root} "
            "-I{root}/ext/protozero/include -I{root}/ext/yahttp "
            f"-isystem /usr/include/lua5.3 {_EMPTY_CONFIG}",
            needs="libjsoncpp-dev liblua5.3-dev",
            without="dnsdist.cc test-dnsdistkvs_cc.cc test-dnsdistnghttp2_cc.cc",
            cap=8),
    Project("draco", "gtest", "src/draco/**/*_test.cc",
            cmake="-DDRACO_TESTS=ON -DDRACO_GOOGLETEST_PATH=/usr/src/googletest",
            flags="-std=c++17", cap=20),
    Project("exempi", "boost", "exempi/tests/*.cpp",
            "-std=c++11 -DUNIX_ENV=1 -I{root} -I{root}/exempi "
            "-I{root}/public/include", cap=10),
    Project("fmtlib", "gtest", "test/*-test.cc",
            "-std=c++17 -I{root}/include -I{root}/test",
            without="test/module-test.cc test/format-impl-test.cc", cap=12),
    Project("gemmi", "doctest", "tests/cif.cpp tests/main.cpp",
            "-std=c++17 -I{root}/include -I{root}/third_party",
            needs="libstb-dev tao-pegtl-dev"),
    Project("gnutls28", "cmocka",
            "tests/conv-utf8.c tests/dtls-sliding-window.c tests/ip-utils.c "
            "tests/name-constraints-ip.c tests/str-idna.c tests/str-unicode.c "
            "tests/tls1?-prf.c",
            _EMPTY_CONFIG,
            needs="libgnutls28-dev libjsoncpp-dev",
            without="src/gl/tests/*.c"),
    Project("googletest", "gtest",
            "googletest/test/*.cc googletest/samples/*_unittest.cc "
            "googlemock/test/*.cc",
            "-std=c++14 -I{root}/googletest -I{root}/googletest/include "
            "-I{root}/googlemock -I{root}/googlemock/include", cap=32, mutated=0),
    # The tests in clasp/ use Catch 1.
    Project("gringo", "catch2", "lib*/tests/**/*.cc",
            cmake="-DCLINGO_BUILD_TESTS=ON -DCLINGO_BUILD_WITH_PYTHON=OFF "
            "-DCLINGO_BUILD_WITH_LUA=OFF",
            cap=12, max_kb=40),
    Project("http-parser", "assert", "test.c",
            "-I{root} -DHTTP_PARSER_STRICT=1"),
    Project("json-c", "assert", "tests/*.c", cmake="-DBUILD_TESTING=ON", mutated=3),
    Project("jsonnet", "gtest", "core/*_test.cpp cpp/*_test.cpp",
            "-std=c++14 -I{root}/include"),
    Project("ledger", "boost", "test/unit/t_*.cc",
            cmake="-DPRECOMPILE_SYSTEM_HH=OFF",
            needs="libboost-date-time-dev libboost-filesystem-dev "
            "libboost-iostreams-dev libboost-regex-dev libboost-system-dev "
            "libmpfr-dev libutfcpp-dev"),
    Project("leveldb", "gtest", "**/*_test.cc",
            "-std=c++14 -DLEVELDB_PLATFORM_POSIX -I{root} -I{root}/include",
            needs="libbenchmark-dev", without="util/env_windows_test.cc", mutated=3),
    # The binary package has the headers that protoc generates.
    Project("libphonenumber", "gtest", "cpp/test/**/*_test.cc",
            "-std=c++17 -DI18N_PHONENUMBERS_USE_ICU_REGEXP "
            "-DI18N_PHONENUMBERS_USE_ALTERNATE_FORMATS "
            "-I{root}/cpp/src -I{root}/cpp/test",
            needs="libicu-dev libphonenumber-dev"),
    Project("libwebm", "gtest",
            "testing/*_tests.cc common/*_tests.cc webm_parser/tests/*.cc",
            "-std=c++14 -I{root} -I{root}/webm_parser "
            "-I{root}/webm_parser/include", cap=12),
    Project("libyang2", "cmocka", "tests/utests/**/*.c",
            cmake="-DENABLE_TESTS=ON -DENABLE_VALGRIND_TESTS=OFF",
            needs="libpcre2-dev", mutated=4),
    Project("libyuv", "gtest", "unit_test/*_test.cc",
            "-std=c++14 -I{root}/include", max_kb=40),
    Project("mpd", "gtest", "test/*/Test*.cxx", "-std=c++17 -I{root}/src",
            without="test/net/* test/time/TestFileTime.cxx", cap=12),
    Project("msgpack-c", "gtest", "test/*.cpp",
            cmake="-DMSGPACK_BUILD_TESTS=ON -DMSGPACK_BUILD_EXAMPLES=OFF",
            flags="-std=c++14", needs="zlib1g-dev"),
    Project("netplan.io", "cmocka", "tests/ctests/test_*.c",
            '-D_GNU_SOURCE -DFIXTURESDIR="" -DSBINDIR="/usr/sbin" '
            "-I{root}/include -I{root}/src "
            "-isystem /usr/include/glib-2.0 -isystem /usr/include/uuid "
            f"-isystem /usr/lib/{platform.machine()}-linux-gnu/glib-2.0/include",
            needs="libglib2.0-dev libyaml-dev uuid-dev"),
    Project("nlohmann-json3", "doctest", "tests/src/unit-*.cpp",
            "-std=c++17 -I{root}/include -I{root}/tests/src "
            "-I{root}/tests/thirdparty/doctest "
            "-I{root}/tests/thirdparty/fifo_map -I{build}/include",
            cmake="-DJSON_BuildTests=ON -DJSON_MultipleHeaders=ON",
            cap=12, max_kb=30, mutated=4),
    # One of its templates has an error, and is never instantiated.
    Project("olm", "doctest", "tests/test_*.cpp",
            "-std=c++11 -I{root}/include -I{root}/lib -I{root}/tests/include "
            "-I/usr/include/doctest -fdelayed-template-parsing"),
    Project("openh264", "gtest",
            "test/api/decode_api_test.cpp test/api/decoder_ec_test.cpp "
            "test/api/ltr_test.cpp test/common/CWelsListTest.cpp "
            "test/encoder/EncUT_EncoderExt.cpp "
            "test/encoder/EncUT_MemoryAlloc.cpp",
            "-std=c++14 -I{root}/test -I{root}/codec/api/wels "
            "-I{root}/codec/common/inc -I{root}/codec/encoder/core/inc "
            "-I{root}/codec/processing/interface"),
    Project("ordered-map", "boost", "tests/*_tests.cpp",
            "-std=c++11 -DBOOST_TEST_DYN_LINK -I{root}/include"),
    Project("orthanc", "gtest",
            "**/FileStorageTests.cpp **/MemoryCacheTests.cpp "
            "**/SQLiteTests.cpp **/StreamTests.cpp **/ToolboxTests.cpp "
            "**/ZipTests.cpp",
            "-std=c++14 -isystem /usr/include/jsoncpp "
            "-DORTHANC_BUILD_UNIT_TESTS=1 "
            "-DORTHANC_BUILDING_FRAMEWORK_LIBRARY=0 -DORTHANC_SANDBOXED=0 "
            "-DORTHANC_ENABLE_BASE64=1 -DORTHANC_ENABLE_CIVETWEB=1 "
            "-DORTHANC_ENABLE_MONGOOSE=0 -DORTHANC_ENABLE_LOCALE=1 "
            "-DORTHANC_ENABLE_LOGGING=1 -DORTHANC_ENABLE_LOGGING_STDIO=0 "
            "-DORTHANC_ENABLE_MD5=1 -DORTHANC_ENABLE_PUGIXML=0 "
            "-DORTHANC_ENABLE_SQLITE=1 -DORTHANC_SQLITE_VERSION=3040001 "
            "-DORTHANC_ENABLE_SSL=0 -DORTHANC_ENABLE_ZLIB=1",
            needs="libjsoncpp-dev libsqlite3-dev"),
    Project("osm2pgsql", "catch2",
            "tests/test-check-input.cpp tests/test-expire-tiles.cpp "
            "tests/test-options-parse.cpp tests/test-output-flex-types.cpp "
            "tests/test-pgsql.cpp tests/test-util.cpp tests/test-wkb.cpp",
            "-std=c++17 -I{root}/src -isystem {root}/contrib/catch2/include "
            '-isystem {root}/contrib/fmt/include -DTESTDATA_DIR="" '
            '-DOSM2PGSQLDATA_DIR="" -DDEFAULT_STYLE="default.style" '
            "-isystem /usr/include/postgresql",
            needs="libosmium2-dev libpq-dev"),
    Project("pdns", "boost",
            "pdns/test-dnsname_cc.cc pdns/test-dnswriter_cc.cc "
            "pdns/test-iputils_hh.cc pdns/test-misc_hh.cc "
            "pdns/test-mplexer.cc pdns/test-rcpgenerator_cc.cc "
            "pdns/test-svc_records_cc.cc pdns/test-tsig.cc",
            "-std=c++17 -DHAVE_STRCASESTR -I{root} -I{root}/pdns",
            without="pdns/auth-main.cc pdns/unix_utility.cc"),
    Project("proj", "gtest", "test/unit/*.cpp",
            "-std=c++14 -I{root}/include -I{root}/src",
            needs="libsqlite3-dev",
            without="test/unit/proj_errno_string_test.cpp",
            cap=12, max_kb=250),
    Project("prometheus-cpp", "gtest", "core/tests/*_test.cc",
            cmake="-DENABLE_PULL=OFF -DENABLE_PUSH=OFF "
            "-DUSE_THIRDPARTY_LIBRARIES=OFF", flags="-std=c++14"),
    Project("protobuf", "gtest",
            "src/google/protobuf/io/*test.cc src/google/protobuf/stubs/*test.cc",
            "-std=c++14 -I{root}/src", cap=12),
    # As in olm, a template that is never instantiated has an error.
    Project("rapidjson", "gtest", "test/unittest/*test.cpp",
            "-std=c++11 -I{root}/include -fdelayed-template-parsing", cap=12),
    # The binary package has the rnp_export.h that its build generates.
    Project("rnp", "gtest", "src/tests/*.cpp",
            "-std=c++14 -DCRYPTO_BACKEND_BOTAN -DRNP_USE_STD_REGEX "
            "-DENABLE_AEAD -DENABLE_BRAINPOOL -DENABLE_IDEA -DENABLE_SM2 "
            "-DENABLE_TWOFISH -DHAVE_FCNTL_H -DHAVE_MKDTEMP -DHAVE_MKSTEMP "
            "-DHAVE_REALPATH -DHAVE_SYS_PARAM_H -DHAVE_SYS_STAT_H "
            "-DHAVE_SYS_WAIT_H -DHAVE_UNISTD_H -I{root}/include -I{root}/src "
            "-I{root}/src/common -I{root}/src/lib -isystem /usr/include/botan-2 "
            f"-isystem /usr/include/json-c {_EMPTY_CONFIG}",
            needs="libbotan-2-dev libjson-c-dev libjsoncpp-dev librnp-dev",
            cap=16),
    Project("rocksdb", "gtest",
            "env/env_basic_test.cc file/delete_scheduler_test.cc "
            "file/random_access_file_reader_test.cc "
            "memory/memory_allocator_test.cc memtable/inlineskiplist_test.cc "
            "options/configurable_test.cc util/file_reader_writer_test.cc "
            "util/rate_limiter_test.cc",
            "-std=c++17 -DROCKSDB_PLATFORM_POSIX -DOS_LINUX -I{root} "
            "-I{root}/include "
            "-isystem {root}/third-party/gtest-1.8.1/fused-src"),
    Project("snappy", "gtest", "snappy_unittest.cc",
            cmake="-DSNAPPY_USE_BUNDLED_GTEST=OFF "
            "-DSNAPPY_BUILD_BENCHMARKS=OFF", flags="-std=c++14"),
    Project("spdlog", "catch2", "tests/test_*.cpp",
            "-std=c++14 -DSPDLOG_COMPILED_LIB -DSPDLOG_FMT_EXTERNAL "
            "-I{root}/include -I/usr/include/catch2",
            needs="libfmt-dev", cap=10),
    Project("sqlitecpp", "gtest", "tests/*_test.cpp",
            "-std=c++17 -DSQLITE_ENABLE_COLUMN_METADATA -I{root}/include",
            needs="libsqlite3-dev", mutated=4),
    Project("thin-provisioning-tools", "gtest", "unit-tests/*_t.cc",
            "-std=c++14 -I{root}", needs="libaio-dev libboost-dev",
            without="unit-tests/bloom_filter_t.cc unit-tests/buffer_t.cc "
            "unit-tests/cache_t.cc unit-tests/era_superblock_t.cc "
            "unit-tests/metadata_checker_t.cc unit-tests/run_list_t.cc",
            cap=12),
    Project("tkrzw", "gtest", "tkrzw_*_test.cc", "-std=c++17 -I{root}",
            cap=12, max_kb=40),
    # The binary package has the config.h that its build generates.
    Project("wabt", "gtest",
            "src/test-circular-array.cc src/test-interp.cc "
            "src/test-intrusive-list.cc src/test-literal.cc "
            "src/test-option-parser.cc src/test-utf8.cc",
            "-std=c++17 -I{root}/include", needs="wabt"),
    Project("websocketpp", "boost", "test/**/*.cpp",
            "-std=c++11 -DBOOST_TEST_DYN_LINK -I{root}",
            needs="libssl-dev zlib1g-dev", cap=10, mutated=3),
    Project("yaml-cpp", "gtest", "test/**/*_test.cpp",
            "-std=c++14 -I{root}/include -I{root}/src -I{root}/test"),
    Project("zeromq3", "unity", "tests/test_*.cpp unittests/*.cpp",
            cmake="-DBUILD_TESTS=ON -DWITH_DOCS=OFF -DWITH_TLS=OFF "
            "-DWITH_LIBSODIUM=OFF", cap=60),
    # The binary package has the zim_config.h that its build generates.
    Project("zimlib", "gtest", "test/*.cpp",
            "-std=c++14 -I{root}/include -I{root}/src " + _EMPTY_CONFIG,
            needs="libjsoncpp-dev libzim-dev", without="test/cluster.cpp",
            cap=16),
)


def select(names: list[str], held_out: bool) -> list[Project]:
    """The named projects; with no name, all, less the held-out ones unless
    `held_out` asks for them."""
    by_name = {project.name: project for project in PROJECTS}
    for name in names:
        if name not in by_name:
            raise ValueError(f"no project '{name}' in the corpus; it has "
                             + ", ".join(by_name))
    if names:
        return [by_name[name] for name in names]
    return [p for p in PROJECTS if held_out or not p.held_out]
