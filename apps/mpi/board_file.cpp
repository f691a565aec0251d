#include "board_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <mpi.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>
#include <optional>
#include <span>
#include <vector>

#include "format/input.hpp"
#include "support/atomic_file.hpp"

namespace vivace::mpi {
namespace {

// Large enough for a parallel file system's stripes, and small beside a slab.
constexpr std::int64_t batch_bytes = std::int64_t{4} << 20U;

/// One rank's own handle. A rank's rows are one run of bytes, so MPI's collective calls would gain
/// nothing. They would also leave the other ranks waiting if one rank failed.
class File {
 public:
  /// `action` begins the message of any Error.
  File(const std::string& path, int mode, std::string action) : action_(std::move(action)) {
    // ROMIO takes what stands before a colon for the name of a file system.
    const int alias = path.find(':') == std::string::npos ? -1 : ::open(path.c_str(), O_PATH);
    const std::string name = alias < 0 ? path : fmt::format("/proc/self/fd/{}", alias);
    const int code = MPI_File_open(MPI_COMM_SELF, name.c_str(), mode, MPI_INFO_NULL, &handle_);
    if (alias >= 0) {
      ::close(alias);
    }
    check(code);
  }
  File(const File&) = delete;
  File& operator=(const File&) = delete;
  ~File() { MPI_File_close(&handle_); }

  void read(std::int64_t offset, std::span<char> bytes) {
    transfer(MPI_File_read_at, offset, bytes);
  }
  void write(std::int64_t offset, std::span<char> bytes) {
    transfer(MPI_File_write_at, offset, bytes);
  }
  void sync() { check(MPI_File_sync(handle_)); }

 private:
  void transfer(auto call, std::int64_t offset, std::span<char> bytes) {
    const auto size = static_cast<int>(bytes.size());
    MPI_Status status{};
    check(call(handle_, offset, bytes.data(), size, MPI_BYTE, &status));
    // Open MPI reports a full disk only through the count.
    int count = 0;
    MPI_Get_count(&status, MPI_BYTE, &count);
    if (count != size) {
      throw Error(
          fmt::format("{}: only some of the bytes at offset {} got through", action_, offset));
    }
  }

  void check(int code) const {
    if (code != MPI_SUCCESS) {
      std::array<char, MPI_MAX_ERROR_STRING> text{};
      int length = 0;
      MPI_Error_string(code, text.data(), &length);
      throw Error(fmt::format("{}: {}", action_, text.data()));
    }
  }

  std::string action_;
  MPI_File handle_ = MPI_FILE_NULL;
};

/// Calls `visit(y, rows, bytes)` for runs of the grid's rows. `bytes` has room for those rows in
/// the file's layout.
void for_each_batch(const detail::BitGrid& grid, std::int64_t row_bytes, auto visit) {
  const std::int64_t most_rows = std::max<std::int64_t>(batch_bytes / row_bytes, 1);
  std::vector<char> buffer(std::min(most_rows, grid.height()) * row_bytes);
  for (std::int64_t y = 0; y < grid.height(); y += most_rows) {
    const std::int64_t rows = std::min(most_rows, grid.height() - y);
    visit(y, rows, std::span(buffer).first(rows * row_bytes));
  }
}

std::int64_t size_of(const std::string& path) {
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(path, error);
  if (error) {
    throw IoError(fmt::format("cannot read {} as a PBM file", path), error);
  }
  return static_cast<std::int64_t>(size);
}

detail::format::PbmHeader take_header(const std::string& path, std::string_view& bytes) {
  try {
    return detail::format::take_pbm_header(bytes);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", path, error.what()));
  } catch (const LimitError& error) {
    throw LimitError(fmt::format("{}: {}", path, error.what()));
  }
}

/// The text of the header.
std::string checked_header(const std::string& path) {
  const std::int64_t size = size_of(path);
  File file(path, MPI_MODE_RDONLY, "cannot read " + path);
  std::string head(std::min<std::size_t>(size, detail::format::Input::head_bytes), '\0');
  file.read(0, head);
  std::string_view rest = head;
  const detail::format::PbmHeader header = take_header(path, rest);
  head.resize(head.size() - rest.size());

  const std::int64_t row_area = size - std::ssize(head);
  const std::int64_t extra = row_area - header.row_bytes() * header.height;
  if (extra < 0) {
    throw InputError(fmt::format("{}: the picture is truncated: it has {} of {} rows", path,
                                 row_area / header.row_bytes(), header.height));
  }
  std::array<char, 1> last{};
  file.read(size - 1, last);
  // One extra line feed at the end is allowed, unless the header ends in CRLF. The rows would then
  // be read one byte early.
  if (extra > (last[0] == '\n' && !head.ends_with('\r') ? 1 : 0)) {
    throw InputError(
        fmt::format("{}: more bytes follow the picture's last row; was it saved as text?", path));
  }
  return head;
}

void write_rows(File& file, std::int64_t start, std::int64_t row_bytes, const Slab& slab) {
  std::vector<std::uint64_t> words(slab.grid().row_words());
  for_each_batch(slab.grid(), row_bytes, [&](std::int64_t y, std::int64_t rows, auto bytes) {
    for (std::int64_t row = 0; row < rows; ++row) {
      slab.grid().read(y + row, 0, words);
      detail::format::pack_pbm_row(words.data(), bytes.subspan(row * row_bytes, row_bytes));
    }
    file.write(start + (slab.top() + y) * row_bytes, bytes);
  });
}

}  // namespace

bool is_board_file(const std::string& path) {
  std::string start(2, '\0');
  on_leader([&] { std::ifstream(path).read(start.data(), std::ssize(start)); });
  return broadcast(start) == "P4";
}

BoardFile inspect_board(const std::string& path) {
  std::string text;
  on_leader([&] { text = checked_header(path); });
  text = broadcast(text);
  std::string_view bytes = text;
  return {.path = path, .header = take_header(path, bytes), .header_bytes = std::ssize(text)};
}

void load_board(const BoardFile& file, Slab& slab) {
  together([&] {
    File source(file.path, MPI_MODE_RDONLY, "cannot read " + file.path);
    const std::int64_t row_bytes = file.header.row_bytes();
    for_each_batch(slab.grid(), row_bytes, [&](std::int64_t y, std::int64_t rows, auto bytes) {
      source.read(file.header_bytes + (slab.top() + y) * row_bytes, bytes);
      for (std::int64_t row = 0; row < rows; ++row) {
        detail::format::unpack_pbm_row(bytes.subspan(row * row_bytes, row_bytes),
                                       slab.grid().row(y + row));
      }
    });
  });
}

void save_board(const std::string& path, const detail::format::PbmHeader& header,
                const Slab& slab) {
  const std::string text = detail::format::print_pbm_header(header);
  std::optional<detail::AtomicFile> draft;
  on_leader([&] { draft.emplace(path).write(text); });
  const std::string draft_path = broadcast(draft ? draft->temporary().native() : "");
  together([&] {
    File file(draft_path, MPI_MODE_WRONLY, "cannot write " + path);
    write_rows(file, std::ssize(text), header.row_bytes(), slab);
    file.sync();
  });
  on_leader([&] { draft->commit(); });
}

}  // namespace vivace::mpi
