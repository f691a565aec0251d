// A census crosses as nested tuples, in the order of its members.
#include "vivace/census.hpp"

#include <stop_token>

#include "binding.hpp"

namespace vivace::python {
namespace {

std::uint64_t to_seed(nb::handle number) { return to_count<std::uint64_t>(number, "seed"); }

Search to_search(nb::handle fields) {
  return {.soups = to_count<std::uint64_t>(fields[0], "soups"),
          .seed = to_seed(fields[1]),
          .width = to_count<std::int64_t>(fields[2], "width"),
          .height = to_count<std::int64_t>(fields[3], "height"),
          .rule = Rule(nb::cast<std::string>(fields[4])),
          .generations = to_count<std::int64_t>(fields[5], "generations"),
          .root = nb::cast<std::string>(fields[6]),
          .symmetry = nb::cast<std::string>(fields[7])};
}

Census to_census(const nb::tuple& fields) {
  Census census{.search = to_search(fields[0]), .mirrored = nb::cast<bool>(fields[5])};
  for (const nb::handle object : fields[1]) {
    census.objects.push_back({nb::cast<std::string>(object[0]), nb::cast<std::string>(object[1]),
                              to_count<std::uint64_t>(object[2], "count"), to_seed(object[3])});
  }
  for (const nb::handle soup : fields[2]) {
    census.longest_lived.push_back(
        {to_seed(soup[0]), to_count<std::int64_t>(soup[1], "settles_at")});
  }
  for (const nb::handle seed : fields[3]) {
    census.unresolved.push_back(to_seed(seed));
  }
  for (const nb::handle entry : fields[4]) {
    census.samples[nb::cast<std::string>(entry[0])] =
        nb::cast<std::vector<std::uint64_t>>(entry[1]);
  }
  return census;
}

nb::tuple to_tuple(const Census& census) {
  nb::list objects;
  for (const CensusObject& object : census.objects) {
    objects.append(nb::make_tuple(object.apgcode, object.name, object.count, object.sample_seed));
  }
  nb::list longest_lived;
  for (const LongLivedSoup& soup : census.longest_lived) {
    longest_lived.append(nb::make_tuple(soup.seed, soup.settles_at));
  }
  nb::list unresolved;
  for (const std::uint64_t seed : census.unresolved) {
    unresolved.append(seed);
  }
  nb::list samples;
  for (const auto& [apgcode, seeds] : census.samples) {
    samples.append(nb::make_tuple(apgcode, seeds));
  }
  const Search& search = census.search;
  return nb::make_tuple(
      nb::make_tuple(search.soups, search.seed, search.width, search.height, search.rule.name(),
                     search.generations, search.root, search.symmetry),
      objects, longest_lived, unresolved, samples, census.mirrored);
}

// The census, and what Python raised meanwhile or None. An exception only stops the search, so
// that the soups done are not lost with it.
nb::tuple take_census(const nb::tuple& fields, const nb::int_& threads, const nb::int_& memory,
                      const std::optional<nb::tuple>& resume, std::optional<double> time_limit,
                      std::optional<double> save_every, const std::optional<nb::callable>& save) {
  const Search search = to_search(fields);
  CensusOptions options{.threads = to_count<unsigned>(threads, "threads"),
                        .memory_bytes = to_memory(memory),
                        .resume = resume ? std::optional(to_census(*resume)) : std::nullopt,
                        .save_every = std::optional<std::chrono::duration<double>>(save_every)};
  std::optional<nb::python_error> raised;
  const Census found = [&] {
    Unlocked scope;
    std::stop_source source;
    const auto guarded = [&](const auto& work) {
      try {
        if (!raised) {
          work();
        }
      } catch (nb::python_error& error) {
        raised.emplace(std::move(error));
        source.request_stop();
      }
    };
    if (save) {
      options.save = [&](const Census& so_far) {
        guarded([&] { scope.relocked([&] { (*save)(to_tuple(so_far)); }); });
      };
    }
    const Control signals = scope.interruptible();
    return census(
        search, options,
        {source.get_token(), [&](double done) { guarded([&] { signals.progress(done); }); },
         std::optional<Seconds>(time_limit)});
  }();
  return nb::make_tuple(to_tuple(found), raised ? nb::borrow(raised->value()) : nb::none());
}

}  // namespace

void bind_census(nb::module_& core) {
  core.def("census", take_census);
  core.def("save_census", [](const nb::tuple& fields, const nb::bytes& path) {
    save_census(to_census(fields), to_path(path));
  });
  core.def("load_census", [](const nb::bytes& name) {
    const std::filesystem::path path = to_path(name);
    return to_tuple(unlocked([&] { return load_census(path); }));
  });
  core.def("merge", [](const nb::tuple& earlier, const nb::tuple& later) {
    return to_tuple(merge(to_census(earlier), to_census(later)));
  });
  core.def("hashsoup", [](std::string_view name, std::string_view symmetry, std::string_view rule) {
    return hashsoup(name, symmetry, Rule(rule));
  });
  core.def("haul", [](const nb::tuple& fields) { return haul(to_census(fields)); });
  core.def("save_haul", [](const nb::tuple& fields, const nb::bytes& path) {
    save_haul(to_census(fields), to_path(path));
  });
}

}  // namespace vivace::python
