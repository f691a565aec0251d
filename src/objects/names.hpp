#pragma once

#include <absl/container/flat_hash_map.h>

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "vivace/analysis.hpp"

namespace vivace::detail::inline objects {

struct ObjectName {
  std::string_view apgcode;
  std::string_view name;
};

std::span<const ObjectName> object_names();

/// The common name of the object with this apgcode, or an empty string.
std::string common_name(std::string_view apgcode);

/// Whether a code is one for something that grows, regularly or not.
inline bool is_growth_code(std::string_view code) {
  return code.starts_with("yl") || code.starts_with("zz_");
}

/// A spaceship's speed as people write it: `c/4 diagonal`, `2c/5 orthogonal`, `(2,1)c/6`.
std::string speed_name(const Integer& period, const Integer& dx, const Integer& dy);

/// Counts by apgcode.
using Tally = absl::flat_hash_map<std::string, std::uint64_t>;

/// Adds the common names. The commonest object comes first, and codes break ties.
std::vector<ObjectCount> object_table(const Tally& tally);

}  // namespace vivace::detail::inline objects
