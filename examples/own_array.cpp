// Many generations of a flat array of bytes, on a torus.
#include <array>
#include <cstdint>
#include <iostream>
#include <vivace/board.hpp>

int main() {
  std::array<std::uint8_t, 64> cells{};
  cells[1] = cells[10] = cells[16] = cells[17] = cells[18] = 1;
  const auto start = cells;

  vivace::step(vivace::BoardView{cells.data(), 8, 8},
               {.generations = 32, .edges = vivace::Edges::wrap});
  std::cout << "after 32 generations the glider is " << (cells == start ? "back" : "lost") << '\n';
}
