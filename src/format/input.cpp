#include "format/input.hpp"

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "format/codec.hpp"
#include "support/memory.hpp"
#include "support/text.hpp"
#include "vivace/error.hpp"

namespace vivace::detail::format {
namespace {

/// Large enough to hide the system calls, small enough to stay in the cache.
constexpr std::size_t chunk_bytes = std::size_t{64} << 10U;

// A small gzip file can expand to gigabytes of filler. These limits stop one within two seconds.
constexpr std::size_t max_line_bytes = std::size_t{64} << 20U;
constexpr std::uint64_t max_blank_bytes = std::uint64_t{32} << 20U;
constexpr std::uint64_t freely_expanded_bytes = std::uint64_t{64} << 20U;
constexpr std::uint64_t max_expansion = 400;  // Filler expands about 1,000-fold.

void require_short_line(std::string_view line) {
  if (line.size() >= max_line_bytes) {
    throw LimitError("the line is over the limit of " + describe_bytes(max_line_bytes));
  }
}

struct Signature {
  std::string_view start;
  std::string_view cause;
};

constexpr std::string_view web_page = "this is a web page, not a pattern; download the raw file";
constexpr std::string_view netpbm = "of the Netpbm pictures, only PBM and PGM can be read";
constexpr std::string_view zip_start = "PK\x03\x04";
constexpr std::array signatures = {
    Signature{"GIF8", "this is a GIF image, not a pattern"},
    Signature{"\xff\xd8\xff", "this is a JPEG image, not a pattern"},
    Signature{"P3\n", netpbm},
    Signature{"P6\n", netpbm},
    Signature{"\x1f\x8b", "this is still gzipped; decompress it first"},
    Signature{"%PDF-", "this is a PDF document, not a pattern"},
    Signature{zip_start, "this is a zip archive or an office document, not a pattern"},
    Signature{"{\\rtf", "this is rich text (RTF); save the file as plain text"},
    Signature{"<!doctype", web_page},
    Signature{"<html", web_page},
    Signature{"<head", web_page},
    Signature{"<?xml", "this is XML or a web page, not a pattern"},
};

// The name of a zip archive's first member is at byte 30, and its length at byte 26.
bool is_npz(std::string_view head) {
  return head.starts_with(zip_start) && head.size() > 30 &&
         head.substr(30, static_cast<unsigned char>(head[26])).ends_with(".npy");
}

// Text may begin with `BM` too, but only a BMP file has a zero in byte 6, which is reserved.
bool is_bmp(std::string_view head) {
  return head.starts_with("BM") && head.size() > 6 && head[6] == 0;
}

// A Golly script may have RLE in its strings, but that RLE is only a part of the script's pattern.
bool is_golly_script(std::string_view head) {
  head = head.substr(0, head.find("x = "));  // A post may show a script below its pattern.
  if (head.find("golly") == npos && head.find("glife") == npos) {
    return false;
  }
  constexpr std::array<std::string_view, 4> imports{"import golly", "from golly import",
                                                    "import glife", "from glife"};
  while (!head.empty()) {
    const std::string_view line = take_line(head);
    const auto begins = [line](std::string_view text) { return line.starts_with(text); };
    if (std::ranges::any_of(imports, begins) ||
        ((begins("local ") || begins("g ")) && line.find("golly()") != npos)) {
      return true;
    }
  }
  return false;
}

}  // namespace

Input::Input(ByteSource source, std::size_t limit_bytes, bool is_endless)
    : source_(std::move(source)),
      chunk_(chunk_bytes, '\0'),
      limit_bytes_(limit_bytes),
      is_endless_(is_endless) {}

std::size_t Input::read_chunk(std::span<char> chunk) {
  try {
    return source_.read(chunk);
  } catch (const InputError&) {
    cursor_ = buffer_.size();  // The error is at the end of what has been read.
    throw;
  }
}

void Input::check_text(std::string_view chunk) {
  blank_bytes_ = trim(chunk).empty() ? blank_bytes_ + chunk.size() : 0;
  if (blank_bytes_ > max_blank_bytes) {
    throw LimitError("the white space is over the limit of " + describe_bytes(max_blank_bytes));
  }
  if (total_bytes_ > freely_expanded_bytes) {
    const std::int64_t stored = source_.stored_bytes();
    if (stored > 0 && total_bytes_ / max_expansion > static_cast<std::uint64_t>(stored)) {
      throw LimitError(fmt::format(
          "the gzip data expands over {}-fold, to over {}; if that is meant, decompress it first",
          max_expansion, describe_bytes(freely_expanded_bytes)));
    }
  }
}

void Input::append(std::string_view bytes) {
  if (bytes.empty()) {
    buffer_.append(std::exchange(held_returns_, 0), '\n');
  }
  while (!bytes.empty()) {
    if (bytes.front() == '\r') {
      if (held_returns_ == 2) {
        buffer_ += '\n';
      } else {
        ++held_returns_;
      }
      bytes.remove_prefix(1);
      continue;
    }
    const int returns = std::exchange(held_returns_, 0);
    buffer_.append(bytes.front() == '\n' ? 0 : returns, '\n');
    const std::string_view text = bytes.substr(0, bytes.find('\r'));
    buffer_ += text;
    bytes.remove_prefix(text.size());
  }
}

bool Input::refill() {
  // The last byte read stays, so that `line` can tell whether the text ended with a line break.
  const std::size_t dropped = cursor_ == 0 ? 0 : cursor_ - 1;
  dropped_lines_ += std::ranges::count(std::string_view(buffer_).substr(0, dropped), '\n');
  buffer_.erase(0, dropped);
  cursor_ -= dropped;

  const std::size_t old_size = buffer_.size();
  // Memory limits leave room for the head. Beyond it, a growing string holds two copies at once.
  if (old_size > head_bytes + chunk_bytes) {
    require_memory(2.0 * static_cast<double>(old_size), limit_bytes_, "the line");
  }
  while (!exhausted_ && buffer_.size() == old_size) {
    const std::size_t count = read_chunk(chunk_);
    exhausted_ = count == 0;
    std::string_view chunk(chunk_.data(), count);
    is_binary_ = is_binary_ || (total_bytes_ == 0 && is_binary_format(chunk));
    // DOS ended a text file with Ctrl-Z.
    if (!is_binary_ && !is_endless_ && count < chunk_.size() && trim(chunk).ends_with('\x1a')) {
      chunk = chunk.substr(0, chunk.find_last_not_of("\x1a \t\r\n") + 1);
    }
    total_bytes_ += count;
    if (is_endless_) {
      append(chunk);
      continue;
    }
    if (total_bytes_ > max_bytes) {
      throw LimitError("the input is over the limit of " + describe_bytes(max_bytes));
    }
    if (is_binary_) {
      buffer_ += chunk;
    } else {
      check_text(chunk);
      append(chunk);
    }
  }
  return buffer_.size() > old_size;
}

std::string_view Input::look_ahead(std::size_t count) {
  while (buffer_.size() - cursor_ < count && !exhausted_) {
    refill();
  }
  return std::string_view(buffer_).substr(cursor_, count);
}

std::string_view Input::peek_line(std::size_t most) {
  for (std::size_t count = 256;; count *= 2) {
    const std::string_view text = look_ahead(count);
    const std::size_t length = text.find('\n');
    if (length != std::string_view::npos || text.size() < count || count >= most) {
      return text.substr(0, length);
    }
  }
}

std::string_view Input::find_stop(std::string_view stops, std::size_t from, bool is_limited) {
  std::array<bool, 256> is_stop{};
  for (const unsigned char stop : stops) {
    is_stop[stop] = true;
  }
  const auto stops_at = [&](unsigned char byte) { return is_stop[byte]; };
  for (bool has_more = true;; has_more = refill()) {
    const std::string_view text = buffered();
    const std::string_view rest = text.substr(std::min(from, text.size()));
    const std::size_t stop = stops.size() == 1
                                 ? rest.find(stops[0])
                                 : std::ranges::find_if(rest, stops_at) - rest.begin();
    if (stop < rest.size() || !has_more) {
      return text.substr(0, stop < rest.size() ? from + stop + 1 : npos);
    }
    require_short_line(is_limited ? text : "");
    from = std::max(from, text.size());
  }
}

std::string_view Input::peek_through(std::string_view stops, std::size_t from) {
  return find_stop(stops, from, true);
}

std::string_view Input::peek_row_through(std::string_view stops, std::size_t from) {
  return find_stop(stops, from, is_endless_);
}

void Input::skip_line() {
  int byte = get();
  while (byte != '\n' && byte != end) {
    byte = get();
  }
}

void Input::skip_space() {
  while (peek() != end && absl::ascii_isspace(static_cast<unsigned char>(peek()))) {
    skip(1);
  }
}

void Input::skip_rest() {
  while (peek() != end) {
    cursor_ = buffer_.size();
  }
}

std::int64_t Input::line() const {
  if (blamed_line_ != 0) {
    return blamed_line_;
  }
  std::string_view before = std::string_view(buffer_).substr(0, cursor_);
  if (cursor_ == buffer_.size() && exhausted_ && before.ends_with('\n')) {
    before.remove_suffix(1);
  }
  return 1 + dropped_lines_ + std::ranges::count(before, '\n');
}

void require_text(Input& input) {
  if (input.look_ahead(3) == "\xef\xbb\xbf") {
    input.skip(3);
  }
  const std::string_view head = input.look_ahead();
  const std::string_view start = trim(head);
  if (start.empty() && head.size() < Input::head_bytes) {
    throw InputError("the input is empty");
  }
  if (is_npz(head)) {
    throw InputError("this is a NumPy .npz archive; save the one array with numpy.save");
  }
  if (is_bmp(head)) {
    throw InputError("this is a BMP image; save it as PNG");
  }
  if (is_golly_script(head)) {
    throw InputError(
        "this is a Lua or Python script for Golly, and Vivace runs no scripts; run it there and "
        "save the pattern");
  }
  for (const Signature& signature : signatures) {
    if (starts_with_any_case(start, signature.start)) {
      throw InputError(std::string(signature.cause));
    }
  }
  if (is_utf16(head)) {
    throw InputError("the text is UTF-16; save the file as UTF-8");
  }
  if (start.substr(0, start.find('\n')).find('\0') != std::string_view::npos) {
    throw InputError("this is binary data, not a pattern");
  }
}

void for_each_line(Input& input, absl::FunctionRef<void(std::string_view line)> visit) {
  while (input.peek() != Input::end) {
    const std::string_view line = input.peek_line(max_line_bytes);
    require_short_line(line);
    if (input.in_code_block() && is_fence(trim(line))) {
      return;
    }
    visit(line);
    input.skip(line.size());
    input.get();
  }
}

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line;
}

}  // namespace vivace::detail::format
