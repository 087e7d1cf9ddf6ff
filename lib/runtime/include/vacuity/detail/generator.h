// A generator as the watch sees it, and the list of those that users add.

#ifndef VACUITY_DETAIL_GENERATOR_H
#define VACUITY_DETAIL_GENERATOR_H

#include "digest.h"

#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

/// For state of which a program and its shared libraries must have one copy.
#define VACUITY_DETAIL_EXPORT __attribute__((visibility("default")))

namespace vacuity {
namespace detail {

class Generator {
public:
  explicit Generator(std::string Name) : Title(std::move(Name)) {}
  Generator(const Generator &) = delete;
  Generator &operator=(const Generator &) = delete;
  virtual ~Generator() = default;

  const std::string &name() const { return Title; }

  /// Reads the state, and does not disturb it.
  virtual Digest read() = 0;

  /// Whether drawing alone leads from the last state read but one to the last.
  /// A loop that draws until it gets a six ends in one state from many starts.
  virtual bool wasOnlyDrawnFrom() const = 0;

private:
  std::string Title;
};

template <typename Engine> class EngineGenerator final : public Generator {
public:
  /// 'Reader' gives the engine as it is now, or null if that cannot be known.
  EngineGenerator(std::string Name, std::function<const Engine *()> Reader)
      : Generator(std::move(Name)), Current(std::move(Reader)) {}

  Digest read() override {
    const Engine *Now = Current();
    if (!Now)
      return Unreadable;
    Moved = !Last || !(*Last == *Now);
    if (Moved) {
      Previous.swap(Last);
      if (Last)
        *Last = *Now;
      else
        Last = std::make_shared<Engine>(*Now);
      LastDigest = digestOf(*Now);
    }
    return LastDigest;
  }

  bool wasOnlyDrawnFrom() const override {
    if (!Moved || !Previous)
      return true;
    constexpr long MaxDraws = 1L << 20;
    Engine Copy(*Previous);
    for (long Draws = 0; Draws < MaxDraws; ++Draws) {
      (void)Copy();
      if (Copy == *Last)
        return true;
    }
    return false;
  }

private:
  std::function<const Engine *()> Current;
  std::shared_ptr<Engine> Previous{};
  std::shared_ptr<Engine> Last{};
  Digest LastDigest = Unreadable;
  bool Moved = false;
};

class EngineList {
public:
  void add(const void *Address, std::shared_ptr<Generator> Engine) {
    const std::lock_guard<std::mutex> Lock(Mutex);
    for (const Entry &Known : Entries)
      if (Known.first == Address)
        return;
    Entries.emplace_back(Address, std::move(Engine));
  }

  /// \returns null past the end.
  std::shared_ptr<Generator> at(std::size_t Index) {
    const std::lock_guard<std::mutex> Lock(Mutex);
    return Index < Entries.size() ? Entries[Index].second : nullptr;
  }

private:
  using Entry = std::pair<const void *, std::shared_ptr<Generator>>;
  std::mutex Mutex{};
  std::vector<Entry> Entries{};
};

VACUITY_DETAIL_EXPORT inline EngineList &userEngines() {
  static EngineList List;
  return List;
}

} // namespace detail
} // namespace vacuity

#endif // VACUITY_DETAIL_GENERATOR_H
