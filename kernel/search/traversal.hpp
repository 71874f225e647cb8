// A traversal walks a stretch of the tree in order. It can pause, and any thread can resume it.
#pragma once

#include "search/model.hpp"
#include "search/solution_screen.hpp"
#include "search/walk.hpp"

#include <map>
#include <optional>
#include <utility>

namespace pittari::inline PITTARI_VARIANT {

// A cursor stands for the rest of the subtree under path[0..floor), from the node at the end of
// `path` onwards.
struct Cursor {
  std::vector<int> path;
  int floor = 0;
};

// A quota says when to pause. A listing never passes its number of nodes.
struct Quota {
  double seconds;
  std::uint64_t nodes;
  std::size_t solutions; // This many are listed. With 0, they are counted and none is listed.
};

class Traversal final : public Walk {
public:
  Traversal(Cursor start, Quota quota, std::span<const Cost> weights, Poller& poller)
      : Walk(poller), start_(std::move(start)), quota_(quota), weights_(weights),
        deadline_(quota.seconds) {
    guided_depth_ = static_cast<int>(start_.path.size());
    recording_ = quota.solutions > 0 || !weights.empty();
    schedule_check();
  }

  // Solutions that a screen rejects are counted, and not listed.
  void set_screens(std::vector<SolutionScreen*> screens) { screens_ = std::move(screens); }

  using Walk::only_counts;
  [[nodiscard]] bool only_counts() const override { return !recording_; }

  void open(int /*depth*/, int /*children*/, bool /*solved*/) override {}

  bool admits(int depth, int option) override {
    const int wanted = start_.path[depth];
    if (option < wanted || (option > wanted && depth < start_.floor)) return false;
    if (option == wanted && depth + 1 < guided_depth_) {
      --nodes_; // The node was counted before the pause.
    } else if (guided_depth_ > 0) {
      arrive();
    }
    return true;
  }

  void postpone(int depth) override {
    if (depth >= start_.floor) rest_.floor = depth;
  }

  std::vector<std::vector<int>>& solutions() { return solutions_; }
  // A count with weights says how many solutions have each sum, leaving out the forced options.
  std::map<Cost, std::uint64_t>& by_weight() { return by_weight_; }
  [[nodiscard]] std::optional<Cursor> rest() const {
    return paused_ ? std::optional(rest_) : std::nullopt;
  }

private:
  // The way back to the cursor is repeated work, so a long one buys a long turn.
  void arrive() {
    constexpr double turn_per_replay = 8;
    const double replay = poller_.poll();
    deadline_ = std::max(replay + quota_.seconds, replay * turn_per_replay);
    guided_depth_ = 0;
    schedule_check();
  }

  // Each node takes some work, so the next check comes no later than the quota of nodes.
  void schedule_check() {
    const std::uint64_t left = quota_.nodes - std::min(nodes_, quota_.nodes);
    work_left_ = static_cast<int>(std::min<std::uint64_t>(work_per_check, left));
  }

  bool may_continue(int depth) override {
    const double now = poller_.poll();
    schedule_check();
    if (guided_depth_ > 0) return true;
    if (!full() && (nodes_ <= 1 || (now < deadline_ && nodes_ <= quota_.nodes))) return true;
    --nodes_; // The next turn starts with this node.
    paused_ = true;
    rest_ = {.path = {path_.begin(), path_.begin() + depth + 1}, .floor = depth + 1};
    return false;
  }

  void record(int depth) override {
    if (quota_.solutions == 0) {
      Cost weight = 0;
      for (int above = 0; above < depth; ++above) weight += weights_[path_[above]];
      ++by_weight_[weight];
      return;
    }
    for (SolutionScreen* const screen : screens_) {
      work_left_ -= work_per_screening;
      if (!screen->keeps(std::span(path_).first(depth), poller_)) return;
    }
    solutions_.emplace_back(path_.begin(), path_.begin() + depth);
    if (full()) work_left_ = -1;
  }

  [[nodiscard]] bool full() const {
    return quota_.solutions > 0 && solutions_.size() >= quota_.solutions;
  }

  static constexpr int work_per_screening = 64;
  std::vector<SolutionScreen*> screens_;
  Cursor start_, rest_;
  Quota quota_;
  std::span<const Cost> weights_;
  std::map<Cost, std::uint64_t> by_weight_;
  double deadline_;
  std::vector<std::vector<int>> solutions_;
};

} // namespace pittari::inline PITTARI_VARIANT
