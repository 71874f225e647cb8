#include "sweep/sweep.hpp"

#include "support/threads.hpp"

#include <stdexcept>
#include <unordered_map>

namespace pittari::inline PITTARI_VARIANT {

namespace {
// Fewer records than this are done before a thread has started.
constexpr std::size_t records_per_thread = 2048;
constexpr std::uint64_t work_per_report = 16384;
constexpr int moves_tried_per_work = 8;

// A trend carries a series on, by the least of its last three rates of growth.
class Trend {
public:
  double after(double value) {
    rates_ = {rates_[1], rates_[2], last_ > 0 ? value / last_ : 0};
    last_ = value;
    return value * std::ranges::min(rates_);
  }

private:
  std::array<double, 3> rates_{};
  double last_ = 0;
};
} // namespace

bool Sweep::run(double budget, int threads, Poller& poller, Poller& resting) {
  if (next_stage_ > 0) throw std::logic_error("the sweep has run already");
  if (!started_) add(0, 1, first_record());
  workers_.resize(std::clamp(threads, 1, shard_count));
  for (Worker& worker : workers_) worker.key.resize(program_.key_words());
  Trend trend;
  for (stage_ = 0; stage_ < program_.stage_count() && !halted_; ++stage_) {
    // Suppose that the stages left are, on average, half as much work as this one.
    const double stages_left = program_.stage_count() - stage_;
    stage_budget_ = (budget - static_cast<double>(work_)) / (1 + stages_left / 2);
    do_stage(poller);
    const std::uint64_t work = stage_work_.exchange(0);
    work_ += work;
    // Before the middle, work that has been multiplying steadily will do so once more.
    const double expected = trend.after(static_cast<double>(work));
    if (stage_ < stages_left && expected > stage_budget_) halted_ = true;
    poller.poll();
    resting.poll();
  }
  due_.clear();
  workers_ = std::vector<Worker>(1);
  torn_ = halted_.load();
  return !halted_;
}

void Sweep::do_stage(Poller& poller) {
  due_.clear();
  next_stage_ = stage_ + 1;
  Word shards = 0;
  std::size_t records = 0;
  for (Worker& worker : workers_) {
    if (worker.ahead.empty()) continue;
    if (worker.ahead.front()) {
      shards |= worker.ahead.front()->shards();
      records += worker.ahead.front()->records();
      due_.push_back(std::move(worker.ahead.front()));
    }
    worker.ahead.erase(worker.ahead.begin());
  }
  const auto threads =
      static_cast<int>(std::min(workers_.size(), records / records_per_thread + 1));
  share(threads, shards, poller);
  if (keep_ || stage_ == program_.stage_count() - 1) {
    kept_.emplace_back();
    for (Worker& worker : workers_)
      for (Chunk& chunk : std::exchange(worker.kept, {})) kept_.back().push_back(std::move(chunk));
  }
}

// Only the calling thread polls. A failure on any thread halts them all.
void Sweep::share(int threads, Word shards, Poller& poller) {
  std::array<int, shard_count> due{};
  std::size_t count = 0;
  Mask<1>{{shards}}.each([&](int shard) { due[count++] = shard; });
  share_tasks(threads, count, [&](int thread, std::size_t task) {
    // A worker that has halted holds pending records, which another shard would overwrite.
    if (halted_) return;
    try {
      Poller* const own_poller = thread == 0 ? &poller : nullptr;
      if (program_.key_words() == 1) {
        do_shard<1>(workers_[thread], due[task], own_poller);
      } else {
        do_shard<0>(workers_[thread], due[task], own_poller);
      }
    } catch (const Halt&) {
      halted_ = true;
    } catch (const std::bad_alloc&) {
      halted_ = torn_ = true;
      throw;
    } catch (...) {
      halted_ = true;
      throw;
    }
  });
}

void Sweep::report(std::uint64_t work, Poller* poller) {
  const std::uint64_t so_far = stage_work_ += work;
  if (static_cast<double>(so_far) > stage_budget_ || halted_) throw Halt{};
  if (poller != nullptr) poller->poll();
}

template <int K> void Sweep::do_shard(Worker& worker, int shard, Poller* poller) {
  worker.inbox.clear();
  for (const auto& outbox : due_) outbox->take(shard, worker.inbox);
  int chunks = 0;
  worker.done = 0;
  const Chunk& states = worker.merger.merge<K>(worker.inbox, program_.key_words(),
                                               program_.priced(), worker.limbs, memory_, [&] {
                                                 if (++chunks % 64 == 0) report(0, poller);
                                               });
  const int width = head() + states.limbs;
  const Word* const end = states.words.data() + states.used;
  const bool is_last = stage_ == program_.stage_count() - 1;
  std::uint64_t work = 0;
  for (const Word* state = states.words.data(); state != end; state += width) {
    for (int limb = worker.limbs; limb < states.limbs; ++limb)
      if (state[head() + limb] != 0) worker.limbs = limb + 1;
    work += expand<K>(worker, state);
    if (work < work_per_report) continue;
    // The states of the last stage stay pending until they are kept.
    if (!is_last) worker.done = state + width - states.words.data();
    report(std::exchange(work, 0), poller);
  }
  if (keep_ || is_last) {
    const int narrow = head() + worker.limbs;
    Chunk copy{{memory_, states.used / width * narrow}, 0, worker.limbs};
    for (const Word* state = states.words.data(); state != end; state += width, copy.used += narrow)
      std::copy_n(state, narrow, copy.words.data() + copy.used);
    worker.kept.push_back(std::move(copy));
  }
  worker.done = states.used;
  report(work, nullptr);
}

// Sends a state's count to each state that follows it. Returns the work done.
template <int K> inline std::uint64_t Sweep::expand(Worker& worker, const Word* state) {
  const int keys = program_.key_words<K>();
  const int head_words = head();
  const int limbs = worker.limbs;
  const int stage = stage_;
  const auto moves = program_.moves(stage);
  Word only_word = 0;
  Word* const key = K == 1 ? &only_word : worker.key.data();
  std::uint64_t work = 1 + moves.size() / moves_tried_per_work;
  for (std::size_t first = 0; first < moves.size(); first += word_bits) {
    // Which moves fit is unpredictable, so it is found without a branch.
    Word fitting = 0;
    for (std::size_t at = std::min(moves.size(), first + word_bits); at-- > first;)
      fitting = 2 * fitting + (program_.clashes<K>(moves[at], state) ? 0 : 1);
    for (; fitting != 0; fitting = without_lowest(fitting)) {
      const Program::Move& move = moves[first + lowest(fitting)];
      const int target = program_.play<K>(stage, move, state, key);
      if (target == Program::rejected) continue;
      ++work;
      const std::size_t distance = target - stage - 1;
      if (distance >= worker.ahead.size()) worker.ahead.resize(distance + 1);
      if (!worker.ahead[distance]) worker.ahead[distance] = std::make_unique<Outbox>();
      Word* const record = worker.ahead[distance]->append(sharded_ ? hash_of(key, keys) : 0,
                                                          head_words, limbs, memory_);
      for (int word = 0; word < head_words + limbs; ++word)
        record[word] = word < keys ? key[K == 1 ? 0 : word] : state[word];
      if (program_.priced()) record[keys] += move.cost;
    }
  }
  return work;
}

Sweep::State Sweep::state_at(const Word* record, int limbs) const {
  const int keys = program_.key_words();
  return {Words(record, record + keys), program_.priced() ? record[keys] : 0,
          Words(record + head(), record + head() + limbs)};
}

void Sweep::require_finished() const {
  if (halted_ || kept_.empty()) throw std::logic_error("the sweep has not finished");
}

std::vector<Sweep::State> Sweep::ends() const {
  require_finished();
  std::vector<State> states;
  for (const Chunk& chunk : kept_.back())
    for (std::size_t at = 0; at < chunk.used; at += head() + chunk.limbs)
      states.push_back(state_at(chunk.words.data() + at, chunk.limbs));
  return states;
}

std::vector<Sweep::Arrival> Sweep::arrivals(int stage, const std::vector<Place>& targets,
                                            Poller& poller) const {
  const int keys = program_.key_words();
  // Nearly every move misses, and a bit for each hash says so sooner than the map does.
  const int filter_bits = 8 + static_cast<int>(std::bit_width(targets.size()));
  std::vector<bool> filter(std::size_t{1} << filter_bits);
  std::unordered_multimap<Word, int> by_hash;
  for (int target = 0; std::cmp_less(target, targets.size()); ++target) {
    const Words& key = targets[target].second;
    const Word hash = hash_of(key.data(), static_cast<int>(key.size()));
    filter[hash >> (word_bits - filter_bits)] = true;
    by_hash.emplace(hash, target);
  }
  std::vector<Arrival> found;
  Place place{0, Words(keys)};
  unsigned seen = 0;
  for (const Chunk& chunk : kept_.at(stage)) {
    for (std::size_t at = 0; at < chunk.used; at += head() + chunk.limbs) {
      const Word* const state = chunk.words.data() + at;
      const auto moves = program_.moves(stage);
      for (int move = 0; std::cmp_less(move, moves.size()); ++move) {
        if (++seen % work_per_report == 0) poller.poll();
        if (program_.clashes<0>(moves[move], state)) continue;
        place.first = program_.play<0>(stage, moves[move], state, place.second.data());
        const Word hash = hash_of(place.second.data(), keys);
        if (!filter[hash >> (word_bits - filter_bits)]) continue;
        for (auto [match, last] = by_hash.equal_range(hash); match != last; ++match)
          if (targets[match->second] == place)
            found.emplace_back(match->second, move, state_at(state, chunk.limbs));
      }
    }
  }
  return found;
}

} // namespace pittari::inline PITTARI_VARIANT
