#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "objects/names.hpp"
#include "objects/splitting.hpp"
#include "vivace/identify.hpp"

namespace vivace::detail::identify {

/// A period up to this is called ordinary. A Separator quickly cuts ash of such a period into its
/// objects.
constexpr std::int64_t ordinary_period = 240;

/// Collects the separate objects of a pattern for an answer.
class ObjectList {
 public:
  explicit ObjectList(bool keeps_places) : keeps_places_(keeps_places) {}

  /// The parts are placed as they are at `time`. Their cells are relative to `corner`, which is
  /// itself relative to the top-left cell of `frame`.
  void add(std::span<const Part> parts, const Bounds& frame, Cell corner = {},
           std::int64_t time = 0);

  /// Adds the objects of cells on the plane that are back after an ordinary period. For many
  /// objects this is far quicker than `split`, since each distinct shape is cut only once. Returns
  /// false, and adds nothing, if the period is longer or the cells do not fall into separate
  /// clusters.
  bool add_separated(const Cells& cells, std::int64_t period, const World& world,
                     const Bounds& frame, std::int64_t time = 0);

  /// The period that the objects have together, apart from ships. It is 0 if there are only ships.
  [[nodiscard]] const Integer& standing_period() const { return standing_period_; }

  /// Sets `objects` and `places`.
  void move_into(Identity& identity);

 private:
  bool keeps_places_;
  Tally tally_;
  std::vector<PlacedObject> places_;
  Integer standing_period_;
};

}  // namespace vivace::detail::identify
