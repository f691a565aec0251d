#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "vivace/pattern.hpp"

namespace vivace::detail {

/// A value over time, in bounded memory. It keeps the extremes of each run of points, so that
/// thinning loses no peak.
class Series {
 public:
  struct Point {
    Integer generation{};
    Integer value{};
  };

  void add(const Point& point);

  /// In order of time, with the first and the last that were added.
  [[nodiscard]] std::vector<Point> points() const;

  /// The earliest of the highest.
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

}  // namespace vivace::detail
