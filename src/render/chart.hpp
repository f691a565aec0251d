#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "vivace/pattern.hpp"

namespace vivace::detail::render {

/// A value over time, in bounded memory. Consecutive points are grouped into runs, and only the
/// lowest and highest of each run are kept, so no peak is lost.
class Series {
 public:
  struct Point {
    Integer generation{};
    Integer value{};
  };

  void add(const Point& point);

  /// The points in order of time. They include the first and the last that were added.
  [[nodiscard]] std::vector<Point> points() const;

  /// The highest point. Of several, it is the earliest.
  [[nodiscard]] Point peak() const;
  [[nodiscard]] const Point& first() const { return first_; }
  [[nodiscard]] const Point& last() const { return last_; }

 private:
  struct Run {
    Point lowest;
    Point highest;

    void include(const Point& point);
  };

  std::vector<Run> runs_;
  std::uint64_t run_length_ = 1;
  std::uint64_t count_ = 0;
  Point first_;
  Point last_;
};

/// Population, width and height against generation.
class Chart {
 public:
  void add(const Pattern& pattern);

  [[nodiscard]] std::string svg() const;

 private:
  std::string name_;
  std::string rule_;
  Series population_;
  Series width_;
  Series height_;
};

}  // namespace vivace::detail::render
