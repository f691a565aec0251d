// `analyze`.
#include "vivace/analysis.hpp"
#include "binding.hpp"

namespace vivace::python {
namespace {

nb::list to_list(const std::vector<ObjectCount>& objects) {
  nb::list list;
  for (const ObjectCount& object : objects) {
    list.append(nb::make_tuple(object.apgcode, object.name, object.count));
  }
  return list;
}

nb::dict to_dict(const Analysis& analysis) {
  nb::list growth;
  for (const PopulationSample& sample : analysis.growth) {
    growth.append(nb::make_tuple(to_python(sample.generation), to_python(sample.population)));
  }
  nb::dict fields;
  fields["kind"] = kind_name(analysis.kind);
  fields["period"] = to_python(analysis.period);
  fields["dx"] = to_python(analysis.dx);
  fields["dy"] = to_python(analysis.dy);
  fields["speed"] = analysis.speed;
  fields["min_population"] = to_python(analysis.min_population);
  fields["max_population"] = to_python(analysis.max_population);
  fields["apgcode"] = analysis.apgcode;
  fields["name"] = analysis.name;
  fields["settles_at"] = to_python(analysis.settles_at);
  fields["population"] = to_python(analysis.population);
  fields["objects"] = to_list(analysis.objects);
  fields["growth"] = growth;
  fields["reason"] = analysis.reason;
  return fields;
}

}  // namespace

void bind_analysis(nb::module_& core) {
  core.def("analyze", [](const Pattern& pattern, const nb::int_& budget, const nb::int_& memory) {
    const AnalysisOptions options{to_count<std::int64_t>(budget, "generations"), to_memory(memory)};
    return to_dict(
        interruptibly([&](const Control& control) { return analyze(pattern, options, control); }));
  });
}

}  // namespace vivace::python
