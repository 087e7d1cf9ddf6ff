#include "checks/core/Session.h"

#include "checks/core/Check.h"
#include "checks/core/Fixes.h"
#include "checks/core/Module.h"
#include "checks/core/Precedence.h"
#include "lib/compat/LLVMVersions.h"

#include "clang/Lex/PPCallbacks.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;
using namespace clang::tidy;
using namespace llvm;

namespace vacuity {

namespace {

class InactiveRecorder : public PPCallbacks {
public:
  explicit InactiveRecorder(std::shared_ptr<std::vector<SourceRange>> Ranges)
      : Ranges(std::move(Ranges)) {}
  void SourceRangeSkipped(SourceRange Range,
                          SourceLocation /*EndifLoc*/) override {
    Ranges->push_back(Range);
  }

private:
  std::shared_ptr<std::vector<SourceRange>> Ranges;
};

} // namespace

std::string Session::readOption(StringRef Name, StringRef Default) {
  return OptionValues[("vacuity." + Name).str()] =
             readSharedOption(Context, Name, Default);
}

Session::Session(ClangTidyContext &Context)
    : Context(Context), Options([&](StringRef Name, StringRef Default) {
        return readOption(Name, Default);
      }) {
  const Policy Wanted([&](StringRef Name, StringRef Default) {
    return readOption(Name, Default);
  });
  Rules = Wanted.Rules;
  ConfigurationErrors = Options.Errors;
  append_range(ConfigurationErrors, Wanted.Errors);
}

void Session::storeOptions(ClangTidyOptions::OptionMap &Stored) const {
  const auto *const Carrier = find_if(allChecks(), [&](const CheckInfo &Info) {
    return Context.isCheckEnabled(Info.Name);
  });
  for (const auto &[Name, Value] : OptionValues) {
    Stored[Name] = ClangTidyOptions::ClangTidyValue(Value);
    if (Carrier != allChecks().end())
      Stored[(Carrier->Name + "." + Name).str()] =
          ClangTidyOptions::ClangTidyValue(Value);
  }
}

void Session::attach(Preprocessor &PP) {
  if (isAttached())
    return;
  Files.emplace(PP, Options);
  Errors = watchCompileErrors(PP.getDiagnostics());
  Inactive = std::make_shared<std::vector<SourceRange>>();
  PP.addPPCallbacks(std::make_unique<InactiveRecorder>(Inactive));
  PP.addPPCallbacks(
      std::make_unique<compat::MissingFileSkipper>(PP, isGeneratedFile));
}

Model &Session::analyse(ASTContext &AST) {
  if (!M) {
    M.emplace(AST, *Files, Options, *Errors, Others);
    Findings.emplace(AST.getSourceManager(), AST.getLangOpts(), Rules);
  }
  return *M;
}

void Session::finish() {
  if (!M || std::exchange(IsFinished, true))
    return;
  const QuietScope Quiet(M->ast().getDiagnostics());
  const SourceManager &SM = M->ast().getSourceManager();
  const auto PassOn = [&] {
    for (Finding &F : std::exchange(Reported, {}))
      if (isWanted(F.Location))
        Findings->report(std::move(F));
  };
  keepOneForEachDefect(Reported, SM, [&](const Finding &F) {
    return Findings->directiveHiding(SM.getFileLoc(F.Location), F.Check) !=
           nullptr;
  });
  PassOn();
  for (Check *C : Checks)
    C->checkAfterOthers(*M);
  PassOn();
}

static bool passesLineFilter(ArrayRef<FileFilter> Filters, StringRef File,
                             unsigned Line) {
  for (const FileFilter &Filter : Filters)
    if (File.ends_with(Filter.Name))
      return Filter.LineRanges.empty() ||
             any_of(Filter.LineRanges, [&](const FileFilter::LineRange &Range) {
               return Range.first <= Line && Line <= Range.second;
             });
  return Filters.empty();
}

bool Session::isWanted(SourceLocation Loc) {
  const SourceManager &SM = M->ast().getSourceManager();
  Loc = SM.getFileLoc(Loc);
  const StringRef File = SM.getFilename(Loc);
  const ClangTidyOptions &Tidy = Context.getOptions();
  const std::optional<std::string> Excluded = compat::excludeHeaderFilter(Tidy);
  if (!SM.isWrittenInMainFile(Loc) &&
      ((Tidy.HeaderFilterRegex &&
        !Pattern(*Tidy.HeaderFilterRegex).matches(File)) ||
       (Excluded && Pattern(*Excluded).matches(File))))
    return false;
  return !Files->isExcluded(Loc) &&
         passesLineFilter(Context.getGlobalOptions().LineFilter, File,
                          SM.getSpellingLineNumber(Loc));
}

void Session::emit() {
  if (std::exchange(IsEmitted, true))
    return;
  for (const std::string &Error : ConfigurationErrors)
    Context.configurationDiag("%0", DiagnosticIDs::Error) << Error;
  if (!Findings)
    return;
  for (const Function &F : M->functions())
    if (!F.ExceededLimit.empty())
      Context.configurationDiag("vacuity has not analysed all of %0: %1")
          << quote(nameOf(F)) << F.ExceededLimit;
  // In clangd our errors count as the compiler's, and the twentieth would end
  // all.
  M->ast().getDiagnostics().setErrorLimit(0);
  // clang-tidy applies all fixes at once, and would add an #include for each.
  std::set<std::pair<SourceLocation, std::string>> Applied;
  for (const Finding &F : Findings->shown()) {
    if (!F.HoldsIf.Unused.empty())
      continue;
    {
      const DiagnosticBuilder Diagnostic = Context.diag(
          F.Check, F.Location, "%0",
          F.IsError ? DiagnosticIDs::Error : DiagnosticIDs::Warning);
      Diagnostic << F.Message + (F.AsWeakness ? " (weakness)" : "") << F.Code;
      for (const FixItHint &Fix : F.Fixes)
        if (Applied.emplace(Fix.RemoveRange.getBegin(), Fix.CodeToInsert)
                .second ||
            compat::areDiagsSelfContained(Context))
          Diagnostic << Fix;
    }
    for (const Note &N : F.Notes) {
      // clang-tidy, unlike clangd, hides a note by its own location.
      const bool IsHidden = !compat::areDiagsSelfContained(Context) &&
                            Findings->directiveHiding(N.Location, F.Check);
      (IsHidden ? Context.diag(F.Check, "%0", DiagnosticIDs::Note)
                : Context.diag(F.Check, N.Location, "%0", DiagnosticIDs::Note))
          << N.Message;
    }
    // clangd offers a note's fix-it as a choice, where clang-tidy may apply it.
    if (compat::areDiagsSelfContained(Context) && !F.IsError)
      Context.diag(F.Check, F.Location, "suppress it, and type the reason",
                   DiagnosticIDs::Note)
          << startSuppression(F.Location, F.Check, M->ast().getSourceManager());
  }
}

std::shared_ptr<Session> SessionPool::sessionFor(ClangTidyContext &Context) {
  const std::lock_guard<std::mutex> Guard(Lock);
  for (auto Entry = Sessions.begin(); Entry != Sessions.end();)
    Entry = Entry->second.expired() ? Sessions.erase(Entry) : std::next(Entry);
  std::shared_ptr<Session> Current = Sessions[&Context].lock();
  if (!Current || Current->isAttached())
    Sessions[&Context] = Current = std::make_shared<Session>(Context);
  return Current;
}

} // namespace vacuity
