#include "support/atomic_file.hpp"

#include <fmt/format.h>

#include <atomic>
#include <system_error>
#include <utility>
#include <vector>

#include "support/os/limits.hpp"
#include "support/text.hpp"
#include "vivace/error.hpp"

namespace vivace::detail::inline support {
namespace {

namespace fs = std::filesystem;
using Mode = os::OutputFile::Mode;

[[noreturn]] void fail(const fs::path& path, std::error_code code) {
  throw IoError("cannot write " + printable(path.string()), code);
}

/// The end of a chain of symbolic links. That file need not exist. Returns an empty path if the
/// chain passes through an open descriptor.
fs::path follow_links(fs::path path) {
  for (std::error_code ignored; !os::names_descriptor(path);) {
    if (!fs::is_symlink(path, ignored)) {
      return path;
    }
    path = path.parent_path() / fs::read_symlink(path);
  }
  return {};
}

/// The file to create or replace; empty if `path` must be written directly.
fs::path find_target(const fs::path& path) try {
  if (const std::string_view fault = os::fault_in_name(path); !fault.empty()) {
    throw IoError(fmt::format("cannot write {}, because {}", printable(path.string()), fault),
                  std::make_error_code(std::errc::invalid_argument));
  }
  if (os::is_device(path)) {
    os::require_writable(path);
    return {};
  }
  std::error_code error;
  const fs::file_status status = fs::status(path, error);  // A loop of links is caught here.
  if (fs::is_directory(status)) {
    fail(path, std::make_error_code(std::errc::is_a_directory));
  }
  if (!error) {
    os::require_writable(path);  // A rename would ignore that the file is read-only.
  } else if (error != std::errc::no_such_file_or_directory || !path.has_filename()) {
    fail(path, error);
  }
  return follow_links(path);
} catch (const std::system_error& error) {
  fail(path, error.code());
}

}  // namespace

AtomicFile::AtomicFile(fs::path path) : path_(std::move(path)), target_(find_target(path_)) {
  static std::atomic<unsigned> serial = 0;
  while (!file_) {
    try {
      if (target_.empty()) {
        file_.emplace(path_, Mode::append);
      } else {
        temporary_ =
            target_.parent_path() / fmt::format(".vivace-{}-{}.tmp", os::process_id(), serial++);
        file_.emplace(temporary_, Mode::create, target_);
      }
    } catch (const std::system_error& error) {
      if (error.code() != std::errc::file_exists || target_.empty()) {
        fail(path_, error.code());
      }
    }
  }
}

AtomicFile::~AtomicFile() {
  file_.reset();
  if (std::error_code ignored; !temporary_.empty()) {
    fs::remove(temporary_, ignored);
  }
}

void AtomicFile::check(const fs::path& path) {
  if (!find_target(path).empty()) {
    const AtomicFile trial(path);
  }
}

void AtomicFile::save(const std::filesystem::path& path, std::string_view bytes) {
  AtomicFile file(path);
  file.write(bytes);
  file.commit();
}

void AtomicFile::write(std::string_view bytes) try {
  file_->write(bytes);
} catch (const std::system_error& error) {
  fail(path_, error.code());
}

void AtomicFile::commit() {
  const bool replaces = !target_.empty();
  try {
    if (replaces) {
      file_->sync();
    }
    file_->close();
  } catch (const std::system_error& error) {
    fail(path_, error.code());
  }
  if (replaces && !os::replace_file(temporary_, target_)) {
    copy_over_target();
  } else {
    temporary_.clear();
  }
}

// Some files may be written but not replaced: one that is bind-mounted, another user's in a sticky
// folder, and on Windows one that another program has open.
void AtomicFile::copy_over_target() try {
  std::vector<char> piece(std::size_t{1} << 20U);
  os::InputFile source(temporary_);
  os::OutputFile target(target_, Mode::overwrite);
  for (std::optional<std::size_t> count; count != 0U;) {
    count = source.read(piece, std::chrono::seconds(1));
    target.write({piece.data(), count.value_or(0)});
  }
  target.sync();
} catch (const std::system_error& error) {
  throw IoError(fmt::format("cannot replace {}, so the result is in {}", printable(path_.string()),
                            printable(std::exchange(temporary_, {}).string())),
                error.code());
}

}  // namespace vivace::detail::inline support
