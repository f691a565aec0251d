#include "support/atomic_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <utility>

#include "support/text.hpp"
#include "vivace/error.hpp"

namespace vivace::detail::inline support {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail(const fs::path& path, int code = errno) {
  throw IoError("cannot write " + printable(path.native()), {code, std::generic_category()});
}

/// The end of a chain of symbolic links. That file need not exist. Returns an empty path if the
/// chain passes through /proc, whose links stand for open descriptors.
fs::path follow_links(fs::path path) {
  std::error_code error;
  while (true) {
    const fs::path next = fs::read_symlink(path, error);
    if (error) {
      return path;
    }
    if (fs::canonical(path.parent_path(), error).native().starts_with("/proc/")) {
      return {};
    }
    path = path.parent_path() / next;
  }
}

/// The file to create or replace; empty if `path` must be written directly.
fs::path find_target(const fs::path& path) {
  struct stat status{};
  if (::stat(path.c_str(), &status) != 0) {  // A loop of links is caught here.
    if (errno != ENOENT || !path.has_filename()) {
      fail(path);
    }
    return follow_links(path);
  }
  if (S_ISDIR(status.st_mode)) {
    fail(path, EISDIR);
  }
  // A rename would ignore that the file is read-only.
  if (::access(path.c_str(), W_OK) != 0) {
    fail(path);
  }
  return S_ISREG(status.st_mode) ? follow_links(path) : fs::path();
}

}  // namespace

AtomicFile::AtomicFile(fs::path path) : path_(std::move(path)), target_(find_target(path_)) {
  if (target_.empty()) {
    descriptor_ = ::open(path_.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC | O_NOCTTY);
  } else {
    create_temporary();
  }
  if (descriptor_ < 0) {
    fail(path_);
  }
}

AtomicFile::~AtomicFile() {
  if (descriptor_ >= 0) {
    ::close(descriptor_);
  }
  if (!temporary_.empty()) {
    ::unlink(temporary_.c_str());
  }
}

void AtomicFile::create_temporary() {
  static std::atomic<unsigned> serial = 0;
  struct stat old{};
  const bool replacing = ::stat(target_.c_str(), &old) == 0;
  const mode_t mode = replacing ? old.st_mode & 0777U : 0666U;
  while (descriptor_ < 0) {
    temporary_ = target_.parent_path() / fmt::format(".vivace-{}-{}.tmp", ::getpid(), serial++);
    descriptor_ = ::open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    if (descriptor_ < 0 && errno != EEXIST) {
      fail(path_);
    }
  }
  if (replacing) {
    // Either call may fail harmlessly: not every user may change an owner, nor every file system a
    // mode.
    [[maybe_unused]] const int owned = ::fchown(descriptor_, old.st_uid, old.st_gid);
    ::fchmod(descriptor_, mode);
  }
}

void AtomicFile::check(const fs::path& path) {
  if (!find_target(path).empty()) {
    const AtomicFile trial(path);
  }
}

void AtomicFile::write(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
    if (written >= 0) {
      bytes.remove_prefix(static_cast<std::size_t>(written));
    } else if (errno != EINTR) {
      fail(path_);
    }
  }
}

void AtomicFile::commit() {
  const bool replaces = !target_.empty();
  if ((replaces && ::fsync(descriptor_) != 0) || ::close(std::exchange(descriptor_, -1)) != 0) {
    fail(path_);
  }
  if (replaces && ::rename(temporary_.c_str(), target_.c_str()) != 0) {
    copy_over_target();
  } else {
    temporary_.clear();
  }
}

// A bind-mounted file, or another user's in a sticky folder, may be written but not replaced.
void AtomicFile::copy_over_target() {
  const int target = ::open(target_.c_str(), O_WRONLY | O_TRUNC | O_CLOEXEC);
  const int source = target < 0 ? -1 : ::open(temporary_.c_str(), O_RDONLY | O_CLOEXEC);
  ssize_t sent = source < 0 ? -1 : 1;
  while (sent > 0) {
    sent = TEMP_FAILURE_RETRY(::sendfile(target, source, nullptr, std::size_t{1} << 30U));
  }
  const int code = sent == 0 && ::fsync(target) == 0 ? 0 : errno;
  ::close(source);
  ::close(target);
  if (code != 0) {
    throw IoError(
        fmt::format("cannot replace {}, so the result is in {}", printable(path_.native()),
                    printable(std::exchange(temporary_, {}).native())),
        {code, std::generic_category()});
  }
}

}  // namespace vivace::detail::inline support
