#include "server/connection.hpp"

#include <poll.h>
#include <sys/socket.h>

#include <algorithm>
#include <cerrno>

namespace vivace::viewer {
namespace {

// Repeats a system call that a signal interrupts. The command's handlers may run on any thread.
auto despite_signals(const auto& call) {
  auto result = call();
  while (result < 0 && errno == EINTR) {
    result = call();
  }
  return result;
}

}  // namespace

void Connection::allow(std::size_t bytes, std::chrono::seconds time) {
  allowed_bytes_ = bytes;
  deadline_ = std::chrono::steady_clock::now() + time;
}

void Connection::hang_up() {
  shutdown(socket_, SHUT_WR);
  allow(std::size_t{1} << 20U, std::chrono::seconds(1));
  std::array<char, 4096> discarded{};
  while (read(discarded.data(), discarded.size()) > 0) {
  }
}

bool Connection::is_readable() const {
  const auto wait = [this] {
    const auto left =
        std::chrono::ceil<std::chrono::milliseconds>(deadline_ - std::chrono::steady_clock::now());
    pollfd wanted{.fd = socket_, .events = POLLIN, .revents = 0};
    return left.count() > 0 ? poll(&wanted, 1, static_cast<int>(left.count())) : 0;
  };
  return allowed_bytes_ > 0 && (!unread_.empty() || despite_signals(wait) > 0);
}

ssize_t Connection::read(char* bytes, std::size_t size) {
  if (!is_readable()) {
    return -1;
  }
  if (unread_.empty()) {
    const ssize_t received =
        despite_signals([this] { return recv(socket_, buffer_.data(), buffer_.size(), 0); });
    if (received <= 0) {
      return received;
    }
    unread_ = {buffer_.data(), static_cast<std::size_t>(received)};
  }
  const std::size_t count = unread_.copy(bytes, std::min(size, allowed_bytes_));
  unread_.remove_prefix(count);
  allowed_bytes_ -= count;
  return static_cast<ssize_t>(count);
}

ssize_t Connection::write(const char* bytes, std::size_t size) {
  return despite_signals([&] { return send(socket_, bytes, size, MSG_NOSIGNAL); });
}

}  // namespace vivace::viewer
