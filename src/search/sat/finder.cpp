#include "search/sat/finder.hpp"

#include <absl/container/flat_hash_set.h>
#include <fmt/format.h>

#include <algorithm>

#include "rule/background.hpp"
#include "search/sat/minimize.hpp"

namespace vivace::detail::search::sat {
namespace {

// Leaves the smallest pattern as the only one in `findings`, and returns its solution.
Object shrink(Object best, const SearchOptions& options, const ListingPlan& plan, Listing& whole,
              Task& task, Findings& findings) {
  const auto demand = [&](Formula& formula, const Layer& given) {
    const std::unique_ptr<Problem> problem = plan.make(options, formula);
    given.area().for_each([&](Cell cell) {
      formula.add({-given.at(cell), problem->first().at(cell)});
      formula.add({given.at(cell), -problem->first().at(cell)});
    });
  };
  minimize(whole.area(), demand, best.phases.front(), task, [&](const Cells& cells) {
    // Without its bystanders, an earlier solution may be the smaller.
    if (Object object = whole.completed(cells);
        object.phases.front().size() < best.phases.front().size()) {
      best = std::move(object);
      findings.patterns = {plan.checked(best)};
    }
    if (options.notice) {
      options.notice(fmt::format("{} cells so far", best.phases.front().size()));
    }
  });
  findings.minimal = true;
  return best;
}

// Returns whether it proved that there are no more patterns.
bool collect_patterns(const SearchOptions& options, const ListingPlan& plan, Task& task,
                      Findings& findings) {
  absl::flat_hash_set<std::string> seen;
  const auto keep = [&](const Object& object) {
    if (seen.insert(plan.key_of(object)).second) {
      findings.patterns.push_back(plan.checked(object));
    }
    if (options.notice) {
      options.notice(fmt::format("{} found", findings.patterns.size()));
    }
    return findings.patterns.size() < options.count;
  };
  if (!options.minimize) {
    return plan.list(task, keep);
  }
  Object best;
  if (plan.list(task, [&](const Object& object) {
        best = object;
        findings.patterns = {plan.checked(best)};
        return false;
      })) {
    return true;
  }
  Listing whole(options, plan.make, task);
  best = shrink(best, options, plan, whole, task, findings);
  seen.insert(plan.key_of(best));
  return options.count > 1 &&
         whole.run_by_size(best.phases.front().size(), keep) == Answer::unsatisfiable;
}

}  // namespace

Listing::Listing(const SearchOptions& options, const MakeProblem& make, Task& task)
    : formula_(task), portfolio_(formula_, task, Aim::either), problem_(make(options, formula_)) {
  if (options.max_cells && *options.max_cells < static_cast<std::uint64_t>(area().size())) {
    const auto too_many = static_cast<std::size_t>(*options.max_cells + 1);
    formula_.add(
        {-at_least(population_of(formula_, problem_->first(), area(), too_many), too_many)});
  }
}

Answer Listing::run(std::int64_t conflicts, Collector collect, Literal assumption) {
  while (true) {
    if (const Answer answer =
            portfolio_.solve({&assumption, assumption == always ? 0U : 1U}, conflicts);
        answer != Answer::satisfiable) {
      return answer;
    }
    const Object object = problem_->object_in(portfolio_);
    if (!collect(object)) {
      return Answer::satisfiable;
    }
    problem_->exclude(object);
  }
}

Answer Listing::run_by_size(std::size_t fewest, Collector collect) {
  const Count population = population_of(formula_, problem_->first(), area(), area().size());
  for (std::size_t most = fewest;; ++most) {
    if (run(Portfolio::unlimited, collect, -at_least(population, most + 1)) ==
        Answer::satisfiable) {
      return Answer::satisfiable;
    }
    if (portfolio_.solve({}, Portfolio::head_start) == Answer::unsatisfiable ||
        most >= population.size()) {
      return Answer::unsatisfiable;
    }
  }
}

Object Listing::completed(const Cells& first) {
  require_passed(portfolio_.solve(problem_->first().literals_for(first)) == Answer::satisfiable);
  return problem_->object_in(portfolio_);
}

void find_patterns(const SearchOptions& options, const ListingPlan& plan, Task& task,
                   Findings& findings) {
  task.measure_progress_by([&] {
    const auto found = static_cast<double>(options.minimize ? 0 : findings.patterns.size());
    return std::max(found / static_cast<double>(options.count), task.share_of_time());
  });
  task.run_parts(1, [&](int /*part*/, Task& own) {
    try {
      Task share(own, Limits{.memory_bytes = task.limit_bytes() / listings_at_once});
      findings.complete = collect_patterns(options, plan, share, findings);
    } catch (const StopError& stop) {
      findings.reason = reason_name(stop.reason());
    }
  });
  if (!findings.patterns.empty() || findings.complete) {
    findings.status = findings.patterns.empty() ? SearchStatus::none : SearchStatus::found;
    findings.size_excluded.clear();
    findings.cells_excluded.reset();
  }
}

void require_valid(const SearchOptions& options) {
  if (!options.speed.empty()) {
    throw InputError("give a partial pattern or a speed, not both");
  }
  if (!options.checkpoint.empty() || options.save_every) {
    throw InputError("only a search by speed has a checkpoint");
  }
  if (std::min(options.width, options.height) < 1 || options.period < 0 || options.count == 0) {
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

}  // namespace vivace::detail::search::sat
