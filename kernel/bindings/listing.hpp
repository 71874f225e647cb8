// A listing maps every solution to its symmetric images and writes them as JSON. Both steps touch
// every option, so they are done here and not in Python.
//
// A round is a list of maps of the options. One map of each round, in turn, gives an image. The
// maps are read where Python has them, so nothing is copied for a job that lists little.
#pragma once
#include "bindings/common.hpp"

#include <algorithm>
#include <nanobind/stl/string.h>
#include <stdexcept>
#include <string>

namespace pittari::binding::inline PITTARI_VARIANT {

// This is a rank sort. The options differ, so each one's place is the number of lesser ones, which
// is counted without a branch.
inline void sort_options(Options& options) {
  constexpr std::size_t few = 64;
  if (options.size() > few) return std::sort(options.begin(), options.end());
  std::array<int, few> sorted{};
  for (const int option : options) {
    int lesser = 0;
    for (const int other : options) lesser += other < option ? 1 : 0;
    sorted[lesser] = option;
  }
  std::copy_n(sorted.begin(), options.size(), options.begin());
}

inline void map_options(nb::handle member, const Options& solution, Options& image) {
  const auto map = nb::cast<nb::tuple>(member);
  image.resize(solution.size());
  std::ranges::transform(solution, image.begin(), [&](std::size_t option) {
    if (option >= map.size()) throw std::out_of_range("no such option");
    return nb::cast<int>(map[option]);
  });
}

template <class Act>
void each_image(const nb::list& rounds, std::size_t round, Options& solution, const Act& act) {
  if (round == rounds.size()) {
    sort_options(solution);
    return act(solution);
  }
  Options image;
  for (const nb::handle member : rounds[round]) {
    map_options(member, solution, image);
    each_image(rounds, round + 1, image, act);
  }
}

inline nb::list images(const nb::list& rounds, Options solution) {
  nb::list found;
  each_image(rounds, 0, solution, [&](const Options& image) { found.append(image); });
  return found;
}

// Returns the solutions, each sorted, that no map carries to a lesser one.
inline std::vector<Options> least_in_class(const nb::list& maps, std::vector<Options> solutions) {
  Options image;
  for (Options& solution : solutions) sort_options(solution);
  for (const nb::handle map : maps)
    std::erase_if(solutions, [&](const Options& solution) {
      map_options(map, solution, image);
      sort_options(image);
      return image < solution;
    });
  return solutions;
}

// The writer turns solutions into JSON objects. Each member is an array, to which each option adds
// a text that Python gives once. A member with an expected text is a test and is not written: if
// its text differs, the object ends there.
class JsonWriter {
public:
  using Given = std::tuple<std::string, nb::object, std::optional<std::string>>;

  JsonWriter(const std::vector<Given>& members, std::size_t options) {
    for (const auto& [key, write, expected] : members)
      members_.push_back({(members_.empty() ? "{\"" : ", \"") + key + "\": [", write, expected,
                          std::vector<int>(options, unknown)});
  }

  // Returns the number of lines, and their text without the last newline.
  std::pair<int, nb::str> lines(const nb::list& rounds, std::vector<Options> solutions,
                                const std::vector<Options>& left_out) {
    int count = 0;
    out_.clear();
    for (Options& solution : solutions)
      each_image(rounds, 0, solution, [&](const Options& image) {
        if (std::ranges::find(left_out, image) != left_out.end()) return;
        if (count++ > 0) out_ += '\n';
        write_object(image);
      });
    return {count, nb::str(out_.data(), out_.size())};
  }

private:
  static constexpr int unknown = -1;
  static constexpr std::string_view comma = ", ";

  struct Member {
    std::string opening;
    nb::object write;
    std::optional<std::string> expected;
    std::vector<int> places; // Each option has the index of its text in `entries_`.
  };

  void write_object(const Options& solution) {
    for (Member& member : members_) {
      const std::size_t before = out_.size();
      out_ += member.opening;
      const std::size_t start = out_.size();
      for (const int option : solution) out_ += entry(member, option);
      if (out_.size() > start) out_.resize(out_.size() - comma.size());
      if (!member.expected) {
        out_ += ']';
        continue;
      }
      const bool passed = member.expected == std::string_view(out_).substr(start);
      out_.resize(before);
      if (!passed) break;
    }
    out_ += '}';
  }

  const std::string& entry(Member& member, int option) {
    int& place = member.places.at(option);
    if (place == unknown) {
      auto text = nb::cast<std::string>(member.write(option));
      if (!text.empty()) text += comma;
      place = static_cast<int>(entries_.size());
      entries_.push_back(std::move(text));
    }
    return entries_[place];
  }

  std::vector<Member> members_;
  std::vector<std::string> entries_;
  std::string out_;
};

inline void bind_listing(nb::module_& module) {
  module.def("images", images);
  module.def("least_in_class", least_in_class);
  nb::class_<JsonWriter>(module, "JsonWriter")
      .def(nb::init<const std::vector<JsonWriter::Given>&, std::size_t>())
      .def("lines", &JsonWriter::lines);
}

} // namespace pittari::binding::inline PITTARI_VARIANT
