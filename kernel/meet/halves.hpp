// The halves of a node are the paths from it to its own end of the graph. Only their sets of pieces
// matter, and a path that uses a piece twice is no half.
#pragma once

#include "meet/graph.hpp"
#include "support/simd.hpp"

#include <span>

namespace pittari::inline PITTARI_VARIANT::meet {

struct Entry {
  PieceSet pieces = 0;
  std::uint32_t ways = 0;
};

// A list is read a vector at a time, so room must follow it.
using Entries = Native<Packed>;

// These are some halves, of which several may have the same set.
struct Found {
  std::span<const PieceSet> sets;
  const std::uint32_t* ways;
};

// A walker finds the halves of a batch of nodes. It goes a step at a time for them all, which lets
// it fetch memory ahead.
class Walker {
public:
  Walker(const Nodes& halves, int pieces, MemoryBudget& memory)
      : halves_(halves), stretches_(memory), next_(memory), sets_(memory), ways_(memory),
        pieces_(pieces) {}

  // These add a start, whose halves are those of a node, or those that begin with some links.
  // The `taken` pieces count as used already.
  void add(Node node, PieceSet taken) {
    with_room(stretches_, count_ + 1)[count_] = {node, starts_++, {taken, 1}};
    ++count_;
  }
  void add(std::span<const Link> links, PieceSet taken) {
    Stretch* const first = with_room(stretches_, count_ + links.size());
    count_ += extend({0, starts_++, {taken, 1}}, links, first + count_);
  }
  void clear() { count_ = read_ = starts_ = 0; }

  // Follows the links from the starts, until each stretch ends at a list.
  void walk() {
    while (step()) {
    }
  }

  // Gives the halves of each start in turn, with its pieces added.
  Found halves_of(Node owner) {
    const Entries shift(pieces_), all((1U << pieces_) - 1);
    std::size_t count = 0;
    for (; read_ < count_ && stretches_[read_].owner == owner; ++read_) {
      if (read_ + lookahead < count_) {
        const Halves& later = halves_[stretches_[read_ + lookahead].node];
        for (std::uint32_t at = 0; at < 4 * per_line; at += per_line)
          prefetch(later.list() + std::min<std::uint32_t>(at, later.size));
      }
      const Entry taken = stretches_[read_].taken;
      const Halves halves = halves_[stretches_[read_].node];
      const std::size_t first = count, room = count + halves.size + Entries::lanes;
      PieceSet* const sets = with_room(sets_, room);
      std::uint32_t* const ways = with_room(ways_, room);
      for (std::uint32_t at = 0; at < halves.size; at += Entries::lanes) {
        const Entries entries = Entries::load(halves.list() + at);
        const unsigned present = (1U << std::min<unsigned>(halves.size - at, Entries::lanes)) - 1;
        const unsigned kept = zero_lanes(entries & taken.pieces) & present;
        compress(entries >> shift, kept, ways + count);
        count += compress((entries & all) | taken.pieces, kept, sets + count);
      }
      if (taken.ways > 1)
        for (std::size_t at = first; at < count; ++at) ways[at] *= taken.ways;
    }
    return {{sets_.data(), count}, ways_.data()};
  }

private:
  static constexpr std::uint32_t lookahead = 12, per_line = 64 / sizeof(Packed);

  // A stretch is a path from one of the starts to a node that is nearer to the end.
  struct Stretch {
    Node node, owner;
    Entry taken;
  };

  static std::size_t extend(Stretch stretch, std::span<const Link> links, Stretch* longer) {
    const auto [pieces, ways] = stretch.taken;
    std::size_t count = 0;
    for (const Link link : links) {
      const Entry taken{pieces | set_of(link.piece),
                        static_cast<std::uint32_t>(ways * link.weight)};
      longer[count] = {static_cast<Node>(link.node), stretch.owner, taken};
      count += (link.certain & pieces) == 0 ? 1 : 0;
    }
    return count;
  }

  // Returns false if all the stretches had ended.
  bool step() {
    bool has_links = false;
    std::size_t count = 0;
    for (std::size_t at = 0; at < count_; ++at) {
      if (at + lookahead + lookahead < count_)
        prefetch(&halves_[stretches_[at + lookahead + lookahead].node]);
      if (at + lookahead < count_) prefetch(halves_[stretches_[at + lookahead].node].first);
      const Halves halves = halves_[stretches_[at].node];
      Stretch* const next = with_room(next_, count + (halves.is_list ? 1 : halves.size));
      if (halves.is_list) {
        next[count++] = stretches_[at];
        continue;
      }
      count += extend(stretches_[at], halves.links(), next + count);
      has_links = true;
    }
    stretches_.swap(next_);
    count_ = count;
    return has_links;
  }

  const Nodes& halves_;
  Charged<Stretch> stretches_, next_;
  Charged<PieceSet> sets_;
  Charged<std::uint32_t> ways_;
  std::size_t count_ = 0, read_ = 0;
  Node starts_ = 0;
  int pieces_;
};

// A tally adds up the ways to each set of pieces. It is a hash table that is nearly empty, so few
// sets collide, and yet is mostly small enough for the fastest cache.
class Tally {
public:
  Tally(int pieces, MemoryBudget& memory) : slots_(memory), filled_(memory), pieces_(pieces) {}

  void fill(Found found) {
    const auto entries = found.sets;
    for (const std::uint32_t at : std::span(filled_).first(size_)) slots_[at] = {};
    const int wanted = static_cast<int>(std::bit_width(entries.size())) + spare_bits;
    const int bits = std::max(1, std::min(pieces_, wanted));
    shift_ = 32 - bits;
    // If each set can have a slot of its own, it gets that.
    factor_ = bits >= pieces_ ? 1U << shift_ : 0x9e3779b1;
    Entry* const slots = with_room(slots_, std::size_t{1} << bits);
    std::uint32_t* const filled = with_room(filled_, entries.size());
    std::size_t size = 0;
    for (const PieceSet set : entries) {
      const std::uint32_t at = filled[size] = place(set);
      size += slots[at].ways == 0 ? 1 : 0;
      slots[at] = {set, slots[at].ways + *found.ways++};
    }
    size_ = size;
  }

  void pack(Charged<Packed>& list) const {
    list.clear();
    for (const std::uint32_t at : std::span(filled_).first(size_))
      for (std::uint32_t left = slots_[at].ways; left > 0;) {
        const std::uint32_t ways = std::min(left, ~0U >> pieces_);
        list.push_back(slots_[at].pieces | ways << pieces_);
        left -= ways;
      }
  }
  [[nodiscard]] std::uint64_t ways_to(PieceSet set) const { return slots_[place(set)].ways; }

private:
  static constexpr int spare_bits = 3;

  [[nodiscard]] std::uint32_t place(PieceSet set) const {
    std::uint32_t at = set * factor_ >> shift_;
    // The product has one test for both: the slot is in use, and by another set.
    while (std::uint64_t{slots_[at].pieces ^ set} * slots_[at].ways != 0)
      at = (at + 1) & ~0U >> shift_;
    return at;
  }

  Charged<Entry> slots_;
  Charged<std::uint32_t> filled_;
  std::size_t size_ = 0;
  std::uint32_t factor_ = 0;
  int pieces_, shift_ = 0;
};

} // namespace pittari::inline PITTARI_VARIANT::meet
