// Universe, and the calls that advance a pattern.
#include "records.hpp"
#include "vivace/json.hpp"

namespace vivace::python {
namespace {

UniverseOptions universe_options(std::string_view engine, const Index& threads,
                                 const Index& memory) {
  return {engine_named(engine), to_count<unsigned>(threads, "threads"), to_memory(memory)};
}

nb::object run_universe(Universe& universe, const Index& generations, const Duration& time_limit,
                        const Duration& save_every, const std::optional<nb::callable>& save,
                        const std::optional<Index>& record_every,
                        const std::optional<nb::callable>& record) {
  const Integer count = to_integer(generations);
  LongCall call(time_limit);
  const auto callback = [&call](const std::optional<nb::callable>& function) {
    const auto pass_on = [&](Pattern pattern) {
      call.call_python([&] { (*function)(to_record(pattern)); });
    };
    return function ? std::function<void(const Pattern&)>(pass_on) : nullptr;
  };
  const RunOptions options{.save_every = to_seconds(save_every, "save_every"),
                           .save = callback(save),
                           .record_every = to_optional_integer(record_every),
                           .record = callback(record)};
  RunResult result =
      call.run([&](const Control& control) { return run(universe, count, options, control); });
  return to_record(result);
}

nb::object pattern_populations(const Pattern& pattern, const TrajectoryOptions& options,
                               const Duration& time_limit) {
  const std::vector<Integer> counts = LongCall(time_limit).run([&](const Control& control) {
    return populations(pattern, options.generations, options.every, {.threads = options.threads},
                       control);
  });
  std::vector<std::int64_t> column;
  column.reserve(counts.size());
  for (const Integer& count : counts) {
    if (!fits_int64(count)) {
      throw std::overflow_error("a population does not fit in 64 bits: use a Universe");
    }
    column.push_back(to_int64(count));
  }
  return to_array<std::int64_t>(std::move(column), counts.size(), 1);
}

}  // namespace

// A Universe is not safe for threads. _universe.py lets only one call at a time reach it.
void bind_universe(nb::module_& core) {
  nb::class_<UniverseOptions>(core, "UniverseOptions").def(nb::new_(&universe_options));
  core.def("evolve", [](const Pattern& pattern, const Index& generations,
                        const UniverseOptions& options, const Duration& time_limit) {
    const Integer count = to_integer(generations);
    return LongCall(time_limit).run([&](const Control& control) {
      return evolve(pattern, count, options, control);
    });
  });
  core.def("pattern_populations", pattern_populations);
  core.def("run", run_universe);
  core.def("run_json", [](nb::handle record) {
    const auto result = from_record<RunResult>(record);
    return unlocked([&] { return to_json(result); });
  });
  nb::class_<Universe> universe(core, "Universe");
  universe.def(nb::init<const Pattern&, const UniverseOptions&>(), nb::call_guard<Unlocked>());
  universe.def("advance", [](Universe& self, const Index& generations, const Duration& time_limit) {
    const Integer count = to_integer(generations);
    LongCall(time_limit, "the universe is whole, at the generation that it reached")
        .run_to_end([&](const Control& control) { return self.advance(count, control); });
  });
  universe.def("generation", [](const Universe& self) { return to_python(self.generation()); });
  universe.def("population", [](const Universe& self) {
    return to_python(unlocked([&] { return self.population(); }));
  });
  universe.def("pattern", &Universe::pattern, nb::call_guard<Unlocked>());
  universe.def("engine", [](const Universe& self) { return engine_name(self.engine()); });
}

}  // namespace vivace::python
