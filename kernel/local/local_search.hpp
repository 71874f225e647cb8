// This local search looks for a cover by a limited number of options, as in domination.
//
// Each step drops the option that is missed least, and adds the best one for a random item that is
// short. Items that are out of bounds gain weight, which lifts the search out of local minima. This
// is the weighting scheme of local searches for set cover, with upper bounds treated alike.
#pragma once

#include "search/model.hpp"
#include "support/poller.hpp"
#include "support/rng.hpp"

#include <array>
#include <optional>
#include <stdexcept>
#include <tuple>
#include <utility>

namespace pittari::inline PITTARI_VARIANT {

class LocalSearch {
public:
  // The model must outlive this. It may have no colours, and its costs are ignored.
  LocalSearch(const Model& model, std::uint64_t seed)
      : model_(model), rng_(seed), items_(model.item_count()), options_(model.option_count()) {
    if (model.cardinality_item() == Model::no_cardinality_item)
      throw std::invalid_argument("a local search needs a limit on the number of options");
    for (int item = 0; item < model.item_count(); ++item) use(item, 0);
  }

  // Goes on for so much work, which is about the entries read. Returns any solution that it meets.
  std::optional<std::vector<int>> advance(std::int64_t work, Poller& poller) {
    constexpr int steps_per_poll = 64;
    for (work_left_ += work; !violated_.empty(); ++steps_) {
      if (work_left_ <= 0) return std::nullopt;
      if (steps_ % steps_per_poll == 0) poller.poll();
      step();
    }
    return chosen_;
  }

private:
  static constexpr int none = -1, work_per_step = 100;

  struct ItemState {
    std::int64_t weight = 1;
    std::array<std::int64_t, 2> gain{}; // One more use gains the first, and one fewer the second.
    int uses = 0;
    int place = none; // This is where it is among the violated.
  };
  struct OptionState {
    std::int64_t flipped_at = -2;
    bool chosen = false;
  };

  void step() {
    const int limit = model_.cardinality_item();
    if (items_[limit].uses >= model_.item(limit).most) flip_best(chosen_, true);
    if (violated_.empty()) return;
    const int count = static_cast<int>(violated_.size());
    int at = rng_.below(count);
    // The limit is short after every drop, and says nothing about where to add.
    if (violated_[at] == limit) at = (at + 1) % count;
    const int item = violated_[at];
    flip_best(model_.holders(item), items_[item].uses > model_.item(item).most);
    for (const int other : violated_) {
      ++items_[other].weight;
      price(other);
    }
    work_left_ -= work_per_step + count;
  }

  // Ties go to the option that has rested longest. One that has just been flipped stays as it is,
  // unless there is no other.
  void flip_best(std::span<const int> options, bool chosen) {
    int best = none;
    std::tuple<bool, std::int64_t, std::int64_t> best_rank;
    for (const int option : options) {
      if (options_[option].chosen != chosen) continue;
      std::int64_t gain = 0;
      for (const Use& own : model_.uses(option)) gain += items_[own.item].gain[chosen ? 1 : 0];
      work_left_ -= std::ssize(model_.uses(option)) + 4;
      const std::int64_t rest = steps_ - options_[option].flipped_at;
      if (const std::tuple rank(rest > 1, gain, rest); best == none || rank > best_rank) {
        best = option;
        best_rank = rank;
      }
    }
    if (best == none) return;
    options_[best] = {.flipped_at = steps_, .chosen = !chosen};
    if (chosen) {
      std::erase(chosen_, best);
    } else {
      chosen_.push_back(best);
    }
    for (const Use& own : model_.uses(best)) use(own.item, chosen ? -own.amount : own.amount);
    work_left_ -= 8 * std::ssize(model_.uses(best));
  }

  void use(int item, int amount) {
    ItemState& state = items_[item];
    state.uses += amount;
    price(item);
    const bool violated =
        state.uses < model_.item(item).least || state.uses > model_.item(item).most;
    if (violated && state.place == none) {
      state.place = static_cast<int>(violated_.size());
      violated_.push_back(item);
    } else if (!violated && state.place != none) {
      items_[violated_.back()].place = state.place;
      violated_[std::exchange(state.place, none)] = violated_.back();
      violated_.pop_back();
    }
  }

  void price(int item) {
    ItemState& state = items_[item];
    const Item& rule = model_.item(item);
    const auto sign = [](bool up, bool down) { return int{up} - int{down}; };
    state.gain[0] = state.weight * sign(state.uses < rule.least, state.uses >= rule.most);
    state.gain[1] = state.weight * sign(state.uses > rule.most, state.uses <= rule.least);
  }

  const Model& model_;
  Rng rng_;
  std::vector<ItemState> items_;
  std::vector<OptionState> options_;
  std::vector<int> chosen_, violated_;
  std::int64_t steps_ = 0, work_left_ = 0;
};

} // namespace pittari::inline PITTARI_VARIANT
