#include "common/json.hpp"

#include <nlohmann/json.hpp>

namespace vivace::cli {

using nlohmann::ordered_json;

struct Json::Value {
  ordered_json json;
};

Json::Json(Value value) : value_(std::make_shared<const Value>(std::move(value))) {}

Json::Json() : Json(Value{nullptr}) {}

Json::Json(const std::string& text) : Json(Value{text}) {}

Json::Json(double number) : Json(Value{number}) {}

Json::Json(std::uint64_t count) : Json(Value{count}) {}

Json Json::boolean(bool truth) { return Json(Value{truth}); }

Json Json::object(const std::vector<std::pair<std::string, Json>>& members) {
  Value object{ordered_json::object()};
  for (const auto& [key, member] : members) {
    object.json[key] = member.value_->json;
  }
  return Json(std::move(object));
}

Json Json::array(const std::vector<Json>& items) {
  Value array{ordered_json::array()};
  for (const Json& item : items) {
    array.json.push_back(item.value_->json);
  }
  return Json(std::move(array));
}

std::string Json::text() const {
  return value_->json.dump(/*indent=*/-1, /*indent_char=*/' ', /*ensure_ascii=*/true,
                           ordered_json::error_handler_t::replace);
}

}  // namespace vivace::cli
