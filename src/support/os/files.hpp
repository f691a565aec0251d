// Files, as each system opens, reads and replaces them. Calls throw std::system_error.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

namespace vivace::detail::inline support::os {

/// A file, a pipe or a device that is open for reading.
class InputFile {
 public:
  /// `-` is standard input.
  explicit InputFile(const std::filesystem::path& path);
  InputFile(const InputFile&) = delete;
  InputFile& operator=(const InputFile&) = delete;
  ~InputFile();

  /// The number of bytes that were read, which is 0 only at the end. It gives nothing if no byte
  /// came within `wait`, or if a signal came first. It may then be called again.
  [[nodiscard]] std::optional<std::size_t> read(std::span<char> buffer,
                                                std::chrono::milliseconds wait);

 private:
  struct State;

  std::unique_ptr<State> state_;
};

/// A file, a pipe or a device that is open for writing. Nothing is buffered.
class OutputFile {
 public:
  enum class Mode : std::uint8_t {
    append,          ///< It must exist.
    overwrite,       ///< It must exist, and is emptied.
    create,          ///< It must not exist.
    create_private,  ///< The same, in the folder for temporary files. No other user can read it.
  };

  /// With Mode::create, the new file takes the permissions of `model`, if that exists.
  OutputFile(const std::filesystem::path& path, Mode mode, const std::filesystem::path& model = {});
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  void write(std::string_view bytes);

  /// Waits until the bytes are on the disk.
  void sync();

  /// Unlike the destructor, this reports a write that failed late.
  void close();

 private:
  static constexpr std::intptr_t closed = -1;

  std::intptr_t handle_ = closed;
};

/// Whether `path` names a device or a pipe, such as `/dev/null` or `NUL`.
[[nodiscard]] bool is_device(const std::filesystem::path& path);

/// Whether `path` itself stands for a file that a process has open, as `/dev/fd/1` does.
[[nodiscard]] bool names_descriptor(const std::filesystem::path& path);

[[nodiscard]] bool is_standard_output(const std::filesystem::path& path);

/// Why the system cannot give a file that name, as a clause. It is empty if the system can.
[[nodiscard]] std::string_view fault_in_name(const std::filesystem::path& path);

/// Throws if the file, which exists, is read-only.
void require_writable(const std::filesystem::path& path);

/// Renames a file over another in one step. Returns false, and changes nothing, if it cannot.
[[nodiscard]] bool replace_file(const std::filesystem::path& from, const std::filesystem::path& to);

/// What separates the folders of a list in an environment variable.
[[nodiscard]] char folder_separator();

/// Where the rules that come with Golly are, if Golly is installed in the usual place.
[[nodiscard]] std::filesystem::path golly_rules_folder();

}  // namespace vivace::detail::inline support::os
