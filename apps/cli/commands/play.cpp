#include "commands/play.hpp"

#include "commands/commands.hpp"
#include "common/input.hpp"
#include "common/run_options.hpp"

namespace vivace::cli {

Command play_command() {
  return {.name = "play",
          .summary = "Watch and edit a pattern in the terminal.",
          .examples = R"(  vivace play gosper-gun
  vivace play --soup 150x80 --edges wrap
  vivace play --rule B36/S23

With no INPUT the board is empty. Press ? for the keys, and q to quit.)",
          .options = join({Input::options(), engine_options()}),
          .run = play_in_terminal};
}

}  // namespace vivace::cli
