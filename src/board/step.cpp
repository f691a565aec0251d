// Stepping the caller's board. The in-place method itself is in kernel/in_place-inl.hpp.
#include <array>
#include <cstdlib>
#include <numeric>

#include "engine/runner.hpp"
#include "kernel/kernels.hpp"
#include "kernel/typed_board.hpp"
#include "pattern/packing.hpp"
#include "pattern/pattern_data.hpp"
#include "vivace/board.hpp"

namespace vivace::detail {
namespace {

// Packing and unpacking cost about as much as this many steps in place.
constexpr std::int64_t most_unpacked_generations = 3;

// Two cells coincide if some rows down equal some columns across, within the board.
bool cells_overlap(const ErasedBoard& board) {
  if (board.nested_rows != nullptr) {
    return false;
  }
  const auto down = static_cast<std::size_t>(std::abs(board.row_stride));
  const auto across = static_cast<std::size_t>(std::abs(board.column_stride));
  if (down == 0 || across == 0) {
    return (down == 0 && board.rows > 1) || (across == 0 && board.columns > 1);
  }
  const std::size_t common = std::gcd(down, across);
  return across / common < board.rows && down / common < board.columns;
}

bool step_packed(const ErasedBoard& board, const StepOptions& options, const Control& control) {
  const auto grid = options.edges == Edges::wrap ? Topology::torus : Topology::plane;
  const Topology topology =
      grid(static_cast<std::int64_t>(board.columns), static_cast<std::int64_t>(board.rows));
  const Bounds area = grid_bounds(topology);
  // Only the dense engine can step the true cells of a B0 rule. `automatic` lets it skip periods.
  static constexpr std::array engines{&dense_entry};
  Runner runner(Raster(std::make_shared<BitGrid>(pack(board)), area.x, area.y), 0,
                {CompiledRule::literal(options.rule), topology, options.threads, SIZE_MAX},
                Engine::automatic, engines);
  if (!runner.advance(options.generations, control)) {
    return false;
  }
  unpack(runner.cells().rows_of(area)->rows(), board);
  return true;
}

}  // namespace

bool step(const ErasedBoard& board, const StepOptions& options, const Control& control) {
  if (options.edges == Edges::infinite) {
    throw InputError("a board cannot grow in place: for infinite edges, put it in a Universe");
  }
  if (options.generations < 0) {
    throw InputError("the number of generations cannot be negative");
  }
  if (board.rows == 0 || board.columns == 0) {
    return true;
  }
  if (cells_overlap(board)) {
    throw InputError("the board's strides make its cells share memory");
  }
  static const Rule life;
  if (options.generations > most_unpacked_generations || options.rule != life) {
    return step_packed(board, options, control);
  }
  check_cells(board);
  // Life is the same turned or mirrored, so the order of the cells does not matter.
  for (std::int64_t done = 0; done < options.generations; ++done) {
    kernels().step_board(in_memory_order(board), options.edges == Edges::wrap);
  }
  return true;
}

}  // namespace vivace::detail
