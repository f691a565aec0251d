#include "commands/commands.hpp"

namespace vivace::cli {

CommandTable vivace_commands() {
  return {.name = "vivace",
          .summary = "Vivace computes Conway's Game of Life, exactly and fast.",
          .examples = R"(  echo '[[0,1,0],[0,0,1],[1,1,1],[0,0,0]]' | vivace step
  vivace run acorn -g 5206
  vivace run --soup 4096x4096 --seed 1 --edges wrap -g 1000 -o ash.rle
  vivace run --help)",
          .commands = {
              step_command(),
              check_command(),
              run_command(),
              convert_command(),
              combine_command(),
              find_command(),
              replace_command(),
              components_command(),
              analyze_command(),
              identify_command(),
              reverse_command(),
              search_command(),
              render_command(),
              view_command(),
              play_command(),
              census_command(),
              patterns_command(),
          }};
}

}  // namespace vivace::cli
