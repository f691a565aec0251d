#include "check/explanation.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "check/wording.hpp"
#include "support/text.hpp"

namespace vivace::detail::check {
namespace {

/// The first cell that holds neither 0 nor 1, or else the first that is wrong.
std::pair<int, int> cell_to_explain(const Trial& trial) {
  std::optional<std::pair<int, int>> first;
  for (int row = 0; row < height_of(trial.board); ++row) {
    for (int column = 0; column < width_of(trial.board); ++column) {
      const int value = (*trial.answer.cells)[row][column];
      if (value != 0 && value != 1) {
        return {row, column};
      }
      if (value != trial.expected[row][column] && !first) {
        first.emplace(row, column);
      }
    }
  }
  return *first;
}

/// As in `no live neighbours` or `1 live neighbour`.
std::string live_neighbors_text(int count) {
  return count == 0 ? "no live neighbours"
                    : fmt::format("{} live neighbour{}", count, count == 1 ? "" : "s");
}

std::string rule_applied(const Method& right, bool is_alive, int count, bool lives) {
  if (right.rule != Rule()) {
    const std::array<const char*, 4> fates{"stays dead", "dies", "is born", "survives"};
    return fmt::format("Under {}, a {} cell with {} {}.", right.rule.name(),
                       is_alive ? "live" : "dead",
                       right.counts ? live_neighbors_text(count) : "those neighbours",
                       fates[(is_alive ? 1 : 0) + (lives ? 2 : 0)]);
  }
  if (!is_alive) {
    return lives ? "A dead cell with exactly three is born."
                 : "A dead cell is born only with exactly three.";
  }
  if (lives) {
    return "A live cell with two or three survives.";
  }
  return fmt::format("A live cell with {} dies.", count < 2 ? "fewer than two" : "more than three");
}

/// What the rule makes of one cell, as a sentence that follows the cell's name.
std::string reasoning(const Trial& trial, int row, int column, const Exercise& exercise,
                      Task& task) {
  if (exercise.generations == 0) {
    return "does not change in no generations.";
  }
  const Rows before = exercise.advanced(trial.board, exercise.generations - 1, task);
  const Method right(exercise);
  unsigned live = 0;
  for (unsigned bit = 1; const int cell : right.neighbors(before, row, column)) {
    live |= cell != 0 ? bit : 0;
    bit <<= 1U;
  }
  const bool is_alive = before[row][column] != 0;
  const bool meets_itself =
      exercise.edges == Edges::wrap && std::min(height_of(before), width_of(before)) < 3;
  return fmt::format(
      "is {}{}, and has {}{}.{} {}", is_alive ? "alive" : "dead",
      exercise.generations == 1 ? "" : fmt::format(" in generation {}", exercise.generations - 1),
      live_neighbors_text(std::popcount(live)),
      live == 0 ? "" : ": " + listed(neighbor_names, live),
      meets_itself ? " This board wraps so tightly that one cell can lie in several directions."
                   : "",
      rule_applied(right, is_alive, std::popcount(live), trial.expected[row][column] != 0));
}

/// The words of Python, the two C++ libraries, Java, Go and Rust for an index that is too large.
bool tells_of_bad_index(std::string_view message) {
  return std::ranges::any_of(std::array{"IndexError", "__n < this->size()", "_M_range_check",
                                        "out of bounds", "OutOfBounds", "index out of range"},
                             [&](const char* words) { return message.find(words) != npos; });
}

}  // namespace

Verdict explain(const Trial& trial, const Diagnosis& diagnosis, const Exercise& exercise,
                Task& task) {
  const Answer& answer = trial.answer;
  Verdict verdict{.status = Verdict::Status::wrong,
                  .cause = trial.has_cells() ? diagnosis.cause : answer.cause,
                  .advice = trial.has_cells() ? diagnosis.advice : answer.advice,
                  .message = answer.message};
  if (answer.message.find("ModuleNotFoundError") != npos) {
    verdict.advice += " If the module is installed for another Python, check with that Python.";
  }
  if (!answer.has_started) {
    return verdict;
  }
  if (!trial.has_cells() && !diagnosis.advice.empty()) {
    verdict.advice += " " + diagnosis.advice;
  } else if (answer.cause == "crash" && tells_of_bad_index(answer.message)) {
    verdict.advice +=
        " An index is out of range. Test each neighbour's row and column before you read it, and "
        "remember that a board need not be square.";
  }
  // Only as much of the margin is shown as holds live cells.
  const int margin = exercise.margin();
  Window shown =
      enlarged({margin, margin, height_of(trial.given), width_of(trial.given)}, trial.expected);
  verdict.got = answer.cells;
  if (trial.has_cells()) {
    shown = enlarged(shown, *answer.cells);
    verdict.got = cut(*answer.cells, shown);
    const auto [row, column] = cell_to_explain(trial);
    verdict.cell = Position{static_cast<std::size_t>(row - shown.top),
                            static_cast<std::size_t>(column - shown.left)};
    verdict.explanation = fmt::format(
        "The cell in row {}, column {} {} So it should be {}, but yours is {}.", verdict.cell->row,
        verdict.cell->column, reasoning(trial, row, column, exercise, task),
        trial.expected[row][column], (*answer.cells)[row][column]);
  }
  verdict.given = trial.given;
  verdict.board = cut(trial.board, shown);
  verdict.expected = cut(trial.expected, shown);
  return verdict;
}

}  // namespace vivace::detail::check
