#include "commands/view.hpp"

#include "commands/commands.hpp"
#include "common/input.hpp"
#include "common/run_options.hpp"

namespace vivace::cli {

Command view_command() {
  return {.name = "view",
          .summary = "Watch and edit a pattern in the browser.",
          .examples = R"(  vivace view gosper-gun
  vivace view --soup 400x250 --edges wrap
  vivace view --no-open --port 8080

With no INPUT the board is empty. Press ? in the page for help, and Ctrl-C here to end.)",
          .options = join({Input::options(), {no_open_option, port_option}, engine_options()}),
          .run = view_in_browser};
}

}  // namespace vivace::cli
