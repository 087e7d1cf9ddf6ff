#include "lib/project/git/Git.h"

#include "lib/support/Failure.h"
#include "lib/support/Paths.h"
#include "lib/support/Subprocess.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

#include <unistd.h>

using namespace llvm;

namespace vacuity {

/// Git tells a hook where the repository's parts are. In a submodule those
/// variables would name the wrong ones.
static std::vector<StringRef> environmentForGit() {
  std::vector<StringRef> Kept;
  for (char *const *Entry = environ; *Entry; ++Entry)
    if (!is_contained<StringRef>({"GIT_DIR", "GIT_COMMON_DIR", "GIT_WORK_TREE",
                                  "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY"},
                                 StringRef(*Entry).split('=').first))
      Kept.emplace_back(*Entry);
  return Kept;
}

Expected<GitOutput> git(StringRef Folder, ArrayRef<StringRef> Arguments,
                        StringRef Input) {
  const ErrorOr<std::string> Program = sys::findProgramByName("git");
  if (!Program)
    return failure(
        "'git' is not on PATH; install it, or run without --base and --head");
  std::vector<StringRef> Command{*Program, "--no-optional-locks", "-C", Folder};
  // Its configuration may name a working tree that is gone.
  if (!sys::fs::exists(Folder + "/.git") && sys::fs::exists(Folder + "/HEAD") &&
      sys::fs::is_directory(Folder + "/objects"))
    Command.emplace_back("--work-tree=.");
  append_range(Command, Arguments);
  Expected<ProgramOutput> Output =
      runProgram(Command, environmentForGit(), Input);
  if (!Output)
    return Output.takeError();
  if (Output->Succeeded)
    return std::move(Output->Text);
  SmallVector<StringRef> Words;
  SplitString(Output->Text->getBuffer(), Words);
  return failure("'git " + Arguments.front() + "' failed: " + join(Words, " "));
}

std::optional<std::string> askGit(StringRef Folder,
                                  ArrayRef<StringRef> Arguments) {
  if (const auto Answer = expectedToOptional(git(Folder, Arguments)))
    return (*Answer)->getBuffer().split('\n').first.str();
  return std::nullopt;
}

SmallVector<StringRef> fieldsOf(const GitOutput &Text) {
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

std::string emptyTree(StringRef Root) {
  return askGit(Root, {"hash-object", "-t", "tree", "--stdin"}).value_or("");
}

static std::optional<std::string> commitOf(StringRef Revision, StringRef Root) {
  return askGit(Root, {"rev-parse", "--verify", "--quiet", "--end-of-options",
                       Revision.str() + "^{commit}"});
}

/// The commits from which what is analysed descends.
static std::vector<std::string> tipsOf(StringRef Head, StringRef Root) {
  if (auto Commit = Head.empty() ? std::nullopt : commitOf(Head, Root))
    return {*Commit};
  std::vector<std::string> Tips{"HEAD"};
  if (const auto Path = askGit(Root, {"rev-parse", "--git-path", "MERGE_HEAD"}))
    if (const auto Merged = MemoryBuffer::getFile(absolutePath(*Path, Root)))
      for (const StringRef Line : split((*Merged)->getBuffer().trim(), '\n'))
        Tips.emplace_back(Line);
  return Tips;
}

Expected<std::string> messagesSince(StringRef Base, StringRef Head,
                                    StringRef Root) {
  // Before the first commit, the base is the empty tree.
  if (!commitOf(Base, Root))
    return "";
  const std::vector<std::string> Tips = tipsOf(Head, Root);
  const std::string Excluded = "^" + Base.str();
  std::vector<StringRef> Arguments{"rev-list", "--format=%B",
                                   "--encoding=UTF-8", Excluded};
  append_range(Arguments, Tips);
  Arguments.emplace_back("--");
  Expected<GitOutput> Log = git(Root, Arguments);
  if (!Log)
    return Log.takeError();
  return (*Log)->getBuffer().str();
}

Expected<std::string> mergeBase(StringRef Revision, StringRef Head,
                                StringRef Root) {
  const std::optional<std::string> Commit = commitOf(Revision, Root);
  if (Commit) {
    const std::vector<std::string> Tips = tipsOf(Head, Root);
    std::vector<StringRef> Arguments{"merge-base", *Commit};
    append_range(Arguments, Tips);
    if (std::optional<std::string> Base = askGit(Root, Arguments))
      return *Base;
  }

  Expected<GitOutput> Shallow =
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
                   "'; 'git branch --all' lists the branches, and one that is "
                   "only on the remote needs 'git fetch' first");
  return failure("'" + Revision +
                 "' and HEAD have no commit in common; name the branch that "
                 "this one started from");
}

} // namespace vacuity
