#include "format/saved_json.hpp"

#include "format/source.hpp"
#include "support/memory.hpp"
#include "support/text.hpp"

namespace vivace::detail::format {

void load_saved(const std::filesystem::path& path, std::string_view kind,
                absl::FunctionRef<void(std::string_view text)> read) {
  const std::string name = path == "-" ? "standard input" : printable(path.string());
  Task task;
  const ByteSource source = file_source(path, name, task);
  try {
    std::string text;
    std::vector<char> chunk(std::size_t{64} << 10U);
    while (const std::size_t count = source.read(chunk)) {
      // Parsed JSON takes some ten times the room of its text.
      require_memory(10.0 * static_cast<double>(text.size()), task.limit_bytes(), name);
      text.append(chunk.data(), count);
    }
    read(text);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{} is not a saved {}: {}", name, kind, error.what()));
  }
}

Json parse_saved(std::string_view text) try {
  if (text.empty()) {
    throw InputError("it is empty");
  }
  return Json::parse(text);
} catch (const Json::parse_error& error) {
  throw InputError(fmt::format("the JSON is broken or cut short at byte {}", error.byte));
} catch (const Json::out_of_range&) {
  throw InputError("a number is out of range");
}

void expect(bool holds, std::string_view key, std::string_view fault) {
  if (!holds) {
    throw InputError(fmt::format("\"{}\" {}", key, fault));
  }
}

const Json& member(const Json& object, const char* key) {
  expect(object.contains(key), key, "is missing");
  return object[key];
}

const Json& list(const Json& object, const char* key) {
  expect(member(object, key).is_array(), key, "is not a list");
  return object[key];
}

std::uint64_t number(const Json& object, const char* key, std::uint64_t least, std::uint64_t most) {
  const Json& value = member(object, key);
  expect(value.is_number_unsigned(), key, "is not a whole number");
  const auto count = value.get<std::uint64_t>();
  expect(least <= count && count <= most, key, "is out of range");
  return count;
}

}  // namespace vivace::detail::format
