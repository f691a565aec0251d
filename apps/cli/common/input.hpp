#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>

#include "common/command.hpp"
#include "vivace/io.hpp"

namespace vivace::cli {

inline constexpr Option symmetry_option{"--symmetry", "S",
                                        "Of apgsearch's soups: C1 (the default), D2_+1, D8_4, ..."};

/// `--rule`, `--edges` and `--alive`.
[[nodiscard]] Options load_options();

/// Those and `--memory`. Throws UsageError.
[[nodiscard]] LoadOptions load_options_from(const Arguments& arguments);

/// A file, `-`, a built-in name, an apgcode, or RLE that ends with its `!`.
[[nodiscard]] Document load_named(const std::string& name, const LoadOptions& options);

/// Throws UsageError if several of the names are `-`.
void require_one_standard_input(std::span<const std::string> names);

/// A failure is reported, and does not stop the rest. Returns the highest exit status.
[[nodiscard]] int for_each_input(std::span<const std::string> names,
                                 const std::function<void(const std::string&)>& work);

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

  /// Another input, with the same options.
  [[nodiscard]] Input named(std::string name) const;

  /// The same input, in which a bare drawing is a board with dead edges.
  [[nodiscard]] Input keeping_rectangle() const;

  /// INPUT as typed, or `-`.
  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const std::optional<Soup>& soup() const { return soup_; }
  [[nodiscard]] bool is_hashsoup() const { return hashsoup_.has_value(); }
  [[nodiscard]] const LoadOptions& load_options() const { return options_; }

 private:
  std::optional<Soup> soup_;
  std::optional<Pattern> hashsoup_;
  bool is_empty_board_;
  std::string name_;
  LoadOptions options_;
};

}  // namespace vivace::cli
