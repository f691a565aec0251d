#include "server/http_server.hpp"

#include <sys/socket.h>
#include <unistd.h>

#include <system_error>
#include <thread>
#include <utility>

#include "server/connection.hpp"

namespace vivace::viewer {
namespace {

// The limit on connections that have had no request admitted. A further one closes the oldest.
// A browser needs only six.
constexpr std::size_t most_waiting = 64;

// A request's head can be long, since it has the cookies of every other server on this address.
constexpr std::size_t most_head_bytes = std::size_t{32} << 10U;

// An idle connection is closed after this time too, as cpp-httplib would close it.
constexpr std::chrono::seconds time_for_head(5);

// This is enough for the largest body at a megabit a second.
constexpr std::chrono::minutes time_for_body(10);

// Each connection gets a thread of its own, so none waits in a queue.
struct ImmediateQueue final : httplib::TaskQueue {
  void enqueue(std::function<void()> task) override { task(); }
  void shutdown() override {}
};

}  // namespace

HttpServer::HttpServer(std::function<bool(const httplib::Request&)> admits)
    : admits_(std::move(admits)) {
  new_task_queue = [] { return new ImmediateQueue; };
}

void HttpServer::serve() {
  // With the library's backlog of 5, a burst of connections would delay the next by a second.
  ::listen(svr_sock_, SOMAXCONN);
  listen_after_bind();
}

bool HttpServer::process_and_close_socket(socket_t socket) {
  const auto close_socket = [this, socket] {
    stop_waiting_for(socket);
    close(socket);
  };
  {
    const std::scoped_lock lock(mutex_);
    if (waiting_.size() == most_waiting) {
      shutdown(waiting_.front(), SHUT_RDWR);
      waiting_.pop_front();
    }
    waiting_.push_back(socket);
  }
  try {
    std::thread([this, socket, close_socket] {
      answer_requests(socket);
      close_socket();
    }).detach();
    return true;
  } catch (const std::system_error&) {
    close_socket();
    return false;
  }
}

void HttpServer::answer_requests(socket_t socket) {
  Connection connection(socket);
  bool is_admitted = false;
  const auto judge = [&](httplib::Request& request) {
    is_admitted = admits_(request);
    if (is_admitted) {
      stop_waiting_for(socket);
      connection.allow(request.get_header_value<std::uint64_t>("Content-Length"), time_for_body);
    } else {
      // This makes cpp-httplib's answer say that the connection will close.
      request.headers.erase("Connection");
      request.set_header("Connection", "close");
      request.ranges.clear();
    }
  };
  for (bool goes_on = true; goes_on;) {
    is_admitted = false;
    bool is_last = false;
    connection.allow(most_head_bytes, time_for_head);
    // Another request may follow only if this request was admitted and its whole body was read.
    goes_on = process_request(connection, false, is_last, judge) && is_admitted && !is_last &&
              connection.has_used_allowance();
  }
  connection.hang_up();
}

void HttpServer::stop_waiting_for(socket_t socket) {
  const std::scoped_lock lock(mutex_);
  std::erase(waiting_, socket);
}

}  // namespace vivace::viewer
