// Moving, cutting, turning, combining and finding.
#include "binding.hpp"

namespace vivace::python {
namespace {

void bind_shapes(nb::class_<Pattern>& pattern) {
  pattern.def("translated", [](const Pattern& self, const nb::int_& dx, const nb::int_& dy,
                               const nb::int_& memory) {
    const Integer east = to_integer(dx);
    const Integer south = to_integer(dy);
    const AlgebraOptions options{to_memory(memory)};
    return interruptibly(
        [&](const Control& control) { return self.translated(east, south, options, control); });
  });
  pattern.def("cropped", [](const Pattern& self, const nb::tuple& sides, const nb::int_& memory) {
    const Bounds region = to_bounds(sides);
    const AlgebraOptions options{to_memory(memory)};
    return interruptibly(
        [&](const Control& control) { return self.cropped(region, options, control); });
  });
  pattern.def("transformed",
              [](const Pattern& self, std::string_view name, const nb::int_& memory) {
                const AlgebraOptions options{to_memory(memory)};
                return interruptibly([&](const Control& control) {
                  return self.transformed(transform_named(name), options, control);
                });
              });
  pattern.def("digest", [](const Pattern& self, const nb::int_& memory) {
    const AlgebraOptions options{to_memory(memory)};
    return interruptibly([&](const Control& control) { return self.digest(options, control); });
  });
  pattern.def("components", [](const Pattern& self, const nb::int_& memory) {
    const AlgebraOptions options{to_memory(memory)};
    return interruptibly([&](const Control& control) { return self.components(options, control); });
  });
}

void bind_matches(nb::class_<Pattern>& pattern) {
  pattern.def(
      "find", [](const Pattern& self, const Pattern& needle, bool exact, const nb::int_& memory) {
        const FindOptions options{exact, to_memory(memory)};
        nb::list matches;
        for (const Match& match : interruptibly(
                 [&](const Control& control) { return self.find(needle, options, control); })) {
          matches.append(nb::make_tuple(to_python(match.x), to_python(match.y),
                                        transform_name(match.transform), match.phase));
        }
        return matches;
      });
  pattern.def("replace", [](const Pattern& self, const Pattern& needle, const Pattern& other,
                            bool exact, const nb::int_& memory) {
    const FindOptions options{exact, to_memory(memory)};
    return interruptibly(
        [&](const Control& control) { return self.replace(needle, other, options, control); });
  });
}

}  // namespace

void bind_algebra(nb::module_& core, nb::class_<Pattern>& pattern) {
  bind_shapes(pattern);
  bind_matches(pattern);
  core.def("combine", [](const Pattern& a, const Pattern& b, std::string_view operation,
                         const nb::int_& memory) {
    const AlgebraOptions options{to_memory(memory)};
    return interruptibly([&](const Control& control) {
      return combine(a, b, operation_named(operation), options, control);
    });
  });
}

}  // namespace vivace::python
