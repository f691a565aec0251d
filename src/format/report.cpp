// Results for people: labelled lines, and tables below them.
#include <fmt/format.h>

#include <algorithm>

#include "support/text.hpp"
#include "vivace/detail/front_end.hpp"

namespace vivace {
namespace {

// A longer apgcode would swamp the report.
constexpr std::size_t longest_code_shown = 200;

// Values begin in the same column in most reports, whichever labels they have.
constexpr std::size_t least_label_width = 10;

std::string code_text(const std::string& code) {
  return code.size() <= longest_code_shown ? code : code.substr(0, longest_code_shown / 4) + "...";
}

std::string pair_text(const Integer& x, const Integer& y) {
  return fmt::format("({}, {})", x.get_str(), y.get_str());
}

std::string range_text(const Integer& least, const Integer& most) {
  return least == most ? least.get_str() : least.get_str() + " to " + most.get_str();
}

std::string bounds_text(const Bounds& bounds) {
  return fmt::format("{} x {} at {}", bounds.width.get_str(), bounds.height.get_str(),
                     pair_text(bounds.x, bounds.y));
}

std::string reason_clause(const std::string& reason) {
  return reason.empty() ? "" : std::string(reason_text(reason_named(reason)));
}

void add_objects(Report& report, const char* label, const std::vector<ObjectCount>& objects) {
  for (const auto& [apgcode, name, count] : objects) {
    const std::string code = code_text(apgcode);
    report.add(
        std::exchange(label, ""),
        fmt::format("{} {}", count, name.empty() ? code : fmt::format("{} ({})", name, code)));
  }
}

TextTable growth_table(const std::vector<PopulationSample>& growth) {
  TextTable table{{"generation", "population"}};
  for (const auto& [generation, population] : growth) {
    table.push_back({generation.get_str(), population.get_str()});
  }
  return table;
}

TextTable objects_table(const std::vector<ObjectCount>& objects) {
  TextTable table{{"count", "name", "apgcode"}};
  for (const auto& [apgcode, name, count] : objects) {
    table.push_back({std::to_string(count), name, apgcode});
  }
  return table;
}

TextTable places_table(const std::vector<PlacedObject>& places) {
  TextTable table{{"x", "y", "size", "name", "apgcode"}};
  for (const auto& [apgcode, name, bounds] : places) {
    table.push_back({bounds.x.get_str(), bounds.y.get_str(),
                     bounds.width.get_str() + "x" + bounds.height.get_str(), name, apgcode});
  }
  return table;
}

}  // namespace

void Report::add(std::string label, std::string value, bool applies) {
  if (applies && !value.empty()) {
    lines.emplace_back(std::move(label), std::move(value));
  }
}

std::string to_text(const TextTable& table) {
  if (table.size() < 2) {
    return "";
  }
  std::vector<std::size_t> widths(table.front().size());
  for (const auto& row : table) {
    std::ranges::transform(
        row, widths, widths.begin(),
        [](const std::string& text, std::size_t width) { return std::max(text.size(), width); });
  }
  widths.back() = 0;  // No line ends in padding.
  std::string text;
  for (const auto& row : table) {
    text += fmt::format("{:>{}}", row.front(), widths.front());
    for (std::size_t column = 1; column < row.size(); ++column) {
      text += fmt::format("  {:<{}}", row[column], widths[column]);
    }
    text += '\n';
  }
  return text;
}

std::string to_text(const Report& report) {
  std::size_t width = least_label_width;
  for (const auto& [label, value] : report.lines) {
    width = std::max(width, label.size());
  }
  std::string text;
  for (const auto& [label, value] : report.lines) {
    text += fmt::format("{:<{}}  {}\n", label, width, detail::printable(value));
  }
  for (const TextTable& table : report.tables) {
    text += table.size() > 1 ? "\n" + to_text(table) : "";
  }
  return text;
}

std::string to_text(const Summary& summary) {
  Report report;
  report.add("generation", summary.generation.get_str());
  report.add("population", summary.population.get_str());
  report.add("bounds", summary.bounds ? bounds_text(*summary.bounds) : "none");
  report.add("rule", summary.rule);
  report.add("engine", std::string(engine_name(summary.engine)));
  report.add("time", fmt::format("{:.3f} s", summary.seconds.count()));
  return to_text(report);
}

Report report_of(const Analysis& analysis) {
  using enum PatternKind;
  Report report;
  report.add("kind", std::string(kind_name(analysis.kind)));
  if (analysis.kind == unresolved) {
    report.add("reason", reason_clause(analysis.reason));
    report.tables.push_back(growth_table(analysis.growth));
    return report;
  }
  report.add("name", analysis.name);
  report.add("settles at", analysis.settles_at.get_str(), analysis.kind == settles);
  report.add("dies at", analysis.settles_at.get_str(), analysis.kind == dies);
  report.add("period", analysis.period.get_str(), analysis.period > 1);
  report.add("speed", analysis.speed);
  report.add("moves by", pair_text(analysis.dx, analysis.dy), analysis.kind == spaceship);
  report.add("population",
             analysis.min_population == analysis.max_population
                 ? analysis.population.get_str()
                 : range_text(analysis.min_population, analysis.max_population),
             analysis.kind != dies);
  report.add("apgcode", analysis.apgcode);
  // If the pattern is a single object, a table of its objects would only repeat the lines.
  if (!analysis.objects.empty() && analysis.objects.front().apgcode != analysis.apgcode) {
    report.tables.push_back(objects_table(analysis.objects));
  }
  report.tables.push_back(places_table(analysis.places));
  return report;
}

Report report_of(const Pattern& pattern, const Identity& identity) {
  using enum PatternKind;
  Report report;
  const Bounds box = pattern.bounds().value_or(Bounds{});
  const bool changes = identity.mod != 0 && identity.kind != still_life;
  // A name is one that Vivace recognised. A title is only what the input calls itself.
  report.add(identity.name.empty() ? "title" : "name",
             identity.name.empty() ? pattern.metadata().name : identity.name);
  report.add("kind", std::string(kind_name(identity.kind)));
  report.add("order", identity.order);
  report.add("reason", reason_clause(identity.reason));
  report.add("proved", identity.proved ? "yes" : "no", identity.kind != unresolved);
  report.add("cells", pattern.population().get_str());
  report.add("bounding box", box.width.get_str() + " x " + box.height.get_str());
  report.add(identity.kind == dies ? "dies at" : "settles at", identity.settles_at.get_str(),
             identity.kind == settles || identity.kind == dies);
  report.add("period", identity.period.get_str(), identity.period > 1 || !identity.emits.empty());
  report.add("output period", identity.output_period.get_str(),
             !identity.emits.empty() && identity.output_period != identity.period);
  report.add("mod", identity.mod.get_str(), changes);
  report.add("speed", identity.speed);
  report.add("moves by", pair_text(identity.dx, identity.dy), !identity.speed.empty());
  add_objects(report, identity.kind == puffer ? "leaves" : "emits", identity.emits);
  add_objects(report, "objects", identity.objects);
  report.add("population", range_text(identity.min_population, identity.max_population),
             identity.max_population != 0 && identity.kind != still_life);
  report.add("heat", fmt::format("{:.1f}", identity.heat), changes);
  report.add(
      "volatility",
      fmt::format("{:.2f}, strictly {:.2f}", identity.volatility, identity.strict_volatility),
      changes && identity.kind != spaceship);
  report.add("symmetry", identity.symmetry);
  report.add("rule", pattern.rule().name() + pattern.topology().name());
  report.add("least rule", identity.rules.least);
  report.add("greatest rule", identity.rules.greatest);
  report.add("apgcode", code_text(identity.apgcode));
  report.tables.push_back(places_table(identity.places));
  return report;
}

}  // namespace vivace
