#include "support/files.hpp"

#include <fstream>
#include <string>

#include "vivace/io.hpp"

namespace vivace {
namespace {

namespace fs = std::filesystem;

TEST_F(Files, TheNullDeviceIsWrittenDirectly) {
  for (const fs::path& path : {fs::path("NUL"), fs::path("nul"), fs::path(R"(\\.\NUL)")}) {
    EXPECT_NO_THROW(check_writable(path));
    EXPECT_NO_THROW(save(builtin("glider"), path, {.form = Format::rle}));
  }
}

TEST_F(Files, ANameThatWindowsCannotStoreIsRefusedBeforehand) {
  for (const char* name : {"aux.rle", "COM1.rle", "nul.mc", "a?.rle", "a|b.rle", "ab:c.rle"}) {
    EXPECT_THROW(check_writable(at(name)), IoError) << name;
    EXPECT_THROW(save(builtin("glider"), at(name)), IoError) << name;
  }
  EXPECT_EQ(count(), 0);
}

TEST_F(Files, ANameIsStoredAsTheLettersThatItSpells) {
  save(builtin("glider"), at("planeur ж 滑.rle"));
  EXPECT_EQ(fs::directory_iterator(at(""))->path().filename().native(), L"planeur ж 滑.rle");
}

TEST_F(Files, AFileThatAnotherProgramHasOpenIsStillSaved) {
  save(builtin("acorn"), at("a.rle"));
  const std::ifstream reader(at("a.rle"));
  save(builtin("glider"), at("a.rle"));
  EXPECT_EQ(load(at("a.rle")), builtin("glider"));
  EXPECT_EQ(count(), 1);
}

}  // namespace
}  // namespace vivace
