// The sparse state is a node of the search as a sparse set of live options, with counts. A step
// costs in proportion to the options that it rules out, and not to the size of the problem.
#pragma once

#include "search/model.hpp"

#include <cstdint>
#include <span>
#include <vector>

namespace pittari::inline PITTARI_VARIANT {

class SparseState {
public:
  static constexpr int no_item = -1, dead_end = -2;

  explicit SparseState(const Model& model);

  // Forces and bars the job's options. Returns false if they contradict each other.
  bool assume(const Job& job);

  [[nodiscard]] bool is_live(int option) const { return position_[option] < live_; }
  [[nodiscard]] std::span<const int> live_options() const { return std::span(order_).first(live_); }
  [[nodiscard]] int live_holders(int item) const { return live_holders_[item]; }
  // Returns how many columns a bit matrix of the live options would have.
  [[nodiscard]] int open_columns() const { return open_columns_; }
  std::vector<Balance>& balances() { return balances_; }

  [[nodiscard]] Cost budget() const { return budget_; }

  void bar(int option);
  // Revives the options that were barred since `mark()` returned this value.
  void restore(int mark);
  [[nodiscard]] int mark() const { return live_; }

  // Uses a barred option's items, and bars what no longer fits. Returns false if it overfills an
  // item.
  bool take(int option);
  void give_back(int option);

  // Returns the item to branch on, no_item at a solution, or dead_end.
  int branch();

  // Says whether some item is held by every live option, and has room for just one.
  [[nodiscard]] bool allows_one_more() const;
  // Says whether an option would fill an item that every live option holds.
  [[nodiscard]] bool is_last_choice(int option) const;
  // Says whether the item is the only need, and any one live option, and no more, would meet it.
  [[nodiscard]] bool any_option_completes(int item) const;
  [[nodiscard]] int needed_items() const;
  // Says whether an option fits, and meets the needs of so many items.
  [[nodiscard]] bool completes(int option, int needed) const;

private:
  void bar_unaffordable();
  [[nodiscard]] bool exceeds_cardinality() const;
  void touch(int item) { stale_[item >> block_shift_] = 1; }
  [[nodiscard]] std::uint64_t key(int item) const;

  const Model& model_;
  // The live options are the first `live_` of `order_`; the rest lie in the order to undo them.
  std::vector<int> order_, position_;
  int live_;
  std::vector<int> live_holders_;
  std::vector<Balance> balances_;
  std::vector<int> columns_; // Each item takes this many columns.
  int open_columns_ = 0;
  Cost budget_ = 0;
  int affordable_; // No option from this one on is live.
  // Each block of about sqrt(items) items keeps its least key, so that a node need not scan them
  // all.
  int block_shift_;
  std::vector<std::uint64_t> block_keys_;
  std::vector<int> stale_;
};

} // namespace pittari::inline PITTARI_VARIANT
