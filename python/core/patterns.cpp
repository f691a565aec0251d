// Pattern, and everything that takes one: files, Universe, analysis and pictures.
#include <nanobind/stl/pair.h>
#include <nanobind/stl/vector.h>

#include "binding.hpp"
#include "vivace/vivace.hpp"

namespace vivace::python {
namespace {

using CellArray = nb::ndarray<const std::int64_t, nb::shape<-1, 2>, nb::c_contig, nb::device::cpu>;
using OptionalText = std::optional<std::string>;

std::vector<Cell> to_cells(const CellArray& array) {
  std::vector<Cell> cells(array.shape(0));
  for (std::size_t index = 0; index < cells.size(); ++index) {
    cells[index] = {array(index, 0), array(index, 1)};
  }
  return cells;
}

Bounds to_bounds(const nb::tuple& sides) {
  return {to_integer(sides[0]), to_integer(sides[1]), to_integer(sides[2]), to_integer(sides[3])};
}

nb::tuple to_tuple(const Bounds& bounds) {
  return nb::make_tuple(to_python(bounds.x), to_python(bounds.y), to_python(bounds.width),
                        to_python(bounds.height));
}

nb::bytes to_bytes(std::string_view text) { return nb::bytes(text.data(), text.size()); }

std::filesystem::path to_path(const nb::bytes& name) {
  const std::string_view text(name.c_str(), name.size());
  if (text.find('\0') != std::string_view::npos) {
    throw InputError("a file name cannot hold a null character");
  }
  return text;
}

std::size_t to_memory(const nb::int_& bytes) {
  return to_count<std::size_t>(bytes, "memory_bytes");
}

void bind_properties(nb::class_<Pattern>& pattern) {
  pattern.def("population", [](const Pattern& self) {
    return to_python(unlocked([&] { return self.population(); }));
  });
  pattern.def("bounds", [](const Pattern& self) {
    const std::optional<Bounds> bounds = unlocked([&] { return self.bounds(); });
    return bounds ? std::optional(to_tuple(*bounds)) : std::nullopt;
  });
  pattern.def("frame",
              [](const Pattern& self) { return to_tuple(unlocked([&] { return self.frame(); })); });
  pattern.def("cells",
              [](const Pattern& self) { return to_array(unlocked([&] { return self.cells(); })); });
  pattern.def("board", [](const Pattern& self, const nb::tuple& sides) {
    const Bounds region = to_bounds(sides);
    return to_array(unlocked([&] { return self.board(region).cells; }));
  });
  pattern.def("rule", [](const Pattern& self) { return self.rule().name(); });
  pattern.def("topology", [](const Pattern& self) { return self.topology().name(); });
  pattern.def("generation", [](const Pattern& self) { return to_python(self.generation()); });
  pattern.def("metadata", [](const Pattern& self) {
    return nb::make_tuple(self.metadata().name, self.metadata().author, self.metadata().comments);
  });
  pattern.def("equals", [](const Pattern& self, const Pattern& other) {
    return unlocked([&] { return self == other; });
  });
}

void bind_copies(nb::class_<Pattern>& pattern) {
  pattern.def("with_rule", [](const Pattern& self, std::string_view rule) {
    return unlocked([&] { return self.with_rule(rule); });
  });
  pattern.def("with_topology", [](const Pattern& self, std::string_view grid) {
    return unlocked([&] { return self.with_topology(grid.empty() ? Topology() : Topology(grid)); });
  });
  pattern.def("with_edges", [](const Pattern& self, std::string_view edges) {
    return unlocked([&] { return self.with_edges(to_edges(edges)); });
  });
  pattern.def("with_cells", [](const Pattern& self, const CellArray& cells, bool alive) {
    return unlocked([&] { return self.with_cells(to_cells(cells), alive); });
  });
  pattern.def("with_generation", [](const Pattern& self, const nb::int_& generation) {
    return self.with_generation(to_integer(generation));
  });
  pattern.def("with_metadata", [](const Pattern& self, std::string name, std::string author,
                                  std::vector<std::string> comments) {
    return self.with_metadata({std::move(name), std::move(author), std::move(comments)});
  });
}

void bind_sources(nb::module_& core) {
  core.def("from_cells", [](const CellArray& cells) {
    return unlocked([&] { return Pattern(to_cells(cells)); });
  });
  core.def("soup",
           [](const nb::int_& width, const nb::int_& height, const nb::int_& seed, double density) {
             return Pattern(Soup{to_count<std::int64_t>(width, "width"),
                                 to_count<std::int64_t>(height, "height"),
                                 to_count<std::uint64_t>(seed, "seed"), density});
           });
  core.def("builtin", builtin);
  core.def("builtin_names", builtin_names);
}

/// The result of `work(options)`, and the notices that it gave, which become warnings in Python.
nb::tuple with_notices(auto options, const auto& work) {
  std::vector<std::string> notices;
  options.notice = [&](std::string_view message) { notices.emplace_back(message); };
  auto result = unlocked([&] { return work(options); });
  nb::list messages;
  for (const std::string& notice : notices) {
    messages.append(to_bytes(notice));
  }
  return nb::make_tuple(std::move(result), messages);
}

void bind_files(nb::module_& core) {
  [[maybe_unused]] const nb::class_<LoadOptions> load_class(core, "LoadOptions");
  [[maybe_unused]] const nb::class_<SaveOptions> save_class(core, "SaveOptions");
  core.def("load_options",
           [](const OptionalText& rule, const OptionalText& edges, const nb::int_& memory) {
             return LoadOptions{.rule = rule,
                                .edges = edges ? std::optional(to_edges(*edges)) : std::nullopt,
                                .memory_bytes = to_memory(memory)};
           });
  core.def("save_options", [](const OptionalText& format, const nb::int_& memory) {
    return SaveOptions{.form = format ? std::optional<Form>(format_named(*format)) : std::nullopt,
                       .memory_bytes = to_memory(memory)};
  });
  core.def("load", [](const nb::bytes& name, const LoadOptions& options) {
    const auto path = to_path(name);
    return with_notices(options, [&](const auto& chosen) { return load(path, chosen); });
  });
  core.def("parse", [](const nb::bytes& bytes, const LoadOptions& options) {
    const std::string_view text(bytes.c_str(), bytes.size());
    return with_notices(options, [&](const auto& chosen) { return parse(text, chosen); });
  });
  core.def("save", [](const Pattern& pattern, const nb::bytes& name, const SaveOptions& options) {
    const auto path = to_path(name);
    return with_notices(options, [&](const auto& chosen) {
      save(pattern, path, chosen);
      return std::nullopt;
    });
  });
  core.def("to_string", [](const Pattern& pattern, const SaveOptions& options) {
    if (options.form && options.form->format() == Format::pbm) {
      throw InputError("pbm is not text: save it to a file");
    }
    return with_notices(options, [&](const auto& chosen) { return to_string(pattern, chosen); });
  });
}

UniverseOptions universe_options(std::string_view engine, const nb::int_& threads,
                                 const nb::int_& memory) {
  return {engine_named(engine), to_count<unsigned>(threads, "threads"), to_memory(memory)};
}

// _universe.py lets one call at a time reach a Universe.
void bind_universe(nb::module_& core) {
  [[maybe_unused]] const nb::class_<UniverseOptions> options_class(core, "UniverseOptions");
  core.def("universe_options", universe_options);
  core.def("universe", [](const Pattern& pattern, const UniverseOptions& options) {
    return unlocked([&] { return Universe(pattern, options); });
  });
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

void bind_analysis(nb::module_& core) {
  core.def("analyze", [](const Pattern& pattern, const nb::int_& budget, const nb::int_& memory) {
    const AnalysisOptions options{to_count<std::int64_t>(budget, "generations"), to_memory(memory)};
    return to_dict([&] {
      Unlocked scope;
      return analyze(pattern, options, scope.interruptible());
    }());
  });
}

PictureOptions picture_options(const std::optional<nb::tuple>& region,
                               const std::optional<std::pair<nb::int_, nb::int_>>& size,
                               const std::optional<nb::int_>& cell_pixels, std::string_view theme,
                               bool grid_lines, bool changes) {
  if (theme != "dark" && theme != "light") {
    throw InputError("theme must be 'dark' or 'light', not '" + std::string(theme) + "'");
  }
  PictureOptions options{.theme = theme == "dark" ? Theme::dark : Theme::light,
                         .grid_lines = grid_lines,
                         .changes = changes};
  if (region) {
    options.region = to_bounds(*region);
  }
  if (size) {
    options.size = {to_count<std::int64_t>(size->first, "width"),
                    to_count<std::int64_t>(size->second, "height")};
  }
  if (cell_pixels) {
    options.cell_pixels = to_count<std::int64_t>(*cell_pixels, "cell_pixels");
  }
  return options;
}

void bind_pictures(nb::module_& core) {
  [[maybe_unused]] const nb::class_<PictureOptions> options_class(core, "PictureOptions");
  core.def("picture_options", picture_options);
  core.def("to_png", [](const Pattern& pattern, const PictureOptions& options) {
    return to_bytes(unlocked([&] { return to_png(pattern, options); }));
  });
  core.def("save_png",
           [](const Pattern& pattern, const nb::bytes& name, const PictureOptions& options) {
             const auto path = to_path(name);
             unlocked([&] { save_png(pattern, path, options); });
           });
  core.def("save_gif", [](const Pattern& pattern, const nb::bytes& name,
                          const PictureOptions& picture, const std::optional<nb::int_>& generations,
                          const std::optional<nb::int_>& every, const nb::int_& rate) {
    const auto path = to_path(name);
    const AnimationOptions options{
        .picture = picture,
        .generations = generations ? std::optional(to_integer(*generations)) : std::nullopt,
        .every = every ? std::optional(to_integer(*every)) : std::nullopt,
        .frames_per_second = to_count<int>(rate, "frames_per_second")};
    Unlocked scope;
    save_gif(pattern, path, options, scope.interruptible());
  });
}

}  // namespace

void bind_patterns(nb::module_& core) {
  nb::class_<Pattern> pattern(core, "Pattern");
  pattern.def(nb::init<>());
  bind_properties(pattern);
  bind_copies(pattern);
  bind_sources(core);
  bind_files(core);
  bind_universe(core);
  bind_analysis(core);
  bind_pictures(core);
}

}  // namespace vivace::python
