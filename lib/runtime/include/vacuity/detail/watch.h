// Watches one run of tests, in any framework.

#ifndef VACUITY_DETAIL_WATCH_H
#define VACUITY_DETAIL_WATCH_H

#include "../scoped_seed.h"
#include "history_file.h"
#include "judge.h"
#include "libc.h"
#include "observer.h"
#include "text.h"

#include <chrono>
#include <cstdlib>
#include <deque>
#include <memory>
#include <string>
#include <unordered_set>
#include <utility>
#include <vector>

#include <pthread.h>

namespace vacuity {
namespace detail {

/// An adapter calls 'start', 'open' and 'close' round each subject, and 'save'.
/// Each report is printed, and returned, the first time that it is made.
class Watch {
public:
  std::vector<Report> start(bool Repeats = false) {
    Past.InUse = Repeats;
    readMode();
    if (observer().Stopped)
      return {};
    ::pthread_atfork(nullptr, nullptr, stop);
    if (const char *Limitation = libcLimitation())
      say(Limitation);
    loadHistory();

    const ObserverLock Lock;
    std::vector<Report> Reports;
    for (const LibcGenerator &Each : libcGenerators()) {
      Judges.emplace_back(Each.State, Each.Calls, Past);
      publish(Judges.back().judgeStart(liveGuards() > 0), Reports);
    }
    return Reports;
  }

  void open(Subject Opened) {
    const ObserverLock Lock;
    if (!Lock)
      return;
    for (; auto Engine = userEngines().at(EngineCount); ++EngineCount)
      Judges.emplace_back(std::move(Engine), nullptr, Past);
    for (Judge &Each : Judges)
      Each.open(Subjects.empty() ? nullptr : &Subjects.back());
    Subjects.push_back(std::move(Opened));
  }

  std::vector<Report> close() {
    const ObserverLock Lock;
    std::vector<Report> Reports;
    if (!Lock || Subjects.empty())
      return Reports;
    for (Judge &Each : Judges)
      publish(Each.close(Subjects.back()), Reports);
    Subjects.pop_back();
    return Reports;
  }

  /// Saves now and then, since a run that repeats for ever ends by a kill.
  void endRepetition() {
    for (Judge &Each : Judges)
      Each.forgetEnds();
    if (Clock::now() - LastSave > std::chrono::seconds(1))
      save();
  }

  void save() {
    if (observer().Stopped || Past.Unsaved.empty())
      return;
    if (File && !File->save(Past.Unsaved))
      giveUpFile();
    Past.Unsaved = History();
    LastSave = Clock::now();
  }

  bool shouldFail() const {
    return Fails && !Published.empty() && !observer().Stopped;
  }

  static void stop() { observer().Stopped = true; }

private:
  using Clock = std::chrono::steady_clock;

  static std::string variable(const char *Name) {
    const char *Value = std::getenv(Name);
    return Value ? Value : "";
  }

  void readMode() {
    const std::string Mode = variable("VACUITY_SEED_WATCH");
    observer().Stopped = Mode == "off";
    // A misspelt 'fail' must not let a polluting run pass.
    Fails = !Mode.empty() && Mode != "warn" && Mode != "off";
    if (Fails && Mode != "fail")
      say("VACUITY_SEED_WATCH is '" + Mode +
          "', and must be 'warn', 'fail' or 'off'; taking it as 'fail'");
  }

  void loadHistory() {
    Past.Program = programName();
    const std::string Path = variable("VACUITY_SEED_HISTORY");
    if (Path.empty())
      return;
    Past.InUse = true;
    File = std::make_shared<HistoryFile>(Path);
    if (!File->load(Past.All))
      giveUpFile();
  }

  void giveUpFile() {
    say(File->error() + "; it is left as it is, and this run is not recorded");
    File.reset();
  }

  void publish(Report New, std::vector<Report> &Reports) {
    if (New.Message.empty() || !Published.insert(New.Identity).second)
      return;
    New.Message = oneLine(New.Message);
    say(New.Message);
    Reports.push_back(std::move(New));
  }

  bool Fails = false;
  Memory Past{};
  std::shared_ptr<HistoryFile> File{};
  Clock::time_point LastSave = Clock::now();
  std::deque<Judge> Judges{};
  std::size_t EngineCount = 0;
  std::vector<Subject> Subjects{};
  std::unordered_set<std::string> Published{};
};

} // namespace detail
} // namespace vacuity

#endif // VACUITY_DETAIL_WATCH_H
