#include "support/os/process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <string>

#include "support/os/limits.hpp"
#include "support/os/posix/differences.hpp"

namespace vivace::detail::inline support::os {

int process_id() { return getpid(); }

void prepare_process() {
  // A write beyond `ulimit -f` then fails like any other, and the unfinished file is removed.
  std::signal(SIGXFSZ, SIG_IGN);
  // `ulimit -v` counts reserved addresses, and `--memory` does not.
  if (rlimit space{}; getrlimit(RLIMIT_AS, &space) == 0 && space.rlim_cur != RLIM_INFINITY) {
    make_malloc_frugal();
  }
}

void handle_interrupts(void (*handler)(int signal)) {
  struct sigaction action{};
  action.sa_handler = handler != nullptr ? handler : SIG_DFL;
  action.sa_flags = SA_RESTART;
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);

  // Under `nohup` the run should go on.
  struct sigaction hangup{};
  if (sigaction(SIGHUP, nullptr, &hangup) == 0 && hangup.sa_handler != SIG_IGN) {
    sigaction(SIGHUP, &action, nullptr);
  }
}

void end_by_signal(int signal) {
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

bool block_sigpipe(bool is_blocked) {
  sigset_t signals{};
  sigemptyset(&signals);
  sigaddset(&signals, SIGPIPE);
  sigset_t before{};
  pthread_sigmask(is_blocked ? SIG_BLOCK : SIG_UNBLOCK, &signals, &before);
  return sigismember(&before, SIGPIPE) == 1;
}

std::optional<TerminalSize> terminal_size(std::FILE* output) {
  winsize size{};
  if (ioctl(fileno(output), TIOCGWINSZ, &size) != 0) {
    return std::nullopt;
  }
  return TerminalSize{.columns = size.ws_col, .rows = size.ws_row};
}

bool reads_keyboard() { return isatty(STDIN_FILENO) != 0; }

std::string_view end_of_input_keys() { return "Ctrl-D"; }

bool open_with_default_program(const std::filesystem::path& path) {
  std::string program = opener_program();
  std::string name = path;
  const std::array<char*, 3> arguments{program.data(), name.data(), nullptr};
  pid_t child = 0;
  int status = 0;
  return posix_spawnp(&child, program.c_str(), nullptr, nullptr, arguments.data(), environ) == 0 &&
         waitpid(child, &status, 0) == child && status == 0;
}

void prepare_listener(std::uintptr_t socket) {
  const int yes = 1;
  setsockopt(static_cast<int>(socket), SOL_SOCKET, SO_REUSEADDR, &yes, sizeof(yes));
  fcntl(static_cast<int>(socket), F_SETFD, FD_CLOEXEC);
}

}  // namespace vivace::detail::inline support::os
