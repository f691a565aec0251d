// `reverse` and `search`. Each returns its result, and the exception that stopped it or None. So
// Ctrl-C loses nothing that was found.
#include "board_lists.hpp"
#include "records.hpp"
#include "vivace/json.hpp"

namespace vivace::python {
namespace {

using Batch = nb::ndarray<const std::uint8_t, nb::ndim<3>, nb::c_contig>;

nb::tuple result_and_exception(const Duration& time_limit, const auto& work) {
  LongCall call(time_limit);
  auto result = call.run_keeping_result(work);
  return nb::make_tuple(to_record(result), call.held());
}

// The time limit of `reverse` is among its options, because it is for each board of a batch.
ReverseOptions reverse_options(const StepOptions& step, const std::optional<Index>& margin,
                               bool minimize, const Index& memory, const Duration& time_limit) {
  return {.generations = step.generations,
          .edges = step.edges,
          .rule = step.rule,
          .margin = to_optional_count<std::int64_t>(margin, "margin"),
          .minimize = minimize,
          .time_limit = to_seconds(time_limit, "time_limit"),
          .threads = step.threads,
          .memory_bytes = to_memory(memory)};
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
    return result_and_exception(
        std::nullopt, [&](const Control& control) { return reverse(pattern, options, control); });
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
        return result_and_exception(
            std::nullopt, [&](const Control& control) { return reverse(batch, options, control); });
      });
  core.def("reversal_json", [](nb::handle reversal, std::string_view rule, bool minimize,
                               std::string_view grid) {
    return to_json(from_record<Reversal>(reversal), {.rule = Rule(rule), .minimize = minimize},
                   grid.empty() ? Topology() : Topology(grid));
  });
}

}  // namespace

void bind_search(nb::module_& core) {
  bind_reverse(core);
  core.def("search", [](const Index& width, const Index& height, const Index& period,
                        const Index& dx, const Index& dy, const std::string& symmetry,
                        std::string_view rule, const Index& count, const Index& threads,
                        const Index& memory, const Duration& time_limit) {
    const SearchOptions options{.width = to_count<std::int64_t>(width, "width"),
                                .height = to_count<std::int64_t>(height, "height"),
                                .period = to_count<std::int64_t>(period, "period"),
                                .dx = to_offset(dx),
                                .dy = to_offset(dy),
                                .symmetry = symmetry,
                                .rule = Rule(rule),
                                .count = to_count<std::size_t>(count, "count"),
                                .threads = to_count<unsigned>(threads, "threads"),
                                .memory_bytes = to_memory(memory)};
    return result_and_exception(time_limit,
                                [&](const Control& control) { return search(options, control); });
  });
  core.def("findings_json", [](nb::handle record, std::int64_t width, std::int64_t height) {
    const auto findings = from_record<Findings>(record);
    return unlocked([&] { return to_json(findings, {.width = width, .height = height}); });
  });
}

}  // namespace vivace::python
