#pragma once

#include <functional>
#include <string>

#include "server/http_server.hpp"
#include "session/session.hpp"

namespace vivace::viewer {

/// Serves one session's page on the loopback address, to whoever has its URL.
class Server {
 public:
  /// Port 0 means any free port. Throws IoError.
  Server(Session& session, int port);

  /// The page's address, which includes the secret token.
  [[nodiscard]] std::string url() const;

  /// Serves until the process ends. Each admitted request calls `on_visit`, on any thread.
  void serve(std::function<void()> on_visit);

 private:
  /// The HTTP status that refuses a request before its body is read, or 0 to admit the request.
  [[nodiscard]] int refusal(const httplib::Request& request) const;

  std::string token_;
  std::function<void()> on_visit_;
  HttpServer server_;
  int port_ = 0;
};

}  // namespace vivace::viewer
