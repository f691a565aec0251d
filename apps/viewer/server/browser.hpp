#pragma once

#include <filesystem>
#include <string>

namespace vivace::viewer {

/// Writes a temporary page that forwards to `url`, and that only this user can read. The browser is
/// given this page instead of the URL, because the URL holds the secret token, and every user of
/// the machine can read a program's arguments. Throws IoError.
std::filesystem::path write_forwarding_page(const std::string& url);

/// Waits for `xdg-open`, which may wait for the browser. Returns whether it succeeded.
bool open_in_browser(const std::filesystem::path& page);

}  // namespace vivace::viewer
