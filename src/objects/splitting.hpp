#pragma once

#include <string>
#include <vector>

#include "objects/object.hpp"

namespace vivace::detail::inline objects {

/// An object that cannot be cut further, with its shortest period and its apgcode.
struct Part {
  Object object;
  std::string apgcode;
};

/// Cuts an object into the smallest parts that evolve alone just as they do together. This is how
/// Catagolue counts: two blocks side by side are two objects. A pulsar is one object, because its
/// quarters would evolve differently alone.
std::vector<Part> split(const Object& object, const World& world);

}  // namespace vivace::detail::inline objects
