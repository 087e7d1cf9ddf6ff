// Where the project is rewritten, built and tested, and what a build or a trial
// can see and change there.

#ifndef VACUITY_LIB_PROVE_SANDBOX_SANDBOX_H
#define VACUITY_LIB_PROVE_SANDBOX_SANDBOX_H

#include "lib/prove/sandbox/Journal.h"
#include "lib/prove/sandbox/KeptBuild.h"
#include "lib/prove/sandbox/Logs.h"
#include "lib/prove/sandbox/Namespaces.h"
#include "lib/prove/sandbox/Tree.h"

#include <mutex>

namespace vacuity::prove {

struct SandboxRequest {
  bool InPlace = false;
  bool IsOff = false;
  bool AllowsNetwork = false;
  std::vector<std::string> Writable;
  bool IsVerbose = false;
  /// Folders of the cache, or empty. Only this process may write to them.
  std::string KeptBuilds = {};
  std::string Parses = {};
};

enum class TreeKind : uint8_t {
  /// Overlays on the project's own path. Each trial has its own on top.
  Overlay,
  Copy,
  /// The user's files, with a journal from which they are put back.
  Real
};

enum class Purpose : uint8_t {
  Build,
  Trial,
  /// A test with nothing broken, whose files later trials are to find.
  Preparation
};

class Sandbox {
public:
  /// Takes the best that the machine allows. The process must have one thread.
  /// \p BuildFolder is the user's, and may be empty.
  static llvm::Expected<std::unique_ptr<Sandbox>>
  open(llvm::StringRef Root, llvm::StringRef BuildFolder, SandboxRequest Req);
  Sandbox(const Sandbox &) = delete;
  /// Puts every file back, and removes the scratch folder.
  ~Sandbox();

  /// From here on, what this process writes reaches the user's files. It fails
  /// if the project was edited below an overlay.
  llvm::Error close();

  /// Where the project's \p Path is in this tree.
  std::string inside(llvm::StringRef Path) const;
  /// Gives the file that the project has at \p Path other contents here.
  llvm::Error write(const std::string &Path, llvm::StringRef Text);
  llvm::Error restore();
  /// Makes the sources newer than what the user has built of them.
  void touchSources() const;
  /// A folder that lasts as long as the build does, and that commands can read.
  std::string lastingFolder() const { return Kept ? Kept->Folder : Scratch; }
  /// Null if the build is not kept for the next run.
  KeptBuild *kept() const { return Kept.get(); }
  /// Call it when the sources are as the next build is to see them.
  void beforeCompiling() { setAges(/*OfCode=*/true); }

  /// Makes \p Name in the scratch folder an empty folder, and gives its path.
  std::string emptyFolder(const llvm::Twine &Name) const;

  /// The only way to run a command of the project's. It may also write to
  /// \p Folder, which emptyFolder() gave, and has its TMPDIR there. Several
  /// threads may call this, each with another folder.
  Ending run(Purpose For, Invocation What, const std::string &Folder,
             const std::string &Output, const ProcessLimits &Limits = {}) const;
  /// Runs a step of the build, and notes it in the log.
  Ending build(const Invocation &What, const std::string &Output) const;
  std::string folderOfBuilds() const { return Scratch + "/build"; }
  /// Shows the cause in \p Output, and adds the flags that may help to \p
  /// Message.
  llvm::Error explain(Purpose For, const llvm::Twine &Message,
                      llvm::StringRef Output) const;
  /// Words that begin with a semicolon, or none if the tree is no copy.
  llvm::StringRef adviceOnCopy() const;

  /// The values of `errno` that the sandbox can cause.
  std::vector<int> ownErrors() const;

  /// Whether no trial can meet the files or the ports of another.
  bool isolatesTrials() const;
  /// Whether a build can leave programs with probes among the user's files.
  bool exposesBuild() const;
  /// Notes which files the trials share, and says whether those have changed
  /// since the last call.
  bool rememberTree();
  /// Removes the files that trials have added since.
  void removeLitter() const;

  const std::string Root;
  TreeKind Kind = TreeKind::Copy;
  /// A folder of the run's own.
  std::string Scratch;
  /// The copy, or else Root.
  std::string Tree;
  std::unique_ptr<Logs> Log;

private:
  Sandbox(llvm::StringRef Root, llvm::StringRef BuildFolder, SandboxRequest Req)
      : Root(Root), BuildFolder(BuildFolder), Req(std::move(Req)) {}
  std::unique_ptr<KeptBuild> openKept(TreeKind For) const;
  bool isInBuildFolder(llvm::StringRef Path) const;
  void setAges(bool OfCode);
  llvm::Error makeCopy();
  llvm::Error enterOverlays();
  llvm::Error leaveOverlays();
  llvm::Error useLandlock(llvm::StringRef WhyNoOverlays);
  Access accessFor(Purpose For) const;
  std::unique_ptr<Supervisor> supervisorFor(Purpose For,
                                            const std::string &Folder) const;
  void dropSupervisors() const;
  std::string sharedFolder() const;

  ScratchFolder ScratchOwner;
  const std::string BuildFolder;
  SandboxRequest Req;
  std::vector<std::string> CompilerCaches;
  std::vector<std::string> Layered;
  /// The user's files, before the run.
  TreeListing Found;
  std::unique_ptr<KeptBuild> Kept;
  std::unique_ptr<Namespaces> Spaces;
  int LandlockAbi = 0;
  std::unique_ptr<Journal> Originals;
  /// Without overlays, the files that trials share.
  TreeListing Listed;

  /// For each folder, the supervisor of its last trial, if it can run another.
  mutable std::map<std::string, std::unique_ptr<Supervisor>> Idle;
  mutable std::mutex IdleLock;

  struct Rewritten {
    std::string Original;
    std::string Now;
  };
  std::map<std::string, Rewritten> Files;
};

} // namespace vacuity::prove

#endif
