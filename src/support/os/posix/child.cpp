// The child runs in a process group whose leader is a shell. That shell waits for the end of a pipe
// that only this process holds open, and then kills the group. So even SIGKILL leaves no orphan.
#include "support/os/child.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <system_error>
#include <thread>
#include <utility>
#include <vector>

#include "support/os/posix/differences.hpp"

namespace vivace::detail::inline support::os {
namespace {

class Descriptor {
 public:
  Descriptor() = default;
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() { close(); }

  /// Takes the descriptor over. It is moved above the standard streams, in case one is closed.
  void take(int number) {
    const int raised = ::fcntl(checked(number), F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    ::close(number);
    number_ = checked(raised);
  }

  void close() {
    if (number_ >= 0) {
      ::close(std::exchange(number_, -1));
    }
  }

  /// -1 if it is closed.
  [[nodiscard]] int number() const { return number_; }

 private:
  int number_ = -1;
};

struct Pipe {
  Descriptor reader;
  Descriptor writer;

  Pipe() {
    std::array<int, 2> ends{};
    checked(::pipe(ends.data()));
    reader.take(ends[0]);
    writer.take(ends[1]);
  }
};

/// `streams` become the standard streams. A `group` of 0 makes a new group.
pid_t spawn(std::vector<std::string> command, const std::array<int, 3>& streams, pid_t group) {
  std::vector<char*> arguments(command.size() + 1);
  for (std::size_t index = 0; index < command.size(); ++index) {
    arguments[index] = command[index].data();
  }
  posix_spawn_file_actions_t actions{};
  posix_spawn_file_actions_init(&actions);
  for (int stream = 0; stream < 3; ++stream) {
    posix_spawn_file_actions_adddup2(&actions, streams[stream], stream);
  }
  // A signal that is ignored or blocked here would stay so in the child.
  sigset_t none{};
  sigemptyset(&none);
  sigset_t ignored = none;
  sigaddset(&ignored, SIGPIPE);
  sigaddset(&ignored, SIGXFSZ);
  posix_spawnattr_t attributes{};
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setsigdefault(&attributes, &ignored);
  posix_spawnattr_setpgroup(&attributes, group);
  posix_spawnattr_setflags(&attributes,
                           POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
  pid_t child = 0;
  const int error =
      posix_spawnp(&child, arguments[0], &actions, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) {
    throw std::system_error(error, std::generic_category());
  }
  return child;
}

void kill_and_reap(pid_t process) {
  if (process > 0) {
    ::kill(process, SIGKILL);
    while (was_interrupted(::waitpid(process, nullptr, 0))) {
    }
  }
}

/// Appends what the pipe holds now, and closes it at its end.
void drain(Descriptor& pipe, std::string& text) {
  // A pipe holds at most 1 MiB, so this gets all that a program left there when it ended.
  constexpr int most_reads = 64;
  std::array<char, 1U << 14U> piece{};
  pollfd wanted{.fd = pipe.number(), .events = POLLIN, .revents = 0};
  for (int reads = 0; reads < most_reads && ::poll(&wanted, 1, 0) > 0; ++reads) {
    const ssize_t count = ::read(pipe.number(), piece.data(), piece.size());
    if (count == 0) {
      pipe.close();
      return;
    }
    text.append(piece.data(), was_interrupted(count) ? 0 : checked(count));
  }
}

std::string ending_of(int status) {
  if (WIFSIGNALED(status)) {
    return "signal " + std::to_string(WTERMSIG(status)) + ", " + ::strsignal(WTERMSIG(status));
  }
  return WEXITSTATUS(status) == 0 ? "" : "exit status " + std::to_string(WEXITSTATUS(status));
}

}  // namespace

struct Child::State {
  Pipe to_leader;
  Pipe output;
  Pipe errors;
  /// Each is 0 unless it is yet to be reaped, so a number that has been reused is never signalled.
  pid_t leader = 0;
  pid_t child = 0;

  ~State() {
    if (leader > 0) {
      ::kill(-leader, SIGKILL);
    }
    kill_and_reap(child);
    kill_and_reap(leader);
  }
};

Child::Child(std::span<const std::string> command, const std::filesystem::path& input,
             std::size_t memory_bytes)
    : state_(std::make_unique<State>()) {
  Descriptor nowhere;
  nowhere.take(::open("/dev/null", O_WRONLY | O_CLOEXEC));
  state_->leader =
      spawn({"/bin/sh", "-c", "read line; kill -s KILL 0"},
            {state_->to_leader.reader.number(), nowhere.number(), nowhere.number()}, 0);
  Descriptor file;
  file.take(::open(input.c_str(), O_RDONLY | O_CLOEXEC));
  state_->child =
      spawn({command.begin(), command.end()},
            {file.number(), state_->output.writer.number(), state_->errors.writer.number()},
            state_->leader);
  limit_child(state_->child, memory_bytes);
  state_->output.writer.close();
  state_->errors.writer.close();
}

Child::~Child() = default;

std::optional<std::string> Child::wait(std::chrono::milliseconds time, std::string& output,
                                       std::string& errors) {
  std::array<pollfd, 2> pipes{
      {{state_->output.reader.number(), POLLIN, 0}, {state_->errors.reader.number(), POLLIN, 0}}};
  if (pipes[0].fd < 0 && pipes[1].fd < 0) {
    // A program's pipes close a moment before it can be reaped.
    std::this_thread::sleep_for(std::chrono::microseconds(100));
  } else {
    ::poll(pipes.data(), pipes.size(), static_cast<int>(time.count()));
  }
  int status = 0;
  const pid_t child = std::exchange(state_->child, 0);
  const bool has_ended = checked(::waitpid(child, &status, WNOHANG)) != 0;
  state_->child = has_ended ? 0 : child;
  drain(state_->output.reader, output);
  drain(state_->errors.reader, errors);
  return has_ended ? std::optional(ending_of(status)) : std::nullopt;
}

std::filesystem::path make_private_folder() {
  std::string name = absolute(std::filesystem::temp_directory_path()) / "vivace-XXXXXX";
  checked(::mkdtemp(name.data()) == nullptr ? -1 : 0);
  return name;
}

const char* python_program() { return "python3"; }

}  // namespace vivace::detail::inline support::os
