#include "check/mistakes.hpp"

#include <fmt/format.h>

#include <bit>

#include "check/wording.hpp"
#include "rule/rule_table.hpp"

namespace vivace::detail::check {
namespace {

using Mistakes = std::vector<Mistake>;

// A set of sides has a bit for each, in the order of `Method::sides`.
constexpr std::array<const char*, 4> side_names{"top", "bottom", "left", "right"};
constexpr unsigned all_sides = 0b1111;
constexpr unsigned low_sides = 0b0101;

std::string edges_text(unsigned sides) {
  return sides == all_sides ? "every edge"
                            : fmt::format("the {} edge{}", listed(side_names, sides),
                                          std::has_single_bit(sides) ? "" : "s");
}

template <class Value>
auto set_sides(std::array<Value, 4> Method::* member, unsigned sides, Value value) {
  return [=](Method& method) {
    for (unsigned side = 0; side < 4; ++side) {
      (method.*member)[side] = (sides >> side & 1U) != 0 ? value : (method.*member)[side];
    }
  };
}

void add_overwriting(Mistakes& mistakes) {
  using enum Overwritten;
  for (const Overwritten order : {by_rows, by_columns, backwards, rows_above, own_row}) {
    mistakes.push_back(
        {"reads-new-cells",
         "Cells are overwritten while their neighbours still need the old values. Count from a "
         "copy of every row, or keep the old state in each cell until all have been counted. In "
         "Python, board[:] and board.copy() do not copy the rows.",
         [=](Method& method) { method.overwritten = order; }, order == by_rows});
  }
  // People mark a cell with -1, 2 or 3, and then test for 1, test for not 0, or add the marks up.
  for (int code = 0; code < 5 * 5 * 4; ++code) {
    const std::array<int, 4> counts_for{0, code % 5 - 1, code / 5 % 5 - 1, code / 25};
    std::string misread;
    for (const auto& [transition, name] :
         {std::pair(1, "is dying"), {2, "is being born"}, {3, "survives"}}) {
      if (counts_for[transition] != transition % 2) {
        misread += fmt::format(" A neighbour that {} counts as {}, and should count as {}.", name,
                               counts_for[transition], transition % 2);
      }
    }
    if (!misread.empty()) {
      mistakes.push_back(
          {"reads-new-cells",
           "Cells that have already been marked are not counted by their old state." + misread,
           [=](Method& method) {
             method.overwritten = by_rows;
             method.counts_for = counts_for;
           }});
    }
  }
}

void add_wrapping(Mistakes& mistakes) {
  for (unsigned sides = all_sides; sides > 0; --sides) {
    mistakes.push_back(
        {"wraps-edges",
         fmt::format("Beyond {}, cells from the opposite side are counted, but everything outside "
                     "the board is dead. {}",
                     edges_text(sides),
                     (sides & ~low_sides) == 0
                         ? "In Python, the index -1 is no error: it means the last row or column."
                         : "Test that each index is on the board, instead of taking a remainder."),
         set_sides(&Method::sides, sides, Beyond::wrap), sides == all_sides || sides == low_sides});
  }
  mistakes.push_back({"wraps-edges",
                      "The end of each row is taken to touch the start of the next. In a flat "
                      "array, test the row and the column apart.",
                      [](Method& method) { method.is_flat = true; }});
  mistakes.push_back({"wraps-edges",
                      "In the first row and column, a slice such as [i-1:i+2] begins at -1, which "
                      "means the far end. Begin it at max(i-1, 0).",
                      [](Method& method) {
                        method.has_negative_slices = true;
                        method.weights[4] = 1;
                      }});
}

void add_edge_mistakes(Mistakes& mistakes, const Exercise& exercise) {
  for (unsigned sides = all_sides; sides > 0; --sides) {
    const std::string edges = edges_text(sides);
    const auto add = [&](const char* cause, Beyond beyond, std::string advice, bool is_common) {
      mistakes.push_back(
          {cause, std::move(advice), set_sides(&Method::sides, sides, beyond), is_common});
    };
    for (const bool clears : {false, true}) {
      mistakes.push_back(
          {"skips-border",
           fmt::format("The cells along {} are {}. Loop over every row and column, and skip only "
                       "the neighbours that are off the board.",
                       edges, clears ? "always left dead" : "never updated"),
           [=](Method& method) {
             set_sides(&Method::skipped, sides, 1)(method);
             method.clears_skipped = clears;
           },
           sides == all_sides});
    }
    add("wrong-bounds", Beyond::blind,
        fmt::format("The cells along {} are never counted as neighbours. An index is on the board "
                    "if it is at least 0, and less than the number of rows or columns.",
                    edges),
        sides == low_sides);
    for (const auto& [beyond, what] : {std::pair(Beyond::repeat, "the cells of that edge again"),
                                       {Beyond::mirror, "a mirror image of the board"},
                                       {Beyond::alive, "live cells"}}) {
      add("wrong-edges", beyond,
          fmt::format("Beyond {}, the count finds {}. It should find {}.", edges, what,
                      exercise.edges == Edges::wrap ? "the opposite side" : "only dead cells"),
          false);
    }
    if (exercise.edges == Edges::wrap) {
      add("dead-edges", Beyond::dead,
          fmt::format("Beyond {}, the cells are taken to be dead, but this board wraps round. "
                      "Take each index modulo the number of rows or columns.",
                      edges),
          sides == all_sides);
    }
  }
}

void add_clipping(Mistakes& mistakes, int margin) {
  for (unsigned sides = all_sides; sides > 0; --sides) {
    mistakes.push_back({"dead-edges",
                        fmt::format("No cell is ever born beyond {}, but this board is infinite, "
                                    "so it must be able to grow.",
                                    sides == all_sides ? "an edge" : edges_text(sides)),
                        set_sides(&Method::skipped, sides, margin), sides == all_sides});
  }
}

void add_neighbor_mistakes(Mistakes& mistakes) {
  const auto add = [&](unsigned missed, unsigned doubled) {
    const std::string twice =
        doubled == 0 ? ""
                     : fmt::format(" One is counted twice: {}.", listed(neighbor_names, doubled));
    mistakes.push_back({"wrong-neighbors",
                        fmt::format("A cell has eight neighbours, but {} never counted: {}.{}",
                                    std::has_single_bit(missed) ? "one is" : "some are",
                                    listed(neighbor_names, missed), twice),
                        [=](Method& method) {
                          for (unsigned cell = 0; cell < 9; ++cell) {
                            method.weights[cell] +=
                                static_cast<int>((doubled >> cell & 1U) - (missed >> cell & 1U));
                          }
                        },
                        missed == (moore_neighbors & ~von_neumann_neighbors)});
  };
  // With fewer than three neighbours left nothing is born, which says little about the cause.
  for (unsigned missed = 1; missed < neighborhood_count; ++missed) {
    if ((missed & center_bit) == 0 && std::popcount(missed) <= 5) {
      add(missed, 0);
    }
  }
  for (unsigned pair = 0; pair < 9 * 9; ++pair) {
    if (pair / 9 != pair % 9 && pair / 9 != 4 && pair % 9 != 4) {
      add(1U << (pair / 9), 1U << (pair % 9));
    }
  }
}

}  // namespace

std::vector<Mistake> known_mistakes(const Exercise& exercise) {
  Mistakes mistakes{
      {"counts-itself",
       "A live cell is counted among its own neighbours. Skip the middle of the 3x3 square, or "
       "subtract the cell from the total.",
       [](Method& method) { method.weights[4] = 1; }, true}};
  add_overwriting(mistakes);
  if (exercise.edges == Edges::infinite) {
    add_clipping(mistakes, exercise.margin());
  } else {
    if (exercise.edges == Edges::dead) {
      add_wrapping(mistakes);
    }
    add_edge_mistakes(mistakes, exercise);
  }
  add_neighbor_mistakes(mistakes);
  for (const SharedRows sharing :
       {SharedRows::last_row, SharedRows::any_alive, SharedRows::last_ever_alive}) {
    mistakes.push_back({"shared-rows",
                        "All the rows of the new board are one and the same list, as [[0] * n] * m "
                        "makes them. Write [[0] * n for _ in range(m)].",
                        [=](Method& method) { method.shared_rows = sharing; }, true});
  }
  for (const Extent extent : {Extent::row, Extent::cell}) {
    mistakes.push_back(
        {"stops-early",
         fmt::format("Only the first {} is stepped. Look for a return or a break inside the loop.",
                     extent == Extent::row ? "row" : "cell"),
         [=](Method& method) { method.stepped = extent; }});
  }
  for (const Extent extent : {Extent::board, Extent::row}) {
    mistakes.push_back(
        {"count-not-reset",
         "Each cell's neighbours are added to the count of the cell before. Set the count to 0 "
         "inside the loop over the columns.",
         [=](Method& method) { method.counted_together = extent; }});
  }
  for (const int extra : {1, -1}) {
    if (exercise.generations + extra > 0) {
      mistakes.push_back({"wrong-generation",
                          fmt::format("The board is advanced by one generation too {}.",
                                      extra > 0 ? "many" : "few"),
                          [=](Method& method) { method.generations += extra; }, true});
    }
  }
  return mistakes;
}

}  // namespace vivace::detail::check
