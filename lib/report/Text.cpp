#include "lib/report/Escape.h"
#include "lib/report/Formats.h"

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

void writeText(const Report &R, raw_ostream &Out) {
  std::map<StringRef, unsigned> PerCheck;
  for (const ReportedFinding &F : R.Findings) {
    ++PerCheck[F.Check];
    writeLine(Out, F.At, F.level(), F.Message + " [" + F.Check + "]");
    writeSource(Out, F);
    for (const ReportedNote &N : F.Notes)
      writeLine(Out, N.At, "note", N.Message);
  }
  if (!R.Base.empty())
    for (const Suppression &S : R.Suppressions)
      writeLine(Out, S.Comment, "note",
                "new suppression of " + S.Hidden.Check + ": " + S.Reason);
  for (const Notice &N : R.Notices)
    writeLine(Out, {N.File}, "note", N.Message);
  writeGaps(R, Out);

  if (!PerCheck.empty())
    Out << '\n';
  for (const auto &[Check, Count] : PerCheck)
    Out << formatv("{0,5}  {1}\n", Count, Check);
  Out << R.summary() << '\n';
}

} // namespace vacuity::report
