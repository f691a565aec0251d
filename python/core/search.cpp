// `reverse` and `search`. Each returns its result, and the exception that stopped it or None. So
// Ctrl-C loses nothing that was found.
#include "board_lists.hpp"
#include "records.hpp"
#include "vivace/json.hpp"

namespace vivace::python {
namespace {

using Batch = nb::ndarray<const std::uint8_t, nb::ndim<3>, nb::c_contig>;

nb::tuple result_and_exception(LongCall& call, const auto& work) {
  auto result = call.run_keeping_result(work);
  return nb::make_tuple(to_record(result), call.held());
}

// The time limit of `reverse` is among its options, because it is for each board of a batch.
ReverseOptions reverse_options(const StepOptions& step, const std::optional<Index>& margin,
                               bool minimize, bool nearest, const Index& memory,
                               const Duration& time_limit) {
  return {.generations = step.generations,
          .edges = step.edges,
          .rule = step.rule,
          .margin = to_optional_count<std::int64_t>(margin, "margin"),
          .minimize = minimize,
          .time_limit = to_seconds(time_limit, "time_limit"),
          .threads = step.threads,
          .memory_bytes = to_memory(memory),
          .nearest = nearest};
}

std::int64_t to_offset(const Index& number) {
  const Integer offset = to_integer(number);
  if (!fits_int64(offset)) {
    throw InputError("dx and dy must fit in 64 bits");
  }
  return to_int64(offset);
}

void bind_reverse(nb::module_& core) {
  nb::class_<ReverseOptions>(core, "ReverseOptions").def(nb::new_(&reverse_options));
  core.def("reverse", [](const Pattern& pattern, const ReverseOptions& options) {
    LongCall call(std::nullopt);
    return result_and_exception(
        call, [&](const Control& control) { return reverse(pattern, options, control); });
  });
  core.def(
      "reverse_boards", [](const Batch& boards, ReverseOptions options, const BoardLists& lists) {
        std::vector<Rule> rules;
        for (const auto key : lists.rules.keys()) {
          rules.push_back(lists.rules.rule_of(key));
        }
        options.each_rule = rules;
        options.each_generations = lists.generations;
        const BatchView batch{boards.data(), boards.shape(0), boards.shape(1), boards.shape(2)};
        LongCall call(std::nullopt);
        return result_and_exception(
            call, [&](const Control& control) { return reverse(batch, options, control); });
      });
  core.def("reversal_json", [](nb::handle reversal, std::string_view rule, bool minimize,
                               std::string_view grid) {
    return to_json(from_record<Reversal>(reversal), {.rule = Rule(rule), .minimize = minimize},
                   grid.empty() ? Topology() : Topology(grid));
  });
}

SearchOptions search_options(const Index& width, const Index& height, const Index& period,
                             const Index& dx, const Index& dy, const std::string& symmetry,
                             std::string_view rule, const Index& count,
                             const std::optional<Index>& max_cells, bool minimize,
                             const Index& threads, const Index& memory, const std::string& speed,
                             const nb::bytes& checkpoint, const Duration& save_every) {
  return {.width = to_count<std::int64_t>(width, "width"),
          .height = to_count<std::int64_t>(height, "height"),
          .period = to_count<std::int64_t>(period, "period"),
          .dx = to_offset(dx),
          .dy = to_offset(dy),
          .symmetry = symmetry,
          .rule = Rule(rule),
          .count = to_count<std::size_t>(count, "count"),
          .threads = to_count<unsigned>(threads, "threads"),
          .memory_bytes = to_memory(memory),
          .max_cells = to_optional_count<std::uint64_t>(max_cells, "max_cells"),
          .minimize = minimize,
          .speed = speed,
          .checkpoint = to_path(checkpoint),
          .save_every = to_seconds(save_every, "save_every")};
}

PartialPattern partial_of(const nb::ndarray<const std::int8_t, nb::ndim<3>, nb::c_contig>& array) {
  std::vector<std::vector<std::vector<int>>> generations(array.shape(0));
  const std::int8_t* row = array.data();
  for (auto& rows : generations) {
    for (; rows.size() < array.shape(1); row += array.shape(2)) {
      rows.emplace_back(row, row + array.shape(2));
    }
  }
  return PartialPattern(generations);
}

void bind_partial(nb::module_& core) {
  nb::class_<PartialPattern>(core, "PartialPattern")
      .def(nb::new_(&partial_of))
      .def_prop_ro("width", &PartialPattern::width)
      .def_prop_ro("height", &PartialPattern::height)
      .def("with_rule", [](const PartialPattern& partial, std::string_view rule) {
        return partial.with_rule(Rule(rule));
      });
  core.def("parse_partial", &parse_partial);
  core.def("load_partial", [](const nb::bytes& name) {
    const std::filesystem::path path = to_path(name);
    return LongCall(std::nullopt).run([&](const Control& control) {
      return load_partial(path, control);
    });
  });
  core.def("rotor", [](const Pattern& oscillator, const std::optional<Index>& margin) {
    const auto cells = to_optional_count<std::int64_t>(margin, "margin");
    return LongCall(std::nullopt).run([&](const Control& control) {
      return rotor(oscillator, cells, control);
    });
  });
}

}  // namespace

void bind_search(nb::module_& core) {
  bind_reverse(core);
  bind_partial(core);
  nb::class_<SearchOptions>(core, "SearchOptions").def(nb::new_(&search_options));
  core.def("search", [](const std::optional<PartialPattern>& partial, SearchOptions options,
                        const Duration& time_limit) {
    LongCall call(time_limit);
    options.save_failed = [&](std::string_view message) {
      call.call_python_or_stop([&] { warn(message); });
    };
    return result_and_exception(call, [&](const Control& control) {
      return partial ? search(*partial, options, control) : search(options, control);
    });
  });
  core.def("findings_json",
           [](nb::handle record, std::int64_t width, std::int64_t height, bool minimize) {
             const auto findings = from_record<Findings>(record);
             return unlocked([&] {
               return to_json(findings, {.width = width, .height = height, .minimize = minimize});
             });
           });
}

}  // namespace vivace::python
