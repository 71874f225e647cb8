// This is a beam search of a `Skyline` or a `HeightMap`. It finds packings, and proves nothing.
//
// A level holds the best states with so many bricks. A good state has used large bricks, has a
// smooth top and has wasted little. Each pass weighs those anew, and is wider than the last.
#pragma once

#include "skyline/bricks.hpp"
#include "support/rng.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>

namespace pittari::inline PITTARI_VARIANT::skyline {

template <class Space> class Beam {
public:
  Beam(Space& space, const Bricks& bricks, std::size_t memory) : space_(space), bricks_(bricks) {
    const std::size_t each = 4 * space.bytes() + most_bricks(bricks) * sizeof(Link);
    widest_ = std::max<std::size_t>(1, memory / each);
  }

  // Goes on until a packing is found, or until the space's count of work reaches `until`.
  std::optional<Packing> advance(std::int64_t until) {
    while (space_.work < until) {
      if (done_ < size_) {
        if (!expand()) continue;
        Packing packing = traced();
        done_ = size_; // The rest of this level would give much the same.
        spots_ = 0;
        return packing;
      } else if (entries_.empty()) {
        start_pass();
      } else {
        descend();
      }
    }
    return std::nullopt;
  }

private:
  struct Node {
    typename Space::State state;
    std::int64_t worth = 0; // This is the sum for the bricks used.
    int parent = 0;
  };
  struct Link {
    Placement placement;
    int parent;
  };
  // Equal states have equal costs and hashes, so sorting brings them together.
  struct Entry {
    std::int64_t cost;
    std::uint32_t hash;
    int slot;
    auto operator<=>(const Entry&) const = default;
  };
  static constexpr std::size_t varied_width = 32; // With a seed, narrower passes favour any brick.
  static constexpr std::int64_t no_cutoff = std::numeric_limits<std::int64_t>::max();

  // Returns a random number between two powers of two.
  double between(int low, int high) {
    constexpr int parts = 64;
    const int power = low + rng_.below(high - low);
    return std::ldexp(1 + static_cast<double>(rng_.below(parts)) / parts, power);
  }

  // The costs are in units of the worth of an average brick, which are whole numbers so that equal
  // states cost exactly the same.
  void choose_costs() {
    constexpr double unit = 1 << 16;
    double volumes = 0;
    double count = 0;
    for (const Kind& kind : bricks_.kinds) {
      volumes += static_cast<double>(kind.most) * volume(kind.poses[0]);
      count += kind.most;
    }
    const double average = volumes / count;
    const int roots = rng_.below(3);
    worths_.clear();
    for (const Kind& kind : bricks_.kinds) {
      double worth = volume(kind.poses[0]) / average;
      for (int i = 0; i < roots; ++i) worth = 2 * std::sqrt(worth);
      if (bricks_.seed != 0 && width_ < varied_width) worth *= between(-2, 2);
      worths_.push_back(std::llround(unit * worth));
    }
    step_cost_ = std::llround(unit * (bricks_.most_waste > 0 ? between(-4, 1) : between(-1, 1)));
    waste_cost_ = std::llround(unit * between(-1, 2) / std::min(average, bricks_.most_waste + 1.0));
  }

  void start_pass() {
    space_.work += 500 + 20 * std::ssize(bricks_.kinds);
    width_ = std::min(widest_, width_ + width_ / 4 + 1);
    choose_costs();
    links_.clear();
    level_.resize(std::max<std::size_t>(1, level_.size()));
    level_[0] = {space_.root(false)};
    size_ = space_.open(level_[0].state) ? 1 : 0;
    done_ = 0;
  }

  // Makes the present node's children at one spot. Returns true if `child_` is a whole packing.
  bool expand() {
    constexpr int most_spots = 3;
    Node& node = level_[done_];
    bool fertile = false;
    while (space_.next(node.state, child_.state)) {
      if (child_.state.stock.complete()) return true;
      child_.worth = node.worth + worths_[child_.state.last.pose.kind];
      child_.parent = done_;
      fertile = true;
      offer();
    }
    if ((fertile && ++spots_ == most_spots) || !space_.skip(node.state, false)) {
      ++done_;
      spots_ = 0;
    }
    return false;
  }

  void offer() {
    const std::int64_t cost = step_cost_ * space_.steps(child_.state) -
                              waste_cost_ * child_.state.stock.waste - child_.worth;
    if (cost >= cutoff_ || !space_.open(child_.state)) return;
    space_.work += 350;
    if (free_.empty()) {
      free_.push_back(static_cast<int>(pool_.size()));
      pool_.emplace_back();
    }
    const std::uint64_t hash = mixed(space_.hash(child_.state), width_ + bricks_.seed);
    entries_.push_back({cost, static_cast<std::uint32_t>(hash), free_.back()});
    std::swap(pool_[free_.back()], child_);
    free_.pop_back();
    if (entries_.size() >= 2 * width_) keep_best();
  }

  void keep_best() {
    std::ranges::sort(entries_);
    std::size_t kept = 0;
    for (const Entry entry : entries_) {
      const bool repeated = kept > 0 && entries_[kept - 1].cost == entry.cost &&
                            entries_[kept - 1].hash == entry.hash;
      if (repeated || kept == width_)
        free_.push_back(entry.slot);
      else
        entries_[kept++] = entry;
    }
    entries_.resize(kept);
    if (kept == width_) cutoff_ = entries_.back().cost;
  }

  void descend() {
    keep_best();
    level_.resize(std::max(level_.size(), entries_.size()));
    std::vector<Link>& links = links_.emplace_back();
    links.reserve(entries_.size());
    size_ = done_ = 0;
    for (const Entry& entry : entries_) {
      Node& node = level_[size_++];
      std::swap(node, pool_[entry.slot]);
      links.push_back({node.state.last, node.parent});
      free_.push_back(entry.slot);
    }
    entries_.clear();
    cutoff_ = no_cutoff;
  }

  [[nodiscard]] Packing traced() const {
    Packing packing{child_.state.last};
    int index = done_;
    for (auto links = links_.rbegin(); links != links_.rend(); ++links) {
      packing.push_back((*links)[index].placement);
      index = (*links)[index].parent;
    }
    return packing;
  }

  Space& space_;
  const Bricks& bricks_;
  Rng rng_{bricks_.seed + 1};
  std::size_t width_ = 0, widest_;
  std::vector<std::int64_t> worths_;
  std::int64_t step_cost_ = 0, waste_cost_ = 0;
  std::vector<Node> level_; // The first `size_` count, and the first `done_` have been expanded.
  int size_ = 0, done_ = 0;
  int spots_ = 0; // The present node has had children at so many spots.
  std::vector<std::vector<Link>> links_;
  // The next level's candidates lie in a pool, so that their memory is used again.
  std::vector<Node> pool_;
  std::vector<int> free_;
  std::vector<Entry> entries_;
  std::int64_t cutoff_ = no_cutoff;
  Node child_;
};

} // namespace pittari::inline PITTARI_VARIANT::skyline
