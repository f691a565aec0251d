#include "check/diagnosis.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "check/mistakes.hpp"
#include "check/wording.hpp"

namespace vivace::detail::check {
namespace {

using Trials = std::span<const Trial>;

// The model steps some 20 million cells a second, and one board is tried with a dozen mistakes.
constexpr double most_modelled_cells = 2e6;

constexpr const char* no_known_mistake = "No mistake that Vivace knows gives these answers.";

bool reproduces(const Method& method, Trials trials, Task& task) {
  return std::ranges::all_of(trials, [&](const Trial& trial) {
    task.poll();
    return method.answer(trial.board) == trial.answer.cells;
  });
}

/// The wrong values that a solution wrote, by whether the cell was alive and its number of live
/// neighbours. Each kind of cell that was tried has an entry.
using OutcomeTable = std::map<std::pair<bool, int>, std::set<int>>;

OutcomeTable outcomes_of(Trials trials, const Method& right) {
  OutcomeTable table;
  for (const Trial& trial : trials) {
    for (int row = 0; row < height_of(trial.board); ++row) {
      for (int column = 0; column < width_of(trial.board); ++column) {
        const std::array<int, 9> cells = right.neighbors(trial.board, row, column);
        std::set<int>& wrong =
            table[{trial.board[row][column] != 0, std::accumulate(cells.begin(), cells.end(), 0)}];
        const int value = (*trial.answer.cells)[row][column];
        if (value != trial.expected[row][column]) {
          wrong.insert(value);
        }
      }
    }
  }
  return table;
}

std::optional<Diagnosis> as_unchanged(Trials trials) {
  if (!std::ranges::all_of(trials, [](const Trial& it) { return it.answer.cells == it.board; })) {
    return std::nullopt;
  }
  if (std::ranges::none_of(trials,
                           [](const Trial& it) { return it.answer.returned.has_value(); })) {
    return Diagnosis{
        "unchanged",
        "The board comes back as it was. A program must print the new board. A function must write "
        "into the board that it is given: in Python, write board[:] = new, and not board = new. In "
        "C++, take the board by reference, with an &."};
  }
  const bool returns_right = std::ranges::all_of(
      trials, [](const Trial& it) { return it.answer.returned == it.expected; });
  return Diagnosis{"unchanged",
                   fmt::format("The function returns a new board, which is {}, but the exercise "
                               "is to change the given board in place. Copy the new cells into it.",
                               returns_right ? "right" : "wrong too")};
}

/// Very different bugs leave a board empty, so this says nothing of which it is.
std::optional<Diagnosis> as_all_dead(Trials trials) {
  const auto is_empty = [](const Trial& it) { return enlarged({}, *it.answer.cells).height == 0; };
  if (!std::ranges::all_of(trials, is_empty)) {
    return std::nullopt;
  }
  return Diagnosis{.advice =
                       "Every cell comes out dead, on every board. Print a cell's count to see "
                       "whether it is right, and then follow a cell that should live."};
}

/// Some values are neither 0 nor 1, and cells that are alike never hold two different wrong values.
/// So the values are codes, and not rubbish.
std::optional<Diagnosis> as_leftover_codes(const OutcomeTable& table, const Method& right) {
  std::set<int> codes;
  for (const auto& [cell, wrong] : table) {
    // Without a rule by counts, such cells have two right values.
    if (wrong.size() > (right.counts ? 1 : 2)) {
      return std::nullopt;
    }
    codes.insert(wrong.begin(), wrong.end());
  }
  codes.erase(0);
  codes.erase(1);
  if (codes.empty()) {
    return std::nullopt;
  }
  return Diagnosis{"leftover-codes",
                   fmt::format("Temporary values are left in the board: {}. After all the cells "
                               "are marked, a second pass must turn every one into 0 or 1.",
                               fmt::join(codes, ", "))};
}

/// As in `is born with 3 or 6 live neighbours`.
std::string outcome_text(CountRule rule, bool is_alive) {
  const unsigned counts = rule / count_bit(is_alive, 0) & 0x1FFU;
  if (counts == 0 || counts == 0x1FF) {
    return is_alive ? (counts == 0 ? "never survives" : "never dies")
                    : (counts == 0 ? "is never born" : "is always born");
  }
  constexpr std::array<const char*, 9> digits{"0", "1", "2", "3", "4", "5", "6", "7", "8"};
  return fmt::format("{} with {} live neighbours", is_alive ? "survives" : "is born",
                     listed(digits, counts, " or "));
}

/// Finds the rule by counts that the answers follow, if they follow one.
std::optional<Diagnosis> as_wrong_rule(Trials trials, const OutcomeTable& table, Method method,
                                       Task& task) {
  if (!method.counts) {
    return std::nullopt;
  }
  CountRule rule = 0;
  for (int index = 0; index < 18; ++index) {
    const auto [is_alive, count] = std::pair(index >= 9, index % 9);
    const auto found = table.find({is_alive, count});
    const bool is_wrong = found != table.end() && !found->second.empty();
    const bool should_live = (*method.counts & count_bit(is_alive, count)) != 0;
    const bool does_live = is_wrong ? *found->second.begin() == 1 : should_live;
    rule |= does_live ? count_bit(is_alive, count) : 0;
  }
  method.counts = rule;
  // Answers that ignore the count, such as an empty board, show nothing about a rule.
  const auto ignores_count = [](CountRule half) { return half == 0 || half == 0x1FF; };
  if ((ignores_count(rule & 0xFFFFU) && ignores_count(rule >> survival_shift)) ||
      !reproduces(method, trials, task)) {
    return std::nullopt;
  }
  return Diagnosis{
      "wrong-rule",
      fmt::format(
          "In these answers, a dead cell {}, and a live cell {}. That is the rule {}, and not {}. "
          "Look at the conditions that decide a cell, and at the code that writes each outcome "
          "into the board.",
          outcome_text(rule, false), outcome_text(rule, true), count_rule_name(rule),
          method.rule.name()),
      method};
}

std::optional<Diagnosis> as_mistake(const Mistake& mistake, Method method, Trials trials,
                                    Task& task) {
  mistake.make(method);
  return reproduces(method, trials, task)
             ? std::optional(Diagnosis{mistake.cause, mistake.advice, method})
             : std::nullopt;
}

/// No one cause is the whole truth then, so the cause stays unknown.
std::optional<Diagnosis> as_two_mistakes(const std::vector<Mistake>& mistakes, const Method& right,
                                         Trials trials, Task& task) {
  for (const Mistake& first : mistakes) {
    Method method = right;
    first.make(method);
    for (const Mistake& second : std::span(&first + 1, mistakes.data() + mistakes.size())) {
      if (!first.is_common || !second.is_common || first.cause == second.cause) {
        continue;
      }
      if (const std::optional<Diagnosis> both = as_mistake(second, method, trials, task)) {
        return Diagnosis{.advice = fmt::format("Two mistakes together give these answers.\n"
                                               "First: {}\nSecond: {}",
                                               first.advice, second.advice),
                         .method = both->method};
      }
    }
  }
  return std::nullopt;
}

int wrong_cells(const Trial& trial) { return differences(*trial.answer.cells, trial.expected); }

}  // namespace

Diagnosis diagnose(Trials trials, const Exercise& exercise, Task& task) {
  if (std::optional<Diagnosis> found = as_unchanged(trials)) {
    return *found;
  }
  if (std::optional<Diagnosis> found = as_all_dead(trials)) {
    return *found;
  }
  const Method right(exercise);
  const std::vector<Mistake> mistakes = known_mistakes(exercise);
  for (const Mistake& mistake : mistakes) {
    if (std::optional<Diagnosis> found = as_mistake(mistake, right, trials, task)) {
      return *found;
    }
  }
  const OutcomeTable table = outcomes_of(trials, right);
  std::optional<Diagnosis> found = as_leftover_codes(table, right);
  found = found ? found : as_wrong_rule(trials, table, right, task);
  found = found ? found : as_two_mistakes(mistakes, right, trials, task);
  return found.value_or(Diagnosis{.advice = no_known_mistake});
}

Diagnosis diagnose_one(const Trial& trial, const Exercise& exercise, Task& task) {
  const Trials trials(&trial, 1);
  if (trial.answer.cells == trial.board) {
    return {"unchanged", "The answer is the board as it was."};
  }
  if (size_of(trial.board).first * static_cast<double>(exercise.generations) >
      most_modelled_cells) {
    return {.advice = "The run is too large to look for a cause."};
  }
  const Method right(exercise);
  std::map<std::string, Diagnosis> fitting;
  for (const Mistake& mistake : known_mistakes(exercise)) {
    if (auto found = mistake.is_common ? as_mistake(mistake, right, trials, task) : std::nullopt) {
      fitting.emplace(found->cause, *found);
    }
  }
  // One wrong cell may be a slip of the pen.
  int least_wrong_cells = 2;
  if (exercise.generations == 1) {
    const OutcomeTable table = outcomes_of(trials, right);
    if (std::optional<Diagnosis> found = as_leftover_codes(table, right)) {
      return *found;
    }
    // Nearly any small board fits some rule. So the rule must be near the right one, and the cells
    // must show it often. Counting the cell itself is also a change of rule, and the likelier.
    const std::optional<Diagnosis> found = as_wrong_rule(trials, table, right, task);
    const auto changes =
        std::ranges::count_if(table, [](const auto& entry) { return !entry.second.empty(); });
    if (found && !fitting.contains("counts-itself") &&
        (changes <= 2 || wrong_cells(trial) >= 4 * changes)) {
      fitting.emplace(found->cause, *found);
      least_wrong_cells = 4 * static_cast<int>(changes);
    }
  }
  if (fitting.size() == 1 && wrong_cells(trial) >= least_wrong_cells) {
    return fitting.begin()->second;
  }
  std::string advice = fitting.empty()
                           ? "No mistake that Vivace knows gives this answer."
                           : "One board is too little to be sure of the cause. This would give it:";
  for (const auto& [cause, found] : fitting) {
    advice += fmt::format("\n{}: {}", cause, found.advice);
  }
  return {.advice = advice};
}

}  // namespace vivace::detail::check
