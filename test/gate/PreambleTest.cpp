#include "lib/gate/parse/Parser.h"
#include "lib/support/Encoding.h"
#include "lib/support/WorkerPool.h"
#include "test/gate/Scratch.h"

using namespace vacuity;
using namespace vacuity::gate;
using testing::HasSubstr;

namespace {

std::string inWorker(const WorkerPool::Work &Job) {
  std::string Bytes;
  WorkerPool Pool(1);
  Pool.add(0, Job, [&](llvm::Expected<std::string> Reply) {
    Bytes = Reply ? *Reply : toString(Reply.takeError());
  });
  while (Pool.step()) {
  }
  return Bytes;
}

/// Each letter of \p Order becomes an #include of that header.
std::string includes(llvm::StringRef Order) {
  std::string Text;
  for (const char Letter : Order)
    Text += std::string("#include <") + Letter + ".h>\n";
  return Text;
}

class Validation : public Scratch {
protected:
  void header(const std::string &Name, const std::string &Text) {
    write(Name + ".h", "#pragma once\n" + Text + "\n");
  }

  /// Why a unit that includes \p Own and goes on with \p Rest cannot use a
  /// preamble of \p Shared.
  std::string conflict(llvm::StringRef Shared, llvm::StringRef Own,
                       const std::string &Rest = "") {
    write("unit.cpp", includes(Own) + Rest + "\n");
    Req.Paths = {"unit.cpp"};
    Req.FixedFlags = {{"-I.", "-Itest", "-isystem", "system"}};
    llvm::append_range(*Req.FixedFlags, Flags);
    const std::vector<UnitPair> Pairs = select();
    const Unit &U = *Pairs.at(0).Head;
    const std::string Packed = inWorker(
        [&] { return precompile(U, {{{includes(Shared), {}}}, {}}, nullptr); });
    const SharedPreamble Built = Preamble::from({Packed, {}}, nullptr);
    if (!Built)
      return "not built: " + Packed;
    const std::string Reply =
        inWorker([&] { return analyse(U, {&U.Cmd, true, Built}); });
    UnitResult Result;
    const auto Parts = unpack(Reply, 3);
    return !Parts.empty() && fromBytes(Parts[0], Result) ? Result.Failure
                                                         : Reply;
  }

  /// The macros among them are not given to the preamble.
  std::vector<std::string> Flags;
};

TEST_F(Validation, UnrelatedHeadersMayComeInAnyOrder) {
  header("a", "#define A 1\nint a = A;");
  header("b", "#define B 1\nint b = B;");
  header("c", "int c;");
  EXPECT_EQ(conflict("ab", "cba"), "");
}

TEST_F(Validation, TheUnitMustIncludeWhatThePreambleHolds) {
  header("a", "int a;");
  header("b", "int b;");
  EXPECT_THAT(conflict("ab", "a"), HasSubstr("does not include"));
}

TEST_F(Validation, AConditionMustSeeTheSameMacros) {
  header("a", "#define WIDE");
  header("b", "#ifdef WIDE\nint wide;\n#endif");
  EXPECT_EQ(conflict("ab", "ab"), "");
  EXPECT_EQ(conflict("b", "ba"), "");
  EXPECT_THAT(conflict("b", "ab"), HasSubstr("does not fit"));
  EXPECT_THAT(conflict("ab", "ba"), HasSubstr("does not fit"));
  EXPECT_THAT(conflict("a", "ba"), HasSubstr("does not fit"));
}

/// What "a" sets, and how "b" depends on it.
struct Dependence {
  const char *Name;
  const char *Setter;
  const char *Reader;
};

class Order : public Validation,
              public testing::WithParamInterface<Dependence> {};

TEST_P(Order, MattersInBothDirections) {
  for (const std::string Folder : {"", "system/"}) {
    std::filesystem::remove("a.h");
    std::filesystem::remove("b.h");
    header(Folder + "a", GetParam().Setter);
    header(Folder + "b", GetParam().Reader);
    EXPECT_EQ(conflict("ab", "ab"), "") << Folder;
    EXPECT_EQ(conflict("b", "ba"), "") << Folder;
    for (const auto &[Shared, Own] :
         {std::pair("b", "ab"), {"a", "ba"}, {"ab", "ba"}, {"ba", "ab"}})
      EXPECT_THAT(conflict(Shared, Own), HasSubstr("does not fit"))
          << Folder << Shared << " for " << Own;
  }
}

INSTANTIATE_TEST_SUITE_P(
    Macros, Order,
    testing::Values(
        Dependence{"Expansion", "#define BITS 64",
                   "#define WIDE (BITS == 64)\n#if WIDE\n#endif"},
        Dependence{"Pasting", "#define HAS_X 1",
                   "#define HAS(x) HAS_##x\n#if HAS(X)\n#endif"},
        Dependence{"PastingInCode", "#define get_x other",
                   "#define GET(x) get_##x\nint GET(x)();"},
        Dependence{"Renaming", "#define seed fake_seed", "void seed(int);"},
        Dependence{"Call", "#define seed(x) fake(x)", "void seed(int);"},
        Dependence{"Keyword", "#define private public",
                   "class C { private: int x; };"},
        Dependence{"Elifdef", "#define A", "#if 0\n#elifdef A\n#endif"},
        Dependence{"Stringizing", "#define A 1",
                   "#define S(x) #x\n#define T(x) S(x)\nauto s = T(A);"},
        Dependence{"ConditionInBody", "#define A",
                   "inline void f() {\n#if A + 0\n#define B\n#endif\n}"},
        Dependence{"Counter", "int a = __COUNTER__;", "int b = __COUNTER__;"},
        Dependence{
            "PushMacro", "#define A 1",
            "#pragma push_macro(\"A\")\n#undef A\n#pragma pop_macro(\"A\")"}),
    [](const auto &Info) { return Info.param.Name; });

TEST_F(Validation, AFunctionLikeMacroLeavesAPlainWordAlone) {
  header("a", "#define MESSAGE(x)");
  header("b", "enum { MESSAGE };");
  EXPECT_EQ(conflict("ab", "ba"), "");
}

TEST_F(Validation, PosixHeadersMayComeInAnyOrder) {
  header("a", "#include <fcntl.h>");
  header("b", "#include <sys/stat.h>\n#include <unistd.h>");
  EXPECT_EQ(conflict("ab", "b", "int n = S_IRUSR;"), "");
  EXPECT_EQ(conflict("ab", "ba", "int n = S_IRUSR + F_LOCK;"), "");
}

TEST_F(Validation, AFlagCountsOnlyIfAHeaderReadsIt) {
  header("a", "#define NAME(x) x##_BITS\n#if NAME(QUEUE)\n#endif");
  Flags = {"-DOTHER=1"};
  EXPECT_EQ(conflict("a", "a"), "");
  Flags = {"-DQUEUE_BITS=1"};
  EXPECT_THAT(conflict("a", "a"), HasSubstr("'QUEUE_BITS'"));
  Flags = {"-DQUEUE_BITS=1", "-UQUEUE_BITS"};
  EXPECT_EQ(conflict("a", "a"), "");
}

TEST_F(Validation, AForcedIncludeComesAfterTheFlags) {
  header("f", "#ifdef A\n#endif\nint f;");
  header("a", "");
  Flags = {"-include", "f.h", "-DB"};
  EXPECT_EQ(conflict("a", "a"), "");
  Flags.emplace_back("-DA");
  EXPECT_THAT(conflict("a", "a"), HasSubstr("'A'"));
}

TEST_F(Validation, AStandardHeaderReadsTheUnitsMacrosToo) {
  header("a", "#include <cassert>\n#include <cstdlib>");
  header("b", "#include <cstdio>\n#include <vector>");
  header("c", "#define NDEBUG");
  EXPECT_EQ(conflict("ab", "ba", "int n = EOF + EXIT_FAILURE;"), "");
  EXPECT_THAT(conflict("a", "ca"), HasSubstr("'NDEBUG'"));
}

TEST_F(Validation, AMacroOfAHeaderThatIsNotIncludedDoesNotLeak) {
  header("a", "#include <cstdio>");
  EXPECT_EQ(conflict("a", "", "int n;"), "");
  EXPECT_THAT(conflict("a", "", "#ifdef EOF\n#endif"), HasSubstr("'EOF'"));
}

TEST_F(Validation, TheLastHeaderToSetAMacroWins) {
  header("a", "#undef N\n#define N 1");
  header("b", "#undef N\n#define N 2");
  EXPECT_EQ(conflict("ab", "ba"), "");
  EXPECT_THAT(conflict("ab", "ba", "int n = N;"), HasSubstr("'N'"));
}

TEST_F(Validation, AGuardMayBeSetOrClearedByHand) {
  write("a.h", "#ifndef A_H\n#define A_H\nint f();\n#endif\n");
  header("s", "#define A_H");
  EXPECT_EQ(conflict("a", "aa"), "");
  EXPECT_THAT(conflict("a", "sa"), HasSubstr("does not include"));
}

TEST_F(Validation, AHeaderWithTextOutsideItsGuardIsReadOnce) {
  write("a.h", "#ifndef A_H\n#define A_H\nint a;\n#endif\n#ifdef MAIN\nint "
               "m;\n#endif\n");
  header("b", "#include <a.h>");
  header("m", "#define MAIN");
  EXPECT_EQ(conflict("b", "ab"), "");
  EXPECT_THAT(conflict("a", "ma"), HasSubstr("'MAIN'"));
}

TEST_F(Validation, AnIncludeMustStandInTheSameContext) {
  header("a", "struct A { char c; int i; };");
  const auto Between = [&](const std::string &Open, const char *Close) {
    return conflict("a", "", Open + "\n#include <a.h>\n" + Close);
  };
  EXPECT_EQ(Between("#pragma pack(push, 1)\n#pragma pack(pop)", ""), "");
  EXPECT_EQ(Between("extern \"C\" {", "}"), "");
  EXPECT_THAT(Between("#pragma pack(1)", ""), HasSubstr("another pragma"));
  EXPECT_THAT(Between("_Pragma(\"pack(push, 1)\")", ""),
              HasSubstr("another pragma"));
  EXPECT_THAT(Between("namespace n {", "}"), HasSubstr("another scope"));
  header("system/s", "#include <a.h>");
  EXPECT_THAT(conflict("a", "sa"), HasSubstr("another kind of header"));
}

TEST_F(Validation, APragmaMayNotOutlastItsHeader) {
  header("a", "#pragma push_macro(\"N\")");
  header("b", "#pragma pop_macro(\"N\")");
  EXPECT_THAT(conflict("a", "a"), HasSubstr("a pragma in force"));
  EXPECT_THAT(conflict("ab", "ab"), HasSubstr("a pragma open"));
}

TEST_F(Validation, APoppedMacroHasItsOldValue) {
  header("a", "#define N 1\n#pragma push_macro(\"N\")\n#undef N\n#pragma "
              "pop_macro(\"N\")");
  header("b", "#undef N");
  EXPECT_EQ(conflict("a", "a", "int n = N;"), "");
  EXPECT_THAT(conflict("ab", "ba", "#ifdef N\n#endif"), HasSubstr("'N'"));
}

TEST_F(Validation, AHeaderMayNotAskWhereItIsIncluded) {
  header("a", "#if __INCLUDE_LEVEL__ > 1\n#endif");
  EXPECT_THAT(conflict("a", "a"), HasSubstr("'__INCLUDE_LEVEL__'"));
}

TEST_F(Validation, ABodyMustSeeTheSameOverloads) {
  header("a", "void verify(int);");
  header("test/b",
         "#include <cassert>\nvoid verify(long);\ninline void test_b() { "
         "verify(1); assert(true); }");
  header("c", "void other(int);");
  EXPECT_EQ(conflict("b", "ba"), "");
  EXPECT_EQ(conflict("b", "cb"), "");
  EXPECT_THAT(conflict("b", "ab"), HasSubstr("'verify'"));
  EXPECT_THAT(conflict("a", "ba"), HasSubstr("'verify'"));
}

TEST_F(Validation, ABodyThatIsThrownAwayMayDiffer) {
  header("system/a", "inline void f() { g(NAME); }");
  header("n", "#define NAME 1");
  EXPECT_EQ(conflict("a", "na"), "");
}

} // namespace
