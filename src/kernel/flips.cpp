// The annealer's kernel, for each instruction set. flips_job.hpp describes it.
#include "kernel/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernel/flips.cpp"
#include <hwy/foreach_target.h>  // Includes this file again for each target.

#include <algorithm>
#include <bit>
#include <limits>
#include <type_traits>
#include <utility>

#include "kernel/life-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace vivace::detail::kernel::HWY_NAMESPACE {
namespace {

// Bit i of these words is for trial i, which flips the block's cell c if bit c of i is set.
struct alignas(8 * line_words) Trials {
  std::array<std::uint64_t, line_words> words;
};

constexpr std::array<Trials, 9> trials_that_flip = [] {
  std::array<Trials, 9> all{};
  for (unsigned trial = 0; trial < 512; ++trial) {
    for (unsigned cell = 0; cell < 9; ++cell) {
      all[cell].words[trial / 64] |= std::uint64_t{trial >> cell & 1U} << trial % 64;
    }
  }
  return all;
}();

// A number for each trial. Element b holds bit b of all the numbers. The largest plan has 913
// results.
constexpr int sum_bits = 10;
using Numbers = std::array<Trials, sum_bits>;

// All ones if that bit of `bits` is set.
HWY_INLINE Words spread(std::uint32_t bits, int shift) {
  using Lane = std::conditional_t<lanes == 1, std::int64_t, std::int32_t>;
  constexpr int sign = std::numeric_limits<Lane>::digits;
  const auto all = hn::Set(hn::Repartition<Lane, WordTag>(), static_cast<Lane>(bits));
  return hn::BitCast(WordTag(), hn::ShiftRight<sign>(hn::ShiftLeftSame(all, sign - shift)));
}

void step_cone(const FlipsJob& job, int generation, std::uint64_t* now, std::uint64_t* next) {
  const FlipsPlan::Step& step = job.plan->steps[generation];
  const CellHistory* const middle = job.middle;
  for (const FlipsPlan::Place place : step.border) {
    store(spread(middle[place.offset], generation), now + std::int64_t{place.slot} * lanes);
  }
  const std::int64_t stride = std::int64_t{job.plan->side} * lanes;
  const auto sweep_of = [=](FlipsPlan::Line line) {
    const std::int64_t word = std::int64_t{line.first.slot} * lanes;
    return compiler::Sweep{now + word - stride - lanes, stride, next + word, lanes, line.length};
  };
  if (const Circuit& circuit = *job.circuits[generation % 2]; circuit.is_life()) {
    for (const FlipsPlan::Line line : step.lines) {
      sweep_life(sweep_of(line));
    }
  } else {
    for (const FlipsPlan::Line line : step.lines) {
      circuit.run(compiler::NeighborLayout::sliced, sweep_of(line));
    }
  }
  if (job.has_outside_cells) {
    for (const FlipsPlan::Line line : step.lines) {
      std::uint64_t* cell = sweep_of(line).output;
      for (int x = 0; x < line.length; ++x, cell += lanes) {
        store(hn::AndNot(spread(middle[line.first.offset + x], outside_shift), load(cell)), cell);
      }
    }
  }
}

// Runs one vector's worth of the trials, and returns the square that has the last generation.
const std::uint64_t* run_cone(const FlipsJob& job, int first_word) {
  std::uint64_t* now = job.scratch;
  std::uint64_t* next = now + std::int64_t{job.plan->side} * job.plan->side * lanes;
  for (int cell = 0; cell < 9; ++cell) {
    const FlipsPlan::Place place = job.plan->block[cell];
    const CellHistory history = job.middle[place.offset];
    const Words flips =
        load(&trials_that_flip[cell].words[first_word]) & spread(history, free_shift);
    store(flips ^ spread(history, 0), now + std::int64_t{place.slot} * lanes);
  }
  for (int generation = 0; generation < std::ssize(job.plan->steps); ++generation) {
    step_cone(job, generation, now, next);
    std::swap(now, next);
  }
  return now;
}

// Adds up each trial's wrong cells, eight at a time.
void count_wrong(const FlipsJob& job, const std::uint64_t* cells, Numbers& sums, int first_word) {
  const CellHistory* const middle = job.middle;
  const FlipsPlan::Place* place = job.plan->results.data();
  const FlipsPlan::Place* const end = place + job.plan->results.size();
  std::array<Words, sum_bits> sum;
  sum.fill(broadcast(0));
  const auto next = [&]() HWY_ATTR __attribute__((always_inline)) {
    const auto [offset, slot] = *place++;
    return load(cells + std::int64_t{slot} * lanes) ^ spread(middle[offset], wanted_shift);
  };
  // Each of these adds two terms to a bit of the sum, and returns the carry.
  const auto pair = [&](int bit, Words one, Words other) HWY_ATTR __attribute__((always_inline)) {
    const Sum<Words> both = add(sum[bit], one, other);
    sum[bit] = both.low;
    return both.high;
  };
  const auto two = [&]() HWY_ATTR
      __attribute__((always_inline)) { return pair(0, next(), next()); };
  const auto four = [&]() HWY_ATTR __attribute__((always_inline)) { return pair(1, two(), two()); };
  const auto carry_from = [&](int bit, Words carry) HWY_ATTR __attribute__((always_inline)) {
#pragma GCC unroll 16
    for (; bit < sum_bits; ++bit) {
      carry &= std::exchange(sum[bit], sum[bit] ^ carry);
    }
  };
  while (end - place >= 8) {
    carry_from(3, pair(2, four(), four()));
  }
  while (place != end) {
    carry_from(0, next());
  }
#pragma GCC unroll 16
  for (int bit = 0; bit < sum_bits; ++bit) {
    store(sum[bit], &sums[bit].words[first_word]);
  }
}

int number_of(const Numbers& numbers, int bits, unsigned trial) {
  int number = 0;
  for (int bit = 0; bit < bits; ++bit) {
    number |= static_cast<int>(numbers[bit].words[trial / 64] >> trial % 64 & 1U) << bit;
  }
  return number;
}

int least_of(const Numbers& numbers, int bits) {
  int least = 1 << bits;
  for (int word = 0; word < line_words; word += lanes) {
    Words lowest = broadcast(~std::uint64_t{0});
    int number = 0;
    for (int bit = bits - 1; bit >= 0; --bit) {
      const Words lower = hn::AndNot(load(&numbers[bit].words[word]), lowest);
      const bool is_set = !any(lower);
      lowest = choose(spread(is_set ? 1 : 0, 0), lowest, lower);
      number = 2 * number + (is_set ? 1 : 0);
    }
    least = std::min(least, number);
  }
  return least;
}

// Marks the trials that have this number, and counts them.
int find_equal(const Numbers& numbers, int bits, int number, Trials& equal) {
  for (int word = 0; word < line_words; word += lanes) {
    Words same = spread(number >> bits == 0 ? 1 : 0, 0);
    for (int bit = 0; bit < bits; ++bit) {
      same = hn::AndNot(load(&numbers[bit].words[word]) ^ spread(number, bit), same);
    }
    store(same, &equal.words[word]);
  }
  int count = 0;
  for (const std::uint64_t word : equal.words) {
    count += std::popcount(word);
  }
  return count;
}

// The marked trial that has `rank` marked ones before it.
unsigned nth_of(const Trials& marked, int rank) {
  unsigned index = 0;
  for (; rank >= std::popcount(marked.words[index]); ++index) {
    rank -= std::popcount(marked.words[index]);
  }
  std::uint64_t word = marked.words[index];
  for (; rank > 0; --rank) {
    word &= word - 1;
  }
  return 64 * index + std::countr_zero(word);
}

}  // namespace

Flips pick_flips(const FlipsJob& job) {
  Numbers wrong;
  for (int word = 0; word < line_words; word += lanes) {
    count_wrong(job, run_cone(job, word), wrong, word);
  }
  const auto bits = static_cast<int>(std::bit_width(job.plan->results.size()));
  // At the annealer's odds, trials that are this much worse than the best would hardly be picked.
  constexpr int levels = 4;
  const int least = least_of(wrong, bits);
  std::array<Trials, levels> trials;
  std::array<double, levels> counts{};
  std::array<double, levels + 1> chance_below{};
  double weight = 1;
  for (int level = 0; level < levels; ++level, weight *= job.odds) {
    counts[level] = static_cast<double>(find_equal(wrong, bits, least + level, trials[level]));
    chance_below[level + 1] = chance_below[level] + weight * counts[level];
  }
  const double point = job.random * chance_below[levels];
  int level = 0;
  while (chance_below[level + 1] < point) {
    ++level;
  }
  const double share =
      (point - chance_below[level]) / (chance_below[level + 1] - chance_below[level]);
  const unsigned trial =
      nth_of(trials[level], static_cast<int>(std::min(share * counts[level], counts[level] - 1)));
  return {trial, least + level - number_of(wrong, bits, 0)};
}

}  // namespace vivace::detail::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
