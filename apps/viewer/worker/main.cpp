// The library in a Web Worker. worker.js passes it each message, and web/engine.js describes them.
#include <emscripten/em_js.h>
#include <emscripten/em_macros.h>

#include <map>
#include <string>
#include <utility>

#include "session/query.hpp"
#include "session/session.hpp"

// worker.js supplies `send`.
// clang-format off
EM_JS(void, send_message, (const char* kind, int session, const char* bytes, std::size_t size), {
  Module.send(UTF8ToString(kind), session, HEAPU8.slice(bytes >>> 0, (bytes >>> 0) + size));
})
// clang-format on

namespace vivace::viewer {
namespace {

// It is in Emscripten's memory, and not on the user's disk.
constexpr const char* rule_folder = "/rules";

void send(const char* kind, int session, std::string_view bytes = {}) {
  send_message(kind, session, bytes.data(), bytes.size());
}

// Nothing can interrupt a worker but its end. So each question goes to a worker of its own, as a
// line of JSON and then the needle and the pattern as macrocell files.
class WorkerQuery final : public Query {
 public:
  explicit WorkerQuery(int session) : session_(session) {}

  void begin(const Question& question) override {
    const SaveOptions whole{.form = Format::macrocell};
    const std::string needle = question.needle ? to_string(*question.needle, whole) : "";
    const Reply message{{{"number", ++number_}, {"needleBytes", needle.size()}},
                        needle + to_string(question.pattern, whole)};
    send("question", session_, message.message());
    is_pending_ = true;
    reply_.reset();
  }

  void cancel() override {
    send("cancel", session_);
    is_pending_ = false;
  }

  [[nodiscard]] bool is_pending() const override { return is_pending_; }

  [[nodiscard]] std::optional<Json> take_answer() override {
    if (!is_pending_ || !reply_) {
      return std::nullopt;
    }
    is_pending_ = false;
    if (reply_->contains("error")) {
      throw InputError(reply_->at("error").get<std::string>());
    }
    return std::optional<Json>(std::in_place, reply_->at("answer"));
  }

  // The answer to a cancelled question may already have been on its way.
  void deliver(std::string_view text) {
    if (Json reply = Json::parse(text); reply.value("number", number_) == number_) {
      reply_.emplace(std::move(reply));
    }
  }

 private:
  int session_;
  int number_ = 0;
  bool is_pending_ = false;
  std::optional<Json> reply_;
};

std::string reply_to_question(std::string_view message) {
  Reply reply;
  reply.attempt([&] {
    const std::size_t start = message.find('\n') + 1;
    const Request line(message.substr(0, start));
    reply.fields["number"] = line.get<int>("number");
    const auto size = line.get<std::size_t>("needleBytes");
    Question question{parse(message.substr(start + size))};
    if (size != 0) {
      question.needle = parse(message.substr(start, size));
    }
    reply.fields["answer"] = answer_to(question, {});
  });
  return reply.message();
}

struct Client {
  explicit Client(int number)
      : query(new WorkerQuery(number)), session(std::unique_ptr<Query>(query), rule_folder) {}

  WorkerQuery* query;
  Session session;
};

std::map<int, Client> clients;
std::string incoming;

}  // namespace

extern "C" {

/// Where the bytes of the next message are to be put.
EMSCRIPTEN_KEEPALIVE char* room_for(std::size_t size) {
  incoming.resize(size);
  return incoming.data();
}

EMSCRIPTEN_KEEPALIVE void on_request(int session) {
  Client& client = clients.try_emplace(session, session).first->second;
  send("reply", session, client.session.answer(std::exchange(incoming, {})));
}

EMSCRIPTEN_KEEPALIVE void on_question(int session) {
  send("answer", session, reply_to_question(std::exchange(incoming, {})));
}

EMSCRIPTEN_KEEPALIVE void on_answer(int session) {
  if (const auto client = clients.find(session); client != clients.end()) {
    client->second.query->deliver(std::exchange(incoming, {}));
  }
}

EMSCRIPTEN_KEEPALIVE void on_close(int session) { clients.erase(session); }

/// As `Session::work`.
EMSCRIPTEN_KEEPALIVE bool work(int session) {
  const auto client = clients.find(session);
  return client != clients.end() && client->second.session.work();
}
}

}  // namespace vivace::viewer
