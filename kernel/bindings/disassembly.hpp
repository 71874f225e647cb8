// These bindings expose the disassembly of packings to Python.
#pragma once
#include "bindings/common.hpp"
#include "disassembly/packing_filter.hpp"
#include "search/solution_screen.hpp"

namespace pittari::binding {

using Bodies = std::vector<std::pair<int, Offset>>;

inline void make_slider(Slider* slider,
                        const std::vector<std::pair<Offset, std::array<Offset, 3>>>& given,
                        std::size_t memory) {
  std::vector<Direction> directions;
  directions.reserve(given.size());
  for (const auto& [step, to_lines] : given) directions.push_back({step, to_lines});
  new (slider) Slider(std::move(directions), memory);
}

inline std::vector<Body> bodies_of(const Bodies& given) {
  std::vector<Body> bodies;
  bodies.reserve(given.size());
  for (const auto& [shape, at] : given) bodies.push_back({shape, place_of(at)});
  return bodies;
}

inline auto shortest_split(Slider& slider, const Bodies& bodies, nb::handle poll) {
  Poller poller = poller_of(poll);
  std::vector<std::tuple<Word, int, int>> slides;
  for (const Slide& slide : slider.shortest_split(bodies_of(bodies), poller))
    slides.emplace_back(slide.pieces, slide.direction, slide.distance);
  return slides;
}

inline auto reached(Slider& slider, int most) {
  std::vector<std::tuple<int, Word, int, int>> slides;
  for (const auto& [parent, slide] : slider.reached(most))
    slides.emplace_back(parent, slide.pieces, slide.direction, slide.distance);
  return slides;
}

inline void make_filter(PackingFilter* filter, Slider& slider, std::size_t placements,
                        const Bodies& walls, bool slides_decide) {
  new (filter) PackingFilter(slider, placements, bodies_of(walls), slides_decide);
}

inline auto interlocked_sets(Slider& slider, const Bodies& bodies, const std::vector<Word>& kept,
                             nb::handle poll) {
  Poller poller = poller_of(poll);
  return slider.interlocked_sets(bodies_of(bodies), kept, false, poller);
}

// This screen keeps the packings that are canonical and may come apart. Every packing also holds
// the options in `common`.
class SlideScreen final : public SolutionScreen {
public:
  SlideScreen(PackingFilter& filter, Options common, std::vector<Ints> symmetries,
              nb::object describe)
      : filter_(filter), symmetries_(std::move(symmetries)), describe_(std::move(describe)),
        common_(common.size()), packing_(std::move(common)) {
    for (const Ints& map : symmetries_) {
      if (map.size() != symmetries_.front().size())
        throw std::invalid_argument("the symmetries differ in size");
      maps_.push_back(view(map));
    }
  }

  bool keeps(std::span<const int> solution, Poller& poller) override {
    packing_.resize(common_);
    packing_.insert(packing_.end(), solution.begin(), solution.end());
    return filter_.is_canonical(packing_, maps_) && filter_.passes(packing_, placement_of_, poller);
  }

  // Returns the indexes of the packings that it keeps.
  std::vector<std::size_t> select(const std::vector<Options>& packings, nb::handle poll) {
    Poller poller = poller_of(poll);
    std::vector<std::size_t> kept;
    for (std::size_t at = 0; at < packings.size(); ++at)
      if (keeps(packings[at], poller)) kept.push_back(at);
    return kept;
  }

private:
  PackingFilter& filter_;
  std::vector<Ints> symmetries_;
  std::vector<std::span<const int>> maps_;
  nb::object describe_;
  PackingFilter::Describe placement_of_ = [this](int number) {
    const nb::gil_scoped_acquire lock;
    auto [shape, at, groups] = nb::cast<std::tuple<int, Offset, Options>>(describe_(number));
    return Placement{{shape, place_of(at)}, std::move(groups)};
  };
  std::size_t common_;
  Options packing_;
};

inline void bind_slider(nb::module_& module) {
  nb::class_<Slider>(module, "Slider")
      .def("__init__", make_slider, Unlocked())
      .def("add_shape",
           [](Slider& slider, SlideShape shape) { slider.shapes().add(std::move(shape)); })
      .def("shortest_split", shortest_split, Unlocked())
      .def("reached", reached, Unlocked())
      .def("knots", interlocked_sets, Unlocked());
  nb::class_<PackingFilter>(module, "SlideSieve")
      .def("__init__", make_filter, nb::keep_alive<1, 2>());
  nb::class_<SlideScreen, SolutionScreen>(module, "SlideScreen")
      .def(nb::init<PackingFilter&, Options, std::vector<Ints>, nb::object>(),
           nb::keep_alive<1, 2>())
      .def("select", &SlideScreen::select, Unlocked());
}

} // namespace pittari::binding
