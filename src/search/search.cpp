// Gives a search without a partial pattern to the method that takes it.
#include "search/sat/box_search.hpp"
#include "search/ships/by_speed.hpp"
#include "search/ships/request.hpp"
#include "vivace/detail/front_end.hpp"

namespace vivace {

Findings search(const SearchOptions& options, const Control& control) {
  return options.speed.empty() ? detail::search::sat::search_box(options, control)
                               : detail::search::ships::search_by_speed(options, control);
}

SearchOptions detail::with_defaults(SearchOptions options, const PartialPattern* partial) {
  if (partial == nullptr && !options.speed.empty()) {
    const search::ships::Speed speed = search::ships::request_of(options).speed;
    options.speed = speed_name(speed);
    options.period = speed.period;
    options.dy = -speed.cells;
    return options;
  }
  if (partial != nullptr) {
    options.width = partial->width();
    options.height = partial->height();
    options.rule = options.rule == Rule() ? partial->rule() : options.rule;
  }
  if (options.period == 0 && (partial == nullptr || partial->generations() == 1)) {
    options.period = 1;
  }
  if (options.symmetry.empty()) {
    options.symmetry = "C1";
  }
  return options;
}

}  // namespace vivace
