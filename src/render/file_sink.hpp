#pragma once

#include <cerrno>
#include <functional>
#include <ostream>
#include <string_view>

#include "support/atomic_file.hpp"
#include "vivace/error.hpp"

namespace vivace::detail {

/// Takes the next piece of a file, or throws IoError.
using FileSink = std::function<void(std::string_view bytes)>;

inline FileSink sink_into(AtomicFile& file) {
  return [&file](std::string_view bytes) { file.write(bytes); };
}

inline FileSink sink_into(std::ostream& stream) {
  return [&stream](std::string_view bytes) {
    errno = 0;
    if (!stream.write(bytes.data(), std::ssize(bytes)).flush()) {
      throw IoError("cannot write the output", {errno != 0 ? errno : EIO, std::generic_category()});
    }
  };
}

}  // namespace vivace::detail
