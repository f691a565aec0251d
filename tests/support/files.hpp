#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <iterator>
#include <string>

#include "support/os/limits.hpp"

namespace vivace {

/// Gives each test an empty folder. Its name has a space and an accent, as those of users may.
class Files : public ::testing::Test {
 protected:
  void SetUp() override { std::filesystem::create_directories(folder_); }
  void TearDown() override { std::filesystem::remove_all(folder_); }

  [[nodiscard]] std::filesystem::path at(const char* name) const { return folder_ / name; }
  [[nodiscard]] auto count() const {
    return std::distance(std::filesystem::directory_iterator(folder_), {});
  }

 private:
  std::filesystem::path folder_ = std::filesystem::temp_directory_path() /
                                  ("vivace fichiers é " + std::to_string(detail::os::process_id()));
};

}  // namespace vivace
