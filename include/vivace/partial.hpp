// Partial patterns, which `search` completes. A partial pattern is a rectangle of known and unknown
// cells, over one or more generations. All round it is dead, in every generation.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "vivace/control.hpp"
#include "vivace/pattern.hpp"

namespace vivace {

namespace detail {
struct PartialData;
}  // namespace detail

class PartialPattern {
 public:
  /// A cell is 0 if it is dead, 1 if it is alive, or one of these.
  static constexpr int unknown = -1;
  /// Unknown, but the same in every generation.
  static constexpr int unchanging = -2;

  /// The limit on the cells of all the generations together.
  static constexpr std::int64_t max_cells = std::int64_t{1} << 22U;

  /// Takes `generations[generation][row][column]`. Throws InputError if there is no cell, if the
  /// generations are not rectangles of one size, or if a cell has another value.
  explicit PartialPattern(const std::vector<std::vector<std::vector<int>>>& generations);

  explicit PartialPattern(detail::PartialData data);

  [[nodiscard]] std::int64_t width() const noexcept;
  [[nodiscard]] std::int64_t height() const noexcept;
  [[nodiscard]] std::int64_t generations() const noexcept;

  /// The rule that its file stated, or else Life.
  [[nodiscard]] const Rule& rule() const noexcept;
  [[nodiscard]] PartialPattern with_rule(const Rule& rule) const;

  [[nodiscard]] const detail::PartialData& data() const noexcept { return *data_; }

 private:
  std::shared_ptr<const detail::PartialData> data_;
};

/// Reads a drawing in `O`, `.`, `?` and `=`, or the format of Logic Life Search. Throws InputError,
/// which names the line at fault, or LimitError.
[[nodiscard]] PartialPattern parse_partial(std::string_view text);

/// The same for a file, or for standard input if the path is `-`.
[[nodiscard]] PartialPattern load_partial(const std::filesystem::path& path,
                                          const Control& control = {});

/// Draws an oscillator's rotor, which is its cells that change, for `parse_partial`. The drawing
/// has a whole period and then the first generation again. Every other cell within `margin` of the
/// rotor's bounds is `=`. By default the margin is 4, or more if the oscillator needs more.
///
/// Throws InputError unless the pattern is a two-state oscillator on the infinite plane, and
/// LimitError if the drawing would have over `PartialPattern::max_cells` cells.
[[nodiscard]] std::string rotor(const Pattern& oscillator, std::optional<std::int64_t> margin = {},
                                const Control& control = {});

/// Writes that drawing to a file. After an error, a file that was there is unchanged.
void save_rotor(const Pattern& oscillator, const std::filesystem::path& path,
                std::optional<std::int64_t> margin = {}, const Control& control = {});

}  // namespace vivace
