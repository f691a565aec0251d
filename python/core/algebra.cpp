// Moving, cutting, turning, combining and finding.
#include "records.hpp"
#include "vivace/json.hpp"

namespace vivace::python {
namespace {

AlgebraOptions within(const Index& memory) { return {to_memory(memory)}; }

void bind_shapes(nb::class_<Pattern>& pattern) {
  pattern.def("translated", [](const Pattern& self, const Index& dx, const Index& dy,
                               const Index& memory, const Duration& limit) {
    return LongCall(limit).run(&Pattern::translated, self, to_integer(dx), to_integer(dy),
                               within(memory));
  });
  pattern.def("cropped", [](const Pattern& self, const nb::tuple& sides, const Index& memory,
                            const Duration& limit) {
    return LongCall(limit).run(&Pattern::cropped, self, to_bounds(sides), within(memory));
  });
  pattern.def("transformed", [](const Pattern& self, std::string_view name, const Index& memory,
                                const Duration& limit) {
    return LongCall(limit).run(&Pattern::transformed, self, transform_named(name), within(memory));
  });
  pattern.def("digest", [](const Pattern& self, const Index& memory, const Duration& limit) {
    return LongCall(limit).run(&Pattern::digest, self, within(memory));
  });
  pattern.def("components", [](const Pattern& self, const Index& memory, const Duration& limit) {
    return LongCall(limit).run(&Pattern::components, self, within(memory));
  });
}

void bind_matches(nb::class_<Pattern>& pattern) {
  pattern.def("find", [](const Pattern& self, const Pattern& needle, bool exact,
                         const Index& memory, const Duration& limit) {
    const FindOptions options{exact, to_memory(memory)};
    std::vector<Match> matches = LongCall(limit).run(&Pattern::find, self, needle, options);
    return to_record(matches);
  });
  pattern.def("replace", [](const Pattern& self, const Pattern& needle, const Pattern& other,
                            bool exact, const Index& memory, const Duration& limit) {
    const FindOptions options{exact, to_memory(memory)};
    return LongCall(limit).run(&Pattern::replace, self, needle, other, options);
  });
}

}  // namespace

void bind_algebra(nb::module_& core, nb::class_<Pattern>& pattern) {
  bind_shapes(pattern);
  bind_matches(pattern);
  core.def("combine", [](const Pattern& a, const Pattern& b, std::string_view operation,
                         const Index& memory, const Duration& limit) {
    return LongCall(limit).run(combine, a, b, operation_named(operation), within(memory));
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
