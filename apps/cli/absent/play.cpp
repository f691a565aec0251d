// Stands in for `vivace play` when VIVACE_BUILD_PLAY is off.
#include "commands/play.hpp"

#include "vivace/error.hpp"

namespace vivace::cli {

int play_in_terminal(const Arguments& /*arguments*/) {
  throw InputError(
      "this build has no editor for the terminal, which needs ncurses; use 'vivace view'");
}

}  // namespace vivace::cli
