// The graph has a node for each front, and an edge for each move from one to another.
//
// Every option is a move at its first cell, so each solution is one path from the first node to the
// last. The fronts forget which pieces were used, which is why there are few of them, and so the
// graph also has paths that use a piece twice. Some of those are left out: a front notes the pieces
// that all the ways to it use, and makes no move with one of those.
#pragma once

#include "meet/board.hpp"
#include "meet/charged.hpp"
#include "meet/executor.hpp"

namespace pittari::inline PITTARI_VARIANT::meet {

using Node = std::uint32_t;

// A link is an edge that leads towards one end of the graph.
struct Link {
  static constexpr int node_bits = 26;
  // Every path that starts with the link uses the `certain` pieces, among them its own.
  Word node : node_bits, piece : 5, weight : 7, certain : Board::max_pieces;
};

// In a list, an entry has its pieces in the lowest bits and its ways above them. If those do not
// fit, the set has several entries.
using Packed = std::uint32_t;

// These are the paths from a node to one end of the graph.
struct Halves {
  void* first; // These are its entries if it keeps a list, or else its links.
  std::uint32_t size : 31, is_list : 1;
  // Walking them takes no longer than reading so many entries. Until the join has worked that out,
  // this is the number of the paths, or the most that it can hold.
  std::uint32_t cost;

  static Halves of(std::span<Link> links, Word cost) {
    return {links.data(), static_cast<std::uint32_t>(links.size()), 0,
            static_cast<std::uint32_t>(std::min<Word>(cost, UINT32_MAX))};
  }
  [[nodiscard]] const Packed* list() const { return static_cast<const Packed*>(first); }
  [[nodiscard]] std::span<Link> links() const { return {static_cast<Link*>(first), size}; }
};

// This array grows by segments, so nothing is ever copied.
class Nodes {
public:
  void reserve(std::size_t size, MemoryBudget& memory) {
    while (segments_.size() * per_segment < size)
      firsts_.push_back(segments_.emplace_back(per_segment, memory).data());
  }
  Halves& operator[](Node node) { return firsts_[node / per_segment][node % per_segment]; }
  const Halves& operator[](Node node) const {
    return firsts_[node / per_segment][node % per_segment];
  }

private:
  static constexpr std::size_t per_segment = huge_page / sizeof(Halves);
  std::vector<Charged<Halves>> segments_;
  std::vector<Halves*> firsts_;
};

struct Graph {
  Nodes nodes; // Their links lead towards the first node.
  // Each layer has the nodes from its start to the next. The last layer has just the full board,
  // even if no edge leads there.
  std::vector<Node> starts;
  std::vector<Arena> arenas; // These hold the links.

  [[nodiscard]] Node size() const { return starts.back(); }
  [[nodiscard]] int layers() const { return static_cast<int>(starts.size()) - 1; }
};

Graph graph_of(const Board& board, Executor& executor);

// On a board with no pieces every path is a solution, so they are counted with no graph kept.
Word count_paths(const Board& board, Executor& executor);

} // namespace pittari::inline PITTARI_VARIANT::meet
