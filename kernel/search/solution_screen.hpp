// A screen judges solutions as a listing meets them, so that those it rejects are never stored.
#pragma once

#include "support/poller.hpp"

#include <span>

namespace pittari::inline PITTARI_VARIANT {

class SolutionScreen {
public:
  SolutionScreen() = default;
  SolutionScreen(const SolutionScreen&) = delete;
  SolutionScreen& operator=(const SolutionScreen&) = delete;
  virtual ~SolutionScreen() = default;

  // The solution lacks the forced options of its job.
  virtual bool keeps(std::span<const int> solution, Poller& poller) = 0;
};

} // namespace pittari::inline PITTARI_VARIANT
