#pragma once

#include <map>
#include <string_view>

#include "common/command.hpp"

namespace vivace::mpi {

// Every rank runs the command. Only the leader's exit status counts.

[[nodiscard]] cli::Command run_command();
[[nodiscard]] cli::Command census_command();

/// `options`, with the help of `--threads`, `--memory` and those in `helps` replaced.
[[nodiscard]] cli::Options reworded(cli::Options options,
                                    std::map<std::string_view, std::string_view> helps = {});

/// As `cli::catch_interrupts`, and SIGUSR1 counts as SIGTERM: launchers pass it on to the ranks
/// without killing them soon after.
void catch_stop_requests();

/// Makes this rank behave as if it had caught `signal`, which another did. 0 is no signal.
void adopt_signal(int signal);

}  // namespace vivace::mpi
