#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>

#include "common/command.hpp"
#include "common/job.hpp"
#include "vivace/input.hpp"

namespace vivace::cli {

inline constexpr Option input_argument{
    "INPUT", "",
    "Read a file, - for standard input, a built-in name, an apgcode, RLE or a matrix."};
inline constexpr Option soup_option{"--soup", "WxH", "Start from random cells instead of INPUT."};
inline constexpr Option hashsoup_option{"--hashsoup", "NAME",
                                        "Start from apgsearch's soup of this name instead."};
inline constexpr Option symmetry_option{
    "--symmetry", "S", "Give apgsearch's soups this symmetry, such as D2_+1 (default: C1)."};
inline constexpr Option rule_option{
    "--rule", "R", "Replace the rule, as in B36/S23, 345/2/4 or WireWorld:T64,64.", "-r"};
inline constexpr Option alive_option{
    "--alive", "CHARS",
    "Say which symbols of a board are alive. For a picture, say dark or light."};
inline constexpr Option read_as_option{"--read-as", "board|plaintext|coordinates|sized-coordinates",
                                       "Say how to read a text that could be read in two ways."};

/// `--rule`, `--edges`, `--alive`, `--read-as` and `--rules`.
[[nodiscard]] Options load_options();

/// Reads those options and `--memory`. Throws UsageError.
[[nodiscard]] LoadOptions load_options_from(const Arguments& arguments);

/// Tells the user if the input is `-` and the command is about to wait for the keyboard.
void announce_keyboard(const std::string& name);

/// Throws UsageError if several of the names are `-`.
void require_one_standard_input(std::span<const std::string> names);

/// Calls `work` for each name, until the job stops. A failure is reported, and does not stop the
/// rest. `work` returns an exit status, and the highest is returned.
[[nodiscard]] int for_each_input(std::span<const std::string> names, const Job& job,
                                 const std::function<int(const std::string&)>& work);

/// Where the pattern comes from (a file, `-`, a built-in name or a soup), and its rule and edges.
class Input {
 public:
  enum class Default : std::uint8_t { none, standard_input, empty_board };

  [[nodiscard]] static Options options();

  /// Whether the arguments give neither an INPUT nor a soup.
  [[nodiscard]] static bool is_missing(const Arguments& arguments);

  /// Checks the options, and reads nothing yet. Throws UsageError.
  Input(const Arguments& arguments, Default fallback);

  [[nodiscard]] Document load(const Control& control = {}) const;

  /// A needle or a replacement for this input, whose rule is `rule`.
  [[nodiscard]] Pattern load_operand(const std::string& name, const Rule& rule,
                                     const Control& control) const;

  /// Another input, with the same options.
  [[nodiscard]] Input named(std::string name) const;

  /// The same input, in which a bare drawing is a board with dead edges.
  [[nodiscard]] Input keeping_rectangle() const;

  /// INPUT as typed, or `-` if none was given.
  [[nodiscard]] std::string name() const {
    return is_soup() ? "-" : std::get<std::string>(source_);
  }
  [[nodiscard]] const PatternSource& source() const { return source_; }
  [[nodiscard]] bool is_soup() const { return !std::holds_alternative<std::string>(source_); }
  [[nodiscard]] const LoadOptions& load_options() const { return options_; }

 private:
  PatternSource source_;
  LoadOptions options_;
  bool is_empty_board_ = false;
};

}  // namespace vivace::cli
