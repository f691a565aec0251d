// Results as JSON. Programs read this text, so a key keeps its name and its type for good.
#include <fmt/format.h>

#include <cmath>

#include "format/json.hpp"
#include "format/true_cells.hpp"
#include "support/task.hpp"
#include "vivace/detail/front_end.hpp"
#include "vivace/json.hpp"

namespace vivace {

std::string detail::format::json_text(const Json& json) {
  return json.dump(/*indent=*/-1, /*indent_char=*/' ', /*ensure_ascii=*/true,
                   Json::error_handler_t::replace);
}

detail::format::Json detail::format::object_json(const std::string& apgcode,
                                                 const std::string& name) {
  return {{"apgcode", apgcode}, {"name", name.empty() ? Json() : Json(name)}};
}

namespace {

using detail::format::Json;

std::string json_line(const Json& json) { return detail::format::json_text(json) + "\n"; }

/// An empty text does not apply, so its key is left out.
void put_text(Json& json, const char* key, std::string_view text) {
  if (!text.empty()) {
    json[key] = text;
  }
}

void put_integer(Json& json, const char* key, const Integer& value, bool applies = true) {
  if (applies) {
    json[key] = value.get_str();
  }
}

Json bounds_json(const Bounds& bounds) {
  return {{"x", bounds.x.get_str()},
          {"y", bounds.y.get_str()},
          {"width", bounds.width.get_str()},
          {"height", bounds.height.get_str()}};
}

Json counts_json(const std::vector<ObjectCount>& objects) {
  Json items = Json::array();
  for (const auto& [apgcode, name, count] : objects) {
    items.emplace_back(detail::format::object_json(apgcode, name))["count"] = count;
  }
  return items;
}

Json places_json(const std::vector<PlacedObject>& places) {
  Json items = Json::array();
  for (const auto& [apgcode, name, bounds] : places) {
    items.emplace_back(detail::format::object_json(apgcode, name)).update(bounds_json(bounds));
  }
  return items;
}

Json growth_json(const std::vector<PopulationSample>& growth) {
  Json items = Json::array();
  for (const auto& [generation, population] : growth) {
    items.push_back({{"generation", generation.get_str()}, {"population", population.get_str()}});
  }
  return items;
}

/// Writes `{"count":N,"KEY":[...]}` an item at a time, because a tree of Json for a long list would
/// take many times the memory of the list. `item_json` gives the Json of one item.
void write_json_list(const char* key, const auto& items, const auto& item_json,
                     const TextSink& sink) {
  constexpr std::string_view closing = "]}";
  const std::string frame =
      detail::format::json_text({{"count", items.size()}, {key, Json::array()}});
  sink(std::string_view(frame).substr(0, frame.size() - closing.size()));
  for (const auto& item : items) {
    sink(&item == items.data() ? "" : ",");
    sink(detail::format::json_text(item_json(item)));
  }
  sink(closing);
  sink("\n");
}

}  // namespace

std::string to_json(const Pattern& pattern) {
  const std::optional<Bounds> bounds = pattern.bounds();
  return json_line({{"generation", pattern.generation().get_str()},
                    {"population", pattern.population().get_str()},
                    {"rule", pattern.rule().name() + pattern.topology().name()},
                    {"bounds", bounds ? bounds_json(*bounds) : Json()}});
}

std::string to_json(const Summary& summary) {
  Json json{{"generation", summary.generation.get_str()},
            {"population", summary.population.get_str()},
            {"rule", summary.rule},
            {"engine", engine_name(summary.engine)},
            {"bounds", summary.bounds ? bounds_json(*summary.bounds) : Json()},
            {"status", status_name(summary.status)}};
  put_text(json, "reason", summary.reason);
  json["seconds"] = std::round(summary.seconds.count() * 1e6) / 1e6;
  return json_line(json);
}

std::string to_json(const RunResult& result) { return to_json(summarize(result)); }

std::string to_json(const Verdict& verdict, std::string_view file) {
  Json json;
  put_text(json, "file", file);
  json["status"] = verdict.status == Verdict::Status::right ? "right" : "wrong";
  put_text(json, "cause", verdict.cause);
  if (!verdict.board.empty()) {
    json["board"] = verdict.board;
    json["expected"] = verdict.expected;
  }
  if (verdict.got) {
    json["got"] = *verdict.got;
  }
  if (verdict.cell) {
    json["row"] = verdict.cell->row;
    json["column"] = verdict.cell->column;
  }
  put_text(json, "explanation", verdict.explanation);
  put_text(json, "advice", verdict.advice);
  put_text(json, "message", verdict.message);
  json["boards"] = verdict.boards;
  return json_line(json);
}

std::string error_json(std::string_view file, std::string_view message) {
  return json_line({{"file", file}, {"status", "error"}, {"message", message}});
}

std::string to_json(const Analysis& analysis, const AnalysisOptions& options,
                    std::string_view file) {
  using enum PatternKind;
  Json json;
  put_text(json, "file", file);
  put_text(json, "kind", kind_name(analysis.kind));
  put_integer(json, "settles_at", analysis.settles_at,
              analysis.kind == settles || analysis.kind == dies);
  put_text(json, "reason", analysis.reason);
  if (analysis.kind == unresolved && !analysis.growth.empty()) {
    put_integer(json, "generation", analysis.growth.back().generation);
  }
  put_integer(json, "period", analysis.period, analysis.period != 0);
  put_integer(json, "population", analysis.population);
  if (analysis.max_population != 0) {
    put_integer(json, "min_population", analysis.min_population);
    put_integer(json, "max_population", analysis.max_population);
    put_integer(json, "dx", analysis.dx);
    put_integer(json, "dy", analysis.dy);
  }
  put_text(json, "speed", analysis.speed);
  put_text(json, "apgcode", analysis.apgcode);
  put_text(json, "name", analysis.name);
  if (analysis.kind == unresolved) {
    json["growth"] = growth_json(analysis.growth);
    return json_line(json);
  }
  json["objects"] = counts_json(analysis.objects);
  if (options.places || !analysis.places.empty()) {
    json["places"] = places_json(analysis.places);
  }
  return json_line(json);
}

std::string to_json(const Identity& identity, const IdentifyOptions& options,
                    std::string_view file) {
  using enum PatternKind;
  Json json;
  put_text(json, "file", file);
  put_text(json, "kind", kind_name(identity.kind));
  put_text(json, "order", identity.order);
  put_text(json, "reason", identity.reason);
  if (identity.period != 0) {
    put_integer(json, "period", identity.period);
    put_integer(json, "dx", identity.dx);
    put_integer(json, "dy", identity.dy);
  }
  put_text(json, "speed", identity.speed);
  json["proved"] = identity.proved;
  if (!identity.emits.empty()) {
    json["emits"] = counts_json(identity.emits);
    put_integer(json, "output_period", identity.output_period);
  }
  put_integer(json, "settles_at", identity.settles_at,
              identity.kind == settles || identity.kind == dies);
  if (!identity.objects.empty()) {
    json["objects"] = counts_json(identity.objects);
  }
  put_text(json, "apgcode", identity.apgcode);
  put_text(json, "name", identity.name);
  put_integer(json, "min_population", identity.min_population, identity.max_population != 0);
  put_integer(json, "max_population", identity.max_population, identity.max_population != 0);
  if (identity.mod != 0) {
    put_integer(json, "mod", identity.mod);
    json["heat"] = identity.heat;
  }
  if (identity.mod != 0 && identity.kind != spaceship) {
    json["volatility"] = identity.volatility;
    json["strict_volatility"] = identity.strict_volatility;
  }
  put_text(json, "symmetry", identity.symmetry);
  if (!identity.rules.least.empty()) {
    json["rules"] = {{"least", identity.rules.least}, {"greatest", identity.rules.greatest}};
  }
  if ((options.places && identity.kind != unresolved) || !identity.places.empty()) {
    json["places"] = places_json(identity.places);
  }
  return json_line(json);
}

namespace {

// As the command would have read the board, with its grid and its true cells.
Pattern pattern_of(const Matrix<std::uint8_t>& board, const Rule& rule, const Topology& grid) {
  const Edges edges = grid.kind() == Topology::Kind::torus ? Edges::wrap : Edges::dead;
  const Pattern cells(board.view());
  return detail::format::as_true_cells(
      (grid.is_finite() ? cells.with_edges(edges) : cells).with_rule(rule));
}

}  // namespace

std::string to_json(const Reversal& reversal, const ReverseOptions& options, const Topology& grid) {
  Json json{{"status", status_name(reversal.status)}};
  if (reversal.errors) {
    json["errors"] = *reversal.errors;
  }
  if (reversal.status == SearchStatus::found || reversal.errors) {
    put_integer(json, "population", reversal.population);
    if (options.minimize || reversal.minimal) {
      json["minimal"] = reversal.minimal;
    }
    json["rle"] = to_string(reversal.pattern ? *reversal.pattern
                                             : pattern_of(reversal.board, options.rule, grid));
  } else if (reversal.status == SearchStatus::none) {
    json["garden_of_eden"] = reversal.garden_of_eden ? Json(*reversal.garden_of_eden) : Json();
  }
  put_text(json, "grid", grid.name());
  put_text(json, "margin", reversal.margin ? std::to_string(*reversal.margin) : "");
  put_text(json, "reason", reversal.reason);
  return json_line(json);
}

std::string to_json(const Findings& findings, const SearchOptions& options) {
  Json json{{"status", status_name(findings.status)}};
  if (!findings.patterns.empty()) {
    put_integer(json, "population", findings.patterns.front().population());
  }
  if (findings.widths_excluded) {
    json["widths_excluded"] = *findings.widths_excluded;
  } else if (options.width != 0) {
    json["size"] = fmt::format("{}x{}", options.width, options.height);
  }
  json["complete"] = findings.complete;
  if (!findings.patterns.empty() && (options.minimize || findings.minimal)) {
    json["minimal"] = findings.minimal;
  }
  if (const std::optional<Contradiction>& at = findings.contradiction) {
    json["contradiction"] = {{"x", at->x}, {"y", at->y}, {"generation", at->generation}};
  }
  put_text(json, "size_excluded", findings.size_excluded);
  if (findings.cells_excluded) {
    json["cells_excluded"] = *findings.cells_excluded;
  }
  json["patterns"] = Json::array();
  for (const Pattern& pattern : findings.patterns) {
    const Identity identity = detail::identity_of_find(pattern);
    Json item{{"population", pattern.population().get_str()}};
    put_text(item, "apgcode", identity.apgcode);
    put_text(item, "name", identity.name);
    item["rle"] = to_string(pattern);
    json["patterns"].push_back(std::move(item));
  }
  if (findings.partial) {
    json["partial"] = to_string(*findings.partial);
  }
  put_text(json, "reason", findings.reason);
  return json_line(json);
}

std::string to_json(const Findings& findings, const PartialPattern& partial,
                    const SearchOptions& options) {
  return to_json(findings, detail::with_defaults(options, &partial));
}

void write_json(std::span<const Match> matches, const TextSink& sink) {
  // There may be millions of matches, so one object is filled in again for each.
  Json item{{"x", ""}, {"y", ""}, {"transform", ""}, {"phase", 0}};
  auto& x = item["x"].get_ref<std::string&>();
  auto& y = item["y"].get_ref<std::string&>();
  auto& transform = item["transform"].get_ref<std::string&>();
  auto& phase = item["phase"].get_ref<std::int64_t&>();
  const auto item_json = [&](const Match& match) -> const Json& {
    x = match.x.get_str();
    y = match.y.get_str();
    transform = transform_name(match.transform);
    phase = match.phase;
    return item;
  };
  write_json_list("matches", matches, item_json, sink);
}

std::string to_json(std::span<const Match> matches) {
  std::string text;
  write_json(matches, [&](std::string_view part) { text += part; });
  return text;
}

std::string to_json(std::span<const Pattern> components, const Control& control) {
  detail::Task task(control);
  const SaveOptions options{.memory_bytes = task.limit_bytes()};
  const auto item_json = [&](const Pattern& component) {
    task.poll();
    Json item = bounds_json(component.bounds().value_or(Bounds{}));
    put_integer(item, "population", component.population());
    item["rle"] = to_string(component, options, task.control());
    return item;
  };
  std::string text;
  write_json_list("components", components, item_json,
                  [&](std::string_view part) { text += part; });
  return text;
}

std::string to_json(const std::vector<BuiltinEntry>& entries) {
  Json items = Json::array();
  for (const auto& [name, population, width, height, description] : entries) {
    items.push_back({{"name", name},
                     {"population", population},
                     {"width", width},
                     {"height", height},
                     {"description", description}});
  }
  return json_line({{"patterns", items}});
}

}  // namespace vivace
