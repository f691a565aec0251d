// Boost.Beast is slow to compile and to lint, so this is the only file that includes it.
#include "server/http_server.hpp"

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>
#include <cctype>
#include <chrono>
#include <deque>
#include <utility>

#include "support/os/process.hpp"
#include "vivace/error.hpp"

namespace vivace::viewer {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using Socket = asio::ip::tcp::socket;
using Fault = boost::system::error_code;

// The limit on connections that have had no request admitted. A further one closes the oldest.
// A browser needs only six.
constexpr std::size_t most_waiting = 64;

// A request's head can be long, since it has the cookies of every other server on this address.
constexpr std::uint32_t most_head_bytes = std::uint32_t{32} << 10U;

// An idle connection is closed after this time too.
constexpr std::chrono::seconds time_for_head(5);

// This is enough for the largest body at a megabit a second.
constexpr std::chrono::minutes time_for_body(10);

// After the last answer, this much of what the client still sends is discarded. To close a socket
// with unread bytes would reset the connection, and the client could lose its answer.
constexpr std::size_t most_discarded_bytes = std::size_t{1} << 20U;
constexpr std::chrono::seconds time_to_hang_up(1);

constexpr int bad_request = 400;

}  // namespace

struct HttpServer::State {
  asio::io_context context{1};
  asio::ip::tcp::acceptor acceptor{context};
  Handlers handlers;
  /// The open connections on which no request has been admitted yet, the oldest first.
  std::deque<Socket*> waiting;

  void accept();
};

namespace {

/// It lives for as long as one of its reads or writes is under way.
class Connection : public std::enable_shared_from_this<Connection> {
 public:
  Connection(Socket socket, HttpServer::State& server)
      : socket_(std::move(socket)), timer_(server.context), server_(server) {
    if (server_.waiting.size() == most_waiting) {
      close(*server_.waiting.front());
      server_.waiting.pop_front();
    }
    server_.waiting.push_back(&socket_);
    Fault ignored;
    socket_.set_option(asio::ip::tcp::no_delay(true), ignored);
  }

  ~Connection() { std::erase(server_.waiting, &socket_); }

  void read_head() {
    parser_.emplace();
    parser_->header_limit(most_head_bytes);
    parser_->body_limit(UINT64_MAX);  // The handlers judge the length.
    allow(time_for_head);
    http::async_read_header(socket_, buffer_, *parser_, then(&Connection::judge));
  }

 private:
  using Step = void (Connection::*)(Fault fault, std::size_t bytes);

  static void close(Socket& socket) {
    Fault ignored;
    socket.close(ignored);
  }

  std::function<void(Fault, std::size_t)> then(Step step) {
    return [self = shared_from_this(), step](Fault fault, std::size_t bytes) {
      try {
        std::invoke(step, *self, fault, bytes);
      } catch (const std::exception&) {
        close(self->socket_);  // The page's pattern is worth more than this one request.
      }
    };
  }

  // The connection is closed after that time, unless this is called again first.
  void allow(std::chrono::seconds time) {
    timer_.expires_after(time);
    timer_.async_wait([weak = weak_from_this()](Fault /*cancelled*/) {
      const auto self = weak.lock();
      if (self && self->timer_.expiry() <= std::chrono::steady_clock::now()) {
        close(self->socket_);
      }
    });
  }

  void judge(Fault fault, std::size_t /*bytes*/) {
    if (fault) {
      if (fault.category() == Fault(http::error::bad_method).category() &&
          fault != http::error::end_of_stream) {
        respond({.status = bad_request, .type = "text/plain", .body = ""}, false);
      }
      return;
    }
    const auto& head = parser_->get();
    const std::string target(head.target());
    request_ = {.method = std::string(head.method_string()),
                .path = target.substr(0, target.find('?')),
                .headers = {},
                .body_bytes = parser_->content_length().value_or(0)};
    for (const auto& field : head) {
      std::string name(field.name_string());
      std::ranges::transform(name, name.begin(), [](unsigned char c) { return std::tolower(c); });
      request_.headers.emplace(name, std::string(field.value()));
    }
    if (std::optional<HttpResponse> refusal = server_.handlers.refusal(request_)) {
      respond(std::move(*refusal), false);
      return;
    }
    std::erase(server_.waiting, &socket_);
    allow(time_for_body);
    http::async_read(socket_, buffer_, *parser_, then(&Connection::answer));
  }

  void answer(Fault fault, std::size_t /*bytes*/) {
    if (!fault) {
      respond(server_.handlers.answer(request_, parser_->get().body()), parser_->keep_alive());
    }
  }

  void respond(HttpResponse response, bool goes_on) {
    response_ = {};
    response_.result(response.status);
    for (const auto& [name, value] : server_.handlers.headers) {
      response_.set(name, value);
    }
    response_.set(http::field::content_type, response.type);
    response_.content_length(response.body.size());
    response_.keep_alive(goes_on);
    if (parser_->get().method() != http::verb::head) {
      response_.body() = std::move(response.body);
    }
    allow(goes_on ? time_for_body : time_for_head);
    http::async_write(socket_, response_, then(&Connection::go_on));
  }

  void go_on(Fault fault, std::size_t /*bytes*/) {
    if (!fault && response_.keep_alive()) {
      response_ = {};
      read_head();
    } else if (!fault) {
      socket_.shutdown(Socket::shutdown_send, fault);
      allow(time_to_hang_up);
      discard(fault, 0);
    }
  }

  void discard(Fault fault, std::size_t bytes) {
    discarded_ += bytes;
    if (!fault && discarded_ < most_discarded_bytes) {
      socket_.async_read_some(buffer_.prepare(most_head_bytes), then(&Connection::discard));
    }
  }

  Socket socket_;
  asio::steady_timer timer_;
  HttpServer::State& server_;
  boost::beast::flat_buffer buffer_;
  std::optional<http::request_parser<http::string_body>> parser_;
  HttpRequest request_;
  http::response<http::string_body> response_;
  std::size_t discarded_ = 0;
};

}  // namespace

void HttpServer::State::accept() {
  acceptor.async_accept([this](Fault fault, Socket socket) {
    if (!fault) {
      std::make_shared<Connection>(std::move(socket), *this)->read_head();
    }
    accept();
  });
}

HttpServer::HttpServer(int port) try : state_(std::make_unique<State>()) {
  asio::ip::tcp::acceptor& acceptor = state_->acceptor;
  acceptor.open(asio::ip::tcp::v4());
  detail::os::prepare_listener(acceptor.native_handle());
  acceptor.bind({asio::ip::address_v4::loopback(), static_cast<std::uint16_t>(port)});
  acceptor.listen();
} catch (const boost::system::system_error& error) {
  throw IoError("cannot listen on port " + std::to_string(port),
                {error.code().value(), std::system_category()});
}

HttpServer::~HttpServer() = default;

int HttpServer::port() const { return state_->acceptor.local_endpoint().port(); }

void HttpServer::serve(Handlers handlers) {
  state_->handlers = std::move(handlers);
  state_->accept();
  state_->context.run();
}

}  // namespace vivace::viewer
