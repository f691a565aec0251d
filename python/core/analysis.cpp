// `analyze` and `identify`.
#include "vivace/analysis.hpp"
#include "binding.hpp"
#include "vivace/identify.hpp"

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
  nb::list places;
  for (const auto& [apgcode, name, bounds] : analysis.places) {
    places.append(nb::make_tuple(apgcode, name, to_python(bounds.x), to_python(bounds.y),
                                 to_python(bounds.width), to_python(bounds.height)));
  }
  fields["places"] = places;
  return fields;
}

nb::dict to_dict(const Identity& identity) {
  nb::dict fields;
  fields["kind"] = kind_name(identity.kind);
  fields["proved"] = identity.proved;
  fields["period"] = to_python(identity.period);
  fields["dx"] = to_python(identity.dx);
  fields["dy"] = to_python(identity.dy);
  fields["speed"] = identity.speed;
  fields["emits"] = to_list(identity.emits);
  fields["output_period"] = to_python(identity.output_period);
  fields["apgcode"] = identity.apgcode;
  fields["name"] = identity.name;
  fields["min_population"] = to_python(identity.min_population);
  fields["max_population"] = to_python(identity.max_population);
  fields["mod"] = to_python(identity.mod);
  fields["heat"] = identity.heat;
  fields["volatility"] = identity.volatility;
  fields["strict_volatility"] = identity.strict_volatility;
  fields["symmetry"] = identity.symmetry;
  fields["settles_at"] = to_python(identity.settles_at);
  fields["objects"] = to_list(identity.objects);
  fields["order"] = identity.order;
  fields["reason"] = identity.reason;
  fields["rules"] = nb::make_tuple(identity.rules.least, identity.rules.greatest);
  return fields;
}

}  // namespace

void bind_analysis(nb::module_& core) {
  core.def("analyze",
           [](const Pattern& pattern, const nb::int_& budget, const nb::int_& memory, bool places) {
             const AnalysisOptions options{to_count<std::int64_t>(budget, "generations"),
                                           to_memory(memory), places};
             return to_dict(interruptibly(
                 [&](const Control& control) { return analyze(pattern, options, control); }));
           });
  core.def(
      "identify",
      [](const Pattern& pattern, const nb::int_& period, const std::optional<nb::int_>& budget,
         const nb::int_& threads, const nb::int_& memory) {
        const IdentifyOptions options{
            to_integer(period),
            budget ? std::optional(to_count<std::int64_t>(*budget, "generations")) : std::nullopt,
            to_count<unsigned>(threads, "threads"), to_memory(memory)};
        return to_dict(interruptibly(
            [&](const Control& control) { return identify(pattern, options, control); }));
      },
      nb::arg(), nb::arg(), nb::arg().none(), nb::arg(), nb::arg());
}

}  // namespace vivace::python
