#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

#include "support/os/files.hpp"

namespace vivace::detail::inline support {

/// An output file that appears whole or not at all.
///
/// Bytes go to a temporary file beside the target, which `commit` renames. A replaced file keeps
/// its permissions, and a symbolic link keeps pointing at it. Devices, pipes and open descriptors
/// such as `/dev/stdout` cannot be replaced, so they are written directly. Every call throws
/// IoError.
class AtomicFile {
 public:
  explicit AtomicFile(std::filesystem::path path);
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;

  /// Without a `commit`, leaves the target as it was.
  ~AtomicFile();

  /// Throws what the constructor would, without opening a pipe or changing a file.
  static void check(const std::filesystem::path& path);

  /// Writes a whole file, and commits it.
  static void save(const std::filesystem::path& path, std::string_view bytes);

  /// Unbuffered.
  void write(std::string_view bytes);

  /// Syncs the bytes to the disk, and renames the temporary file to the target. If that fails, the
  /// bytes are copied into the target. If that fails too, they stay in the temporary file, which
  /// the error names.
  void commit();

  /// For other processes that write parts of the file. Empty when writing directly.
  [[nodiscard]] const std::filesystem::path& temporary() const { return temporary_; }

 private:
  void copy_over_target();

  std::filesystem::path path_;
  std::filesystem::path target_;     // Empty when writing directly.
  std::filesystem::path temporary_;  // Empty unless there is a file of ours to remove.
  std::optional<os::OutputFile> file_;
};

}  // namespace vivace::detail::inline support
