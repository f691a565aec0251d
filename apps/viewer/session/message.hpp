#pragma once

#include <functional>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <string_view>

#include "vivace/pattern.hpp"

namespace vivace::viewer {

using Json = nlohmann::json;

/// A message from the page. Reading a field that is missing or wrong throws InputError, or one of
/// nlohmann's errors.
class Request {
 public:
  explicit Request(std::string_view message);

  template <class Value>
  [[nodiscard]] Value get(const char* key) const {
    return fields_.at(key).get<Value>();
  }

  [[nodiscard]] bool has(const char* key) const { return fields_.contains(key); }
  [[nodiscard]] std::string text(const char* key) const { return get<std::string>(key); }
  /// Reads a field that holds a decimal string.
  [[nodiscard]] Integer integer(const char* key) const;
  /// Reads the fields `x`, `y`, `width` and `height`.
  [[nodiscard]] Bounds bounds() const;
  [[nodiscard]] std::string_view bytes() const { return bytes_; }

 private:
  Json fields_;
  std::string_view bytes_;
};

struct Reply {
  Json fields = Json::object();
  std::string bytes{};

  /// Runs `work`. If that fails, the reply gets an `error`.
  void attempt(const std::function<void()>& work);

  [[nodiscard]] std::string message() const;
};

[[nodiscard]] Json json_of(const std::optional<Bounds>& bounds);

}  // namespace vivace::viewer
