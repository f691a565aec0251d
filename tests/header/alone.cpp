// Built as C++17, with strict warnings, from a copy of life.hpp and nothing else.
#include <array>
#include <cstdint>
#include <vector>

#include "life.hpp"

namespace life = vivace::life;

namespace {

// Each board is a blinker in a row, and each method turns it once.
template <class Board>
bool turns(Board& board) {
  board[1][0] = board[1][1] = board[1][2] = true;
  life::step(board);
  life::step_by_changes(board);
  life::step_by_counts(board, life::Edges::dead);
  if constexpr (!std::is_same_v<life::detail::CellOf<Board>, bool>) {
    life::step_by_two_bits(board);
    life::step_by_transitions(board);
  }
  return board[0][1] && board[2][1] && !board[1][0];
}

template <class Cell>
bool turns_in_every_container() {
  std::vector<std::vector<Cell>> vectors(3, std::vector<Cell>(3));
  std::array<std::array<Cell, 3>, 3> arrays{};
  Cell plain[3][3] = {};
  return turns(vectors) && turns(arrays) && turns(plain);
}

template <class Number>
bool turns_as_a_set() {
  const std::set<std::pair<Number, Number>> row{{4, 5}, {5, 5}, {6, 5}};
  return life::next(row).count({5, 4}) == 1;
}

template <class... Cells>
bool all_turn() {
  return (turns_in_every_container<Cells>() && ...);
}

}  // namespace

int main() {
  int rows = 0;
  life::stream([&](std::vector<int>& row) { return (row = {1}, ++rows < 3); },
               [](const std::vector<int>& /*row*/) {});
  const bool boards_turn = all_turn<bool, char, std::int8_t, std::uint8_t, short, unsigned short,
                                    int, unsigned, long long, std::uint64_t>();
  const bool sets_turn =
      turns_as_a_set<long long>() && turns_as_a_set<short>() && turns_as_a_set<unsigned>();
  return boards_turn && sets_turn && rows == 3 ? 0 : 1;
}
