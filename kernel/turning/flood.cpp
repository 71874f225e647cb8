#include "turning/flood.hpp"

#include <bit>

namespace pittari::inline PITTARI_VARIANT::turning {

namespace {

// These lengths are in cells, as `Clearance::size_of` measures them.
constexpr double stride = 0.18;
constexpr double cell_size = 0.3;
constexpr double region_size = 0.9;
constexpr double near_landing = 0.4;

constexpr double short_stride = 0.4, least_stride = 0.08, most_stride = 1.5; // These are shares.
constexpr int most_strides = 5;
constexpr int deepest_detour = 5;

} // namespace

Flood::Flood(Clearance clearance, const Vector& pivot, const Axes& axes)
    : clearance_(std::move(clearance)), pivot_(pivot), axes_(axes),
      nodes_{{{unturned, pivot}, -1, true, false, {}}}, settled_{{unturned, {}}} {
  node_in_cell_[cell_of(nodes_[0].pose, cell_size)] = 0;
  open_.emplace(0, 0);
}

// A rotation is placed by its quaternion, divided by the largest part of that.
Word Flood::cell_of(const RigidMotion& pose, double size) const {
  const auto& [x, y, z] = pose.rotation;
  const std::array<std::array<double, 4>, 4> products{
      {{1 + x[0] + y[1] + z[2], y[2] - z[1], z[0] - x[2], x[1] - y[0]},
       {y[2] - z[1], 1 + x[0] - y[1] - z[2], x[1] + y[0], z[0] + x[2]},
       {z[0] - x[2], x[1] + y[0], 1 - x[0] + y[1] - z[2], y[2] + z[1]},
       {x[1] - y[0], z[0] + x[2], y[2] + z[1], 1 - x[0] - y[1] + z[2]}}};
  int largest = 0;
  for (int i = 1; i < 4; ++i)
    if (products[i][i] > products[largest][largest]) largest = i;
  Word hash = largest;
  const auto add = [&](double place) {
    hash =
        (std::rotl(hash, 29) ^ static_cast<Word>(std::lround(place / size))) * 0x9e3779b97f4a7c15;
  };
  constexpr double radians_per_unit = 1.7;
  for (const double part : products[largest])
    add(part / products[largest][largest] * radians_per_unit * clearance_.arm());
  for (const double place : pose.at) add(place);
  return hash;
}

// The body is urged one way until it leaves its cell, or stalls.
void Flood::follow(int from, const Step& step) {
  const Word start = cell_of(nodes_[from].pose, cell_size);
  RigidMotion pose = nodes_[from].pose;
  Path between;
  for (int strides = 0; strides < most_strides; ++strides) {
    auto next = clearance_.pushed_clear(after(pose, step), axes_);
    if (!next) next = clearance_.pushed_clear(after(pose, step, short_stride), axes_);
    const double share = next ? clearance_.size_of(step_between(pose, *next)) / stride : 0;
    if (!next || share < least_stride || share > most_stride) return;
    pose = *next;
    if (const Word cell = cell_of(pose, cell_size); cell != start) {
      const auto [entry, is_new] = node_in_cell_.try_emplace(cell, 0);
      if (!is_new && !nodes_[entry->second].is_cut) return;
      entry->second = static_cast<int>(nodes_.size());
      open_.emplace(visits_to_region_[cell_of(pose, region_size)]++, entry->second);
      nodes_.push_back({pose, from, false, false, std::move(between)});
      return;
    }
    between.push_back(pose);
  }
}

void Flood::expand(int from) {
  for (int axis = 0; axis < 3; ++axis)
    for (const double by : {stride, -stride}) {
      follow(from, {{}, unturned[axis] * by});
      if (axes_[axis] != 0) follow(from, {unturned[axis] * (by / clearance_.arm()), {}});
    }
}

RigidMotion Flood::pose_of(const Landing& landing) const {
  return {landing.first, turned(landing.first, pivot_) + landing.second};
}

std::optional<Landing> Flood::landing_near(const RigidMotion& pose) {
  const auto& [x, y, z] = pose.rotation;
  const Rotation rotation{rounded(x), rounded(y), rounded(z)};
  const auto is_axis = [](const Vector& way) { return dot(way, way) == 1; };
  if (!std::ranges::all_of(rotation, is_axis) || cross(rotation[0], rotation[1]) != rotation[2])
    return std::nullopt;
  const Landing landing{rotation, rounded(pose.at - turned(rotation, pivot_))};
  const RigidMotion there = pose_of(landing);
  if (clearance_.size_of(step_between(pose, there)) > near_landing || !clearance_.is_clear(there))
    return std::nullopt;
  return landing;
}

std::optional<Landing> Flood::next(int most_poses, Poller& poller) {
  for (;; ++tried_) {
    poller.poll();
    if (current_ >= 0 && !nodes_[current_].is_cut) expand(current_);
    current_ = -1;
    if (open_.empty() || tried_ >= most_poses) return std::nullopt;
    current_ = open_.top().second;
    open_.pop();
    if (nodes_[current_].is_cut) continue;
    if (const auto near = landing_near(nodes_[current_].pose); near && !settled_.contains(*near)) {
      ++tried_;
      return landing_ = *near;
    }
  }
}

// A steady step between two contacts may cut a corner, so its middle is pushed clear in turn.
bool Flood::join(const RigidMotion& from, const RigidMotion& to, int depth, Path& detour) {
  if (clearance_.is_free(from, to)) return true;
  if (depth == deepest_detour) return false;
  const auto middle = clearance_.pushed_clear(after(from, step_between(from, to), 0.5), axes_);
  if (!middle || !join(from, *middle, depth + 1, detour)) return false;
  detour.push_back(*middle);
  return join(*middle, to, depth + 1, detour);
}

// A step that fails is cut, with all that was reached through it, so other ways may get there.
bool Flood::prove(int node, Poller& poller) {
  std::vector<int> unproved;
  for (; !nodes_[node].is_proved; node = nodes_[node].parent) unproved.push_back(node);
  for (; !unproved.empty(); unproved.pop_back()) {
    poller.poll();
    Node& next = nodes_[unproved.back()];
    Path stops = std::exchange(next.detour, {});
    stops.push_back(next.pose);
    for (const RigidMotion* from = &nodes_[next.parent].pose; const RigidMotion& stop : stops) {
      next.is_cut = next.is_cut || !join(*from, stop, 0, next.detour);
      next.detour.push_back(*(from = &stop));
    }
    next.detour.pop_back();
    next.is_proved = !next.is_cut;
    if (next.is_proved) continue;
    for (Node& later : std::span(nodes_).subspan(unproved.back()))
      later.is_cut = later.is_cut || nodes_[later.parent].is_cut;
    return false;
  }
  return true;
}

std::vector<std::pair<Path, Landing>> Flood::legs(Poller& poller) {
  if (current_ < 0 || !prove(current_, poller)) return {};
  std::vector<int> way;
  for (int node = current_; node > 0; node = nodes_[node].parent) way.push_back(node);
  std::vector<std::pair<Path, Landing>> found;
  Landing last{unturned, {}};
  Path path{nodes_[0].pose};
  for (; !way.empty(); way.pop_back()) {
    const Node& node = nodes_[way.back()];
    path.insert(path.end(), node.detour.begin(), node.detour.end());
    path.push_back(node.pose);
    const auto near = landing_near(node.pose);
    Path down{node.pose};
    if (!near || *near == last || !join(node.pose, pose_of(*near), 0, down)) continue;
    down.push_back(pose_of(*near));
    path.insert(path.end(), down.begin() + 1, down.end());
    found.emplace_back(std::exchange(path, {down.rbegin(), down.rend()}), last = *near);
  }
  if (last != landing_) found.clear();
  return found;
}

Path shortened(Clearance& clearance, const Path& path, Poller& poller) {
  Path kept{path.front()};
  for (std::size_t at = 0; at + 1 < path.size();) {
    std::size_t next = path.size() - 1;
    for (; next > at + 1 && !clearance.is_free(path[at], path[next]); --next) poller.poll();
    kept.push_back(path[at = next]);
  }
  return kept;
}

} // namespace pittari::inline PITTARI_VARIANT::turning
