// An executor shares numbered tasks among threads, and keeps them within their effort and memory.
#pragma once

#include "support/poller.hpp"
#include "support/threads.hpp"
#include "sweep/memory_budget.hpp"

#include <algorithm>
#include <exception>

namespace pittari::inline PITTARI_VARIANT::meet {

// This is thrown when the work is on course to need more effort than it was given, or when a count
// is too large for its bits.
struct TooDear : std::exception {};

inline Word checked_sum(Word first, Word second) {
  if (first + second < first) throw TooDear();
  return first + second;
}

class Executor {
public:
  Executor(int threads, double effort, std::size_t bytes, Poller& poller)
      : memory(bytes), threads_(threads), allowed_(effort), poller_(poller) {}

  [[nodiscard]] int threads() const { return threads_; }

  // Effort is counted in steps of about a nanosecond.
  void charge(std::uint64_t steps) { spent_ += steps; }
  [[nodiscard]] double spent() const { return static_cast<double>(spent_); }
  // Notes that about so many steps are still to come.
  void expect(double steps) {
    expected_ = spent() + steps;
    check();
  }
  void check() {
    if (std::max(expected_, spent()) > allowed_) throw TooDear();
    poll();
  }
  [[nodiscard]] double share_done() const {
    return spent() / std::max(expected_, 1.01 * spent() + 1);
  }
  // Only the thread that made the executor may call this.
  void poll() { poller_.poll(); }

  // Calls `work(thread, task)` for each task. A failure on any thread ends them all.
  template <class Work> void share(std::size_t tasks, const Work& work) {
    share_tasks(threads_, tasks, [&](int thread, std::size_t task) {
      work(thread, task);
      if (thread == 0) poll();
    });
  }

  MemoryBudget memory;

private:
  int threads_;
  double allowed_, expected_ = 0;
  std::atomic<std::uint64_t> spent_ = 0;
  Poller& poller_;
};

} // namespace pittari::inline PITTARI_VARIANT::meet
