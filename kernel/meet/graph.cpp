#include "meet/graph.hpp"

#include "meet/pile.hpp"
#include "meet/screen.hpp"

#include <numeric>

namespace pittari::inline PITTARI_VARIANT::meet {

namespace {

// Fronts are dealt to shards by a hash, so that a thread merges each shard alone, in its cache.
constexpr int shard_bits = 6, shards = 1 << shard_bits;
constexpr std::size_t arrivals_per_task = 8192, lookahead = 16;
constexpr std::uint64_t steps_per_arrival = 25, tests_per_step = 2, steps_per_prepared_test = 10;
// An arrival causes about so many steps in all, with those of the join.
constexpr double later_steps_per_arrival = 50;

constexpr Word hash_of(Word key) { return (key ^ key >> 29) * 0x9e3779b97f4a7c15; }

// The sweep makes the fronts a layer at a time. It either links them or counts the ways to them.
template <bool Linking> class FrontSweep {
public:
  FrontSweep(const Board& board, Executor& executor) : board_(board), executor_(executor) {
    for (int thread = 0; thread < std::min(executor.threads(), shards); ++thread) {
      workers_.emplace_back(executor.memory);
      graph_.arenas.emplace_back(executor.memory);
    }
    Word cells = 0;
    for (const auto& moves : board.moves)
      for (const Move& move : moves) cells |= move.clashes & board.window();
    span_ = static_cast<int>(std::bit_width(cells));
  }

  Graph graph() {
    Worker& worker = workers_[0];
    sweep({});
    take_solutions([&](Link link) { worker.links.push_back(link); });
    const Node full = numbered(1);
    graph_.nodes.reserve(nodes_, executor_.memory);
    graph_.nodes[full] = halves_by(graph_.arenas[0].copy<Link>(worker.links));
    graph_.starts.insert(graph_.starts.end(), {full, full + 1});
    return std::move(graph_);
  }

  Word paths() {
    sweep(1);
    Word total = 0;
    take_solutions([&](Word ways) { total = checked_sum(total, ways); });
    return total;
  }

private:
  using Origin = std::conditional_t<Linking, Link, Word>;
  // An arrival is an edge whose end has no number yet.
  struct Arrival {
    Word key;
    Origin origin;
  };
  // An edge's end is a place among the fronts of one task.
  struct Edge {
    Link link;
    std::uint32_t end;
  };

  struct alignas(128) Worker {
    explicit Worker(MemoryBudget& memory)
        : stock(memory), slots(memory), places(memory), nodes(memory), fronts(memory),
          edges(memory), links(memory) {}

    // No move passes a whole window, so the piles of one layer serve again for a later one.
    Pile<Arrival>& pile(unsigned layer, Word shard) {
      return piles[layer % word_bits * shards + shard];
    }

    std::vector<Pile<Arrival>> piles{std::size_t{word_bits} * shards};
    typename Pile<Arrival>::Stock stock;
    Charged<std::uint32_t> slots, places;
    Charged<Node> nodes;
    Charged<Front> fronts;
    Charged<Edge> edges;
    Charged<Link> links;
    Screen::Verdict verdict;
  };
  static constexpr Node dead = ~Node{0};

  void sweep(Origin first) {
    workers_[0].pile(0, 0).push({board_.start, first}, workers_[0].stock);
    std::vector<double> spent;
    for (layer_ = 0; layer_ < board_.cells(); ++layer_) {
      const double per_arrival = Linking ? later_steps_per_arrival : 0;
      spent.push_back(executor_.spent() + per_arrival * static_cast<double>(arrived_));
      // Suppose that the layers left are, on average, half as much work as the last few. But the
      // fronts go on multiplying at least until the layers are halfway through the first moves.
      const int few = std::min(layer_, 4);
      const double pace = (spent.back() - spent[layer_ - few]) / std::max(1, few);
      const double youth = std::clamp(span_ / (2.0 * layer_ + 1), 1.0, 3.0);
      // The last layers have few fronts, as few cells are left.
      const double left = std::max(1.0, board_.cells() - layer_ - 0.75 * std::min(layer_, span_));
      const double later = pace * youth * youth * youth * left / 2;
      executor_.expect(spent.back() - executor_.spent() + later);
      graph_.starts.push_back(nodes_);
      next_layer();
    }
  }

  std::size_t waiting(int first_shard, int last_shard) {
    std::size_t size = 0;
    for (Worker& worker : workers_)
      for (int shard = first_shard; shard < last_shard; ++shard)
        size += worker.pile(layer_, shard).size();
    return size;
  }

  template <class Visit>
  void take(Worker& taker, int first_shard, int last_shard, const Visit& visit) {
    for (Worker& worker : workers_)
      for (int shard = first_shard; shard < last_shard; ++shard)
        worker.pile(layer_, shard).drain(taker.stock, visit);
  }

  template <class Visit> void take_solutions(const Visit& visit) {
    take(workers_[0], 0, shards, [&](Arrival arrival) {
      const auto is_met = [&](const Board::Range& range) {
        const auto [mask, least, most] = range;
        return (arrival.key & mask) >= least && (arrival.key & mask) <= most;
      };
      if (std::ranges::all_of(board_.ranges, is_met)) visit(arrival.origin);
    });
  }

  void next_layer() {
    const std::size_t size = waiting(0, shards);
    if (size == 0) return;
    // Farther cells are seldom starved.
    const Screen screen(board_, layer_, (span_ * 3 + 4) / 5);
    executor_.charge(screen.tests() * steps_per_prepared_test);
    if constexpr (Linking) graph_.nodes.reserve(nodes_ + size, executor_.memory);
    const int tasks = static_cast<int>(std::min<std::size_t>(size / arrivals_per_task + 1, shards));
    executor_.share(tasks, [&](int thread, std::size_t task) {
      Worker& worker = workers_[thread];
      const int number = static_cast<int>(task);
      merge(worker, number * shards / tasks, (number + 1) * shards / tasks);
      for (std::size_t first = 0; first < worker.fronts.size(); first += Slice::bits)
        expand(worker, screen, first);
      if constexpr (Linking) link(worker, graph_.arenas[thread]);
    });
  }

  // Finds the different fronts of some shards.
  void merge(Worker& worker, int first_shard, int last_shard) {
    const std::size_t size = waiting(first_shard, last_shard);
    if (size >> Link::node_bits != 0) throw std::bad_alloc();
    const int bits = static_cast<int>(std::bit_width(2 * size | 1));
    worker.slots.assign(std::size_t{1} << bits, 0);
    worker.fronts.resize(size);
    worker.edges.resize(Linking ? size : 0);
    std::uint32_t* const slots = worker.slots.data();
    Front* const fronts = worker.fronts.data();
    Edge* next = worker.edges.data();
    std::uint32_t count = 0;
    take(worker, first_shard, last_shard, [&](Arrival arrival) {
      // A slot holds one more than a place, or 0 if it is free.
      Word at = hash_of(arrival.key) << shard_bits >> (word_bits - bits);
      while (slots[at] != 0 && fronts[slots[at] - 1].key != arrival.key)
        at = (at + 1) & (bit(bits) - 1);
      if (slots[at] == 0) {
        fronts[count] = {arrival.key, Linking ? ~Word{0} : 0};
        slots[at] = ++count;
      }
      const std::uint32_t place = slots[at] - 1;
      if constexpr (Linking) {
        fronts[place].past &= arrival.origin.certain;
        *next++ = {arrival.origin, place};
      } else {
        fronts[place].past = checked_sum(fronts[place].past, arrival.origin);
      }
    });
    worker.fronts.resize(count);
    if constexpr (Linking) worker.nodes.assign(count, dead);
    executor_.charge(size * steps_per_arrival);
  }

  // Numbers the live fronts of one block, and makes all their moves.
  void expand(Worker& worker, const Screen& screen, std::size_t first) {
    const Front* const fronts = &worker.fronts[first];
    Node* const nodes = Linking ? &worker.nodes[first] : nullptr;
    const auto count = std::min<std::size_t>(worker.fronts.size() - first, Slice::bits);
    screen.judge(fronts, static_cast<int>(count), worker.verdict);
    const auto each = [](const Slice& slice, const auto& visit) {
      Mask<Slice::lanes>{slice.split()}.each(
          [&](unsigned at) { visit(at % word_bits * Slice::lanes + at / word_bits); });
    };
    const Slice alive = worker.verdict.alive;
    if constexpr (Linking) {
      Node node = numbered(Mask<Slice::lanes>{alive.split()}.size());
      each(alive, [&](unsigned front) { nodes[front] = node++; });
    }

    const Word window = board_.window();
    const Slice* fits = worker.verdict.fits.data();
    std::size_t sent = 0;
    for (const Move move : board_.moves[layer_])
      each(*fits++ & alive, [&, layer = layer_](unsigned front) {
        const Word sum = fronts[front].key + move.adds, past = fronts[front].past;
        const int passed = std::countr_one(sum & window);
        Arrival arrival{(sum & window) >> passed | (sum & ~window), {}};
        if constexpr (Linking) {
          arrival.origin = {nodes[front], static_cast<Word>(move.piece),
                            static_cast<Word>(move.weight), past | set_of(move.piece)};
        } else {
          if (move.weight > 1 && past > ~Word{0} / Board::max_weight) throw TooDear();
          arrival.origin = past * move.weight;
        }
        worker.pile(layer + passed, hash_of(arrival.key) >> (word_bits - shard_bits))
            .push(arrival, worker.stock);
        ++sent;
      });
    executor_.charge(screen.tests() / tests_per_step);
    arrived_ += sent;
  }

  // Gives each live front its links, by a counting sort of the edges.
  void link(Worker& worker, Arena& arena) {
    const Node* const nodes = worker.nodes.data();
    worker.places.assign(worker.nodes.size(), 0);
    std::uint32_t* const places = worker.places.data();
    Edge* const edges = worker.edges.data();
    std::size_t kept = 0;
    for (const Edge edge : worker.edges) {
      edges[kept] = edge;
      const std::uint32_t is_kept = nodes[edge.end] != dead ? 1 : 0;
      places[edge.end] += is_kept;
      kept += is_kept;
    }
    std::exclusive_scan(places, places + worker.places.size(), places, 0U);
    Link* const links = arena.take<Link>(kept);
    for (const Edge edge : std::span(edges, kept)) links[places[edge.end]++] = edge.link;
    std::size_t fetched = 0;
    for (std::uint32_t front = 0, start = 0; start < kept; start = places[front++]) {
      if (places[front] == start) continue;
      for (; fetched < std::min(kept, places[front] + lookahead); ++fetched)
        prefetch(&graph_.nodes[links[fetched].node]);
      graph_.nodes[nodes[front]] =
          layer_ == 0 ? Halves::of({}, 1) : halves_by({links + start, links + places[front]});
    }
  }

  [[nodiscard]] Halves halves_by(std::span<Link> links) const {
    Word paths = 0;
    for (const Link link : links)
      paths = std::min<Word>(paths + Word{graph_.nodes[link.node].cost} * link.weight, UINT32_MAX);
    return Halves::of(links, paths);
  }

  Node numbered(int count) {
    const Node first = nodes_.fetch_add(count);
    if ((first + count) >> Link::node_bits != 0) throw std::bad_alloc();
    return first;
  }

  const Board& board_;
  Executor& executor_;
  std::vector<Worker> workers_;
  Graph graph_;
  int layer_ = 0, span_ = 0; // No move reaches over more cells than the span.
  alignas(128) std::atomic<Node> nodes_ = 0;
  std::atomic<std::size_t> arrived_ = 0;
};

} // namespace

Graph graph_of(const Board& board, Executor& executor) {
  return FrontSweep<true>(board, executor).graph();
}

Word count_paths(const Board& board, Executor& executor) {
  return FrontSweep<false>(board, executor).paths();
}

} // namespace pittari::inline PITTARI_VARIANT::meet
