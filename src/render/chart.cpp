#include "render/chart.hpp"

#include <absl/strings/str_replace.h>
#include <fmt/format.h>

#include <algorithm>
#include <string_view>

#include "support/text.hpp"

namespace vivace::detail::render {
namespace {

// Between 800 and 1,600 runs are in use, which is at least one for each pixel across the plot.
constexpr std::size_t max_runs = 1600;

constexpr int page_width = 900;
constexpr int page_height = 580;
constexpr int plot_left = 96;
constexpr int plot_right = 856;

struct Panel {
  int top;
  int bottom;
};

constexpr Panel population_panel{112, 330};
constexpr Panel size_panel{384, 520};

constexpr std::string_view population_color = "#0f8b8d";
constexpr std::string_view width_color = "#2f6fb8";
constexpr std::string_view height_color = "#d9730d";

/// A user's text as XML, cut to `most` characters.
std::string xml_text(std::string_view bytes, std::size_t most) {
  std::string text = printable(bytes);
  std::size_t characters = 0;
  const auto cut = std::ranges::find_if(
      text, [&](unsigned char byte) { return (byte & 0xC0U) != 0x80 && ++characters > most; });
  if (cut != text.end()) {
    text.replace(cut, text.end(), "…");
  }
  // XML cannot hold U+FFFE or U+FFFF.
  return absl::StrReplaceAll(
      text,
      {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\uFFFE", "\uFFFD"}, {"\uFFFF", "\uFFFD"}});
}

/// Formats a number as `12,345`, or from ten digits on as `1.25e30`. A rounded number gets a `≈`.
std::string number_text(const Integer& number) {
  std::string digits = number.get_str();
  if (digits.size() < 10) {
    for (auto place = std::ssize(digits) - 3; place > 0; place -= 3) {
      digits.insert(place, ",");
    }
    return digits;
  }
  constexpr std::size_t shown = 4;
  const bool is_exact = digits.find_last_not_of('0') < shown;
  const std::size_t last = digits.find_last_not_of('0', shown - 1);
  return fmt::format("{}{}{}{}e{}", is_exact ? "" : "≈", digits[0], last > 0 ? "." : "",
                     digits.substr(1, last), digits.size() - 1);
}

/// The least of 1, 2, 5, 10, 20, ... that cuts `span` into at most `parts`.
Integer tick_step(const Integer& span, int parts) {
  for (Integer power = 1;; power *= 10) {
    for (const int factor : {1, 2, 5}) {
      if (power * factor * parts >= span) {
        return power * factor;
      }
    }
  }
}

/// Maps numbers of any size to the page.
struct Scale {
  Integer least;
  Integer most;
  double from;
  double to;

  double operator()(const Integer& value) const {
    return from + (to - from) * mpq_class(value - least, most - least).get_d();
  }
};

std::string label(double x, double y, std::string_view attributes, std::string_view xml) {
  return fmt::format("<text x=\"{:.1f}\" y=\"{:.1f}\" {}>{}</text>\n", x, y, attributes, xml);
}

std::string rule_line(double x1, double y1, double x2, double y2, bool is_axis) {
  return fmt::format("<path d=\"M{:.1f} {:.1f}L{:.1f} {:.1f}\" stroke=\"{}\"/>\n", x1, y1, x2, y2,
                     is_axis ? "#8a94a0" : "#e6eaef");
}

std::string time_axis(const Scale& time) {
  // Far from 0, short labels could not tell neighbouring generations apart.
  const Integer span = time.most - time.least;
  const Integer origin = time.most >= 1'000'000'000 && time.least > span ? time.least : 0;
  const Integer step = tick_step(span, 8);
  std::string svg;
  for (Integer tick = (time.least - origin + step - 1) / step * step; origin + tick <= time.most;
       tick += step) {
    const double x = time(origin + tick);
    for (const Panel& panel : {population_panel, size_panel}) {
      svg += rule_line(x, panel.top, x, panel.bottom, false);
    }
    svg += label(x, size_panel.bottom + 20, R"(text-anchor="middle")", number_text(tick));
  }
  return svg + label((plot_left + plot_right) / 2.0, size_panel.bottom + 44,
                     R"(text-anchor="middle" font-size="13")",
                     origin == 0 ? "Generation" : "Generations after " + number_text(origin));
}

/// Draws the axis from 0 to a round number that holds `peak`, and returns its scale.
Scale value_axis(const Panel& panel, const Integer& peak, std::string& svg) {
  const Integer step = tick_step(peak, (panel.bottom - panel.top) / 27);
  Scale scale{0, std::max<Integer>(1, (peak + step - 1) / step) * step,
              static_cast<double>(panel.bottom), static_cast<double>(panel.top)};
  for (Integer tick = 0; tick <= scale.most; tick += step) {
    svg += rule_line(plot_left, scale(tick), plot_right, scale(tick), tick == 0);
    svg += label(plot_left - 8, scale(tick) + 4, R"(text-anchor="end")", number_text(tick));
  }
  return scale;
}

std::string curve(std::string_view id, const Series& series, const Scale& time, const Scale& value,
                  std::string_view color, bool is_filled) {
  std::string points;
  for (const auto& point : series.points()) {
    points += fmt::format("{:.1f},{:.1f} ", time(point.generation), value(point.value));
  }
  const double end = time(series.last().generation);
  std::string svg;
  if (is_filled) {
    svg = fmt::format("<polygon points=\"{}{:.1f},{} {},{}\" fill=\"{}\" opacity=\"0.12\"/>\n",
                      points, end, value.from, time.from, value.from, color);
  }
  return svg + fmt::format(
                   "<polyline id=\"{0}\" points=\"{1}\" fill=\"none\" stroke=\"{2}\" "
                   "stroke-width=\"1.5\" stroke-linejoin=\"round\"/>\n"
                   "<circle cx=\"{3:.1f}\" cy=\"{4:.1f}\" r=\"3\" fill=\"{2}\"/>\n",
                   id, points, color, end, value(series.last().value));
}

std::string heading(const Panel& panel, std::string_view title, std::string_view note) {
  return label(plot_left, panel.top - 14, R"(font-size="14" font-weight="bold" fill="#1b2430")",
               title) +
         label(plot_right, panel.top - 14, R"(text-anchor="end" font-size="13")", note);
}

}  // namespace

void Series::Run::include(const Point& point) {
  if (point.value < lowest.value) {
    lowest = point;
  }
  if (point.value > highest.value) {
    highest = point;
  }
}

void Series::add(const Point& point) {
  if (count_ == run_length_ * max_runs) {
    for (std::size_t index = 0; index < max_runs / 2; ++index) {
      runs_[index] = runs_[2 * index];
      runs_[index].include(runs_[2 * index + 1].lowest);
      runs_[index].include(runs_[2 * index + 1].highest);
    }
    runs_.resize(max_runs / 2);
    run_length_ *= 2;
  }
  if (count_ % run_length_ == 0) {
    runs_.push_back({point, point});
  }
  runs_.back().include(point);
  if (count_++ == 0) {
    first_ = point;
  }
  last_ = point;
}

std::vector<Series::Point> Series::points() const {
  std::vector<Point> points{first_};
  const auto append = [&](const Point& point) {
    if (point.generation > points.back().generation) {
      points.push_back(point);
    }
  };
  for (const auto& [lowest, highest] : runs_) {
    const bool rises = lowest.generation < highest.generation;
    append(rises ? lowest : highest);
    append(rises ? highest : lowest);
  }
  append(last_);
  return points;
}

Series::Point Series::peak() const { return std::ranges::max(points(), {}, &Point::value); }

void Chart::add(const Pattern& pattern) {
  if (rule_.empty()) {
    name_ = pattern.metadata().name;
    rule_ = pattern.rule().name() + pattern.topology().name();
  }
  const Bounds bounds = pattern.bounds().value_or(Bounds{});
  population_.add({pattern.generation(), pattern.population()});
  width_.add({pattern.generation(), bounds.width});
  height_.add({pattern.generation(), bounds.height});
}

std::string Chart::svg() const {
  const Integer& first = population_.first().generation;
  const Integer& last = population_.last().generation;
  const Scale time{first, std::max<Integer>(last, first + 1), plot_left, plot_right};
  const std::string title = name_.empty() ? "Population and bounds" : xml_text(name_, 52);

  std::string svg = fmt::format(
      "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{0}\" height=\"{1}\" "
      "viewBox=\"0 0 {0} {1}\" font-family=\"sans-serif\" font-size=\"12\" fill=\"#55606e\">\n"
      "<title>{2}</title>\n<rect width=\"{0}\" height=\"{1}\" fill=\"#fff\"/>\n",
      page_width, page_height, title);
  svg += label(plot_left, 40, R"(font-size="22" font-weight="bold" fill="#1b2430")", title);
  svg += label(plot_left, 62, R"(font-size="13")",
               fmt::format("{}, generations {} to {}", xml_text(rule_, 56), number_text(first),
                           number_text(last)));
  svg += time_axis(time);

  const Series::Point peak = population_.peak();
  svg += heading(population_panel, "Population",
                 fmt::format("highest recorded {} at {}, last {}", number_text(peak.value),
                             number_text(peak.generation), number_text(population_.last().value)));
  const Scale cells = value_axis(population_panel, peak.value, svg);
  svg += curve("population", population_, time, cells, population_color, true);

  svg += heading(size_panel, "Bounding box, in cells",
                 fmt::format(R"(last <tspan fill="{}">width {}</tspan>, )"
                             R"(<tspan fill="{}">height {}</tspan>)",
                             width_color, number_text(width_.last().value), height_color,
                             number_text(height_.last().value)));
  const Scale side =
      value_axis(size_panel, std::max(width_.peak().value, height_.peak().value), svg);
  svg += curve("width", width_, time, side, width_color, false);
  svg += curve("height", height_, time, side, height_color, false);
  return svg + "</svg>\n";
}

}  // namespace vivace::detail::render
