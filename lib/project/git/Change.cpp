#include "lib/project/git/Change.h"

#include "lib/project/git/Differences.h"
#include "lib/project/git/Git.h"
#include "lib/support/Failure.h"
#include "lib/support/Paths.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <random>

using namespace llvm;

namespace vacuity {

using Entry = Snapshot::value_type;

/// A partial clone would fetch each missing object by itself. To pack them, git
/// fetches all at once. If that fails, reading them will say why.
static void prefetch(StringRef Repository, ArrayRef<Entry *> Files) {
  if (Files.size() < 2 ||
      !askGit(Repository,
              {"config", "--get-regexp",
               R"(^(remote\..*\.promisor|extensions\.partialclone)$)"}))
    return;
  std::string Objects;
  for (const Entry *File : Files)
    Objects += File->second.Object + "\n";
  consumeError(
      git(Repository,
          {"pack-objects", "--stdout", "--window=0", "--compression=0"},
          Objects)
          .takeError());
}

/// The name by which its repository chooses the filters for \p File.
static std::string nameOf(const Entry &File) {
  const auto &[Path, Stored] = File;
  return isUnder(Path, Stored.Repository)
             ? Path.substr(Stored.Repository.size() + 1)
             : Path;
}

/// \p Files are of one kind, and of one repository.
static Error readContents(ArrayRef<Entry *> Files) {
  if (Files.empty())
    return Error::success();
  const StringRef Repository = Files.front()->second.Repository;
  const bool AreLinks = Files.front()->second.Kind == StoredFile::Link;
  std::string Input;
  for (const Entry *File : Files) {
    std::string Name = " " + nameOf(*File);
    replace(Name, '\n', '?');
    Input += File->second.Object + (AreLinks ? "" : Name) + "\n";
  }
  // The size that git states is that before the filters, so a mark that no file
  // can foresee divides the answers.
  std::random_device Chance;
  const std::string Mark = utohexstr(Chance()) + "-" + utohexstr(Chance());
  const std::string Format = "--batch=" + Mark + " %(objectname)";
  SmallVector<StringRef> Arguments{"cat-file", "--buffer", Format};
  if (!AreLinks)
    Arguments.push_back("--filters");
  Expected<GitOutput> Batch = git(Repository, Arguments, Input);
  if (!Batch)
    return Batch.takeError();

  SmallVector<StringRef> Answers;
  (*Batch)->getBuffer().split(Answers, Mark + " ");
  for (const auto &[I, File] : enumerate(Files)) {
    StringRef Answer = I + 1 < Answers.size() ? Answers[I + 1] : "";
    if (!Answer.consume_front(File->second.Object + "\n"))
      return failure("git lacks the stored version of '" + File->first +
                     "'; get it with 'git fetch'");
    File->second.Contents = Answer.drop_back();
  }
  return Error::success();
}

Expected<std::string> StoredFile::read(StringRef Path) const {
  Entry Copy{Path, *this};
  if (!Contents)
    if (Error E = readContents(&Copy))
      return E;
  return std::move(Copy.second.Contents).value_or("");
}

/// Git also lists files that were merely touched, or taken out of the index.
static bool isAsOnDisk(const std::string &Path, const StoredFile &Stored) {
  sys::fs::file_status Now;
  if (Stored.Kind != StoredFile::File || !Stored.Contents ||
      sys::fs::status(Path, Now, /*follow=*/false) ||
      !sys::fs::is_regular_file(Now) ||
      Now.getSize() != Stored.Contents->size())
    return false;
  const auto Buffer = MemoryBuffer::getFile(Path);
  return Buffer && (*Buffer)->getBuffer() == *Stored.Contents;
}

/// Leaves other files than code alone, as they may be large and on a server.
static Error readCode(Snapshot &Files) {
  std::map<std::pair<StringRef, bool>, std::vector<Entry *>> Batches;
  for (Entry &File : Files) {
    const auto &[Path, Stored] = File;
    const bool IsLink = Stored.Kind == StoredFile::Link;
    if (Stored.exists() && (IsLink || isCodeFile(Path) ||
                            sys::path::filename(Path) == ".clang-tidy"))
      Batches[{Stored.Repository, IsLink}].push_back(&File);
  }
  for (const auto &[Key, Batch] : Batches) {
    prefetch(Key.first, Batch);
    if (Error E = readContents(Batch))
      return E;
  }
  for (auto At = Files.begin(); At != Files.end();)
    At = isAsOnDisk(At->first, At->second) ? Files.erase(At) : std::next(At);
  return Error::success();
}

/// Of the files that were not read, drops those that were merely touched. If
/// git cannot tell, they count as changed.
static void dropTouched(Snapshot &Files) {
  std::map<std::string, std::vector<Snapshot::iterator>> Batches;
  for (auto At = Files.begin(); At != Files.end(); ++At)
    if (At->second.Kind == StoredFile::File && !At->second.Contents &&
        At->first.find_first_of("\"\r\n") == std::string::npos &&
        sys::fs::get_file_type(At->first, /*Follow=*/false) ==
            sys::fs::file_type::regular_file)
      Batches[At->second.Repository].push_back(At);
  for (const auto &[Repository, Batch] : Batches) {
    std::string Names;
    for (const Snapshot::iterator At : Batch)
      Names += nameOf(*At) + "\n";
    if (const auto Objects = expectedToOptional(
            git(Repository, {"hash-object", "--stdin-paths"}, Names)))
      for (const auto [At, Object] :
           zip(Batch, to_vector(split((*Objects)->getBuffer(), '\n'))))
        if (At->second.Object == Object)
          Files.erase(At);
  }
}

Expected<Change> findChange(StringRef Base, StringRef Head, StringRef Root,
                            const Listing &Known) {
  Differences InBase;
  Differences InHead;
  Change Diff;
  if (!Head.empty()) {
    const std::optional<std::string> Tree =
        askGit(Root, {"rev-parse", "--verify", "--quiet", "--end-of-options",
                      Head.str() + "^{tree}"});
    if (!Tree)
      return failure(
          "unknown revision '" + Head +
          "' for --head; name a commit or a tree, or 'git fetch' it first");
    if (Error E = findDifferences(*Tree, Root, Known).moveInto(InHead))
      return E;
  }
  if (!Base.empty()) {
    if (Error E = mergeBase(Base, Head, Root).moveInto(Diff.BaseCommit))
      return E;
    if (Error E =
            findDifferences(Diff.BaseCommit, Root, Known).moveInto(InBase))
      return E;
    std::vector<std::pair<std::string, std::string>> OnOneSide;
    std::set_symmetric_difference(InBase.Unread.begin(), InBase.Unread.end(),
                                  InHead.Unread.begin(), InHead.Unread.end(),
                                  std::back_inserter(OnOneSide));
    for (const std::string &Path : make_first_range(OnOneSide))
      Diff.UnreadSubmodules.insert(Path);
  }
  Diff.Base = std::move(InBase.Files);
  Diff.Head = std::move(InHead.Files);
  Diff.FormerSubmodules = std::move(InBase.NotCheckedOut);

  for (const auto &[Path, File] : Known) {
    if (File.isTracked())
      continue;
    if (Head.empty()) {
      Diff.Base.try_emplace(Path,
                            StoredFile{StoredFile::Untracked, "", "", {}});
    } else if (Diff.Base.count(Path) + Diff.Head.count(Path) != 0) {
      // One side has it, so it is no scratch file to the other.
      Diff.Base.try_emplace(Path);
      Diff.Head.try_emplace(Path);
    }
  }
  for (Snapshot *Side : {&Diff.Base, &Diff.Head}) {
    if (Error E = readCode(*Side))
      return E;
    dropTouched(*Side);
  }

  if (!Base.empty())
    for (const auto &[One, Other] :
         {std::pair{&Diff.Base, &Diff.Head}, {&Diff.Head, &Diff.Base}})
      for (const auto &[Path, Stored] : *One)
        if (const auto At = Other->find(Path);
            At == Other->end() || At->second.Object != Stored.Object ||
            At->second.Kind != Stored.Kind)
          Diff.Paths.insert(Path);
  return Diff;
}

} // namespace vacuity
