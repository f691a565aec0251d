#include "search/sat/exclusions.hpp"

#include <functional>
#include <map>
#include <utility>

namespace vivace::detail::search::sat {
namespace {

// A box is a range of values for each input and for the result. This visits each box within
// `whole`. A box is visited after all the boxes that lie within it.
void for_each_box(const Exclusion& whole, absl::FunctionRef<void(Exclusion&)> visit, Exclusion& box,
                  std::size_t axis, bool only_points) {
  if (axis == whole.size()) {
    return visit(box);
  }
  const auto [first, last] = whole[axis];
  for (std::size_t extra = 0; extra <= (only_points ? 0 : last - first); ++extra) {
    for (std::size_t least = first; least + extra <= last; ++least) {
      box[axis] = {least, least + extra};
      for_each_box(whole, visit, box, axis + 1, only_points);
    }
  }
}

// A set of the boxes within `whole`, stored as a bit for each box.
class BoxSet {
 public:
  explicit BoxSet(const Exclusion& whole) : whole_(whole), bits_(index(whole, true) + 1) {}

  [[nodiscard]] bool has(const Exclusion& box) const { return bits_[index(box)]; }
  void insert(const Exclusion& box) { bits_[index(box)] = true; }

  // Whether the set has the box that results if `box[axis]` is replaced by `range`.
  [[nodiscard]] bool has(Exclusion& box, std::size_t axis, Range range) const {
    std::swap(box[axis], range);
    const bool is_there = has(box);
    box[axis] = range;
    return is_there;
  }

 private:
  [[nodiscard]] std::size_t index(const Exclusion& box, bool of_last_point = false) const {
    std::size_t number = 0;
    for (std::size_t axis = 0; axis < box.size(); ++axis) {
      const std::size_t values = whole_[axis].most + 1;
      const auto [least, most] = box[axis];
      number = (number * values + (of_last_point ? most : least)) * values + most;
    }
    return number;
  }

  const Exclusion& whole_;
  std::vector<bool> bits_;
};

// The prime exclusions. A box is prime if each of its points gives the function a wrong result, and
// no larger such box contains it.
std::vector<Exclusion> primes_in(const Exclusion& whole,
                                 absl::FunctionRef<bool(std::span<const std::size_t>)> function) {
  BoxSet wrong(whole);
  std::vector<Exclusion> boxes;
  const auto is_wrong = [&](Exclusion& box) {
    std::vector<std::size_t> point;
    for (std::size_t axis = 0; axis < box.size(); ++axis) {
      const auto [least, most] = box[axis];
      if (least < most) {
        return wrong.has(box, axis, {least, least}) && wrong.has(box, axis, {least + 1, most});
      }
      point.push_back(least);
    }
    return function(std::span(point).first(point.size() - 1)) != (point.back() != 0);
  };
  Exclusion scratch = whole;
  const auto note = [&](Exclusion& box) {
    if (is_wrong(box)) {
      wrong.insert(box);
      boxes.push_back(box);
    }
  };
  for_each_box(whole, note, scratch, 0, false);
  std::erase_if(boxes, [&](Exclusion box) {
    for (std::size_t axis = 0; axis < box.size(); ++axis) {
      const auto [least, most] = box[axis];
      if ((least > 0 && wrong.has(box, axis, {least - 1, most})) ||
          (most < whole[axis].most && wrong.has(box, axis, {least, most + 1}))) {
        return true;
      }
    }
    return false;
  });
  return boxes;
}

std::size_t volume_of(const Exclusion& box) {
  std::size_t volume = 1;
  for (const auto [least, most] : box) {
    volume *= most - least + 1;
  }
  return volume;
}

// Goes through the primes from the largest down, and keeps each one that rules out a new point.
std::vector<Exclusion> cover_from(const std::vector<Exclusion>& primes, const Exclusion& whole) {
  std::multimap<std::size_t, Exclusion, std::greater<>> by_volume;
  for (const Exclusion& prime : primes) {
    by_volume.emplace(volume_of(prime), prime);
  }
  BoxSet covered(whole);
  Exclusion scratch = whole;
  std::vector<Exclusion> cover;
  for (const auto& [volume, prime] : by_volume) {
    bool is_needed = false;
    const auto note = [&](const Exclusion& point) {
      is_needed = is_needed || !covered.has(point);
      covered.insert(point);
    };
    for_each_box(prime, note, scratch, 0, true);
    if (is_needed) {
      cover.push_back(prime);
    }
  }
  return cover;
}

}  // namespace

std::vector<Exclusion> exclusions_of(
    std::vector<std::size_t> highest,
    absl::FunctionRef<bool(std::span<const std::size_t> inputs)> function) {
  // Redundant primes help a solver to draw conclusions, but too many slow it down. All are kept up
  // to about the number that Life has as a function of nine cells.
  constexpr std::size_t most_primes = 200;
  highest.push_back(1);
  Exclusion whole;
  for (const std::size_t most : highest) {
    whole.push_back({0, most});
  }
  std::vector<Exclusion> primes = primes_in(whole, function);
  return primes.size() <= most_primes ? primes : cover_from(primes, whole);
}

}  // namespace vivace::detail::search::sat
