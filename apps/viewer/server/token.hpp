// The secret in the viewer's URL, and how it reaches the browser.
#pragma once

#include <filesystem>
#include <string>

namespace vivace::viewer {

/// 128 random bits, in hexadecimal.
std::string random_token();

/// Writes a temporary page that forwards to `url`, and that only this user can read. The browser is
/// given this page instead of the URL, because the URL holds the secret token, and every user of
/// the machine can read a program's arguments. Throws IoError.
std::filesystem::path write_forwarding_page(const std::string& url);

}  // namespace vivace::viewer
