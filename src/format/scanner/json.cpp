#include "format/scanner/json.hpp"

#include <absl/strings/ascii.h>
#include <absl/strings/str_join.h>
#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <sstream>

#include "format/asides.hpp"
#include "format/scanner/line.hpp"
#include "support/memory.hpp"

namespace vivace::detail::format::scanner {
namespace {

using JsonValue = nlohmann::json;
using JsonEvent = JsonValue::parse_event_t;

/// The JSON library takes milliseconds for an array of this size. Larger arrays go to
/// `read_literal`, which finds the same cells over twenty times as fast.
constexpr std::size_t largest_json_array = 64 << 10;

bool is_matrix(const JsonValue& value, const Context& context) {
  const auto is_list = [](const JsonValue& row) {
    return row.is_array() && std::ranges::none_of(row, &JsonValue::is_structured);
  };
  const auto is_string = [&](const JsonValue& row) {
    const Line line = Line::of(row.is_string() ? row.get<std::string>() : "", context);
    return line.fields > 1 && (line.width == 0 || line.is_cells(context));
  };
  return !value.empty() &&
         (std::ranges::all_of(value, is_list) ||
          (std::ranges::all_of(value, &JsonValue::is_string) && is_string(value[0])));
}

/// The member `generation` as it is written. Vivace's own JSON has such numbers as strings.
std::string generation_in(const JsonValue& whole) {
  const auto count = whole.find("generation");
  if (count == whole.end() || count->is_structured()) {
    return "";
  }
  const std::string text = count->is_string() ? count->get<std::string>() : count->dump();
  return std::ranges::all_of(text, absl::ascii_isdigit) ? text : "";
}

/// A part of the object's text, with a mark in place of that generation.
std::string with_generation_mark(std::string_view part, const std::string& generation) {
  std::string text = printable_lines(part);
  constexpr std::string_view key = "\"generation\"";
  for (std::size_t at = text.find(key); at != npos && !generation.empty();
       at = text.find(key, at)) {
    at = text.find_first_not_of(" \t\n:\"", at + key.size());
    if (at != npos && text.find_first_not_of("0123456789", at) == at + generation.size() &&
        text.compare(at, generation.size(), generation) == 0) {
      text.replace(at, generation.size(), 1, Dialect::generation_mark);
    }
  }
  return text;
}

/// Moves the cursor along with the rows, to record the text between them and so that an error names
/// the right line.
void add_json_rows(const JsonValue& matrix, std::size_t from, const std::string& generation,
                   Input& input, RowReader& rows) {
  const bool are_strings = matrix[0].is_string();
  const std::string_view padding = are_strings ? "" : white_space;
  for (const JsonValue& row : matrix) {
    const std::string_view text = input.buffered();
    const std::size_t open = text.find(are_strings ? '"' : '[', std::exchange(from, 1));
    const std::size_t start = text.find_first_not_of(padding, open + 1);
    std::string_view cells = text.substr(start, text.find(are_strings ? '"' : ']', start) - start);
    cells = cells.substr(0, cells.find_last_not_of(padding) + 1);
    rows.note_gap(with_generation_mark(text.substr(0, start), generation),
                  are_strings ? "\",\"" : "],[");
    input.skip(start);
    const std::string_view rest = cells.substr(std::min(cells.find(','), cells.size()));
    const auto spell = [](std::string* list, const JsonValue& cell) { *list += cell.dump(); };
    const std::string separator(rest.substr(0, rest.find_first_not_of(padding, 1)));
    are_strings ? rows.add_string(row.get<std::string>())
                : rows.add_row(absl::StrJoin(row, separator, spell), {list_separator});
    input.skip(cells.size());
  }
}

/// A member that seems to set the rule or the edges must not be passed over.
void require_no_setting(const std::string& key, const JsonValue& value, const Context& context) {
  const auto is_among = [&](std::initializer_list<std::string_view> keys) {
    return std::ranges::any_of(keys, [&](auto known) { return equals_any_case(key, known); });
  };
  // The JSON library writes by recursion, so a nested value could overflow the stack.
  const bool is_flat = std::ranges::none_of(value, &JsonValue::is_structured);
  const std::string text = value.is_string() ? value.get<std::string>()
                           : is_flat         ? value.dump()
                                             : "";
  const auto refuse = [&](std::string_view option) {
    throw InputError(fmt::format("the object's member {} has no effect; give the option '{}'",
                                 quote(key), option));
  };
  if (is_among({"rule", "rules", "rulestring"}) && value.is_string()) {
    require_no_rule_in_comments({.comments = {"rule: " + text}}, context);
  } else if (!context.replaces_rule && ((is_among({"birth", "born"}) && text != "[3]") ||
                                        (is_among({"survive", "survival"}) && text != "[2,3]"))) {
    refuse("rule");
  } else if (!context.replaces_edges &&
             is_among({"wrap", "torus", "toroidal", "edges", "boundary"}) && text != "false" &&
             text != "0" && text != "dead") {
    refuse("edges");
  }
}

}  // namespace

bool is_json(std::string text) {
  std::ranges::replace(text, Dialect::generation_mark, '0');
  return JsonValue::accept(text);
}

bool read_json(Input& input, RowReader& rows, const Context& context) {
  const bool is_object =
      !rows.take_pair && input.peek() == '{' && input.peek_through(":{}", 1).ends_with(':');
  if (!is_object && (input.peek() != '[' || input.is_endless() ||
                     input.look_ahead(largest_json_array + 1).size() > largest_json_array)) {
    return false;
  }
  std::string_view text = input.look_ahead(SIZE_MAX);
  text = text.substr(0, text.rfind(is_object ? '}' : ']', text.find("\n```")) + 1);
  require_memory(is_object ? 24.0 * static_cast<double>(text.size()) : 0, context.limit_bytes,
                 "the JSON object");

  std::istringstream stream{std::string(text)};
  std::vector<std::size_t> starts;  // The offset of the array that is open at each depth.
  std::vector<std::pair<JsonValue, std::size_t>> matrices;
  const auto visit = [&](int depth, JsonEvent event, JsonValue& value) {
    if (event == JsonEvent::array_start) {
      starts.resize(depth);
      starts.push_back(stream.tellg());
    } else if (event == JsonEvent::array_end && (is_object || depth == 0) &&
               is_matrix(value, context)) {
      matrices.emplace_back(std::exchange(value, {}), starts[depth]);
    }
    // Objects two levels down are dropped: the library takes quadratic time to keep many.
    return !is_object || event != JsonEvent::object_start || depth != 2;
  };
  const JsonValue whole = JsonValue::parse(stream, visit, false);
  if (!is_object && (whole.is_discarded() || matrices.empty())) {
    return false;
  }
  if (whole.is_discarded() || matrices.size() != 1) {
    throw InputError(
        whole.is_discarded()
            ? "the object is truncated, or is not valid JSON, which has no NaN, single quotes or "
              "last commas"
            : "the object must have exactly one member that is a matrix, such as [[0,1],[1,0]]");
  }
  const std::size_t after = input.buffered().size() - text.size();
  // A stream writes each row as it comes, so the other members are read first.
  for (const auto& [key, value] : whole.items()) {
    require_no_setting(key, value, context);
  }
  Dialect& layout = rows.layout();
  const std::string generation = generation_in(whole);
  layout.generation = generation.empty() ? layout.generation : Integer(generation, 10);
  add_json_rows(matrices[0].first, matrices[0].second, generation, input, rows);
  layout.end =
      with_generation_mark(input.buffered().substr(0, input.buffered().size() - after), generation);
  input.skip(input.buffered().size() - after);
  if (whole.size() > 1 + whole.count("rule") + whole.count("generation")) {
    context.notice("only the object's matrix is read; its other members have no effect");
  }
  return true;
}

}  // namespace vivace::detail::format::scanner
