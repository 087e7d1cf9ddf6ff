#include "lib/gate/git/Moves.h"

#include "lib/support/Paths.h"

#include "clang/Basic/CharInfo.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

#include <array>
#include <deque>

using namespace llvm;

namespace vacuity::gate {

static constexpr double LeastLikeness = 0.5;
/// Past this many pairs, files are first sorted into groups.
static constexpr size_t MostPairs = 100'000;
/// In a group, a file is compared with this many on each side of its place.
static constexpr size_t Reach = 16;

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

  std::string name() const { return sys::path::filename(Path).str(); }
  std::string digest() const {
    return {reinterpret_cast<const char *>(Hashes.data()),
            Hashes.size() * sizeof(uint64_t)};
  }

  StringRef Path;
  std::vector<uint64_t> Hashes;
  bool IsPaired = false;
};

/// Both lists are in the order of their paths.
struct Group {
  std::vector<Words *> Gone;
  std::vector<Words *> Added;
};

using Origins = std::map<std::string, std::string>;

} // namespace

/// Pairs the most alike first. To move a folder keeps its files in order, so
/// files that are more than \p Distance apart in \p Files are not compared.
static void pairUp(const Group &Files, size_t Distance, Origins &Found) {
  std::vector<std::tuple<double, bool, size_t, size_t>> Candidates;
  for (const auto &[I, From] : enumerate(Files.Gone))
    for (size_t J = I - std::min(I, Distance);
         J < std::min(Files.Added.size(), I + Distance + 1); ++J) {
      const Words &To = *Files.Added[J];
      if (const double Likeness = From->likeness(To);
          Likeness >= LeastLikeness &&
          isSourceFile(From->Path) == isSourceFile(To.Path))
        Candidates.emplace_back(-Likeness, From->name() != To.name(), I, J);
    }
  sort(Candidates);
  for (const auto &[Unlikeness, IsRenamed, I, J] : Candidates)
    if (Words *From = Files.Gone[I], *To = Files.Added[J];
        !From->IsPaired && !To->IsPaired) {
      From->IsPaired = To->IsPaired = true;
      Found[To->Path.str()] = From->Path;
    }
}

Origins findMoves(const Change &Diff, vfs::FileSystem &Before,
                  vfs::FileSystem &Now) {
  std::deque<Words> All;
  Group Left;
  for (const std::string &Path : Diff.Paths) {
    if (!isSourceFile(Path) && !isHeaderFile(Path))
      continue;
    const bool IsGone = !Now.exists(Path);
    if (IsGone || !Before.exists(Path))
      if (const auto Buffer = (IsGone ? Before : Now).getBufferForFile(Path))
        (IsGone ? Left.Gone : Left.Added)
            .push_back(&All.emplace_back(Path, (*Buffer)->getBuffer()));
  }

  using Key = std::string (*)(const Words &);
  const std::array<Key, 4> Keys = {
      [](const Words &W) { return W.name() + '/' + W.digest(); },
      [](const Words &W) { return W.digest(); },
      [](const Words &W) { return W.name(); },
      [](const Words &) { return std::string(); }};
  Origins Found;
  for (const Key KeyOf : Keys) {
    if (Left.Gone.size() * Left.Added.size() <= MostPairs) {
      pairUp(Left, MostPairs, Found);
      break;
    }
    StringMap<Group> Groups;
    for (const auto Side : {&Group::Gone, &Group::Added})
      for (Words *File : Left.*Side)
        (Groups[KeyOf(*File)].*Side).push_back(File);
    for (const auto &Each : Groups)
      pairUp(Each.second, Reach, Found);
    for (const auto Side : {&Group::Gone, &Group::Added})
      erase_if(Left.*Side, [](const Words *File) { return File->IsPaired; });
  }
  return Found;
}

} // namespace vacuity::gate
