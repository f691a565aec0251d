#include "vivace/topology.hpp"

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>
#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "rule/rule_text.hpp"
#include "support/integer.hpp"
#include "support/text.hpp"
#include "vivace/error.hpp"

namespace vivace {
namespace {

using detail::floor_modulo;

// In the order of Topology::Kind.
constexpr std::string_view kind_letters = "PTKCS";

// One of the sizes in a suffix, such as `40*+1`.
struct Side {
  std::int64_t length = 0;
  bool starred = false;
  std::int64_t shift = 0;
};

std::int64_t take_number(std::string_view& text) {
  std::uint32_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc()) {
    throw InputError(fmt::format("expected a size from 0 to {}", Topology::max_side));
  }
  text.remove_prefix(end - text.data());
  return number;
}

Side take_side(std::string_view& text) {
  Side side;
  side.length = take_number(text);
  side.starred = detail::take_prefix(text, "*");
  if (detail::take_prefix(text, "+")) {
    side.shift = take_number(text);
  } else if (detail::take_prefix(text, "-")) {
    side.shift = -take_number(text);
  }
  return side;
}

void require(bool condition, const char* message) {
  if (!condition) {
    throw InputError(message);
  }
}

struct Suffix {
  Topology::Kind kind = Topology::Kind::plane;
  Side width;
  Side height;
};

Suffix split_suffix(std::string_view text) {
  Suffix suffix;
  detail::take_prefix(text, ":");
  if (text.empty()) {
    return suffix;
  }
  const std::size_t kind = kind_letters.find(text.front());
  require(kind != std::string_view::npos, "a grid begins with P, T, K, C or S");
  suffix.kind = static_cast<Topology::Kind>(kind);
  text.remove_prefix(1);
  if (!text.empty()) {
    suffix.width = take_side(text);
    suffix.height = detail::take_prefix(text, ",") ? take_side(text) : Side{suffix.width.length};
  }
  require(text.empty(), "expected sizes such as 64,32");
  return suffix;
}

void check_suffix(const Suffix& suffix) {
  using enum Topology::Kind;
  const auto& [kind, width, height] = suffix;
  const bool shifted = width.shift != 0 || height.shift != 0;
  const bool finite = width.length != 0 && height.length != 0;
  require(finite || kind == plane || kind == torus, "only P and T may have an infinite side");
  require(finite || !shifted, "a grid with an infinite side takes no shift");
  require(kind != sphere || width.length == height.length, "a sphere has one size");
  require(!shifted || kind == torus || kind == klein_bottle, "only T and K take a shift");
  require(width.shift == 0 || height.shift == 0, "only one side may have a shift");
  require(kind == klein_bottle || (!width.starred && !height.starred), "only K takes a *");
  require(!width.starred || !height.starred, "only one side may have a *");
  require(kind != klein_bottle || (width.starred ? height : width).shift == 0,
          "the shift goes on the side with the *");
}

}  // namespace

Topology::Topology(Kind kind, std::int64_t width, std::int64_t height)
    : kind_(width == 0 && height == 0 ? Kind::plane : kind), width_(width), height_(height) {
  if (std::min(width, height) < 0 || std::max(width, height) > Topology::max_side) {
    throw InputError(fmt::format("a grid's sides are from 0 (infinite) to {}, not {} x {}",
                                 Topology::max_side, width, height));
  }
}

Topology::Topology(std::string_view text) try {
  const Suffix suffix =
      split_suffix(absl::AsciiStrToUpper(absl::StrReplaceAll(std::string(text), {{" ", ""}})));
  check_suffix(suffix);
  *this = Topology(suffix.kind, suffix.width.length, suffix.height.length);
  const auto joint = [](const Side& side, bool twisted) {
    const std::int64_t shift = side.shift == 0 ? 0 : side.shift % side.length;
    // As in Golly, any shift along a twisted edge is one cell if the side is even, and otherwise 0.
    return Joint{twisted, twisted ? std::int64_t{shift != 0 && side.length % 2 == 0} : shift};
  };
  const bool klein = kind_ == Kind::klein_bottle;
  const bool cross = kind_ == Kind::cross_surface;
  top_and_bottom_ = joint(suffix.width, cross || (klein && suffix.width.starred));
  left_and_right_ = joint(suffix.height, cross || (klein && !suffix.width.starred));
} catch (const InputError& error) {
  throw InputError(fmt::format("bad grid {}: {}", detail::quoted_rule(text), error.what()));
}

Topology Topology::plane(std::int64_t width, std::int64_t height) {
  return {Kind::plane, width, height};
}

Topology Topology::torus(std::int64_t width, std::int64_t height) {
  return {Kind::torus, width, height};
}

std::string Topology::name() const {
  if (*this == Topology()) {
    return "";
  }
  const auto side = [this](std::int64_t length, const Joint& joint) {
    return fmt::format("{}{}{}", length, joint.twisted && kind_ == Kind::klein_bottle ? "*" : "",
                       joint.shift != 0 ? fmt::format("{:+}", joint.shift) : "");
  };
  return fmt::format(":{}{}{}", kind_letters[static_cast<std::size_t>(kind_)],
                     side(width_, top_and_bottom_),
                     kind_ == Kind::sphere ? "" : "," + side(height_, left_and_right_));
}

std::optional<Cell> Topology::resolve(Cell place) const noexcept {
  // From here on the grid's top-left cell is (0, 0).
  std::int64_t x = place.x + width_ / 2;
  std::int64_t y = place.y + height_ / 2;
  const bool off_side = width_ != 0 && (x < 0 || x >= width_);
  const bool off_end = height_ != 0 && (y < 0 || y >= height_);
  if (!off_side && !off_end) {
    return place;
  }
  if (kind_ == Kind::plane) {
    return std::nullopt;
  }
  const auto cross = [](const Joint& joint, std::int64_t along, std::int64_t length, bool before) {
    return joint.twisted ? length - 1 - joint.shift - along
                         : along + (before ? -joint.shift : joint.shift);
  };
  if (kind_ == Kind::sphere || (kind_ == Kind::cross_surface && off_side && off_end)) {
    x = std::clamp<std::int64_t>(x, 0, width_ - 1);
    y = std::clamp<std::int64_t>(y, 0, height_ - 1);
    if (off_side != off_end) {
      std::swap(x, y);
    }
  } else if (off_end && (!off_side || top_and_bottom_ != Joint{})) {
    x = cross(top_and_bottom_, x, width_, y < 0);
  } else {
    y = cross(left_and_right_, y, height_, x < 0);
  }
  return Cell{width_ == 0 ? x : floor_modulo(x, width_) - width_ / 2,
              height_ == 0 ? y : floor_modulo(y, height_) - height_ / 2};
}

}  // namespace vivace
