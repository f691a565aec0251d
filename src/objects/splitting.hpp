#pragma once

#include <string>
#include <vector>

#include "objects/object.hpp"

namespace vivace::detail::inline objects {

/// An object that cannot be cut further, with its least period and its canonical code.
struct Part {
  Object object;
  std::string apgcode;
};

/// Cuts an object into the smallest parts that evolve alone just as they do together. This is how
/// Catagolue counts: a bi-block is two blocks, but a pulsar, whose quarters need each other, is
/// one.
std::vector<Part> split(const Object& object, const World& world);

}  // namespace vivace::detail::inline objects
