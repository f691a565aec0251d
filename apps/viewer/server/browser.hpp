#pragma once

#include <filesystem>
#include <string>

namespace vivace::viewer {

/// Every user of the machine can read a program's arguments. So the browser is not given the URL,
/// but a page that leads there, in a temporary file that only this user can read. Throws IoError.
std::filesystem::path write_forwarding_page(const std::string& url);

/// Waits for `xdg-open`, which may wait for the browser. Returns whether it succeeded.
bool open_in_browser(const std::filesystem::path& page);

}  // namespace vivace::viewer
