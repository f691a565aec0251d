// The half of the viewer that is not in the page: an Editor, driven by messages.
//
// A message, either way, is one line of JSON and then any bytes. A request's `do` names its action.
// The reply to all but `frame` has the whole `status`; after a failure it also has an `error`, and
// the pattern is as it was. `page/protocol.js` has the fields. No request names a path.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>

#include "vivace/io.hpp"
#include "vivace/universe.hpp"

namespace vivace::viewer {

/// The longest request, with any file in it.
constexpr std::size_t most_request_bytes = std::size_t{64} << 20U;

/// A file of the page: `index.html`, `viewer.css`, `browser.js` or `widget.js`. Otherwise empty.
[[nodiscard]] std::string_view page_file(std::string_view name);

/// A pattern that has no name takes that of its file.
[[nodiscard]] Pattern titled(const Pattern& pattern, const std::filesystem::path& file);

/// Any thread may use it. The pattern advances only while requests keep coming.
class Session {
 public:
  /// The `rules` of `loading` hold for what the page opens. Throws as Editor.
  Session(const Pattern& pattern, const UniverseOptions& options, LoadOptions loading = {});
  ~Session();

  /// Never waits for an engine.
  [[nodiscard]] std::string answer(std::string_view request_text);

  [[nodiscard]] Pattern pattern() const;
  [[nodiscard]] bool has_unsaved_edits() const;
  void open(const Pattern& pattern);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace vivace::viewer
