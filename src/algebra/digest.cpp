// The digest is the sum of A^x B^y modulo a prime, over the live cells, with x and y counted from
// the top-left cell of their bounds. That does not depend on how cells are stored, and a square's
// sum follows from its children's. With states, the same sum over plane i is added, times
// C^(i + 1).
//
// Users keep digests, so these constants can never change.
#include <array>
#include <vector>

#include "algebra/operand.hpp"
#include "pattern/square_fold.hpp"

namespace vivace {
namespace detail::algebra {
namespace {

// A safe prime with no pattern in its bits, and two of its primitive roots. With one like 2^61 - 1,
// the distances that HashLife's patterns are full of would cancel.
constexpr std::uint64_t prime = 6283185307179587063;
constexpr std::uint64_t base_x = 2718281828459045236;
constexpr std::uint64_t base_y = 1618033988749894848;
constexpr std::uint64_t base_plane = 1414213562373095048;

constexpr std::uint64_t times(std::uint64_t first, std::uint64_t second) {
  return static_cast<std::uint64_t>(static_cast<__uint128_t>(first) * second % prime);
}

constexpr std::uint64_t plus(std::uint64_t first, std::uint64_t second) {
  return (first + second) % prime;
}

std::uint64_t power(std::uint64_t base, const Integer& exponent) {
  Integer result;
  mpz_powm(result.get_mpz_t(), Integer(base).get_mpz_t(), exponent.get_mpz_t(),
           Integer(prime).get_mpz_t());
  return to_uint64(result);
}

// For each byte of a leaf's row, and each value of it, the sum of A^x over its cells.
constexpr auto byte_sums = [] {
  std::array<std::array<std::uint64_t, 256>, 4> sums{};
  std::uint64_t term = 1;
  for (auto& of_byte : sums) {
    for (unsigned bit = 1; bit < of_byte.size(); bit *= 2, term = times(term, base_x)) {
      for (unsigned lower = 0; lower < bit; ++lower) {
        of_byte[bit + lower] = plus(of_byte[lower], term);
      }
    }
  }
  return sums;
}();

std::uint64_t sum_of(const Leaf& leaf) {
  std::uint64_t sum = 0;
  for (int row = leaf_side - 1; row >= 0; --row) {
    sum = times(sum, base_y);
    for (unsigned byte = 0; byte < byte_sums.size(); ++byte) {
      sum = plus(sum, byte_sums[byte][(leaf.rows[row] >> (8 * byte)) & 0xffU]);
    }
  }
  return sum;
}

// For each level, `base` to the power of a square's side.
std::vector<std::uint64_t> side_powers(std::uint64_t base, int levels) {
  std::vector<std::uint64_t> powers{base};
  while (std::ssize(powers) < levels) {
    powers.push_back(times(powers.back(), powers.back()));
  }
  return powers;
}

// With x and y counted from the root's top-left cell.
std::uint64_t sum_of(const Quadtree& tree, Task& task) {
  const std::vector<std::uint64_t> east = side_powers(base_x, tree.level());
  const std::vector<std::uint64_t> south = side_powers(base_y, tree.level());
  const auto of_leaf = [&](NodeId id) { return sum_of(tree.leaf(id)); };
  const auto of_node = [&](int level, const std::array<std::uint64_t, 4>& parts) {
    task.check(0);
    const auto half = [&](int west) {
      return plus(parts[west], times(parts[west + 1], east[level - 1]));
    };
    return plus(half(0), times(half(2), south[level - 1]));
  };
  return SquareFold(tree, of_leaf, of_node)(tree.level(), tree.root());
}

}  // namespace
}  // namespace detail::algebra

std::uint64_t Pattern::digest(const AlgebraOptions& options, const Control& control) const {
  compute_marks(control);
  using namespace detail;
  using namespace detail::algebra;
  Task task(control, {.memory_bytes = options.memory_bytes});
  const std::vector<Quadtree> layers = operand_with_states(*this, task).layers(task);
  const Bounds live = bounds().value_or(Bounds{});
  std::uint64_t sum = 0;
  std::uint64_t weight = 1;
  for (const Quadtree& layer : layers) {
    const Integer corner = -power_of_two(layer.level() - 1);
    const std::uint64_t move =
        times(power(base_x, corner - live.x), power(base_y, corner + root_center_y - live.y));
    sum = plus(sum, times(weight, times(sum_of(layer, task), move)));
    weight = times(weight, base_plane);
  }
  return sum;
}

}  // namespace vivace
