#include "search/model.hpp"

#include <algorithm>
#include <numeric>
#include <stdexcept>
#include <utility>

namespace pittari::inline PITTARI_VARIANT {

namespace {

bool fit_together(const Arrays& arrays) {
  const auto one_each = [](auto values, std::size_t size) {
    return values.empty() || values.size() == size;
  };
  const auto starts = arrays.starts;
  return arrays.least.size() == arrays.most.size() && !starts.empty() && starts.front() == 0 &&
         std::ranges::is_sorted(starts) && std::cmp_equal(starts.back(), arrays.entries.size()) &&
         one_each(arrays.colours, arrays.entries.size()) &&
         one_each(arrays.weights, starts.size() - 1) && one_each(arrays.costs, starts.size() - 1) &&
         std::ranges::is_sorted(arrays.costs);
}

} // namespace

Model::Model(const Arrays& arrays, bool in_order, int cardinality_item)
    : costs_(arrays.costs.begin(), arrays.costs.end()),
      weights_(arrays.weights.begin(), arrays.weights.end()), in_order_(in_order),
      cardinality_item_(cardinality_item) {
  if (!fit_together(arrays) || cardinality_item < no_cardinality_item ||
      std::cmp_greater_equal(cardinality_item, arrays.least.size()))
    throw std::invalid_argument("the arrays of a cover problem do not fit together");
  for (std::size_t i = 0; i < arrays.least.size(); ++i)
    items_.push_back({.least = arrays.least[i], .most = arrays.most[i]});
  merge_repeats(arrays);
  drop_idle_items();
  index_holders();
  if (release_implied_items()) {
    drop_idle_items();
    index_holders();
  }
}

void Model::merge_repeats(const Arrays& arrays) {
  const auto starts = arrays.starts;
  const auto entries = arrays.entries;
  std::vector<int> last_use(items_.size(), -1);
  uses_.reserve(entries.size());
  use_starts_.push_back(0);
  for (std::size_t option = 0; option + 1 < starts.size(); ++option) {
    for (int at = starts[option]; at < starts[option + 1]; ++at) {
      const int item = entries[at];
      if (last_use.at(item) < use_starts_.back()) {
        last_use[item] = static_cast<int>(uses_.size());
        const int colour = arrays.colours.empty() ? 0 : arrays.colours[at];
        items_[item].colours = std::max(items_[item].colours, colour);
        uses_.push_back({.item = item, .amount = 0, .colour = colour});
      }
      const int amount = ++uses_[last_use[item]].amount;
      items_[item].largest_amount = std::max(items_[item].largest_amount, amount);
      has_repeats_ |= amount > 1;
    }
    use_starts_.push_back(static_cast<int>(uses_.size()));
  }
}

// An item that nothing needs, and that all its options together cannot overfill, rules out nothing.
void Model::drop_idle_items() {
  std::vector<std::int64_t> supply(items_.size());
  for (const Use& use : uses_) supply[use.item] += use.amount;
  int kept = 0;
  int at = 0;
  for (int option = 0; option < option_count(); ++option) {
    bool uses_up_an_item = false;
    for (; at < use_starts_[option + 1]; ++at) {
      const Item& item = items_[uses_[at].item];
      if (item.least == 0 && supply[uses_[at].item] <= item.most) continue;
      uses_up_an_item |= item.single_use() || item.most == 0;
      uses_[kept++] = uses_[at];
    }
    use_starts_[option + 1] = kept;
    shallow_ &= uses_up_an_item;
  }
  uses_.resize(kept);
}

// A single-use item rules out nothing more if all its options hold another. If it is needed, that
// must be an earlier needed one with just the same options, so that the tree stays as it is.
bool Model::release_implied_items() {
  bool released = false;
  for (int id = item_count() - 1; id >= 0; --id) {
    const auto own = holders(id);
    if (!items_[id].single_use() || items_[id].least > 1 || own.empty()) continue;
    for (const Use& use : uses(own.front())) {
      const Item& other = items_[use.item];
      const auto others = holders(use.item);
      if (use.item == id || !other.single_use() || others.size() < own.size()) continue;
      if (items_[id].exact() && !(other.exact() && use.item < id && others.size() == own.size()))
        continue;
      if (!std::ranges::includes(others, own)) continue;
      items_[id] = {.least = 0, .most = std::numeric_limits<int>::max()};
      released = true;
      break;
    }
  }
  return released;
}

void Model::index_holders() {
  holder_starts_.assign(items_.size() + 1, 0);
  for (const Use& use : uses_) ++holder_starts_[use.item + 1];
  std::partial_sum(holder_starts_.begin(), holder_starts_.end(), holder_starts_.begin());
  holders_.resize(uses_.size());
  holder_colours_.resize(uses_.size());
  std::vector<int> next = holder_starts_;
  for (int option = 0; option < option_count(); ++option)
    for (const Use& use : uses(option)) {
      holder_colours_[next[use.item]] = use.colour;
      holders_[next[use.item]++] = option;
    }
}

} // namespace pittari::inline PITTARI_VARIANT
