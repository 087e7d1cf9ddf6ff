// The process's one record of seed calls, and the lock that guards it.

#ifndef VACUITY_DETAIL_OBSERVER_H
#define VACUITY_DETAIL_OBSERVER_H

#include "generator.h"
#include "seed_trace.h"

#include <atomic>
#include <mutex>

namespace vacuity {
namespace detail {

/// Constant-initialised, since a library may seed before any constructor runs.
struct Observer {
  /// Set when the watch is off, and in a forked child, where another thread of
  /// the parent may have held the lock.
  std::atomic<bool> Stopped{false};
  std::mutex Mutex{};
  SeedTrace Random{};
  SeedTrace Rand48{};
};

VACUITY_DETAIL_EXPORT inline Observer &observer() {
  static Observer Instance;
  return Instance;
}

/// Holds the observer's lock, unless it is stopped or this thread has the lock
/// already. The second happens where a program and its library both contain
/// the watch, and one passes a call on to the other.
class ObserverLock {
public:
  ObserverLock() : Held(!observer().Stopped && !heldByThisThread()) {
    if (Held) {
      heldByThisThread() = true;
      observer().Mutex.lock();
    }
  }
  ObserverLock(const ObserverLock &) = delete;
  ObserverLock &operator=(const ObserverLock &) = delete;

  ~ObserverLock() {
    if (Held) {
      observer().Mutex.unlock();
      heldByThisThread() = false;
    }
  }

  explicit operator bool() const { return Held; }

private:
  VACUITY_DETAIL_EXPORT static bool &heldByThisThread() {
    static thread_local bool Flag = false;
    return Flag;
  }

  bool Held;
};

} // namespace detail
} // namespace vacuity

#endif // VACUITY_DETAIL_OBSERVER_H
