// What the options of `census` ask for.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "common/command.hpp"
#include "vivace/census.hpp"

namespace vivace::cli {

enum class CensusFormat : std::uint8_t { table, json, csv };

struct CensusJob {
  /// The whole search.
  Search search{};
  /// `resume` is always there, perhaps with no soups. `save` reports its own failure.
  CensusOptions options{};
  CensusFormat format = CensusFormat::table;
  std::optional<std::string> output{};
  std::optional<std::string> haul{};
};

[[nodiscard]] Options census_options();

/// Reads the `--resume` file too. Throws UsageError, InputError or IoError.
[[nodiscard]] CensusJob census_job_from(const Arguments& arguments);

}  // namespace vivace::cli
