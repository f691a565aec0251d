#include "engine/hashlife/hashlife_engine.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "support/memory.hpp"

namespace vivace::detail {
namespace {

constexpr int base_level = leaf_level + 1;
constexpr int full_base_generations = leaf_side / 2;

// Shorter first steps would each cost a pass over the whole pattern, for little progress.
constexpr int first_step = 64;

// Steps double while one takes less than this, or than this share of the time so far.
constexpr std::chrono::duration<double> quick_step{0.25};
constexpr double step_share = 1.0 / 3;

// Results computed between looks at the memory (under 1 KiB each), and at the caller.
constexpr unsigned results_per_memory_check = 64;
constexpr unsigned results_per_interrupt = 1024;

}  // namespace

HashLifeEngine::HashLifeEngine(const CellSet& cells, const Integer& generation,
                               const EngineSetup& setup)
    : EngineBase(generation),
      program_(setup.program),
      memory_bytes_(std::min(setup.memory_bytes, NodeStore::max_bytes)),
      longest_step_(first_step) {
  const auto tree = cells.tree(memory_bytes_);
  roots_ = {store_.import_tree(*tree, memory_bytes_)};
  level_ = tree->level();
}

void HashLifeEngine::advance_to(const Integer& target, Interrupt interrupted) {
  interrupted_ = &interrupted;
  while (generation() < target && !interrupted()) {
    if (root() == 0) {
      count_generations(target - generation());
      return;
    }
    const Integer step = next_step(target - generation());
    const auto start = std::chrono::steady_clock::now();
    try {
      take_step(step);
      adjust_longest_step(step, std::chrono::steady_clock::now() - start);
    } catch (const Stopped&) {
      time_spent_ += std::chrono::steady_clock::now() - start;
      return;
    } catch (const OutOfRoom&) {
      // A shorter step holds fewer moments of the pattern at once.
      if (step == 1) {
        throw_out_of_memory(memory_bytes_);
      }
      longest_step_ = power_of_two(std::max(bit_length(step) - 3, 0));
    }
  }
}

// The low bits of the count go first, so that a run ends on its longest steps.
Integer HashLifeEngine::next_step(Integer remaining) const {
  if (program_.alternates()) {
    // Full results all begin at an even generation.
    if (parity() != 0 || remaining == 1) {
      return 1;
    }
    remaining -= remaining % 2;
  }
  const Integer odd_part = remaining % full_base_generations;
  return std::min<Integer>(odd_part != 0 ? odd_part : Integer(remaining & -remaining),
                           longest_step_);
}

void HashLifeEngine::adjust_longest_step(const Integer& step, std::chrono::duration<double> time) {
  time_spent_ += time;
  if (step == longest_step_ && time < std::max(quick_step, step_share * time_spent_)) {
    longest_step_ *= 2;
  }
}

void HashLifeEngine::set_step(const Integer& generations) {
  const int step_parity = program_.alternates() ? parity() : 0;
  if (generations != step_ || step_parity != step_parity_) {
    store_.forget_short_results();
  }
  step_ = generations;
  step_parity_ = step_parity;
  base_generations_ = static_cast<int>(at_most(generations, full_base_generations));
  highest_full_level_ = bit_length(generations) + 1;
}

void HashLifeEngine::take_step(const Integer& generations) {
  set_step(generations);
  // The pattern must lie in the middle quarter of the side, and cross at most an eighth of it.
  int level = std::max(level_ + 2, highest_full_level_ + 1);
  if (level - 1 > max_tree_level) {
    throw LimitError(fmt::format("the pattern would be over 2^{} cells across", max_tree_level));
  }
  roots_.resize(1);
  roots_.resize(std::size_t{frame_slots} * (level + 1));
  NodeId next = root();
  for (int reached = level_; reached < level; ++reached) {
    next = padded(next);
  }
  next = result<false>(level--, next);
  for (; level > min_root_level; --level) {
    const NodeId inner = middle(level, store_.node(next).children);
    if (padded(inner) != next) {
      break;
    }
    next = inner;
  }
  // A snapshot is a second copy, so the pattern itself may take only half of the memory.
  if (store_.bytes() > memory_bytes_ / 2 && store_.bytes_below(next) > memory_bytes_ / 2) {
    throw OutOfRoom();
  }
  roots_ = {next};
  level_ = level;
  count_generations(generations);
}

// The node of twice the side, with this one in its middle.
NodeId HashLifeEngine::padded(NodeId id) {
  const auto [a, b, c, d] = store_.node(id).children;
  return store_.intern(
      store_.intern<4>({{{0, 0, 0, a}, {0, 0, b, 0}, {0, c, 0, 0}, {d, 0, 0, 0}}}));
}

// The middle of the square of `level` that has these quarters.
NodeId HashLifeEngine::middle(int level, const Children& quarters) {
  if (level == base_level) {
    return step_leaves(quarters, 0);
  }
  const auto inner = [&](int quarter) {
    return store_.node(quarters[quarter]).children[3 - quarter];
  };
  return store_.intern(Children{inner(0), inner(1), inner(2), inner(3)});
}

NodeId HashLifeEngine::step_leaves(const Children& leaves, int generations) {
  const auto rows = [&](int quarter) { return store_.leaf(leaves[quarter]).rows.data(); };
  Leaf next;
  kernels_->step_leaves(program_, step_parity_, generations, {rows(0), rows(1), rows(2), rows(3)},
                        next.rows.data());
  return store_.intern(next);
}

// `full` says that the level is known to be at most `highest_full_level_`.
template <bool full>
[[gnu::always_inline]] inline NodeId HashLifeEngine::result(int level, NodeId id) {
  if (full || level <= highest_full_level_) {
    const NodeId known = store_.node(id).full_result;
    return known != unknown ? known : compute<true>(level, id);
  }
  const NodeId known = store_.node(id).short_result;
  return known != unknown ? known : compute<false>(level, id);
}

template <bool full>
NodeId HashLifeEngine::compute(int level, NodeId id) {
  NodeId* const slots = frame(level);
  slots[own] = id;
  if (++computed_ % results_per_memory_check == 0) [[unlikely]] {
    attend();
  }
  const Children quarters = store_.node(slots[own]).children;
  NodeId answer = 0;
  if (level == base_level) {
    answer = step_leaves(quarters, base_generations_);
  } else {
    const auto [a, b, c, d] =
        std::array{store_.node(quarters[0]).children, store_.node(quarters[1]).children,
                   store_.node(quarters[2]).children, store_.node(quarters[3]).children};
    const auto [north, west, center, east, south] = store_.intern<5>({{{a[1], b[0], a[3], b[2]},
                                                                       {a[2], a[3], c[0], c[1]},
                                                                       {a[3], b[2], c[1], d[0]},
                                                                       {b[2], b[3], d[0], d[1]},
                                                                       {c[1], d[0], c[3], d[2]}}});
    NodeId* const parts = slots + nine;
    std::ranges::copy(std::array{quarters[0], north, quarters[1], west, center, east, quarters[2],
                                 south, quarters[3]},
                      parts);
#pragma GCC unroll 9
    for (int index = 0; index < 9; ++index) {
      parts[index] = result<full>(level - 1, parts[index]);
    }
    const auto block = [parts](int first) {
      return Children{parts[first], parts[first + 1], parts[first + 3], parts[first + 4]};
    };
    const std::array blocks{block(0), block(1), block(3), block(4)};
    NodeId* const ends = slots + four;
    if constexpr (full) {
      std::ranges::copy(store_.intern<4>(blocks), ends);
#pragma GCC unroll 4
      for (int index = 0; index < 4; ++index) {
        ends[index] = result<true>(level - 1, ends[index]);
      }
    } else {
      std::ranges::transform(blocks, ends,
                             [&](const Children& square) { return middle(level - 1, square); });
    }
    answer = store_.intern(Children{ends[0], ends[1], ends[2], ends[3]});
  }
  if constexpr (full) {
    store_.node(slots[own]).full_result = answer;
  } else {
    store_.set_short_result(slots[own], answer);
  }
  return answer;
}

void HashLifeEngine::attend() {
  if (computed_ % results_per_interrupt == 0 && (*interrupted_)()) {
    throw Stopped();
  }
  // If a collection cannot free a fifth, the next would follow too soon to be worth it.
  if (store_.bytes() > memory_bytes_ && !collect(memory_bytes_ / 5 * 4)) {
    throw OutOfRoom();
  }
}

bool HashLifeEngine::collect(std::size_t most_bytes) {
  ++collections_;
  return store_.collect(roots_, NodeStore::Keep::results_and_recent_work, most_bytes / 4 * 3) ||
         store_.collect(roots_, NodeStore::Keep::nothing, most_bytes);
}

bool HashLifeEngine::make_room(std::size_t bytes) {
  roots_.resize(1);
  return bytes <= memory_bytes_ &&
         (store_.bytes() <= memory_bytes_ - bytes || collect(memory_bytes_ - bytes));
}

CellSetPtr HashLifeEngine::cells() {
  if (store_.bytes() > memory_bytes_ / 2) {
    make_room(store_.bytes_below(root()));
  }
  return store_.export_tree(level_, root());
}

}  // namespace vivace::detail
