#include <fmt/format.h>

#include <utility>

#include "pattern/partial_data.hpp"
#include "vivace/error.hpp"

namespace vivace {
namespace detail {
namespace {

PartialCell partial_cell_of(int value) {
  if (value < PartialPattern::unchanging || value > 1) {
    throw InputError(fmt::format(
        "a cell is {}, but must be 0, 1, -1 for unknown, or -2 for unknown and unchanging", value));
  }
  using enum PartialCell::Kind;
  return value >= 0 ? PartialCell::known(value == 1)
                    : PartialCell{value == PartialPattern::unknown ? unknown : unchanging};
}

PartialData partial_data_of(const std::vector<std::vector<std::vector<int>>>& generations) {
  if (generations.empty() || generations[0].empty() || generations[0][0].empty()) {
    throw InputError("a partial pattern needs at least one cell");
  }
  PartialData data;
  data.width = std::ssize(generations[0][0]);
  data.height = std::ssize(generations[0]);
  const auto require = [](bool is_same_size) {
    if (!is_same_size) {
      throw InputError("the generations of a partial pattern must be rectangles of one size");
    }
  };
  for (const auto& rows : generations) {
    require(std::ssize(rows) == data.height);
    for (const auto& row : rows) {
      require(std::ssize(row) == data.width);
      for (const int value : row) {
        data.add(partial_cell_of(value));
      }
    }
  }
  return data;
}

}  // namespace

void require_partial_size(double cells) {
  if (cells > PartialPattern::max_cells) {
    throw LimitError("a partial pattern has at most 4,194,304 cells, over all its generations");
  }
}

void PartialData::add(PartialCell cell) {
  require_partial_size(static_cast<double>(cells.size() + 1));
  cells.push_back(cell);
}

}  // namespace detail

PartialPattern::PartialPattern(const std::vector<std::vector<std::vector<int>>>& generations)
    : PartialPattern(detail::partial_data_of(generations)) {}

PartialPattern::PartialPattern(detail::PartialData data)
    : data_(std::make_shared<const detail::PartialData>(std::move(data))) {}

std::int64_t PartialPattern::width() const noexcept { return data_->width; }
std::int64_t PartialPattern::height() const noexcept { return data_->height; }
std::int64_t PartialPattern::generations() const noexcept { return data_->generations(); }
const Rule& PartialPattern::rule() const noexcept { return data_->rule; }

PartialPattern PartialPattern::with_rule(const Rule& rule) const {
  detail::PartialData data = *data_;
  data.rule = rule;
  return PartialPattern(std::move(data));
}

}  // namespace vivace
