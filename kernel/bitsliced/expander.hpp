// The expander makes the children of a block of nodes, given the item that each branches on.
//
// An item's options are in batches of 32 or 64, and one byte of a vector tests each against one
// byte of a node. The work is done in flat passes, since nested loops of varying lengths would be
// mispredicted. The children are in the order of their nodes and then of their options, whatever
// the size of a batch.
#pragma once

#include "bitsliced/brancher.hpp"

namespace pittari::inline PITTARI_VARIANT {

class Expander {
public:
  // Each node takes `words` words, which is 1, 2 or PackedCover::max_words.
  void prepare(const PackedCover& cover, int words);
  // Finds the children of the block's living nodes, and returns their number.
  std::size_t find(const Word* nodes, int count, const Brancher::Decision& decision);
  // Stores those of the children found that still need something, and returns their number. There
  // must be room for them all, and it may be where their parents were.
  std::size_t store_unsolved(Word* target) const;

private:
  static constexpr int batch_size = Wide::bytes;
  using Members = decltype(zero_bytes(Wide{})); // This has a bit for each option of a batch.
  using Places = std::array<int, PackedCover::max_bits + 1>; // Each flag has one place.

  // A pick is a node and the place of an option in the batches, with the node in the high bits.
  using Pick = std::uint32_t;
  static constexpr int place_bits = 22;
  static constexpr Pick place_mask = (1 << place_bits) - 1;
  static_assert(PackedCover::max_uses + PackedCover::max_bits * batch_size <= place_mask);

  struct Batches {
    Pick first, count; // The first is given by its place.
  };

  template <class Act> auto by_words(const Act& act) const {
    if (words_ == 1) return act.template operator()<1>();
    if (words_ == 2) return act.template operator()<2>();
    return act.template operator()<PackedCover::max_words>();
  }
  template <int M> void fill_batches(const PackedCover& cover, Places& next);
  void drop_blank_slices();
  std::size_t list_visits(const Brancher::Decision& decision);
  template <int M> std::size_t test_batches(std::size_t visits);
  template <int M> std::size_t store_unsolved(Word* target) const;

  int words_ = 1, width_ = 0;
  PackedCover::State needs_;
  std::array<Batches, PackedCover::max_bits> batches_of_{}; // Each exact flag has some.
  std::size_t most_batches_ = 0;                            // No flag has more.
  std::vector<Members> members_;
  std::vector<Wide> rooms_;                // Each batch has its options' flags in `width_` slices.
  std::vector<std::uint8_t> tested_bytes_; // Each slice tests this byte of a node.
  std::vector<Word> uses_;                 // Each member of each batch subtracts these words.

  // These are the complements of the block's nodes.
  std::array<Word, std::size_t{Wide::bits} * PackedCover::max_words> closed_{};
  std::vector<Pick> visits_;  // A visit picks the first option of a batch.
  std::vector<Members> live_; // Each visit finds these members live.
  std::vector<Pick> children_;
  std::size_t child_count_ = 0;
};

} // namespace pittari::inline PITTARI_VARIANT
