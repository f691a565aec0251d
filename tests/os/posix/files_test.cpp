#include "support/files.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <string>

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
  const int pipe = open(path.c_str(), O_RDONLY | O_NONBLOCK);
  save(parse("bo$2bo$3o!"), path);
  ASSERT_TRUE(fs::is_fifo(path));
  std::string text(100, '\0');
  const ssize_t size = ::read(pipe, text.data(), text.size());
  close(pipe);
  EXPECT_EQ(text.substr(0, size), to_string(parse("bo$2bo$3o!")));
}

}  // namespace
}  // namespace vivace
