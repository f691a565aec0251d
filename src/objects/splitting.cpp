// An island is a set of live cells, over all phases, that touch or give birth to one another.
// Islands meet only at contacts: dead cells that have neighbours on several islands and stay dead.
// A set of islands can stand alone exactly if it would cause a birth at no contact, so the parts
// are found by colouring the islands, with no need to run anything.
#include "objects/splitting.hpp"

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <array>
#include <iterator>
#include <optional>
#include <set>
#include <utility>

#include "rule/background.hpp"
#include "support/disjoint_sets.hpp"

namespace vivace::detail::inline objects {
namespace {

constexpr int none = -1;

// Islands count as one object if they cannot be parted with this many colours, in this many tries.
// The limits keep a rare, tangled object from holding up a census.
constexpr int most_colors = 4;
constexpr int most_tries = 100'000;

// Bounds the depth of the search.
constexpr std::size_t most_islands_searched = 2000;

struct Contact {
  // The cell or island that occupies each place of the neighbourhood, in reading order.
  std::array<int, 9> owners;
  const RuleTable* transition;

  // Whether the cells of one owner, without the others, would cause a birth here.
  [[nodiscard]] bool causes_birth() const {
    return std::ranges::any_of(owners, [this](int owner) {
      unsigned cells = 0;
      for (const int other : owners) {
        cells = 2 * cells + (other == owner ? 1 : 0);
      }
      return owner != none && look_up(*transition, cells);
    });
  }

  [[nodiscard]] Contact renamed(auto&& name_of) const {
    Contact contact = *this;
    for (int& owner : contact.owners) {
      owner = owner == none ? none : name_of(owner);
    }
    return contact;
  }

  [[nodiscard]] std::ptrdiff_t owner_count() const {
    return std::ranges::count_if(owners, [this](const int& owner) {
      return owner != none && &*std::ranges::find(owners, owner) == &owner;
    });
  }

  void join_owners(DisjointSets& forest) const {
    const int last = std::ranges::max(owners);
    for (const int owner : owners) {
      if (owner != none) {
        forest.join(owner, last);
      }
    }
  }
};

using Contacts = std::vector<Contact>;

// Finds the islands and contacts. Live cells are numbered through all phases, in order.
class ContactFinder {
 public:
  ContactFinder(const Object& object, const World& world, std::size_t cell_count)
      : islands(cell_count), grid_(world.grid), relevant_(world.relevant_cells | center_bit) {
    int first = 0;
    Numbers now = numbered(object.phases[0], 0, {});
    for (std::size_t phase = 0; phase < object.phases.size(); ++phase) {
      world.task.poll();
      first += static_cast<int>(now.size());
      Numbers next = phase + 1 < object.phases.size()
                         ? numbered(object.phases[phase + 1], first, {})
                         : numbered(object.phases[0], 0, object.shift);
      add_step(now, next, world.transitions[(world.parity + phase) % 2]);
      now = std::move(next);
    }
  }

  DisjointSets islands;
  Contacts contacts;

 private:
  using Place = std::pair<std::int64_t, std::int64_t>;
  using Numbers = absl::flat_hash_map<Place, int>;

  [[nodiscard]] Numbers numbered(const Cells& cells, int first, Cell shift) const {
    Numbers numbers(cells.size());
    for (const Cell& cell : cells) {
      const Cell place = grid_.resolve({cell.x + shift.x, cell.y + shift.y}).value_or(cell);
      numbers[{place.x, place.y}] = first++;
    }
    return numbers;
  }

  [[nodiscard]] std::optional<Place> neighbor(Place place, int direction) const {
    const Cell beside{place.first + direction % 3 - 1, place.second + direction / 3 - 1};
    const auto cell = is_open_ ? beside : grid_.resolve(beside);
    return cell ? std::optional(Place{cell->x, cell->y}) : std::nullopt;
  }

  static int number_at(const Numbers& numbers, const std::optional<Place>& place) {
    const auto found = place ? numbers.find(*place) : numbers.end();
    return found == numbers.end() ? none : found->second;
  }

  // The numbers of a place's live neighbours, in reading order, and of its cell in the next phase.
  struct Surroundings {
    std::array<int, 9> owners{none, none, none, none, none, none, none, none, none};
    int successor = none;
  };

  void find_surroundings(const Numbers& now, const Numbers& next) {
    touched_.erase(touched_.begin(), touched_.end());
    for (const auto& [place, number] : next) {
      touched_[place].successor = number;
    }
    for (const auto& [place, number] : now) {
      for (int direction = 0; direction < 9; ++direction) {
        touched_[neighbor(place, direction).value_or(place)].owners[8 - direction] = number;
      }
    }
    // Across an edge, the way back may not be the opposite direction.
    for (auto& [place, around] : touched_) {
      for (int direction = 0; !is_open_ && direction < 9; ++direction) {
        around.owners[direction] = number_at(now, neighbor(place, direction));
      }
    }
  }

  void add_step(const Numbers& now, const Numbers& next, const RuleTable& transition) {
    find_surroundings(now, next);
    for (const auto& [place, around] : touched_) {
      const int successor = around.successor;
      Contact contact{around.owners, &transition};
      for (int direction = 0; direction < 9; ++direction) {
        contact.owners[direction] |= (relevant_ & 0400U >> direction) != 0 ? 0 : none;
      }
      const int last = std::ranges::max(contact.owners);
      if (successor != none && last != none) {
        islands.join(successor, last);
      }
      if (successor != none || contact.owners[4] != none) {
        contact.join_owners(islands);
      } else if (std::ranges::any_of(contact.owners, [&](int cell) {
                   return cell != none && islands.root(cell) != islands.root(last);
                 })) {
        contacts.push_back(contact);
      }
    }
  }

  Topology grid_;
  bool is_open_ = grid_ == Topology();
  unsigned relevant_;
  absl::flat_hash_map<Place, Surroundings> touched_;
};

// Searches for two or more groups of islands that can each stand alone.
class Coloring {
 public:
  Coloring(std::size_t islands, const Contacts& contacts)
      : colors(islands), completed_by_(islands) {
    for (const Contact& contact : contacts) {
      completed_by_[std::ranges::max(contact.owners)].push_back(contact);
    }
  }

  bool search() {
    for (int palette = 2; palette <= most_colors; ++palette) {
      if (extend(1, 1, palette)) {
        return true;
      }
    }
    return false;
  }

  std::vector<int> colors;

 private:
  bool extend(std::size_t island, int used, int palette) {
    if (island == colors.size()) {
      return used > 1;
    }
    for (int color = std::min(used, palette - 1); color >= 0 && ++tries_ < most_tries; --color) {
      colors[island] = color;
      const bool clashes =
          std::ranges::any_of(completed_by_[island], [this](const Contact& contact) {
            return contact.renamed([this](int owner) { return colors[owner]; }).causes_birth();
          });
      if (!clashes && extend(island + 1, std::max(used, color + 1), palette)) {
        return true;
      }
    }
    return false;
  }

  std::vector<Contacts> completed_by_;
  int tries_ = 0;
};

// Islands, by their roots, and their contacts, whose owners are positions in `roots`.
struct Group {
  std::vector<int> roots;
  Contacts contacts;
};

std::vector<Group> divide(const Group& group, const std::vector<int>& labels) {
  std::vector<Group> parts(std::ranges::max(labels) + 1);
  std::vector<int> positions(labels.size());
  for (std::size_t island = 0; island < labels.size(); ++island) {
    positions[island] = static_cast<int>(parts[labels[island]].roots.size());
    parts[labels[island]].roots.push_back(group.roots[island]);
  }
  for (const Contact& contact : group.contacts) {
    const auto owners = contact.renamed([&](int owner) { return labels[owner]; }).owners;
    for (const int label : std::set(owners.begin(), owners.end())) {
      const Contact share = contact.renamed(
          [&](int owner) { return labels[owner] == label ? positions[owner] : none; });
      if (share.owner_count() > 1) {
        parts[label].contacts.push_back(share);
      }
    }
  }
  return parts;
}

// Joins, in `objects`, the islands of `whole` that cannot be parted.
void join_inseparable(Group whole, DisjointSets& objects) {
  std::vector<Group> waiting;
  waiting.push_back(std::move(whole));
  while (!waiting.empty()) {
    const Group group = std::move(waiting.back());
    waiting.pop_back();
    DisjointSets in_touch(group.roots.size());
    for (const Contact& contact : group.contacts) {
      contact.join_owners(in_touch);
    }
    std::vector<int> labels = in_touch.labels();
    if (labels.size() > 1 && labels.size() <= most_islands_searched &&
        std::ranges::max(labels) == 0) {
      Coloring coloring(labels.size(), group.contacts);
      labels = coloring.search() ? coloring.colors : labels;
    }
    if (std::ranges::max(labels) > 0) {
      std::ranges::move(divide(group, labels), std::back_inserter(waiting));
      continue;
    }
    for (const int root : group.roots) {
      objects.join(root, group.roots.front());
    }
  }
}

// Most objects are in one piece in some phase. Each live cell comes from one in the phase before,
// so all the phases then belong to that piece.
bool is_one_island(const Object& object, const World& world) {
  return world.grid == Topology() && (world.relevant_cells | center_bit) == all_alive &&
         chains(object.phases.front(), 1).size() == 1;
}

}  // namespace

std::vector<Part> split(const Object& object, const World& world) {
  if (is_one_island(object, world)) {
    Object whole = with_least_period(object, world);
    std::string apgcode = canonical_form(whole, world).apgcode;
    return {{std::move(whole), std::move(apgcode)}};
  }
  std::size_t cell_count = 0;
  for (const Cells& phase : object.phases) {
    cell_count += phase.size();
  }
  ContactFinder found(object, world, cell_count);
  DisjointSets& islands = found.islands;
  // If one of two islands would cause a birth without the other, they are joined with no search.
  for (bool joined = true; std::exchange(joined, false);) {
    for (const Contact& contact : found.contacts) {
      const Contact between = contact.renamed([&](int cell) { return islands.root(cell); });
      if (between.owner_count() == 2 && between.causes_birth()) {
        between.join_owners(islands);
        joined = true;
      }
    }
  }
  Group whole;
  const std::vector<int> island_of = islands.labels();
  for (int cell = 0; cell < std::ssize(island_of); ++cell) {
    whole.roots.resize(std::max<std::size_t>(whole.roots.size(), island_of[cell] + 1), cell);
  }
  for (const Contact& contact : found.contacts) {
    whole.contacts.push_back(contact.renamed([&](int cell) { return island_of[cell]; }));
  }
  join_inseparable(std::move(whole), islands);

  const std::vector<int> object_of = islands.labels();
  std::vector<Part> parts(std::ranges::max(object_of) + 1,
                          {{std::vector<Cells>(object.phases.size()), object.shift}, ""});
  auto owner = object_of.begin();
  for (std::size_t phase = 0; phase < object.phases.size(); ++phase) {
    for (const Cell& cell : object.phases[phase]) {
      parts[*owner++].object.phases[phase].push_back(cell);
    }
  }
  for (Part& part : parts) {
    part.object = with_least_period(std::move(part.object), world);
    part.apgcode = canonical_form(part.object, world).apgcode;
  }
  return parts;
}

}  // namespace vivace::detail::inline objects
