// Moving, cutting, turning, combining and finding.
#include "records.hpp"
#include "vivace/json.hpp"

namespace vivace::python {
namespace {

/// The result of `work(options, control)`, within the limits that each of these calls takes.
auto within_limits(const nb::int_& memory, const Duration& time_limit, const auto& work) {
  const AlgebraOptions options{to_memory(memory)};
  return LongCall(time_limit).run([&](const Control& control) { return work(options, control); });
}

void bind_shapes(nb::class_<Pattern>& pattern) {
  pattern.def("translated", [](const Pattern& self, const nb::int_& dx, const nb::int_& dy,
                               const nb::int_& memory, const Duration& time_limit) {
    const Integer east = to_integer(dx);
    const Integer south = to_integer(dy);
    return within_limits(memory, time_limit, [&](const auto&... rest) {
      return self.translated(east, south, rest...);
    });
  });
  pattern.def("cropped", [](const Pattern& self, const nb::tuple& sides, const nb::int_& memory,
                            const Duration& time_limit) {
    const Bounds region = to_bounds(sides);
    return within_limits(memory, time_limit,
                         [&](const auto&... rest) { return self.cropped(region, rest...); });
  });
  pattern.def("transformed", [](const Pattern& self, std::string_view name, const nb::int_& memory,
                                const Duration& time_limit) {
    return within_limits(memory, time_limit, [&](const auto&... rest) {
      return self.transformed(transform_named(name), rest...);
    });
  });
  pattern.def("digest",
              [](const Pattern& self, const nb::int_& memory, const Duration& time_limit) {
                return within_limits(memory, time_limit,
                                     [&](const auto&... rest) { return self.digest(rest...); });
              });
  pattern.def("components",
              [](const Pattern& self, const nb::int_& memory, const Duration& time_limit) {
                return within_limits(memory, time_limit,
                                     [&](const auto&... rest) { return self.components(rest...); });
              });
}

void bind_matches(nb::class_<Pattern>& pattern) {
  pattern.def("find", [](const Pattern& self, const Pattern& needle, bool exact,
                         const nb::int_& memory, const Duration& time_limit) {
    const FindOptions options{exact, to_memory(memory)};
    std::vector<Match> matches = LongCall(time_limit).run([&](const Control& control) {
      return self.find(needle, options, control);
    });
    return to_record(matches);
  });
  pattern.def("replace", [](const Pattern& self, const Pattern& needle, const Pattern& other,
                            bool exact, const nb::int_& memory, const Duration& time_limit) {
    const FindOptions options{exact, to_memory(memory)};
    return LongCall(time_limit).run([&](const Control& control) {
      return self.replace(needle, other, options, control);
    });
  });
}

}  // namespace

void bind_algebra(nb::module_& core, nb::class_<Pattern>& pattern) {
  bind_shapes(pattern);
  bind_matches(pattern);
  core.def("combine", [](const Pattern& a, const Pattern& b, std::string_view operation,
                         const nb::int_& memory, const Duration& time_limit) {
    return within_limits(memory, time_limit, [&](const auto&... rest) {
      return combine(a, b, operation_named(operation), rest...);
    });
  });
  core.def("matches_json",
           [](nb::handle matches) { return to_json(from_record<std::vector<Match>>(matches)); });
  core.def("components_json", [](const std::vector<Pattern>& components) {
    return LongCall(std::nullopt).run([&](const Control& control) {
      return to_json(components, control);
    });
  });
}

}  // namespace vivace::python
