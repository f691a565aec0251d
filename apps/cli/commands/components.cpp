#include <fmt/format.h>

#include <string>
#include <vector>

#include "commands/commands.hpp"
#include "common/input.hpp"
#include "common/output.hpp"
#include "common/run_options.hpp"
#include "vivace/detail/front_end.hpp"
#include "vivace/json.hpp"

namespace vivace::cli {
namespace {

std::string components_text(const std::vector<Pattern>& components, const Job& job) {
  TextTable table{{"x", "y", "size", "cells"}};
  for (const Pattern& component : components) {
    job.poll();
    const auto [x, y, width, height] = component.bounds().value_or(Bounds{});
    table.push_back({x.get_str(), y.get_str(), width.get_str() + "x" + height.get_str(),
                     component.population().get_str()});
  }
  return fmt::format("{}{} component{}\n", to_text(table), components.size(),
                     components.size() == 1 ? "" : "s");
}

int list_components(const Arguments& arguments) {
  Job job(arguments);
  const Input input(arguments, Input::Default::none);
  const Pattern pattern = input.load(job.reading_control()).pattern;
  const std::string text = job.with_progress({.label = "separating"}, [&](const Control& control) {
    const std::vector<Pattern> components =
        pattern.components({memory_bytes_from(arguments)}, control);
    return arguments.has(json_option) ? to_json(components, job.control())
                                      : components_text(components, job);
  });
  print(Stream::output, text);
  return exit_status::done;
}

}  // namespace

Command components_command() {
  return {.name = "components",
          .summary = "List the groups of cells that touch.",
          .examples = R"(  vivace components gosper-gun
  vivace run acorn -g 5206 -o - | vivace components - --json

Cells touch at their sides and corners, and across joined edges. x and y are the top-left cell of a
group's bounds. The JSON also holds each group as RLE. For objects, use 'vivace analyze --places'.)",
          .options = join({Input::options(), {json_option, time_limit_option, memory_option}}),
          .run = list_components};
}

}  // namespace vivace::cli
