// Each command is defined in the file of its name, and listed in commands.cpp.
#pragma once

#include "common/command.hpp"

namespace vivace::cli {

Command step_command();
Command check_command();
Command run_command();
Command convert_command();
Command combine_command();
Command find_command();
Command replace_command();
Command components_command();
Command analyze_command();
Command identify_command();
Command reverse_command();
Command search_command();
Command play_command();
Command view_command();
Command render_command();
Command census_command();
Command patterns_command();

CommandTable vivace_commands();

}  // namespace vivace::cli
