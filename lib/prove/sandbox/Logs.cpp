#include "lib/prove/sandbox/Logs.h"

#include "lib/prove/sandbox/Tree.h"
#include "lib/report/Escape.h"
#include "lib/support/Digest.h"
#include "lib/support/Paths.h"
#include "lib/support/Utf8.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

#include <fcntl.h>
#include <unistd.h>

using namespace llvm;

namespace vacuity::prove {

void announce(const Twine &Step) {
  errs() << "vacuity: " + report::escapeForLog(toUtf8(Step.str())) + "\n";
}

/// Projects come and go, and nothing else would remove their logs.
static void removeOldLogs(const std::string &All) {
  const auto Oldest =
      std::chrono::system_clock::now() - std::chrono::hours(30 * 24);
  std::error_code Code;
  for (sys::fs::directory_iterator At(All, Code, false), End;
       At != End && !Code; At.increment(Code))
    if (const auto Status = At->status();
        Status && Status->getLastModificationTime() < Oldest)
      removeTree(At->path());
}

Logs::Logs(StringRef Root, const std::string &Spare, bool IsVerbose)
    : IsVerbose(IsVerbose) {
  // Runs at the same time, such as shards, each get a folder.
  constexpr unsigned MostRuns = 64;
  constexpr size_t ShortDigest = 8;
  SmallString<128> Cache;
  if (sys::path::cache_directory(Cache) && !sys::fs::make_absolute(Cache)) {
    const std::string All =
        realPath(*vfs::getRealFileSystem(), Cache) + "/vacuity/logs";
    removeOldLogs(All);
    for (unsigned Run = 1; Lock < 0 && Run <= MostRuns; ++Run) {
      Folder = formatv("{0}/{1}-{2}-{3}", All, sys::path::filename(Root),
                       digest(Root).substr(0, ShortDigest), Run);
      if (sys::fs::create_directories(Folder, true, sys::fs::owner_all) ||
          access(Folder.c_str(), W_OK) != 0)
        break;
      Lock = lockFolder(Folder);
    }
  }
  Folder = Lock < 0 ? Spare : realPath(*vfs::getRealFileSystem(), Folder);
  for_each(entriesOf(Folder), removeTree);
  Lines = open((Folder + "/run.log").c_str(),
               O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
  note("the logs are in '" + Folder + "'");
}

Logs::~Logs() {
  close(Lines);
  close(Lock);
}

std::string Logs::add(StringRef Name) {
  return formatv("{0}/{1}-{2}.log", Folder, ++Count, Name);
}

void Logs::note(const Twine &Line) const {
  const std::string Text = report::escapeForLog(toUtf8(Line.str())) + "\n";
  [[maybe_unused]] const ssize_t Written =
      write(Lines, Text.data(), Text.size());
  if (IsVerbose)
    announce(Line);
}

std::string Logs::excerpt(StringRef Log, size_t MostLines) {
  constexpr size_t LongestLine = 400;
  const std::string Text = contentsOf(Log);
  SmallVector<StringRef> All;
  SplitString(Text, All, "\r\n");
  // A build goes on after an error.
  ArrayRef<StringRef> Shown = ArrayRef(All).take_back(MostLines);
  const auto IsError = [](StringRef Line) {
    return Line.contains("error: ") || Line.contains("CMake Error");
  };
  if (const auto *First = find_if(All, IsError); First < Shown.begin())
    Shown = ArrayRef(All)
                .drop_front(std::max<ptrdiff_t>(0, First - All.begin() - 2))
                .take_front(MostLines);
  std::string Lines;
  for (const StringRef Line : Shown)
    Lines += toUtf8(Line.take_front(LongestLine)) + "\n";
  return Lines;
}

std::string Logs::showCause(StringRef Log) const {
  errs() << report::quoteLines(excerpt(Log, /*MostLines=*/25));
  return Lock < 0 ? "" : " (its output is in '" + Log.str() + "')";
}

} // namespace vacuity::prove
