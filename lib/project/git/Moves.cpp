#include "lib/project/git/Moves.h"

#include "lib/project/text/Likeness.h"
#include "lib/support/Paths.h"

#include "clang/Basic/CharInfo.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace vacuity {

/// Reformatting leaves a file's words alone. A source shares none with a
/// header.
static WordSet wordsOf(StringRef Path, StringRef Text) {
  const auto IsLetter = [](char C) {
    return clang::isAsciiIdentifierContinue(C);
  };
  const bool IsSource = isSourceFile(Path);
  std::vector<uint64_t> Hashes;
  for (; !(Text = Text.drop_until(IsLetter)).empty();
       Text = Text.drop_while(IsLetter))
    Hashes.push_back(xxh3_64bits(Text.take_while(IsLetter)) + IsSource);
  return {sys::path::filename(Path).str(), std::move(Hashes)};
}

std::map<std::string, std::string>
findMoves(const Change &Diff, vfs::FileSystem &Before, vfs::FileSystem &Now) {
  struct Files {
    std::vector<StringRef> Paths;
    std::vector<WordSet> Words;
  };
  Files Gone;
  Files Added;
  for (const std::string &Path : Diff.Paths) {
    if (!isCodeFile(Path))
      continue;
    const bool IsGone = !Now.exists(Path);
    if (IsGone || !Before.exists(Path))
      if (const auto Buffer = (IsGone ? Before : Now).getBufferForFile(Path)) {
        Files &Side = IsGone ? Gone : Added;
        Side.Paths.emplace_back(Path);
        Side.Words.push_back(wordsOf(Path, (*Buffer)->getBuffer()));
      }
  }

  std::map<std::string, std::string> Origins;
  for (const auto &[From, To] :
       zip(Gone.Paths, pairAlike(Gone.Words, Added.Words)))
    if (To)
      Origins[Added.Paths[*To].str()] = From;
  return Origins;
}

} // namespace vacuity
