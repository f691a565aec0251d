// Stands in for cadical.cpp when VIVACE_BUILD_SAT is off.
#include "search/sat/solver.hpp"

namespace vivace::detail::search::sat {

std::unique_ptr<Solver> make_solver(Aim /*aim*/, int /*number*/) {
  throw InputError("reverse and search need a SAT solver; build Vivace with VIVACE_BUILD_SAT=ON");
}

}  // namespace vivace::detail::search::sat
