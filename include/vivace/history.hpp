#pragma once

#include <cstdint>
#include <filesystem>
#include <iosfwd>
#include <memory>

#include "vivace/pattern.hpp"

namespace vivace {

/// A file of population and bounds over time, which appears when it is finished. Its memory does
/// not grow with its length. One thread at a time may use it. Every call may throw IoError.
class History {
 public:
  enum class Kind : std::uint8_t { csv, svg };

  History(const std::filesystem::path& path, Kind kind);

  /// To a stream instead, which must outlive this object.
  History(std::ostream& stream, Kind kind);

  History(History&&) noexcept;
  History& operator=(History&&) noexcept;
  /// Without `finish`, leaves an existing file intact.
  ~History();

  /// Throws InputError unless the pattern is at a later generation than the one before.
  void record(const Pattern& pattern);

  /// After this, or after an IoError, `record` and `finish` throw InputError.
  void finish();

 private:
  class Writer;

  [[nodiscard]] Writer& writer() const;

  std::unique_ptr<Writer> writer_;
};

}  // namespace vivace
