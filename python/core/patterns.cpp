// Pattern: its properties, its changed copies, and the ways to make one.
#include "records.hpp"
#include "vivace/detail/front_end.hpp"
#include "vivace/json.hpp"

namespace vivace::python {
namespace {

using CellArray = nb::ndarray<const std::int64_t, nb::shape<-1, 2>, nb::c_contig, nb::device::cpu>;

std::vector<Cell> to_cells(const CellArray& array) {
  std::vector<Cell> cells(array.shape(0));
  for (std::size_t index = 0; index < cells.size(); ++index) {
    cells[index] = {array(index, 0), array(index, 1)};
  }
  return cells;
}

/// Like `unlocked`, for work that reads the pattern's marks. Computing the marks may take a long
/// run, which Ctrl-C must be able to end.
auto reading_marks(const Pattern& pattern, const auto& work) {
  return LongCall(std::nullopt).run([&](const Control& control) {
    pattern.compute_marks(control);
    return work();
  });
}

void bind_properties(nb::class_<Pattern>& pattern) {
  pattern.def("population", [](const Pattern& self) {
    return to_python(unlocked([&] { return self.population(); }));
  });
  pattern.def("empty", &Pattern::empty, nb::call_guard<Unlocked>());
  pattern.def("bounds", [](const Pattern& self) {
    std::optional<Bounds> bounds = unlocked([&] { return self.bounds(); });
    return to_record(bounds);
  });
  pattern.def("frame", [](const Pattern& self) {
    Bounds frame = reading_marks(self, [&] { return self.frame(); });
    return to_record(frame);
  });
  pattern.def("cells",
              [](const Pattern& self) { return to_array(unlocked([&] { return self.cells(); })); });
  pattern.def("board", [](const Pattern& self, const nb::tuple& sides) {
    const Bounds region = to_bounds(sides);
    return to_array(reading_marks(self, [&] { return self.board(region).cells; }));
  });
  pattern.def("contains", [](const Pattern& self, const Index& x, const Index& y) {
    const Integer column = to_integer(x);
    const Integer row = to_integer(y);
    return unlocked([&] { return self.contains(column, row); });
  });
  pattern.def("state_at", [](const Pattern& self, const Index& x, const Index& y) {
    const Integer column = to_integer(x);
    const Integer row = to_integer(y);
    return reading_marks(self, [&] { return self.state_at(column, row); });
  });
  pattern.def("apgcode", [](const Pattern& self) {
    return LongCall(std::nullopt).run(&Pattern::apgcode, self, AlgebraOptions());
  });
  pattern.def("to_json",
              [](const Pattern& self) { return unlocked([&] { return to_json(self); }); });
  pattern.def("rule", [](const Pattern& self) { return self.rule().name(); });
  pattern.def("colors", [](const Pattern& self) { return self.rule().colors(); });
  pattern.def("state_names", [](const Pattern& self) { return self.rule().state_names(); });
  pattern.def("has_b0",
              [](const Pattern& self) { return self.rule().states() == 2 && self.rule().next(0); });
  pattern.def("topology", [](const Pattern& self) { return self.topology().name(); });
  pattern.def("generation", [](const Pattern& self) { return to_python(self.generation()); });
  pattern.def("metadata", [](const Pattern& self) {
    return nb::make_tuple(self.metadata().name, self.metadata().author, self.metadata().comments);
  });
  pattern.def("equals", [](const Pattern& self, const Pattern& other) {
    return LongCall(std::nullopt).run([&](const Control& control) {
      self.compute_marks(control);
      other.compute_marks(control);
      return self == other;
    });
  });
}

void bind_copies(nb::class_<Pattern>& pattern) {
  pattern.def("with_topology", [](const Pattern& self, std::string_view grid) {
    return reading_marks(
        self, [&] { return self.with_topology(grid.empty() ? Topology() : Topology(grid)); });
  });
  pattern.def("with_edges", [](const Pattern& self, std::string_view edges) {
    return reading_marks(self, [&] { return self.with_edges(edges_named(edges)); });
  });
  pattern.def("with_frame", [](const Pattern& self, const nb::tuple& sides) {
    return with_frame(self, to_bounds(sides));
  });
  pattern.def("with_state", [](const Pattern& self, const CellArray& cells, const Index& number) {
    const int state = to_count<int>(number, "state");
    return reading_marks(self, [&] { return self.with_state(to_cells(cells), state); });
  });
  pattern.def("with_generation", [](const Pattern& self, const Index& generation) {
    return self.with_generation(to_integer(generation));
  });
  pattern.def("with_metadata", [](const Pattern& self, std::string name, std::string author,
                                  std::vector<std::string> comments) {
    return self.with_metadata({std::move(name), std::move(author), std::move(comments)});
  });
}

void bind_sources(nb::module_& core) {
  core.def("from_cells", [](const CellArray& cells) {
    return unlocked([&] { return Pattern(to_cells(cells)); });
  });
  core.def("soup", [](const Index& width, const Index& height, const Index& seed, double density) {
    return Pattern(Soup{to_count<std::int64_t>(width, "width"),
                        to_count<std::int64_t>(height, "height"),
                        to_count<std::uint64_t>(seed, "seed"), density});
  });
  core.def("builtin", builtin);
  core.def("builtin_names", builtin_names);
}

}  // namespace

void bind_patterns(nb::module_& core) {
  nb::class_<Pattern> pattern(core, "Pattern");
  pattern.def(nb::init<>());
  bind_properties(pattern);
  bind_copies(pattern);
  bind_sources(core);
  bind_algebra(core, pattern);
}

}  // namespace vivace::python
