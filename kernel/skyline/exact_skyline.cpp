#include "skyline/exact_skyline.hpp"

namespace pittari::inline PITTARI_VARIANT::skyline {

ExactSkyline::ExactSkyline(const Bricks& bricks)
    : bricks_(bricks), width_(bricks.sides[across]), top_(bricks.sides[up]),
      poses_(poses_of(bricks)), rows_(bricks, across), columns_(bricks, up),
      poses_of_kind_(bricks.kinds.size()), no_wider_(width_ + 1), no_taller_(top_ + 1),
      transposes_(width_ == top_) {
  Word unit = 1;
  for (const Kind& kind : bricks.kinds) {
    units_.push_back(unit);
    unit *= kind.most + 1;
    const Triple& first = kind.poses.front();
    transposes_ &= kind.poses.back() == Triple{1, first[up], first[across]};
  }
  for (int number = 0; number < std::ssize(poses_); ++number) {
    const auto [kind, sides] = poses_[number];
    poses_of_kind_[kind] |= bit(number);
    for (int room = sides[across]; room <= width_; ++room) no_wider_[room] |= bit(number);
    for (int room = sides[up]; room <= top_; ++room) no_taller_[room] |= bit(number);
    if (bricks.kinds[kind].most == 1) pivot_ = kind;
  }
}

ExactSkyline::State ExactSkyline::root() {
  State state{rows_.slack(), columns_.slack()};
  state.runs = {{{0, wall}, {0, 0}, {static_cast<std::uint8_t>(width_), wall}}};
  state.last = 2;
  state.weight = 1;
  for (int kind = 0; kind < std::ssize(units_); ++kind) {
    state.left[kind] = bricks_.kinds[kind].most;
    state.stock += state.left[kind] * units_[kind];
    state.poses |= poses_of_kind_[kind];
  }
  choose_valley(state);
  return state;
}

} // namespace pittari::inline PITTARI_VARIANT::skyline
