// What the options of `census` ask for.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>

#include "common/command.hpp"
#include "vivace/census.hpp"

namespace vivace::cli {

enum class CensusFormat : std::uint8_t { table, json, csv };

struct CensusRequest {
  /// It counts the soups of `options.resume` too.
  Search search{};
  /// `resume` is always set, though it may have no soups. `save` prints a failure, and goes on.
  CensusOptions options{};
  CensusFormat format = CensusFormat::table;
  std::optional<std::string> output{};
  std::optional<std::string> haul{};
  std::optional<std::string> report{};
  /// The soups of this same search that `output` already has, if it is not being resumed.
  std::uint64_t soups_in_output = 0;

  /// An unfinished census must not replace more work than it holds.
  [[nodiscard]] bool may_save(const Census& census) const {
    return census.search.soups >= std::min(soups_in_output, search.soups);
  }
};

[[nodiscard]] Options census_options();

/// Reads the `--resume` file too. Throws UsageError, InputError or IoError.
[[nodiscard]] CensusRequest census_request_from(const Arguments& arguments);

}  // namespace vivace::cli
