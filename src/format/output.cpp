#include "format/output.hpp"

#include <absl/strings/ascii.h>
#include <zlib.h>

#include <array>
#include <cerrno>
#include <new>
#include <ostream>

#include "vivace/detail/front_end.hpp"
#include "vivace/error.hpp"

namespace vivace::detail::format {
namespace {

class GzipWriter {
 public:
  explicit GzipWriter(ByteSink sink) : sink_(std::move(sink)) {
    constexpr int gzip_window = MAX_WBITS + 16;  // Adding 16 asks for gzip's header and checksum.
    constexpr int default_memory_level = 8;
    // This level is fast. It also compresses at most about 230-fold, so the reader's limit on
    // expansion never refuses Vivace's own files.
    constexpr int level = Z_BEST_SPEED;
    if (deflateInit2(&stream_, level, Z_DEFLATED, gzip_window, default_memory_level,
                     Z_DEFAULT_STRATEGY) != Z_OK) {
      throw std::bad_alloc();
    }
  }
  GzipWriter(const GzipWriter&) = delete;
  GzipWriter& operator=(const GzipWriter&) = delete;
  ~GzipWriter() { deflateEnd(&stream_); }

  void write(std::string_view bytes) { compress(bytes, Z_NO_FLUSH); }
  void finish() { compress({}, Z_FINISH); }

 private:
  void compress(std::string_view bytes, int flush) {
    std::array<char, std::size_t{16} << 10U> packed{};
    stream_.next_in = reinterpret_cast<const Bytef*>(bytes.data());
    stream_.avail_in = static_cast<uInt>(bytes.size());
    stream_.avail_out = 0;
    while (stream_.avail_out == 0) {
      stream_.next_out = reinterpret_cast<Bytef*>(packed.data());
      stream_.avail_out = packed.size();
      deflate(&stream_, flush);
      sink_({packed.data(), packed.size() - stream_.avail_out});
    }
  }

  ByteSink sink_;
  z_stream stream_{};
};

}  // namespace

ByteSink sink_into(AtomicFile& file) {
  return [&file](std::string_view bytes) { file.write(bytes); };
}

ByteSink sink_into(std::ostream& stream) {
  return [&stream](std::string_view bytes) {
    errno = 0;  // A stream does not say why it failed, but a file stream sets errno.
    if (!stream.write(bytes.data(), std::ssize(bytes)).flush()) {
      throw IoError("cannot write the output", {errno != 0 ? errno : EIO, std::generic_category()});
    }
  };
}

bool is_gzip_name(const std::filesystem::path& path) {
  return absl::AsciiStrToLower(path.extension().string()) == ".gz";
}

void write_file(const std::filesystem::path& path, Producer produce) {
  AtomicFile file(path);
  if (is_gzip_name(path)) {
    GzipWriter gzip(sink_into(file));
    Output::pump(produce, [&](std::string_view bytes) { gzip.write(bytes); });
    gzip.finish();
  } else {
    Output::pump(produce, sink_into(file));
  }
  file.commit();
}

void write_stream(std::ostream& stream, Producer produce) {
  Output::pump(produce, sink_into(stream));
}

}  // namespace vivace::detail::format

std::string vivace::gzipped(std::string_view bytes) {
  std::string result;
  detail::format::GzipWriter gzip([&](std::string_view part) { result += part; });
  gzip.write(bytes);
  gzip.finish();
  return result;
}
