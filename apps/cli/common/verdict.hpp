// What `analyze` and `identify` share: each judges its inputs in turn, and prints a verdict.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "common/command.hpp"
#include "common/json.hpp"
#include "vivace/pattern.hpp"

namespace vivace::cli {

/// The same facts, for programs and for people. Empty values are left out.
struct Verdict {
  std::vector<std::pair<std::string, Json>> members{};
  std::vector<std::pair<std::string, std::string>> lines{};
  /// Each follows the lines if it has a row below its heading.
  std::vector<std::vector<std::vector<std::string>>> tables{};

  void member(std::string key, const std::string& value);
  void line(std::string label, const std::string& value, bool applies = true);

  /// The lines and the tables.
  [[nodiscard]] std::string text() const;
};

/// Those of an input, with further inputs and `--json`.
[[nodiscard]] Options verdict_options();

/// Why nothing was proved.
[[nodiscard]] std::string reason_text(const std::string& reason);

/// Judges each input, with a progress bar that counts up to `generations`, if that is not 0.
/// Returns the exit status.
[[nodiscard]] int print_verdicts(
    const Arguments& arguments, double generations,
    const std::function<Verdict(const Pattern&, const Control&)>& judge);

}  // namespace vivace::cli
