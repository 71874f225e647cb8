#include "search/dense_search.hpp"

#include "search/cardinality_bound.hpp"
#include "search/cost_bound.hpp"

namespace pittari::inline PITTARI_VARIANT {

namespace {

// Narrowing costs a few nodes' work, and repays it only if enough of the tree lies below.
bool worth_narrowing(const BitMatrix& matrix, int live_options, int open_columns, int children) {
  constexpr int fewest_columns = 24;
  return open_columns >= fewest_columns && children > 1 &&
         (3 * words_for(live_options) <= 2 * matrix.words ||
          BitMatrix::mask_words_for(open_columns) < matrix.mask_words);
}

} // namespace

void DenseSearch::run(std::span<const int> live_options, Cost budget, int depth, Walk& walk) {
  walk_ = &walk;
  build(live_options);
  budget_ = budget;
  root_depth_ = depth;
  walk_->reserve(depth + max_depth + 1);
  enter(root_, unknown_column, depth);
}

void DenseSearch::build(std::span<const int> live_options) {
  sorted_options_.assign(live_options.begin(), live_options.end());
  std::ranges::sort(sorted_options_);
  items_.clear();
  for (const int option : sorted_options_)
    for (const Use& use : model_.uses(option))
      if (std::exchange(column_of_[use.item], 0) < 0) items_.push_back(use.item);
  std::ranges::sort(items_);

  BitMatrix& matrix = root_;
  matrix.needed = matrix.shared = matrix.counters = matrix.rails = matrix.low_rails = {};
  int column = 0;
  for (const int id : items_) {
    const Item& item = model_.item(id);
    column_of_[id] = column;
    for (int part = 0; part < item.columns(); ++part, ++column) {
      const auto mark = [&](BitMatrix::Columns& set) { set[word_of(column)] |= bit(column); };
      matrix.item_ids[column] = id;
      if (item.exact() || (item.at_least_once() && balances_[id].need > 0)) mark(matrix.needed);
      if (item.at_least_once())
        mark(matrix.shared);
      else if (!item.single_use())
        mark(item.colours > 0 ? matrix.rails : matrix.counters);
      if (item.colours > 0 && part % 2 == 0) mark(matrix.low_rails);
    }
  }
  matrix.resize(static_cast<int>(sorted_options_.size()), column);
  std::fill_n(matrix.bits.data(), matrix.words * matrix.stride(), 0);
  for (int option = 0; option < matrix.options; ++option) {
    matrix.option_ids[option] = sorted_options_[option];
    for (const Use& use : model_.uses(sorted_options_[option])) add_use(option, use);
  }
  for (const int item : items_) column_of_[item] = -1;
  all_live_.reserve(matrix.words);
  bound_scratch_.reserve((CardinalityBound<1, 1>::most_planes + std::size_t{1}) * matrix.words);
}

inline void DenseSearch::add_use(int option, const Use& use) {
  Word* const columns = &root_.bits[word_of(option) * root_.stride() + column_of_[use.item]];
  for (int part = 0; part < model_.item(use.item).columns(); ++part)
    if (use.colour == 0 || ((use.colour - 1) >> (part / 2) & 1) == part % 2)
      columns[part] |= bit(option);
}

void DenseSearch::enter(Level& matrix, int column, int depth) {
  if (matrix.mask_words == 1) return enter<1>(matrix, column, depth);
  if (matrix.mask_words == 2) return enter<2>(matrix, column, depth);
  if (matrix.mask_words == 4) return enter<4>(matrix, column, depth);
  enter<BitMatrix::max_mask_words>(matrix, column, depth);
}

// Expands the node at which everything in the matrix is live.
template <int M> void DenseSearch::enter(Level& matrix, int column, int depth) {
  const auto open = Mask<M>::from(matrix.all.data());
  Word* const live = all_live_.data();
  for (int word = 0; word < matrix.words; ++word)
    live[word] = BitMatrix::first_bits(matrix.options - word * word_bits);
  if (column == unknown_column) column = branch<M, 0>(matrix, open, live);
  switch (matrix.words) {
  case 1: return expand<M, 1>(matrix, open, live, column, depth);
  case 2: return expand<M, 2>(matrix, open, live, column, depth);
  case 3: return expand<M, 3>(matrix, open, live, column, depth);
  case 4: return expand<M, 4>(matrix, open, live, column, depth);
  default: return expand<M, 0>(matrix, open, live, column, depth);
  }
}

template <int M, int W>
inline void DenseSearch::visit(Level& matrix, Mask<M> open, const Word* live, int depth) {
  const Scan<M, W> scan(matrix);
  if (scan.starved(open & Mask<M>::from(matrix.needed.data()), live)) return;
  if (model_.cardinality_item() != Model::no_cardinality_item) {
    const auto needs =
        open & Mask<M>::from(matrix.needed.data()) & Mask<M>::from(matrix.shared.data());
    if (CardinalityBound<M, W>{scan, needs, live}.exceeds(balances_[model_.cardinality_item()].room,
                                                          bound_scratch_.data()))
      return;
  }
  const int column = branch<M, W>(matrix, open, live);
  if (column == dead_end) return;
  // A guided walk must see the same tree in every engine, and only this one has the bound.
  if (model_.priced() && !walk_->guided(depth) &&
      CostBound<M, W>{model_, balances_, matrix, open, live}.exceeds(budget_,
                                                                     bound_scratch_.data()))
    return;
  if constexpr (M > 1 || W != 1) {
    const int live_options = scan.size(live);
    if (column != no_column &&
        worth_narrowing(matrix, live_options, open.size(), scan.holders(column, live))) {
      if (!matrix.narrower) matrix.narrower = std::make_unique<Level>();
      narrow(matrix, scan.words(), open, live, live_options, *matrix.narrower);
      return enter(*matrix.narrower, open.rank(column), depth);
    }
  }
  expand<M, W>(matrix, open, live, column, depth);
}

template <int M, int W>
inline int DenseSearch::branch(const BitMatrix& matrix, Mask<M> open, const Word* live) const {
  const Scan<M, W> scan(matrix);
  const auto needed = open & Mask<M>::from(matrix.needed.data());
  int best = no_column;
  std::int64_t least_degree = INT64_MAX;
  if (model_.in_order() && needed.any()) {
    best = needed.first();
    least_degree = 1;
  } else if (needed.any()) {
    const std::int64_t key = scan.tightest(needed, live);
    best = static_cast<int>(key % BitMatrix::max_columns);
    least_degree = key / BitMatrix::max_columns;
  }
  (open & Mask<M>::from(matrix.counters.data())).each([&](int column) {
    const int item = matrix.item_ids[column];
    if (balances_[item].need <= 0) return;
    int degree =
        balances_[item].degree(scan.holders(column, live), model_.item(item).largest_amount);
    if (model_.in_order()) degree = std::min(degree, 1);
    if (degree < least_degree) {
      least_degree = degree;
      best = column;
    }
  });
  return least_degree == 0 ? dead_end : best;
}

// Tests whether any one option of the column, and nothing less, meets every need and uses it up.
template <int M>
bool DenseSearch::one_choice_left(const BitMatrix& matrix, Mask<M> open, int column) const {
  auto others = open;
  others.words[word_of(column)] &= ~bit(column);
  if ((others & Mask<M>::from(matrix.needed.data())).any()) return false;
  if (Mask<M>::from(matrix.shared.data()).has(column)) return false;
  bool last = true;
  (open & Mask<M>::from(matrix.counters.data())).each([&](int counter) {
    const int item = matrix.item_ids[counter];
    const Balance balance = balances_[item];
    last &= model_.item(item).largest_amount == 1;
    last &= counter == column ? balance.room == 1 : balance.need <= 0;
  });
  return last;
}

template <int M, int W>
void DenseSearch::expand(Level& matrix, Mask<M> open, const Word* live, int column, int depth) {
  const Scan<M, W> scan(matrix);
  const bool guided = walk_->guided(depth);
  if (column == no_column) {
    if (!guided) walk_->found(depth);
  } else if (walk_->only_counts(depth) && one_choice_left(matrix, open, column) &&
             scan.holders(column, live) == scan.size(live)) {
    return walk_->add(scan.size(live));
  }

  const std::size_t words = scan.words();
  std::array<Word, 3 * W> local; // NOLINT(*-member-init)
  Word* const unbarred = W > 0 ? local.data() : scratch_[depth - root_depth_].reserve(3 * words);
  Word* const children = unbarred + words;
  Word* const next = children + words;
  for (int word = 0; word < scan.words(); ++word) {
    unbarred[word] = live[word];
    children[word] = column == no_column ? live[word] : live[word] & scan.at(word, column);
  }
  if (guided) walk_->open(depth, scan.size(children), column == no_column);

  const auto special = Mask<M>::from(matrix.counters.data()) | Mask<M>::from(matrix.rails.data());
  const auto lasting = special | Mask<M>::from(matrix.shared.data());
  for (int word = 0; word < scan.words(); ++word) {
    for (Word rest = children[word]; rest != 0; rest = without_lowest(rest)) {
      const int option = word * word_bits + lowest(rest);
      unbarred[word] &= ~bit(option);
      if (guided && !walk_->admits(depth, matrix.option_ids[option])) continue;
      if (walk_->step(depth, matrix.option_ids[option], scan.words())) {
        const auto row = scan.row(option) & open;
        std::copy_n(unbarred, words, next);
        scan.clear(row.without(lasting), next);
        if ((row & special).any() || model_.priced()) {
          choose<M, W>(matrix, open.without(row.without(special)), row, option, next, depth);
        } else {
          visit<M, W>(matrix, open.without(row), next, depth + 1);
        }
      }
      if (walk_->paused()) {
        for (int later = word; later < scan.words(); ++later)
          if ((children[later] & unbarred[later]) != 0) return walk_->postpone(depth);
        return;
      }
    }
  }
}

// Applies an option's colours, cost and counters, and visits the child.
template <int M, int W>
inline void DenseSearch::choose(Level& matrix, Mask<M> open, Mask<M> row, int option, Word* live,
                                int depth) {
  const Scan<M, W> scan(matrix);
  const auto rails = row & Mask<M>::from(matrix.rails.data());
  const auto charged = row & Mask<M>::from(matrix.counters.data());
  const int id = matrix.option_ids[option];
  Mask<M> filled;
  rails.each([&](int rail) {
    filled.add(Mask<M>::from(matrix.low_rails.data()).has(rail) ? rail + 1 : rail - 1);
  });
  bool fits = true;
  charged.each([&](int column) {
    Balance& balance = balances_[matrix.item_ids[column]];
    balance.take(model_.amount(id, matrix.item_ids[column]));
    fits &= balance.room >= 0;
    if (balance.room == 0) filled.add(column);
  });
  if (fits) {
    scan.clear(filled, live);
    budget_ -= model_.cost(id);
    if (model_.priced()) clear_unaffordable(model_, matrix, budget_, live);
    visit<M, W>(matrix, open.without(filled | rails), live, depth + 1);
    budget_ += model_.cost(id);
  }
  charged.each([&](int column) {
    balances_[matrix.item_ids[column]].take(-model_.amount(id, matrix.item_ids[column]));
  });
}

} // namespace pittari::inline PITTARI_VARIANT
