#pragma once

#include <functional>
#include <optional>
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

  /// Serves until the process ends. Each admitted request calls `on_visit`.
  void serve(const std::function<void()>& on_visit);

 private:
  [[nodiscard]] std::optional<HttpResponse> refusal(const HttpRequest& request) const;
  [[nodiscard]] HttpResponse answer(const HttpRequest& request, const std::string& body);

  Session& session_;
  /// Every path begins with this: the token, between slashes.
  std::string root_;
  HttpServer server_;
};

}  // namespace vivace::viewer
