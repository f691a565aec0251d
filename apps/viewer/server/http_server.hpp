#pragma once

#include <httplib.h>

#include <deque>
#include <functional>
#include <mutex>

namespace vivace::viewer {

/// cpp-httplib's server, with a new loop for each connection. cpp-httplib's own loop has three
/// faults: it reads heads of any size, it mistakes a refused body for the next request, and a few
/// idle connections can hold all its threads.
///
/// The server must outlive its connections, which may last until the process ends.
class HttpServer final : public httplib::Server {
 public:
  /// `admits` sees the head of each request. If it returns false, the request is answered without
  /// its body being read, and the connection is closed.
  explicit HttpServer(std::function<bool(const httplib::Request&)> admits);

  /// Serves until the process ends. The server must already be bound to a port.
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
