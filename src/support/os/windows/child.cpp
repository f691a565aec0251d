// The child runs in a job object, which Windows kills when its last handle is closed.
#include "support/os/child.hpp"

#include <windows.h>

#include <algorithm>
#include <array>
#include <random>
#include <system_error>
#include <vector>

#include "support/os/windows/errors.hpp"

namespace vivace::detail::inline support::os {
namespace {

using Handle = std::unique_ptr<void, decltype([](HANDLE handle) { CloseHandle(handle); })>;

Handle owned(HANDLE handle) {
  check(handle != nullptr && handle != INVALID_HANDLE_VALUE);
  return Handle(handle);
}

struct Pipe {
  Handle reader;
  Handle writer;

  Pipe() {
    // Nothing can wait for such a pipe, so it must hold what is printed between two looks at it.
    constexpr DWORD capacity = DWORD{1} << 20U;
    std::array<HANDLE, 2> ends{};
    check(CreatePipe(ends.data(), &ends[1], nullptr, capacity));
    reader.reset(ends[0]);
    writer.reset(ends[1]);
  }

  /// Appends what the pipe holds now.
  void drain(std::string& text) const {
    DWORD count = 0;
    if (PeekNamedPipe(reader.get(), nullptr, 0, nullptr, &count, nullptr) && count > 0) {
      const std::size_t before = text.size();
      text.resize(before + count);
      check(ReadFile(reader.get(), &text[before], count, &count, nullptr));
      text.resize(before + count);
    }
  }
};

/// As the C library splits a command line: backslashes are special only before a quotation mark.
std::string quoted_argument(const std::string& argument) {
  if (!argument.empty() && argument.find_first_of(" \t\n\v\"") == std::string::npos) {
    return argument;
  }
  std::string text = "\"";
  std::size_t backslashes = 0;
  for (const char symbol : argument) {
    text.append(symbol == '"' ? backslashes + 1 : 0, '\\') += symbol;
    backslashes = symbol == '\\' ? backslashes + 1 : 0;
  }
  return text.append(backslashes, '\\') + '"';
}

Handle make_job(std::size_t memory_bytes) {
  Handle job = owned(CreateJobObjectW(nullptr, nullptr));
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
  // Without the second flag, a crash would wait for someone to close its dialog.
  limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE |
                                            JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION |
                                            (memory_bytes != 0 ? JOB_OBJECT_LIMIT_JOB_MEMORY : 0);
  limits.JobMemoryLimit = memory_bytes;
  check(SetInformationJobObject(job.get(), JobObjectExtendedLimitInformation, &limits,
                                sizeof(limits)));
  return job;
}

/// The process inherits `streams` and no other handle. It does not see Ctrl-C, and is not yet
/// running.
PROCESS_INFORMATION start_suspended(std::string line, std::array<HANDLE, 3> streams) {
  for (HANDLE stream : streams) {
    check(SetHandleInformation(stream, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT));
  }
  SIZE_T size = 0;
  InitializeProcThreadAttributeList(nullptr, 1, 0, &size);
  std::vector<std::byte> attributes(size);
  STARTUPINFOEXA start{};
  start.StartupInfo.cb = sizeof(start);
  start.StartupInfo.dwFlags = STARTF_USESTDHANDLES;
  start.StartupInfo.hStdInput = streams[0];
  start.StartupInfo.hStdOutput = streams[1];
  start.StartupInfo.hStdError = streams[2];
  start.lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(attributes.data());
  check(InitializeProcThreadAttributeList(start.lpAttributeList, 1, 0, &size));
  const std::shared_ptr<_PROC_THREAD_ATTRIBUTE_LIST> list(start.lpAttributeList,
                                                          DeleteProcThreadAttributeList);
  check(UpdateProcThreadAttribute(list.get(), 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                                  static_cast<void*>(streams.data()), sizeof(streams), nullptr,
                                  nullptr));
  PROCESS_INFORMATION process{};
  check(CreateProcessA(nullptr, line.data(), nullptr, nullptr, TRUE,
                       CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP | EXTENDED_STARTUPINFO_PRESENT,
                       nullptr, nullptr, &start.StartupInfo, &process));
  return process;
}

}  // namespace

struct Child::State {
  Handle job;
  Handle process;
  Pipe output;
  Pipe errors;

  ~State() {
    if (process) {
      // Its files can be removed only once it has gone.
      constexpr DWORD patience_ms = 1000;
      TerminateJobObject(job.get(), 1);
      TerminateProcess(process.get(), 1);
      WaitForSingleObject(process.get(), patience_ms);
    }
  }
};

Child::Child(std::span<const std::string> command, const std::filesystem::path& input,
             std::size_t memory_bytes)
    : state_(std::make_unique<State>()) {
  std::string line;
  for (const std::string& argument : command) {
    line += (line.empty() ? "" : " ") + quoted_argument(argument);
  }
  state_->job = make_job(memory_bytes);
  const Handle file = owned(CreateFileW(input.c_str(), GENERIC_READ,
                                        FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                                        nullptr, OPEN_EXISTING, FILE_ATTRIBUTE_NORMAL, nullptr));
  const PROCESS_INFORMATION started =
      start_suspended(line, {file.get(), state_->output.writer.get(), state_->errors.writer.get()});
  state_->process.reset(started.hProcess);
  const Handle thread(started.hThread);
  check(AssignProcessToJobObject(state_->job.get(), started.hProcess));
  ResumeThread(started.hThread);
}

Child::~Child() = default;

std::optional<std::string> Child::wait(std::chrono::milliseconds time, std::string& output,
                                       std::string& errors) {
  const bool has_ended =
      WaitForSingleObject(state_->process.get(), static_cast<DWORD>(time.count())) == WAIT_OBJECT_0;
  state_->output.drain(output);
  state_->errors.drain(errors);
  if (!has_ended) {
    return std::nullopt;
  }
  DWORD status = 0;
  check(GetExitCodeProcess(state_->process.get(), &status));
  switch (status) {
    case 0:
      return "";
    case EXCEPTION_ACCESS_VIOLATION:
      return "an access violation";
    case EXCEPTION_STACK_OVERFLOW:
      return "a stack overflow";
    case EXCEPTION_INT_DIVIDE_BY_ZERO:
      return "a division by zero";
    case STATUS_DLL_NOT_FOUND:
      return "a missing DLL";
    default:
      return "exit status " + std::to_string(status);
  }
}

// The folder for temporary files is already the user's own.
std::filesystem::path make_private_folder() {
  std::random_device source;
  std::filesystem::path path;
  do {
    path = std::filesystem::temp_directory_path() / ("vivace-" + std::to_string(source()));
  } while (!create_directory(path));
  return path;
}

const char* python_program() { return "python"; }

}  // namespace vivace::detail::inline support::os
