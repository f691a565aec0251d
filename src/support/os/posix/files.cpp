#include "support/os/files.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdio>
#include <utility>

#include "support/os/posix/differences.hpp"

namespace vivace::detail::inline support::os {
namespace {

namespace fs = std::filesystem;

int open_file(const fs::path& path, int flags, mode_t permissions = 0) {
  return checked(::open(path.c_str(), flags | O_CLOEXEC | O_NOCTTY, permissions));
}

int create_like(const fs::path& path, const fs::path& model) {
  struct stat old{};
  const bool has_model = ::stat(model.c_str(), &old) == 0;
  const mode_t permissions = has_model ? old.st_mode & 0777U : 0666U;
  const int descriptor = open_file(path, O_WRONLY | O_CREAT | O_EXCL, permissions);
  if (has_model) {
    // Either call may fail harmlessly: not every user may change an owner, nor every file system a
    // mode.
    [[maybe_unused]] const int owned = ::fchown(descriptor, old.st_uid, old.st_gid);
    ::fchmod(descriptor, permissions);
  }
  return descriptor;
}

}  // namespace

struct InputFile::State {
  fs::path path;
  /// It is -1 if a signal came while a named pipe was being opened. `read` then tries again.
  int descriptor = -1;

  bool open() {
    if (descriptor < 0) {
      descriptor = path == "-" ? ::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                               : ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
    }
    return !was_interrupted(descriptor) && checked(descriptor) >= 0;
  }
};

InputFile::InputFile(const fs::path& path) : state_(std::make_unique<State>(State{path})) {
  state_->open();
}

InputFile::~InputFile() { ::close(state_->descriptor); }

std::optional<std::size_t> InputFile::read(std::span<char> buffer, std::chrono::milliseconds wait) {
  if (!state_->open()) {
    return std::nullopt;
  }
  pollfd wanted{.fd = state_->descriptor, .events = POLLIN, .revents = 0};
  const int ready = ::poll(&wanted, 1, static_cast<int>(wait.count()));
  if (was_interrupted(ready) || checked(ready) == 0) {
    return std::nullopt;
  }
  const ssize_t count = ::read(state_->descriptor, buffer.data(), buffer.size());
  return was_interrupted(count) ? std::nullopt : std::optional<std::size_t>(checked(count));
}

OutputFile::OutputFile(const fs::path& path, Mode mode, const fs::path& model) {
  if (mode == Mode::create) {
    handle_ = create_like(path, model);
  } else if (mode == Mode::create_private) {
    handle_ = open_file(path, O_WRONLY | O_CREAT | O_EXCL, 0600);
  } else {
    handle_ = open_file(path, O_WRONLY | (mode == Mode::append ? O_APPEND : O_TRUNC));
  }
}

OutputFile::~OutputFile() {
  if (handle_ != closed) {
    ::close(static_cast<int>(handle_));
  }
}

// NOLINTBEGIN(readability-make-member-function-const): they change the file.
void OutputFile::write(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(static_cast<int>(handle_), bytes.data(), bytes.size());
    if (!was_interrupted(written)) {
      bytes.remove_prefix(checked(written));
    }
  }
}

void OutputFile::sync() { checked(flush_to_disk(static_cast<int>(handle_))); }
// NOLINTEND(readability-make-member-function-const)

void OutputFile::close() { checked(::close(static_cast<int>(std::exchange(handle_, closed)))); }

bool is_device(const fs::path& path) {
  std::error_code ignored;
  return fs::is_other(path, ignored);
}

bool names_descriptor(const fs::path& path) {
  std::error_code ignored;
  const fs::path folder = fs::canonical(path.parent_path(), ignored);
  return folder == "/dev/fd" ||
         (folder.native().starts_with("/proc/") && fs::is_symlink(path, ignored));
}

bool is_standard_output(const fs::path& path) {
  struct stat named{};
  struct stat output{};
  return ::stat(path.c_str(), &named) == 0 && ::fstat(STDOUT_FILENO, &output) == 0 &&
         named.st_dev == output.st_dev && named.st_ino == output.st_ino;
}

std::string_view fault_in_name(const fs::path& /*path*/) { return {}; }

void require_writable(const fs::path& path) { checked(::access(path.c_str(), W_OK)); }

bool replace_file(const fs::path& from, const fs::path& to) {
  return std::rename(from.c_str(), to.c_str()) == 0;
}

char folder_separator() { return ':'; }

}  // namespace vivace::detail::inline support::os
