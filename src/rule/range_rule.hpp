// Larger than Life and HROT: birth and survival depend on a weighted count over a wide square.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <string_view>
#include <vector>

namespace vivace::detail::inline rule {

constexpr int max_range = 500;

struct CountInterval {
  std::int32_t least;
  std::int32_t most;

  friend bool operator==(const CountInterval&, const CountInterval&) = default;
};

/// The intervals are in ascending order, and no two of them touch.
using Counts = std::vector<CountInterval>;

bool contains(const Counts& counts, std::int32_t count);

/// The weight of each cell that is at most `reach` away, the cell's own included.
class Weights {
 public:
  explicit Weights(int reach = 0)
      : reach_(reach), weights_(static_cast<std::size_t>(side()) * side()) {}

  [[nodiscard]] int reach() const { return reach_; }
  [[nodiscard]] int side() const { return 2 * reach_ + 1; }

  /// The weight is 0 beyond `reach`.
  [[nodiscard]] int at(int dx, int dy) const {
    return std::abs(dx) <= reach_ && std::abs(dy) <= reach_ ? weights_[index(dx, dy)] : 0;
  }
  void set(int dx, int dy, int weight) {
    weights_[index(dx, dy)] = static_cast<std::int16_t>(weight);
  }

  /// `least` is the sum of the negative weights, and `most` is the sum of the positive weights.
  [[nodiscard]] CountInterval sums() const;

  friend bool operator==(const Weights&, const Weights&) = default;

 private:
  [[nodiscard]] int index(int dx, int dy) const { return (dy + reach_) * side() + dx + reach_; }

  int reach_;
  std::vector<std::int16_t> weights_;
};

struct Surroundings {
  Weights weights;
  /// Whether the cells are triangles, so that the weights are upside down where x + y is odd.
  bool is_triangular = false;
  /// The weight of a neighbour in each state. If this is empty, only state 1 is counted.
  std::vector<std::uint8_t> state_weights{};
  /// 1 if the cell itself has been added to the neighbourhood, and otherwise 0. A shape without a
  /// hole is quicker to sum. The rule's survival counts are raised by the same amount.
  int filled_center = 0;

  friend bool operator==(const Surroundings&, const Surroundings&) = default;
};

/// `shape` is what follows the `N`, in upper case. Throws InputError.
Surroundings parse_surroundings(std::string_view shape, int range);

struct RangeRule {
  /// The states above 1 decay, as in Generations.
  int states = 2;
  Surroundings around;
  Counts birth;
  Counts survival;

  /// The least and the greatest count.
  [[nodiscard]] CountInterval counts() const;

  /// Whether a dead cell amid dead cells, or a live one amid live ones, is alive next.
  [[nodiscard]] bool next_amid(bool alive) const;

  /// The count when every cell has that state.
  [[nodiscard]] std::int32_t count_amid(int state) const;

  [[nodiscard]] int weight_of(int state) const {
    return around.state_weights.empty() ? int{state == 1} : around.state_weights[state];
  }

  friend bool operator==(const RangeRule&, const RangeRule&) = default;
};

}  // namespace vivace::detail::inline rule
