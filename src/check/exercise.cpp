#include "check/exercise.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "rule/family.hpp"

namespace vivace::detail::check {
namespace {

/// A grown board does not say where it lies. It may have grown equally on all sides, or only where
/// it had to, or have been cropped to its live cells. This takes the reading that is nearest to the
/// right answer, and gives nothing if the cells cannot lie within the margin.
std::optional<Rows> placed(const Rows& cells, const Trial& trial, int margin) {
  const Window given{margin, margin, height_of(trial.given), width_of(trial.given)};
  const Window live = enlarged({}, cells);
  const Window right = enlarged({}, trial.expected);
  std::vector<Window> places;
  if (const int growth = height_of(cells) - given.height; growth >= 0) {
    const int ring = growth / 2;
    places.push_back(
        {margin - ring, margin - ring, given.height + 2 * ring, given.width + 2 * ring});
  }
  places.push_back(enlarged(given, trial.expected));
  places.push_back(right);
  std::erase_if(places, [&](const Window& place) {
    return place.height != height_of(cells) || place.width != width_of(cells);
  });
  if (places.empty()) {
    places.push_back({right.top - live.top, right.left - live.left});
  }
  const int height = height_of(trial.board);
  const int width = width_of(trial.board);
  std::optional<Rows> best;
  for (const Window& place : places) {
    const Window whole = {-place.top, -place.left, height, width};
    const Window needed = enlarged(whole, cells);
    Rows moved = cut(cells, whole);
    if (needed.height == height && needed.width == width &&
        (!best || differences(moved, trial.expected) < differences(*best, trial.expected))) {
      best = std::move(moved);
    }
  }
  return best;
}

/// Gives the cells the margin of the trial. If they cannot have it, returns why.
std::string fit(Rows& cells, const Trial& trial, int margin) {
  const auto is_ragged = [&](const auto& row) { return std::ssize(row) != width_of(cells); };
  if (std::ranges::any_of(cells, is_ragged)) {
    return "The rows of the answer differ in length.";
  }
  if (margin != 0) {
    const std::optional<Rows> moved = placed(cells, trial, margin);
    cells = moved.value_or(cells);
    return moved ? "" : "The answer has live cells further out than the pattern can have spread.";
  }
  if (height_of(cells) == height_of(trial.board) && width_of(cells) == width_of(trial.board)) {
    return "";
  }
  return fmt::format("In rows and columns, the board is {} x {}, but the answer is {} x {}.",
                     height_of(trial.board), width_of(trial.board), height_of(cells),
                     width_of(cells));
}

}  // namespace

void Exercise::validate() const {
  require_two_state(rule, "check");
  if (edges == Edges::infinite && rule.next(0)) {
    throw InputError("under a B0 rule an infinite board would fill at once, so it needs edges");
  }
  if (generations < 0) {
    throw InputError("the number of generations cannot be negative");
  }
}

Rows Exercise::with_margin(const Rows& board) const {
  return cut(board, {-margin(), -margin(), height_of(board) + 2 * margin(),
                     width_of(board) + 2 * margin()});
}

Rows Exercise::advanced(Rows board, std::int64_t count, Task& task) const {
  const StepOptions options{count, edges == Edges::wrap ? edges : Edges::dead, rule};
  if (const Control control = task.control(); !step(board, options, control)) {
    task.poll();
    throw StopError(control.why_stopped());
  }
  return board;
}

Trial judge(const Rows& board, Answer answer, const Exercise& exercise, Task& task) {
  Trial trial{.given = board, .board = exercise.with_margin(board)};
  trial.expected = exercise.advanced(trial.board, exercise.generations, task);
  if (answer.cells) {
    answer.advice = fit(*answer.cells, trial, exercise.margin());
    answer.cause = answer.advice.empty() ? "" : "wrong-size";
  }
  if (answer.returned) {
    static_cast<void>(fit(*answer.returned, trial, exercise.margin()));
  }
  trial.answer = std::move(answer);
  return trial;
}

}  // namespace vivace::detail::check
