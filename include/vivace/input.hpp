// Reads a pattern from anything that the command takes as its INPUT. Every call here may run on any
// thread.
#pragma once

#include <span>
#include <string>
#include <variant>

#include "vivace/io.hpp"

namespace vivace {

/// One of apgsearch's soups, as `hashsoup` makes it.
struct Hashsoup {
  std::string name{};
  std::string symmetry = "C1";
};

/// Where a pattern comes from. A string is taken for the first of these that fits:
/// - a file that exists, or `-` for standard input;
/// - RLE that ends with its `!`, or a matrix that begins with `[[`;
/// - the name of a missing file, which is an error, if the string holds a `.` or a `/`;
/// - an apgcode, such as `xq4_153`;
/// - a name that `builtin` knows, such as `acorn`.
using PatternSource = std::variant<std::string, Soup, Hashsoup>;

/// The pattern, with the rule and edges that `options` ask for. Throws as `read` does.
[[nodiscard]] Document read_input(const PatternSource& source, const LoadOptions& options = {},
                                  const Control& control = {});

/// Reads a pattern to pass to `find` or `replace`, where the pattern to be searched has `rule`. The
/// result has that rule, whatever rule the source names. A matrix has its top-left cell at (0, 0)
/// of the plane. Of `options`, only `memory_bytes`, `notice` and `rules` apply.
[[nodiscard]] Pattern read_operand(const PatternSource& source, const Rule& rule,
                                   const LoadOptions& options = {}, const Control& control = {});

/// Reads the inputs and combines them from left to right. Each keeps its own position, and the
/// result has the form of the first. If `options` name a grid, only the result is put on that grid.
/// Throws as `read_input` and `combine` do, naming the input at fault.
[[nodiscard]] Document read_combined(std::span<const std::string> inputs, Operation operation,
                                     const LoadOptions& options = {}, const Control& control = {});

}  // namespace vivace
