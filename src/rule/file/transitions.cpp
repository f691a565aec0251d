#include "rule/file/transitions.hpp"

#include <algorithm>
#include <utility>

namespace vivace::detail::inline rule::file {
namespace {

// The work of expanding a table is counted in steps. A step takes a nanosecond or two, and at most
// a byte of memory.
constexpr std::uint64_t most_steps = 500'000'000;
constexpr std::uint64_t steps_per_transition = 100;
constexpr std::uint64_t steps_per_tail = 300;
constexpr std::uint64_t steps_per_read = 50;
constexpr std::uint64_t steps_per_match = 4;

}  // namespace

Transitions::Transitions(int states, CellOrder order, bool permutes)
    : states_(states),
      order_(std::move(order)),
      permutes_(permutes),
      any_(id_of(~StateSet() >> (max_states - states))) {}

Transitions::SetId Transitions::id_of(const StateSet& set) {
  const auto [known, is_new] = set_ids_.try_emplace(set, sets_.size());
  if (is_new) {
    sets_.push_back(set);
  }
  return known->second;
}

void Transitions::spend(std::uint64_t steps) {
  steps_ += steps;
  require_room_for(0);
}

void Transitions::require_room_for(double count) const {
  if (static_cast<double>(steps_) + count * steps_per_transition > most_steps) {
    throw TooLarge();
  }
}

void Transitions::add(const std::vector<SetId>& sets, int next) {
  spend(steps_per_transition);
  start_.push_back(tail_of(sets, next));
}

std::uint32_t Transitions::tail_of(std::vector<SetId> sets, int next) {
  const bool is_bag = permutes_ && sets.size() < order_.size();
  if (is_bag) {
    std::ranges::sort(sets);
  }
  if (const auto found = tail_ids_.find(std::tuple(sets, next)); found != tail_ids_.end()) {
    return found->second;
  }
  Tail tail{{}, next, std::ranges::count(sets, any_) == std::ssize(sets)};
  for (std::ptrdiff_t index = 0; index < std::ssize(sets) && (is_bag || index == 0); ++index) {
    if (index == 0 || sets[index] != sets[index - 1]) {
      spend(steps_per_tail);
      std::vector<SetId> rest = sets;
      rest.erase(rest.begin() + index);
      tail.edges.push_back({sets[index], tail_of(std::move(rest), next)});
    }
  }
  tails_.push_back(std::move(tail));
  return tail_ids_[{std::move(sets), next}] = tails_.size() - 1;
}

Transitions::Summary Transitions::read(const Summary& before, int /*depth*/, int state) {
  Summary after;
  ++reads_;
  for (const std::uint32_t id : before) {
    steps_ += tails_[id].edges.size();
    for (const auto& [set, tail] : tails_[id].edges) {
      if (sets_[set][state] && std::exchange(tails_[tail].last_read, reads_) != reads_) {
        after.push_back(tail);
      }
    }
  }
  // A tail that is certain to match hides all later tails. The tails just before it are not needed
  // either if they give the same new state.
  const auto certain = std::ranges::find_if(after, [&](auto id) { return tails_[id].is_certain; });
  after.erase(certain + 1, after.end());
  while (after.size() > 1 && tails_[after.end()[-2]].next == tails_[after.back()].next) {
    after.erase(after.end() - 2);
  }
  spend(steps_per_read + steps_per_match * after.size());
  return after;
}

RuleTree Transitions::finish() && {
  for (int state = 0; state < states_; ++state) {
    std::vector<SetId> sets(order_.size(), any_);
    sets[0] = id_of(StateSet().set(state));
    add(sets, state);
  }
  return RuleTreeBuilder<Transitions>::build(states_, order_, *this, start_);
}

}  // namespace vivace::detail::inline rule::file
