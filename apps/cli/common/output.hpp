#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

#include "common/command.hpp"
#include "common/terminal.hpp"
#include "vivace/io.hpp"

namespace vivace::cli {

inline constexpr Option output_option{
    "--output", "FILE", "Write the result to this file, or to standard output for -.", "-o"};
inline constexpr Option format_option{
    "--format", "F", "Write this format, such as rle (default: by the extension, or the input's)."};
inline constexpr Option json_option{"--json", "", "Print one JSON object instead of text."};

[[nodiscard]] bool is_matrix(Format format);

[[nodiscard]] bool is_same_file(const std::filesystem::path& first,
                                const std::filesystem::path& second);

/// Where the resulting pattern goes, if anywhere, and in which format.
class Output {
 public:
  /// Where it goes without `-o`.
  enum class Default : std::uint8_t { none, standard_output, standard_output_unless_json };

  [[nodiscard]] static Options options();

  /// Throws now, before any work, if the format is unknown or the file cannot be written.
  Output(const Arguments& arguments, Default fallback);

  /// The same with `path` in place of `-o`.
  Output(const Arguments& arguments, std::optional<std::string> path);

  [[nodiscard]] bool is_standard_output() const { return path_ == "-"; }
  [[nodiscard]] bool is_file() const { return path_ && !is_standard_output(); }
  [[nodiscard]] const std::optional<std::string>& path() const { return path_; }
  [[nodiscard]] std::optional<Format> format() const { return format_; }

  /// Where a report can go without being mixed into the pattern.
  [[nodiscard]] Stream report_stream() const {
    return is_standard_output() ? Stream::error : Stream::output;
  }

  /// Whether a format was named that does not record the generation.
  [[nodiscard]] bool loses_generation() const;

  /// Throws now what `write` would after a run, if the format cannot hold the input's cells.
  void check(const Document& input) const;

  /// Keeps to `input_form` unless another format was asked for. A result that must be saved
  /// even after a stop is written without a `control`.
  void write(const Pattern& pattern, const Form& input_form, const Control& control = {}) const;

 private:
  [[nodiscard]] Form form_for(const Form& input_form) const;

  std::optional<std::string> path_;
  std::optional<Format> format_;
  bool is_format_asked_;  // By --format, rather than by an extension.
  std::size_t memory_bytes_;
};

}  // namespace vivace::cli
