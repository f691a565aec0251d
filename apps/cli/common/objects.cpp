#include "common/objects.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace vivace::cli {

std::vector<std::pair<std::string, Json>> object_members(const ObjectCount& object) {
  return {{"apgcode", object.apgcode},
          {"name", object.name.empty() ? Json() : Json(object.name)},
          {"count", object.count}};
}

Json objects_json(const std::vector<ObjectCount>& objects) {
  std::vector<Json> items(objects.size());
  std::ranges::transform(objects, items.begin(), [](const ObjectCount& object) {
    return Json::object(object_members(object));
  });
  return Json::array(items);
}

std::vector<std::vector<std::string>> object_rows(const std::vector<ObjectCount>& objects) {
  std::vector<std::vector<std::string>> rows{{"count", "name", "apgcode"}};
  for (const ObjectCount& object : objects) {
    rows.push_back({std::to_string(object.count), object.name, object.apgcode});
  }
  return rows;
}

std::string aligned_table(const std::vector<std::vector<std::string>>& rows) {
  std::vector<std::size_t> widths(rows.front().size());
  for (const auto& row : rows) {
    std::ranges::transform(
        row, widths, widths.begin(),
        [](const std::string& text, std::size_t width) { return std::max(text.size(), width); });
  }
  std::string table;
  for (const auto& row : rows) {
    table += fmt::format("{:>{}}", row.front(), widths.front());
    for (std::size_t column = 1; column < row.size(); ++column) {
      table += fmt::format("  {:<{}}", row[column], column + 1 < row.size() ? widths[column] : 0);
    }
    table += '\n';
  }
  return table;
}

}  // namespace vivace::cli
