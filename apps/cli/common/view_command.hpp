// The options of `view`, which `vivace` shares with the server that it runs.
#pragma once

#include "common/input.hpp"
#include "common/run_options.hpp"

namespace vivace::cli {

inline constexpr Option no_open_option{"--no-open", "", "Only print the URL, and open no browser."};
inline constexpr Option port_option{"--port", "N", "Listen on this port (default: any free one)."};

inline Command view_command_for(int (*run)(const Arguments&)) {
  return {.name = "view",
          .summary = "Watch and edit a pattern in the browser.",
          .examples = R"(  vivace view gosper-gun
  vivace view --soup 400x250 --edges wrap
  vivace view --no-open --port 8080

With no INPUT the board is empty. Press ? in the page for help, and Ctrl-C here to end.)",
          .options = join({Input::options(), {no_open_option, port_option}, engine_options()}),
          .run = run};
}

}  // namespace vivace::cli
