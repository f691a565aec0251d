// Results as JSON, just as the command prints them. The `to_json` of a Census is in census.hpp.
//
// Each call gives one line of ASCII, with its line end. Big integers are decimal strings. A key
// that does not apply to the result is left out. Every call here may run on any thread.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "vivace/check.hpp"
#include "vivace/identify.hpp"
#include "vivace/run.hpp"
#include "vivace/search.hpp"

namespace vivace {

/// The generation, population, rule and bounds. It holds no cells: `to_string` writes those.
[[nodiscard]] std::string to_json(const Pattern& pattern);

/// The same for the pattern that a run reached, with the engine, the status and the time taken.
[[nodiscard]] std::string to_json(const RunResult& result);

/// If `options` asked for places, they are listed even when there are none. If `file` is not
/// empty, it becomes the first key, so that the results of many inputs can be told apart.
[[nodiscard]] std::string to_json(const Analysis& analysis, const AnalysisOptions& options = {},
                                  std::string_view file = {});

[[nodiscard]] std::string to_json(const Identity& identity, const IdentifyOptions& options = {},
                                  std::string_view file = {});

/// `options` are those of the call, and `grid` is the grid of the pattern that was reversed.
[[nodiscard]] std::string to_json(const Reversal& reversal, const ReverseOptions& options = {},
                                  const Topology& grid = {});

/// The other arguments are those of the call.
[[nodiscard]] std::string to_json(const Findings& findings, const SearchOptions& options);
[[nodiscard]] std::string to_json(const Findings& findings, const PartialPattern& partial,
                                  const SearchOptions& options = {});

[[nodiscard]] std::string to_json(const Verdict& verdict, std::string_view file = {});

/// The result of `Pattern::find`.
[[nodiscard]] std::string to_json(std::span<const Match> matches);

/// The result of `Pattern::components`. The JSON holds each component as RLE, so this call can
/// throw the errors of `to_string`.
[[nodiscard]] std::string to_json(std::span<const Pattern> components, const Control& control = {});

}  // namespace vivace
