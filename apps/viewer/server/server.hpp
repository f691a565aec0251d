#pragma once

#include <httplib.h>

#include <string>

#include "session/session.hpp"

namespace vivace::viewer {

/// Serves one session's page on the loopback address, to whoever has its URL.
class Server {
 public:
  /// Port 0 is any free one. Throws IoError.
  Server(Session& session, int port);

  /// With the token.
  [[nodiscard]] std::string url() const;

  /// Until the process ends.
  void serve() { server_.listen_after_bind(); }

 private:
  /// The status with which to refuse a request before its body is read, or 0.
  [[nodiscard]] int refusal(const httplib::Request& request) const;

  httplib::Server server_;
  std::string token_;
  int port_ = 0;
};

}  // namespace vivace::viewer
