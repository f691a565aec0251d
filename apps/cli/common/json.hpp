#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

namespace vivace::cli {

/// A JSON value to print. It keeps nlohmann/json, which is slow to compile, in one file.
class Json {
 public:
  /// `null`.
  Json();
  Json(const std::string& text);
  Json(double number);
  Json(std::uint64_t count);

  [[nodiscard]] static Json boolean(bool truth);

  /// Keeps the members in order.
  [[nodiscard]] static Json object(const std::vector<std::pair<std::string, Json>>& members);
  [[nodiscard]] static Json array(const std::vector<Json>& items);

  /// One line, with no line end.
  [[nodiscard]] std::string text() const;

 private:
  struct Value;

  explicit Json(Value value);

  std::shared_ptr<const Value> value_;
};

}  // namespace vivace::cli
