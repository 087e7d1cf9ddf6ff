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
  /// Hands a test, or functions that set up and tear down, to the runner.
  Registration,
  /// Says something of a group of tests: those in the namespace that it opens,
  /// or those whose suite or class it names first.
  Suite,
  /// The same for the tests that follow it, up to the next of its kind.
  SuiteFromHere,
  /// The same for the next test or suite.
  Decorator,
  /// Starts the definition of a function that runs after each test.
  TearDown,
  /// Heads a block that runs in a pass of its own through the test.
  Section,
  /// Heads ordinary code, and cannot fail. The code always runs, unless the
  /// macro has the form of a condition.
  Scope,
  Assertion,
  /// Spells the condition within an assertion, and gives it its form.
  Condition,
  /// Sets an expectation that is verified later.
  Mock,
  Fail,
  /// If it is fatal, it leaves the test as a `return` does.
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
  /// Two values, with the operator that compares them as an argument between.
  ByOperator,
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

/// Whether \p Claims is a truth, a comparison or a match.
constexpr bool isAboutValues(Form Claims) {
  return Form::True <= Claims && Claims <= Form::Matches;
}

/// How many operands an assertion needs in order to claim \p Claims.
constexpr size_t operandsOf(Form Claims) {
  switch (Claims) {
  case Form::Opaque:
  case Form::NoThrow:
  case Form::Intercepts:
    return 0;
  case Form::True:
  case Form::False:
  case Form::ThrowsAny:
  case Form::ThrowsType:
  case Form::ThrowsPinned:
    return 1;
  default:
    return 2;
  }
}

struct MacroRow {
  /// Written as for expandNames.
  const char *Names;
  Role Is;
  Form Claims = Form::Opaque;
  /// A letter for each argument, not counting types: `t` is the test or its
  /// name, `s` and `d` are functions that set up and tear down, and `-` is
  /// passed over, as is the message that some assertions take first. A
  /// registration with no `t` serves all the tests of its unit. `?` says
  /// that the test is the first argument that names a function.
  llvm::StringRef Arguments = "t";
};

/// The facts about one framework.
struct FrameworkTable {
  llvm::StringRef Name;
  /// The paths of its own files.
  Pattern Files;
  /// Texts of which each such path holds one. They spare most paths the
  /// regular expression, which is slow.
  std::vector<llvm::StringRef> FileHints;
  /// For a header whose name is common: a text that only the framework's holds.
  llvm::StringRef FileMark;
  /// Files that its build generates, and that the tests can be read without.
  Pattern GeneratedFiles;
  /// Macros of which one is defined wherever the framework is included.
  NameSet Markers;
  /// For a framework that code other than tests includes too: a unit uses it
  /// only if its main file calls one of these.
  NameSet Signs;
  /// Macros whose names other code uses too, so that they are no sign of a
  /// test.
  Pattern CommonNames;
  std::vector<MacroRow> Macros;
  /// Functions whose calls, and structs whose initialisers, act as macros do.
  std::vector<MacroRow> Functions;
  /// What a build without the short names puts before each macro's name.
  llvm::StringRef Prefix;
  /// Macros whose names mean the same whoever defines
  /// them. The others count only when the framework's own files define them.
  Pattern Distinctive;
  /// Macros that end the test, but not the process,
  /// when they fail.
  Pattern Fatal;
  /// Assertions that compare two ranges element by
  /// element, though their form is Opaque.
  Pattern ComparesSequences;
  /// Assertions that convert their operands to the widest signed type.
  Pattern ComparesAsSigned;
  /// Assertions whose operator applies to the text that their operands point
  /// to.
  Pattern ComparesText;
  /// Assertions that pass for any first operand that is not negative.
  Pattern TakesStatus;
  /// Assertions that compare as many bytes as their last operand says.
  Pattern ComparesBytes;
  /// Functions that run the tests, and whose result alone tells of a failure.
  NameSet Runners;
  /// The flags, functions and environment variables that leave tests out.
  NameSet Filters;
  /// Assertions that fail only if one within them does.
  Pattern Wraps;
  /// Assertions whose message may be of any type. In the others, an argument
  /// between the operands and the first text is a length or a tolerance.
  Pattern TakesAnyMessage;
  /// For assertions that fail only by throwing, so that a handler can undo the
  /// failure: the class that they throw, and its bases.
  NameSet FailureTypes;
  /// Whether each test runs in a process of its own, and the names by which a
  /// unit turns that off.
  bool IsolatesTests = false;
  NameSet EndsIsolation;
  /// Whether another framework's runner ignores its failed assertions, and the
  /// names by which a unit hands them on.
  bool NeedsOwnRunner = false;
  NameSet ForwardsFailures;
  /// Whether its runner fails a test that leaks memory.
  bool DetectsLeaks = false;
  /// Macros of which one is defined where its mocks are included, if a mock in
  /// another file fails a test by being called unexpectedly.
  NameSet StrictMockMarkers;
  /// Whether an assertion catches what its operands throw, and fails.
  bool AssertionsCatch = false;
  /// Whether the argument before a test's name is the name of its suite.
  bool NamesSuite = false;
  /// Whether baselines and fingerprints know a test by the name of its
  /// function, even one that a macro made up.
  bool IsKnownByFunction = false;
  /// Whether its assertions vanish when NDEBUG is defined.
  bool CompilesOut = false;
  /// The functions that are tests by their name alone.
  Pattern TestFunctions;
  /// The type of a test that another file may register, and the names that then
  /// make it one even if it asserts nothing.
  Pattern TestType;
  Pattern ExportedTests;
  /// Written before such a function, this gives it arguments.
  Pattern TestArguments;
  /// Classes whose heirs have methods as tests, and those methods: by their
  /// name, and by the access specifier above them, without white space.
  NameSet TestBases;
  Pattern TestMethods;
  Pattern TestSections;
  /// Methods among those that only serve a test.
  Pattern DataMethods;
  /// A string by which such a class calls a method. Its group is the name.
  Pattern MethodReference;
  /// Functions that can fail a test, and types whose objects can.
  NameSet FailingFunctions;
  NameSet StrictTypes;
  /// Generated functions that set a mock's expectation.
  Pattern ExpectingFunctions;
  /// Members that a project's own assertion sets to fail the test.
  NameSet FailureFlags;
  /// Functions that return false, to keep code that is only to be compiled.
  NameSet AlwaysFalse;
  /// Functions that tell whether the test has failed or skipped so far.
  NameSet StatusFunctions;
  /// Functions or methods that run before and after each test, or each suite.
  NameSet SetUp;
  NameSet TearDown;
  NameSet SuiteSetUp;
  NameSet SuiteTearDown;
  /// These match the macros that define, decorate or register a test or a
  /// suite, as they are written but without white space.
  Pattern Disabled;
  Pattern Described;
  Pattern AddsFixture;
  /// The decorator or field that gives a test a description.
  llvm::StringRef DescriptionName = "description";
  /// Its group is the name of a function.
  Pattern NamesSetUp;
  Pattern NamesTearDown;
  /// The test passes even if it fails; or only if it fails.
  Pattern MayFail;
  Pattern MustFail;
  /// Something outside the test judges how it ends: by an exception, a signal
  /// or an exit status.
  Pattern IsJudged;
  /// Whether a test that a macro defines runs only if its own file names it
  /// again.
  bool NeedsListing = false;
  /// Macros for tests that run only if their suite is instantiated, and the
  /// macros, the project's wrappers too, that instantiate or excuse a suite.
  Pattern NeedsInstance;
  Pattern Instantiates;
  /// These match a statement that sets a mock's expectation, without white
  /// space. No call can break it if the first matches and the second does not.
  Pattern AllowsAnyCalls;
  Pattern LimitsCalls;
  /// The names of what makes expectations depend on their order.
  Pattern OrdersCalls;

  /// How `vacuity prove` observes a failed assertion: the name of a file in
  /// lib/prove/instrument/runtime/observers, and a macro that it needs defined
  /// before the framework's header.
  llvm::StringRef Observer;
  llvm::StringRef ObserverNeeds;
  /// Whether that also observes an expectation that a mock has not met.
  bool ObservesMocks = false;

  /// Statements for advice and fix-its; {0} is a string literal. The second
  /// serves in functions that return a value, where the first cannot.
  llvm::StringRef FailStatement;
  llvm::StringRef FailStatementWithValue;
  /// How to skip with a reason, and how to expect one type of error.
  /// Of several that `|` separates, the first that the unit has serves.
  llvm::StringRef SkipAdvice;
  llvm::StringRef ThrowAdvice;
  llvm::StringRef NoThrowAdvice;
  /// What makes a macro for any exception compare a message, after its name.
  llvm::StringRef ComparesMessage;
  /// Where the framework is the project's own: the macro to assert with.
  llvm::StringRef AssertAdvice;
};

class Framework;

struct Macro {
  llvm::StringRef Name;
  const Framework *Owner = nullptr;
  Role Is = Role::Assertion;
  Form Claims = Form::Opaque;
  llvm::StringRef Arguments = "t";

  bool isFatal() const;
  bool isDistinctive() const;
  /// Whether it is in no table, but configured or inferred.
  bool isHomeMade() const;
  /// Whether it ends the test, which then passes.
  bool passesAndLeaves() const { return Is == Role::Succeed && isFatal(); }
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
  const Macro *findFunction(llvm::StringRef QualifiedName) const;
  bool ownsFile(llvm::StringRef Path) const;
  /// Whether a file with one of its names is certainly its own.
  bool isKnownByPath() const { return Signs.empty() && FileMark.empty(); }
  bool hasConditions() const { return HasConditions; }

private:
  llvm::StringMap<Macro> MacrosByName;
  llvm::StringMap<Macro> FunctionsByName;
  bool HasConditions = false;
};

const Framework &googleTest();
const Framework &catch2();
const Framework &catch2Version2();
const Framework &doctest();
const Framework &boostTest();
const Framework &unity();
const Framework &cmocka();
const Framework &boostLightweightTest();
const Framework &cppUnit();
const Framework &cppUTest();
const Framework &criterion();
const Framework &cUnit();
const Framework &glib();
const Framework &libcheck();
const Framework &qtTest();
/// Programs that test with `assert`, and home-made frameworks.
const Framework &plainProgram();

/// Every framework but plainProgram, whose header any program may include.
llvm::ArrayRef<const Framework *> allFrameworks();

/// The framework that \p Path is a file of, if any. One that has a FileMark is
/// only a candidate.
const Framework *frameworkOfFile(llvm::StringRef Path);

/// Whether \p Path is among some framework's GeneratedFiles.
bool isGeneratedFile(llvm::StringRef Path);

} // namespace vacuity

#endif
