// Any page in the user's browser, and any other user of the machine, can reach a loopback port. So
// every path begins with a random token. `Origin` is checked too, in case another page has learnt
// the URL. `Host` is checked in case another site has pointed its own name at this address.
#include "server/server.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <random>
#include <utility>

namespace vivace::viewer {
namespace {

constexpr const char* loopback = "127.0.0.1";

constexpr int forbidden = 403;
constexpr int length_required = 411;
constexpr int too_large = 413;

std::string random_token() {
  std::random_device source;
  return fmt::format("{:08x}{:08x}{:08x}{:08x}", source(), source(), source(), source());
}

// The time that this takes does not reveal how much of the text was right.
bool begins_with_secret(std::string_view text, std::string_view secret) {
  int differences = text.size() < secret.size() ? 1 : 0;
  for (std::size_t index = 0; index < std::min(text.size(), secret.size()); ++index) {
    differences |= text[index] ^ secret[index];
  }
  return differences == 0;
}

httplib::Headers strict_headers() {
  return {{"Content-Security-Policy",
           "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
           "img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"},
          {"X-Content-Type-Options", "nosniff"},
          {"Referrer-Policy", "same-origin"},
          {"Cross-Origin-Resource-Policy", "same-origin"},
          {"Cache-Control", "no-store"}};
}

}  // namespace

Server::Server(Session& session, int port)
    : token_(random_token()), server_([this](const httplib::Request& request) {
        const bool is_admitted = refusal(request) == 0;
        if (is_admitted) {
          on_visit_();
        }
        return is_admitted;
      }) {
  server_.set_default_headers(strict_headers());
  server_.set_pre_routing_handler([this](const httplib::Request& request,
                                         httplib::Response& response) {
    const int status = refusal(request);
    if (status == 0) {
      return httplib::Server::HandlerResponse::Unhandled;
    }
    response.status = status;
    response.set_content(status == forbidden ? "Use the whole URL that vivace view printed.\n"
                                             : "A body needs a plain length of at most 64 MiB.\n",
                         "text/plain");
    return httplib::Server::HandlerResponse::Handled;
  });
  const auto serve_file = [&](const std::string& path, const char* name, const char* type) {
    server_.Get("/" + token_ + "/" + path,
                [=](const httplib::Request& /*request*/, httplib::Response& response) {
                  response.set_content(std::string(page_file(name)), type);
                });
  };
  serve_file("", "index.html", "text/html; charset=utf-8");
  serve_file("viewer\\.css", "viewer.css", "text/css; charset=utf-8");
  serve_file("browser\\.js", "browser.js", "text/javascript; charset=utf-8");
  server_.Post("/" + token_ + "/call",
               [&session](const httplib::Request& request, httplib::Response& response) {
                 response.set_content(session.answer(request.body), "application/octet-stream");
               });

  // The default, SO_REUSEPORT, would let another program listen on the same port.
  server_.set_socket_options([](socket_t socket) {
    const int yes = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof(yes));
  });
  server_.set_tcp_nodelay(true);
  port_ = port == 0 ? server_.bind_to_any_port(loopback) : port;
  if (port_ < 0 || (port != 0 && !server_.bind_to_port(loopback, port))) {
    throw IoError(fmt::format("cannot listen on port {}", port), {errno, std::generic_category()});
  }
}

void Server::serve(std::function<void()> on_visit) {
  on_visit_ = std::move(on_visit);
  server_.serve();
}

std::string Server::url() const { return fmt::format("http://{}:{}/{}/", loopback, port_, token_); }

int Server::refusal(const httplib::Request& request) const {
  const std::string host = request.get_header_value("Host");
  // The port is not checked: another port may be forwarded to this one, and browsers omit port 80.
  const std::string name = host.substr(0, host.find(':'));
  const bool is_own_host = name == loopback || name == "localhost";
  const bool is_own_origin =
      !request.has_header("Origin") || request.get_header_value("Origin") == "http://" + host;
  if (!is_own_host || !is_own_origin || !begins_with_secret(request.path, "/" + token_ + "/")) {
    return forbidden;
  }
  // cpp-httplib's own size limit does not cover a chunked body, or a compressed body once unpacked.
  if (request.has_header("Transfer-Encoding") || request.has_header("Content-Encoding") ||
      (request.method != "GET" && request.method != "HEAD" &&
       !request.has_header("Content-Length"))) {
    return length_required;
  }
  return request.get_header_value<std::uint64_t>("Content-Length") > most_request_bytes ? too_large
                                                                                        : 0;
}

}  // namespace vivace::viewer
