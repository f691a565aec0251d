#include "embedded/page.hpp"

#include <map>

#include "session/session.hpp"

namespace vivace::viewer {

std::string_view page_file(std::string_view name) {
  const std::map<std::string_view, std::string_view> files{{"index.html", embedded::index_html},
                                                           {"viewer.css", embedded::viewer_css},
                                                           {"browser.js", embedded::browser_js},
                                                           {"widget.js", embedded::widget_js}};
  const auto file = files.find(name);
  return file == files.end() ? "" : file->second;
}

}  // namespace vivace::viewer
