// `analyze` and `identify`.
#include "records.hpp"
#include "vivace/json.hpp"

namespace vivace::python {

void bind_analysis(nb::module_& core) {
  core.def("analyze", [](const Pattern& pattern, const Index& budget, const Index& memory,
                         bool places, const Duration& time_limit) {
    const AnalysisOptions options{to_count<std::int64_t>(budget, "generations"), to_memory(memory),
                                  places};
    Analysis analysis = LongCall(time_limit).run(analyze, pattern, options);
    return to_record(analysis);
  });
  core.def("analysis_json", [](nb::handle analysis, bool places) {
    return to_json(from_record<Analysis>(analysis), {.places = places});
  });
  core.def("identify",
           [](const Pattern& pattern, const Index& period, const std::optional<Index>& budget,
              const Index& threads, const Index& memory, bool places, const Duration& time_limit) {
             const IdentifyOptions options{
                 to_integer(period), to_optional_count<std::int64_t>(budget, "generations"),
                 to_count<unsigned>(threads, "threads"), to_memory(memory), places};
             Identity identity = LongCall(time_limit).run(identify, pattern, options);
             return to_record(identity);
           });
  core.def("identity_json", [](nb::handle identity, bool places) {
    return to_json(from_record<Identity>(identity), {.places = places});
  });
}

}  // namespace vivace::python
