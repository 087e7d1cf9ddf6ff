// The shape of a test framework's table, and the list of tables.

#ifndef VACUITY_LIB_CATALOG_FRAMEWORK_H
#define VACUITY_LIB_CATALOG_FRAMEWORK_H

#include "lib/catalog/Names.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringMap.h"

#include <cstdint>

namespace vacuity {

/// What a macro is for.
enum class Role : uint8_t {
  /// Starts the definition of a test.
  Test,
  /// Makes a test of its first function. Further functions set up or tear down.
  Registration,
  /// Starts the definition of a function that runs after each test.
  TearDown,
  /// Heads a block that runs in a pass of its own through the test.
  Section,
  Assertion,
  /// Sets an expectation that is verified later.
  Mock,
  Fail,
  Succeed,
  Skip,
  /// Records text that a passing run does not show.
  Log,
  /// Shows text, or a soft failure, in a passing run.
  Notice,
  /// Yields another value in each pass through the test.
  Inputs,
};

/// What an assertion claims about its arguments.
enum class Form : uint8_t {
  /// Something that no check needs to understand.
  Opaque,
  True,
  False,
  Equal,
  NotEqual,
  Less,
  LessEqual,
  Greater,
  GreaterEqual,
  /// A value, then a matcher.
  Matches,
  ThrowsAny,
  ThrowsType,
  /// Throws, and the message or a predicate is checked.
  ThrowsPinned,
  NoThrow,
  /// A statement, then a pattern for its output.
  Death,
  /// A death whose exit status is checked.
  Exit,
  /// The assertions inside are meant to fail, and do not reach the test.
  Intercepts,
};

struct MacroRow {
  /// Written as for expandNames.
  const char *Names;
  Role Is;
  Form Claims = Form::Opaque;
  /// For a test: the argument that holds its name.
  unsigned NameArgument = 0;
};

/// The facts about one framework.
struct FrameworkTable {
  llvm::StringRef Name;
  /// The paths of its own files.
  Pattern Files;
  /// Texts of which each such path holds one. They spare most paths the
  /// regular expression, which is slow.
  std::vector<llvm::StringRef> FileHints;
  /// Macros of which one is defined wherever the framework is included.
  NameSet Markers;
  std::vector<MacroRow> Macros;
  /// Macros whose names mean the same whoever defines
  /// them. The others count only when the framework's own files define them.
  Pattern Distinctive;
  /// Macros that end the test, but not the process,
  /// when they fail.
  Pattern Fatal;
  /// Assertions that compare two ranges element by
  /// element, though their form is Opaque.
  Pattern ComparesSequences;
  /// Whether an assertion catches what its operands throw, and fails.
  bool AssertionsCatch = false;
  /// Whether a test's first argument is the name of its suite.
  bool NamesSuite = false;
  /// Whether its assertions vanish when NDEBUG is defined.
  bool CompilesOut = false;
  /// The functions that are tests by their name alone.
  Pattern TestFunctions;
  /// Functions that can fail a test, and types whose objects can.
  NameSet FailingFunctions;
  NameSet StrictTypes;
  /// Functions that return false, to keep code that is only to be compiled.
  NameSet AlwaysFalse;
  /// Functions that tell whether the test has failed or skipped so far.
  NameSet StatusFunctions;
  /// Functions or methods that run before and after each test, or each suite.
  NameSet SetUp;
  NameSet TearDown;
  NameSet SuiteSetUp;
  NameSet SuiteTearDown;
  /// The registrations whose last function tears down.
  Pattern RegistersTearDown;
  /// Test macros whose tests never run.
  NameSet DisablingMacros;
  /// These match a test macro's arguments, without white space.
  Pattern Disabled;
  Pattern Described;
  Pattern AddsFixture;
  /// Statements for advice and fix-its; {0} is a string literal. The second
  /// serves in functions that return a value, where the first cannot.
  llvm::StringRef FailStatement;
  llvm::StringRef FailStatementWithValue;
  /// How to skip with a reason, and how to expect one type of error.
  llvm::StringRef SkipAdvice;
  llvm::StringRef ThrowAdvice;
  llvm::StringRef NoThrowAdvice;
};

class Framework;

struct Macro {
  llvm::StringRef Name;
  const Framework *Owner = nullptr;
  Role Is = Role::Assertion;
  Form Claims = Form::Opaque;
  unsigned NameArgument = 0;

  bool isFatal() const;
  bool isDistinctive() const;
  bool expectsThrow() const {
    return Claims == Form::ThrowsAny || Claims == Form::ThrowsType ||
           Claims == Form::ThrowsPinned;
  }
  bool expectsDeath() const {
    return Claims == Form::Death || Claims == Form::Exit;
  }
};

/// A table, made ready for look-ups.
class Framework : public FrameworkTable {
public:
  explicit Framework(FrameworkTable Table);
  Framework(const Framework &) = delete;
  Framework &operator=(const Framework &) = delete;

  const Macro *findMacro(llvm::StringRef MacroName) const;
  bool ownsFile(llvm::StringRef Path) const;

private:
  llvm::StringMap<Macro> MacrosByName;
};

const Framework &googleTest();
const Framework &catch2();
const Framework &doctest();
const Framework &boostTest();
const Framework &unity();
const Framework &cmocka();
/// Programs that test with `assert`, and home-made frameworks.
const Framework &plainProgram();

/// Every framework but plainProgram, whose header any program may include.
llvm::ArrayRef<const Framework *> allFrameworks();

/// The framework that \p Path is a file of, if any.
const Framework *frameworkOfFile(llvm::StringRef Path);

} // namespace vacuity

#endif
