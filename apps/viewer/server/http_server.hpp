#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>

namespace vivace::viewer {

/// The head of a request.
struct HttpRequest {
  std::string method;
  /// Without any query.
  std::string path;
  /// The names are in lower case.
  std::map<std::string, std::string> headers;
  std::uint64_t body_bytes = 0;
};

struct HttpResponse {
  int status = 200;
  std::string type;
  std::string body;
};

/// HTTP on the loopback address. A client that has had no request admitted can use only a little
/// memory and time, and cannot keep others waiting.
class HttpServer {
 public:
  struct Handlers {
    /// A response refuses the request. Its body is then never read, and the connection is closed.
    std::function<std::optional<HttpResponse>(const HttpRequest&)> refusal;
    std::function<HttpResponse(const HttpRequest&, const std::string& body)> answer;
    /// Every response has these.
    std::map<std::string, std::string> headers;
  };

  /// Port 0 means any free port. Throws IoError.
  explicit HttpServer(int port);
  ~HttpServer();

  [[nodiscard]] int port() const;

  /// Serves until the process ends. The handlers are called on this thread, one at a time.
  void serve(Handlers handlers);

  struct State;

 private:
  std::unique_ptr<State> state_;
};

}  // namespace vivace::viewer
