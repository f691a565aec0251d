// A glider gun on the infinite plane, 2^100 generations on.
#include <iostream>
#include <vivace/vivace.hpp>

int main() {
  vivace::Universe universe(vivace::builtin("gosper-gun"));
  universe.advance(vivace::Integer(1) << 100);
  std::cout << universe.population() << " cells\n";
}
