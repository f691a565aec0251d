#include "search/ships/ship_search.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "objects/cells.hpp"
#include "search/phases.hpp"
#include "vivace/analysis.hpp"

namespace vivace::detail::search::ships {
namespace {

// More room helps only the rare search in which millions of paths meet again.
constexpr std::size_t default_planned_bytes = std::size_t{160} << 20U;

Pattern at_origin(const Cells& cells, const Rule& rule) {
  return Pattern(shape_of(cells).cells).with_rule(rule);
}

// Whether it is several ships that fly together without needing each other.
bool is_convoy(const Pattern& ship) {
  const std::vector<ObjectCount> objects = analyze(ship).objects;
  return objects.size() > 1 || (objects.size() == 1 && objects.front().count > 1);
}

int& columns_done(ShipProgress& progress, Form form) {
  return progress.columns_done.at(static_cast<std::size_t>(form));
}

}  // namespace

ShipSearch::ShipSearch(ShipRequest request, std::size_t memory_bytes, ShipProgress earlier)
    : request_(std::move(request)),
      planned_bytes_(memory_bytes != 0 ? memory_bytes
                                       : std::min(memory_limit(), default_planned_bytes)),
      progress_(std::move(earlier)) {
  int reached = progress_.frontier ? progress_.frontier->strip.width() : 0;
  for (const auto& [name, form] : named_forms) {
    const Strip done{columns_done(progress_, form), form};
    reached = std::max(reached, done.columns == 0 ? 0 : done.width());
  }
  if (reached > request_.width.value_or(reached)) {
    throw InputError(fmt::format("the saved search has reached width {}, which is more than {}",
                                 reached, *request_.width));
  }
  for (const Pattern& ship : progress_.ships) {
    apgcodes_.insert(ship.apgcode());
  }
}

bool ShipSearch::find_ship(Task& task, const std::function<void()>& on_pause) {
  while (true) {
    if (!strip_) {
      const std::optional<Strip> next = next_strip();
      if (!progress_.frontier && !next) {
        return false;
      }
      strip_.emplace(table_of(request_.rule), request_.speed,
                     progress_.frontier ? *progress_.frontier : Frontier{*next}, planned_bytes_,
                     work_);
      progress_.frontier.reset();
    }
    if (const std::optional<Path> path = strip_->next_ship(task, on_pause)) {
      const Pattern ship = checked_ship(*path);
      if (apgcodes_.insert(ship.apgcode()).second && (ships().empty() || !is_convoy(ship))) {
        progress_.ships.push_back(ship);
        return true;
      }
    } else {
      if (progress_.ships.empty() && strip_->strip().form == request_.general_form()) {
        progress_.widths_excluded = strip_->strip().width();
      }
      leave_strip();
    }
  }
}

void ShipSearch::leave_strip() {
  progress_ = summary();
  columns_done(progress_, strip_->strip().form) = strip_->strip().columns;
  strip_.reset();
}

bool ShipSearch::has_proved_none() const {
  const Strip wider = progress_.first_open(request_.general_form());
  return progress_.ships.empty() && request_.width && wider.width() > *request_.width;
}

ShipProgress ShipSearch::summary() const {
  ShipProgress now = progress_;
  if (strip_ && strip_->longest().size() > now.partial_length) {
    now.partial_length = strip_->longest().size();
    now.partial = at_origin(strip_->strip().cells_of(strip_->longest(), request_.speed.period),
                            request_.rule);
  }
  return now;
}

ShipProgress ShipSearch::progress() const {
  ShipProgress now = summary();
  if (strip_) {
    now.frontier = strip_->frontier();
  }
  return now;
}

std::string ShipSearch::status() const {
  const auto rows = [&](std::size_t length) {
    return (length + request_.speed.period - 1) / request_.speed.period;
  };
  return fmt::format("width {} {}: depth {} rows, longest partial {} rows", strip_->strip().width(),
                     strip_->strip().symmetry(), rows(strip_->depth()),
                     rows(std::max(strip_->longest().size(), progress_.partial_length)));
}

// The work depends on the free columns, so the strips with the fewest come first.
std::optional<Strip> ShipSearch::next_strip() const {
  std::optional<Strip> next;
  for (const auto& [name, form] : named_forms) {
    const Strip strip = progress_.first_open(form);
    if (form == request_.form.value_or(form) && strip.columns <= most_columns &&
        strip.width() <= request_.width.value_or(strip.width()) &&
        (!next || strip.columns < next->columns)) {
      next = strip;
    }
  }
  return next;
}

Pattern ShipSearch::checked_ship(const Path& path) const {
  // A stop must not lose a ship, so checking one is a job of its own.
  const Control unwatched;
  Task checking(unwatched, {.threads = 1});
  const auto [cells, period] = request_.speed;
  const std::vector<Pattern> phases =
      exact_phases(Pattern(strip_->strip().cells_of(path, period)).with_rule(request_.rule), period,
                   {0, -cells}, checking);
  require_passed(!phases.empty() && std::ranges::all_of(phases, [&](const Pattern& phase) {
    const Bounds bounds = *phase.bounds();
    return bounds.x >= 0 && bounds.x + bounds.width <= strip_->strip().width();
  }));
  const auto population = [](const Pattern& phase) { return phase.population(); };
  return at_origin(std::ranges::min(phases, {}, population).cells(), request_.rule);
}

}  // namespace vivace::detail::search::ships
