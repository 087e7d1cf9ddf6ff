#include "lib/gate/git/Git.h"

#include "lib/support/Failure.h"
#include "lib/support/Files.h"
#include "lib/support/Paths.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

#include <array>

using namespace llvm;

namespace vacuity::gate {

using Output = std::unique_ptr<MemoryBuffer>;

static Expected<Output> git(StringRef Folder, ArrayRef<StringRef> Arguments,
                            StringRef Input = "") {
  const ErrorOr<std::string> Program = sys::findProgramByName("git");
  if (!Program)
    return failure("'git' is not on PATH");
  std::array<SmallString<64>, 3> Streams;
  std::array<FileRemover, 3> Removers;
  for (auto [Stream, Remover] : zip(Streams, Removers)) {
    if (auto Code = sys::fs::createTemporaryFile("vacuity", "", Stream))
      return failure("cannot make a temporary file: " + Code.message());
    Remover.setFile(Stream);
  }
  if (!Input.empty())
    if (Error E = writeAtomically(Streams[0], Input))
      return E;

  std::vector<StringRef> Command{*Program, "--no-optional-locks", "-C", Folder};
  append_range(Command, Arguments);
  const int Status = sys::ExecuteAndWait(
      *Program, Command, std::nullopt,
      {Streams[0].str(), Streams[1].str(), Streams[2].str()});
  auto Text = MemoryBuffer::getFile(Streams[Status == 0 ? 1 : 2]);
  if (Status == 0 && Text)
    return std::move(*Text);
  return failure("'git " + Arguments.front() + "' failed: " +
                 (Text ? (*Text)->getBuffer().trim() : "no output"));
}

/// The first line of the answer, or nothing if git fails.
static std::optional<std::string> ask(StringRef Folder,
                                      ArrayRef<StringRef> Arguments) {
  if (const auto Answer = expectedToOptional(git(Folder, Arguments)))
    return (*Answer)->getBuffer().split('\n').first.str();
  return std::nullopt;
}

static SmallVector<StringRef> fieldsOf(const Output &Text) {
  SmallVector<StringRef> Fields;
  Text->getBuffer().split(Fields, '\0', -1, /*KeepEmpty=*/false);
  return Fields;
}

std::optional<std::string> findRepository(StringRef Path) {
  for (; !Path.empty(); Path = sys::path::parent_path(Path))
    if (sys::fs::exists(Path + "/.git"))
      return Path.str();
  return std::nullopt;
}

static Expected<std::vector<std::string>> listFiles(StringRef Root,
                                                    bool WithTracked) {
  std::vector<StringRef> Arguments{"ls-files", "-z", "--others",
                                   "--exclude-standard"};
  if (WithTracked)
    Arguments.emplace_back("--cached");
  Expected<Output> Listing = git(Root, Arguments);
  if (!Listing)
    return Listing.takeError();
  std::vector<std::string> Files;
  for (const StringRef Name : fieldsOf(*Listing))
    // A name that ends in a slash is another repository.
    if (!Name.ends_with("/"))
      Files.push_back(absolutePath(Name, Root));
  return Files;
}

Expected<std::vector<std::string>> listRepository(StringRef Root) {
  return listFiles(Root, /*WithTracked=*/true);
}

static std::string emptyTree(StringRef Root) {
  return ask(Root, {"hash-object", "-t", "tree", "--stdin"}).value_or("");
}

static Expected<std::string> mergeBase(StringRef Revision, StringRef Root) {
  const std::optional<std::string> Commit =
      ask(Root, {"rev-parse", "--verify", "--quiet", "--end-of-options",
                 Revision.str() + "^{commit}"});
  if (Commit)
    if (std::optional<std::string> Base =
            ask(Root, {"merge-base", *Commit, "HEAD"}))
      return *Base;

  Expected<Output> Shallow =
      git(Root, {"rev-parse", "--is-shallow-repository"});
  if (!Shallow)
    return Shallow.takeError();
  if ((*Shallow)->getBuffer().starts_with("true"))
    return failure("this shallow clone lacks the history that leads to '" +
                   Revision +
                   "'; fetch it with 'git fetch --unshallow origin "
                   "+refs/heads/*:refs/remotes/origin/*', or check out with "
                   "'fetch-depth: 0' on GitHub or 'GIT_DEPTH: 0' on GitLab");
  // Before the first commit, everything is new.
  if (Revision == "HEAD")
    return emptyTree(Root);
  if (!Commit)
    return failure("unknown revision '" + Revision +
                   "'; a branch that is only on the remote needs 'git fetch', "
                   "and a name such as 'origin/main'");
  return failure("'" + Revision + "' and HEAD have no commit in common");
}

/// The index lists files that were merely touched or taken out of it, too.
static bool isUnchanged(const std::string &Path, const Change::Before &Old) {
  sys::fs::file_status Now;
  if (sys::fs::status(Path, Now, /*follow=*/false) ||
      Old.Kind != Change::Before::File || !sys::fs::is_regular_file(Now) ||
      Now.getSize() != Old.Contents.size())
    return false;
  const auto Buffer = MemoryBuffer::getFile(Path);
  return Buffer && (*Buffer)->getBuffer() == Old.Contents;
}

/// Reads the \p Objects, one on each line, as the old contents of \p Paths.
static Error readObjects(StringRef Root, StringRef Objects,
                         ArrayRef<std::string> Paths, Change &Result) {
  Expected<Output> Batch = git(Root, {"cat-file", "--batch"}, Objects);
  if (!Batch)
    return Batch.takeError();
  StringRef Rest = (*Batch)->getBuffer();
  for (const std::string &Path : Paths) {
    const auto [Heading, Body] = Rest.split('\n');
    size_t Size = 0;
    if (!to_integer(Heading.rsplit(' ').second, Size, 10))
      return failure("git lacks the base's version of '" + Path + "'");
    Change::Before &Old = Result.Paths[Path];
    Old.Contents = Body.take_front(Size);
    Rest = Body.substr(Size + 1);
    if (isUnchanged(Path, Old))
      Result.Paths.erase(Path);
  }
  Result.Storage.push_back(std::move(*Batch));
  return Error::success();
}

static Error collect(StringRef Root, StringRef Commit, Change &Result) {
  constexpr StringLiteral Absent = ":000000";
  constexpr StringLiteral Link = ":120000";
  constexpr StringLiteral Submodule = ":160000";

  Expected<std::vector<std::string>> Untracked =
      listFiles(Root, /*WithTracked=*/false);
  if (!Untracked)
    return Untracked.takeError();
  for (const std::string &Path : *Untracked)
    Result.Paths[Path] = {};

  // Unlike `git diff`, this never rewrites the index.
  Expected<Output> Diff =
      git(Root, {"diff-index", "-z", "--raw", "--no-renames",
                 "--ignore-submodules=none", Commit, "--"});
  if (!Diff)
    return Diff.takeError();
  const SmallVector<StringRef> Fields = fieldsOf(*Diff);
  std::string Objects;
  std::vector<std::string> Paths;
  for (size_t I = 0; I + 1 < Fields.size(); I += 2) {
    // ":OLD_MODE NEW_MODE OLD_OBJECT NEW_OBJECT STATUS", then the path.
    const auto Words = to_vector(split(Fields[I], ' '));
    const std::string Path = absolutePath(Fields[I + 1], Root);
    if (Words[0] == Submodule || Words[1] == Submodule.drop_front()) {
      if (!sys::fs::exists(Path + "/.git"))
        continue;
      if (Error E = collect(
              Path, Words[0] == Submodule ? Words[2].str() : emptyTree(Path),
              Result))
        return failure("cannot compare the submodule '" + Fields[I + 1] +
                       "' with the base; fetch its history (" +
                       toString(std::move(E)) + ")");
    } else if (Words[0] == Absent) {
      Result.Paths[Path] = {};
    } else {
      Result.Paths[Path].Kind =
          Words[0] == Link ? Change::Before::Link : Change::Before::File;
      Objects += Words[2].str() + "\n";
      Paths.push_back(Path);
    }
  }
  return Paths.empty() ? Error::success()
                       : readObjects(Root, Objects, Paths, Result);
}

Expected<Change> changeSince(StringRef Revision, StringRef Root) {
  Change Result;
  if (Error E = mergeBase(Revision, Root).moveInto(Result.Commit))
    return E;
  if (Error E = collect(Root, Result.Commit, Result))
    return E;
  return Result;
}

} // namespace vacuity::gate
