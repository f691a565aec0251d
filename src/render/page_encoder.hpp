#pragma once

#include <cstdint>
#include <vector>

#include "format/output.hpp"
#include "render/painter.hpp"

namespace vivace::detail::render {

/// A web page that plays its frames and needs nothing else, passed to a sink as they arrive.
class PageEncoder {
 public:
  PageEncoder(const Pattern& first, const Topology& grid, const AnimationOptions& options,
              format::ByteSink sink, Task& task);

  void add(const Pixels& pixels, const Pattern& pattern);
  void finish();

 private:
  std::vector<std::uint8_t> palette_;
  Task& task_;
  format::ByteSink sink_;
};

}  // namespace vivace::detail::render
