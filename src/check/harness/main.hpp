// The program that runs a C++ solution. It is compiled on the user's machine, below prelude.hpp and
// the solution's file. check/solution.hpp describes its arguments and what it writes.
#undef main

class Solution;

namespace vivace_harness {

using Board = std::vector<std::vector<int>>;
using Cells = std::set<std::pair<int, int>>;

Board parse(const std::string& line) {
  Board board;
  for (const char symbol : line.substr(1)) {
    if (symbol == '[') {
      board.emplace_back();
    } else if (symbol == '0' || symbol == '1') {
      board.back().push_back(symbol - '0');
    }
  }
  return board;
}

std::string json(const Board& board) {
  std::string text;
  for (const auto& row : board) {
    text += text.empty() ? "[" : ",[";
    for (const int cell : row) {
      text += (text.back() == '[' ? "" : ",") + std::to_string(cell);
    }
    text += "]";
  }
  return "[" + text + "]";
}

template <class Step>
std::string step_board(Board& board, Step step) {
  if constexpr (std::is_convertible_v<decltype(step()), Board>) {
    const Board returned = step();
    return json(board) + "\t" + json(returned);
  } else {
    step();
    return json(board);
  }
}

template <class Step>
std::string step_cells(const Board& board, Step step) {
  constexpr int margin = 2;
  const int rows = static_cast<int>(board.size());
  const int columns = static_cast<int>(board[0].size());
  Cells live;
  for (int index = 0; index < rows * columns; ++index) {
    if (board[index / columns][index % columns] != 0) {
      live.emplace(index / columns, index % columns);
    }
  }
  Board grown(rows + 2 * margin, std::vector<int>(columns + 2 * margin));
  for (const auto& [row, column] : step(live)) {
    if (row < -margin || row >= rows + margin || column < -margin || column >= columns + margin) {
      return "!bad-output\nThe cell (" + std::to_string(row) + ", " + std::to_string(column) +
             ") is far from every live cell.";
    }
    grown[row + margin][column + margin] = 1;
  }
  return json(grown);
}

// It is a template so that only the branch which suits the solution is compiled.
template <class Class, class Rows, class Set>
std::string answer(Rows& board) {
  constexpr bool is_infinite = VIVACE_INFINITE;
  if constexpr (is_infinite && requires(Set live) { Class().gameOfLifeInfinite(live); }) {
    return step_cells(board, [](Set& live) { return Class().gameOfLifeInfinite(live); });
  } else if constexpr (is_infinite && requires(Set live) { gameOfLifeInfinite(live); }) {
    return step_cells(board, [](Set& live) { return gameOfLifeInfinite(live); });
  } else if constexpr (requires { Class().gameOfLife(board); }) {
    return step_board(board, [&] { return Class().gameOfLife(board); });
  } else if constexpr (requires { Class().game_of_life(board); }) {
    return step_board(board, [&] { return Class().game_of_life(board); });
  } else if constexpr (requires { gameOfLife(board); }) {
    return step_board(board, [&] { return gameOfLife(board); });
  } else if constexpr (requires { game_of_life(board); }) {
    return step_board(board, [&] { return game_of_life(board); });
  } else {
    return "!missing-function\nIt needs a public void gameOfLife(vector<vector<int>>& board).";
  }
}

}  // namespace vivace_harness

int main(int, char** arguments) {
  using vivace_harness::Board;
  std::ifstream boards(arguments[1]);
  std::ofstream answers(arguments[2], std::ios::binary);
  for (std::string line; std::getline(boards, line);) {
    Board board = vivace_harness::parse(line);
    try {
      line = vivace_harness::answer<Solution, Board, vivace_harness::Cells>(board);
    } catch (const std::exception& error) {
      line = std::string("!crash\nUncaught exception: ") + error.what();
    }
    answers << line << std::endl;
    if (line[0] == '!') {
      break;
    }
  }
}
