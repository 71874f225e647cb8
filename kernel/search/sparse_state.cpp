#include "search/sparse_state.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <stdexcept>
#include <utility>

namespace pittari::inline PITTARI_VARIANT {

namespace {
// A key orders items by degree, then counted ones last, then by number.
constexpr std::uint64_t not_needed = UINT64_MAX;
constexpr int degree_shift = 33, counted_shift = 32;
} // namespace

SparseState::SparseState(const Model& model)
    : model_(model), order_(model.option_count()), live_(model.option_count()), affordable_(live_),
      block_shift_(static_cast<int>(std::bit_width(static_cast<unsigned>(model.item_count()))) / 2),
      block_keys_((model.item_count() >> block_shift_) + 1), stale_(block_keys_.size(), 1) {
  std::iota(order_.begin(), order_.end(), 0);
  position_ = order_;
  for (int item = 0; item < model.item_count(); ++item) {
    live_holders_.push_back(static_cast<int>(model.holders(item).size()));
    balances_.push_back({.need = model.item(item).least, .room = model.item(item).most});
    columns_.push_back(model.item(item).columns());
    open_columns_ += live_holders_.back() > 0 ? columns_.back() : 0;
  }
}

bool SparseState::assume(const Job& job) {
  const auto known = [&](int option) { return option >= 0 && option < model_.option_count(); };
  if (!std::ranges::all_of(job.forced, known) || !std::ranges::all_of(job.barred, known))
    throw std::out_of_range("a job names an option that does not exist");
  for (int item = 0; item < model_.item_count(); ++item) {
    if (balances_[item].need > balances_[item].room) return false;
    if (balances_[item].room == 0)
      for (const int option : model_.holders(item)) bar(option);
  }
  budget_ = job.budget;
  if (budget_ < 0) return false;
  bar_unaffordable();
  for (const int option : job.barred) bar(option);
  return std::ranges::all_of(job.forced, [&](int option) {
    if (!is_live(option)) return false;
    bar(option);
    return take(option);
  });
}

void SparseState::bar(int option) {
  const int at = position_[option];
  if (at >= live_) return;
  const int last = order_[--live_];
  order_[at] = last;
  position_[last] = at;
  order_[live_] = option;
  position_[option] = live_;
  for (const Use& use : model_.uses(option)) {
    open_columns_ -= --live_holders_[use.item] == 0 ? columns_[use.item] : 0;
    touch(use.item);
  }
}

void SparseState::restore(int mark) {
  for (; live_ < mark; ++live_) {
    affordable_ = std::max(affordable_, order_[live_] + 1);
    for (const Use& use : model_.uses(order_[live_])) {
      open_columns_ += live_holders_[use.item]++ == 0 ? columns_[use.item] : 0;
      touch(use.item);
    }
  }
}

void SparseState::bar_unaffordable() {
  while (affordable_ > 0 && model_.cost(affordable_ - 1) > budget_) bar(--affordable_);
}

bool SparseState::take(int option) {
  budget_ -= model_.cost(option);
  bar_unaffordable();
  bool fits = true;
  for (const Use& use : model_.uses(option)) {
    if (use.colour != 0) {
      const int* colour = model_.holder_colours(use.item);
      for (const int rival : model_.holders(use.item))
        if (*colour++ != use.colour) bar(rival);
      continue;
    }
    Balance& balance = balances_[use.item];
    balance.take(use.amount);
    touch(use.item);
    fits &= balance.room >= 0;
    if (balance.room == 0)
      for (const int rival : model_.holders(use.item)) bar(rival);
  }
  return fits;
}

void SparseState::give_back(int option) {
  budget_ += model_.cost(option);
  for (const Use& use : model_.uses(option)) {
    if (use.colour != 0) continue;
    balances_[use.item].take(-use.amount);
    touch(use.item);
  }
}

std::uint64_t SparseState::key(int item) const {
  if (balances_[item].need <= 0) return not_needed;
  const Item& rule = model_.item(item);
  std::uint64_t degree = balances_[item].degree(live_holders_[item], rule.largest_amount);
  if (model_.in_order()) degree = std::min<std::uint64_t>(degree, 1);
  const std::uint64_t counted = rule.exact() || rule.at_least_once() ? 0 : 1;
  return degree << degree_shift | counted << counted_shift | static_cast<unsigned>(item);
}

int SparseState::branch() {
  std::uint64_t best = not_needed;
  for (int block = 0; block < static_cast<int>(block_keys_.size()); ++block) {
    if (stale_[block] != 0) {
      stale_[block] = 0;
      std::uint64_t least = not_needed;
      const int end = std::min(model_.item_count(), (block + 1) << block_shift_);
      for (int item = block << block_shift_; item < end; ++item) least = std::min(least, key(item));
      block_keys_[block] = least;
    }
    best = std::min(best, block_keys_[block]);
  }
  if (best == not_needed) return no_item;
  if (best >> degree_shift == 0 ||
      (model_.cardinality_item() != Model::no_cardinality_item && exceeds_cardinality()))
    return dead_end;
  return static_cast<int>(static_cast<std::uint32_t>(best));
}

bool SparseState::allows_one_more() const {
  return live_ > 0 && std::ranges::any_of(model_.uses(order_[0]), [&](const Use& use) {
           return live_holders_[use.item] == live_ && balances_[use.item].room == 1 &&
                  model_.item(use.item).colours == 0;
         });
}

bool SparseState::is_last_choice(int option) const {
  return live_ > 0 && std::ranges::any_of(model_.uses(option), [&](const Use& use) {
           return live_holders_[use.item] == live_ && balances_[use.item].room <= use.amount &&
                  model_.item(use.item).colours == 0;
         });
}

bool SparseState::any_option_completes(int item) const {
  // If no option takes an item twice, then no live option can overfill one.
  return live_holders_[item] == live_ && balances_[item].room == 1 && !model_.has_repeats() &&
         model_.item(item).colours == 0 && needed_items() == 1;
}

int SparseState::needed_items() const {
  return static_cast<int>(
      std::ranges::count_if(balances_, [](Balance own) { return own.need > 0; }));
}

bool SparseState::completes(int option, int needed) const {
  for (const Use& use : model_.uses(option)) {
    if (use.colour != 0) continue;
    const auto [need, room] = balances_[use.item];
    if (use.amount > room) return false;
    needed -= need > 0 && need <= use.amount ? 1 : 0;
  }
  return needed == 0;
}

// Applies the two tests of cardinality_bound.hpp to the lists.
bool SparseState::exceeds_cardinality() const {
  std::vector<std::pair<int, int>> needs; // Each is a number of live holders, and an item.
  for (int item = 0; item < model_.item_count(); ++item)
    if (model_.item(item).at_least_once() && balances_[item].need > 0)
      needs.emplace_back(live_holders_[item], item);
  const int limit = balances_[model_.cardinality_item()].room;
  if (std::cmp_less_equal(needs.size(), limit)) return false;

  std::ranges::sort(needs);
  std::vector<int> met(live_); // Each live option meets this many needs.
  std::vector<bool> claimed(live_);
  int disjoint = 0;
  for (const auto& need : needs) {
    const auto holders = model_.holders(need.second);
    bool shared = false;
    for (const int option : holders) {
      if (!is_live(option)) continue;
      ++met[position_[option]];
      shared |= claimed[position_[option]];
    }
    if (shared) continue;
    ++disjoint;
    for (const int option : holders)
      if (is_live(option)) claimed[position_[option]] = true;
  }
  const auto best_end = met.begin() + std::min(limit, live_);
  std::ranges::nth_element(met, best_end, std::greater{});
  return disjoint > limit ||
         std::cmp_less(std::accumulate(met.begin(), best_end, std::int64_t{0}), needs.size());
}

} // namespace pittari::inline PITTARI_VARIANT
