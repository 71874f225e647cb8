#include "meet/join.hpp"

#include "meet/halves.hpp"
#include "meet/pile.hpp"

#include <numeric>

namespace pittari::inline PITTARI_VARIANT::meet {

namespace {

constexpr std::size_t entries_per_batch = 16384, meetings_per_task = 256, lookahead = 8;
constexpr Node nodes_per_page = 4096;
constexpr std::uint64_t steps_per_link = 30, steps_per_entry = 2, entries_per_visit = 8;

PieceSet certain_of(std::span<const Link> links) {
  PieceSet certain = ~PieceSet{0};
  for (const Link link : links) certain &= link.certain;
  return certain;
}

class Join {
public:
  Join(Graph graph, const Board& board, std::uint32_t short_list, Executor& executor)
      : executor_(executor), graph_(std::move(graph)), nodes_(graph_.nodes),
        is_early_(graph_.size(), 0, executor.memory), pieces_(board.pieces),
        short_list_(short_list) {
    for (int thread = 0; thread < executor.threads(); ++thread)
      workers_.emplace_back(graph_, pieces_, executor.memory);
    for (const auto& moves : board.moves)
      for (const Move& move : moves) most_ways_ = std::min(most_ways_, INT32_MAX / move.weight);
  }

  std::uint64_t count() {
    const Node full = graph_.size() - 1;
    if (nodes_[full].size == 0) return 0;
    std::array<Packed, Entries::lanes> nothing{1U << pieces_};
    is_early_[0] = 1;
    send_back(workers_[0], full, 0, 1);
    keep_meetings(workers_[0]);
    nodes_[full] = {nothing.data(), 1, 1, 1};
    for (int layer = graph_.layers() - 1; layer-- > 0;) turn_round(layer);
    nodes_[0] = nodes_[full];
    for (int layer = 1; layer < graph_.layers(); ++layer) list_early_nodes(layer);
    return meet();
  }

private:
  // This is an edge to a late node, on its way to the node that it starts from.
  struct Exit {
    Link link;
    Node from;
    std::uint32_t paths;
  };
  // Halves may meet at any late node. At first it has all its links back, and later only those
  // that lead to early nodes.
  struct Meeting {
    Link* links;
    Word node : Link::node_bits, after : Board::max_pieces; // All its later halves use these.
    std::uint32_t size, cost;

    [[nodiscard]] std::span<const Link> crossings() const { return {links, size}; }
  };
  struct alignas(128) Worker {
    Worker(const Graph& graph, int pieces, MemoryBudget& memory)
        : early(graph.nodes, pieces, memory), late(graph.nodes, pieces, memory),
          tally(pieces, memory), arena(memory), stock(memory),
          piles(graph.size() / nodes_per_page + 1, {}, memory), exits(memory), links(memory),
          list(memory) {}

    Walker early, late;
    Tally tally;
    Arena arena;
    Pile<Exit>::Stock stock;
    Charged<Pile<Exit>> piles; // There is one for each page of nodes.
    Charged<Exit> exits;
    Charged<Link> links;
    Charged<Packed> list;
    std::vector<Node> unlisted; // The late walker has a start for each.
    std::uint64_t unlisted_cost = 0;
    std::vector<Meeting> found;
    std::vector<std::span<Meeting>> meetings;
  };

  // Calls `work(thread, page, first, end)` for the layer's part of each page.
  template <class Work> void each_page(int layer, const Work& work) {
    const Node first = graph_.starts[layer], end = graph_.starts[layer + 1];
    if (first == end) return;
    const Node first_page = first / nodes_per_page;
    executor_.share((end - 1) / nodes_per_page - first_page + 1, [&](int thread, auto task) {
      const auto page = static_cast<Node>(first_page + task);
      work(thread, page, std::max(first, page * nodes_per_page),
           std::min(end, (page + 1) * nodes_per_page));
      make_lists(thread);
    });
    for (Worker& worker : workers_) worker.arena.leave_margin();
    executor_.check();
  }

  // Gives each node of a layer its side. A late one swaps its links for those that lead onwards.
  void turn_round(int layer) {
    // The first page may have nodes of earlier layers, and so go on getting exits meanwhile.
    const Node first_page = graph_.starts[layer] / nodes_per_page;
    std::vector<Pile<Exit>> first_piles;
    if (graph_.starts[layer] < graph_.starts[layer + 1])
      for (Worker& worker : workers_)
        first_piles.push_back(std::exchange(worker.piles[first_page], {}));
    each_page(layer, [&](int thread, Node page, Node first, Node end) {
      Worker& worker = workers_[thread];
      std::vector<std::uint32_t> places(end - first);
      std::vector<Word> paths(end - first);
      worker.exits.clear();
      for (std::size_t sender = 0; sender < workers_.size(); ++sender)
        (page == first_page ? first_piles[sender] : workers_[sender].piles[page])
            .drain(worker.stock, [&](Exit exit) {
              if (exit.from < first) return worker.piles[page].push(exit, worker.stock);
              worker.exits.push_back(exit);
              ++places[exit.from - first];
              paths[exit.from - first] += exit.paths;
            });
      std::exclusive_scan(places.begin(), places.end(), places.begin(), 0U);
      const std::size_t size = worker.exits.size();
      Link* const links = with_room(worker.links, size);
      for (const Exit exit : worker.exits) links[places[exit.from - first]++] = exit.link;
      executor_.charge(size * steps_per_link);
      for (std::size_t at = 0, start = 0, fetched = 0; at < places.size(); start = places[at++]) {
        for (; fetched < std::min(size, places[at] + 2 * lookahead); ++fetched)
          prefetch(&nodes_[links[fetched].node]);
        take_side(thread, first + at, {links + start, links + places[at]}, paths[at]);
      }
      keep_meetings(worker);
    });
  }

  static void keep_meetings(Worker& worker) {
    for (std::span<const Meeting> left = worker.found; !left.empty();) {
      const std::size_t count = std::min(left.size(), meetings_per_task);
      worker.meetings.push_back(worker.arena.copy(left.first(count)));
      left = left.subspan(count);
    }
    worker.found.clear();
  }

  // The `onward` links are all that lead to late nodes, and start so many paths.
  void take_side(int thread, Node node, std::span<Link> onward, Word paths) {
    Worker& worker = workers_[thread];
    const Halves earlier = nodes_[node];
    const bool is_early = is_early_[node] != 0 || earlier.cost < paths;
    if (!is_early && onward.empty()) return;
    // The ways to a half have 32 bits, and a half may take one edge more, where it crosses.
    if (std::cmp_greater(is_early ? earlier.cost : paths, most_ways_)) throw TooDear();
    if (is_early) {
      is_early_[node] = 1;
      for (const Link link : earlier.links())
        std::atomic_ref(is_early_[link.node]).store(1, std::memory_order_relaxed);
    } else {
      send_back(worker, node, certain_of(onward), paths);
      if (!will_list(thread, node, onward))
        nodes_[node].first = worker.arena.copy<Link>(onward).data();
    }
  }

  // An edge is dropped if every path through it would use some piece twice.
  void send_back(Worker& worker, Node node, PieceSet after, Word paths) {
    const Halves earlier = nodes_[node];
    worker.found.push_back({earlier.links().data(), node, after, earlier.size, 0});
    for (const Link link : earlier.links())
      if ((link.certain & after) == 0) {
        const Link onward{node, link.piece, link.weight, after | set_of(link.piece)};
        const Exit exit{onward, static_cast<Node>(link.node),
                        static_cast<std::uint32_t>(paths * link.weight)};
        worker.piles[exit.from / nodes_per_page].push(exit, worker.stock);
      }
  }

  void list_early_nodes(int layer) {
    each_page(layer, [&](int thread, Node, Node first, Node end) {
      std::size_t links = 0;
      for (Node node = first; node < end; ++node) {
        if (node + lookahead < end && is_early_[node + lookahead] != 0)
          for (const Link link : nodes_[node + lookahead].links()) prefetch(&nodes_[link.node]);
        if (is_early_[node] == 0) continue;
        links += nodes_[node].size;
        will_list(thread, node, nodes_[node].links());
      }
      executor_.charge(links * steps_per_link);
    });
  }

  [[nodiscard]] std::uint32_t cost_of(std::span<const Link> links, std::uint64_t cost = 0) const {
    for (const Link link : links) cost += nodes_[link.node].cost + entries_per_visit;
    if (cost >> 32 != 0) throw TooDear();
    return static_cast<std::uint32_t>(cost);
  }

  // Gives a node its links, and says whether a list is to take their place. A node with more halves
  // than there are sets keeps a list too, so no walk grows without limit.
  bool will_list(int thread, Node node, std::span<Link> links) {
    Worker& worker = workers_[thread];
    const std::uint32_t cost = cost_of(links);
    nodes_[node] = Halves::of(links, cost);
    if (cost > short_list_ && cost >> pieces_ == 0) return false;
    worker.late.add(links, 0);
    worker.unlisted.push_back(node);
    worker.unlisted_cost += cost;
    if (worker.unlisted_cost >= entries_per_batch) make_lists(thread);
    return true;
  }

  void make_lists(int thread) {
    Worker& worker = workers_[thread];
    worker.late.walk();
    for (Node owner = 0; const Node node : worker.unlisted) {
      worker.tally.fill(worker.late.halves_of(owner++));
      worker.tally.pack(worker.list);
      const auto size = static_cast<std::uint32_t>(worker.list.size());
      nodes_[node] = {worker.arena.copy<Packed>(worker.list).data(), size, 1, size};
    }
    worker.late.clear();
    worker.unlisted.clear();
    executor_.charge(std::exchange(worker.unlisted_cost, 0) * steps_per_entry);
    if (thread == 0) executor_.poll();
  }

  // Keeps the meetings that some early node leads to, and works out their costs.
  [[nodiscard]] std::span<Meeting> narrowed(std::span<Meeting> meetings) const {
    std::size_t kept = 0;
    for (Meeting meeting : meetings) {
      const auto links = meeting.crossings();
      meeting.size = 0;
      for (const Link link : links) {
        meeting.links[meeting.size] = link;
        meeting.size += (link.certain & meeting.after) == 0 ? is_early_[link.node] : 0;
      }
      for (const Link link : meeting.crossings()) prefetch(&nodes_[link.node]);
      if (meeting.size > 0) meetings[kept++] = meeting;
    }
    for (Meeting& meeting : meetings.first(kept))
      meeting.cost = cost_of(meeting.crossings(), nodes_[meeting.node].cost);
    return meetings.first(kept);
  }

  std::uint64_t meet() {
    std::vector<std::span<Meeting>> tasks;
    for (const Worker& worker : workers_)
      tasks.insert(tasks.end(), worker.meetings.begin(), worker.meetings.end());
    std::atomic<std::uint64_t> entries = 0;
    executor_.share(tasks.size(), [&](int, std::size_t task) {
      std::uint64_t cost = 0;
      for (const Meeting& meeting : tasks[task] = narrowed(tasks[task])) cost += meeting.cost;
      entries += cost;
    });
    executor_.expect(static_cast<double>(entries) * steps_per_entry);
    std::vector<std::uint64_t> sums(tasks.size());
    executor_.share(tasks.size(), [&](int thread, std::size_t task) {
      for (auto left = tasks[task]; !left.empty();) {
        std::uint64_t size = 0, cost = 0;
        while (size < left.size() && cost < entries_per_batch) cost += left[size++].cost;
        sums[task] = checked_sum(sums[task], pair_up(workers_[thread], left.first(size)));
        left = left.subspan(size);
        executor_.charge(cost * steps_per_entry);
        if (thread == 0) executor_.poll();
      }
    });
    return std::accumulate(sums.begin(), sums.end(), Word{0}, checked_sum);
  }

  std::uint64_t pair_up(Worker& worker, std::span<const Meeting> meetings) const {
    // Each side starts with the pieces that the other is certain to use.
    for (const Meeting& meeting : meetings) {
      worker.early.add(meeting.crossings(), meeting.after);
      worker.late.add(meeting.node, certain_of(meeting.crossings()));
    }
    worker.early.walk();
    worker.late.walk();
    std::uint64_t sum = 0;
    for (Node owner = 0; const Meeting& meeting : meetings) {
      // Those pieces are in both sets, and any other must be in just one.
      const PieceSet flipped =
          ((1U << pieces_) - 1) ^ meeting.after ^ certain_of(meeting.crossings());
      worker.tally.fill(worker.late.halves_of(owner));
      auto [sets, ways] = worker.early.halves_of(owner++);
      for (const PieceSet set : sets)
        sum = checked_sum(sum, *ways++ * worker.tally.ways_to(set ^ flipped));
    }
    worker.early.clear();
    worker.late.clear();
    return sum;
  }

  Executor& executor_;
  Graph graph_;
  Nodes& nodes_;
  Charged<std::uint8_t> is_early_;
  std::vector<Worker> workers_;
  int pieces_, most_ways_ = INT32_MAX;
  std::uint32_t short_list_;
};

} // namespace

std::optional<std::uint64_t> count_solutions(const Board& board, std::uint32_t short_list,
                                             Executor& executor) {
  try {
    if (board.pieces == 0) return count_paths(board, executor);
    return Join(graph_of(board, executor), board, short_list, executor).count();
  } catch (const TooDear&) {
    return std::nullopt;
  }
}

} // namespace pittari::inline PITTARI_VARIANT::meet
