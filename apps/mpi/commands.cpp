#include "commands.hpp"

#include <csignal>

#include "common/interrupt.hpp"

namespace vivace::mpi {

cli::Options reworded(cli::Options options, std::map<std::string_view, std::string_view> helps) {
  helps.emplace("--threads",
                "Use at most N threads in each rank (default: its share of the cores).");
  helps.emplace("--memory",
                "Use at most this much in each rank (default: its share of half the memory).");
  for (cli::Option& option : options) {
    if (const auto found = helps.find(option.name); found != helps.end()) {
      option.help = found->second;
    }
  }
  return options;
}

void catch_stop_requests() {
  cli::catch_interrupts();
  std::signal(SIGUSR1, [](int /*signal*/) { std::raise(SIGTERM); });
}

void adopt_signal(int signal) {
  if (signal != 0 && cli::caught_signal() == 0) {
    std::raise(signal);
  }
}

}  // namespace vivace::mpi
