// Patterns to and from files and text. Every call here may run on any thread.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <iosfwd>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "vivace/pattern.hpp"

namespace vivace {

/// The formats that can be written. Life 1.05, dblife, MCell, PNG and PGM can only be read.
enum class Format : std::uint8_t {
  rle,
  json,       ///< A matrix, as an array of rows.
  macrocell,  ///< Golly's quadtree, named `mc`. It holds patterns of any size.
  life,       ///< Life 1.06, a list of coordinates.
  plaintext,  ///< A picture in `.` and `O`, named `cells`.
  apgcode,    ///< The canonical name of a still life, oscillator or spaceship.
  csv,        ///< A matrix, with commas.
  tsv,        ///< A matrix, with tabs.
  digits,     ///< A matrix, as rows of 0 and 1, named `txt`.
  pbm,        ///< A binary PBM picture, at a bit per cell.
  npy,        ///< A matrix, as NumPy saves an array.
};

/// The format's short name, such as `rle`.
[[nodiscard]] std::string_view format_name(Format format) noexcept;

/// The inverse of `format_name`, in any letter case. It also takes a format's extension, or its
/// name in Format. Throws InputError, listing the names.
[[nodiscard]] Format format_named(std::string_view name);

/// The format that a file name's extension stands for, ignoring a last `.gz`.
[[nodiscard]] std::optional<Format> format_of(const std::filesystem::path& path);

namespace detail::format {
struct Dialect;
struct FormAccess;
}  // namespace detail::format

/// How to write a pattern. A Form holds a format. A Form from `read` also holds the details of how
/// that input was written, such as a matrix's separator. A Format converts to a Form with the usual
/// details.
class Form {
 public:
  Form(Format format = Format::rle) noexcept : format_(format) {}

  [[nodiscard]] Format format() const noexcept { return format_; }

 private:
  friend struct detail::format::FormAccess;

  Format format_;
  std::shared_ptr<const detail::format::Dialect> dialect_;
};

/// Receives one line about something that was changed or dropped on purpose.
using Notice = std::function<void(std::string_view message)>;

/// How to read a text that could mean two different boards. With `automatic`, such a text is
/// refused.
enum class ReadAs : std::uint8_t {
  automatic,
  board,              ///< Rows of cells, with dead edges. Empty lines are skipped.
  plaintext,          ///< A drawing on the plane, in which an empty line is a row of dead cells.
  coordinates,        ///< Each pair of numbers is a live cell.
  sized_coordinates,  ///< The same, but the first pair is the size of the board.
};

struct LoadOptions {
  /// Replaces the input's rule, as `Pattern::with_rule` does. The input's own rule may then be one
  /// that Vivace does not know. A matrix may hold any state of the new rule.
  std::optional<std::string> rule{};
  /// Chooses the edges, as `Pattern::with_edges` does. A matrix has dead edges unless `edges` or a
  /// suffix in `rule` chooses another grid. It is an InputError to give both.
  std::optional<Edges> edges{};
  /// What error messages call the input; by default its path.
  std::string name{};
  /// 0 means half of the memory available.
  std::size_t memory_bytes = 0;
  Notice notice{};
  /// Which symbol of a board in text is alive. For a picture, it is `dark` or `light`, for which
  /// `black` and `white` are other names. docs/boards.md gives the defaults.
  std::string alive{};
  /// Folders in which to look for a `.rule` file. A rule file inside the input comes before these
  /// folders, and the input's own folder comes after them.
  std::vector<std::filesystem::path> rules{};
  ReadAs read_as = ReadAs::automatic;
  /// Whether a bare drawing gets dead edges, as in `vivace step`, instead of lying on the plane. A
  /// bare drawing has dots or spaces for dead cells, and has no size and no `!` line.
  bool keep_rectangle = false;
};

struct SaveOptions {
  /// By default a file's extension decides, and a stream gets RLE.
  std::optional<Form> form{};
  /// 0 means half of the memory available.
  std::size_t memory_bytes = 0;
  Notice notice{};
};

/// A pattern, and the form that it came in.
struct Document {
  Pattern pattern{};
  Form form{};
};

/// Reads a file or pipe, gzipped or not, and recognises its format by content. The path `-` is
/// standard input. Throws IoError, LimitError, StopError, or InputError naming the file, line and
/// cause.
[[nodiscard]] Document read(const std::filesystem::path& path, const LoadOptions& options = {},
                            const Control& control = {});

/// As `read`, for the pattern alone.
[[nodiscard]] Pattern load(const std::filesystem::path& path, const LoadOptions& options = {},
                           const Control& control = {});

/// As `load`, from text or any file's bytes.
[[nodiscard]] Pattern parse(std::string_view text, const LoadOptions& options = {},
                            const Control& control = {});

/// Writes a file, gzipped if its name ends in `.gz`. Throws IoError, InputError if the format is
/// unknown or cannot hold such a pattern, LimitError if the pattern is too large for the format, or
/// StopError. After any error, an existing file is intact.
void save(const Pattern& pattern, const std::filesystem::path& path,
          const SaveOptions& options = {}, const Control& control = {});

/// As `save`, to a stream, which is flushed.
void write(const Pattern& pattern, std::ostream& stream, const SaveOptions& options = {},
           const Control& control = {});

/// As `save`, to text.
[[nodiscard]] std::string to_string(const Pattern& pattern, const SaveOptions& options = {},
                                    const Control& control = {});

/// Throws IoError if `path` could not be created or replaced. It changes nothing. Call it before a
/// long run.
void check_writable(const std::filesystem::path& path);

}  // namespace vivace
