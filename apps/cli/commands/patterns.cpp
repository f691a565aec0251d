#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <vector>

#include "commands/commands.hpp"
#include "common/output.hpp"
#include "vivace/detail/front_end.hpp"

namespace vivace::cli {
namespace {

BuiltinEntry describe(const std::string& name) {
  const Pattern pattern = builtin(name);
  const Bounds bounds = pattern.bounds().value_or(Bounds{});
  const Metadata& metadata = pattern.metadata();
  return {.name = name,
          .population = pattern.population().get_str(),
          .width = bounds.width.get_str(),
          .height = bounds.height.get_str(),
          .description = metadata.comments.empty() ? metadata.name : metadata.comments.front()};
}

std::string as_table(const std::vector<BuiltinEntry>& entries) {
  std::size_t name_width = 0;
  for (const BuiltinEntry& entry : entries) {
    name_width = std::max(name_width, entry.name.size());
  }
  const auto row = [&](const std::string& name, const std::string& cells, const std::string& size,
                       const std::string& description) {
    return fmt::format("{:<{}}  {:>5}  {:<7}  {}\n", name, name_width, cells, size, description);
  };
  std::string table = row("NAME", "CELLS", "SIZE", "DESCRIPTION");
  for (const BuiltinEntry& entry : entries) {
    table += row(entry.name, entry.population, entry.width + "x" + entry.height, entry.description);
  }
  return table;
}

int patterns(const Arguments& arguments) {
  std::vector<BuiltinEntry> entries;
  for (const std::string& name : builtin_names()) {
    entries.push_back(describe(name));
  }
  print(Stream::output, arguments.has(json_option) ? to_json(entries) : as_table(entries));
  return exit_status::done;
}

}  // namespace

Command patterns_command() {
  return {
      .name = "patterns",
      .summary = "List the built-in patterns, whose names can stand for INPUT.",
      .examples =
          "  vivace patterns\n  vivace run gosper-gun -g 60\n\n"
          "The name of any object that analyze, identify or census prints works too, such as jam.",
      .options = {json_option},
      .run = patterns};
}

}  // namespace vivace::cli
