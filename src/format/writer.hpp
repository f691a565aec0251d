// Decides what a format can hold of a pattern, and writes that.
#pragma once

#include <optional>

#include "format/codec.hpp"

namespace vivace::detail::format {

class Writer {
 public:
  /// `dialect` is null for the format's usual one. `file` is empty for a stream, and a board is
  /// then written without its titles and comments. Throws InputError if the format cannot hold the
  /// rule's states.
  Writer(const Codec& codec, const Dialect* dialect, const Pattern& pattern,
         const std::filesystem::path& file);

  /// Gives a notice about anything that the format leaves out. Throws InputError if the output
  /// would be read back as other cells.
  void write(Output& output, const Context& context, Task& task) const;

 private:
  void report_losses(const Context& context) const;

  const Codec& codec_;
  Pattern pattern_;
  std::optional<Dialect> dialect_;
  Holds holds_;
};

}  // namespace vivace::detail::format
