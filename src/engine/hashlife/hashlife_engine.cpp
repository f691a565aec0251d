#include "engine/hashlife/hashlife_engine.hpp"

#include <algorithm>
#include <utility>

#include "engine/engine_table.hpp"
#include "engine/policy.hpp"
#include "pattern/square_fold.hpp"
#include "pattern/tree_writer.hpp"

namespace vivace::detail {
namespace {

constexpr int base_level = leaf_level + 1;
constexpr int full_base_generations = leaf_side / 2;

// Shorter first steps would each cost a pass over the whole pattern, for little progress.
constexpr int first_step = 64;

// Steps double while one takes less than this, or than this share of the time so far.
constexpr std::chrono::duration<double> quick_step{0.25};
constexpr double step_share = 1.0 / 3;

// About half a millisecond of results.
constexpr std::size_t results_per_interrupt = 2048;
constexpr std::size_t results_per_poll = 16;

// Each node of a batch pins its answer, nine parts and four blocks, and their descendants. So a
// small memory limit gets small batches.
constexpr std::size_t ids_per_node = 1 + 1 + 9 + 4;
constexpr std::size_t bytes_per_batched_node = 256 << 10;

// A large pattern whose leaves occur this often on average is likely to be a regular one.
constexpr double regular_repeats = 4;

}  // namespace

const EngineEntry hashlife_entry{
    .engine = Engine::hashlife,
    .name = "hashlife",
    .memoizes = true,
    .needs = [](const EngineSetup& setup) -> std::string {
      const Topology& grid = setup.topology;
      return grid == Topology() ? "" : "the infinite plane, not the grid " + grid.name();
    },
    .fit =
        [](const CellSet& cells, const EngineSetup& /*setup*/) {
          const double leaves = cells.leaf_count();
          const bool is_regular = leaves > regular_repeats * cells.distinct_leaf_count();
          return is_regular && Policy::is_slow_to_hand_over(leaves) ? Fit::favorite
                                                                    : Fit::contender;
        },
    // The pattern's own squares, and as much again for their results.
    .bytes =
        [](const CellSet& cells, const EngineSetup& /*setup*/) {
          return 2 * std::max(static_cast<double>(cells.bytes()),
                              cells.distinct_leaf_count() * sizeof(Leaf));
        },
    .make = make_engine<HashLifeEngine>};

HashLifeEngine::HashLifeEngine(const CellSet& cells, const Integer& generation,
                               const EngineSetup& setup)
    : EngineBase(generation),
      rule_(setup.rule),
      memory_bytes_(std::min(setup.memory_bytes, NodeStore::max_bytes)),
      batch_size_(std::clamp<std::size_t>(memory_bytes_ / bytes_per_batched_node, 1, max_batch)),
      longest_step_(first_step) {
  Budget budget(memory_bytes_);
  const Quadtree tree = cells.tree(budget);
  level_ = tree.level();
  roots_ = {copy_square(tree, level_, tree.root(), [&](const auto& square) {
    budget.check(2 * store_.bytes());  // The other half is for the tree itself.
    return store_.intern(square);
  })};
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
  if (rule_.alternates()) {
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
  const int step_parity = rule_.alternates() ? parity() : 0;
  if (generations != step_ || step_parity != step_parity_) {
    store_.forget_short_results();
  }
  step_ = generations;
  step_parity_ = step_parity;
  base_generations_ = static_cast<int>(at_most(generations, full_base_generations));
  highest_full_level_ = bit_length(generations) + 1;
}

void HashLifeEngine::take_step(const Integer& generations) {
  rehash();
  set_step(generations);
  // The pattern must lie in the middle quarter of the side, and cross at most an eighth of it.
  int level = std::max(level_ + 2, highest_full_level_ + 1);
  require_tree_level(level - 1);
  roots_.resize(1);
  roots_.reserve(ids_per_node * batch_size_ * level);
  NodeId next = root();
  for (int reached = level_; reached < level; ++reached) {
    next = padded(next);
  }
  roots_.push_back(next);
  resolve(level--, std::span(roots_).last(1));
  next = roots_.back();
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
  root() = next;
  level_ = level;
  count_generations(generations);
}

// The node of twice the side, with this one in its middle.
NodeId HashLifeEngine::padded(NodeId id) {
  const auto [a, b, c, d] = store_.node(id).children;
  const auto pad = [this](const Children& children) { return store_.intern(children); };
  return pad({pad({0, 0, 0, a}), pad({0, 0, b, 0}), pad({0, c, 0, 0}), pad({d, 0, 0, 0})});
}

// The middle of the square of `level` that has these quarters.
NodeId HashLifeEngine::middle(int level, const Children& quarters) {
  if (level == base_level) {
    step_leaves(quarters, 0, leaves_[0]);
    return store_.intern(leaves_[0]);
  }
  const auto inner = [&](int quarter) {
    return store_.node(quarters[quarter]).children[3 - quarter];
  };
  return store_.intern(Children{inner(0), inner(1), inner(2), inner(3)});
}

void HashLifeEngine::step_leaves(const Children& leaves, int generations, Leaf& next) const {
  const auto rows = [&](int quarter) { return store_.leaf(leaves[quarter]).rows.data(); };
  kernels_->step_leaves(rule_, step_parity_, generations, {rows(0), rows(1), rows(2), rows(3)},
                        next.rows.data());
}

std::span<NodeId> HashLifeEngine::push(std::size_t count) {
  roots_.resize(roots_.size() + count);
  return std::span(roots_).last(count);
}

// Replaces each of `ids`, which are on the stack, with its result.
void HashLifeEngine::resolve(int level, std::span<NodeId> ids) {
  const auto result =
      level <= highest_full_level_ ? &MemoNode::full_result : &MemoNode::short_result;
  const std::size_t base = roots_.size();
  std::array<std::uint16_t, 9 * max_batch> waiting;
  for (std::size_t next = 0; next < ids.size();) {
    std::size_t count = 0;
    for (; next < ids.size() && roots_.size() - base < batch_size_; ++next) {
      const MemoNode& node = store_.node(ids[next]);
      // A known result is taken at once, since a collection may make the node forget it.
      if (node.*result != unknown) {
        ids[next] = node.*result;
        continue;
      }
      waiting[count++] = static_cast<std::uint16_t>(next);
      if (std::count(roots_.begin() + base, roots_.end(), ids[next]) == 0) {
        roots_.push_back(ids[next]);
        for (const NodeId child : node.children) {
          store_.prefetch(child);
        }
      }
    }
    if (count > 0) {
      compute(level, std::span(roots_).subspan(base));
      roots_.resize(base);
    }
    for (const std::uint16_t index : std::span(waiting).first(count)) {
      ids[index] = store_.node(ids[index]).*result;
    }
  }
}

// Gives each node of the batch its result.
void HashLifeEngine::compute(int level, std::span<NodeId> batch) {
  safepoint(batch.size());
  NodeId* const answers = push(batch.size()).data();
  if (level == base_level) {
    compute_leaves(batch, answers);
  } else {
    compute_nodes(level, batch, answers);
  }
  for (std::size_t index = 0; index < batch.size(); ++index) {
    if (level <= highest_full_level_) {
      store_.node(batch[index]).full_result = answers[index];
    } else {
      store_.set_short_result(batch[index], answers[index]);
    }
  }
}

void HashLifeEngine::compute_leaves(std::span<const NodeId> batch, NodeId* answers) {
  for (std::size_t index = 0; index < batch.size(); ++index) {
    step_leaves(store_.node(batch[index]).children, base_generations_, leaves_[index]);
  }
  store_.intern(std::span(leaves_).first(batch.size()), answers);
}

// For each node, its nine overlapping squares of half the side, in reading order.
void HashLifeEngine::make_nine(std::span<const NodeId> batch, NodeId* parts) {
  Children* key = keys_.data();
  for (const NodeId id : batch) {
    const auto quarter = [&](int index) {
      return store_.node(store_.node(id).children[index]).children;
    };
    const auto [a, b, c, d] = std::array{quarter(0), quarter(1), quarter(2), quarter(3)};
    *key++ = {a[1], b[0], a[3], b[2]};
    *key++ = {a[2], a[3], c[0], c[1]};
    *key++ = {a[3], b[2], c[1], d[0]};
    *key++ = {b[2], b[3], d[0], d[1]};
    *key++ = {c[1], d[0], c[3], d[2]};
  }
  std::array<NodeId, NodeStore::max_interned> made;
  store_.intern(std::span(keys_.data(), key), made.data());
  for (std::size_t index = 0; index < batch.size(); ++index) {
    const auto [a, b, c, d] = store_.node(batch[index]).children;
    const NodeId* between = &made[5 * index];
    std::ranges::copy(
        std::array{a, between[0], b, between[1], between[2], between[3], c, between[4], d},
        parts + 9 * index);
  }
}

void HashLifeEngine::compute_nodes(int level, std::span<const NodeId> batch, NodeId* answers) {
  const std::span parts = push(9 * batch.size());
  make_nine(batch, parts.data());
  resolve(level - 1, parts);

  const std::span blocks = push(4 * batch.size());
  Children* key = keys_.data();
  for (std::size_t first = 0; first < parts.size(); first += 9) {
    for (const std::size_t corner : {first, first + 1, first + 3, first + 4}) {
      *key++ = {parts[corner], parts[corner + 1], parts[corner + 3], parts[corner + 4]};
    }
  }
  if (level <= highest_full_level_) {
    store_.intern(std::span(keys_.data(), key), blocks.data());
    resolve(level - 1, blocks);
  } else {
    std::transform(keys_.data(), key, blocks.begin(),
                   [&](const Children& block) { return middle(level - 1, block); });
  }

  for (std::size_t index = 0; index < batch.size(); ++index) {
    std::ranges::copy(blocks.subspan(4 * index, 4), keys_[index].begin());
  }
  store_.intern(std::span(keys_).first(batch.size()), answers);
}

void HashLifeEngine::count_work(std::size_t work, int* stops) {
  work_since_interrupt_ += work;
  if (work_since_interrupt_ >= results_per_interrupt) {
    work_since_interrupt_ = 0;
    if ((*interrupted_)()) {
      if (stops != nullptr) {
        ++*stops;
      }
      throw Stopped();
    }
  }
}

void HashLifeEngine::rehash() {
  store_.rehash([this] { count_work(results_per_poll, &statistics_.stopped_rehashes); });
}

void HashLifeEngine::safepoint(std::size_t work) {
  count_work(work);
  if (store_.bytes() > memory_bytes_) {
    // A stopped collection begins again, so frequent checkpoints must not stop every one.
    const bool may_stop = !std::exchange(collection_was_stopped_, true);
    // If a collection cannot free a fifth, the next would follow too soon to be worth it.
    const bool has_room = collect(memory_bytes_ / 5 * 4, [&] {
      count_work(may_stop ? results_per_poll : 0, &statistics_.stopped_collections);
    });
    collection_was_stopped_ = false;
    if (!has_room) {
      throw OutOfRoom();
    }
  }
  rehash();
}

bool HashLifeEngine::collect(std::size_t most_bytes, NodeStore::Poll poll) {
  ++statistics_.collections;
  return store_.collect(roots_, NodeStore::Keep::results_and_recent_work, most_bytes / 4 * 3,
                        poll) ||
         store_.collect(roots_, NodeStore::Keep::nothing, most_bytes, poll);
}

bool HashLifeEngine::make_room(std::size_t bytes) {
  roots_.resize(1);
  return bytes <= memory_bytes_ &&
         (store_.bytes() <= memory_bytes_ - bytes || collect(memory_bytes_ - bytes, [] {}));
}

void HashLifeEngine::make_room_for_snapshot() {
  // A small snapshot fits in the limit's tolerance, and a stop should not wait for a collection.
  if (store_.bytes() > memory_bytes_ / 2) {
    if (const std::size_t bytes = store_.bytes_below(root()); bytes > memory_bytes_ / 64) {
      make_room(bytes);
    }
  }
}

// A copy, since a collection renumbers this store's squares.
CellSet HashLifeEngine::cells() {
  make_room_for_snapshot();
  Budget set_aside(SIZE_MAX);
  TreeWriter writer(set_aside);
  const NodeId copy =
      copy_square(store_, level_, root(), [&](const auto& square) { return writer.add(square); });
  return writer.finish(level_, writer.squares().children(copy));
}

Integer HashLifeEngine::population() {
  make_room_for_snapshot();  // The counts of the squares take about as much.
  return population_of(store_, level_, root());
}

}  // namespace vivace::detail
