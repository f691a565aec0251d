// What the JSON of a census shares with that of the other results. nlohmann/json is slow to
// compile, so only files of this folder include it, and a unity build then parses it once.
#pragma once

#include <nlohmann/json.hpp>
#include <string>

namespace vivace::detail::format {

/// It keeps an object's keys in the order in which they were added.
using Json = nlohmann::ordered_json;

/// ASCII with no line end. A byte that is not UTF-8 becomes U+FFFD.
[[nodiscard]] std::string json_text(const Json& json);

/// The keys `apgcode` and `name`. An empty name is null.
[[nodiscard]] Json object_json(const std::string& apgcode, const std::string& name);

}  // namespace vivace::detail::format
