// The census, its files, and apgsearch's soups and hauls.
#include "records.hpp"

namespace vivace::python {
namespace {

// Returns the census, the reason that it was cut short, and the exception that stopped it or None.
// An exception from `save` only stops the census, so that the soups already done are not lost.
nb::tuple take_census(nb::handle fields, const std::string& root, const std::string& symmetry,
                      const Index& threads, const Index& memory,
                      const std::optional<nb::object>& resume, const Duration& time_limit,
                      const Duration& save_every, const std::optional<nb::callable>& save) {
  auto search = from_record<Search>(fields);
  search.root = root;
  search.symmetry = symmetry;
  CensusOptions options{
      .threads = to_count<unsigned>(threads, "threads"),
      .memory_bytes = to_memory(memory),
      .resume = resume ? std::optional(from_record<Census>(*resume)) : std::nullopt,
      .save_every = to_seconds(save_every, "save_every")};
  LongCall call(time_limit);
  if (save) {
    options.save = [&](Census so_far) {
      call.call_python_or_stop([&] { (*save)(to_record(so_far)); });
    };
  }
  std::string_view reason;
  Census found = call.run_keeping_result([&](const Control& control) {
    Census result = census(search, options, control);
    reason = result.search.soups < search.soups ? reason_name(control.why_stopped()) : "";
    return result;
  });
  return nb::make_tuple(to_record(found), reason, call.held());
}

}  // namespace

void bind_census(nb::module_& core) {
  core.def("census", take_census);
  core.def("census_json", [](nb::handle census) { return to_json(from_record<Census>(census)); });
  core.def("save_census", [](nb::handle census, const nb::bytes& path) {
    save_census(from_record<Census>(census), to_path(path));
  });
  core.def("load_census", [](const nb::bytes& name) {
    const std::filesystem::path path = to_path(name);
    Census census = unlocked([&] { return load_census(path); });
    return to_record(census);
  });
  core.def("merge", [](nb::handle earlier, nb::handle later) {
    Census both = merge(from_record<Census>(earlier), from_record<Census>(later));
    return to_record(both);
  });
  core.def("hashsoup", [](std::string_view name, std::string_view symmetry, std::string_view rule) {
    return hashsoup(name, symmetry, Rule(rule));
  });
  core.def("haul", [](nb::handle census) { return haul(from_record<Census>(census)); });
  core.def("save_report", [](nb::handle census, const nb::bytes& path) {
    save_report(from_record<Census>(census), to_path(path));
  });
  core.def("save_haul", [](nb::handle census, const nb::bytes& path) {
    save_haul(from_record<Census>(census), to_path(path));
  });
}

}  // namespace vivace::python
