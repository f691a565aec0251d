// Take snapshots a period apart, and XOR each with the one before, moved by d. That cancels all
// that moves by d, and turns a stream with one end among that into a short piece at its other end.
// What is left is a series of the same kind with one move fewer, and its first cell in reading
// order shows the next move to cancel. This is Prony's method, on sets of cells.
#include "identify/moves.hpp"

#include <algorithm>
#include <utility>

namespace vivace::detail::identify {
namespace {

// Gliders and c/2 ships in all directions, ash and a few engines. Each move doubles what is left.
constexpr std::size_t most_moves = 14;

std::optional<Cell> first_cell(const Pattern& pattern) {
  const std::optional<Bounds> bounds = pattern.bounds();
  if (!bounds) {
    return std::nullopt;
  }
  const Bounds row = pattern.cropped({bounds->x, bounds->y, bounds->width, 1}).bounds().value();
  return Cell{to_int64(row.x), to_int64(row.y)};
}

// The move that three snapshots agree on.
std::optional<Cell> leading_move(std::span<const Pattern> series, std::int64_t period) {
  const auto first = first_cell(series[0]);
  const auto second = first_cell(series[1]);
  const auto third = first_cell(series[2]);
  if (!first || !second || !third) {
    return std::nullopt;
  }
  const Cell move = displacement(*first, *second);
  const bool is_possible = std::max(std::abs(move.x), std::abs(move.y)) <= period;
  return is_possible && move == displacement(*second, *third) ? std::optional(move) : std::nullopt;
}

}  // namespace

std::optional<std::vector<Cell>> find_moves(Timeline& timeline, std::int64_t period) {
  std::vector<Cell> moves;
  // The latest snapshot before each move was cancelled, and the last ones after all were.
  std::vector<Pattern> latest;
  std::vector<Pattern> series{timeline.now()};
  while (true) {
    while (series.size() < 3) {
      timeline.advance(period);
      Pattern next = timeline.now();
      for (std::size_t index = 0; index < moves.size(); ++index) {
        next = timeline.mismatch(std::exchange(latest[index], next), next, moves[index]);
      }
      series.push_back(next);
    }
    const std::optional<Cell> move = leading_move(series, period);
    if (!move || moves.size() == most_moves || std::ranges::count(moves, *move) > 0) {
      return std::nullopt;
    }
    moves.push_back(*move);
    latest.push_back(series[2]);
    series = {timeline.mismatch(series[0], series[1], *move),
              timeline.mismatch(series[1], series[2], *move)};
    if (std::ranges::all_of(series, &Pattern::empty)) {
      return moves;
    }
  }
}

}  // namespace vivace::detail::identify
