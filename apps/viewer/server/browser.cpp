#include "server/browser.hpp"

#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdlib>
#include <string_view>

#include "vivace/error.hpp"

namespace vivace::viewer {

std::filesystem::path write_forwarding_page(const std::string& url) {
  constexpr std::string_view extension = ".html";
  std::error_code error;
  std::string path = std::filesystem::temp_directory_path(error) / "vivace-view-XXXXXX";
  path += extension;
  // `mkstemps` creates a new file that only this user can read.
  const int file = error ? -1 : mkstemps(path.data(), extension.size());
  const std::string page = fmt::format(
      "<!DOCTYPE html>\n<meta http-equiv=\"refresh\" content=\"0; url={0}\">\n"
      "<title>Vivace</title>\n<a href=\"{0}\">Open the viewer</a>\n",
      url);
  if (!error && (file < 0 || write(file, page.data(), page.size()) != std::ssize(page))) {
    error.assign(errno, std::generic_category());
  }
  if (file >= 0) {
    close(file);
  }
  if (error) {
    throw IoError("cannot write a temporary page for the browser", error);
  }
  return std::filesystem::absolute(path);
}

bool open_in_browser(const std::filesystem::path& page) {
  std::string program = "xdg-open";
  std::string path = page;
  const std::array<char*, 3> arguments{program.data(), path.data(), nullptr};
  pid_t child = 0;
  int status = 0;
  return posix_spawnp(&child, program.c_str(), nullptr, nullptr, arguments.data(), environ) == 0 &&
         waitpid(child, &status, 0) == child && status == 0;
}

}  // namespace vivace::viewer
