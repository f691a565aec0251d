// What the options of `census` ask for.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "common/command.hpp"
#include "common/values.hpp"
#include "vivace/census.hpp"

namespace vivace::cli {

enum class CensusFormat : std::uint8_t { table, json, csv };

struct CensusJob {
  /// The soups that `--resume` brought, or else none. The result is this merged with `remaining`.
  Census done{};
  /// The soups still to run, perhaps none.
  Search remaining{};
  CensusOptions options{};
  /// Infinite if there is none.
  Seconds time_limit{};
  CensusFormat format = CensusFormat::table;
  std::optional<std::string> haul{};
};

[[nodiscard]] Options census_options();

/// Reads the `--resume` file too. Throws UsageError, InputError or IoError.
[[nodiscard]] CensusJob census_job_from(const Arguments& arguments);

}  // namespace vivace::cli
