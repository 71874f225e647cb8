// The bit-sliced counter counts the solutions under a node, a block of 256 or 512 nodes at a time.
//
// The nodes wait on a stack, in no useful order, so it counts and cannot list. No step branches on
// what one node holds, which is most of the gain. A node costs in proportion to the options that
// are live at the root, so the root should be as low as still keeps the blocks full.
//
// No result depends on the size of a block.
#pragma once

#include "bitsliced/packed_cover.hpp"
#include "support/poller.hpp"

#include <memory>
#include <optional>

namespace pittari::inline PITTARI_VARIANT {

class Brancher;
class Expander;

class BitslicedCounter {
public:
  struct Tally {
    std::uint64_t solutions = 0, nodes = 0;
  };

  explicit BitslicedCounter(PackedCover& cover);
  BitslicedCounter(const BitslicedCounter&) = delete;
  BitslicedCounter& operator=(const BitslicedCounter&) = delete;
  ~BitslicedCounter();

  // Call this whenever the cover is packed anew, from a node that has some need and starves none.
  void prepare();
  // Estimates the nodes of the tree by stochastic enumeration, which keeps a random sample of each
  // level.
  double estimate(std::uint64_t seed);
  // Returns nothing if the tree has more than `most_nodes` nodes.
  std::optional<Tally> count(std::uint64_t most_nodes, Poller& poller);

private:
  Word* reserve(std::size_t nodes);
  void drop_blocked_options();
  void start();
  void advance();

  PackedCover& cover_;
  // These depend on the width of the vectors, which this header must not show.
  std::unique_ptr<Brancher> brancher_;
  std::unique_ptr<Expander> expander_;
  int words_ = 1;
  std::vector<Word> stack_;
  std::size_t waiting_ = 0;
  Tally tally_;
};

} // namespace pittari::inline PITTARI_VARIANT
