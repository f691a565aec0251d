#pragma once

#include "common/command.hpp"
#include "common/terminal.hpp"
#include "vivace/run.hpp"

namespace vivace::cli {

inline constexpr Option json_option{"--json", "", "Print one JSON object instead of text"};

/// Prints where a run ended: as JSON, or as text, with a picture on a terminal where that fits.
void print_summary(const RunResult& result, bool as_json, Stream stream);

}  // namespace vivace::cli
