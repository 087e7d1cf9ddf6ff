#include "lib/gate/git/Moves.h"

#include "lib/support/Paths.h"

#include "clang/Basic/CharInfo.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

#include <set>

using namespace llvm;

namespace vacuity::gate {

static constexpr double LeastLikeness = 0.5;
/// Past this many pairs, only files of one name are compared.
static constexpr size_t MostPairs = 100'000;

namespace {

/// A file as its set of words, which reformatting leaves alone.
struct Words {
  Words(StringRef Path, StringRef Text) : Path(Path) {
    const auto IsLetter = [](char C) {
      return clang::isAsciiIdentifierContinue(C);
    };
    for (; !(Text = Text.drop_until(IsLetter)).empty();
         Text = Text.drop_while(IsLetter))
      Hashes.push_back(xxh3_64bits(Text.take_while(IsLetter)));
    sort(Hashes);
    Hashes.erase(llvm::unique(Hashes), Hashes.end());
  }

  double likeness(const Words &Other) const {
    std::vector<uint64_t> Both;
    std::set_intersection(Hashes.begin(), Hashes.end(), Other.Hashes.begin(),
                          Other.Hashes.end(), std::back_inserter(Both));
    return double(Both.size()) /
           std::max({Hashes.size(), Other.Hashes.size(), size_t(1)});
  }

  StringRef Path;
  std::vector<uint64_t> Hashes;
};

} // namespace

std::map<std::string, std::string> findMoves(const Change &Diff,
                                             vfs::FileSystem &Now) {
  std::vector<Words> Gone;
  std::vector<Words> Added;
  for (const auto &[Path, Old] : Diff.Paths) {
    if (!isSourceFile(Path) && !isHeaderFile(Path))
      continue;
    if (Old.Kind == Change::Before::File && !Now.exists(Path))
      Gone.emplace_back(Path, Old.Contents);
    else if (Old.Kind == Change::Before::Nothing)
      if (const auto Buffer = Now.getBufferForFile(Path))
        Added.emplace_back(Path, (*Buffer)->getBuffer());
  }

  std::vector<std::tuple<double, bool, StringRef, StringRef>> Candidates;
  for (const Words &From : Gone)
    for (const Words &To : Added) {
      const bool KeepsName =
          sys::path::filename(From.Path) == sys::path::filename(To.Path);
      if (isSourceFile(From.Path) == isSourceFile(To.Path) &&
          (KeepsName || Gone.size() * Added.size() <= MostPairs))
        if (const double Likeness = From.likeness(To);
            Likeness >= LeastLikeness)
          Candidates.emplace_back(Likeness, KeepsName, From.Path, To.Path);
    }
  sort(Candidates, std::greater<>());

  std::map<std::string, std::string> Origins;
  std::set<StringRef> Used;
  for (const auto &[Likeness, KeepsName, From, To] : Candidates)
    if (Origins.count(To.str()) == 0 && Used.insert(From).second)
      Origins[To.str()] = From;
  return Origins;
}

} // namespace vacuity::gate
