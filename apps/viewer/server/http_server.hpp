#pragma once

#include <httplib.h>

#include <deque>
#include <functional>
#include <mutex>

namespace vivace::viewer {

/// cpp-httplib's server, with a loop of its own for each connection. The library's loop reads heads
/// of any size, takes a refused body for the next request, and lets a few idle connections hold
/// all its threads. The server must outlive its connections, which end with the process.
class HttpServer final : public httplib::Server {
 public:
  /// `admits` sees each request's head. Any other request gets its answer with its body unread,
  /// and then its connection is closed.
  explicit HttpServer(std::function<bool(const httplib::Request&)> admits);

  /// After binding, and until the process ends.
  void serve();

 private:
  bool process_and_close_socket(socket_t socket) override;
  void answer_requests(socket_t socket);
  void stop_waiting_for(socket_t socket);

  std::function<bool(const httplib::Request&)> admits_;
  std::mutex mutex_;
  /// The open connections on which no request has been admitted yet, the oldest first.
  std::deque<socket_t> waiting_;
};

}  // namespace vivace::viewer
