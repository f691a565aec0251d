#include "search/sat/counting.hpp"

#include <algorithm>

namespace vivace::detail::search::sat {
namespace {

// A totalizer (Bailleux and Boufkhad): for each i and j, if a >= i and b >= j, then sum >= i + j.
Count pairwise_sum(Formula& formula, const Count& a, const Count& b, std::size_t most) {
  Count sum(std::min(a.size() + b.size(), most));
  std::ranges::generate(sum, [&] { return formula.fresh(); });
  for (std::size_t i = 0; i <= a.size(); ++i) {
    for (std::size_t j = 0; j <= b.size() && i + j <= sum.size(); ++j) {
      formula.add({-at_least(a, i), -at_least(b, j), at_least(sum, i + j)});
    }
  }
  return sum;
}

Count every_other(const Count& count, std::size_t first) {
  Count half;
  for (std::size_t index = first; index < count.size(); index += 2) {
    half.push_back(count[index]);
  }
  return half;
}

// Adding two unary counts is merging two sorted lists of bits. This is Batcher's odd-even merge.
Count merged_sum(Formula& formula, const Count& a, const Count& b, std::size_t most) {
  const Count high = upper_sum(formula, every_other(a, 0), every_other(b, 0), most / 2 + 1);
  const Count low = upper_sum(formula, every_other(a, 1), every_other(b, 1), most / 2);
  const std::size_t size = std::min(a.size() + b.size(), most);
  Count sum{high.front()};
  for (std::size_t rank = 1; sum.size() < size; ++rank) {
    const Count pair =
        pairwise_sum(formula, {at_least(low, rank)}, {at_least(high, rank + 1)}, size - sum.size());
    sum.insert(sum.end(), pair.begin(), pair.end());
  }
  return sum;
}

}  // namespace

Count exact_sum(Formula& formula, const Count& a, const Count& b, std::size_t most) {
  Count sum = pairwise_sum(formula, a, b, most);
  for (std::size_t i = 0; i <= a.size(); ++i) {
    for (std::size_t j = 0; j <= b.size() && i + j < sum.size(); ++j) {
      formula.add({at_least(a, i + 1), at_least(b, j + 1), -at_least(sum, i + j + 1)});
    }
  }
  return sum;
}

Count upper_sum(Formula& formula, const Count& a, const Count& b, std::size_t most) {
  // Up to this many pairs of values, a totalizer has only a few times as many clauses as a merge,
  // and it needs no extra variables.
  constexpr std::size_t most_pairs = 1024;
  return a.size() * b.size() <= most_pairs ? pairwise_sum(formula, a, b, most)
                                           : merged_sum(formula, a, b, most);
}

// It adds the counts of two halves. It cuts the longer side, so that each partial count covers
// cells that are close together.
Count population_of(Formula& formula, const Layer& layer, const Box& area, std::size_t most) {
  if (area.size() == 1) {
    return layer.at(area.least) == never ? Count{} : Count{layer.at(area.least)};
  }
  const auto axis = area.width() > area.height() ? &Cell::x : &Cell::y;
  Box first = area;
  Box second = area;
  second.least.*axis += std::max(area.width(), area.height()) / 2;
  first.most.*axis = second.least.*axis - 1;
  const Count some = population_of(formula, layer, first, most);
  const Count others = population_of(formula, layer, second, most);
  return some.empty() ? others : others.empty() ? some : upper_sum(formula, some, others, most);
}

}  // namespace vivace::detail::search::sat
