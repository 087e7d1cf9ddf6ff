#include "lib/gate/schedule/Progress.h"

#include "lib/report/Escape.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Process.h"

using namespace llvm;

namespace vacuity::gate {

static constexpr size_t BarWidth = 30;

Progress::Progress(size_t Total, bool IsVerbose)
    : Total(Total), IsVerbose(IsVerbose),
      HasBar(!IsVerbose && Total != 0 &&
             sys::Process::StandardErrIsDisplayed() &&
             sys::Process::GetEnv("TERM") != "dumb") {
  draw();
}

Progress::~Progress() {
  if (HasBar)
    errs() << "\r\033[K";
}

void Progress::log(const Twine &Event) const {
  if (IsVerbose)
    errs() << "vacuity: " + report::escapeForLog(Event.str()) + "\n";
}

void Progress::advance() {
  ++Done;
  draw();
}

void Progress::draw() const {
  if (!HasBar)
    return;
  std::string Bar(BarWidth * Done / Total, '=');
  Bar.resize(BarWidth, ' ');
  errs() << formatv("\r[{0}] {1}/{2}", Bar, Done, Total).str();
}

} // namespace vacuity::gate
