// @TREE: three sizes, and then a line for each node with its level and an entry for each state.
#include <fmt/format.h>

#include <climits>

#include "rule/file/lines.hpp"
#include "support/text.hpp"

namespace vivace::detail::inline rule::file {
namespace {

class TreeReader {
 public:
  /// A node's number or, after the last cell, a state.
  using Summary = int;

  RuleTree read_section(RuleSection section) {
    for (const RuleLine& line : section.subspan(1)) {
      if (const auto words = words_of(line.text); !words.empty() && !read_size(line, words)) {
        read_node(line, words);
      }
    }
    const std::int64_t last = section.back().number;
    if (levels_.empty() || std::ssize(levels_) != nodes_) {
      throw RuleFileError{
          last, fmt::format("the tree has {} nodes, but num_nodes is {}", levels_.size(), nodes_)};
    }
    if (levels_.back() != neighbors_ + 1) {
      throw RuleFileError{last, fmt::format("the last node must have level {}", neighbors_ + 1)};
    }
    using enum compass::Point;
    return RuleTreeBuilder<TreeReader>::build(
        states_,
        neighbors_ == 4 ? CellOrder{n, w, e, s, c} : CellOrder{nw, ne, sw, se, n, w, e, s, c},
        *this, nodes_ - 1);
  }

  [[nodiscard]] int read(int node, int /*depth*/, int state) const {
    return entries_[static_cast<std::size_t>(node) * states_ + state];
  }

  static int conclude(int state) { return state; }

 private:
  bool read_size(const RuleLine& line, const std::vector<std::string_view>& words) {
    const auto is = [&](std::string_view key) {
      return levels_.empty() && words.size() == 2 && equals_any_case(words[0], key);
    };
    if (is("num_states")) {
      states_ = number_in(line, words[1], 2, max_states, "a number of states");
    } else if (is("num_neighbors") || is("num_neighbours")) {
      if (words[1] != "4" && words[1] != "8") {
        throw RuleFileError{line.number, "a tree has 4 or 8 neighbours"};
      }
      neighbors_ = words[1][0] - '0';
    } else if (is("num_nodes")) {
      nodes_ = number_in(line, words[1], 1, INT_MAX, "a number of nodes");
    } else {
      return false;
    }
    return true;
  }

  void read_node(const RuleLine& line, const std::vector<std::string_view>& words) {
    if (states_ == 0 || neighbors_ == 0 || nodes_ == 0) {
      throw RuleFileError{line.number, "num_states, num_neighbors and num_nodes must come first"};
    }
    const int level = number_in(line, words[0], 1, neighbors_ + 1, "a level");
    if (std::ssize(words) != states_ + 1) {
      throw RuleFileError{line.number, fmt::format("a node is its level and {} numbers", states_)};
    }
    for (const std::string_view word : std::span(words).subspan(1)) {
      const int entry = level == 1 ? number_in(line, word, 0, states_ - 1, "a state")
                                   : number_in(line, word, 0, INT_MAX, "a node");
      if (level > 1 && (entry >= std::ssize(levels_) || levels_[entry] != level - 1)) {
        throw RuleFileError{line.number,
                            fmt::format("{} is not an earlier node of level {}", entry, level - 1)};
      }
      entries_.push_back(entry);
    }
    levels_.push_back(level);
  }

  int states_ = 0;
  int neighbors_ = 0;
  int nodes_ = 0;
  std::vector<int> levels_;
  std::vector<int> entries_;
};

}  // namespace

RuleTree read_tree(RuleSection section) { return TreeReader().read_section(section); }

}  // namespace vivace::detail::inline rule::file
