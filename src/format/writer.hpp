// Settles what a format can hold of a pattern, and writes that.
#pragma once

#include <optional>

#include "format/codec.hpp"

namespace vivace::detail {

class Writer {
 public:
  /// `dialect` is null for the format's usual one. `file` is empty for a stream, where the answer
  /// to a board has no titles or comments. Throws InputError if the format can hold no generation
  /// of the pattern.
  Writer(const Codec& codec, const Dialect* dialect, const Pattern& pattern,
         const std::filesystem::path& file);

  /// Gives a notice of what the format drops. Throws InputError if the result would be read as
  /// other cells.
  void write(Output& output, const Context& context, Task& task) const;

 private:
  void report_losses(const Context& context) const;

  const Codec& codec_;
  Pattern pattern_;
  std::optional<Dialect> dialect_;
  Holds holds_;
};

}  // namespace vivace::detail
