#pragma once

#include <vector>

#include "analysis/cycle.hpp"

namespace vivace::detail {

/// Cuts a cycle into the smallest parts that, each on its own, evolve as they do together.
/// So a bi-block is two blocks, but a pulsar, whose quarters need each other, is one object.
std::vector<Cycle> split(const Cycle& cycle, const World& world);

}  // namespace vivace::detail
