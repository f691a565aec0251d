#include <absl/container/flat_hash_set.h>
#include <fmt/format.h>

#include <algorithm>

#include "objects/timeline.hpp"
#include "pattern/apgcode.hpp"
#include "rule/background.hpp"
#include "search/sat/periodic.hpp"

namespace vivace {
namespace detail::search::sat {
namespace {

void require_valid(const SearchOptions& options) {
  if (std::min({options.width, options.height, options.period}) < 1 || options.count == 0) {
    throw InputError("a search's width, height, period and count are each 1 or more");
  }
  if (std::max({options.width, options.height, options.period}) > Topology::max_side) {
    throw LimitError("a search's width, height and period are each at most 2,000,000,000");
  }
  if (std::max(options.dx, options.dy) > options.period ||
      std::min(options.dx, options.dy) < -options.period) {
    throw InputError("nothing moves faster than a cell a generation; the period is too short");
  }
  if (options.period % background_period(options.rule) != 0) {
    throw InputError("this rule's background flashes, so the period must be 2, 4, 6 or so on");
  }
}

// Runs the pattern on an engine, to check its size, its period and its move.
bool passes(const Pattern& pattern, const SearchOptions& options, Task& task) {
  Timeline timeline(pattern, task);
  std::optional<Move> move;
  while (!move && timeline.time() < options.period) {
    timeline.advance(1);
    const std::optional<Bounds> bounds = timeline.now().bounds();
    if (!bounds || bounds->width > options.width || bounds->height > options.height) {
      return false;
    }
    move = shift_between(pattern, timeline.now(), task);
  }
  return move && timeline.time() == options.period && move->dx == options.dx &&
         move->dy == options.dy;
}

Pattern checked_pattern(const Cells& cells, const SearchOptions& options, Task& task) {
  const Pattern pattern = Pattern(shape_of(cells).cells).with_rule(options.rule);
  if (!passes(pattern, options, task)) {
    throw Error("the solver's pattern is not what was asked for, which is a fault in Vivace");
  }
  return pattern;
}

// Receives each solution, and returns whether the search should go on.
using Collector = absl::FunctionRef<bool(const Object&)>;

class BoxSearch {
 public:
  BoxSearch(const SearchOptions& options, const Steps& steps, Task& task)
      : options_(options),
        symmetry_(options),
        formula_(task),
        portfolio_(formula_, task, Aim::either),
        problem_(options, steps, symmetry_, formula_) {}

  // Passes solutions to `collect`. Returns `satisfiable` once `collect` has enough, `unsatisfiable`
  // once the box has no more, and `open` if the next solution takes more than `conflicts`.
  Answer run(std::int64_t conflicts, Collector collect) {
    while (true) {
      if (const Answer answer = portfolio_.solve({}, conflicts); answer != Answer::satisfiable) {
        return answer;
      }
      const Object object = without_bystanders(problem_.object_in(portfolio_), options_, symmetry_);
      if (!collect(object)) {
        return Answer::satisfiable;
      }
      problem_.exclude(object);
    }
  }

 private:
  SearchOptions options_;
  BoxSymmetry symmetry_;
  Formula formula_;
  Portfolio portfolio_;
  PeriodicProblem problem_;
};

// The same search in a series of smaller boxes, from the smallest up.
std::vector<SearchOptions> smaller_boxes(const SearchOptions& options) {
  std::vector<SearchOptions> boxes;
  for (std::int64_t side = 4; side < std::max(options.width, options.height); side += side / 4) {
    SearchOptions& box = boxes.emplace_back(options);
    box.width = std::min(box.width, side);
    box.height = std::min(box.height, side);
  }
  return boxes;
}

// A solver is slow in a box that is far larger than the answer. It finds a glider at once in 5 x 5,
// but not within a minute in 12 x 12. So smaller boxes take turns with the whole box, and each
// round allows twice as many conflicts. Returns whether it proved that there are no more solutions.
bool search_boxes(const SearchOptions& options, const Steps& steps, Task& task, Collector collect) {
  std::vector<SearchOptions> boxes = smaller_boxes(options);
  std::optional<BoxSearch> whole;
  for (std::int64_t conflicts = Portfolio::head_start;; conflicts *= 2) {
    for (auto box = boxes.begin(); box != boxes.end();) {
      const Answer answer = BoxSearch(*box, steps, task).run(conflicts, collect);
      if (answer == Answer::satisfiable) {
        return false;
      }
      box = answer == Answer::unsatisfiable ? boxes.erase(box) : box + 1;
    }
    if (!whole) {
      whole.emplace(options, steps, task);
    }
    const Answer answer =
        whole->run(boxes.empty() ? Portfolio::unlimited : conflicts * std::ssize(boxes), collect);
    if (answer != Answer::open) {
      return answer == Answer::unsatisfiable;
    }
  }
}

}  // namespace
}  // namespace detail::search::sat

Findings search(const SearchOptions& options, const Control& control) {
  using namespace detail;
  using namespace detail::search::sat;
  const Steps steps = stored_steps(options.rule, "search");
  require_valid(options);
  static_cast<void>(BoxSymmetry(options));  // It refuses a bad name before any work.
  Task task(control, {options.threads, options.memory_bytes, options.time_limit});
  // The whole box and a smaller one are held at once, so each has half of the memory.
  require_memory(2 * PeriodicProblem::bytes(options, steps), task.limit_bytes(), "the search");

  Findings findings;
  // A stop must not lose a solution, so checking one is a job of its own.
  const Control unwatched;
  Task checking(unwatched, {.threads = 1});
  const World world(Pattern().with_rule(options.rule), checking);
  absl::flat_hash_set<std::string> seen;
  const auto keep = [&](const Object& object) {
    if (seen.insert(canonical_form(object, world, max_apgcode_side).apgcode).second) {
      findings.patterns.push_back(checked_pattern(object.phases.front(), options, checking));
    }
    if (options.notice) {
      options.notice(fmt::format("{} found", findings.patterns.size()));
    }
    return findings.patterns.size() < options.count;
  };
  task.measure_progress_by([&] {
    const auto found = static_cast<double>(findings.patterns.size());
    return std::max(found / static_cast<double>(options.count), task.share_of_time());
  });
  task.run_parts(1, [&](int /*part*/, Task& own) {
    try {
      Task box(own, Limits{.memory_bytes = task.limit_bytes() / 2});
      findings.complete = search_boxes(options, steps, box, keep);
    } catch (const StopError& stop) {
      findings.reason = reason_name(stop.reason());
    }
  });
  if (!findings.patterns.empty()) {
    findings.status = SearchStatus::found;
  } else if (findings.complete) {
    findings.status = SearchStatus::none;
  }
  return findings;
}

}  // namespace vivace
