#include "checks/core/Inspection.h"

#include "checks/core/Check.h"
#include "lib/model/facts/Unknowns.h"

#include "llvm/ADT/StringExtras.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

static std::string inWords(Makers Who) {
  static constexpr std::pair<Maker, const char *> Words[] = {
      {Maker::Subject, "the subject"},
      {Maker::Constructor, "a constructor of the subject"},
      {Maker::Helper, "a helper"},
      {Maker::Library, "a library"},
      {Maker::Test, "the test"},
      {Maker::Parameter, "the caller"},
      {Maker::Unknown, "something unknown"}};
  if (Who.has(Maker::Subject))
    Who = Maker::Subject;
  SmallVector<StringRef> Parts;
  for (const auto &[Each, Text] : Words)
    if (Who.has(Each))
      Parts.push_back(Text);
  return Parts.empty() ? "a constant" : join(Parts, ", ");
}

static StringRef inWords(Form Claims) {
  switch (Claims) {
  case Form::Opaque:
  case Form::ByOperator:
    return "something that is not read";
  case Form::True:
    return "is true";
  case Form::False:
    return "is false";
  case Form::Equal:
    return "==";
  case Form::NotEqual:
    return "!=";
  case Form::Less:
    return "<";
  case Form::LessEqual:
    return "<=";
  case Form::Greater:
    return ">";
  case Form::GreaterEqual:
    return ">=";
  case Form::Matches:
    return "matches";
  case Form::ThrowsAny:
    return "that its code throws";
  case Form::ThrowsType:
    return "that its code throws an error of one type";
  case Form::ThrowsPinned:
    return "that its code throws one particular error";
  case Form::NoThrow:
    return "that its code does not throw";
  case Form::Death:
    return "that its code ends the process";
  case Form::Exit:
    return "that its code exits with a status";
  case Form::Intercepts:
    return "that the assertions in it fail";
  }
  llvm_unreachable("unknown form");
}

static StringRef inWords(Duty Runs) {
  switch (Runs) {
  case Duty::Helper:
    return "helper";
  case Duty::Test:
    return "test";
  case Duty::Main:
    return "program";
  case Duty::SetUp:
  case Duty::SuiteSetUp:
    return "set-up";
  case Duty::TearDown:
  case Duty::SuiteTearDown:
    return "tear-down";
  case Duty::StaticInitialiser:
    return "initialiser";
  }
  llvm_unreachable("unknown duty");
}

namespace {

class Inspector {
public:
  Inspector(Session &Shared, raw_ostream &Out)
      : Shared(Shared), SM(Shared.ast().getSourceManager()), Out(Out) {}

  void describe(const Function &F);
  unsigned lineOf(SourceLocation Loc) const {
    return SM.getSpellingLineNumber(SM.getFileLoc(Loc));
  }

private:
  void describeAssertion(const Node &Assertion);
  void describeOperand(const Node &Operand);
  void describeOtherFiles(const Function &F);
  void describeUnknowns(const Function &F);

  Session &Shared;
  const SourceManager &SM;
  raw_ostream &Out;
};

} // namespace

void Inspector::describeOperand(const Node &Operand) {
  Out << formatv("    {0} comes from {1}\n",
                 quote(*Operand.expr(), Operand.ast()),
                 inWords(makersOf(Operand)));
  SmallPtrSet<const ValueDecl *, 4> Seen;
  for (const Node &N : Operand.all()) {
    const ValueDecl *Variable = variableOf(N.Code);
    if (!Variable || !Seen.insert(Variable).second)
      continue;
    SmallVector<ValueSource, 2> Sources = sourcesOf(N);
    sort(Sources, [](const ValueSource &A, const ValueSource &B) {
      return A.At < B.At;
    });
    for (const ValueSource &Source : Sources) {
      Out << "      " << quote(Variable->getNameAsString());
      if (!Source.At)
        Out << " is set outside this function\n";
      else if (Source.How == Definition::Kind::Declaration)
        Out << formatv(" is declared on line {0}, with no value\n",
                       lineOf(Source.At->location()));
      else if (Source.How == Definition::Kind::Element)
        Out << formatv(" is each element in the loop on line {0}\n",
                       lineOf(Source.At->location()));
      else
        Out << formatv(" is {0} on line {1} by {2} ({3})\n",
                       Source.How == Definition::Kind::Assignment ? "set"
                                                                  : "written",
                       lineOf(Source.At->location()), quote(Source.At->text()),
                       inWords(Source.maker()));
    }
  }
}

void Inspector::describeAssertion(const Node &Assertion) {
  const ASTContext &AST = Assertion.ast();
  Out << formatv("  line {0}: {1} ", lineOf(Assertion.location()),
                 quoteMacro(Assertion));
  const SmallVector<Claim, 1> Claims = claimsOf(Assertion);
  if (Assertion.IsDead)
    Out << "never runs, or cannot affect the test\n";
  else if (Assertion.Use->isCompiledOut())
    Out << "is compiled out\n";
  else if (isIgnoredByRunner(Assertion))
    Out << "is ignored by the framework that runs it\n";
  else if (!Assertion.has(Role::Assertion))
    Out << (Assertion.has(Role::Fail)   ? "fails\n"
            : Assertion.has(Role::Skip) ? "skips\n"
                                        : "sets an expectation\n");
  else if (Claims.empty())
    Out << "claims "
        << inWords(Assertion.Use->Claims > Form::Matches ? Assertion.Use->Claims
                                                         : Form::Opaque)
        << '\n';
  else {
    Out << "claims that ";
    ListSeparator And(", and ");
    for (const Claim &C : Claims) {
      Out << And << quote(*C.Left, AST) << ' '
          << (C.IsNegated ? "does not match" : inWords(C.Relation));
      if (C.Right)
        Out << ' ' << quote(*C.Right, AST);
    }
    for (const Node *Qualifier : Assertion.Use->qualifiers())
      Out << ", given " << quote(*Qualifier->expr(), AST);
    Out << '\n';
  }
  if (Assertion.IsDead)
    return;
  SmallVector<const Node *> Operands;
  for (const Claim &C : Claims)
    Operands.append(
        {Assertion.Owner->nodeOf(C.Left), Assertion.Owner->nodeOf(C.Right)});
  if (Claims.empty())
    append_range(Operands, Assertion.Use->Operands);
  for (const Node *Operand : Operands)
    if (Operand && Operand->expr())
      describeOperand(*Operand);
}

void Inspector::describeOtherFiles(const Function &F) {
  Model &M = modelOf(F);
  const auto Describe = [&](const FunctionDecl &D, const Function * /*Body*/) {
    if (const FunctionSummary *Summary = M.summaryElsewhere(&D)) {
      const EffectSet Effects = CalleeSummary(&D, M).effects();
      Out << formatv("  {0} is read from {1}, and {2}\n",
                     quote(qualifiedName(D)), Summary->File,
                     Effects.canFail() || Summary->Does.CanFail ? "can fail"
                     : Effects.mayFail() ? "may fail out of sight"
                                         : "cannot fail");
    }
    return false;
  };
  anyFunctionReached(F.root().all(), Describe);
  if (F.AsTest)
    for (const CXXRecordDecl *Fixture : withBases(F.parentClass()))
      for (const CXXMethodDecl *Method : Fixture->methods())
        if (dutyOf(*Method, M.files()) != Duty::Helper)
          Describe(*Method, nullptr);
}

void Inspector::describeUnknowns(const Function &F) {
  if (F.IsBroken)
    Out << "  unknown: it does not compile, so no check reads it\n";
  if (mayAssertIfConfigured(F))
    Out << "  unknown: it has an #if block that may assert\n";
  if (F.AsTest && effectsAround(*F.AsTest).has(Effect::Unknown))
    Out << "  unknown: its fixture, or a fake in this file, may assert out of "
           "sight\n";
  if (!F.ExceededLimit.empty())
    Out << "  unknown: " << F.ExceededLimit << '\n';
  StringSet<> Said;
  for (const Node &N : F.root().all()) {
    if (!effectsOf(N).has(Effect::Unknown))
      continue;
    const auto [About, Why] = whyUnknown(N);
    const std::string Line = formatv(
        "  unknown: line {0} {1}{2}\n", lineOf(N.location()),
        About ? "reaches " + quote(qualifiedName(*cast<NamedDecl>(About))) +
                    ", which "
              : "",
        Why);
    if (Said.insert(Line).second)
      Out << Line;
  }
}

void Inspector::describe(const Function &F) {
  const SourceLocation Name =
      F.AsTest ? F.AsTest->NameLocation : F.declaration().getLocation();
  Out << formatv("\nline {0}: {1} {2}", lineOf(Name),
                 !F.IsTestCode ? "the subject's function"
                 : F.AsTest    ? "test"
                               : inWords(F.Runs),
                 quote(nameOf(F)));
  const EffectSet Effects = effectsOf(F);
  if (F.AsTest && F.AsTest->IsDisabled)
    Out << " is disabled, and";
  if (Effects.canFail() || (F.AsTest && returnsVerdict(F)))
    Out << " can fail\n";
  else if (F.AsTest && effectsAround(*F.AsTest).canFail())
    Out << " can fail in its fixture\n";
  else if (Effects.mayFail() ||
           (F.AsTest && effectsAround(*F.AsTest).mayFail()))
    Out << " may fail out of sight\n";
  else
    Out << " cannot fail\n";

  for (const Node &N : F.root().all())
    if (N.has(Role::Assertion) || N.has(Role::Fail) || N.has(Role::Mock) ||
        N.has(Role::Skip))
      describeAssertion(N);
    else if (N.as<CallExpr>() && effectsOf(N).canFail())
      Out << formatv("  line {0}: {1} can fail the test\n",
                     lineOf(N.location()), quote(N.text()));
  describeOtherFiles(F);
  describeUnknowns(F);

  const std::string Test = nameOf(F);
  for (const Finding &Shown : Shared.reporter().shown())
    if (Shown.Test == Test)
      Out << formatv("  finding: line {0}, {1}{2}\n", lineOf(Shown.Location),
                     Shown.Check,
                     Shown.HoldsIf.Unused.empty()
                         ? ""
                         : ", unless the rest of the project refutes it");
  for (const SuppressedFinding &Silenced : Shared.reporter().suppressed())
    if (Silenced.Hidden.Test == Test)
      Out << formatv("  suppressed: line {0}, {1}\n",
                     lineOf(Silenced.Hidden.Location), Silenced.Hidden.Check);
}

static std::string namesOf(ArrayRef<const Framework *> Frameworks) {
  SmallVector<StringRef> Names;
  for (const Framework *Each : Frameworks)
    if (!is_contained(Names, Each->Name))
      Names.push_back(Each->Name);
  return join(Names, ", ");
}

std::string describeModel(Session &Shared, FileID File, unsigned Line) {
  Model &M = Shared.analyse(Shared.ast());
  const SourceManager &SM = M.ast().getSourceManager();
  const SourceLocation Start = SM.getLocForStartOfFile(File);
  std::string Text;
  raw_string_ostream Out(Text);
  switch (M.files().originOf(Start)) {
  case Origin::TestCode:
    Out << "test code, framework: " << namesOf(M.files().includedFrameworks());
    break;
  case Origin::Subject:
    Out << "code under test; if it holds tests, add it to 'vacuity.TestFiles'";
    break;
  default:
    Out << "a file of a library or a framework, which is not read";
  }
  Out << (M.files().isExcluded(Start) ? "; excluded by 'vacuity.ExcludeFiles'\n"
                                      : "\n");

  Inspector Printer(Shared, Out);
  bool IsEmpty = true;
  for (const Function &F : M.functions()) {
    const CharSourceRange Range =
        SM.getExpansionRange(F.declaration().getSourceRange());
    const SourceLocation Begin =
        F.AsTest ? SM.getExpansionLoc(F.AsTest->Start) : Range.getBegin();
    const bool IsWanted =
        Line ? Printer.lineOf(Begin) <= Line &&
                   Line <= Printer.lineOf(Range.getEnd())
             : F.AsTest || (isa<FunctionDecl>(F.declaration()) && F.IsTestCode);
    if (IsWanted && SM.getFileID(Begin) == File) {
      Printer.describe(F);
      IsEmpty = false;
    }
  }
  if (IsEmpty)
    Out << (Line
                ? formatv("\nline {0} is in no function that the checks read\n",
                          Line)
                      .str()
                : "\nno test or helper is recognised in it\n");
  return Out.str();
}

} // namespace vacuity
