#pragma once

#include <functional>
#include <string>

#include "server/http_server.hpp"
#include "session/session.hpp"

namespace vivace::viewer {

/// Serves one session's page on the loopback address, to whoever has its URL.
class Server {
 public:
  /// Port 0 is any free one. Throws IoError.
  Server(Session& session, int port);

  /// With the token.
  [[nodiscard]] std::string url() const;

  /// Until the process ends. Each request that is not refused calls `on_visit`, on any thread.
  void serve(std::function<void()> on_visit);

 private:
  /// The status with which to refuse a request before its body is read, or 0.
  [[nodiscard]] int refusal(const httplib::Request& request) const;

  std::string token_;
  std::function<void()> on_visit_;
  HttpServer server_;
  int port_ = 0;
};

}  // namespace vivace::viewer
