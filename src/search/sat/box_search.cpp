#include "search/sat/box_search.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "pattern/apgcode.hpp"
#include "search/sat/finder.hpp"
#include "search/sat/periodic.hpp"
#include "search/ships/in_box.hpp"
#include "vivace/detail/front_end.hpp"

namespace vivace::detail::search::sat {
namespace {

// The work that the search by rows gets for each of the solver's conflicts. In a tall box that is
// about as much time. A flat box suits the solver, and most ships that the rows find are too long.
std::uint64_t row_work_per_conflict(const SearchOptions& options) {
  const double shape = static_cast<double>(options.height) / static_cast<double>(options.width);
  return static_cast<std::uint64_t>(std::ceil(1500 * std::min(shape * shape, 1.0)));
}

// The same search in a series of smaller boxes, from the easiest up. The solver's time grows far
// faster with the shorter side than with the longer, so a long box is narrowed and not shortened.
std::vector<SearchOptions> smaller_boxes(const SearchOptions& options) {
  const auto [shorter, longer] = std::minmax(options.width, options.height);
  const bool is_long = longer >= 2 * shorter;
  std::vector<SearchOptions> boxes;
  const auto add = [&](std::int64_t width, std::int64_t height) {
    SearchOptions& box = boxes.emplace_back(options);
    box.width = std::min(box.width, width);
    box.height = std::min(box.height, height);
  };
  for (std::int64_t side = 4; side < (is_long ? shorter + 1 : longer); side += side / 4) {
    add(side, side);
  }
  for (std::int64_t side = 4; is_long && side < shorter; side += side / 4) {
    options.width == longer ? add(longer, side) : add(side, longer);
  }
  return boxes;
}

// Gives each box a turn, and drops those that have no more solutions. Only the first keeps what it
// has learnt, in `first`, to save memory. Returns whether `collect` has enough.
bool search_each(std::vector<SearchOptions>& boxes, std::optional<Listing>& first,
                 std::int64_t conflicts, const MakeProblem& make, Task& task, Collector collect,
                 absl::FunctionRef<void(const SearchOptions&)> exhausted) {
  for (auto box = boxes.begin(); box != boxes.end();) {
    std::optional<Listing> other;
    std::optional<Listing>& listing = box == boxes.begin() ? first : other;
    const Answer answer =
        (listing ? *listing : listing.emplace(*box, make, task)).run(conflicts, collect);
    if (answer == Answer::satisfiable) {
      return true;
    }
    if (answer == Answer::unsatisfiable) {
      exhausted(*box);
      listing.reset();
    }
    box = answer == Answer::unsatisfiable ? boxes.erase(box) : box + 1;
  }
  return false;
}

// A solver is slow in a box that is far larger than the answer. It finds a glider at once in 5 x 5,
// but not within a minute in 12 x 12. So smaller boxes take turns with the whole box, and each
// round allows twice as many conflicts. The search by rows takes a turn too, for a ship that it can
// find. Returns whether it proved that there are no more solutions.
bool search_boxes(const SearchOptions& options, const MakeProblem& make, Task& task,
                  Collector collect, absl::FunctionRef<void(const SearchOptions&)> exhausted) {
  std::vector<SearchOptions> boxes = smaller_boxes(options);
  std::optional<Listing> whole;
  std::optional<Listing> first;
  ships::ShipsInBox rows(options);
  for (std::int64_t conflicts = Portfolio::head_start;; conflicts *= 2) {
    const std::int64_t in_round = conflicts * std::max<std::int64_t>(std::ssize(boxes), 1);
    if (const std::optional<Object> ship =
            rows.run(2 * in_round * row_work_per_conflict(options), task)) {
      collect(*ship);
      return false;
    }
    if (rows.has_proved_none()) {
      return true;
    }
    if (search_each(boxes, first, conflicts, make, task, collect, exhausted)) {
      return false;
    }
    if (!whole) {
      whole.emplace(options, make, task);
    }
    const Answer answer =
        whole->run(boxes.empty() && !rows.is_open() ? Portfolio::unlimited : in_round, collect);
    if (answer != Answer::open) {
      return answer == Answer::unsatisfiable;
    }
  }
}

// The same search as it looks after a turn or a reflection.
SearchOptions turned_search(SearchOptions options, Orientation turn) {
  const Cell move = image_of({options.dx, options.dy}, turn);
  options.dx = move.x;
  options.dy = move.y;
  if (turn.xy != 0) {
    std::swap(options.width, options.height);
  }
  return options;
}

// The solver's time depends greatly on the order of the cells. So a ship is always sought with the
// same heading, as far as the rule allows, and this gives the turn that leads to it.
Orientation turn_to_usual_heading(const SearchOptions& options) {
  if (options.dx == 0 && options.dy == 0) {
    return no_turn;
  }
  return std::ranges::min(symmetries_of(options.rule), {}, [&](Orientation turn) {
    const SearchOptions turned = turned_search(options, turn);
    return std::tuple(turned.dy, turned.dx, turned.width);
  });
}

}  // namespace

Findings search_box(const SearchOptions& options, const Control& control) {
  const Steps steps = stored_steps(options.rule, "search");
  const SearchOptions asked = with_defaults(options, nullptr);
  require_valid(asked);
  static_cast<void>(BoxSymmetry(asked));  // It refuses a bad name before any work.
  Task task(control, {options.threads, options.memory_bytes, options.time_limit});
  require_memory(listings_at_once * PeriodicProblem::bytes(asked, steps), task.limit_bytes(),
                 "the search");
  const Orientation turn = turn_to_usual_heading(asked);
  const Orientation back{turn.xx, turn.yx, turn.xy, turn.yy};
  const SearchOptions sought = turned_search(asked, turn);

  Findings findings;
  // A stop must not lose a solution, so checking one is a job of its own.
  const Control unwatched;
  Task checking(unwatched, {.threads = 1});
  const World world(Pattern().with_rule(options.rule), checking);
  const MakeProblem make = [&](const SearchOptions& box, Formula& formula) {
    return std::make_unique<PeriodicProblem>(box, steps, formula);
  };
  std::int64_t excluded_area = 0;
  const auto note_exhausted = [&](const SearchOptions& box) {
    if (const SearchOptions own = turned_search(box, back);
        own.width * own.height > excluded_area) {
      excluded_area = own.width * own.height;
      findings.size_excluded = fmt::format("{}x{}", own.width, own.height);
    }
  };
  const ListingPlan plan{
      .make = make,
      .list =
          [&](Task& own, Collector collect) {
            return search_boxes(sought, make, own, collect, note_exhausted);
          },
      .key_of =
          [&](const Object& object) {
            return canonical_form(object, world, max_apgcode_side).apgcode;
          },
      .checked =
          [&](const Object& object) {
            Cells cells = object.phases.front();
            std::ranges::transform(cells, cells.begin(),
                                   [&](Cell cell) { return image_of(cell, back); });
            sort_cells(cells);
            const Pattern pattern = Pattern(shape_of(cells).cells).with_rule(options.rule);
            require_passed(!fitting_phases(pattern, asked, checking).empty());
            return pattern;
          }};
  find_patterns(sought, plan, task, findings);
  return findings;
}

}  // namespace vivace::detail::search::sat
