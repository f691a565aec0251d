#include "support/files.hpp"

#include <sys/stat.h>

#include <fstream>

#include "vivace/io.hpp"

namespace vivace {
namespace {

namespace fs = std::filesystem;

TEST_F(Files, ReplacingKeepsLinksAndPermissions) {
  constexpr auto mode = fs::perms::owner_read | fs::perms::owner_write | fs::perms::group_write;
  save(Pattern(), at("real.rle"));
  fs::permissions(at("real.rle"), mode);
  fs::create_symlink("real.rle", at("link.rle"));
  save(builtin("glider"), at("link.rle"));
  EXPECT_TRUE(fs::is_symlink(at("link.rle")));
  EXPECT_EQ(load(at("real.rle")), builtin("glider"));
  EXPECT_EQ(fs::status(at("real.rle")).permissions(), mode);
}

TEST_F(Files, APipeIsWrittenDirectly) {
  const fs::path path = at("pipe.rle");
  ASSERT_EQ(mkfifo(path.c_str(), 0600), 0);
  check_writable(path);  // With no reader yet, opening it would block.
  std::fstream pipe(path, std::ios::in | std::ios::out);
  save(parse("bo$2bo$3o!"), path);
  ASSERT_TRUE(fs::is_fifo(path));
  std::string text;
  std::getline(pipe, text, '!');
  EXPECT_EQ(text + "!\n", to_string(parse("bo$2bo$3o!")));
}

}  // namespace
}  // namespace vivace
