// Shares a history among processes through one file.

#ifndef VACUITY_DETAIL_HISTORY_FILE_H
#define VACUITY_DETAIL_HISTORY_FILE_H

#include "history.h"

#include <cerrno>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <system_error>
#include <utility>

#include <fcntl.h>
#include <poll.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

namespace vacuity {
namespace detail {

class OpenFile {
public:
  // Without O_NONBLOCK, opening a named pipe would wait for a writer.
  OpenFile(const std::string &Path, int Flags)
      : Descriptor(::open(Path.c_str(), Flags | O_CLOEXEC | O_NONBLOCK, 0666)) {
  }
  OpenFile(const OpenFile &) = delete;
  OpenFile &operator=(const OpenFile &) = delete;

  ~OpenFile() {
    if (Descriptor >= 0)
      ::close(Descriptor);
  }

  int get() const { return Descriptor; }

private:
  int Descriptor;
};

/// Writers take turns under a lock, and each replaces the file by a rename. So
/// a reader needs no lock, and a kill leaves the old file or the new one.
/// After the first error, the file is left alone.
class HistoryFile {
public:
  /// Resolves the name now, since tests change the working directory.
  explicit HistoryFile(std::string Name) : Path(std::move(Name)) {
    char Directory[PATH_MAX];
    if (Path[0] != '/' && ::getcwd(Directory, sizeof Directory))
      Path = Directory + ("/" + Path);
  }

  /// Adds the stored spans to 'Into'; those of a read-only file too.
  bool load(History &Into) {
    const OpenFile File(Path, O_RDONLY);
    if (File.get() < 0)
      return errno == ENOENT || failedTo("read");
    return read(File, Into);
  }

  /// Adds the spans of 'New' to those that the file holds by now.
  bool save(const History &New) {
    while (Error.empty()) {
      const OpenFile File(Path, O_RDWR | O_CREAT);
      if (File.get() < 0)
        return failedTo("written");
      if (!lock(File))
        return false;
      if (wasReplaced(File))
        continue;
      History Merged;
      if (!read(File, Merged))
        return false;
      Merged.addAll(New);
      return replace(File, Merged.print());
    }
    return false;
  }

  std::string error() const { return "history file '" + Path + "' " + Error; }

private:
  bool fail(const std::string &Cause) {
    Error = Cause;
    return false;
  }

  bool failedTo(const char *Participle) {
    const std::string Cause = std::generic_category().message(errno);
    return fail(std::string("cannot be ") + Participle + ": " + Cause);
  }

  /// Gives up in the end, since the holder may be stopped in a debugger.
  bool lock(const OpenFile &File) {
    constexpr int PauseMilliseconds = 5;
    for (int Waited = 0; Waited < 30000; Waited += PauseMilliseconds) {
      if (::flock(File.get(), LOCK_EX | LOCK_NB) == 0)
        return true;
      if (errno != EWOULDBLOCK && errno != EINTR)
        return failedTo("locked");
      ::poll(nullptr, 0, PauseMilliseconds);
    }
    return fail("has been locked by another process for 30 seconds");
  }

  bool wasReplaced(const OpenFile &File) const {
    struct stat Held = {};
    struct stat Named = {};
    return ::fstat(File.get(), &Held) == 0 &&
           (::stat(Path.c_str(), &Named) != 0 || Held.st_ino != Named.st_ino);
  }

  bool read(const OpenFile &File, History &Into) {
    struct stat Facts = {};
    if (::fstat(File.get(), &Facts) != 0)
      return failedTo("read");
    if (!S_ISREG(Facts.st_mode))
      return fail("is not a regular file");
    const auto Size = static_cast<std::size_t>(Facts.st_size);
    if (Size > 4 * MaxHistoryBytes)
      return fail("is corrupt, or is another kind of file: it is too large");

    std::string Text(Size, '\0');
    for (std::size_t Done = 0; Done < Size;) {
      const ssize_t Count = ::read(File.get(), &Text[Done], Size - Done);
      if (Count == 0)
        return fail("was cut short while it was read");
      if (Count > 0)
        Done += static_cast<std::size_t>(Count);
      else if (errno != EINTR)
        return failedTo("read");
    }
    if (!Into.parse(Text, Error))
      return false;
    // The mode is asked too, because root may write to anything.
    if ((Facts.st_mode & 0222) == 0 || ::access(Path.c_str(), W_OK) != 0)
      return fail("is read-only");
    return true;
  }

  static bool writeAll(const OpenFile &File, const std::string &Text) {
    for (std::size_t Done = 0; Done < Text.size();) {
      const ssize_t Count =
          ::write(File.get(), &Text[Done], Text.size() - Done);
      if (Count >= 0)
        Done += static_cast<std::size_t>(Count);
      else if (errno != EINTR)
        return false;
    }
    return ::fsync(File.get()) == 0;
  }

  bool replace(const OpenFile &Old, const std::string &Text) {
    // A symbolic link stays one.
    char Target[PATH_MAX];
    struct stat Facts = {};
    if (!::realpath(Path.c_str(), Target) || ::fstat(Old.get(), &Facts) != 0)
      return failedTo("written");

    // One name serves all, under the lock, so killed writers leave one draft.
    const std::string Draft = Target + std::string(".vacuity-tmp");
    ::unlink(Draft.c_str());
    const OpenFile New(Draft, O_WRONLY | O_CREAT | O_EXCL);
    if (New.get() >= 0 && writeAll(New, Text)) {
      ::fchmod(New.get(), Facts.st_mode & 0777);
      if (std::rename(Draft.c_str(), Target) == 0)
        return true;
    }
    failedTo("written");
    ::unlink(Draft.c_str());
    return false;
  }

  std::string Path;
  std::string Error{};
};

} // namespace detail
} // namespace vacuity

#endif // VACUITY_DETAIL_HISTORY_FILE_H
