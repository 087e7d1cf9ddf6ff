#include "lib/prove/sites/FindSites.h"

#include "lib/project/text/NormalCode.h"
#include "lib/support/Digest.h"
#include "lib/support/Encoding.h"
#include "lib/support/Sorting.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace vacuity::prove {

static void merge(Sites &Part, Sites &All) {
  const auto Take = [](auto &From, auto &To) {
    llvm::move(From, std::back_inserter(To));
  };
  Take(Part.Tests, All.Tests);
  Take(Part.Functions, All.Functions);
  Take(Part.Breaks, All.Breaks);
  Take(Part.Assertions, All.Assertions);
  Take(Part.Observers, All.Observers);
  Take(Part.TestFiles, All.TestFiles);
}

/// Many units see the same header.
static void dropRepeats(Sites &All) {
  sortAndMerge(All.TestFiles, [](StringRef File) { return File; });
  sortAndMerge(All.CompiledFiles, [](StringRef File) { return File; });
  sortAndMerge(All.Tests, [](const TestSite &T) {
    return std::tie(T.File, T.BodyOffset, T.Name);
  });
  sortAndMerge(All.Functions, [](const FunctionSite &F) {
    return std::tie(F.File, F.Whole.Begin);
  });
  sortAndMerge(All.Breaks, [](const Break &B) {
    return std::tie(B.At.File, B.At.Scope.Begin, B.Kind, B.Offset,
                    B.At.Around.front().End, B.At.Before, B.At.After);
  });
  sortBy(All.Assertions, [](const AssertionSite &A) { return !A.MustRun; });
  sortAndMerge(All.Assertions, [](const AssertionSite &A) {
    return std::tie(A.At.File, A.At.Around.front().Begin);
  });
  sortAndMerge(All.Observers, [](const Probe &P) {
    return std::tie(P.File, P.Around.front().Begin, P.Observers, P.Before);
  });
}

/// The names of the functions that \p Has accepts, or that lead to one such by
/// the calls that \p Calls gives. With \p UnknownCounts, so does a function
/// that the project does not define.
static StringSet<> reachingFunctions(
    ArrayRef<FunctionSite> Functions,
    function_ref<bool(const FunctionSite &)> Has,
    function_ref<ArrayRef<std::string>(const FunctionSite &)> Calls,
    bool UnknownCounts) {
  StringSet<> Defined;
  StringMap<std::vector<StringRef>> Callers;
  SmallVector<StringRef> Pending;
  for (const FunctionSite &F : Functions) {
    Defined.insert(F.Name);
    if (Has(F))
      Pending.push_back(F.Name);
    for (const std::string &Callee : Calls(F))
      Callers[Callee].push_back(F.Name);
  }
  for (const StringRef Callee : Callers.keys())
    if (UnknownCounts && !Defined.contains(Callee))
      Pending.push_back(Callee);
  StringSet<> Found;
  while (!Pending.empty()) {
    const StringRef Name = Pending.pop_back_val();
    if (Found.insert(Name).second)
      append_range(Pending, Callers.lookup(Name));
  }
  return Found;
}

/// Takes away the breaks of code that only logs, frees, locks or checks.
static void dropInvisibleBreaks(Sites &All) {
  const StringSet<> Freeing = reachingFunctions(
      All.Functions, [](const FunctionSite &F) { return F.FreesItsObject; },
      [](const FunctionSite &F) { return ArrayRef(F.GivesItsObjectTo); },
      false);
  const StringSet<> Visible = reachingFunctions(
      All.Functions,
      [&](const FunctionSite &F) {
        return F.Effects.AreCertain && !Freeing.contains(F.Name);
      },
      [&](const FunctionSite &F) {
        return Freeing.contains(F.Name) ? ArrayRef<std::string>()
                                        : ArrayRef(F.Effects.Callees);
      },
      true);
  StringSet<> Invisible;
  for (FunctionSite &F : All.Functions) {
    if (!Visible.contains(F.Name))
      Invisible.insert(F.Name);
    if (F.WhyUnbroken.empty())
      F.WhyUnbroken = Freeing.contains(F.Name) ? "it frees its object"
                      : F.ReturnsValue
                          ? "no other result of its type is known"
                          : "its body at most logs, frees, locks or checks";
  }
  erase_if(All.Breaks, [&](const Break &B) {
    const FunctionSite &F = All.Functions[B.Function];
    const bool IsOfResult = F.ReturnsValue && (B.Kind == BreakKind::Body ||
                                               B.Kind == BreakKind::Result);
    if (Freeing.contains(F.Name))
      return !IsOfResult;
    return (Invisible.contains(F.Name) && !F.ReturnsValue && !B.ChangesExit &&
            B.Kind != BreakKind::Result) ||
           (!B.Needs.AreCertain &&
            all_of(B.Needs.Callees, [&](StringRef Callee) {
              return Invisible.contains(Callee);
            }));
  });
}

/// The name of a break outlasts edits to other lines.
static void nameBreaks(Sites &All) {
  constexpr size_t Length = 10;
  StringMap<unsigned> Equals;
  for (Break &B : All.Breaks) {
    const std::string Identity =
        digestAll({B.At.File, normaliseCode(B.Description)});
    B.Name =
        digestAll({Identity, utostr(++Equals[Identity])}).substr(0, Length);
  }
}

Expected<Sites> findSites(ProjectBuild &Work, std::vector<report::Gap> &Gaps) {
  Sites All;
  Survey How;
  How.Name = "sites";
  How.Wants = [&](const Unit &U) {
    for (const SourceFile *File : U.Files.User)
      All.CompiledFiles.push_back(Work.WS->shown(File->Path));
    return true;
  };
  How.Read = [](ParsedUnit &Unit, Model &M) {
    Sites Found;
    findTests(Unit, M, !findObservers(Unit, M, Found), Found);
    findAssertions(Unit, M, Found);
    findBreaks(Unit, M, Found);
    return toBytes(Found);
  };
  size_t Distinct = 0;
  How.Take = [&](StringRef Reply) {
    Sites Part;
    fromBytes(Reply, Part);
    merge(Part, All);
    if (All.Breaks.size() > 2 * Distinct) {
      dropRepeats(All);
      Distinct = All.Breaks.size();
    }
  };
  if (Error E = surveyUnits(Work, How, Gaps))
    return E;

  dropRepeats(All);
  erase_if(All.Functions, [&](const FunctionSite &F) {
    return binary_search(All.TestFiles, F.File);
  });
  erase_if(All.Breaks, [&](const Break &B) {
    return binary_search(All.TestFiles, B.At.File);
  });
  for (Break &B : All.Breaks)
    B.Function = partition_point(All.Functions,
                                 [&](const FunctionSite &F) {
                                   return std::tie(F.File, F.Whole.Begin) <
                                          std::tie(B.At.File, B.At.Scope.Begin);
                                 }) -
                 All.Functions.begin();
  dropInvisibleBreaks(All);
  nameBreaks(All);
  return All;
}

} // namespace vacuity::prove
