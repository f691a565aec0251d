#include "kernel/circuit.hpp"

#include <bit>

namespace vivace::detail {

Program::Program(const Rule& rule) {
  Circuit& circuit = circuits_[0];
  circuit.kind = rule == Rule() ? Circuit::Kind::life : Circuit::Kind::totalistic;
  for (unsigned cells = 0; cells < neighborhood_count; ++cells) {
    unsigned& counts = (cells & center_bit) != 0 ? circuit.survival : circuit.birth;
    counts |= (rule.next(cells) ? 1U : 0U) << std::popcount(cells & moore_neighbors);
  }
  circuits_[1] = circuit;
}

}  // namespace vivace::detail
