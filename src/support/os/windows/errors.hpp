#pragma once

#include <windows.h>

#include <system_error>

namespace vivace::detail::inline support::os {

// Windows' own words say more than those of POSIX, such as that another program has the file open.
// But it has several for a missing file, which is reported alike on every system.
[[noreturn]] inline void fail(DWORD code = GetLastError()) {
  const std::error_code error(static_cast<int>(code), std::system_category());
  constexpr std::errc missing = std::errc::no_such_file_or_directory;
  throw std::system_error(error == missing ? std::make_error_code(missing) : error);
}

inline void check(BOOL succeeded) {
  if (succeeded == FALSE) {
    fail();
  }
}

}  // namespace vivace::detail::inline support::os
