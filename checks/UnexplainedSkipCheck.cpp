// Finds skipped and disabled tests that give no reason.

#include "checks/core/Check.h"
#include "lib/analysis/Remarks.h"
#include "lib/catalog/Reason.h"
#include "lib/model/source/RawTokens.h"

#include "llvm/ADT/StringExtras.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

namespace {
class UnexplainedSkipCheck : public Check {
public:
  using Check::Check;
  void checkTestCode(const Function &F) override;
  bool holdsIfTestMustFail() const override { return true; }
  bool isSureOf(const Function & /*F*/) override { return true; }
  void checkTest(const Test &T) override;
  void checkSuite(const Suite &S) override;

private:
  /// With \p IsTrusted, old code is taken to have a reason, whatever is said.
  void judge(Finding &Found, StringRef Subject, ArrayRef<StringRef> Said,
             bool IsTrusted, StringRef Remedy, StringRef Wanted = "run");
  void checkFilters(const Function &F);
  void judgeSwitch(Finding &Found, StringRef Kind, const Decorated &Off,
                   ArrayRef<StringRef> Said);

  std::vector<std::string> Allowed = splitList(option("AllowedReasons"));
};
} // namespace

void UnexplainedSkipCheck::judge(Finding &Found, StringRef Subject,
                                 ArrayRef<StringRef> Said, bool IsTrusted,
                                 StringRef Remedy, StringRef Wanted) {
  const auto IsReason = [&](StringRef Text) {
    return isReason(Text, name(), {/*Words=*/1});
  };
  const auto IsAllowed = [&](StringRef Text) {
    return any_of(Allowed, [&](StringRef Prefix) {
      return Text.ltrim().starts_with(Prefix);
    });
  };
  const bool IsExplained =
      IsTrusted ||
      (Allowed.empty() ? any_of(Said, IsReason) : any_of(Said, IsAllowed));
  const std::string Fault =
      !IsExplained && any_of(Said, IsReason)
          ? "for a reason that is not on the allowed list"
          : "with no reason, so nobody can tell when it should " +
                Wanted.str() + " again";
  Found.Message = formatv("{0} {1}", Subject, Fault);
  Found.advise(Allowed.empty()
                   ? Remedy.str()
                   : "start the reason with one of: " + join(Allowed, "; "));
  Found.Excuse = IsExplained ? reporter().bestReason(Said, name()) : "";
  if (!IsExplained)
    Found.weakness(Wanted == "run"
                       ? "tests are skipped or disabled with no reason"
                       : "tests are allowed to fail with no reason");
}

/// Whether a project's macro wrote \p Skip, and this use of it never skips.
static bool isUnusedByMacro(const Node &Skip) {
  const Node *Branch = Skip.above<IfStmt>();
  if (!Branch || !Branch->location().isMacroID() || !Branch->condition())
    return false;
  const Node *Then = Skip.Owner->nodeOf(Branch->as<IfStmt>()->getThen());
  return Then &&
         truthOf(Branch->condition(), Skip.ast()) == !Then->contains(Skip);
}

/// Whether \p N tells the runner which tests to leave out.
static bool setsFilter(const Node &N) {
  return any_of(N.files().includedFrameworks(), [&](const Framework *Table) {
    const auto *Text = N.as<clang::StringLiteral>();
    if (Text)
      return Text->getCharByteWidth() == 1 && N.Parent->as<CallExpr>() &&
             N.Parent->children().back() != &N &&
             Table->Filters.contains(Text->getString());
    return isNamed(calleeOf(N.Code), Table->Filters) ||
           (isNamed(variableOf(N.Code), Table->Filters) &&
            accessOf(N).changesValue());
  });
}

void UnexplainedSkipCheck::checkFilters(const Function &F) {
  for (const Node &N : F.root().all()) {
    if (!N.expr() || N.IsDead || !setsFilter(N))
      continue;
    const Node *Statement = &N;
    while (Statement->Parent->expr())
      Statement = Statement->Parent;
    const SourceManager &SM = F.ast().getSourceManager();
    judge(report(*Statement, ""),
          quote(textOf(SM.getExpansionRange(Statement->range()).getAsRange(),
                       F.ast())) +
              " leaves tests out",
          remarksAt(*Statement, reporter()), /*IsTrusted=*/true,
          "run them, or say why in a comment above it");
  }
}

/// The text of \p Part, or of the variable that it names.
static std::optional<StringRef> textIn(const Node &Part) {
  const auto *Variable = dyn_cast_or_null<VarDecl>(variableOf(Part.Code));
  return stringOf(Variable && !isa<ParmVarDecl>(Variable) &&
                          Part.Owner->mentionsOf(Variable).size() == 1
                      ? Variable->getAnyInitializer()
                      : Part.expr());
}

/// Whether only a run can tell what \p Part says. Its code then stands for it.
static bool isComputed(const Node &Part) {
  return any_of(Part.all(), [](const Node &N) {
    return variableOf(N.Code) || N.as<CallExpr>();
  });
}

void UnexplainedSkipCheck::checkTestCode(const Function &F) {
  if (F.Runs == Duty::Main || F.Runs == Duty::StaticInitialiser)
    checkFilters(F);
  for (const Node *Skip : F.find(Role::Skip)) {
    if (isUnusedByMacro(*Skip))
      continue;
    std::vector<StringRef> Said = remarksOn(*Skip, reporter());
    // Where a skip takes no message, one is printed just before.
    SmallVector<const Node *> Parts = Skip->children();
    if (const Node *Earlier = Skip->previous();
        Earlier && !Skip->Parent->as<IfStmt>() && prints(*Earlier))
      for (const Node &Part : Earlier->all())
        if (stringOf(Part.expr()))
          Parts.push_back(&Part);
    const bool IsTrusted =
        Skip->Use->HasReason || any_of(Parts, [&](const Node *Part) {
          return !stringOf(Part->expr()) &&
                 (Allowed.empty() || Part == Parts.front());
        });

    for (const Node *Part :
         ArrayRef(Parts).take_front(Allowed.empty() ? Parts.size() : 1))
      if (const std::optional<StringRef> Text = textIn(*Part))
        Said.push_back(*Text);
      else if (isComputed(*Part))
        Said.push_back(Part->text());
    // The project's macro may say why by itself.
    if (Skip->Use->IsInferred && Skip->Use->HasReason)
      Said.push_back(Skip->text());

    const Framework &Words = *Skip->Use->spec().Owner;
    const std::string Advice = F.files().advice(Words, Words.SkipAdvice);
    judge(
        report(*Skip, ""), quoteMacro(*Skip) + " skips the test", Said,
        IsTrusted,
        StringRef(Advice).contains('"')
            ? formatv("write '{0}', or say why in a comment next to it", Advice)
                  .str()
            : "say why in a comment next to it");
  }
}

static bool needsReason(const Decorated &D) {
  return D.IsDisabled || D.MayFail;
}

void UnexplainedSkipCheck::judgeSwitch(Finding &Found, StringRef Kind,
                                       const Decorated &Off,
                                       ArrayRef<StringRef> Said) {
  std::vector<StringRef> All = Said.vec();
  const StringRef Written =
      !Off.IsDescribed
          ? ""
          : StringRef(
                session().ast().getSourceManager().getCharacterData(Off.Start))
                .take_until([](char C) { return C == '{'; });
  // With no description of its own, it is off with a suite that is judged
  // itself.
  if (Off.IsDescribed && !Written.contains(Off.Owner->DescriptionName))
    All.push_back(Written.trim());
  for (RawTokens Head(Written); Head.next();)
    if (StringRef Text = Head.text();
        Text.consume_front("\"") && Text.consume_back("\"") && Text != Off.Name)
      All.push_back(Text);
  judge(Found,
        formatv("{0} {1} is {2}", Kind, quote(Off.Name),
                Off.IsDisabled ? "disabled" : "allowed to fail")
            .str(),
        All, Off.IsDescribed, "say why in a comment above it",
        Off.IsDisabled ? "run" : "count");
}

void UnexplainedSkipCheck::checkTest(const Test &T) {
  if (needsReason(T))
    judgeSwitch(report(T, ""), "test", T, remarksOn(T, reporter()));
}

void UnexplainedSkipCheck::checkSuite(const Suite &S) {
  if (needsReason(S))
    judgeSwitch(report(S, ""), "suite", S,
                remarksOn(S, session().ast().getSourceManager(), reporter()));
}

VACUITY_DEFINE_FACTORY(UnexplainedSkip)

} // namespace vacuity
