#pragma once

#include <httplib.h>

#include <array>
#include <chrono>
#include <cstddef>
#include <string>
#include <string_view>

namespace vivace::viewer {

/// A socket for cpp-httplib to read and write. Reading has a limit in bytes and a limit in time.
class Connection final : public httplib::Stream {
 public:
  /// The caller must close the socket.
  explicit Connection(socket_t socket) : socket_(socket) {}

  /// Sets both limits afresh. Reading fails beyond either of them.
  void allow(std::size_t bytes, std::chrono::seconds time);

  [[nodiscard]] bool has_used_allowance() const { return allowed_bytes_ == 0; }

  /// Sends the end of the stream, and discards a little of what the client still sends. Closing a
  /// socket with unread bytes would reset the connection, and the client could lose its answer.
  void hang_up();

  [[nodiscard]] bool is_readable() const override;
  [[nodiscard]] bool is_writable() const override { return true; }
  ssize_t read(char* bytes, std::size_t size) override;
  ssize_t write(const char* bytes, std::size_t size) override;
  void get_remote_ip_and_port(std::string& /*address*/, int& /*port*/) const override {}
  void get_local_ip_and_port(std::string& /*address*/, int& /*port*/) const override {}
  [[nodiscard]] socket_t socket() const override { return socket_; }

 private:
  socket_t socket_;
  std::size_t allowed_bytes_ = 0;
  std::chrono::steady_clock::time_point deadline_;
  // cpp-httplib reads a request's head a byte at a time.
  std::array<char, 4096> buffer_{};
  std::string_view unread_;
};

}  // namespace vivace::viewer
