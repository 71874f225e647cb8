// These containers charge their memory to a budget before they take it.
#pragma once

#include "support/scratch.hpp"
#include "sweep/memory_budget.hpp"

#include <algorithm>
#include <span>
#include <vector>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace pittari::inline PITTARI_VARIANT::meet {

constexpr std::size_t huge_page = 1 << 21;

template <class T> struct Charging {
  using value_type = T;                                          // NOLINT(*-identifier-naming)
  using propagate_on_container_move_assignment = std::true_type; // NOLINT(*-identifier-naming)

  Charging(MemoryBudget& memory) : memory(&memory) {}
  template <class Other> Charging(const Charging<Other>& other) : memory(other.memory) {}
  bool operator==(const Charging&) const = default;

  T* allocate(std::size_t size) {
    const std::size_t bytes = size * sizeof(T);
    memory->take(bytes);
    void* const values = operator new(bytes, alignment_for(bytes));
#ifdef MADV_HUGEPAGE
    // Large tables are read at random, which small pages make far slower.
    if (bytes >= huge_page) madvise(values, bytes, MADV_HUGEPAGE);
#endif
    return static_cast<T*>(values);
  }
  void deallocate(T* values, std::size_t size) {
    operator delete(values, alignment_for(size * sizeof(T)));
    memory->give_back(size * sizeof(T));
  }
  // As in an array, plain values are not cleared, so their pages are not touched.
  template <class Value> void construct(Value* at) { new (at) Value; }

  static std::align_val_t alignment_for(std::size_t bytes) {
    return std::align_val_t{bytes >= huge_page ? huge_page : alignof(std::max_align_t)};
  }

  MemoryBudget* memory;
};

template <class T> using Charged = std::vector<T, Charging<T>>;

// An arena gives out memory that never moves, and that is all freed together.
class Arena {
public:
  explicit Arena(MemoryBudget& memory) : memory_(memory) {}

  // The values are not initialised. A vector may read past their end.
  template <class T> T* take(std::size_t size) {
    const std::size_t bytes = (size * sizeof(T) + sizeof(Word) - 1) / sizeof(Word) * sizeof(Word);
    if (bytes + margin > left_) [[unlikely]] {
      const std::size_t usual = chunks_.empty() ? 1 << 14 : 2 * chunks_.back().size();
      left_ = std::max(bytes + margin, std::min(usual, 2 * huge_page));
      next_ = chunks_.emplace_back(left_, memory_).data();
    }
    left_ -= bytes;
    return reinterpret_cast<T*>(std::exchange(next_, next_ + bytes));
  }
  template <class T> std::span<T> copy(std::span<const T> values) {
    T* const first = take<T>(values.size());
    std::ranges::copy(values, first);
    return {first, values.size()};
  }
  // After this, a vector that reads past the values so far meets none that is written later.
  void leave_margin() { take<std::byte>(margin); }

private:
  static constexpr std::size_t margin = 32;
  MemoryBudget& memory_;
  std::vector<Charged<std::byte>> chunks_;
  std::byte* next_ = nullptr;
  std::size_t left_ = 0;
};

inline void prefetch([[maybe_unused]] const void* address) {
#ifdef __GNUC__
  __builtin_prefetch(address);
#endif
}

} // namespace pittari::inline PITTARI_VARIANT::meet
