#include "session/session.hpp"

#include <mutex>
#include <utility>

#include "session/actions.hpp"
#include "session/frame.hpp"
#include "session/query.hpp"
#include "session/status.hpp"
#include "vivace/detail/front_end.hpp"

namespace vivace::viewer {
namespace {

// Enough for a screen of 7680 x 4320 pixels.
constexpr std::size_t most_samples = std::size_t{1} << 25U;

std::string frame_for(const Request& request, const Pattern& pattern) {
  const Viewport viewport{request.integer("x"), request.integer("y"),
                          request.get<std::size_t>("columns"), request.get<std::size_t>("rows"),
                          request.get<int>("zoomOut")};
  if (Integer(viewport.columns) * viewport.rows > most_samples ||
      std::max(viewport.columns, viewport.rows) > most_samples) {
    throw LimitError("the window is too large");
  }
  return request.get<bool>("lesson") ? lesson_of(pattern, viewport) : frame_of(pattern, viewport);
}

// The library's advice names options, which a page with no command behind it lacks.
std::string advice_for_page(const std::string& error) {
  if (const std::size_t start = error.find("the option 'rules'"); start != std::string::npos) {
    return error.substr(0, start) + "open the rule's file too";
  }
  const std::string spelled = spell_options(error, OptionStyle::flag);
  return spelled == error ? error : spelled + ", in the command `vivace convert`";
}

}  // namespace

Pattern titled(const Pattern& pattern, const std::filesystem::path& file) {
  Metadata metadata = pattern.metadata();
  if (metadata.name.empty()) {
    metadata.name = (file.extension() == ".gz" ? file.stem() : file).stem().string();
  }
  return pattern.with_metadata(metadata);
}

struct Session::State {
  // The field `about` is long and seldom changes. So each version has a number, and is sent only if
  // the page says that it has seen a different number.
  void add_about(std::uint64_t seen, Reply& reply) {
    const Pattern& pattern = editor.pattern();
    if (pattern.metadata() != described.metadata() || pattern.topology() != described.topology() ||
        pattern.rule().name() != described.rule().name() || pattern.rule() != described.rule()) {
      described = Pattern()
                      .with_rule(pattern.rule())
                      .with_topology(pattern.topology())
                      .with_metadata(pattern.metadata());
      ++about_number;
    }
    if (seen != about_number) {
      reply.fields["about"] = about_of(pattern);
      reply.fields["about"]["number"] = about_number;
    }
  }

  void add_answer(Reply& reply) const {
    if (const std::optional<Json> answer = query->take_answer()) {
      reply.fields["answer"] = *answer;
    }
  }

  void add_status(Reply& reply) {
    const bool is_due = editor.tick(Editor::Clock::now()).has_value();
    Json& status = reply.fields["status"] = status_of(editor);
    status["querying"] = query->is_pending();
    status["busy"] = is_due || editor.is_slow() || query->is_pending();
  }

  Editor editor;
  UniverseOptions options;
  LoadOptions loading;
  std::unique_ptr<Query> query;
  std::filesystem::path rule_folder;
  Pattern described{};
  std::uint64_t about_number = 1;
  std::mutex mutex{};
};

Session::Session(const Pattern& pattern, const UniverseOptions& options, LoadOptions loading)
    : state_(new State{
          Editor(pattern, options, {}), options, std::move(loading), threaded_query(), {}}) {}

Session::Session(std::unique_ptr<Query> query, const std::filesystem::path& rule_folder)
    : state_(new State{
          Editor({}, {}, {}), {}, {.rules = {rule_folder}}, std::move(query), rule_folder}) {}

Session::~Session() = default;

std::string Session::answer(std::string_view request_text) {
  const std::scoped_lock lock(state_->mutex);
  Reply reply;
  bool is_frame = false;
  std::uint64_t about_seen = 0;
  reply.attempt([&] {
    const Request request(request_text);
    const std::string name = request.text("do");
    is_frame = name == "frame";
    about_seen = request.has("about") ? request.get<std::uint64_t>("about") : 0;
    if (is_frame) {
      reply.bytes = frame_for(request, state_->editor.pattern());
      return;
    }
    act({state_->editor, *state_->query, state_->options, state_->loading, state_->rule_folder,
         request, reply});
    if (name == "poll") {
      state_->add_answer(reply);
    }
  });
  if (!state_->rule_folder.empty() && reply.fields.contains("error")) {
    reply.fields["error"] = advice_for_page(reply.fields["error"]);
  }
  if (!is_frame) {
    state_->add_status(reply);
    state_->add_about(about_seen, reply);
  }
  return reply.message();
}

bool Session::work() {
  const std::scoped_lock lock(state_->mutex);
  return state_->editor.work();
}

Pattern Session::pattern() const {
  const std::scoped_lock lock(state_->mutex);
  return state_->editor.pattern();
}

bool Session::has_unsaved_edits() const {
  const std::scoped_lock lock(state_->mutex);
  return state_->editor.has_unsaved_edits();
}

void Session::open(const Pattern& pattern) {
  const std::scoped_lock lock(state_->mutex);
  state_->editor.open(pattern);
}

}  // namespace vivace::viewer
