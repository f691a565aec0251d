// What `analyze` and `identify` share: each classifies its inputs in turn, and prints the answers.
#pragma once

#include <functional>
#include <string>

#include "common/command.hpp"
#include "common/progress_bar.hpp"
#include "vivace/detail/front_end.hpp"

namespace vivace::cli {

inline constexpr Option places_option{"--places", "", "Also list where each object lies."};

inline constexpr Option more_inputs_argument{
    .name = "MORE",
    .help = "Give further inputs. One that fails does not stop the rest.",
    .repeats = true};

/// What was found out about one input.
struct Classification {
  Report report;
  std::string json;
  std::string reason;
};

/// `file` is the input's name if there are several inputs, and is otherwise empty.
using Classify =
    std::function<Classification(const Pattern&, const std::string& file, const Control&)>;

/// The options of an input, with further inputs, `--places`, `--json` and `--time-limit`.
[[nodiscard]] Options classifying_options();

/// Returns the exit status.
[[nodiscard]] int classify_inputs(const Arguments& arguments, const ProgressStyle& progress,
                                  const Classify& classify);

}  // namespace vivace::cli
