// What the command lines of the subcommands share.

#ifndef VACUITY_TOOLS_VACUITY_COMMANDLINE_H
#define VACUITY_TOOLS_VACUITY_COMMANDLINE_H

#include "tools/vacuity/Output.h"

#include "llvm/Support/CommandLine.h"

namespace vacuity::gate {

/// Options register themselves, so those of a command exist only while it runs.
/// A subcommand keeps them apart from LLVM's own.
struct Subcommand {
  Subcommand(llvm::StringRef Name, llvm::StringRef Summary)
      : Itself(Name, Summary) {}

  bool parse(llvm::ArrayRef<const char *> Words) {
    llvm::cl::HideUnrelatedOptions(Category, Itself);
    return llvm::cl::ParseCommandLineOptions(Words.size(), Words.data(), "",
                                             &llvm::errs());
  }

  bool parseWithFlags(llvm::ArrayRef<const char *> Words) {
    const auto *Dashes = llvm::find(Words, llvm::StringRef("--"));
    if (Dashes != Words.end())
      CompilerFlags.emplace(Dashes + 1, Words.end());
    return parse({Words.begin(), Dashes});
  }

  /// What follows "--", for a command that takes it.
  std::optional<std::vector<std::string>> CompilerFlags;
  llvm::cl::SubCommand Itself;
  llvm::cl::OptionCategory Category{"vacuity options"};
};

template <class Option> struct Of : Option {
  template <class... Modifiers>
  Of(Subcommand &Owner, const Modifiers &...Each)
      : Option(Each..., llvm::cl::sub(Owner.Itself),
               llvm::cl::cat(Owner.Category)) {}
};
using Switch = Of<llvm::cl::opt<bool>>;
using Text = Of<llvm::cl::opt<std::string>>;
using Number = Of<llvm::cl::opt<unsigned>>;
using List = Of<llvm::cl::list<std::string>>;

struct ReportingCommand : Subcommand {
  using Subcommand::Subcommand;

  Destination destination() const {
    return {As, File == "-" ? "" : File.getValue(), ExitZero, ShowsAll};
  }
  /// Empty without `--fail-on`.
  llvm::Expected<std::vector<std::string>> failOn() const;

  Of<llvm::cl::opt<Format>> As{
      *this, "format", llvm::cl::desc("The report's format"),
      llvm::cl::init(Format::Text),
      llvm::cl::values(
          clEnumValN(Format::Text, "text", "like a compiler's (the default)"),
          clEnumValN(Format::Concise, "concise", "a line for each finding"),
          clEnumValN(Format::Json, "json", "for programs"),
          clEnumValN(Format::Sarif, "sarif", "SARIF 2.1.0"),
          clEnumValN(Format::GitHub, "github", "GitHub annotations"),
          clEnumValN(Format::GitLab, "gitlab", "GitLab Code Quality"),
          clEnumValN(Format::Markdown, "markdown", "a summary"),
          clEnumValN(Format::Html, "html", "one page, with the code"),
          clEnumValN(Format::MutationReport, "mutation-report",
                     "the breaks of 'prove', for mutation-testing-elements"))};
  Text File{*this, "output", llvm::cl::value_desc("FILE"),
            llvm::cl::desc("Write the report to FILE")};
  Switch ExitZero{*this, "exit-zero",
                  llvm::cl::desc("Exit with 0 in place of 1")};
  Switch ShowsAll{*this, "all",
                  llvm::cl::desc("Print every weakness on a terminal too")};
  List FailOn{*this, "fail-on", llvm::cl::value_desc("LIST"),
              llvm::cl::desc("What gives status 1: defect, weakness, "
                             "weakened-test, names of checks")};
};

/// Each runs its subcommand, and gives the exit status.
int runProve(llvm::ArrayRef<const char *> Words);
int runPin(llvm::ArrayRef<const char *> Words);
int runMerge(llvm::ArrayRef<const char *> Words);

} // namespace vacuity::gate

#endif
