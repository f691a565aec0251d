#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "common/command.hpp"
#include "vivace/io.hpp"

namespace vivace::cli {

/// `--rule` and `--edges`.
[[nodiscard]] Options load_options();

/// Those two and `--memory`. Throws UsageError.
[[nodiscard]] LoadOptions load_options_from(const Arguments& arguments);

/// A file, `-`, a built-in name or an apgcode.
[[nodiscard]] Document load_named(const std::string& name, const LoadOptions& options);

/// Throws UsageError if several of the names are `-`.
void require_one_standard_input(std::span<const std::string> names);

/// The error of a cell that would leave its grid, with the way round it.
[[nodiscard]] InputError off_grid(const InputError& error);

/// Where the pattern comes from (a file, `-`, a built-in name or a soup), and its rule and edges.
class Input {
 public:
  enum class Default : std::uint8_t { none, standard_input, empty_board };

  [[nodiscard]] static Options options();

  /// Checks the options, and reads nothing yet. Throws UsageError.
  Input(const Arguments& arguments, Default fallback);

  [[nodiscard]] Document load() const;

  /// INPUT as typed, or `-`.
  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const std::optional<Soup>& soup() const { return soup_; }
  [[nodiscard]] const LoadOptions& load_options() const { return options_; }

 private:
  std::optional<Soup> soup_;
  bool is_empty_board_;
  std::string name_;
  LoadOptions options_;
};

}  // namespace vivace::cli
