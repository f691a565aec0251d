#pragma once

#include <cstdint>
#include <filesystem>
#include <iosfwd>
#include <memory>

#include "vivace/pattern.hpp"

namespace vivace {

/// Records a pattern's population and bounds over time, as a CSV table or an SVG chart. The file
/// appears when `finish` is called. Memory use does not grow with the number of records. One thread
/// at a time may use a History. Every call may throw IoError.
class History {
 public:
  enum class Kind : std::uint8_t { csv, svg };

  History(const std::filesystem::path& path, Kind kind);

  /// Writes to a stream, which must outlive this object.
  History(std::ostream& stream, Kind kind);

  History(History&&) noexcept;
  History& operator=(History&&) noexcept;
  /// If `finish` has not been called, any existing file is left intact.
  ~History();

  /// Adds a record. Throws InputError unless the pattern's generation is later than the last one.
  void record(const Pattern& pattern);

  /// Completes the file. After this call, or after an IoError, `record` and `finish` throw
  /// InputError.
  void finish();

 private:
  class Writer;

  [[nodiscard]] Writer& writer() const;

  std::unique_ptr<Writer> writer_;
};

}  // namespace vivace
