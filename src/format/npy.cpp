// NumPy's `.npy`: a signature, a Python dictionary that gives the type and shape, and the values.
#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <memory>
#include <string>
#include <vector>

#include "format/matrix.hpp"
#include "support/memory.hpp"
#include "support/text.hpp"

namespace vivace::detail {
namespace {

constexpr std::string_view npy_signature = "\x93NUMPY";

// NumPy pads the header to a multiple of this.
constexpr std::size_t header_alignment = 64;

std::uint64_t number_in(std::string_view bytes, bool is_big_endian = false) {
  std::uint64_t value = 0;
  for (std::size_t index = 0; index < bytes.size(); ++index) {
    value = value << 8U |
            static_cast<unsigned char>(bytes[is_big_endian ? index : bytes.size() - 1 - index]);
  }
  return value;
}

std::string_view take_bytes(Input& input, std::size_t count) {
  const std::string_view bytes = input.look_ahead(count);
  if (bytes.size() < count) {
    throw InputError("the .npy file is truncated");
  }
  input.skip(count);
  return bytes;
}

// What lies between `open` and `close`, after a key.
std::string_view value_of(std::string_view header, std::string_view key, char open, char close) {
  const std::size_t colon = header.find(':', header.find(key));
  const std::size_t start = header.find(open, colon);
  const std::size_t end = start == npos ? npos : header.find(close, start + 1);
  if (end == npos) {
    throw InputError(fmt::format("the .npy header has no {}", key));
  }
  return header.substr(start + 1, end - start - 1);
}

// How 0 and 1 are stored in a type such as `<i8`.
class ValueType {
 public:
  explicit ValueType(std::string_view name) {
    const bool is_plain = name.size() == 3 && std::string_view("1248").find(name[2]) != npos;
    const char kind = is_plain ? name[1] : '?';
    if (std::string_view("biuf").find(kind) == npos || (kind == 'f' && name[2] == '1')) {
      throw InputError(
          fmt::format("the array holds {}, not bools, or numbers of up to 64 bits", quote(name)));
    }
    bytes_ = name[2] - '0';
    is_big_endian_ = name[0] == '>';
    is_bool_ = kind == 'b';
    if (kind == 'f') {
      one_ = bytes_ == 2 ? 0x3c00 : (bytes_ == 4 ? 0x3f800000 : 0x3ff0000000000000);
      negative_zero_ = std::uint64_t{1} << (8 * bytes_ - 1);
    }
  }

  // Nothing for any other value.
  std::optional<bool> take_cell(Input& input) const {
    const std::uint64_t value = number_in(take_bytes(input, bytes_), is_big_endian_);
    if (value == 0 || value == negative_zero_) {
      return false;
    }
    return value == one_ || is_bool_ ? std::optional(true) : std::nullopt;
  }

 private:
  std::size_t bytes_;
  bool is_big_endian_;
  bool is_bool_;
  std::uint64_t one_ = 1;
  std::uint64_t negative_zero_ = 0;
};

std::vector<std::int64_t> sides_in(std::string_view shape) {
  std::vector<std::int64_t> sides;
  for (std::size_t start = 0; (start = shape.find_first_of("0123456789", start)) != npos;) {
    std::int64_t& side = sides.emplace_back(INT64_MAX);
    start =
        std::from_chars(shape.data() + start, shape.data() + shape.size(), side).ptr - shape.data();
  }
  if (sides.size() != 2) {
    throw InputError(fmt::format("a board has rows and columns, but the array has the shape {}",
                                 quote(fmt::format("({})", shape))));
  }
  return sides;
}

Reading read_npy(Input& input, const Context& context) {
  const bool is_first_version =
      take_bytes(input, npy_signature.size() + 2)[npy_signature.size()] == 1;
  const std::size_t length = number_in(take_bytes(input, is_first_version ? 2 : 4));
  const std::string header(take_bytes(input, std::min(length, Input::head_bytes)));
  if (trim(value_of(header, "descr", ':', '\'')).starts_with('[')) {
    throw InputError("the array holds records, not bools, integers or floats");
  }
  const ValueType type(value_of(header, "descr", '\'', '\''));
  const std::vector<std::int64_t> sides = sides_in(value_of(header, "shape", '(', ')'));
  const bool is_by_columns = trim(value_of(header, "fortran_order", ':', 'e')) == "Tru";
  const std::shared_ptr<BitGrid> grid = empty_board(sides[1], sides[0], context);
  const std::int64_t inner = sides[is_by_columns ? 0 : 1];
  for (std::int64_t line = 0; inner > 0 && line < sides[is_by_columns ? 1 : 0]; ++line) {
    for (std::int64_t place = 0; place < inner; ++place) {
      const auto [row, column] = is_by_columns ? std::pair(place, line) : std::pair(line, place);
      const std::optional<bool> cell = type.take_cell(input);
      if (!cell) {
        throw InputError(fmt::format("row {}, column {}: a cell must be 0 or 1", row, column));
      }
      grid->set(column, row, *cell);
    }
  }
  if (input.peek() != Input::end) {
    context.notice("only the first of several arrays is read");
  }
  return {board_of(grid)};
}

void write_npy(const Pattern& pattern, const Dialect* /*dialect*/, Output& output,
               const Context& context) {
  const Bounds frame = pattern.frame();
  std::string header =
      fmt::format("{{'descr': '|u1', 'fortran_order': False, 'shape': ({}, {}), }}",
                  describe_count(frame.height), describe_count(frame.width));
  constexpr std::size_t preamble = npy_signature.size() + 4;
  header.resize(2 * header_alignment - preamble - 1, ' ');
  const std::string start = fmt::format("{}{}{}{}{}{}\n", npy_signature, '\1', '\0',
                                        static_cast<char>(header.size() + 1), '\0', header);
  write_matrix(
      pattern,
      {.dead = std::string(1, '\0'), .alive = "\1", .separator = "", .start = start, .row_end = ""},
      output, context);
}

}  // namespace

const Codec npy_codec{
    .format = Format::npy,
    .name = "npy",
    .extensions = {".npy"},
    .holds = Holds::board,
    .is_binary = true,
    .recognizes = [](std::string_view head) { return head.starts_with(npy_signature); },
    .read = read_npy,
    .write = write_npy};

}  // namespace vivace::detail
