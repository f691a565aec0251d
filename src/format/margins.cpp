#include "format/margins.hpp"

#include <absl/strings/str_split.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "format/comments.hpp"
#include "pattern/bounds.hpp"
#include "support/integer.hpp"

namespace vivace::detail::format {
namespace {

constexpr std::string_view frame_label = "In Vivace, frame = ";

std::optional<Bounds> frame_in(const std::string& comment) {
  if (!comment.starts_with(frame_label)) {
    return std::nullopt;
  }
  const std::vector<std::string> fields = absl::StrSplit(comment.substr(frame_label.size()), ',');
  std::array<Integer, 4> numbers;
  const auto reads = [](const std::string& field, Integer& number) {
    return number.set_str(field, 10) == 0 && bit_length(number) <= max_tree_level;
  };
  if (!std::ranges::equal(fields, numbers, reads) || numbers[2] <= 0 || numbers[3] <= 0) {
    return std::nullopt;
  }
  return Bounds{numbers[0], numbers[1], numbers[2], numbers[3]};
}

}  // namespace

void set_rectangle(PatternData& data, const Bounds& stated) {
  const std::optional<Bounds>& live = data.cells.bounds();
  const Bounds frame = united(stated, live.value_or(stated));
  data.has_margins = frame != live;
  data.rectangle = data.has_margins ? frame : stated;
}

Metadata with_margins_comment(Metadata metadata, const Pattern& pattern) {
  // A finite grid is its own frame, and needs no comment.
  if (const std::optional<Bounds> frame = margins_of(PatternAccess::data(pattern));
      frame && !pattern.topology().is_finite()) {
    metadata.comments.push_back(fmt::format("{}{},{},{},{}", frame_label, frame->x.get_str(),
                                            frame->y.get_str(), frame->width.get_str(),
                                            frame->height.get_str()));
  }
  return metadata;
}

void restore_margins(PatternData& data) {
  std::vector<std::string>& comments = data.metadata.comments;
  for (auto comment = comments.end(); comment != comments.begin();) {
    const std::optional<Bounds> frame = frame_in(with_plain_spaces(*--comment));
    if (frame && united(*frame, data.cells.bounds().value_or(*frame)) == *frame) {
      set_rectangle(data, *frame);
      comments.erase(comment);
      return;
    }
  }
}

}  // namespace vivace::detail::format
