// Universe, and the calls that advance a pattern.
#include "binding.hpp"
#include "vivace/run.hpp"

namespace vivace::python {
namespace {

UniverseOptions universe_options(std::string_view engine, const nb::int_& threads,
                                 const nb::int_& memory) {
  return {engine_named(engine), to_count<unsigned>(threads, "threads"), to_memory(memory)};
}

std::optional<Seconds> to_seconds(std::optional<double> count) {
  return count ? std::optional(Seconds(*count)) : std::nullopt;
}

nb::tuple run_universe(Universe& universe, const nb::int_& generations,
                       std::optional<double> time_limit, std::optional<double> save_every,
                       const std::optional<nb::callable>& save,
                       const std::optional<nb::int_>& record_every,
                       const std::optional<nb::callable>& record) {
  const Integer count = to_integer(generations);
  RunOptions options{
      .time_limit = to_seconds(time_limit),
      .save_every = to_seconds(save_every),
      .record_every = record_every ? std::optional(to_integer(*record_every)) : std::nullopt};
  const RunResult result = [&] {
    Unlocked scope;
    const auto calling = [&scope](const std::optional<nb::callable>& function) {
      const auto call = [&](const Pattern& pattern) {
        scope.relocked([&] { (*function)(pattern); });
      };
      return function ? std::function<void(const Pattern&)>(call) : nullptr;
    };
    options.save = calling(save);
    options.record = calling(record);
    return run(universe, count, options, scope.interruptible());
  }();
  return nb::make_tuple(result.pattern, engine_name(result.engine), result.seconds.count(),
                        status_name(result.status), result.message);
}

}  // namespace

// _universe.py lets one call at a time reach a Universe.
void bind_universe(nb::module_& core) {
  [[maybe_unused]] const nb::class_<UniverseOptions> options_class(core, "UniverseOptions");
  core.def("universe_options", universe_options);
  core.def("universe", [](const Pattern& pattern, const UniverseOptions& options) {
    return unlocked([&] { return Universe(pattern, options); });
  });
  core.def("evolve",
           [](const Pattern& pattern, const nb::int_& generations, const UniverseOptions& options) {
             const Integer count = to_integer(generations);
             return interruptibly(
                 [&](const Control& control) { return evolve(pattern, count, options, control); });
           });
  core.def("run", run_universe);
  nb::class_<Universe> universe(core, "Universe");
  universe.def("advance", [](Universe& self, const nb::int_& generations) {
    const Integer count = to_integer(generations);
    Unlocked scope;
    self.advance(count, scope.interruptible());
  });
  universe.def("generation", [](const Universe& self) { return to_python(self.generation()); });
  universe.def("population", [](const Universe& self) {
    return to_python(unlocked([&] { return self.population(); }));
  });
  universe.def("pattern",
               [](const Universe& self) { return unlocked([&] { return self.pattern(); }); });
  universe.def("engine", [](const Universe& self) { return engine_name(self.engine()); });
}

}  // namespace vivace::python
