#include "board/batch_run.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "board/packed_run.hpp"
#include "kernel/typed_board.hpp"
#include "pattern/packing.hpp"
#include "rule/family.hpp"
#include "support/integer.hpp"

namespace vivace::detail::board {
namespace {

bool has_bit_cells(const BatchJob& job, std::size_t board) {
  if (job.has_one_rule()) {
    return is_two_state(job.rule);
  }
  const RuleList::Key key = job.rules.keys()[board];
  return key < RuleList::first_other ||
         is_two_state(job.rules.others()[key - RuleList::first_other]);
}

ErasedBoard lone_board(const BatchJob& job, std::size_t board) {
  ErasedBoard lone = kernel::board_at(job.boards, board);
  lone.is_batch = false;
  return lone;
}

/// Each board is checked against its own rule.
void check_each_board(const BatchJob& job) {
  for (std::size_t board = 0; board < job.boards.boards; ++board) {
    try {
      static_cast<void>(copy_states(lone_board(job, board),
                                    has_bit_cells(job, board) ? Rule() : job.rule_of(board)));
    } catch (const InputError& error) {
      throw InputError(fmt::format("board {}, {}", board, error.what()));
    }
  }
}

/// For boards that differ in their rules or counts, and of which some have a byte for each cell.
bool run_mixed(const BatchJob& job, std::vector<std::size_t> numbers, Task& task,
               FrameVisitor visit, StatesVisitor visit_states) {
  check_each_board(job);
  const auto rest = std::partition(numbers.begin(), numbers.end(),
                                   [&](std::size_t it) { return has_bit_cells(job, it); });
  std::sort(numbers.begin(), rest);
  // A rule is then compiled only once.
  if (!job.has_one_rule()) {
    std::ranges::sort(rest, numbers.end(), {},
                      [&](std::size_t it) { return job.rules.keys()[it]; });
  }
  const RuleList no_rules;
  for (const std::size_t board : std::span(rest, numbers.end())) {
    const BatchJob lone{lone_board(job, board), job.schedule_of(board), job.rule_of(board),
                        job.wrap, no_rules};
    if (!run_states(lone, task, [&](std::size_t frame, std::size_t /*first*/, auto states) {
          visit_states(frame, board, states);
        })) {
      return false;
    }
  }
  numbers.erase(rest, numbers.end());
  return numbers.empty() || run_packed(job, std::move(numbers), task, visit);
}

bool wraps(Edges edges) {
  if (edges == Edges::infinite) {
    throw InputError(
        "a board cannot grow: for infinite edges, make it a Pattern, for evolve or a Universe");
  }
  return edges == Edges::wrap;
}

void check_lists(const BatchJob& job) {
  require_one_each(job.rules.keys().size(), "rules", job.boards);
  require_one_each(job.generations.size(), "counts of generations", job.boards);
  if (!job.generations.empty()) {
    require_forwards(std::ranges::min(job.generations));
  }
}

}  // namespace

BatchJob stepping_job(const ErasedBoard& boards, const StepOptions& options,
                      const RuleList& rules) {
  BatchJob job{boards, {options.generations},   options.rule, wraps(options.edges),
               rules,  options.each_generations};
  require_forwards(options.generations);
  check_lists(job);
  return job;
}

BatchJob recording_job(const ErasedBoard& boards, const TrajectoryOptions& options,
                       const RuleList& rules) {
  BatchJob job{
      boards, {0, options.every, options.frames()}, options.rule, wraps(options.edges), rules};
  check_lists(job);
  return job;
}

Rule rule_with_most_states(const BatchJob& job) {
  if (job.has_one_rule()) {
    return job.rule;
  }
  return job.rules.others().empty() ? Rule()
                                    : std::ranges::max(job.rules.others(), {}, &Rule::states);
}

bool run_batch(const BatchJob& job, Task& task, FrameVisitor visit, StatesVisitor visit_states) {
  if (job.has_one_rule() && job.generations.empty() && !is_two_state(job.rule)) {
    return run_states(job, task, visit_states);
  }
  std::vector<std::size_t> numbers(job.boards.boards);
  std::iota(numbers.begin(), numbers.end(), 0);
  const bool are_all_bits = job.has_one_rule()
                                ? is_two_state(job.rule)
                                : std::ranges::all_of(job.rules.others(), is_two_state);
  return are_all_bits ? run_packed(job, std::move(numbers), task, visit)
                      : run_mixed(job, std::move(numbers), task, visit, visit_states);
}

}  // namespace vivace::detail::board
