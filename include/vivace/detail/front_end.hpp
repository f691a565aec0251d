// What the command, the viewer and the Python module share beyond the public API. Like all of this
// folder, it is not installed, and may change.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "vivace/identify.hpp"
#include "vivace/io.hpp"
#include "vivace/render.hpp"
#include "vivace/run.hpp"

namespace vivace {

/// Every name that `engine_named` takes, with `auto` first.
[[nodiscard]] std::vector<std::string> engine_names();

/// Whether the rule was read from a `.rule` file, so that its name alone does not settle it.
[[nodiscard]] bool is_from_file(const Rule& rule) noexcept;

/// Gives a pattern from elsewhere the `rule` and `edges` of `options`, as `load` would.
/// Throws InputError.
[[nodiscard]] Pattern with_options(const Pattern& pattern, const LoadOptions& options);

/// A History or Super pattern under its two-state rule, and any other as it is.
[[nodiscard]] Pattern without_marks(const Pattern& pattern);

/// As `Pattern::bounds`, with the marks too.
[[nodiscard]] std::optional<Bounds> occupied_bounds(const Pattern& pattern);

/// The short name of each format that can be written.
[[nodiscard]] std::vector<std::string_view> format_names();

[[nodiscard]] bool is_binary(Format format) noexcept;

/// Whether a file in this format records the generation, so that a run can resume from it.
[[nodiscard]] bool keeps_generation(Format format) noexcept;

/// Throws the InputError that `save` would if the form can never hold the pattern's cells.
void check_form(const Form& form, const Pattern& pattern);

/// Takes `board`, `plaintext`, `coordinates` or `sized-coordinates`. Throws InputError.
[[nodiscard]] ReadAs reading_named(std::string_view name);

/// With only those habits that other readers of the format know: a separator, and a spelling of
/// 0 and 1. Other symbols, a size line and code around the rows are dropped.
[[nodiscard]] Form plain(const Form& form);

/// The commonest live state in each square, the lowest of equals; 0 where it is empty. It takes as
/// long as `densities` for each state in view, and throws as that does.
[[nodiscard]] Matrix<std::uint8_t> commonest_states(const Pattern& pattern,
                                                    const Viewport& viewport);

/// A pattern's identity for people, as labels and values. An empty label continues a list.
[[nodiscard]] std::vector<std::pair<std::string, std::string>> infobox(const Pattern& pattern,
                                                                       const Identity& identity);

/// What there is to say of a run, without its cells.
struct Summary {
  Integer generation{};
  Integer population{};
  std::optional<Bounds> bounds{};
  /// With its grid.
  std::string rule{};
  Engine engine = Engine::automatic;
  RunStatus status = RunStatus::done;
  Seconds seconds{};
};

[[nodiscard]] Summary summarize(const RunResult& result);

/// A few lines for people.
[[nodiscard]] std::string to_text(const Summary& summary);

/// One line, with big integers as strings.
[[nodiscard]] std::string to_json(const Summary& summary);

}  // namespace vivace
