// The half of the viewer that is not in the page: an Editor that is driven by messages.
//
// Every request and reply is one line of JSON, which bytes may follow. A request's field `do` names
// its action. Every reply has the whole `status`, except the reply to `frame`. After a failure the
// reply has an `error`, and the pattern is unchanged. `page/protocol.js` lists the fields. A
// request never names a path.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>

#include "vivace/io.hpp"
#include "vivace/universe.hpp"

namespace vivace::viewer {

/// The limit on the size of a request, including any file that it carries.
constexpr std::size_t most_request_bytes = std::size_t{64} << 20U;

/// The text of `index.html`, `viewer.css`, `browser.js` or `widget.js`. It is empty for any other
/// name.
[[nodiscard]] std::string_view page_file(std::string_view name);

/// Names the pattern after its file, unless the pattern has a name already.
[[nodiscard]] Pattern titled(const Pattern& pattern, const std::filesystem::path& file);

class Query;

/// Any thread may use a Session. The pattern advances only while requests keep coming.
class Session {
 public:
  /// The page's patterns find their rule files in the folders `loading.rules`. The constructor
  /// throws what that of Editor throws.
  Session(const Pattern& pattern, const UniverseOptions& options, LoadOptions loading = {});
  /// For a Web Worker, which has no threads and none of the user's folders. The rule files that the
  /// page opens are kept in `rule_folder`.
  Session(std::unique_ptr<Query> query, const std::filesystem::path& rule_folder);
  ~Session();

  /// The reply to a request. It never waits for an engine.
  [[nodiscard]] std::string answer(std::string_view request_text);

  /// As `Editor::work`.
  bool work();

  [[nodiscard]] Pattern pattern() const;
  [[nodiscard]] bool has_unsaved_edits() const;
  void open(const Pattern& pattern);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace vivace::viewer
