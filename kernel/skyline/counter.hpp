// This counts the packings of an `ExactSkyline`, depth first, with a memo of its subtrees.
//
// Work is a list of paths from the root, each of which stands for its subtree. Several threads may
// count at once. Each borrows a memo, which lasts from turn to turn.
#pragma once

#include "skyline/bricks.hpp"
#include "support/poller.hpp"

#include <memory>
#include <mutex>
#include <tuple>

namespace pittari::inline PITTARI_VARIANT::skyline {

class Counter {
public:
  // A move is the number of a pose times 256, plus the start of the valley that it lies in.
  using Path = std::vector<int>;
  using Paths = std::vector<Path>;

  // Returns nothing if there are too many bricks, or a side is too long. Each thread's memo may
  // take so many bytes. The bricks must have exact copies, and the area of the rectangle.
  static std::unique_ptr<Counter> of(const Bricks& bricks, std::size_t memory);

  Counter(Bricks bricks, std::size_t memory);
  Counter(const Counter&) = delete;
  Counter& operator=(const Counter&) = delete;
  ~Counter();

  // Works for so many seconds or nodes. Returns the packings, the nodes, and the paths left.
  // The nodes that it returns include those that the memo spared, as do those of `probe`.
  std::tuple<std::uint64_t, double, Paths> count(const Paths& paths, double seconds,
                                                 std::uint64_t nodes, Poller& poller);
  // Returns the children of the paths. A whole packing stands for itself.
  Paths branch(const Paths& paths);
  // Estimates the nodes and the packings. Between those it returns the nodes that it visited.
  std::tuple<double, std::uint64_t, double> probe(const Paths& paths, std::uint64_t seed);

private:
  class Worker;
  template <class Work> auto with_worker(const Work& work);

  Bricks bricks_;
  std::size_t memory_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<Worker>> idle_;
};

} // namespace pittari::inline PITTARI_VARIANT::skyline
