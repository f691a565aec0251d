// Results, between the library's structs and the classes of the same names in python/vivace/.
//
// Each struct's fields are listed once here, and that list serves both directions. A result goes
// back to C++ when Python asks for its JSON, or resumes or saves a census.
#pragma once

#include <map>
#include <tuple>
#include <type_traits>

#include "binding.hpp"
#include "vivace/census.hpp"
#include "vivace/identify.hpp"
#include "vivace/search.hpp"

namespace vivace::python {

// A NamedTuple: `as_tuple` gives the name of the class, and its fields in order.

inline auto as_tuple(Bounds& it) {
  return std::pair("Bounds", std::tie(it.x, it.y, it.width, it.height));
}
inline auto as_tuple(Match& it) {
  return std::pair("Match", std::tie(it.x, it.y, it.transform, it.phase));
}
inline auto as_tuple(ObjectCount& it) {
  return std::pair("ObjectCount", std::tie(it.apgcode, it.name, it.count));
}
inline auto as_tuple(PlacedObject& it) {
  return std::pair("PlacedObject", std::tie(it.apgcode, it.name, it.bounds));
}
inline auto as_tuple(PopulationSample& it) {
  return std::pair("PopulationSample", std::tie(it.generation, it.population));
}
inline auto as_tuple(RuleSpan& it) {
  return std::pair("RuleSpan", std::tie(it.least, it.greatest));
}
inline auto as_tuple(CensusObject& it) {
  return std::pair("CensusObject", std::tie(it.apgcode, it.name, it.count, it.sample_seed));
}
inline auto as_tuple(Contradiction& it) {
  return std::pair("Contradiction", std::tie(it.x, it.y, it.generation));
}
inline auto as_tuple(LongLivedSoup& it) {
  return std::pair("LongLivedSoup", std::tie(it.seed, it.settles_at));
}
// Users unpack this tuple, so it cannot grow. The root and the symmetry are fields of the Census.
inline auto as_tuple(Search& it) {
  return std::pair("Search",
                   std::tie(it.soups, it.seed, it.width, it.height, it.rule, it.generations));
}

// A dataclass: `visit_fields` calls `field(name, member)` for each, and returns the class's name.

const char* visit_fields(Analysis& it, const auto& field) {
  field("kind", it.kind);
  field("period", it.period);
  field("dx", it.dx);
  field("dy", it.dy);
  field("speed", it.speed);
  field("min_population", it.min_population);
  field("max_population", it.max_population);
  field("apgcode", it.apgcode);
  field("name", it.name);
  field("settles_at", it.settles_at);
  field("population", it.population);
  field("objects", it.objects);
  field("growth", it.growth);
  field("reason", it.reason);
  field("places", it.places);
  return "Analysis";
}

const char* visit_fields(Identity& it, const auto& field) {
  field("kind", it.kind);
  field("proved", it.proved);
  field("period", it.period);
  field("dx", it.dx);
  field("dy", it.dy);
  field("speed", it.speed);
  field("emits", it.emits);
  field("output_period", it.output_period);
  field("apgcode", it.apgcode);
  field("name", it.name);
  field("min_population", it.min_population);
  field("max_population", it.max_population);
  field("mod", it.mod);
  field("heat", it.heat);
  field("volatility", it.volatility);
  field("strict_volatility", it.strict_volatility);
  field("symmetry", it.symmetry);
  field("rules", it.rules);
  field("settles_at", it.settles_at);
  field("objects", it.objects);
  field("order", it.order);
  field("reason", it.reason);
  field("places", it.places);
  return "Identity";
}

const char* visit_fields(Census& it, const auto& field) {
  field("search", it.search);
  field("objects", it.objects);
  field("longest_lived", it.longest_lived);
  field("unresolved", it.unresolved);
  field("root", it.search.root);
  field("symmetry", it.search.symmetry);
  field("samples", it.samples);
  field("mirrored", it.mirrored);
  return "Census";
}

const char* visit_fields(RunResult& it, const auto& field) {
  field("pattern", it.pattern);
  field("engine", it.engine);
  field("seconds", it.seconds);
  field("status", it.status);
  field("message", it.message);
  field("reason", it.reason);
  return "RunResult";
}

const char* visit_fields(Reversal& it, const auto& field) {
  field("status", it.status);
  field("pattern", it.pattern);
  field("errors", it.errors);
  if ((it.status == SearchStatus::found || it.errors) && !it.pattern) {
    field("board", it.board);
  }
  field("population", it.population);
  field("minimal", it.minimal);
  field("margin", it.margin);
  field("garden_of_eden", it.garden_of_eden);
  field("reason", it.reason);
  return "Reversal";
}

const char* visit_fields(Findings& it, const auto& field) {
  field("status", it.status);
  field("patterns", it.patterns);
  field("complete", it.complete);
  field("reason", it.reason);
  field("minimal", it.minimal);
  field("contradiction", it.contradiction);
  field("size_excluded", it.size_excluded);
  field("cells_excluded", it.cells_excluded);
  field("widths_excluded", it.widths_excluded);
  field("partial", it.partial);
  return "Findings";
}

// An enumeration passes as its name. `names` gives the function that names a value, and the last
// value.

template <class Enum>
using Names = std::pair<std::string_view (*)(Enum), Enum>;

inline Names<PatternKind> names(PatternKind /*any*/) { return {kind_name, PatternKind::grows}; }
inline Names<Engine> names(Engine /*any*/) { return {engine_name, Engine::gpu}; }
inline Names<RunStatus> names(RunStatus /*any*/) { return {status_name, RunStatus::limit}; }
inline Names<SearchStatus> names(SearchStatus /*any*/) {
  return {status_name, SearchStatus::unknown};
}
inline Names<Transform> names(Transform /*any*/) {
  return {transform_name, Transform::anti_transpose};
}

template <class Value, template <class...> class Template>
inline constexpr bool is_instance = false;
template <template <class...> class Template, class... Arguments>
inline constexpr bool is_instance<Template<Arguments...>, Template> = true;

template <class Value>
concept NamedTuple = requires(Value& value) { as_tuple(value); };

/// The class that Python has for `Value`. It is looked up once, and the GIL guards the static.
template <class Value>
nb::handle python_class(const char* name) {
  static nb::handle found;
  if (!found.is_valid()) {
    found = nb::getattr(nb::module_::import_("vivace"), name).release();
  }
  return found;
}

/// A new Python object for a result, or for any of its fields. A vector becomes a tuple, and a map
/// becomes a tuple of pairs. `value` may be moved from.
template <class Value>
nb::object to_record(Value& value) {
  if constexpr (std::is_arithmetic_v<Value> || std::is_same_v<const Value, const std::string>) {
    return nb::cast(value);
  } else if constexpr (std::is_enum_v<Value>) {
    return nb::cast(names(value).first(value));
  } else if constexpr (std::is_same_v<Value, Integer>) {
    return to_python(value);
  } else if constexpr (std::is_same_v<Value, Seconds>) {
    return nb::cast(value.count());
  } else if constexpr (std::is_same_v<Value, Rule>) {
    return nb::cast(value.name());
  } else if constexpr (std::is_same_v<Value, Pattern>) {
    return python_class<Pattern>("Pattern").attr("_from_handle")(Pattern(value));
  } else if constexpr (is_instance<Value, Matrix>) {
    return to_array(std::move(value));
  } else if constexpr (is_instance<Value, std::optional>) {
    return value ? to_record(*value) : nb::none();
  } else if constexpr (is_instance<Value, std::pair>) {
    return nb::make_tuple(to_record(value.first), to_record(value.second));
  } else if constexpr (std::ranges::range<Value>) {
    nb::list items;
    for (auto& item : value) {
      items.append(to_record(item));
    }
    return nb::tuple(items);
  } else if constexpr (NamedTuple<Value>) {
    const auto [name, members] = as_tuple(value);
    const nb::handle type = python_class<Value>(name);
    return std::apply([&](auto&... member) { return type(to_record(member)...); }, members);
  } else {
    nb::dict fields;
    const char* const name = visit_fields(
        value, [&](const char* key, auto& member) { fields[key] = to_record(member); });
    // A frozen dataclass sets each field by a call, which takes 6% of a small `analyze`.
    const nb::handle type = python_class<Value>(name);
    nb::object record = type.attr("__new__")(type);
    record.attr("__dict__").attr("update")(fields);
    return record;
  }
}

template <class Enum>
Enum enum_named(std::string_view name) {
  const auto [name_of, last] = names(Enum{});
  for (int number = 0; number <= static_cast<int>(last); ++number) {
    if (name_of(static_cast<Enum>(number)) == name) {
      return static_cast<Enum>(number);
    }
  }
  throw InputError("Vivace gives no such result as '" + std::string(name) + "'");
}

inline Matrix<std::uint8_t> to_matrix(nb::handle board) {
  using Bytes = nb::ndarray<const std::uint8_t, nb::ndim<2>, nb::c_contig>;
  const auto bytes = nb::cast<Bytes>(board.attr("astype")("uint8", "C"));
  Matrix<std::uint8_t> matrix(bytes.shape(0), bytes.shape(1));
  std::copy_n(bytes.data(), bytes.size(), matrix.data());
  return matrix;
}

/// The inverse of `to_record`. An error's message calls the value `name`.
template <class Value>
Value from_record(nb::handle object, const char* name = "a result") {
  Value value{};
  if constexpr (std::is_same_v<Value, bool> || std::is_same_v<Value, double> ||
                std::is_same_v<Value, std::string>) {
    value = nb::cast<Value>(object);
  } else if constexpr (std::is_integral_v<Value>) {
    value = to_count<Value>(object, name);
  } else if constexpr (std::is_enum_v<Value>) {
    value = enum_named<Value>(nb::cast<std::string>(object));
  } else if constexpr (std::is_same_v<Value, Integer>) {
    value = to_integer(object);
  } else if constexpr (std::is_same_v<Value, Seconds>) {
    value = Seconds(nb::cast<double>(object));
  } else if constexpr (std::is_same_v<Value, Rule>) {
    value = Rule(nb::cast<std::string>(object));
  } else if constexpr (std::is_same_v<Value, Pattern>) {
    value = nb::cast<Pattern>(object.attr("_handle"));
  } else if constexpr (is_instance<Value, Matrix>) {
    value = to_matrix(object);
  } else if constexpr (is_instance<Value, std::optional>) {
    if (!object.is_none()) {
      value.emplace(from_record<typename Value::value_type>(object, name));
    }
  } else if constexpr (is_instance<Value, std::map>) {
    for (const nb::handle pair : object) {
      value[nb::cast<std::string>(pair[0])] =
          from_record<typename Value::mapped_type>(pair[1], name);
    }
  } else if constexpr (is_instance<Value, std::vector>) {
    for (const nb::handle item : object) {
      value.push_back(from_record<typename Value::value_type>(item, name));
    }
  } else if constexpr (NamedTuple<Value>) {
    const nb::object keys = python_class<Value>(as_tuple(value).first).attr("_fields");
    std::size_t index = 0;
    const auto read = [&]<class Member>(Member& member) {
      member = from_record<Member>(object[index], nb::str(keys[index]).c_str());
      ++index;
    };
    std::apply([&](auto&... member) { (read(member), ...); }, as_tuple(value).second);
  } else {
    visit_fields(value, [&]<class Member>(const char* key, Member& member) {
      member = from_record<Member>(object.attr(key), key);
    });
  }
  return value;
}

}  // namespace vivace::python
