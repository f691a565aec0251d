// The page is `player/page.html`, then a hidden list with a PNG for each frame, and then the
// script.
#include "render/page_encoder.hpp"

#include <absl/strings/escaping.h>
#include <fmt/format.h>

#include <utility>

#include "embedded/player.hpp"
#include "render/html.hpp"
#include "render/png_encoder.hpp"

namespace vivace::detail::render {

PageEncoder::PageEncoder(const Pattern& first, const Topology& grid,
                         const AnimationOptions& options, format::ByteSink sink, Task& task)
    : palette_(palette_of(options.picture, first.rule())), task_(task), sink_(std::move(sink)) {
  const Metadata& about = first.metadata();
  std::string comments;
  for (const std::string& comment : about.comments) {
    comments += as_html(comment) + "\n";
  }
  sink_(fmt::format(fmt::runtime(embedded::page_html), fmt::arg("style", embedded::player_css),
                    fmt::arg("style_source", policy_source(embedded::player_css)),
                    fmt::arg("script_source", policy_source(embedded::player_js)),
                    fmt::arg("theme", options.picture.theme == Theme::dark ? "dark" : "light"),
                    fmt::arg("name", as_html(about.name.empty() ? "A pattern" : about.name)),
                    fmt::arg("author", as_html(about.author.empty() ? "" : about.author + ", ")),
                    fmt::arg("rule", as_html(first.rule().name() + grid.name())),
                    fmt::arg("comments", comments)));
  sink_(fmt::format("<ol hidden data-rate=\"{}\">\n", options.frames_per_second));
}

void PageEncoder::add(const Pixels& pixels, const Pattern& pattern) {
  sink_(fmt::format("<li data-generation=\"{}\" data-population=\"{}\" data-png=\"{}\"></li>\n",
                    pattern.generation().get_str(), pattern.population().get_str(),
                    absl::Base64Escape(encode_png(pixels, palette_, task_))));
}

void PageEncoder::finish() {
  sink_(fmt::format("</ol>\n<script type=\"module\">{}</script>\n</body>\n</html>\n",
                    embedded::player_js));
}

}  // namespace vivace::detail::render
