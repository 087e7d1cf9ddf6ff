// Finds expected failures that any other failure would satisfy.

#include "checks/core/Check.h"
#include "checks/core/Fixes.h"
#include "lib/analysis/handlers/Handlers.h"
#include "lib/analysis/unpinned-error/OtherErrors.h"
#include "lib/analysis/unpinned-error/UnpinnedResult.h"
#include "lib/analysis/unpinned-error/UnpinnedThrow.h"
#include "lib/catalog/Errors.h"

#include "llvm/ADT/StringExtras.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

static constexpr const char *PinAdvice =
    "; 'vacuity pin' can write that for you";

namespace {
class UnpinnedErrorCheck : public Check {
public:
  using Check::Check;
  void checkTestCode(const Function &F) override;

private:
  bool wants(StringRef Kind) const { return is_contained(Kinds, Kind); }
  void checkValue(const Node &Assertion);
  void checkThrow(const Node &Assertion, QualType Type);
  void checkDeath(const Node &Assertion);
  void checkHandler(const Node &Catch);
  void complainOfDetail(const Node &Assertion, const Expr &Detail);
  void complain(const Node &Assertion, const std::string &Fault,
                std::string Cause, std::string Remedy,
                const OtherErrors &Others = {});

  std::vector<std::string> Kinds = kindsOption("code;type;death;statement");
};
} // namespace

void UnpinnedErrorCheck::complain(const Node &Assertion,
                                  const std::string &Fault, std::string Cause,
                                  std::string Remedy,
                                  const OtherErrors &Others) {
  Finding &Found = report(Assertion, quoteMacro(Assertion) + " " + Fault);
  Found.advise(std::move(Remedy) + PinAdvice);
  constexpr size_t MostNames = 5;
  SmallVector<std::string> Names;
  for (const std::string &Name : Others.Names)
    if (Names.size() < MostNames)
      Names.push_back(quote(Name));
  if (Names.size() > 1)
    Found.advise(formatv("the error could be any of {0}{1}", join(Names, ", "),
                         Others.Names.size() > MostNames ? ", and more" : ""));
  if (Others.Sibling && Names.size() > 1)
    Found.note(Others.Sibling->location(),
               "the same function fails in several ways, and here the test "
               "says which");
  else
    Found.weakness("expectations accept " + std::move(Cause),
                   Found.Notes.front().Message);
}

void UnpinnedErrorCheck::complainOfDetail(const Node &Assertion,
                                          const Expr &Detail) {
  const ASTContext &AST = Assertion.ast();
  const MacroUse &Use = *Assertion.Use;
  const std::string Comparing = Assertion.files().advice(
      *Use.spec().Owner,
      (Use.spec().Name + Use.spec().Owner->ComparesMessage).str());
  Finding &Found = report(
      Assertion, formatv("{0} accepts any exception, and never compares {1}",
                         quoteMacro(Assertion), quote(Detail, AST)));
  const bool IsText = stringOf(&Detail) && !classOf(Detail.getType()) &&
                      Comparing != Use.spec().Name;
  Found.advise(
      IsText && !Comparing.empty()
          ? formatv("use '{0}', which compares the message", Comparing).str()
          : "use a macro that compares the type or the message");
  if (IsText && !Comparing.empty() && Use.Invocation.Name.isFileID())
    Found.Fixes = replaceTokens(Use.Invocation.Name, Comparing, AST);
}

void UnpinnedErrorCheck::checkValue(const Node &Assertion) {
  for (const Claim &C : claimsOf(Assertion)) {
    if (const QualType Type = typeExpectedBy(C); !Type.isNull())
      checkThrow(Assertion, Type);
    const std::optional<FailureClaim> Failure =
        wants("code") ? asFailureClaim(C, Assertion) : std::nullopt;
    if (Failure && isUnpinned(*Failure, Assertion))
      complain(
          Assertion,
          formatv("accepts any failure of {0}, also one for the wrong reason",
                  quote(*Failure->Value, Assertion.ast())),
          Failure->SetsErrno ? "any 'errno'" : "any failure",
          Failure->SetsErrno ? "assert on 'errno' right after the call"
                             : "assert on the code or the message of the "
                               "failure that is expected",
          Failure->SetsErrno
              ? OtherErrors()
              : failuresPossibleIn(*Assertion.Owner->nodeOf(Failure->Value)));
  }
}

void UnpinnedErrorCheck::checkThrow(const Node &Assertion, QualType Type) {
  const bool IsAny = Assertion.Use->Claims == Form::ThrowsAny;
  if (Assertion.Use->Operands.empty() || (!IsAny && Type.isNull()))
    return;
  if (const Expr *Detail = ignoredDetailOf(Assertion);
      Detail && IsAny && wants("type"))
    return complainOfDetail(Assertion, *Detail);
  if (isThrowPinnedElsewhere(Assertion))
    return;
  const ASTContext &AST = Assertion.ast();
  const NamedDecl *Code = codeOfException(Type);
  if (wants("type") && (IsAny || isNamed(classOf(Type), errorTable().Roots))) {
    const Framework &Words = *Assertion.Use->spec().Owner;
    const std::string Advice =
        Assertion.files().advice(Words, Words.ThrowAdvice);
    if (!effectsOf(*Assertion.Owner).has(Effect::ThrowsRoot))
      complain(
          Assertion,
          IsAny ? "accepts any exception, also one for the wrong reason"
                : formatv("accepts any {0}, also one for the wrong reason",
                          quote(Type, AST))
                      .str(),
          "any exception",
          formatv("name the specific type with '{0}', or match the message",
                  Advice),
          exceptionsPossibleIn(Assertion));
  } else if (wants("code") && Code) {
    if (!throwsItself(Assertion))
      complain(Assertion,
               formatv("accepts any {0}, whatever its code or message",
                       quote(Type, AST)),
               "any " + quote(Type, AST),
               formatv("catch it, and assert on {0} or on its message",
                       quote(Code->getNameAsString() +
                             (isa<FieldDecl>(Code) ? "" : "()"))));
  } else if (const SmallVector<const Node *> Steps =
                 throwingStatements(Assertion);
             wants("statement") && Steps.size() > 1) {
    report(Assertion,
           formatv("{0} passes whichever of its {1} statements throws",
                   quoteMacro(Assertion), Steps.size()))
        .note(Steps.front()->location(), "move the set-up out, and keep "
                                         "only the call that is to throw");
  }
}

void UnpinnedErrorCheck::checkDeath(const Node &Assertion) {
  const Expr *Pattern = Assertion.Use->Operands.size() > 1
                            ? Assertion.Use->Operands.back()->expr()
                            : nullptr;
  if (wants("death") && Pattern && canCrash(*Assertion.Use->Operands.front()) &&
      matchesAnyOutput(Pattern, Assertion.ast()))
    complain(Assertion,
             "accepts any crash, since its pattern matches everything",
             "any crash",
             "match the message that the process is expected to die with");
}

void UnpinnedErrorCheck::checkHandler(const Node &Catch) {
  const QualType Type = Catch.as<CXXCatchStmt>()->getCaughtType();
  const Node &Block = blockOf(*Catch.Parent);
  const NamedDecl *Member =
      isCatchAll(Catch) ? nullptr : reasonOfException(Type);
  if (Member && isEmptyHandler(Catch) && Catch.location().isFileID() &&
      any_of(Block.children(),
             [](const Node *N) { return N->Use && alwaysFails(*N); }) &&
      !effectsWithin(Block).has(Effect::Throws) &&
      !Catch.above(Role::Assertion))
    report(Catch, formatv("this handler accepts any {0}, whatever its "
                          "code or message",
                          quote(Type, Catch.ast())))
        .advise(formatv("assert on its {0}{1}", quote(identifierOf(Member)),
                        PinAdvice))
        .weakness("handlers accept any " + quote(Type, Catch.ast()));
}

void UnpinnedErrorCheck::checkTestCode(const Function &F) {
  if (wants("code"))
    for (const Node *Catch : F.find<CXXCatchStmt>())
      checkHandler(*Catch);
  for (const Node *Assertion : F.find(Role::Assertion)) {
    const Form Claims = Assertion->Use->Claims;
    if (Claims == Form::ThrowsAny || Claims == Form::ThrowsType)
      checkThrow(*Assertion, Assertion->Use->Expected);
    else if (Claims == Form::Death)
      checkDeath(*Assertion);
    else
      checkValue(*Assertion);
  }
}

VACUITY_DEFINE_FACTORY(UnpinnedError)

} // namespace vacuity
