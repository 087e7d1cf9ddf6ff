#include "lib/report/Escape.h"
#include "lib/report/Formats.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FormatVariadic.h"

#include <map>

using namespace llvm;

namespace vacuity::report {

static void writeLine(raw_ostream &Out, const Position &At, StringRef Level,
                      const Twine &Message) {
  std::string Where = At.File.empty() ? "vacuity" : At.File;
  if (At.Line != 0)
    Where += formatv(":{0}:{1}", At.Line, At.Column);
  Out.changeColor(raw_ostream::SAVEDCOLOR, /*Bold=*/true)
      << escapeForLog(Where) << ": ";
  Out.changeColor(Level == "error"     ? raw_ostream::RED
                  : Level == "warning" ? raw_ostream::MAGENTA
                                       : raw_ostream::CYAN,
                  /*Bold=*/true)
      << Level << ": ";
  Out.resetColor() << escapeForLog(Message.str()) << '\n';
}

static void writeSource(raw_ostream &Out, const ReportedFinding &F) {
  if (F.SourceLine.empty())
    return;
  const std::string Gutter = formatv("{0,5} | ", F.At.Line);
  Out << escapeForLog(Gutter + F.SourceLine) << '\n';
  Out.indent(Gutter.size() - 2) << "| ";
  StringRef Rest = F.SourceLine;
  for (unsigned I = 1; I < F.At.Character && !Rest.empty(); ++I) {
    Out << (Rest.front() == '\t' ? '\t' : ' ');
    Rest = Rest.substr(getNumBytesForUTF8(Rest.front()));
  }
  Out.changeColor(raw_ostream::GREEN, /*Bold=*/true) << '^';
  Out.resetColor() << '\n';
}

void writeGaps(const Report &R, raw_ostream &Out) {
  for (const Gap &G : R.Gaps)
    writeLine(Out, {G.File}, "error",
              (G.File.empty() ? "" : "not analysed: ") + G.Cause);
}

static void writeFinding(raw_ostream &Out, const ReportedFinding &F) {
  writeLine(Out, F.At, F.level(), F.Message + " [" + F.Check + "]");
  writeSource(Out, F);
  for (const ReportedNote &N : F.Notes)
    writeLine(Out, N.At, "note", N.Message);
}

static void writeFolded(raw_ostream &Out, const Group &G) {
  std::vector<std::string> Places;
  Places.reserve(G.Findings.size());
  for (const ReportedFinding *F : G.Findings)
    Places.push_back(formatv("{0}:{1}", F->At.File, F->At.Line));
  Out.changeColor(raw_ostream::SAVEDCOLOR, /*Bold=*/true)
      << escapeForLog(G.title());
  Out.resetColor() << " [" << G.first().Check << "]\n"
                   << escapeForLog("  at: " + listSome(Places)) << '\n'
                   << escapeForLog("  remedy: " + G.first().Remedy) << '\n';
}

static void writeHeading(raw_ostream &Out, bool IsDefect) {
  Out.changeColor(raw_ostream::SAVEDCOLOR, /*Bold=*/true)
      << (IsDefect ? "Defects, which show a sign of a mistake:"
                   : "Weaknesses, which may be intended:");
  Out.resetColor() << '\n';
}

static void writeBreak(raw_ostream &Out, const ListedBreak &B) {
  writeLine(Out, B.At, "note", B.Name + " (" + B.Kind + "): " + B.Description);
  Out << quoteLines(B.Patch);
  if (!B.ReachedBy.empty())
    writeLine(Out, B.At, "note", "it is reached by " + listSome(B.ReachedBy));
  if (B.isNoticed() && !B.Tests.empty())
    writeLine(Out, B.At, "note", "it fails " + listSome(B.Tests));
  Out << quoteLines(B.Output);
}

/// All but the findings.
static void writeRemarks(const Report &R, raw_ostream &Out) {
  if (R.About != Subject::Findings)
    for (const ListedBreak &B : R.Breaks)
      writeBreak(Out, B);
  if (!R.Base.empty())
    for (const Suppression &S : R.Suppressions)
      writeLine(Out, S.Comment, "note",
                "new suppression of " + S.Hidden.Check + ": " + S.Reason);
  if (R.Proofs)
    for (const Proof &P : *R.Proofs)
      writeLine(Out, P.At, "note", P.sentence());
  for (const Notice &N : R.Notices)
    writeLine(Out, N.position(), N.Fails ? "error" : "note",
              N.Message + (N.Kind == WeakenedTest ? " [" + N.Kind + "]" : ""));
  writeGaps(R, Out);
}

void writeText(const Report &R, raw_ostream &Out, bool Folds) {
  const std::vector<Group> Groups = groupByCause(R.Findings);
  std::vector<const Group *> Folded;
  DenseSet<const ReportedFinding *> IsFolded;
  for (const Group &G : Groups)
    if (Folds && G.Findings.size() > 1 && !G.first().Cause.empty() &&
        !G.first().IsError) {
      Folded.push_back(&G);
      IsFolded.insert_range(G.Findings);
    }

  std::map<StringRef, unsigned> PerCheck;
  for (const bool IsDefect : {true, false}) {
    const auto OfRank =
        make_filter_range(R.Findings, [&](const ReportedFinding &F) {
          return F.IsDefect == IsDefect;
        });
    if (!OfRank.empty())
      writeHeading(Out << (PerCheck.empty() ? "" : "\n"), IsDefect);
    for (const ReportedFinding &F : OfRank) {
      ++PerCheck[F.Check];
      if (!IsFolded.contains(&F))
        writeFinding(Out, F);
    }
  }
  for (const Group *G : Folded)
    writeFolded(Out, *G);
  if (!Folded.empty())
    Out << "--all prints each of these " << IsFolded.size() << " findings.\n";
  writeRemarks(R, Out);

  if (!PerCheck.empty())
    Out << '\n';
  for (const auto &[Check, Count] : PerCheck)
    Out << formatv("{0,5}  {1}\n", Count, Check);
  Out << R.summary() << '\n';
}

void writeConcise(const Report &R, raw_ostream &Out) {
  // Each remedy is given once, after the first finding that it is for.
  std::set<std::pair<StringRef, StringRef>> Given;
  for (const ReportedFinding &F : R.Findings) {
    writeLine(Out, F.At, F.level(),
              F.rank() + ": " + F.Message + " [" + F.Check + "]");
    const auto Remedy = find_if(reverse(F.Notes), [](const ReportedNote &N) {
      return !StringRef(N.Message).starts_with(RetryLead);
    });
    if (Remedy != F.Notes.rend() &&
        Given.emplace(F.Check, Remedy->Message).second)
      writeLine(Out, F.At, "note", Remedy->Message);
  }
  writeRemarks(R, Out);
  Out << R.summary() << '\n';
}

} // namespace vacuity::report
