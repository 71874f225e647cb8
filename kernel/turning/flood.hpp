// The flood finds where a group of pieces can get to by turning.
//
// Real pieces seldom turn about a fixed line: they shift as they go, like a ladder round a corner.
// So it explores the group's configuration space in small steps, and keeps one pose in each cell of
// a coarse grid. A step that ends in a collision is pushed clear, which lets it follow a passage
// that is far narrower than its steps. As in KPIECE, the least explored regions go first.
//
// The flood only suggests. A path is given out when `Clearance` has proved every step of it.
#pragma once

#include "support/bits.hpp"
#include "support/poller.hpp"
#include "turning/clearance.hpp"

#include <queue>
#include <unordered_map>

namespace pittari::inline PITTARI_VARIANT::turning {

// A landing puts the group back on the grid. It turns the cells about the origin, and shifts them.
using Landing = std::pair<Rotation, Vector>;
// Each pose of a path is reached from the last by one step.
using Path = std::vector<RigidMotion>;

class Flood {
public:
  Flood(Clearance clearance, const Vector& pivot, const Axes& axes);

  // Goes on to a landing that has not been settled, or gives up once it has tried so many poses.
  std::optional<Landing> next(int most_poses, Poller& poller);
  // This says that the last landing need not be given again.
  void settle() { settled_.insert(landing_); }
  // Returns proved paths that lead to the last landing, each from one landing to the next. If the
  // proof fails there are none, and the landing may come again by another way.
  std::vector<std::pair<Path, Landing>> legs(Poller& poller);
  [[nodiscard]] int poses_tried() const { return tried_; }

private:
  struct Node {
    RigidMotion pose;
    int parent;
    bool is_proved = false;
    bool is_cut = false; // Some step on the way here has turned out not to be free.
    Path detour;         // These poses lie between the parent's and this one.
  };

  void expand(int from);
  void follow(int from, const Step& step);
  [[nodiscard]] Word cell_of(const RigidMotion& pose, double size) const;
  std::optional<Landing> landing_near(const RigidMotion& pose);
  [[nodiscard]] RigidMotion pose_of(const Landing& landing) const;
  bool prove(int node, Poller& poller);
  bool join(const RigidMotion& from, const RigidMotion& to, int depth, Path& detour);

  Clearance clearance_;
  Vector pivot_;
  Axes axes_;
  std::vector<Node> nodes_;
  std::unordered_map<Word, int> node_in_cell_, visits_to_region_;
  std::priority_queue<std::pair<int, int>, std::vector<std::pair<int, int>>, std::greater<>> open_;
  std::set<Landing> settled_;
  Landing landing_{unturned, {}};
  int current_ = -1, tried_ = 0;
};

// Returns a path between the same ends, with fewer poses.
Path shortened(Clearance& clearance, const Path& path, Poller& poller);

} // namespace pittari::inline PITTARI_VARIANT::turning
