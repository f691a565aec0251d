#pragma once

#include "common/command.hpp"

namespace vivace::cli {

/// It is defined in `play/`, or else in `absent/`.
int play_in_terminal(const Arguments& arguments);

}  // namespace vivace::cli
