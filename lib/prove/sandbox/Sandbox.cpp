#include "lib/prove/sandbox/Sandbox.h"

#include "lib/catalog/BuildTools.h"
#include "lib/project/git/Listing.h"
#include "lib/prove/sandbox/Landlock.h"
#include "lib/support/Failure.h"
#include "lib/support/Files.h"
#include "lib/support/Paths.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

#include <fcntl.h>
#include <filesystem>
#include <sys/stat.h>

using namespace llvm;

namespace vacuity::prove {

/// Empty if there is no such file.
static std::string existingPath(const Twine &Path) {
  SmallString<128> Real;
  return sys::fs::real_path(Path, Real, /*expand_tilde=*/true) ? ""
                                                               : Real.c_str();
}

/// Empty if the user has none.
static std::string folderOf(const CompilerCache &Cache) {
  if (const auto Named = sys::Process::GetEnv(Cache.Variable))
    return existingPath(*Named);
  SmallString<128> Caches;
  const std::string Old = existingPath("~/." + Cache.Program);
  return !Old.empty() || !sys::path::cache_directory(Caches)
             ? Old
             : existingPath(Caches + "/" + Cache.Program);
}

Error Sandbox::makeCopy() {
  Kept = openKept(TreeKind::Copy);
  Tree = absolutePath(sys::path::filename(Root),
                      Kept ? Kept->Folder + "/copy" : emptyFolder("copy"));
  if (Kept) {
    mkdir((Kept->Folder + "/copy").c_str(), 0700);
    Kept->prune(Tree, Tree);
  }
  return copyProject(Root, Tree, Scratch);
}

Error Sandbox::enterOverlays() {
  Layered = {Root};
  if (!BuildFolder.empty() && !isUnder(BuildFolder, Root))
    Layered.push_back(BuildFolder);

  // An overlay cannot copy what belongs to a user whom the namespace lacks.
  for (const auto &[Path, State] : Found)
    if (!State.IsOwn && (State.IsFolder || isCodeFile(Path)))
      return failure("'" + Path + "' has another owner or group");

  // In the project, commands can write already, and must not reach the user.
  std::vector<std::string> Writable = Req.Writable;
  erase_if(Writable, [&](StringRef Path) {
    return any_of(Layered, [&](StringRef Top) { return isUnder(Path, Top); });
  });
  if (const std::string Shared = existingPath("/tmp");
      !Shared.empty() &&
      none_of(concat<const std::string>(Layered, Writable),
              [&](StringRef Top) { return isUnder(Shared, Top); }))
    Layered.push_back(Shared);

  Access Own{Layered, Writable, {}};
  append_range(Own.Writable,
               std::array{Scratch, Log->Folder, Req.KeptBuilds, Req.Parses});
  if (Kept) {
    const std::string &Top =
        BuildFolder.empty() || isUnder(BuildFolder, Root) ? Root : BuildFolder;
    Own.Kept = {Top, Kept->Folder + "/layer"};
    mkdir(Own.Kept.second.c_str(), 0700);
    Kept->prune(Own.Kept.second + "/upper", Top);
  }
  append_range(Own.Writable, CompilerCaches);
  erase(Own.Writable, "");
  if (Error E =
          Namespaces::enter(Own, emptyFolder("overlays")).moveInto(Spaces))
    return E;
  Kind = TreeKind::Overlay;
  Req.Writable = std::move(Writable);

  Log->note("the sandbox is made of namespaces and overlays");
  return Error::success();
}

Error Sandbox::useLandlock(StringRef WhyNoOverlays) {
  LandlockAbi = Landlock::usableAbi();
  if (LandlockAbi == 0)
    return failure("nothing was run, as this machine gives no sandbox: "
                   "namespaces do not work (" +
                   WhyNoOverlays +
                   "), and Landlock needs Linux 6.2 or later; "
                   "where a broken test can harm nothing, pass --no-sandbox");
  announce("note: the sandbox is Landlock, as namespaces do not work (" +
           WhyNoOverlays + "); a break can still " +
           join(Landlock::gapsOf(LandlockAbi, Req.AllowsNetwork), ", or "));
  return Error::success();
}

Expected<std::unique_ptr<Sandbox>>
Sandbox::open(StringRef Root, StringRef BuildFolder, SandboxRequest Req) {
  for (std::string &Path : Req.Writable) {
    const std::string Given = std::exchange(Path, existingPath(Path));
    if (Path.empty())
      return failure(
          "--allow-write names '" + Given +
          "', which does not exist; make it, or name the folder above it");
  }
  if (!Req.KeptBuilds.empty() &&
      isUnder(realPath(*vfs::getRealFileSystem(), Req.KeptBuilds), Root)) {
    announce("note: the build is not kept, as the cache lies in the project; "
             "name another with --cache-dir");
    Req.KeptBuilds.clear();
  }
  for (std::string *Folder : {&Req.KeptBuilds, &Req.Parses})
    *Folder = Folder->empty() || sys::fs::create_directories(*Folder)
                  ? ""
                  : existingPath(*Folder);
  if (Journal::exists(Root))
    if (Error E = Journal::open(Root).takeError())
      return E;

  std::unique_ptr<Sandbox> Box(new Sandbox(Root, BuildFolder, std::move(Req)));
  Box->Tree = Root;
  Box->Kind = Box->Req.InPlace ? TreeKind::Real : TreeKind::Copy;
  for (const CompilerCache &Cache : KnownCompilerCaches)
    Box->CompilerCaches.push_back(folderOf(Cache));
  if (Error E = Box->ScratchOwner.make().moveInto(Box->Scratch))
    return E;
  Box->emptyFolder("build");
  Box->Log = std::make_unique<Logs>(Root, Box->emptyFolder("logs"),
                                    Box->Req.IsVerbose);
  listTree(Box->Root, Box->Scratch, Box->Found);
  if (!isUnder(BuildFolder, Root))
    listTree(Box->BuildFolder, Box->Scratch, Box->Found);
  if (!Box->Req.IsOff) {
    Box->Kept = Box->openKept(TreeKind::Overlay);
    std::string Denied = toString(Box->enterOverlays());
    // The cache may be on a file system that takes no overlay.
    if (!Denied.empty() && std::exchange(Box->Kept, nullptr))
      Denied = toString(Box->enterOverlays());
    if (Error E = Denied.empty() ? Error::success() : Box->useLandlock(Denied))
      return E;
  }

  if (Box->Kind == TreeKind::Real) {
    if (Error E = Journal::open(Root).moveInto(Box->Originals))
      return E;
  } else if (Box->Kind == TreeKind::Copy) {
    if (Error E = Box->makeCopy())
      return E;
  }
  Box->setAges(/*OfCode=*/false);
  return Box;
}

Error Sandbox::close() {
  dropSupervisors();
  if (Kept)
    Kept->clean();
  if (Error E = Spaces ? leaveOverlays() : Error::success())
    return E;
  if (Kept)
    Kept->save();
  return Error::success();
}

Error Sandbox::leaveOverlays() {
  if (Error E = std::exchange(Spaces, nullptr)->leave())
    return E;
  // What an overlay shows of a file that changed below it is undefined.
  TreeListing Now;
  listTree(Root, Scratch, Now);
  std::optional<Listing> Known;
  for (const auto &[Path, Before] : Found) {
    const auto After = Now.find(Path);
    if (Before.IsFolder || !isUnder(Path, Root) ||
        (After != Now.end() && After->second == Before))
      continue;
    if (!Known)
      Known = expectedToOptional(listRepository(Root)).value_or(Listing());
    const auto InGit = Known->find(Path);
    if (isCodeFile(Path) ||
        (InGit != Known->end() && InGit->second.isTracked()))
      return failure("'" + shownPath(Path, Root) +
                     "' was edited during the run, so its results may not "
                     "hold; run it again");
  }
  return Error::success();
}

Sandbox::~Sandbox() {
  dropSupervisors();
  if (Spaces)
    if (Error E = Spaces->leave())
      announce("error: " + toString(std::move(E)));
}

std::string Sandbox::inside(StringRef Path) const {
  return isUnder(Path, Root) ? Tree + Path.substr(Root.size()).str()
                             : Path.str();
}

std::string Sandbox::emptyFolder(const Twine &Name) const {
  const std::string Path = absolutePath(Name.str(), Scratch);
  const std::lock_guard<std::mutex> Held(IdleLock);
  Idle.erase(Path);
  removeTree(Path);
  mkdir(Path.c_str(), 0700);
  return Path;
}

Error Sandbox::write(const std::string &Path, StringRef Text) {
  const std::string Here = inside(Path);
  const auto [At, IsNew] = Files.try_emplace(Path);
  Rewritten &File = At->second;
  if (IsNew)
    File.Original = File.Now = contentsOf(Here);
  if (File.Now == Text)
    return Error::success();
  dropSupervisors();
  if (Originals) {
    if (contentsOf(Here) != File.Now)
      return failure("'" + Path + "' was edited during the run");
    if (Error E = Originals->record(Path, File.Original, Text))
      return E;
  } else {
    namespace fs = std::filesystem;
    std::error_code Code;
    fs::permissions(Here, fs::perms::owner_write, fs::perm_options::add, Code);
  }
  File.Now = Text;
  return writeAtomically(Here, {Text});
}

Error Sandbox::restore() {
  // The journal sees to the files after one that fails.
  for (const auto &[Path, File] : Files)
    if (Error E = write(Path, File.Original))
      return E;
  return Error::success();
}

void Sandbox::touchSources() const {
  // A copy has new ones.
  for (const std::string &Path : make_first_range(Found))
    if (Kind != TreeKind::Copy && isSourceFile(Path) && !isInBuildFolder(Path))
      utimensat(AT_FDCWD, Path.c_str(), nullptr, AT_SYMLINK_NOFOLLOW);
}

/// Without overlays, the folder in which trials write. It may be empty.
std::string Sandbox::sharedFolder() const {
  if (Kind == TreeKind::Copy)
    return Tree;
  return Kind == TreeKind::Real && !BuildFolder.empty() &&
                 !isUnder(Root, BuildFolder)
             ? BuildFolder
             : "";
}

Access Sandbox::accessFor(Purpose For) const {
  Access Allowed{
      {}, Req.Writable, {Scratch}, For == Purpose::Build || Req.AllowsNetwork};
  if (Kind == TreeKind::Overlay)
    append_range(Allowed.ReadOnly, std::array{Req.KeptBuilds, Req.Parses});
  erase(Allowed.ReadOnly, "");
  if (Kind == TreeKind::Overlay)
    append_range(For == Purpose::Trial ? Allowed.Layered : Allowed.Writable,
                 Layered);
  else if (For == Purpose::Build && Kind == TreeKind::Real)
    append_range(Allowed.Writable, std::array{Root, BuildFolder});
  else
    Allowed.Writable.push_back(sharedFolder());
  if (For == Purpose::Build)
    append_range(Allowed.Writable, CompilerCaches);
  erase(Allowed.Writable, "");
  return Allowed;
}

/// Call it before the built tree changes, as their overlays would not follow.
void Sandbox::dropSupervisors() const {
  const std::lock_guard<std::mutex> Held(IdleLock);
  Idle.clear();
}

std::unique_ptr<Supervisor>
Sandbox::supervisorFor(Purpose For, const std::string &Folder) const {
  // A supervisor hides only the sockets that there were at its start.
  constexpr double MostSeconds = 1;
  if (For != Purpose::Trial)
    dropSupervisors();
  std::unique_ptr<Supervisor> Last;
  {
    const std::lock_guard<std::mutex> Held(IdleLock);
    Last = std::move(Idle[Folder]);
  }
  if (Last && secondsNow() - Last->Start < MostSeconds)
    return Last;
  Last.reset();
  Access Allowed = accessFor(For);
  Allowed.Writable.push_back(Folder);
  if (Spaces)
    return Spaces->supervisor(Allowed, Folder + ".changes");
  if (LandlockAbi != 0)
    return std::make_unique<Supervisor>(
        Landlock(LandlockAbi, std::move(Allowed)));
  assert(Req.IsOff && "the sandbox is closed");
  return std::make_unique<Supervisor>();
}

Ending Sandbox::run(Purpose For, Invocation What, const std::string &Folder,
                    const std::string &Output,
                    const ProcessLimits &Limits) const {
  const std::string Temporary = Folder + "/tmp";
  if (struct stat Status{}; lstat(Temporary.c_str(), &Status) != 0 ||
                            Status.st_mode != (S_IFDIR | 0700) ||
                            !entriesOf(Temporary).empty()) {
    removeTree(Temporary);
    mkdir(Temporary.c_str(), 0700);
  }
  // GoogleTest and Bazel's users read the second. A test's own settings win.
  std::vector<std::string> Ours{"TMPDIR=" + Temporary,
                                "TEST_TMPDIR=" + Temporary};
  if (!Req.IsOff)
    for (const auto &[Cache, Its] : zip(KnownCompilerCaches, CompilerCaches)) {
      Ours.push_back(formatv("{0}={1}/{2}", Cache.PrivateVariable, Temporary,
                             Cache.PrivateName));
      if (For != Purpose::Build || Its.empty())
        Ours.push_back(Cache.Variable.str() + "=" + Temporary + "/cache");
    }
  What.Environment.insert(What.Environment.begin(), Ours.begin(), Ours.end());

  if (const std::lock_guard<std::mutex> Held(IdleLock);
      Kept && For == Purpose::Build)
    Kept->beforeBuilding();
  else if (Kept && (For == Purpose::Preparation || Kind == TreeKind::Copy))
    Kept->beforeTesting();
  std::unique_ptr<Supervisor> Own = supervisorFor(For, Folder);
  const Ending End = Own->run(What, Output, Limits);
  if (Kept && For == Purpose::Build)
    Kept->afterBuilding(End.How != Ending::Exited);
  if (For == Purpose::Trial && Own->isReusable()) {
    const std::lock_guard<std::mutex> Held(IdleLock);
    Idle[Folder] = std::move(Own);
  }
  return End;
}

Ending Sandbox::build(const Invocation &What, const std::string &Output) const {
  const Ending End = run(Purpose::Build, What, folderOfBuilds(), Output);
  Log->note(formatv("{0}: '{1}' {2} ({3:f2} s)", sys::path::filename(Output),
                    join(What.Words, " "), End.describe(), End.Seconds));
  return End;
}

StringRef Sandbox::adviceOnCopy() const {
  return Kind == TreeKind::Copy
             ? "; it ran in a copy without your build folder, so if it works "
               "for you, pass --in-place"
             : "";
}

Error Sandbox::explain(Purpose For, const Twine &Message,
                       StringRef Output) const {
  if (Error E = SignalGuard::check())
    return E;
  const std::string Text = contentsOf(Output);
  const bool WasDenied = any_of(std::array{EROFS, EACCES}, [&](int Number) {
    return StringRef(Text).contains_insensitive(sys::StrError(Number));
  });
  std::string Advice;
  if (!Req.IsOff && For != Purpose::Build) {
    // Landlock denies more than users expect.
    Advice =
        "; if it passes outside the sandbox, it may need --allow-write PATH";
    if (LandlockAbi != 0 && !is_contained(Req.Writable, "/tmp"))
      Advice += " (even for /tmp, which tmpfile() uses)";
    if (!Req.AllowsNetwork)
      Advice += LandlockAbi != 0
                    ? " or --allow-network (even for its own server)"
                    : " or --allow-network";
  } else if (!Req.IsOff && WasDenied) {
    Advice =
        "; if it has to write outside the project, pass --allow-write PATH";
  }
  return failure(Message + Log->showCause(Output) + Advice + adviceOnCopy());
}

std::vector<int> Sandbox::ownErrors() const {
  if (Kind == TreeKind::Overlay)
    return {EROFS, EXDEV, ENETUNREACH, EADDRNOTAVAIL, EOVERFLOW};
  return Req.IsOff ? std::vector<int>() : std::vector{EACCES, EPERM, EXDEV};
}

bool Sandbox::isolatesTrials() const {
  return Kind == TreeKind::Overlay && !Req.AllowsNetwork &&
         Req.Writable.empty();
}

bool Sandbox::exposesBuild() const {
  return Kind == TreeKind::Real || !Req.Writable.empty();
}

bool Sandbox::rememberTree() {
  if (Kind == TreeKind::Overlay)
    return false;
  TreeListing Now;
  listTree(Tree, Scratch, Now);
  if (Kind == TreeKind::Real && !isUnder(BuildFolder, Root))
    listTree(BuildFolder, Scratch, Now);
  return std::exchange(Listed, Now) != Now;
}

void Sandbox::removeLitter() const {
  // In place, a new file outside the build folder may be the user's.
  TreeListing Now;
  listTree(sharedFolder(), Scratch, Now);
  for (const std::string &Path : make_first_range(Now))
    if (!Listed.empty() && Listed.count(Path) == 0)
      removeTree(Path);
}

} // namespace vacuity::prove
