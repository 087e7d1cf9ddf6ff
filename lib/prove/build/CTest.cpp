// Turns ctest's list of tests into commands.

#include "lib/prove/build/Generated.h"
#include "lib/support/Failure.h"
#include "lib/support/Nesting.h"
#include "lib/support/Utf8.h"

#include "llvm/ADT/EquivalenceClasses.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

using namespace llvm;

namespace vacuity::prove {
namespace {

struct ListedTest {
  TestCommand Command;
  /// As `ctest -I` takes it.
  std::string Number;
  std::vector<std::string> Depends;
  /// The fixtures that it sets up or cleans up, and those that it requires.
  std::vector<std::string> Serves;
  std::vector<std::string> Requires;
  /// Whether it has a property that only ctest knows how to follow.
  bool NeedsRunner = false;
};

} // namespace

static void readProperty(StringRef Name, const json::Value &Value,
                         const Sandbox &Box, ListedTest &Test) {
  TestCommand &Command = Test.Command;
  const bool IsOn = Value.getAsBoolean().value_or(false);
  if (Name == "WORKING_DIRECTORY") {
    Command.Run.Directory = Value.getAsString().value_or("");
  } else if (Name == "ENVIRONMENT") {
    append_range(Command.Run.Environment, stringsOf(&Value));
  } else if (Name == "DISABLED") {
    Command.IsDisabled = IsOn;
  } else if (Name == "RUN_SERIAL") {
    Command.MustRunAlone |= IsOn;
  } else if (Name == "RESOURCE_LOCK") {
    Command.MustRunAlone |= !Box.isolatesTrials();
  } else if (Name == "TIMEOUT") {
    Command.Seconds = Value.getAsNumber().value_or(0);
  } else if (Name == "SKIP_RETURN_CODE") {
    Command.SkipStatus = Value.getAsInteger();
  } else if (Name == "SKIP_REGULAR_EXPRESSION") {
    Command.SkipPatterns = stringsOf(&Value);
  } else if (Name == "DEPENDS") {
    Test.Depends = stringsOf(&Value);
  } else if (Name == "FIXTURES_SETUP" || Name == "FIXTURES_CLEANUP") {
    append_range(Test.Serves, stringsOf(&Value));
  } else if (!is_contained<StringRef>(
                 {"LABELS", "COST", "PROCESSORS", "DEF_SOURCE_LINE"}, Name)) {
    Test.NeedsRunner = true;
    Command.IsExpectedToFail |= Name == "WILL_FAIL" && IsOn;
    if (Name == "FIXTURES_REQUIRED")
      Test.Requires = stringsOf(&Value);
  }
}

static Expected<std::vector<ListedTest>> readTests(const Invocation &CTest,
                                                   const Sandbox &Box) {
  const auto Ask = [&](const char *Option) {
    Invocation Question = CTest;
    Question.Words.emplace_back(Option);
    return runStep(Question, Box, "ctest");
  };
  Expected<std::string> Text = Ask("--show-only=json-v1");
  if (!Text)
    return Text.takeError();
  Expected<json::Value> List =
      parseJson(toUtf8(StringRef(*Text).substr(Text->find("{\n"))));
  if (!List)
    return failure("cannot read ctest's list of tests: " +
                   toString(List.takeError()));
  // include(CTest) writes the time for tests that have none of their own.
  const std::string Settings =
      contentsOf(CTest.Directory + "/DartConfiguration.tcl");
  double Seconds = 0;
  to_float(
      StringRef(Settings).split("\nTimeOut:").second.split('\n').first.trim(),
      Seconds);
  std::vector<ListedTest> Tests;
  const json::Object *Top = List->getAsObject();
  for (const json::Object *Listed :
       objectsOf(Top ? Top->get("tests") : nullptr)) {
    ListedTest &Test = Tests.emplace_back();
    Test.Command.Name = Listed->getString("name").value_or("");
    Test.Command.Words = stringsOf(Listed->get("command"));
    Test.Command.Run = {Test.Command.Words, CTest.Directory, CTest.Environment};
    Test.Command.Seconds = Seconds;
    Test.NeedsRunner = Test.Command.Words.empty();
    for (const json::Object *Property : objectsOf(Listed->get("properties")))
      if (const json::Value *Value = Property->get("value"))
        readProperty(Property->getString("name").value_or(""), *Value, Box,
                     Test);
  }

  // The numbers have gaps where CTestCustom.cmake ignores a test.
  Expected<std::string> Numbered = Ask("--show-only");
  if (!Numbered)
    return Numbered.takeError();
  auto Next = Tests.begin();
  for (StringRef Line : split(*Numbered, '\n'))
    if (Line.consume_front("  Test ") && Next != Tests.end() &&
        Line.ltrim().starts_with("#"))
      Next++->Number = Line.ltrim().drop_front().take_while(isDigit);
  if (Next != Tests.end())
    return failure("cannot read ctest's list of tests: '" + Next->Command.Name +
                   "' has no number");
  return Tests;
}

/// Tests that DEPENDS ties together make one command, since a later one may
/// check what an earlier one wrote. ctest itself adds the tests that set up and
/// clean up their fixtures.
Expected<std::vector<TestCommand>> listCTests(const Invocation &CTest,
                                              const Sandbox &Box,
                                              TestExclusion IsExcluded) {
  Expected<std::vector<ListedTest>> Read = readTests(CTest, Box);
  if (!Read)
    return Read.takeError();
  std::vector<ListedTest> &Tests = *Read;
  StringSet<> Required;
  for (ListedTest &Test : Tests) {
    Test.Command.IsDisabled |=
        Test.Serves.empty() && IsExcluded(Test.Command.Name);
    if (!Test.Command.IsDisabled)
      Required.insert_range(Test.Requires);
  }
  const auto IsFixture = [&](size_t I) {
    return !Tests[I].Command.IsDisabled &&
           any_of(Tests[I].Serves,
                  [&](StringRef Name) { return Required.contains(Name); });
  };
  StringMap<std::vector<size_t>> ByName;
  for (const auto &[I, Test] : enumerate(Tests)) {
    Test.Command.IsDisabled |=
        !Test.Serves.empty() && !IsFixture(I) && IsExcluded(Test.Command.Name);
    if (!Test.Command.IsDisabled)
      ByName[Test.Command.Name].push_back(I);
  }
  const auto Prerequisites = [&](size_t I) {
    std::vector<size_t> Found;
    if (!Tests[I].Command.IsDisabled)
      for (const std::string &Name : Tests[I].Depends)
        append_range(Found, ByName.lookup(Name));
    return Found;
  };
  EquivalenceClasses<size_t> Groups;
  for (size_t I = 0; I < Tests.size(); ++I) {
    Groups.insert(I);
    for (const size_t Before : Prerequisites(I))
      if (!IsFixture(I) && !IsFixture(Before))
        Groups.unionSets(I, Before);
  }

  std::vector<TestCommand> Commands;
  DenseSet<size_t> Done;
  for (const auto &[First, Test] : enumerate(Tests)) {
    if (IsFixture(First) || !Done.insert(Groups.getLeaderValue(First)).second)
      continue;
    SetVector<size_t> Members(from_range, Groups.members(First));
    const size_t Others = Members.size() - 1;
    for (size_t I = 0; I < Members.size(); ++I)
      Members.insert_range(Prerequisites(Members[I]));

    TestCommand &Command = Commands.emplace_back(Test.Command);
    for (const size_t I : Members) {
      Command.Choice += "," + Tests[I].Number;
      Command.MustRunAlone |= Tests[I].Command.MustRunAlone;
      Command.IsExpectedToFail |= Tests[I].Command.IsExpectedToFail;
    }
    Command.ByRunner = CTest;
    append_values(Command.ByRunner->Words, "--output-on-failure", "-I",
                  "0,0,0" + Command.Choice);
    if (Others != 0)
      Command.Name += " and " + utostr(Others) + " more, by DEPENDS";
    if (Test.NeedsRunner || Members.size() > 1)
      Command.useRunner(Box);
  }
  return Commands;
}

} // namespace vacuity::prove
