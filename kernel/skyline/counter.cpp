#include "skyline/counter.hpp"

#include "skyline/exact_skyline.hpp"
#include "support/rng.hpp"

#include <optional>
#include <stdexcept>

namespace pittari::inline PITTARI_VARIANT::skyline {

class Counter::Worker {
public:
  using State = ExactSkyline::State;

  Worker(const Bricks& bricks, std::size_t memory) : tree_(bricks), memo_(memory) {}

  auto count(const Paths& paths, double seconds, std::uint64_t nodes, Poller& poller) {
    turn_ = {&poller, seconds, nodes};
    for (const Path& path : paths) {
      if (turn_.is_over) {
        turn_.left.push_back(path);
      } else if (const auto state = reached(path)) {
        std::ranges::copy(path, path_.begin());
        visit(*state, static_cast<int>(path.size()));
      }
    }
    return std::tuple(turn_.found, turn_.spared + static_cast<double>(turn_.visited),
                      std::move(turn_.left));
  }

  Paths branch(const Paths& paths) {
    Paths children;
    for (const Path& path : paths) {
      const auto state = reached(path);
      if (!state) continue;
      if (ExactSkyline::is_full(*state)) children.push_back(path);
      each_child(*state,
                 [&](const State&, int move) { children.emplace_back(path).push_back(move); });
    }
    return children;
  }

  // Single descents nearly all die early, so this keeps an even sample of each level.
  auto probe(const Paths& paths, std::uint64_t seed) {
    constexpr int width = 512;
    Rng rng(seed);
    std::vector<State> level;
    for (const Path& path : paths)
      if (const auto state = reached(path)) level.push_back(*state);
    double nodes = 0;
    double found = 0;
    std::uint64_t visited = 0;
    for (double each = 1; !level.empty();) {
      const int size = static_cast<int>(level.size());
      const int kept = std::min(size, width);
      nodes += each * size;
      each *= static_cast<double>(size) / kept;
      visited += kept;
      std::vector<State> next;
      for (int i = 0; i < kept; ++i) {
        const State& state = level[(std::int64_t{i} * size + rng.below(size)) / kept];
        if (ExactSkyline::is_full(state)) found += each * state.weight;
        each_child(state, [&](const State& child, int) { next.push_back(child); });
      }
      level = std::move(next);
    }
    return std::tuple(nodes, visited, found);
  }

private:
  struct Subtree {
    std::uint64_t found; // This leaves out the weight of its root.
    double nodes;
  };
  struct Turn {
    Poller* poller = nullptr;
    double seconds = 0;
    std::uint64_t most_nodes = 0, visited = 0, found = 0;
    double spared = 0;
    bool is_over = false;
    Paths left;
  };
  static constexpr int starts = 256;
  static constexpr std::uint64_t nodes_per_poll = 4096, least_nodes_to_remember = 8;
  // A turn ends soon after it has found so many, so no sum overflows.
  static constexpr std::uint64_t most_found = std::uint64_t{1} << 58;

  // Follows a path. It may come from a file, so each move is checked.
  std::optional<State> reached(const Path& path) {
    State state = tree_.root();
    for (const int move : path) {
      const int pose = move / starts;
      if (move < 0 || pose >= ExactSkyline::most_poses ||
          !ExactSkyline::move_to_valley(state, move % starts) ||
          (tree_.fitting(state) & bit(pose)) == 0)
        throw std::invalid_argument("a path does not belong to these bricks");
      State child{};
      if (!tree_.place(state, pose, child)) return std::nullopt;
      state = child;
    }
    return state;
  }

  template <class Visit> void each_child(const State& state, const Visit& visit) {
    State child;
    for (Word rest = state.tries; rest != 0; rest = without_lowest(rest))
      if (tree_.place(state, lowest(rest), child))
        visit(child, lowest(rest) * starts + state.runs[state.valley].start);
  }

  void visit(const State& state, int depth) {
    if (turn_.is_over) {
      turn_.left.emplace_back(path_.begin(), path_.begin() + depth);
      return;
    }
    const std::uint64_t visited = turn_.visited++;
    turn_.is_over = turn_.visited >= turn_.most_nodes || turn_.found >= most_found ||
                    (turn_.visited % nodes_per_poll == 0 && turn_.poller->poll() >= turn_.seconds);
    if (ExactSkyline::is_full(state)) {
      turn_.found += state.weight;
      return;
    }
    const Key key = ExactSkyline::key(state);
    if (const Subtree* known = memo_.find(key)) {
      turn_.found += known->found * state.weight;
      turn_.spared += known->nodes - 1;
      return;
    }
    const std::uint64_t found = turn_.found;
    const double spared = turn_.spared;
    each_child(state, [&](const State& child, int move) {
      path_[depth] = move;
      visit(child, depth + 1);
    });
    const std::uint64_t nodes = turn_.visited - visited;
    if (nodes >= least_nodes_to_remember && !turn_.is_over && turn_.found < most_found)
      memo_.add(key, {(turn_.found - found) / state.weight,
                      static_cast<double>(nodes) + (turn_.spared - spared)});
  }

  ExactSkyline tree_;
  Memo<Subtree> memo_;
  std::array<int, ExactSkyline::most_bricks> path_{};
  Turn turn_;
};

std::unique_ptr<Counter> Counter::of(const Bricks& bricks, std::size_t memory) {
  if (std::ranges::max(bricks.sides) > ExactSkyline::longest ||
      most_bricks(bricks) > ExactSkyline::most_bricks ||
      poses_of(bricks).size() > ExactSkyline::most_poses)
    return nullptr;
  return std::make_unique<Counter>(bricks, memory);
}

Counter::Counter(Bricks bricks, std::size_t memory) : bricks_(std::move(bricks)), memory_(memory) {}
Counter::~Counter() = default;

template <class Work> auto Counter::with_worker(const Work& work) {
  std::unique_lock lock(mutex_);
  if (idle_.empty()) idle_.push_back(std::make_unique<Worker>(bricks_, memory_));
  std::unique_ptr<Worker> worker = std::move(idle_.back());
  idle_.pop_back();
  lock.unlock();
  auto result = work(*worker);
  lock.lock();
  idle_.push_back(std::move(worker));
  return result;
}

std::tuple<std::uint64_t, double, Counter::Paths>
Counter::count(const Paths& paths, double seconds, std::uint64_t nodes, Poller& poller) {
  return with_worker([&](Worker& worker) { return worker.count(paths, seconds, nodes, poller); });
}

Counter::Paths Counter::branch(const Paths& paths) {
  return with_worker([&](Worker& worker) { return worker.branch(paths); });
}

std::tuple<double, std::uint64_t, double> Counter::probe(const Paths& paths, std::uint64_t seed) {
  return with_worker([&](Worker& worker) { return worker.probe(paths, seed); });
}

} // namespace pittari::inline PITTARI_VARIANT::skyline
