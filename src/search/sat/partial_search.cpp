// The search that completes a partial pattern.
#include <fmt/format.h>

#include <algorithm>

#include "search/sat/finder.hpp"
#include "search/sat/partial_problem.hpp"
#include "vivace/detail/front_end.hpp"

namespace vivace {
namespace detail::search::sat {
namespace {

// The options with their defaults, once they are known to suit the pattern.
SearchOptions options_for(const PartialPattern& partial, SearchOptions options) {
  if (options.width != 0 || options.height != 0) {
    throw InputError("a partial pattern is its own box, so it takes no size");
  }
  options = with_defaults(options, &partial);
  if (options.period == 0 && (options.dx != 0 || options.dy != 0)) {
    throw InputError("a move needs the option 'period'");
  }
  require_two_state(options.rule, "search");
  require_valid(options);
  require_partial_size(partial.data().box().area() * static_cast<double>(options.period));
  return options;
}

// The symmetry lies in its usual way, unless only the other way suits the drawing.
PartialCells cells_for(const PartialData& drawing, const SearchOptions& options, const Steps& steps,
                       Task& task) {
  std::optional<PartialCells> cells;
  for (const bool is_turned : {false, true}) {
    if (is_turned && (options.symmetry == "C1" || symmetries_of(options.rule).size() < 8)) {
      break;
    }
    if (const BoxSymmetry symmetry(options, is_turned); symmetry.box() == drawing.box()) {
      PartialCells tried(drawing, options, steps, symmetry, task);
      if (!tried.contradiction) {
        return tried;
      }
      cells = cells ? cells : std::move(tried);
    }
  }
  if (!cells) {
    const Box fits = BoxSymmetry(options).box();
    throw InputError(
        fmt::format("the symmetry {} has no place in the middle of {} x {} cells; {} x {} would do",
                    options.symmetry, drawing.width, drawing.height, fits.width(), fits.height()));
  }
  return *cells;
}

// Runs each generation on an engine, and compares it with the next and with the drawing.
bool fits_drawing(const Object& object, const PartialData& drawing, const SearchOptions& options) {
  const std::vector<Cells>& phases = object.phases;
  bool fits = phases.front().size() <= options.max_cells.value_or(UINT64_MAX);
  for (std::int64_t time = 0; time < step_count(drawing, options); ++time) {
    const auto at = [&](std::int64_t generation) {
      Cells cells;
      object.add_cells(generation, {}, cells);
      return Pattern(cells).with_rule(options.rule).with_generation(generation);
    };
    const Cells wrong = (evolve(at(time), 1, {.threads = 1}) ^ at(time + 1)).cells();
    fits = fits && std::ranges::none_of(wrong, [&](Cell cell) {
             return obeys_rule(drawing, options, time + 1, cell);
           });
  }
  const Layer first(drawing.box(), phases.front());
  std::vector<Literal> values(drawing.variables);
  values[0] = never;
  for (std::int64_t time = 0; time < drawing.generations(); ++time) {
    const Layer found(drawing.box(), phases[time]);
    drawing.box().for_each([&](Cell cell) {
      const PartialCell& drawn = drawing.at(time, cell);
      if (drawn.kind == PartialCell::Kind::named) {
        const Literal value = drawn.is_opposite ? -found.at(cell) : found.at(cell);
        fits = fits && std::exchange(values[drawn.variable], value) != -value;
      } else if (drawn.kind == PartialCell::Kind::unchanging) {
        fits = fits && found.at(cell) == first.at(cell);
      }
    });
  }
  return fits;
}

// The whole problem takes turns with the same problem under a rising bound on its cells. That finds
// a small answer in a large drawing, and tells the user something if the time runs out.
bool search_bounds(const SearchOptions& options, const MakeProblem& make, std::uint64_t bound,
                   Task& task, Collector collect, Findings& findings) {
  Listing whole(options, make, task);
  const auto most = options.max_cells.value_or(options.width * options.height);
  SearchOptions bounded = options;
  for (std::int64_t conflicts = Portfolio::head_start;; conflicts *= 2) {
    if (const Answer answer = whole.run(8 * conflicts, collect); answer != Answer::open) {
      return answer == Answer::unsatisfiable;
    }
    for (; bound < most; bound += 1 + bound / 8) {
      bounded.max_cells = bound;
      const Answer answer = Listing(bounded, make, task).run(conflicts, collect);
      if (answer == Answer::satisfiable) {
        return false;
      }
      if (answer == Answer::open) {
        break;
      }
      findings.cells_excluded = bound;
    }
  }
}

}  // namespace
}  // namespace detail::search::sat

Findings search(const PartialPattern& partial, const SearchOptions& options,
                const Control& control) {
  using namespace detail;
  using namespace detail::search::sat;
  const PartialData& drawing = partial.data();
  const SearchOptions asked = options_for(partial, options);
  const Steps steps = stored_steps(asked.rule, "search");
  Task task(control, {options.threads, options.memory_bytes, options.time_limit});
  // Two terms and two literals for each cell.
  constexpr double bytes_per_cell = 4 * sizeof(Literal);
  require_memory(bytes_per_cell * drawing.box().area() *
                     static_cast<double>(std::max(drawing.generations(), asked.period)),
                 task.limit_bytes(), "the search");
  Findings findings;
  std::optional<PartialCells> cells;
  if (!task.completes([&] { cells = cells_for(drawing, asked, steps, task); })) {
    return {.reason = std::string(reason_name(*task.reason()))};
  }
  if (cells->contradiction) {
    return {.status = SearchStatus::none, .complete = true, .contradiction = cells->contradiction};
  }
  require_memory(listings_at_once * steps[0].size(cells->variables).bytes(), task.limit_bytes(),
                 "the search");

  std::uint64_t known_alive = 0;
  drawing.box().for_each([&](Cell cell) { known_alive += cells->layers[0].at(cell) == always; });
  const MakeProblem make = [&](const SearchOptions& bounded, Formula& formula) {
    return std::make_unique<PartialProblem>(drawing, *cells, bounded, steps, formula);
  };
  const ListingPlan plan{.make = make,
                         .list =
                             [&](Task& own, Collector collect) {
                               return search_bounds(asked, make, known_alive + 2, own, collect,
                                                    findings);
                             },
                         .key_of =
                             [&](const Object& object) {
                               std::string key;
                               for (const Cell cell : object.phases.front()) {
                                 key += fmt::format("{},{} ", cell.x, cell.y);
                               }
                               return key;
                             },
                         .checked =
                             [&](const Object& object) {
                               detail::search::require_passed(fits_drawing(object, drawing, asked));
                               return Pattern(object.phases.front()).with_rule(asked.rule);
                             }};
  find_patterns(asked, plan, task, findings);
  return findings;
}

}  // namespace vivace
