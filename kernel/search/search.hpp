// A job is searched on lists while it is large, and on bit columns or by the bit-sliced counter
// once it is small.
#pragma once

#include "search/model.hpp"
#include "search/walk.hpp"

#include <optional>

namespace pittari::inline PITTARI_VARIANT {

// The thresholds say when one method takes over from another. They change the speed, and never what
// is found.
struct Thresholds {
  // Bit columns take over at this many open columns, or at twice as many if options are long.
  int dense_columns;
  // A count hands subtrees of about this size to the bit-sliced counter, unless this is 0.
  int bitsliced_nodes;
};

void search(const Model& model, const Job& job, Walk& walk, Thresholds thresholds);

// Quickly estimates the nodes that a count takes, if the bit-sliced counter can do the whole job.
std::optional<double> bitsliced_size(const Model& model, const Job& job, std::uint64_t seed);

} // namespace pittari::inline PITTARI_VARIANT
