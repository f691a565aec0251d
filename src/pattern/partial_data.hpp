#pragma once

#include <cstdint>
#include <vector>

#include "pattern/box.hpp"
#include "vivace/partial.hpp"

namespace vivace::detail {

struct PartialCell {
  enum class Kind : std::uint8_t { unknown, unchanging, named };

  static constexpr PartialCell known(bool is_alive) { return {Kind::named, is_alive}; }

  Kind kind = Kind::unknown;
  /// A named cell has the state of its variable, or the opposite. Variable 0 is always dead.
  bool is_opposite = false;
  /// Whether its state must follow by the rule from the generation before.
  bool obeys_rule = true;
  std::int32_t variable = 0;
};

struct PartialData {
  [[nodiscard]] Box box() const { return box_at(0, 0, width, height); }
  [[nodiscard]] std::int64_t generations() const { return std::ssize(cells) / (width * height); }
  [[nodiscard]] const PartialCell& at(std::int64_t generation, Cell cell) const {
    return cells[(generation * height + cell.y) * width + cell.x];
  }

  /// Throws LimitError once there are too many cells.
  void add(PartialCell cell);

  std::int64_t width = 0;
  std::int64_t height = 0;
  std::int32_t variables = 1;
  /// Generation after generation, each in reading order.
  std::vector<PartialCell> cells;
  Rule rule;
};

/// Throws LimitError if a partial pattern cannot have this many cells.
void require_partial_size(double cells);

}  // namespace vivace::detail
