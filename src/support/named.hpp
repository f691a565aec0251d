#pragma once

#include <absl/strings/str_join.h>
#include <fmt/format.h>

#include <string>
#include <string_view>

#include "support/text.hpp"
#include "vivace/error.hpp"

namespace vivace::detail::inline support {

/// The entry with this `name`, in any letter case. Throws an InputError that lists the names.
const auto& entry_named(const auto& table, std::string_view kind, std::string_view name) {
  for (const auto& entry : table) {
    if (equals_any_case(entry.name, name)) {
      return entry;
    }
  }
  const auto add_name = [](std::string* text, const auto& entry) { *text += entry.name; };
  throw InputError(fmt::format("there is no {} {}; the names are {}", kind, quote(name),
                               absl::StrJoin(table, " ", add_name)));
}

}  // namespace vivace::detail::inline support
