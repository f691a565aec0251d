#pragma once

#include <absl/functional/function_ref.h>

#include <array>
#include <charconv>
#include <concepts>
#include <cstddef>
#include <filesystem>
#include <functional>
#include <iosfwd>
#include <string>
#include <string_view>
#include <utility>

#include "support/atomic_file.hpp"
#include "support/task.hpp"

namespace vivace::detail::format {

/// Takes the next piece of an output. A sink into a file or a stream throws IoError.
using ByteSink = std::function<void(std::string_view bytes)>;

ByteSink sink_into(AtomicFile& file);
ByteSink sink_into(std::ostream& stream);

/// Gathers small pieces of text into large writes.
class Output {
 public:
  void put(char byte) {
    if (size_ == buffer_.size()) {
      flush();
    }
    buffer_[size_++] = byte;
  }

  void put(std::string_view text) {
    for (const char byte : text) {
      put(byte);
    }
  }

  void put_number(std::integral auto number) {
    std::array<char, 20> digits{};
    put({digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr});
  }

  /// As `put`, but quicker for more than a few bytes.
  void put_block(std::string_view bytes) {
    while (!bytes.empty()) {
      if (size_ == buffer_.size()) {
        flush();
      }
      const std::size_t count = bytes.copy(buffer_.data() + size_, buffer_.size() - size_);
      size_ += count;
      bytes.remove_prefix(count);
    }
  }

  void flush() {
    if (task != nullptr) {
      task->poll();
    }
    sink_({buffer_.data(), size_});
    size_ = 0;
  }

  /// Sends all that `produce` puts to `sink`.
  static void pump(absl::FunctionRef<void(Output&)> produce, ByteSink sink) {
    Output output(std::move(sink));
    produce(output);
    output.flush();
  }

  /// If there is one, it is polled before each write.
  Task* task = nullptr;

 private:
  static constexpr std::size_t buffer_bytes = std::size_t{64} << 10U;  // What a pipe holds.

  explicit Output(ByteSink sink) : sink_(std::move(sink)), buffer_(buffer_bytes, '\0') {}

  ByteSink sink_;
  std::string buffer_;
  std::size_t size_ = 0;
};

using Producer = absl::FunctionRef<void(Output& output)>;

/// Whether the name ends in `.gz`, in any letter case.
bool is_gzip_name(const std::filesystem::path& path);

/// Replaces a file atomically, gzipped if its name says so. Throws IoError.
void write_file(const std::filesystem::path& path, Producer produce);

/// Flushes the stream. Throws IoError.
void write_stream(std::ostream& stream, Producer produce);

}  // namespace vivace::detail::format
