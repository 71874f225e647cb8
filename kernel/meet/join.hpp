// The join counts the paths of a graph that use each piece once, by meeting in the middle.
//
// A node is late if at least as many paths lead to it as from it, and early otherwise. Along a path
// the first number never falls and the second never rises, so each path has just one edge from an
// early node to a late one. That late node is where its halves meet. There, the later halves are
// put in a table by their sets of pieces, and each earlier half looks up the set that it lacks. So
// the work is about the sum of the numbers of halves, where a search takes their product.
//
// Nodes near either end keep a list of their halves' sets, in which equal sets are merged. The
// other nodes are walked through whenever they are needed, which saves most of the memory.
#pragma once

#include "meet/graph.hpp"

#include <optional>

namespace pittari::inline PITTARI_VARIANT::meet {

// A node keeps its list if making that takes no more than `short_list` entries. Returns nothing if
// the executor's effort is too little, or if a count is too large.
std::optional<std::uint64_t> count_solutions(const Board& board, std::uint32_t short_list,
                                             Executor& executor);

} // namespace pittari::inline PITTARI_VARIANT::meet
