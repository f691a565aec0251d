// The search by rows as a helper to the search of a box. It knows nothing of the box's height, so
// it may miss what the box holds. But it finds most ships far sooner than the solver, and a strip
// with no ship at all proves that the box has none.
#pragma once

#include "objects/object.hpp"
#include "search/ships/ship_search.hpp"

namespace vivace::detail::search::ships {

class ShipsInBox {
 public:
  /// It does nothing unless the options ask for one ship that heads north, under a rule that it
  /// takes.
  explicit ShipsInBox(const SearchOptions& options);

  /// Whether more work could still give an answer.
  [[nodiscard]] bool is_open() const { return search_.has_value(); }
  [[nodiscard]] bool has_proved_none() const { return has_proved_none_; }

  /// Does about this much work, as LookAhead counts it. Returns a ship if it finds one that fits.
  std::optional<Object> run(std::uint64_t work, Task& task);

 private:
  [[nodiscard]] std::optional<Object> if_it_fits(const Pattern& ship, Task& task) const;

  SearchOptions options_;
  std::optional<ShipSearch> search_;
  bool has_proved_none_ = false;
};

}  // namespace vivace::detail::search::ships
