// A pile collects the records that one thread sends to a later task. It is a list of small chunks,
// which are used again as soon as they have been read.
#pragma once

#include "meet/charged.hpp"

namespace pittari::inline PITTARI_VARIANT::meet {

template <class T> class Pile {
  static constexpr std::size_t per_chunk = 255, lookahead = 8;
  struct Chunk {
    std::array<T, per_chunk> records;
    Chunk* below;
  };

public:
  // Each thread has a stock of spare chunks. They may come from the arenas of other stocks.
  class Stock {
  public:
    explicit Stock(MemoryBudget& memory) : arena_(memory) {}

    Chunk* take() {
      return spare_ == nullptr ? arena_.take<Chunk>(1) : std::exchange(spare_, spare_->below);
    }
    void give_back(Chunk* chunk) { chunk->below = std::exchange(spare_, chunk); }

  private:
    Arena arena_;
    Chunk* spare_ = nullptr;
  };

  void push(const T& record, Stock& stock) {
    if (filled_ == per_chunk) [[unlikely]] {
      Chunk* const chunk = stock.take();
      chunk->below = std::exchange(top_, chunk);
      filled_ = 0;
      ++chunks_;
    }
    // There are too many piles for the processor to notice that each is written in order.
    prefetch(&top_->records[std::min(filled_ + lookahead, per_chunk - 1)]);
    top_->records[filled_++] = record;
  }

  [[nodiscard]] std::size_t size() const { return chunks_ * per_chunk + filled_ - per_chunk; }

  // Visits each record, and leaves the pile empty.
  template <class Visit> void drain(Stock& stock, const Visit& visit) {
    for (std::size_t count = filled_; top_ != nullptr; count = per_chunk) {
      const Chunk* const chunk = top_;
      const Chunk* const next = chunk->below != nullptr ? chunk->below : chunk;
      prefetch(next->records.data() + per_chunk);
      for (std::size_t at = 0; at < count; ++at) {
        prefetch(&next->records[at]);
        visit(chunk->records[at]);
      }
      stock.give_back(std::exchange(top_, top_->below));
    }
    *this = {};
  }

private:
  Chunk* top_ = nullptr;
  std::uint32_t filled_ = per_chunk, chunks_ = 0;
};

} // namespace pittari::inline PITTARI_VARIANT::meet
