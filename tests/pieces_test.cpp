// An input means the same wherever its reads end, though each read moves the text in the buffer.
#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>

#include "format/codec.hpp"
#include "format/scanner/scanner.hpp"

namespace vivace::detail::format {
namespace {

/// Gives the first `whole` bytes of `text` as fast as they are taken, and the rest one at a time.
ByteSource dribbled(std::string_view text, std::size_t whole) {
  return {[=, done = std::size_t{0}](std::span<char> buffer) mutable {
    const std::size_t count = text.copy(buffer.data(), done < whole ? buffer.size() : 1, done);
    done += count;
    return count;
  }};
}

/// The rows of a stream, and then its error or its ending.
std::string streamed(ByteSource source) {
  constexpr std::size_t memory = std::size_t{1} << 28U;
  std::ostringstream seen;
  Input input(std::move(source), memory, true);
  const auto notice = [](std::string_view /*message*/) {};
  scanner::Scanner scanner(input, {memory, notice},
                           [&](std::span<const std::uint64_t> row, auto width) {
                             seen << width << ':' << row.front() << ' ';
                           });
  try {
    scanner.read_stream();
    seen << scanner.dialect().end;
  } catch (const Error& error) {
    seen << error.what();
  }
  return seen.str();
}

TEST(Pieces, OfAStreamMayEndAnywhere) {
  EXPECT_EQ(streamed(dribbled("[0, 1]\n[1, 1]\n[1, 0]\n[0, 0]\n[0, 1]\n", 0)),
            "2:2 2:3 2:1 2:0 2:2 ]\n");
  for (const char* folder : {VIVACE_TEST_DIR "/cases", VIVACE_TEST_DIR "/fuzz/seeds"}) {
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
      const std::string text = (std::ostringstream() << std::ifstream(entry.path()).rdbuf()).str();
      if (!is_binary_format(text)) {
        EXPECT_EQ(streamed(dribbled(text, 0)), streamed(dribbled(text, text.size()))) << entry;
      }
    }
  }
}

// The head of a file is read in one go, so each of these is a little longer than that.
TEST(Pieces, OfAFileMayEndAnywhere) {
  using enum Format;
  for (const Format format : {rle, json, macrocell, life, plaintext, csv, digits, pbm, npy}) {
    const auto soup = [](std::size_t rows) {
      return Pattern(Soup{.width = 512, .height = static_cast<std::int64_t>(rows)});
    };
    const std::size_t sample = to_string(soup(256), {.form = format}).size();
    const Pattern pattern = soup(Input::head_bytes * 280 / sample);
    const std::string text = to_string(pattern, {.form = format});
    ASSERT_GT(text.size(), Input::head_bytes + 100'000);
    const Pattern read = read_document(dribbled(text, text.size() - 100'000), "", {}).pattern;
    EXPECT_EQ(read.digest(), pattern.digest()) << format_name(format);
  }
}

}  // namespace
}  // namespace vivace::detail::format
