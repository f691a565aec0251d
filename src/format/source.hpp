// Where the bytes of an input come from.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "support/task.hpp"

namespace vivace::detail::format {

struct ByteSource {
  /// Puts bytes in a buffer, and returns how many: 0 only at the end.
  std::function<std::size_t(std::span<char> buffer)> read;
  /// The bytes taken so far before decompression, or -1 where that is not known.
  std::function<std::int64_t()> stored_bytes = [] { return -1; };
};

/// A file or pipe, gzipped or not, or standard input for `-`. It gives bytes as they come, and
/// polls `task` while it waits for them. `task` must outlive the source. `name` is for messages.
ByteSource prompt_source(const std::filesystem::path& path, const std::string& name, Task& task);

/// The same, but it fills each buffer except the last.
ByteSource file_source(const std::filesystem::path& path, const std::string& name, Task& task);

/// The same for a file's bytes, which must outlive the source.
ByteSource memory_source(std::string_view bytes, Task& task);

/// `text` must outlive the source.
ByteSource text_source(std::string_view text);

}  // namespace vivace::detail::format
