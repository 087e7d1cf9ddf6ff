// Adds a user's own global engines to those that the seed watch looks at.

#ifndef VACUITY_SEED_WATCH_H
#define VACUITY_SEED_WATCH_H

#include "detail/generator.h"

#include <memory>
#include <string>

namespace vacuity {

/// Watches 'Global', which reports and the history call 'Name'. It must outlive
/// the tests. Its type needs copying, '==' and an 'operator()' that draws an
/// unsigned number, as every standard engine has.
/// \returns true, so that a static initialiser can make the call.
template <typename Engine>
bool watchEngine(const std::string &Name, const Engine &Global) {
  const Engine *Address = std::addressof(Global);
  detail::userEngines().add(Address,
                            std::make_shared<detail::EngineGenerator<Engine>>(
                                Name, [Address] { return Address; }));
  return true;
}

/// A temporary would be gone before the first test.
template <typename Engine>
bool watchEngine(const std::string &, const Engine &&) = delete;

} // namespace vacuity

#endif // VACUITY_SEED_WATCH_H
