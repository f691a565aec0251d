// Tables of objects, as `analyze`, `identify` and `census` print them.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "common/json.hpp"
#include "vivace/analysis.hpp"

namespace vivace::cli {

/// `apgcode`, `name` (null if there is none) and `count`.
[[nodiscard]] std::vector<std::pair<std::string, Json>> object_members(const ObjectCount& object);

[[nodiscard]] Json objects_json(const std::vector<ObjectCount>& objects);

/// A heading, and a row for each.
[[nodiscard]] std::vector<std::vector<std::string>> object_rows(
    const std::vector<ObjectCount>& objects);

/// Right-aligns the first column, and left-aligns the others.
[[nodiscard]] std::string aligned_table(const std::vector<std::vector<std::string>>& rows);

}  // namespace vivace::cli
