// What must hold of the history parser on any text; the fuzzer asks it too.

#ifndef VACUITY_TEST_RUNTIME_HISTORYPROPERTIES_H
#define VACUITY_TEST_RUNTIME_HISTORYPROPERTIES_H

#include <vacuity/detail/history.h>

#include <string>

namespace vacuity::detail {

/// \returns the property that 'Text' breaks, or null.
inline const char *brokenHistoryProperty(const std::string &Text) {
  History Parsed;
  std::string Error;
  if (!Parsed.parse(Text, Error)) {
    if (Error.empty())
      return "a refusal has a cause";
    return Parsed.empty() ? nullptr : "a refusal adds nothing";
  }

  const std::string Printed = Parsed.print();
  History Again;
  if (!Again.parse(Printed, Error) || Again.print() != Printed)
    return "what is printed reads back the same";

  const std::size_t Bound = History().print().size() + Text.size() / 2;
  const std::string Cut = Parsed.print(Bound);
  if (Cut.size() > Bound || !History().parse(Cut, Error))
    return "a history that is cut to size fits, and is one still";
  return nullptr;
}

} // namespace vacuity::detail

#endif // VACUITY_TEST_RUNTIME_HISTORYPROPERTIES_H
