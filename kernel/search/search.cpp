#include "search/search.hpp"

#include "search/dense_search.hpp"
#include "search/handover.hpp"
#include "search/sparse_state.hpp"

#include <algorithm>

namespace pittari::inline PITTARI_VARIANT {

namespace {

// The sparse search is Algorithm X on lists. It keeps its own stack, since a large problem can be
// millions of choices deep.
class SparseSearch {
public:
  SparseSearch(const Model& model, Walk& walk, Thresholds thresholds)
      : model_(model), walk_(walk), state_(model), dense_(model, state_.balances()),
        dense_columns_(std::min(thresholds.dense_columns, BitMatrix::max_columns / 2)),
        has_long_options_(model.use_count() >= long_option * model.option_count()) {
    if (thresholds.bitsliced_nodes > 0 && walk.only_counts() && model.shallow())
      handover_ = std::make_unique<Handover>(model, state_, walk, thresholds.bitsliced_nodes);
  }

  void run(const Job& job) {
    if (!state_.assume(job)) return;
    visit(Handover::unknown);
    while (!nodes_.empty() && !walk_.paused()) advance(nodes_.back());
    if (!walk_.paused()) return;
    for (int depth = static_cast<int>(nodes_.size()) - 1; depth >= 0; --depth)
      if (nodes_[depth].children_left > 0) walk_.postpone(depth);
  }

private:
  static constexpr int none = -1;
  static constexpr int work_per_node = 16;
  // On lists, a choice costs the entries of all the options that it bars. From about this many
  // items in an option, that is more than even the widest bit columns cost.
  static constexpr std::size_t long_option = 10;
  static constexpr double top_nodes = 300;

  struct Node {
    int item;
    int children_left;
    bool guided;
    double expected;   // About this many nodes lie under each child.
    double breadth;    // The numbers of children on the path, and here, multiply to this.
    int needed;        // If every child is a leaf, so many items are still needed.
    int next = 0;      // The next child is looked for from here.
    int chosen = none; // This child is being searched.
    int mark = 0;      // This mark restores the state before that choice.
  };

  void visit(double expected) {
    const int item = state_.branch();
    if (item == SparseState::dead_end) return;
    const int depth = static_cast<int>(nodes_.size());
    const int live = static_cast<int>(state_.live_options().size());
    const int most_live = model_.shallow() ? BitMatrix::max_options : DenseSearch::max_depth;
    const bool solved = item == SparseState::no_item;
    const bool guided = walk_.guided(depth);
    if (!solved && walk_.only_counts(depth) && state_.any_option_completes(item))
      return walk_.add_subtree(live, live);
    if (state_.open_columns() <= dense_columns_ && live <= most_live) {
      const auto way =
          handover_ && !solved ? handover_->choose(guided, expected) : Handover::Way::columns;
      if (way == Handover::Way::columns)
        dense_.run(state_.live_options(), state_.budget(), depth, walk_);
      if (way != Handover::Way::children) return;
    } else if (live <= most_live && suits_wide_columns()) {
      return dense_.run(state_.live_options(), state_.budget(), depth, walk_);
    }

    const int children = solved ? live : state_.live_holders(item);
    announce(depth, children, solved);
    const int needed = state_.allows_one_more() ? state_.needed_items() : none;
    if (needed != none && walk_.only_counts(depth)) {
      const auto completes = [&](int option) { return state_.completes(option, needed); };
      walk_.add_subtree(std::ranges::count_if(state_.live_options(), completes), children);
      return;
    }
    walk_.reserve(depth + 1);
    if (expected != Handover::unknown) expected /= std::max(1, children);
    nodes_.push_back({.item = item,
                      .children_left = children,
                      .guided = guided,
                      .expected = expected,
                      .breadth = breadth() * children,
                      .needed = needed});
  }

  [[nodiscard]] double breadth() const { return nodes_.empty() ? 1 : nodes_.back().breadth; }

  // Bit columns never hand over to the bit-sliced counter. So a count stays on lists at the top of
  // its tree, where a few choices may leave something narrow enough for that.
  [[nodiscard]] bool suits_wide_columns() const {
    return has_long_options_ && state_.open_columns() <= 2 * dense_columns_ &&
           (!handover_ || breadth() > top_nodes);
  }

  void announce(int depth, int children, bool solved) {
    if (walk_.guided(depth)) {
      walk_.open(depth, children, solved);
    } else if (solved) {
      walk_.found(depth);
    }
  }

  int next_child(Node& node) const {
    while (true) {
      const int at = node.next++;
      const int option = node.item == SparseState::no_item ? at : model_.holders(node.item)[at];
      if (state_.is_live(option)) return option;
    }
  }

  // Leaves the node's current child and enters the next. The parent's `restore` undoes the bars.
  void advance(Node& node) {
    if (node.chosen != none) {
      state_.give_back(std::exchange(node.chosen, none));
      state_.restore(node.mark);
    }
    if (node.children_left == 0) return nodes_.pop_back();
    --node.children_left;
    const int depth = static_cast<int>(nodes_.size()) - 1;
    const int option = next_child(node);
    state_.bar(option);
    if (node.guided && !walk_.admits(depth, option)) return;
    if (!walk_.step(depth, option, work_per_node + last_work_)) return;
    if (node.needed != none || state_.is_last_choice(option)) {
      // Taking the last option would bar all the others, which is far dearer than judging it.
      last_work_ = 0;
      const int needed = node.needed != none ? node.needed : state_.needed_items();
      if (state_.completes(option, needed)) announce(depth + 1, 0, true);
      return;
    }
    walk_.note_sparse_node();
    node.chosen = option;
    node.mark = state_.mark();
    const bool fits = state_.take(option);
    last_work_ = (node.mark - state_.mark()) / 4;
    if (fits) visit(node.expected);
  }

  const Model& model_;
  Walk& walk_;
  SparseState state_;
  DenseSearch dense_;
  std::unique_ptr<Handover> handover_;
  int dense_columns_;
  bool has_long_options_;
  int last_work_ = 0;
  std::vector<Node> nodes_;
};

} // namespace

void search(const Model& model, const Job& job, Walk& walk, Thresholds thresholds) {
  SparseSearch(model, walk, thresholds).run(job);
}

std::optional<double> bitsliced_size(const Model& model, const Job& job, std::uint64_t seed) {
  if (!model.shallow()) return std::nullopt;
  SparseState state(model);
  const int item = state.assume(job) ? state.branch() : SparseState::dead_end;
  if (item == SparseState::dead_end) return 0;
  PackedCover cover;
  if (item == SparseState::no_item || !cover.pack(model, state.live_options(), state.balances()))
    return std::nullopt;
  BitslicedCounter counter(cover);
  counter.prepare();
  return counter.estimate(seed);
}

} // namespace pittari::inline PITTARI_VARIANT
