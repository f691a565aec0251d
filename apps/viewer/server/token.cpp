#include "server/token.hpp"

#include <fmt/format.h>

#include <random>
#include <system_error>

#include "support/os/files.hpp"
#include "vivace/error.hpp"

namespace vivace::viewer {

std::string random_token() {
  std::random_device source;
  return fmt::format("{:08x}{:08x}{:08x}{:08x}", source(), source(), source(), source());
}

std::filesystem::path write_forwarding_page(const std::string& url) try {
  std::filesystem::path path = absolute(std::filesystem::temp_directory_path()) /
                               fmt::format("vivace-view-{}.html", random_token());
  detail::os::OutputFile file(path, detail::os::OutputFile::Mode::create_private);
  file.write(
      fmt::format("<!DOCTYPE html>\n<meta http-equiv=\"refresh\" content=\"0; url={0}\">\n"
                  "<title>Vivace</title>\n<a href=\"{0}\">Open the viewer</a>\n",
                  url));
  file.close();
  return path;
} catch (const std::system_error& error) {
  throw IoError("cannot write a temporary page for the browser", error.code());
}

}  // namespace vivace::viewer
