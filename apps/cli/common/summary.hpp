#pragma once

#include <optional>
#include <string>

#include "common/command.hpp"
#include "common/run_loop.hpp"
#include "common/terminal.hpp"

namespace vivace::cli {

inline constexpr Option json_option{"--json", "", "Print one JSON object instead of text"};

struct LiveCells {
  Integer population{};
  std::optional<Bounds> bounds{};
};

/// Where a run ended, with `live` in place of the cells of its pattern.
[[nodiscard]] std::string summary_of(const RunResult& result, const LiveCells& live, bool as_json);

/// Prints where a run ended: as JSON, or as text, with a picture on a terminal where that fits.
void print_summary(const RunResult& result, bool as_json, Stream stream);

}  // namespace vivace::cli
