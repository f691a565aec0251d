#include "support/os/files.hpp"

#include <windows.h>

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <future>
#include <string>
#include <system_error>
#include <thread>
#include <utility>
#include <vector>

#include "support/os/windows/errors.hpp"

namespace vivace::detail::inline support::os {
namespace {

namespace fs = std::filesystem;

// As much as a pipe holds.
constexpr DWORD piece_bytes = DWORD{64} << 10U;

// Others may read, write, rename and remove the file meanwhile, as on other systems.
HANDLE open_file(const fs::path& path, DWORD access, DWORD creation,
                 SECURITY_ATTRIBUTES* security = nullptr) {
  HANDLE file =
      CreateFileW(path.c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                  security, creation, FILE_ATTRIBUTE_NORMAL, nullptr);
  if (file == INVALID_HANDLE_VALUE) {
    const DWORD code = GetLastError();
    if (std::error_code ignored; fs::is_directory(path, ignored)) {
      throw std::system_error(std::make_error_code(std::errc::is_a_directory));
    }
    fail(code);
  }
  return file;
}

HANDLE create_like(const fs::path& path, const fs::path& model) {
  DWORD size = 0;
  GetFileSecurityW(model.c_str(), DACL_SECURITY_INFORMATION, nullptr, 0, &size);
  std::vector<std::byte> permissions(size);
  SECURITY_ATTRIBUTES security{sizeof(security), permissions.data(), FALSE};
  const bool has_model = size != 0 && GetFileSecurityW(model.c_str(), DACL_SECURITY_INFORMATION,
                                                       permissions.data(), size, &size) != FALSE;
  return open_file(path, GENERIC_WRITE, CREATE_NEW, has_model ? &security : nullptr);
}

std::optional<std::size_t> read_some(HANDLE file, std::span<char> buffer) {
  DWORD count = 0;
  SetLastError(ERROR_SUCCESS);
  const BOOL succeeded = ReadFile(file, buffer.data(),
                                  std::min<std::size_t>(buffer.size(), MAXDWORD), &count, nullptr);
  const DWORD code = GetLastError();
  // A console reports Ctrl-C as a read of no bytes, which must not pass for the end of the input.
  if (count == 0 && code == ERROR_OPERATION_ABORTED) {
    return std::nullopt;
  }
  if (succeeded == FALSE && code != ERROR_BROKEN_PIPE) {
    fail(code);
  }
  // So does a pipe whose writer wrote no bytes. Unlike one that has ended, it can be peeked at.
  if (count == 0 && PeekNamedPipe(file, nullptr, 0, nullptr, nullptr, nullptr)) {
    return std::nullopt;
  }
  return count;
}

HANDLE handle_of(std::intptr_t number) { return std::bit_cast<HANDLE>(number); }

}  // namespace

// A read of a pipe or a console cannot be given a time limit, so it is made on another thread. That
// thread shares the handle, and outlives this object if it still waits.
struct InputFile::State {
  std::shared_ptr<void> file;
  bool may_block = false;
  std::jthread reader;
  std::future<std::optional<std::string>> next;
  std::string unread;

  void begin_read() {
    std::packaged_task read([file = file]() -> std::optional<std::string> {
      std::string piece(piece_bytes, '\0');
      const std::optional<std::size_t> count = read_some(file.get(), piece);
      piece.resize(count.value_or(0));
      return count ? std::optional(std::move(piece)) : std::nullopt;
    });
    next = read.get_future();
    reader = std::jthread(std::move(read));
  }
};

InputFile::InputFile(const fs::path& path) : state_(std::make_unique<State>()) {
  if (path == "-") {
    state_->file.reset(GetStdHandle(STD_INPUT_HANDLE), [](HANDLE /*file*/) {});
  } else {
    state_->file.reset(open_file(path, GENERIC_READ, OPEN_EXISTING), CloseHandle);
  }
  state_->may_block = GetFileType(state_->file.get()) != FILE_TYPE_DISK;
}

InputFile::~InputFile() {
  if (state_->next.valid()) {
    CancelIoEx(state_->file.get(), nullptr);
    state_->reader.detach();
  }
}

std::optional<std::size_t> InputFile::read(std::span<char> buffer, std::chrono::milliseconds wait) {
  State& state = *state_;
  if (!state.may_block) {
    return read_some(state.file.get(), buffer);
  }
  if (state.unread.empty()) {
    if (!state.next.valid()) {
      state.begin_read();
    }
    const bool is_ready = state.next.wait_for(wait) == std::future_status::ready;
    std::optional<std::string> piece = is_ready ? state.next.get() : std::nullopt;
    if (!piece) {
      return std::nullopt;
    }
    state.unread = std::move(*piece);
  }
  const std::size_t count = state.unread.copy(buffer.data(), buffer.size());
  state.unread.erase(0, count);
  return count;
}

// Mode::create_private needs nothing more, because each user has a folder for temporary files.
OutputFile::OutputFile(const fs::path& path, Mode mode, const fs::path& model)
    : handle_(reinterpret_cast<std::intptr_t>(
          mode == Mode::append      ? open_file(path, GENERIC_WRITE, OPEN_EXISTING)
          : mode == Mode::overwrite ? open_file(path, GENERIC_WRITE, TRUNCATE_EXISTING)
                                    : create_like(path, model))) {
  if (mode == Mode::append && GetFileType(handle_of(handle_)) == FILE_TYPE_DISK) {
    SetFilePointer(handle_of(handle_), 0, nullptr, FILE_END);
  }
}

OutputFile::~OutputFile() {
  if (handle_ != closed) {
    CloseHandle(handle_of(handle_));
  }
}

// NOLINTBEGIN(readability-make-member-function-const): they change the file.
void OutputFile::write(std::string_view bytes) {
  for (DWORD written = 0; !bytes.empty(); bytes.remove_prefix(written)) {
    check(WriteFile(handle_of(handle_), bytes.data(), std::min<std::size_t>(bytes.size(), MAXDWORD),
                    &written, nullptr));
  }
}

void OutputFile::sync() { check(FlushFileBuffers(handle_of(handle_))); }
// NOLINTEND(readability-make-member-function-const)

void OutputFile::close() { check(CloseHandle(handle_of(std::exchange(handle_, closed)))); }

// Windows resolves the name of a device, such as `NUL`, to one such as `\\.\NUL`.
bool is_device(const fs::path& path) {
  std::wstring full(GetFullPathNameW(path.c_str(), 0, nullptr, nullptr), L'\0');
  GetFullPathNameW(path.c_str(), full.size(), full.data(), nullptr);
  return full.starts_with(LR"(\\.\)") && full.find(LR"(:\)") == std::wstring::npos;
}

bool names_descriptor(const fs::path& /*path*/) { return false; }

bool is_standard_output(const fs::path& path) try {
  const std::shared_ptr<void> file(open_file(path, 0, OPEN_EXISTING), CloseHandle);
  BY_HANDLE_FILE_INFORMATION named{};
  BY_HANDLE_FILE_INFORMATION output{};
  check(GetFileInformationByHandle(file.get(), &named));
  check(GetFileInformationByHandle(GetStdHandle(STD_OUTPUT_HANDLE), &output));
  return named.dwVolumeSerialNumber == output.dwVolumeSerialNumber &&
         named.nFileIndexHigh == output.nFileIndexHigh &&
         named.nFileIndexLow == output.nFileIndexLow;
} catch (const std::system_error&) {
  return false;
}

// Without this, `aux.rle` would go to a serial port, and `a:b.rle` into a hidden part of the file
// `a`.
std::string_view fault_in_name(const fs::path& path) {
  if (path.filename().native().find_first_of(LR"(<>:"|?*)") != std::wstring::npos) {
    return R"(Windows allows none of < > : " | ? * in a name)";
  }
  if (path.has_extension() && is_device(path) && !path.native().starts_with(LR"(\\.\)")) {
    return "Windows keeps that name for a device";
  }
  return {};
}

// To open a pipe would be to connect to it.
void require_writable(const fs::path& path) {
  if (!is_device(path)) {
    CloseHandle(open_file(path, GENERIC_WRITE, OPEN_EXISTING));
  }
}

// Virus scanners and indexers open each new file for a moment, and a rename fails meanwhile.
bool replace_file(const fs::path& from, const fs::path& to) {
  constexpr int tries = 20;
  constexpr DWORD pause_milliseconds = 50;
  for (int attempt = 0; attempt < tries; ++attempt) {
    if (MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH)) {
      return true;
    }
    Sleep(pause_milliseconds);
  }
  return false;
}

char folder_separator() { return ';'; }

fs::path golly_rules_folder() {
  const wchar_t* programs = _wgetenv(L"ProgramFiles");
  return fs::path(programs != nullptr ? programs : LR"(C:\Program Files)") / "Golly" / "Rules";
}

}  // namespace vivace::detail::inline support::os
