// This is the exhaustive search of a space such as a `Skyline`. It can pause at any node.
#pragma once

#include "skyline/memo.hpp"

#include <algorithm>
#include <optional>

namespace pittari::inline PITTARI_VARIANT::skyline {

template <class Space> class DepthFirst {
public:
  DepthFirst(Space& space, std::size_t memory)
      : space_(space), dead_ends_(memory), path_{{space.root(true)}},
        depth_(space.open(path_[0].state) ? 0 : -1) {}

  [[nodiscard]] bool exhausted() const { return depth_ < 0; }

  // Goes on until the next packing, or until the space's count of work reaches `until`.
  std::optional<Packing> advance(std::int64_t until) {
    while (depth_ >= 0 && space_.work < until) {
      if (depth_ + 1 == std::ssize(path_)) path_.emplace_back();
      Node& node = path_[depth_];
      Node& child = path_[depth_ + 1];
      if (!space_.next(node.state, child.state)) {
        if (!space_.skip(node.state, true)) leave(node);
      } else if (child.state.stock.complete()) {
        fruitful_ = depth_;
        return traced();
      } else if (space_.open(child.state)) {
        enter(child);
      }
    }
    return std::nullopt;
  }

private:
  struct DeadEnd {};
  struct Node {
    typename Space::State state;
    Key key{};
    std::int64_t began = 0;
  };
  static constexpr std::int64_t least_work_to_remember = 1000;

  void enter(Node& node) {
    if constexpr (requires { space_.key(node.state); }) node.key = space_.key(node.state);
    node.began = space_.work;
    if (dead_ends_.find(node.key) == nullptr) ++depth_;
  }

  void leave(const Node& node) {
    if (depth_ > fruitful_ && space_.work - node.began > least_work_to_remember)
      dead_ends_.add(node.key, {});
    --depth_;
    fruitful_ = std::min(fruitful_, depth_);
  }

  [[nodiscard]] Packing traced() const {
    Packing packing;
    for (int i = 1; i <= depth_ + 1; ++i)
      if (path_[i].state.last != no_placement) packing.push_back(path_[i].state.last);
    return packing;
  }

  Space& space_;
  Memo<DeadEnd> dead_ends_;
  std::vector<Node> path_;
  int depth_;
  int fruitful_ = 0; // The nodes down to this depth have led to a packing.
};

} // namespace pittari::inline PITTARI_VARIANT::skyline
