#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "objects/recurrence.hpp"
#include "objects/world.hpp"

namespace vivace::detail::inline objects {

/// The most cells that an Object may hold, added up over all its phases. A larger pattern is not
/// cut into parts. Its code, such as `ov_p120`, spells out no cells, like Catagolue's codes for
/// oversized objects.
constexpr double max_object_cells = 2e6;

/// A still life, oscillator or spaceship, or several of them that move together.
struct Object {
  /// The cells in each generation of a period. After the last phase comes the first again, moved
  /// by `shift`.
  std::vector<Cells> phases;
  Cell shift{};

  [[nodiscard]] std::int64_t period() const { return std::ssize(phases); }
  [[nodiscard]] bool moves() const { return shift != Cell{}; }

  /// Appends the cells as they are at `time`, which may be negative, moved by `corner`.
  void add_cells(std::int64_t time, Cell corner, Cells& cells) const;
};

/// The same object with only the phases of its true period.
Object with_least_period(Object object, const World& world);

/// What stands for an object in every place, phase and orientation.
struct CanonicalForm {
  /// The least spelling over the phases and the rule's symmetries. For an oversized object it is
  /// a code such as `ov_p120`.
  std::string apgcode;
  /// The phase that has that spelling, at an even generation. It is empty if oversized.
  Cells cells;
};

/// A code of a wider object would be mostly zeros, and of no use as a name.
constexpr std::int64_t max_named_side = 10'000;

/// The object must have its least period. It is oversized if every phase spans over `max_side`.
CanonicalForm canonical_form(const Object& object, const World& world,
                             std::int64_t max_side = max_named_side);

/// The part of a code that says what kind of object it is: `s4`, `p2` or `q4`.
std::string kind_code(const Recurrence& recurrence, std::uint64_t population);

inline std::string oversized_code(const Recurrence& recurrence, std::uint64_t population) {
  return "ov_" + kind_code(recurrence, population);
}

}  // namespace vivace::detail::inline objects
