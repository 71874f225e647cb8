// A model is a cover problem, indexed both ways. It is immutable, so threads share it.
#pragma once

#include <bit>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

namespace pittari::inline PITTARI_VARIANT {

using Cost = std::int64_t;

struct Item {
  int least = 0;
  int most = 0;
  int largest_amount = 1; // No option takes more of the item than this.
  int colours = 0;        // This is the item's highest colour.

  [[nodiscard]] bool single_use() const { return most == 1 && largest_amount == 1 && colours == 0; }
  [[nodiscard]] bool exact() const { return single_use() && least == 1; }
  [[nodiscard]] bool at_least_once() const {
    return least == 1 && most == std::numeric_limits<int>::max();
  }
  // In a bit matrix, a coloured item has two columns for each bit of its colours.
  [[nodiscard]] int columns() const {
    return colours == 0 ? 1 : 2 * static_cast<int>(std::bit_width((colours - 1U) | 1U));
  }
};

struct Use {
  int item;
  int amount;
  // Colours count from 1, and 0 is none. Any number of options may share an item in one colour.
  int colour;
};

// Option k is entries[starts[k]..starts[k+1]). An item listed n times in it is used n times.
struct Arrays {
  std::span<const int> least, most, starts, entries;
  std::span<const int> colours; // If there are any, each entry has one.
  std::span<const Cost> costs;  // If there are any, each option has one, and they rise.
  // If there are any, each option has one, and a count is split by their sums.
  std::span<const Cost> weights;
};

class Model {
public:
  static constexpr int no_cardinality_item = -1;

  Model(const Arrays& arrays, bool in_order, int cardinality_item);

  [[nodiscard]] int item_count() const { return static_cast<int>(items_.size()); }
  [[nodiscard]] int option_count() const { return static_cast<int>(use_starts_.size()) - 1; }
  [[nodiscard]] std::size_t use_count() const { return uses_.size(); }
  [[nodiscard]] const Item& item(int index) const { return items_[index]; }
  [[nodiscard]] std::span<const Use> uses(int option) const {
    return {uses_.data() + use_starts_[option], uses_.data() + use_starts_[option + 1]};
  }
  // Returns the options that hold an item, in rising order.
  [[nodiscard]] std::span<const int> holders(int item) const {
    return {holders_.data() + holder_starts_[item], holders_.data() + holder_starts_[item + 1]};
  }
  [[nodiscard]] int amount(int option, int item) const {
    if (items_[item].largest_amount == 1) return 1;
    for (const Use& use : uses(option))
      if (use.item == item) return use.amount;
    return 0;
  }
  // Returns the colour that each of `holders(item)` gives a coloured item.
  [[nodiscard]] const int* holder_colours(int item) const {
    return &holder_colours_[holder_starts_[item]];
  }
  [[nodiscard]] bool has_repeats() const { return has_repeats_; }
  [[nodiscard]] bool priced() const { return !costs_.empty(); }
  [[nodiscard]] Cost cost(int option) const { return priced() ? costs_[option] : 0; }
  [[nodiscard]] std::span<const Cost> weights() const { return weights_; }
  // If this is true, a node branches on the first item that is still needed, not the tightest.
  [[nodiscard]] bool in_order() const { return in_order_; }
  // Every option holds this counted item if it holds an item that is needed at least once.
  [[nodiscard]] int cardinality_item() const { return cardinality_item_; }
  // In a shallow model each choice uses up an item, so no search is deeper than there are items.
  [[nodiscard]] bool shallow() const { return shallow_; }

private:
  void merge_repeats(const Arrays& arrays);
  void drop_idle_items();
  bool release_implied_items();
  void index_holders();

  std::vector<Item> items_;
  std::vector<Use> uses_;
  std::vector<int> use_starts_, holders_, holder_starts_, holder_colours_;
  std::vector<Cost> costs_, weights_;
  bool in_order_;
  int cardinality_item_;
  bool shallow_ = true;
  bool has_repeats_ = false;
};

// A balance says how much of an item must still be used, and how much may.
struct Balance {
  int need;
  int room;

  void take(int amount) {
    need -= amount;
    room -= amount;
  }
  [[nodiscard]] int fewest_options(int largest_amount) const {
    return largest_amount == 1 ? need : (need - 1) / largest_amount + 1;
  }
  // Returns how many of `live` options could be the first that a solution takes. A degree of 0 is a
  // dead end.
  [[nodiscard]] int degree(int live, int largest_amount) const {
    const int fewest = fewest_options(largest_amount);
    return live < fewest ? 0 : live - fewest + 1;
  }
};

// A job is a sub-problem. Its solutions hold every forced option and no barred one, and cost no
// more than the budget.
struct Job {
  std::vector<int> forced, barred;
  Cost budget;
};

} // namespace pittari::inline PITTARI_VARIANT
