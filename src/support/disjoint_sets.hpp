#pragma once

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <vector>

namespace vivace::detail::inline support {

/// Disjoint sets of the numbers from 0. A set's root is its least member.
class DisjointSets {
 public:
  explicit DisjointSets(std::size_t size) : parents_(size) {
    std::iota(parents_.begin(), parents_.end(), 0);
  }

  int root(int member) {
    while (parents_[member] != member) {
      member = parents_[member] = parents_[parents_[member]];
    }
    return member;
  }

  void join(int first, int second) {
    const auto [least, other] = std::minmax({root(first), root(second)});
    parents_[other] = least;
  }

  /// For each member, the number of its set; sets are numbered from 0, in order of their roots.
  std::vector<int> labels() {
    std::vector<int> labels(parents_.size());
    int count = 0;
    for (int member = 0; member < std::ssize(labels); ++member) {
      labels[member] = root(member) == member ? count++ : labels[root(member)];
    }
    return labels;
  }

 private:
  std::vector<int> parents_;
};

}  // namespace vivace::detail::inline support
