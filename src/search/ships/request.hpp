// What a search for ships is asked to find, and how that is read from the options.
#pragma once

#include <optional>
#include <string>

#include "search/ships/strip.hpp"
#include "vivace/search.hpp"

namespace vivace::detail::search::ships {

/// The longest period that can be asked for. Searches are hopeless long before it.
constexpr int longest_period = 100;

struct ShipRequest {
  Rule rule;
  Speed speed;
  /// Nothing means every form.
  std::optional<Form> form{};
  /// In cells. Nothing means as wide as a strip can be.
  std::optional<int> width{};

  /// The form whose strips prove that there is no ship. An asymmetric strip holds the others too.
  [[nodiscard]] Form general_form() const { return form.value_or(Form::asymmetric); }
};

/// Whether the rule is one that the search by rows can take.
[[nodiscard]] bool has_strips(const Rule& rule);

/// Throws InputError or LimitError for options that do not describe such a search.
[[nodiscard]] ShipRequest request_of(const SearchOptions& options);

/// As in `2c/5`, `c/4` or `c`.
[[nodiscard]] std::string speed_name(Speed speed);

}  // namespace vivace::detail::search::ships
