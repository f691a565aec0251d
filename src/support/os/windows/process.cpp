#include "support/os/process.hpp"

#include <fcntl.h>
#include <io.h>
#include <windows.h>
// These need windows.h before them.
#include <objbase.h>
#include <shellapi.h>
#include <winsock2.h>

#include <atomic>
#include <bit>
#include <csignal>
#include <cstdlib>

namespace vivace::detail::inline support::os {
namespace {

std::atomic<void (*)(int)> interrupt_handler = nullptr;

// The console belongs to the shell, so its code page is put back at the end.
UINT shell_code_page = 0;

void restore_console() { SetConsoleOutputCP(shell_code_page); }

HANDLE handle_of(std::FILE* stream) {
  return std::bit_cast<HANDLE>(_get_osfhandle(_fileno(stream)));
}

// Loading the desktop's libraries takes longer than a small job, so they are not linked.
template <class Function>
Function* function_in(const wchar_t* library, const char* name) {
  HMODULE module = LoadLibraryExW(library, nullptr, LOAD_LIBRARY_SEARCH_SYSTEM32);
  return std::bit_cast<Function*>(GetProcAddress(module, name));
}

// Windows calls this on a new thread.
BOOL WINAPI on_console_event(DWORD event) {
  const int signal = event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT ? SIGINT : SIGTERM;
  const auto handler = interrupt_handler.load();
  (handler != nullptr ? handler : end_by_signal)(signal);
  if (signal == SIGTERM) {
    // The window is closing. The process ends once this returns, or else after five seconds, which
    // is the time that a run has to save itself.
    Sleep(INFINITE);
  }
  return TRUE;
}

}  // namespace

// Arguments, the environment and the names of files are in UTF-8 already, by utf8.manifest.
void prepare_process() {
  for (std::FILE* stream : {stdin, stdout, stderr}) {
    _setmode(_fileno(stream), _O_BINARY);
  }
  for (std::FILE* stream : {stdout, stderr}) {
    if (DWORD mode = 0; GetConsoleMode(handle_of(stream), &mode)) {
      // A console's stream has no buffer, so a character of several bytes would arrive in parts.
      std::setvbuf(stream, nullptr, _IOFBF, std::size_t{64} << 10U);
      SetConsoleMode(handle_of(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
      if (shell_code_page == 0 && GetConsoleOutputCP() != CP_UTF8) {
        shell_code_page = GetConsoleOutputCP();
        SetConsoleOutputCP(CP_UTF8);
        std::atexit(restore_console);
      }
    }
  }
  SetConsoleCtrlHandler(on_console_event, TRUE);
}

void handle_interrupts(void (*handler)(int signal)) { interrupt_handler = handler; }

// Windows has no signals, so this is the status that a shell gives elsewhere.
void end_by_signal(int signal) {
  if (shell_code_page != 0) {
    restore_console();
  }
  TerminateProcess(GetCurrentProcess(), 128 + signal);
}

bool block_sigpipe(bool /*is_blocked*/) { return true; }

std::optional<TerminalSize> terminal_size(std::FILE* output) {
  CONSOLE_SCREEN_BUFFER_INFO screen{};
  if (!GetConsoleScreenBufferInfo(handle_of(output), &screen)) {
    return std::nullopt;
  }
  const SMALL_RECT& window = screen.srWindow;
  return TerminalSize{.columns = window.Right - window.Left + 1,
                      .rows = window.Bottom - window.Top + 1};
}

// `_isatty` would take `NUL` for a terminal.
bool reads_keyboard() {
  DWORD mode = 0;
  return GetConsoleMode(handle_of(stdin), &mode) != FALSE;
}

std::string_view end_of_input_keys() { return "Ctrl-Z and Enter"; }

bool open_with_default_program(const std::filesystem::path& path) {
  const auto start_com = function_in<decltype(CoInitializeEx)>(L"ole32.dll", "CoInitializeEx");
  const auto execute = function_in<decltype(ShellExecuteW)>(L"shell32.dll", "ShellExecuteW");
  if (start_com == nullptr || execute == nullptr) {
    return false;
  }
  // The shell may hand the file to a COM object. It reports success as a number above 32.
  start_com(nullptr, COINIT_APARTMENTTHREADED | COINIT_DISABLE_OLE1DDE);
  return reinterpret_cast<std::intptr_t>(
             execute(nullptr, L"open", path.c_str(), nullptr, nullptr, SW_SHOWNORMAL)) > 32;
}

// Here SO_REUSEADDR would let another program take the port over.
void prepare_listener(std::uintptr_t socket) {
  const BOOL yes = TRUE;
  setsockopt(socket, SOL_SOCKET, SO_EXCLUSIVEADDRUSE, reinterpret_cast<const char*>(&yes),
             sizeof(yes));
  SetHandleInformation(std::bit_cast<HANDLE>(socket), HANDLE_FLAG_INHERIT, 0);
}

}  // namespace vivace::detail::inline support::os
