#include "format/source.hpp"

#include <zlib.h>

#include <cstring>
#include <memory>
#include <new>
#include <system_error>
#include <utility>
#include <vector>

#include "support/os/files.hpp"
#include "vivace/error.hpp"

namespace vivace::detail::format {
namespace {

class FileReader {
 public:
  FileReader(const std::filesystem::path& path, const std::string& name, Task& task) try
      : name_(name), task_(task), file_(path) {
  } catch (const std::system_error& error) {
    throw IoError("cannot read " + name, error.code());
  }

  std::size_t read(std::span<char> buffer) {
    // A silent pipe must not keep the job from stopping.
    while (true) {
      task_.poll();
      try {
        if (const std::optional<std::size_t> count = file_.read(buffer, Task::report_interval)) {
          return *count;
        }
      } catch (const std::system_error& error) {
        throw IoError("cannot read " + name_, error.code());
      }
    }
  }

 private:
  std::string name_;
  Task& task_;
  os::InputFile file_;
};

/// Decompresses a source if it is gzipped. zlib's own `gzread` is not used: it loses bytes at a
/// signal, waits for a full buffer, and cannot count the bytes that came from a pipe.
class Unzipper {
 public:
  explicit Unzipper(ByteSource source) : source_(std::move(source)) {}
  Unzipper(const Unzipper&) = delete;
  Unzipper& operator=(const Unzipper&) = delete;
  ~Unzipper() { inflateEnd(&stream_); }

  std::size_t read(std::span<char> buffer) {
    if (stored_bytes_ == 0 && begins_member()) {
      constexpr int gzip_window = 16 + MAX_WBITS;
      if (inflateInit2(&stream_, gzip_window) != Z_OK) {
        throw std::bad_alloc();
      }
      is_gzip_ = true;
    }
    if (is_gzip_) {
      return inflated(buffer);
    }
    if (stream_.avail_in == 0) {
      return read_stored(buffer.data(), buffer.size());
    }
    const auto count = static_cast<uInt>(std::min<std::size_t>(buffer.size(), stream_.avail_in));
    std::memcpy(buffer.data(), stream_.next_in, count);
    stream_.next_in += count;
    stream_.avail_in -= count;
    return count;
  }

  [[nodiscard]] std::int64_t stored_bytes() const { return stored_bytes_ - stream_.avail_in; }

 private:
  std::size_t read_stored(void* bytes, std::size_t most) {
    const std::size_t count = has_ended_ ? 0 : source_.read({static_cast<char*>(bytes), most});
    has_ended_ = count == 0;
    stored_bytes_ += static_cast<std::int64_t>(count);
    return count;
  }

  /// Reads more of the source. At most one unused byte may be left from the last read. Returns
  /// false at the end.
  bool fetch() {
    const uInt kept = stream_.avail_in;
    stored_[0] = kept == 0 ? 0 : stream_.next_in[0];
    stream_.next_in = stored_.data();
    stream_.avail_in +=
        static_cast<uInt>(read_stored(stored_.data() + kept, stored_.size() - kept));
    return stream_.avail_in > kept;
  }

  bool begins_member() {
    return (stream_.avail_in > 0 || fetch()) && stream_.next_in[0] == 0x1f &&
           (stream_.avail_in > 1 || fetch()) && stream_.next_in[1] == 0x8b;
  }

  std::size_t inflated(std::span<char> buffer) {
    stream_.next_out = reinterpret_cast<Bytef*>(buffer.data());
    stream_.avail_out = static_cast<uInt>(buffer.size());
    while (stream_.avail_out == buffer.size()) {
      // Several gzip files may be concatenated. Anything else after one is ignored, as gzip does.
      if (status_ == Z_STREAM_END && (!begins_member() || inflateReset(&stream_) != Z_OK)) {
        break;
      }
      status_ = inflate(&stream_, Z_NO_FLUSH);
      if (status_ == Z_MEM_ERROR) {
        throw std::bad_alloc();
      }
      if (status_ == Z_BUF_ERROR && !fetch()) {
        throw InputError("the gzip data is truncated");
      }
      if (status_ != Z_OK && status_ != Z_STREAM_END && status_ != Z_BUF_ERROR) {
        throw InputError("the gzip data is damaged");
      }
    }
    return buffer.size() - stream_.avail_out;
  }

  ByteSource source_;
  std::vector<Bytef> stored_ = std::vector<Bytef>(std::size_t{16} << 10U);
  z_stream stream_{};  // Its input is the stored bytes in hand, gzipped or not.
  int status_ = Z_OK;
  std::int64_t stored_bytes_ = 0;
  bool is_gzip_ = false;
  bool has_ended_ = false;
};

ByteSource unzipped(ByteSource source) {
  const auto unzipper = std::make_shared<Unzipper>(std::move(source));
  return {.read = [unzipper](std::span<char> buffer) { return unzipper->read(buffer); },
          .stored_bytes = [unzipper] { return unzipper->stored_bytes(); }};
}

ByteSource filling(ByteSource source) {
  source.read = [read = source.read](std::span<char> buffer) {
    std::size_t filled = 0;
    for (std::size_t count = 1; count != 0 && filled < buffer.size(); filled += count) {
      count = read(buffer.subspan(filled));
    }
    return filled;
  };
  return source;
}

}  // namespace

ByteSource prompt_source(const std::filesystem::path& path, const std::string& name, Task& task) {
  task.poll();
  const auto file = std::make_shared<FileReader>(path, name, task);
  return unzipped({[file](std::span<char> buffer) { return file->read(buffer); }});
}

ByteSource file_source(const std::filesystem::path& path, const std::string& name, Task& task) {
  return filling(prompt_source(path, name, task));
}

ByteSource memory_source(std::string_view bytes, Task& task) {
  ByteSource source{[&task, text = text_source(bytes)](std::span<char> buffer) {
    task.poll();
    return text.read(buffer);
  }};
  return bytes.starts_with("\x1f\x8b") ? filling(unzipped(std::move(source))) : source;
}

ByteSource text_source(std::string_view text) {
  return {[text](std::span<char> buffer) mutable {
    const std::size_t count = text.copy(buffer.data(), buffer.size());
    text.remove_prefix(count);
    return count;
  }};
}

}  // namespace vivace::detail::format
