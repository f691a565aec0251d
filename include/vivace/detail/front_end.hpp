// What the command, the viewer and the Python module share beyond the public API. Like all of this
// folder, it is not installed, and may change.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "vivace/check.hpp"
#include "vivace/identify.hpp"
#include "vivace/io.hpp"
#include "vivace/render.hpp"
#include "vivace/run.hpp"
#include "vivace/search.hpp"

namespace vivace {

namespace detail {
/// The options as a search takes them. `partial` is null for a box, and otherwise gives the size
/// and the default rule. The period is then 0 only if the pattern need not repeat.
[[nodiscard]] SearchOptions with_defaults(SearchOptions options, const PartialPattern* partial);

/// For the name and code of a result. A result that does not repeat may grow, so it is not run far.
inline Identity identity_of_find(const Pattern& pattern) {
  return vivace::identify(pattern, {.generations = 1000, .threads = 1});
}
}  // namespace detail

/// Every name that `engine_named` takes, with `auto` first.
[[nodiscard]] std::vector<std::string> engine_names();

/// Whether the rule was read from a `.rule` file, so that its name alone does not settle it.
[[nodiscard]] bool is_from_file(const Rule& rule) noexcept;

/// Gives a pattern from elsewhere the `rule` and `edges` of `options`, as `load` would.
/// Throws InputError.
[[nodiscard]] Pattern with_options(const Pattern& pattern, const LoadOptions& options);

/// The same cells, as if their input had declared this rectangle. It restores a saved `frame`.
[[nodiscard]] Pattern with_frame(const Pattern& pattern, const Bounds& frame);

/// A History or Super pattern under its two-state rule, and any other as it is.
[[nodiscard]] Pattern without_marks(const Pattern& pattern);

/// As `Pattern::bounds`, with the marks too.
[[nodiscard]] std::optional<Bounds> occupied_bounds(const Pattern& pattern);

/// The short name of each format that can be written.
[[nodiscard]] std::vector<std::string_view> format_names();

[[nodiscard]] bool is_binary(Format format) noexcept;

/// The bytes, which must be under 4 GiB, as in a `.gz` file.
[[nodiscard]] std::string gzipped(std::string_view bytes);

/// Whether a file in this format records the generation, so that a run can resume from it.
[[nodiscard]] bool keeps_generation(Format format) noexcept;

/// Throws the InputError that `save` would if the form can never hold the pattern's cells.
void check_form(const Form& form, const Pattern& pattern);

/// Takes `dead`, `wrap` or `infinite`. Throws InputError.
[[nodiscard]] Edges edges_named(std::string_view name);

/// Takes `board`, `plaintext`, `coordinates` or `sized-coordinates`. Throws InputError.
[[nodiscard]] ReadAs reading_named(std::string_view name);

/// With only those habits that other readers of the format know: a separator, and a spelling of
/// 0 and 1. Other symbols, a size line and code around the rows are dropped.
[[nodiscard]] Form plain(const Form& form);

/// The commonest live state in each square, the lowest of equals; 0 where it is empty. It takes as
/// long as `densities` for each state in view, and throws as that does.
[[nodiscard]] Matrix<std::uint8_t> commonest_states(const Pattern& pattern,
                                                    const Viewport& viewport);

/// The pattern of an apgcode, or a built-in one. It never reads a file. Throws InputError.
[[nodiscard]] Pattern pattern_named(const std::string& name);

/// Whether `read_input` takes the string for a file, unless it is a pattern's text. A string that
/// looks like a path counts even if there is no such file, so that the error is about a file.
[[nodiscard]] bool names_file(const std::string& input);

/// From `read_input`, for a string that names nothing. A front end may say how to list the names.
class UnknownNameError : public InputError {
 public:
  using InputError::InputError;
};

/// As `check`, for a function that answers in the text which `check/solution.hpp` describes.
[[nodiscard]] Verdict check_harness(const std::function<std::string(const Verdict::Rows&)>& harness,
                                    const CheckOptions& options, const Control& control);

/// The line of JSON for a file that could not be checked.
[[nodiscard]] std::string error_json(std::string_view file, std::string_view message);

/// How a front end's users type an option: as `--read-as board`, or as `read_as="board"`.
enum class OptionStyle : std::uint8_t { flag, keyword };

/// The library's errors and notices name an option as `the option 'alive'`, or with a value as
/// `the option 'read_as=board'`. This puts the front end's own spelling in place of each.
[[nodiscard]] std::string spell_options(std::string_view message, OptionStyle style);

/// To add to the error of a cell that would leave the grid which its input was given.
inline constexpr std::string_view how_to_leave_grid =
    "; to leave the grid, add the option 'edges=infinite', with no grid in the option 'rule'";

/// Rows of equal length. The first row is the heading.
using TextTable = std::vector<std::vector<std::string>>;

/// A result for people.
struct Report {
  /// Labels and values. An empty label continues the list in the line above.
  std::vector<std::pair<std::string, std::string>> lines{};
  std::vector<TextTable> tables{};

  /// Adds a line if it applies and its value is not empty.
  void add(std::string label, std::string value, bool applies = true);
};

[[nodiscard]] Report report_of(const Analysis& analysis);
[[nodiscard]] Report report_of(const Pattern& pattern, const Identity& identity);

/// Aligns the first column to the right, and the others to the left. A table that has only its
/// heading gives no text.
[[nodiscard]] std::string to_text(const TextTable& table);

/// The lines, and then each table after an empty line.
[[nodiscard]] std::string to_text(const Report& report);

using TextSink = std::function<void(std::string_view part)>;

/// The text of `to_json` in parts, so that all of it need not be in memory at once.
void write_json(std::span<const Match> matches, const TextSink& sink);

/// A row in the list of the built-in patterns.
struct BuiltinEntry {
  std::string name{};
  std::string population{};
  std::string width{};
  std::string height{};
  std::string description{};
};

[[nodiscard]] std::string to_json(const std::vector<BuiltinEntry>& entries);

/// The figures of a run. vivace-mpi fills them in itself, since no rank holds all the cells.
struct Summary {
  Integer generation{};
  Integer population{};
  std::optional<Bounds> bounds{};
  /// With its grid.
  std::string rule{};
  Engine engine = Engine::automatic;
  RunStatus status = RunStatus::done;
  std::string reason{};
  Seconds seconds{};
};

[[nodiscard]] Summary summarize(const RunResult& result);

/// A few lines for people.
[[nodiscard]] std::string to_text(const Summary& summary);

/// As the `to_json` of a RunResult.
[[nodiscard]] std::string to_json(const Summary& summary);

}  // namespace vivace
