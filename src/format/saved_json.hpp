// Reads the JSON files in which Vivace saves its own work. Every call throws InputError, with a
// message that names the key at fault.
#pragma once

#include <absl/functional/function_ref.h>
#include <fmt/format.h>

#include <filesystem>
#include <string_view>

#include "format/json.hpp"
#include "vivace/error.hpp"

namespace vivace::detail::format {

/// Gives `read` the text of a file, or of standard input for `-`. Its errors then say that the file
/// is not a saved `kind`. It also throws IoError and LimitError.
void load_saved(const std::filesystem::path& path, std::string_view kind,
                absl::FunctionRef<void(std::string_view text)> read);

[[nodiscard]] Json parse_saved(std::string_view text);

void expect(bool holds, std::string_view key, std::string_view fault);
const Json& member(const Json& object, const char* key);
const Json& list(const Json& object, const char* key);
std::uint64_t number(const Json& object, const char* key, std::uint64_t least, std::uint64_t most);

/// Calls `parse` on a JSON string, and puts `key` in the message of any error.
auto parsed(const Json& value, const char* key, const auto& parse) {
  expect(value.is_string(), key, "is not a string");
  try {
    return parse(value.get<std::string>());
  } catch (const InputError& error) {
    throw InputError(fmt::format("\"{}\": {}", key, error.what()));
  }
}

auto parsed_member(const Json& object, const char* key, const auto& parse) {
  return parsed(member(object, key), key, parse);
}

}  // namespace vivace::detail::format
