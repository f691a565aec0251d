// Builds a rule's circuit from features (features.hpp), much as a decision tree is learnt from
// examples. A case is a class of neighbourhoods that agree on all the features. Each case must come
// out alive or dead. A signal is represented by the set of cases in which it is 1.
//
// Each step chooses a test, which is an existing signal or one new gate on two signals. It takes
// the test that best separates the live cases from the dead ones. It then solves separately the
// cases where the test is 1 and those where it is 0. Each of those solutions may give any value in
// the other's cases. Every gate that has been made is free to all later steps.
//
// The choices are partly random, so several attempts are made, and the smallest circuit is kept.
#include "compiler/synthesis.hpp"

#include <algorithm>
#include <bitset>
#include <cmath>
#include <limits>
#include <optional>

#include "compiler/features.hpp"
#include "support/integer.hpp"

namespace vivace::detail::compiler {
namespace {

using Neighborhoods = std::bitset<neighborhood_count>;

// The symmetric sets of features have at most this many cases. Bit sets of this size are searched
// four times as fast as those of 512.
constexpr std::size_t few_cases = 128;

// Attempts stop after weighing this many choices, in about a millisecond. Ten times as many save
// another 3% to 6% of the gates.
constexpr std::int64_t most_choices = 30'000;

// Only the cheapest signals are paired, or the time would grow with the cube of the gates.
constexpr std::size_t most_paired = 24;

// A signal or its inverse. An inverse costs nothing, since the next gate can be chosen to suit.
struct Literal {
  // With no signal, the literal is the constant 0, or the constant 1 if it is inverted.
  std::optional<Signal> signal;
  bool is_inverted = false;

  Literal operator~() const { return {signal, !is_inverted}; }
};

// How many cases of some set must come out alive, and how many dead.
struct Outcomes {
  int alive;
  int dead;

  Outcomes operator+(Outcomes other) const { return {alive + other.alive, dead + other.dead}; }
  Outcomes operator-(Outcomes other) const { return {alive - other.alive, dead - other.dead}; }
  [[nodiscard]] bool is_empty() const { return alive + dead == 0; }
  [[nodiscard]] bool is_mixed() const { return alive != 0 && dead != 0; }
};

// The bits of information that it takes to say which of the cases are the live ones.
float information(Outcomes outcomes) {
  static const auto log_factorial = [] {
    std::array<float, neighborhood_count + 1> sums{};
    for (std::size_t count = 1; count < sums.size(); ++count) {
      sums[count] = sums[count - 1] + std::log2(static_cast<float>(count));
    }
    return sums;
  }();
  return log_factorial[outcomes.alive + outcomes.dead] - log_factorial[outcomes.alive] -
         log_factorial[outcomes.dead];
}

// The features, and the rule, as sets of cases.
template <std::size_t size>
struct Problem {
  std::vector<std::bitset<size>> signals;
  std::bitset<size> alive;
  std::bitset<size> dead;
};

template <std::size_t size>
class Attempt {
 public:
  using Cases = std::bitset<size>;

  // The seed varies the weights by which choices are judged, and breaks ties.
  Attempt(const Features& features, const Problem<size>& problem, std::uint64_t seed)
      : builder_(features.builder),
        offered_(features.signals),
        values_(problem.signals),
        is_used_(values_.size()),
        random_(seed) {
    gates_per_bit_ = between(0.25F, 0.7F);
    feature_discount_ = between(0.1F, 0.7F);
    const Literal result = solve(problem.alive, problem.dead);
    const Signal ones = builder_.add({Op::ones});
    const Signal signal = result.signal ? *result.signal : builder_.add(Op::bit_xor, ones, ones);
    builder_.store(0, result.is_inverted ? builder_.add(Op::bit_xor, signal, ones) : signal);
  }

  [[nodiscard]] Netlist netlist() const { return pruned(builder_.gates()); }
  [[nodiscard]] std::int64_t choices() const { return choices_; }

 private:
  struct Candidate {
    Signal signal;
    float cost;
    Outcomes inside;
  };

  struct Choice {
    float gates = std::numeric_limits<float>::infinity();
    // The test. `Op::load` means the first operand itself, with no new gate.
    Gate gate{Op::load};
    // Whether the test is XORed into the result, rather than used to split the cases.
    bool flips = false;
  };

  float between(float least, float most) {
    return least + (most - least) * static_cast<float>(mix_bits(++random_) % 1024) / 1024;
  }

  [[nodiscard]] Cases value(Literal literal) const {
    const Cases plain = literal.signal ? values_[*literal.signal] : Cases();
    return literal.is_inverted ? ~plain : plain;
  }

  // Counts the gates behind `signal` that are not used yet, and marks them as used. So only the
  // first step that uses a feature pays for its gates.
  int unused_gates(Signal signal, std::vector<bool>& is_used) const {
    const Gate& gate = builder_.gates()[signal];
    if (is_used[signal] || !gate.has_two_inputs()) {
      return 0;
    }
    is_used[signal] = true;
    return 1 + unused_gates(gate.operands[0], is_used) + unused_gates(gate.operands[1], is_used);
  }

  Signal make(Op op, Signal first, Signal second) {
    const Signal signal = builder_.add(op, first, second);
    if (signal == values_.size()) {
      values_.push_back(apply(op, values_[first], values_[second]));
      is_used_.push_back(false);
      offered_.push_back(signal);
    }
    unused_gates(signal, is_used_);
    return signal;
  }

  Literal both(Literal first, Literal second) {
    if (!first.signal || !second.signal) {
      const auto& [constant, other] =
          first.signal ? std::pair(second, first) : std::pair(first, second);
      return constant.is_inverted ? other : constant;
    }
    if (first.is_inverted == second.is_inverted) {
      return {make(first.is_inverted ? Op::bit_or : Op::bit_and, *first.signal, *second.signal),
              first.is_inverted};
    }
    return {first.is_inverted ? make(Op::and_not, *second.signal, *first.signal)
                              : make(Op::and_not, *first.signal, *second.signal)};
  }

  Literal differ(Literal first, Literal second) {
    const bool is_inverted = first.is_inverted != second.is_inverted;
    if (!first.signal || !second.signal) {
      return {first.signal ? first.signal : second.signal, is_inverted};
    }
    return {make(Op::bit_xor, *first.signal, *second.signal), is_inverted};
  }

  static Outcomes outcomes(const Cases& alive, const Cases& dead) {
    return {static_cast<int>(alive.count()), static_cast<int>(dead.count())};
  }

  // About how many gates it takes to solve these cases and join them to the rest.
  [[nodiscard]] float estimate(Outcomes left) const {
    return left.is_mixed() ? 1 + gates_per_bit_ * information(left) : 0;
  }

  void weigh(const Gate& gate, float cost, Outcomes inside, Outcomes all, Choice& best) {
    const Outcomes outside = all - inside;
    if (inside.is_empty() || outside.is_empty()) {
      return;
    }
    ++choices_;
    const float split = cost + estimate(inside) + estimate(outside);
    const float flip = cost + estimate(outside + Outcomes{inside.dead, inside.alive});
    if (split < best.gates) {
      best = {split, gate, false};
    }
    // A flip does not reduce the number of cases. It must lower the estimate, or the recursion
    // might not end.
    if (flip < best.gates && flip + 1 < estimate(all)) {
      best = {flip, gate, true};
    }
  }

  std::vector<Candidate> candidates(const Cases& alive, const Cases& dead, Outcomes all) {
    std::vector<Candidate> found;
    for (const Signal signal : offered_) {
      const Outcomes inside = outcomes(alive & values_[signal], dead & values_[signal]);
      if (!inside.is_empty() && !(all - inside).is_empty()) {
        const int gates = is_used_[signal] ? 0 : unused_gates(signal, scratch_ = is_used_);
        found.push_back(
            {signal, feature_discount_ * static_cast<float>(gates) + between(0, 0.3F), inside});
      }
    }
    return found;
  }

  Choice choose(const Cases& alive, const Cases& dead) {
    const Outcomes all = outcomes(alive, dead);
    std::vector<Candidate> found = candidates(alive, dead, all);
    Choice best;
    for (const Candidate& one : found) {
      weigh({.op = Op::load, .operands{one.signal}}, one.cost, one.inside, all, best);
    }
    const std::size_t paired = std::min(found.size(), size == few_cases ? most_paired : 0);
    std::ranges::partial_sort(found, found.begin() + paired, {}, &Candidate::cost);
    for (const Candidate& one : std::span(found).first(paired)) {
      for (const Candidate& two : std::span<const Candidate>(found.data(), &one)) {
        if (const float cost = 1 + one.cost + two.cost; cost < best.gates) {
          const Cases shared = values_[one.signal] & values_[two.signal];
          const Outcomes in_both = outcomes(alive & shared, dead & shared);
          const Outcomes in_either = one.inside + two.inside - in_both;
          const std::array<Signal, 3> pair{one.signal, two.signal};
          weigh({Op::bit_and, 0, 0, pair}, cost, in_both, all, best);
          weigh({Op::bit_or, 0, 0, pair}, cost, in_either, all, best);
          weigh({Op::bit_xor, 0, 0, pair}, cost, in_either - in_both, all, best);
          weigh({Op::and_not, 0, 0, pair}, cost, one.inside - in_both, all, best);
          weigh({Op::and_not, 0, 0, {pair[1], pair[0]}}, cost, two.inside - in_both, all, best);
        }
      }
    }
    return best;
  }

  // Makes a literal that is 1 in the cases `alive`, and 0 in the cases `dead`.
  Literal solve(const Cases& alive, const Cases& dead) {
    if (alive.none() || dead.none()) {
      return {std::nullopt, dead.none()};
    }
    const auto [gates, gate, flips] = choose(alive, dead);
    const auto [first, second, third] = gate.operands;
    Literal test{gate.op == Op::load ? first : make(gate.op, first, second)};
    unused_gates(first, is_used_);
    if (flips) {
      const Cases flipped = (alive | dead) & value(test);
      return differ(test, solve(alive ^ flipped, dead ^ flipped));
    }
    if (!outcomes(alive & value(test), dead & value(test)).is_mixed()) {
      test = ~test;
    }
    const Cases inside = value(test);
    return amend(solve(alive & ~inside, dead & ~inside), test, alive & inside, dead & inside);
  }

  // Makes a literal that equals `guess` where `test` is 0, and solves the given cases where `test`
  // is 1.
  Literal amend(Literal guess, Literal test, const Cases& alive, const Cases& dead) {
    const Cases missed = alive & ~value(guess);
    const Cases extra = dead & value(guess);
    if (extra.none()) {
      return ~both(~guess, ~both(test, solve(missed, dead)));
    }
    if (missed.none()) {
      return both(guess, ~both(test, solve(extra, alive)));
    }
    const Cases wrong = missed | extra;
    const Cases right = (alive | dead) & ~wrong;
    const bool corrects = estimate(outcomes(wrong, right)) < 1 + estimate(outcomes(alive, dead));
    return differ(guess,
                  both(test, corrects ? solve(wrong, right) : differ(guess, solve(alive, dead))));
  }

  NetlistBuilder builder_;
  std::vector<Signal> offered_;
  std::vector<Cases> values_;
  std::vector<bool> is_used_;
  std::vector<bool> scratch_;
  std::uint64_t random_;
  float gates_per_bit_ = 0;
  float feature_discount_ = 0;
  std::int64_t choices_ = 0;
};

std::vector<Neighborhoods> simulate(const Netlist& netlist) {
  std::vector<Neighborhoods> values;
  for (const Gate& gate : netlist) {
    Neighborhoods value;
    if (gate.has_two_inputs()) {
      value = apply(gate.op, values[gate.operands[0]], values[gate.operands[1]]);
    }
    for (unsigned cells = 0; gate.op == Op::load && cells < neighborhood_count; ++cells) {
      value[cells] = (cells & 0400U >> (3 * gate.row + gate.number + 1)) != 0;
    }
    values.push_back(value);
  }
  return values;
}

// One neighbourhood of each case, or none at all if the features do not suit the rule.
std::vector<unsigned> find_cases(const RuleTable& table, const Features& features,
                                 const std::vector<Neighborhoods>& values) {
  absl::flat_hash_map<std::uint64_t, unsigned> samples;
  std::vector<unsigned> cases;
  for (unsigned cells = 0; cells < neighborhood_count; ++cells) {
    std::uint64_t set = 0;  // No set has over 64 features.
    for (const Signal signal : features.signals) {
      set = 2 * set + (values[signal][cells] ? 1 : 0);
    }
    if (const auto [sample, is_new] = samples.try_emplace(set, cells); is_new) {
      cases.push_back(cells);
    } else if (look_up(table, sample->second) != look_up(table, cells)) {
      return {};
    }
  }
  return cases;
}

template <std::size_t size>
Netlist best_attempt(const RuleTable& table, const Features& features,
                     const std::vector<Neighborhoods>& values, std::span<const unsigned> cases) {
  Problem<size> problem{std::vector<std::bitset<size>>(values.size()), {}, {}};
  for (std::size_t index = 0; index < cases.size(); ++index) {
    (look_up(table, cases[index]) ? problem.alive : problem.dead).set(index);
    for (std::size_t signal = 0; signal < values.size(); ++signal) {
      problem.signals[signal][index] = values[signal][cases[index]];
    }
  }
  Netlist best;
  // Setting up an attempt costs about as much as 1,000 choices. With the larger bit sets, a choice
  // costs 8 times as much.
  for (std::int64_t spent = 0; spent < most_choices;) {
    const Attempt attempt(features, problem, spent * most_choices);
    if (Netlist netlist = attempt.netlist(); best.empty() || netlist.size() < best.size()) {
      best = std::move(netlist);
    }
    spent += 1000 + attempt.choices() * static_cast<std::int64_t>(size == few_cases ? 1 : 8);
  }
  return best;
}

}  // namespace

Netlist synthesize(const RuleTable& table) {
  for (const Features& features : features_for(table)) {
    const std::vector<Neighborhoods> values = simulate(features.builder.gates());
    if (const std::vector<unsigned> cases = find_cases(table, features, values); !cases.empty()) {
      return cases.size() <= few_cases
                 ? best_attempt<few_cases>(table, features, values, cases)
                 : best_attempt<neighborhood_count>(table, features, values, cases);
    }
  }
  return {};  // The cells themselves suit every rule.
}

}  // namespace vivace::detail::compiler
