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

/// Each lower-case letter of \p Order becomes an #include of that header.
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
    Req.FixedFlags->insert(Req.FixedFlags->end(),
                           {"-I.", "-isystem", "system"});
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
    const auto Parts = unpack(Reply, 2);
    return !Parts.empty() && fromBytes(Parts[0], Result) ? Result.Failure
                                                         : Reply;
  }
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

} // namespace
