// Any page in the user's browser, and any other user of the machine, can reach a loopback port. So
// every path begins with a random token. `Origin` is checked too, in case another page has learnt
// the URL. `Host` is checked in case another site has pointed its own name at this address.
#include "server/server.hpp"

#include <fmt/format.h>

#include "server/token.hpp"

namespace vivace::viewer {
namespace {

constexpr const char* loopback = "127.0.0.1";

constexpr int forbidden = 403;
constexpr int not_found = 404;
constexpr int length_required = 411;
constexpr int too_large = 413;

// The time that this takes does not reveal how much of the text was right.
bool begins_with_secret(std::string_view text, std::string_view secret) {
  int differences = text.size() < secret.size() ? 1 : 0;
  for (std::size_t index = 0; index < std::min(text.size(), secret.size()); ++index) {
    differences |= text[index] ^ secret[index];
  }
  return differences == 0;
}

std::map<std::string, std::string> strict_headers() {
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
    : session_(session), root_("/" + random_token() + "/"), server_(port) {}

void Server::serve(const std::function<void()>& on_visit) {
  server_.serve({.refusal = [this](const HttpRequest& request) { return refusal(request); },
                 .answer =
                     [&](const HttpRequest& request, const std::string& body) {
                       on_visit();
                       return answer(request, body);
                     },
                 .headers = strict_headers()});
}

std::string Server::url() const {
  return fmt::format("http://{}:{}{}", loopback, server_.port(), root_);
}

std::optional<HttpResponse> Server::refusal(const HttpRequest& request) const {
  const auto& headers = request.headers;
  const std::string host = headers.contains("host") ? headers.at("host") : "";
  // The port is not checked: another port may be forwarded to this one, and browsers omit port 80.
  const std::string name = host.substr(0, host.find(':'));
  const bool is_own_host = name == loopback || name == "localhost";
  const bool is_own_origin =
      !headers.contains("origin") || headers.at("origin") == "http://" + host;
  if (!is_own_host || !is_own_origin || !begins_with_secret(request.path, root_)) {
    return HttpResponse{forbidden, "text/plain", "Use the whole URL that vivace view printed.\n"};
  }
  // The size of a chunked or a compressed body is not known beforehand.
  const bool has_plain_length =
      !headers.contains("transfer-encoding") && !headers.contains("content-encoding");
  if (!has_plain_length ||
      request.body_bytes > (request.method == "POST" ? most_request_bytes : 0)) {
    return HttpResponse{has_plain_length ? too_large : length_required, "text/plain",
                        "Only a POST has a body, with a plain length of at most 64 MiB.\n"};
  }
  return std::nullopt;
}

HttpResponse Server::answer(const HttpRequest& request, const std::string& body) {
  const std::string path = request.path.substr(root_.size());
  if (request.method == "POST" && path == "call") {
    return {.type = "application/octet-stream", .body = session_.answer(body)};
  }
  const std::map<std::string, std::string> types{
      {"", "text/html"}, {"viewer.css", "text/css"}, {"browser.js", "text/javascript"}};
  if ((request.method != "GET" && request.method != "HEAD") || !types.contains(path)) {
    return {not_found, "text/plain", "There is no such page.\n"};
  }
  return {.type = types.at(path) + "; charset=utf-8",
          .body = std::string(page_file(path.empty() ? "index.html" : path))};
}

}  // namespace vivace::viewer
