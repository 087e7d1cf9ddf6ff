#include "lib/report/Formats.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace vacuity::report {

static constexpr StringLiteral Head = R"(<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>vacuity</title>
<style>
:root { color-scheme: light dark; --line: #8884; --shade: #8881; }
body { font: 15px/1.45 system-ui, sans-serif; max-width: 62rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere; }
h2 { margin: 2rem 0 0; }
p { margin: .4rem 0; }
details { border: 1px solid var(--line); border-radius: 6px; margin: .6rem 0; padding: .5rem .8rem; }
details.defect { border-left: 4px solid #d33; }
details.weakness { border-left: 4px solid #d90; }
summary { cursor: pointer; font-weight: 600; }
article { border-top: 1px solid var(--line); margin-top: .7rem; padding-top: .3rem; }
code, pre { font: 13px/1.4 ui-monospace, monospace; }
pre { background: var(--shade); margin: .4rem 0; padding: .4rem 0; overflow-x: auto; tab-size: 4; }
pre.page { padding: .6rem; white-space: pre-wrap; }
mark { background: #fc04; color: inherit; display: inline-block; min-width: 100%; }
ul { margin: .3rem 0; }
</style>
<h1>vacuity</h1>
)";

static std::string text(StringRef Plain) {
  std::string Escaped;
  raw_string_ostream Out(Escaped);
  printHTMLEscaped(Plain, Out);
  return Escaped;
}

static std::string where(const Position &At) {
  if (At.File.empty())
    return "";
  return "<code>" + text(At.File) +
         (At.Line == 0 ? "" : ":" + utostr(At.Line)) + "</code> ";
}

static void writeCode(raw_ostream &Out, const ReportedFinding &F) {
  const bool HasExcerpt = !F.Excerpt.empty();
  if (!HasExcerpt && F.SourceLine.empty())
    return;
  unsigned Number = HasExcerpt ? F.ExcerptLine : F.At.Line;
  Out << "<pre>";
  for (const StringRef Line :
       split(HasExcerpt ? F.Excerpt : F.SourceLine, '\n')) {
    const std::string Shown = formatv("{0,5}  {1}", Number, text(Line.rtrim()));
    Out << (Number++ == F.At.Line ? "<mark>" + Shown + "</mark>" : Shown)
        << '\n';
  }
  Out << "</pre>\n";
}

static void writeGroup(raw_ostream &Out, const Group &G) {
  const ReportedFinding &First = G.first();
  Out << formatv("<details class=\"{0}\"{1}><summary>{2} "
                 "<a href=\"#{3}\">{3}</a></summary>\n",
                 First.rank(), First.IsDefect ? " open" : "", text(G.title()),
                 text(First.Check));
  if (G.Findings.size() > 1 && !First.Remedy.empty())
    Out << "<p>Remedy: " << text(First.Remedy) << "</p>\n";
  for (const ReportedFinding *F : G.Findings) {
    Out << "<article><p>" << where(F->At)
        << (F->IsError ? "<b>error:</b> " : "") << text(F->Message) << "</p>\n";
    writeCode(Out, *F);
    Out << "<ul>";
    for (const ReportedNote &N : F->Notes)
      Out << "<li>" << (N.At.Line == F->At.Line ? "" : where(N.At))
          << text(N.Message) << "</li>";
    if (!F->Fix.empty())
      Out << "<li><code>--fix</code> can repair it</li>";
    Out << "</ul></article>\n";
  }
  Out << "</details>\n";
}

template <class Item, class Describe>
static void writeList(raw_ostream &Out, StringRef Title,
                      const std::vector<Item> &Items, Describe HtmlOf) {
  if (Items.empty())
    return;
  Out << "<h2>" << Title << "</h2>\n<ul>\n";
  for (const Item &Each : Items)
    Out << "<li>" << HtmlOf(Each) << "</li>\n";
  Out << "</ul>\n";
}

void writeHtml(const Report &R, ArrayRef<Rule> Rules, raw_ostream &Out) {
  Out << Head << "<p>" << text(R.summary()) << "</p>\n";
  writeList(Out, "Not analysed", R.Gaps,
            [](const Gap &G) { return where({G.File}) + text(G.Cause); });

  std::optional<bool> IsDefect;
  for (const Group &G : groupByCause(R.Findings)) {
    if (std::exchange(IsDefect, G.first().IsDefect) != G.first().IsDefect)
      Out << (G.first().IsDefect
                  ? "<h2>Defects</h2>\n<p>Each shows a sign of a mistake: the "
                    "test was meant to check something, and does not.</p>\n"
                  : "<h2>Weaknesses</h2>\n<p>Each shows a test that checks "
                    "less than it could, which its author may have "
                    "intended.</p>\n");
    writeGroup(Out, G);
  }

  writeList(Out, "For the reviewer", R.Notices, [](const Notice &N) {
    return where(N.position()) + (N.Fails ? "<b>error:</b> " : "") +
           text(N.Message);
  });
  writeList(Out, R.Base.empty() ? "Suppressions" : "New suppressions",
            R.Suppressions, [](const Suppression &S) {
              return where(S.Comment) + text(S.Hidden.Check + ": " + S.Reason);
            });
  if (R.Proofs)
    writeList(Out, "Proofs", *R.Proofs,
              [](const Proof &P) { return where(P.At) + text(P.sentence()); });

  if (!R.Findings.empty())
    Out << "<h2>The checks</h2>\n";
  for (const Rule &Each : Rules)
    if (any_of(R.Findings,
               [&](const ReportedFinding &F) { return F.Check == Each.Name; }))
      Out << formatv("<details><summary>{0}: {1}</summary>"
                     "<pre class=\"page\" id=\"{0}\">{2}</pre></details>\n",
                     Each.Name, text(Each.Summary), text(Each.Help));
  Out << "</html>\n";
}

} // namespace vacuity::report
