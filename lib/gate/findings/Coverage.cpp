#include "lib/gate/findings/Coverage.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringMap.h"

#include <map>

using namespace llvm;

namespace vacuity::gate {

static void reportIncludedFiles(const RunRecord &Record, report::Report &Out) {
  // The best that any unit did counts.
  enum Reading { Unread, AsSystem, Filtered, Checked };
  StringMap<Reading> Best;
  bool HasFailure = false;
  for (const ResultPair &Pair : Record.Results) {
    HasFailure |= !Pair.Head.Failure.empty();
    for (const ReadFile &F : Pair.Head.Read) {
      const Reading Shown = F.IsFiltered ? Filtered : Checked;
      Best[F.File] =
          std::max(Best.lookup(F.File), F.IsSystem ? AsSystem : Shown);
    }
  }

  for (const ExpectedFile &F : Record.Expected) {
    const Reading How = Best.lookup(F.File);
    if (How == Unread && !F.IfUnread.empty() && !HasFailure)
      Out.Gaps.push_back({F.File, F.IfUnread, /*IsUnbuilt=*/true});
    else if (How == AsSystem)
      Out.Gaps.push_back(
          {F.File, "it is a system header, in which nothing is checked; give "
                   "its folder with -I in place of -isystem, or exclude it "
                   "with the option 'vacuity.ExcludeFiles' in .clang-tidy"});
    else if (How == Filtered && F.IsNamed)
      Out.Gaps.push_back({F.File, "a header filter in .clang-tidy hides its "
                                  "findings; see 'ExcludeHeaderFilterRegex'"});
    else if (How == Filtered)
      Out.Notices.push_back(
          {"filtered-tests", F.File,
           "a header filter hides the findings in its tests; see "
           "'HeaderFilterRegex' and 'ExcludeHeaderFilterRegex' in "
           ".clang-tidy"});
  }
}

static void reportEmptySources(const RunRecord &Record, report::Report &Out) {
  struct Seen {
    bool Lacks = true;
    bool HasTests = false;
  };
  // A file may have several commands.
  std::map<std::string, Seen> Sources;
  for (const ResultPair &Pair : Record.Results) {
    Seen &Its = Sources[Pair.Head.File];
    Its.Lacks &= Pair.LacksTests;
    Its.HasTests |= !Pair.Head.Tests.empty();
  }
  for (const auto &[File, Its] : Sources)
    if (Its.Lacks && Its.HasTests)
      Out.Notices.push_back(
          {"no-assertions", File,
           "no assertion is recognised in it; if it has some, name them in the "
           "option 'vacuity.AssertionMacros' or 'vacuity.AssertionFunctions'"});
    else if (Its.Lacks)
      Out.Notices.push_back(
          {"no-tests", File,
           "no test is recognised in it; if it has some, name them in the "
           "option 'vacuity.TestMacros' or 'vacuity.TestFunctions'"});
}

std::string withAdvice(const std::string &Failure) {
  const StringRef Cause = Failure;
  constexpr StringLiteral LeaveOut = ", or leave the file out with --exclude";
  if (Cause.contains("file not found") || Cause.contains("error: module "))
    return Failure +
           "; if that is generated, build the project first; if it "
           "is a library's, install that; if it is the compiler's, name that "
           "with --query-driver" +
           LeaveOut.str();
  if (Cause.starts_with("it does not compile"))
    return Failure +
           "; correct it, or give Clang the flag that it needs with "
           "--extra-arg or 'ExtraArgs' in .clang-tidy" +
           LeaveOut.str();
  if (Cause.contains("; "))
    return Failure;
  return Failure + "; try again with --full-parse --verbose" + LeaveOut.str();
}

void reportUncheckedFiles(const RunRecord &Record, report::Report &Out) {
  reportIncludedFiles(Record, Out);
  reportEmptySources(Record, Out);
}

} // namespace vacuity::gate
