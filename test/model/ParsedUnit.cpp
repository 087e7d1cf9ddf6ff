#include "test/model/ParsedUnit.h"

#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Tooling/Tooling.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

static constexpr const char *FrameworkHeader = R"(
#define DOCTEST_VERSION 1
namespace doctest { void record(bool); }
#define JOIN2(a, b) a##b
#define JOIN(a, b) JOIN2(a, b)
#define TEST_CASE(name) static void JOIN(case_, __LINE__)()
#define CHECK(...) do { doctest::record(bool(__VA_ARGS__)); } while (false)
#define CHECK_EQ(a, b) do { doctest::record((a) == (b)); } while (false)
#define FAIL(message) doctest::record(!message)
)";

static constexpr const char *SubjectHeader = R"(
extern "C" { void srand(unsigned); char *initstate(unsigned, char *, unsigned long); char *setstate(char *); }
struct Error { int column; };
struct Status { bool ok() const; int code() const; };
struct Ids { int *begin(); int *end(); };
int total(int items);
Status load();
Ids ids();
void fill(int *out);
int last_error();
)";

namespace {

class Inspection : public ASTFrontendAction {
public:
  explicit Inspection(function_ref<void(Model &)> Inspect) : Inspect(Inspect) {}

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef /*File*/) override {
    Errors = watchCompileErrors(Compiler.getDiagnostics());
    return std::make_unique<ASTConsumer>();
  }

  void EndSourceFileAction() override {
    const ModelOptions Options(
        [](StringRef /*Name*/, StringRef Default) { return Default.str(); });
    FileClassifier Files(getCompilerInstance().getPreprocessor(), Options);
    Model M(getCompilerInstance().getASTContext(), Files, Options, *Errors);
    Inspect(M);
  }

private:
  function_ref<void(Model &)> Inspect;
  std::shared_ptr<const CompileErrors> Errors;
};

} // namespace

void withModel(StringRef Code, function_ref<void(Model &)> Inspect) {
  bool WasInspected = false;
  const auto Record = [&](Model &M) {
    WasInspected = true;
    Inspect(M);
  };
  tooling::runToolOnCodeWithArgs(
      std::make_unique<Inspection>(Record),
      "#include <doctest.h>\n#include <shop.h>\n" + Code,
      {"-std=c++17", "-w", "-I/project/src"}, "/project/test/a_test.cpp",
      "unit", std::make_shared<PCHContainerOperations>(),
      {{"/project/src/doctest.h", FrameworkHeader},
       {"/project/src/shop.h", SubjectHeader}});
  if (!WasInspected)
    report_fatal_error("the code was not parsed");
}

const Function &functionNamed(Model &M, StringRef Name) {
  if (M.functionsNamed(Name).size() != 1)
    report_fatal_error("no single function is called " + Name);
  return *M.functionsNamed(Name).front();
}

} // namespace vacuity
