// Rules that list the neighbour counts for birth and survival: B3/S23, 23/3, B2-a/S12, B2/S34H.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <optional>
#include <utility>

#include "rule/spellings.hpp"
#include "vivace/error.hpp"

namespace vivace::detail::inline rule {
namespace {

// Hensel's letters for 0 to 4 neighbours, and one arrangement for each letter. Each octal digit of
// an arrangement is a row. Counts 5 to 8 use the same letters for the complements. A blank stands
// for "no letter".
constexpr std::array<std::string_view, 5> letters_by_count{" ", "ce", "aceikn", "aceijknqry",
                                                           "aceijknqrtwyz"};
constexpr std::array<std::array<unsigned, 13>, 5> arrangements{{
    {0000},
    {0100, 0200},
    {0300, 0101, 0210, 0202, 0201, 0104},
    {0310, 0105, 0212, 0111, 0211, 0214, 0301, 0304, 0302, 0205},
    {0311, 0505, 0252, 0303, 0216, 0215, 0115, 0314, 0312, 0207, 0116, 0305, 0306},
}};

constexpr unsigned transposed(unsigned cells) {
  return (cells & 0421U) | (cells & 0210U) >> 2U | (cells & 0042U) << 2U | (cells & 0100U) >> 4U |
         (cells & 0004U) << 4U;
}

constexpr unsigned upside_down(unsigned cells) {
  return cells >> 6U | (cells & 0070U) | (cells & 0007U) << 6U;
}

// For each arrangement of the eight neighbours, the index of its letter.
constexpr auto letter_indices = [] {
  std::array<std::uint8_t, neighborhood_count> indices{};
  for (int count = 0; count <= 4; ++count) {
    for (std::size_t index = 0; index < letters_by_count[count].size(); ++index) {
      unsigned cells = arrangements[count][index];
      // Alternating two reflections goes through all eight symmetries.
      for (int symmetry = 0; symmetry < 8; ++symmetry) {
        indices[cells] = indices[count < 4 ? cells ^ moore_neighbors : cells] = index;
        cells = symmetry % 2 == 0 ? transposed(cells) : upside_down(cells);
      }
    }
  }
  return indices;
}();

// The index in "omp" of the letter for an arrangement of hexagonal neighbours. In `o` the live
// cells form one unbroken arc of the ring. In `p` they have rotational symmetry. The rest are `m`.
int hexagonal_letter(unsigned neighbors) {
  unsigned ring = 0;
  for (const unsigned cell : {0200U, 0010U, 0001U, 0002U, 0040U, 0400U}) {
    ring = 2 * ring + ((neighbors & cell) != 0 ? 1 : 0);
  }
  const auto turned = [ring](unsigned steps) {
    return (ring << steps | ring >> (6 - steps)) & 077U;
  };
  if (std::popcount(ring ^ turned(1)) <= 2) {
    return 0;
  }
  return ring == turned(2) || ring == turned(3) ? 2 : 1;
}

struct Neighborhood {
  unsigned cells;
  std::string_view suffix;

  [[nodiscard]] std::string_view letters_for(int count) const {
    if (cells == moore_neighbors) {
      return letters_by_count[std::min(count, 8 - count)];
    }
    return cells == hexagonal_neighbors && count >= 2 && count <= 4 ? "omp" : " ";
  }

  [[nodiscard]] unsigned all_letters(int count) const {
    return (1U << letters_for(count).size()) - 1;
  }

  [[nodiscard]] int letter_of(unsigned neighbors) const {
    if (cells == moore_neighbors) {
      return letter_indices[neighbors];
    }
    return cells == hexagonal_neighbors ? hexagonal_letter(neighbors) : 0;
  }
};

Neighborhood take_neighborhood(std::string_view& text) {
  if (!text.ends_with('h') && !text.ends_with('v')) {
    return {moore_neighbors, ""};
  }
  const bool hexagonal = text.back() == 'h';
  text.remove_suffix(1);
  return hexagonal ? Neighborhood{hexagonal_neighbors, "H"}
                   : Neighborhood{von_neumann_neighbors, "V"};
}

// The birth half or the survival half of a rule. For each count, a bit for each letter that gives a
// live cell.
using Half = std::array<unsigned, 9>;

unsigned letter_set(int count, std::string_view letters, const Neighborhood& neighborhood) {
  unsigned set = 0;
  for (const char letter : letters) {
    const std::size_t index = neighborhood.letters_for(count).find(letter);
    if (index == std::string_view::npos) {
      throw InputError(fmt::format("there is no arrangement {}{}", count, letter));
    }
    set |= 1U << index;
  }
  return set;
}

Half parse_half(std::string_view text, const Neighborhood& neighborhood) {
  const int most = std::popcount(neighborhood.cells);
  Half listed{};
  Half excepted{};
  while (!text.empty()) {
    const int count = text.front() - '0';
    if (count < 0 || count > most) {
      throw InputError(
          fmt::format("expected a neighbour count from 0 to {}, not '{}'", most, text[0]));
    }
    const std::size_t end = std::min(text.find_first_of("0123456789", 1), text.size());
    const std::string_view letters = text.substr(1, end - 1);
    text.remove_prefix(end);
    if (!letters.empty() && neighborhood.cells == von_neumann_neighbors) {
      throw InputError("a V rule takes no letters");
    }
    if (letters.size() > 1 && letters.front() == '-') {
      excepted[count] |= letter_set(count, letters.substr(1), neighborhood);
    } else {
      listed[count] |= letters.empty() || letters == "-" ? neighborhood.all_letters(count)
                                                         : letter_set(count, letters, neighborhood);
    }
    if (listed[count] != 0 && excepted[count] != 0) {
      throw InputError(fmt::format("count {} is given both with and without a minus", count));
    }
  }
  for (int count = 0; count <= 8; ++count) {
    listed[count] |= excepted[count] != 0 ? neighborhood.all_letters(count) & ~excepted[count] : 0;
  }
  return listed;
}

std::string spell(const Half& half, const Neighborhood& neighborhood) {
  std::string text;
  for (int count = 0; count <= 8; ++count) {
    std::string listed;
    std::string excepted = "-";
    const std::string_view letters = neighborhood.letters_for(count);
    for (std::size_t index = 0; index < letters.size(); ++index) {
      ((half[count] >> index & 1U) != 0 ? listed : excepted) += letters[index];
    }
    const bool is_shorter = excepted.size() < listed.size() + (neighborhood.suffix == "H" ? 1 : 0);
    if (half[count] == neighborhood.all_letters(count)) {
      text += std::to_string(count);
    } else if (half[count] != 0) {
      text += std::to_string(count) + (is_shorter ? excepted : listed);
    }
  }
  return text;
}

std::optional<char> take_label(std::string_view& half) {
  if (!half.starts_with('b') && !half.starts_with('s')) {
    return std::nullopt;
  }
  const char label = half.front();
  half.remove_prefix(1);
  return label;
}

// Returns the text for birth, and the text for survival. A rule without the labels B and S gives
// survival first.
std::pair<std::string_view, std::string_view> split_halves(std::string_view text) {
  const std::size_t slash = text.find_first_of("/_");
  const bool has_slash = slash != std::string_view::npos;
  const std::size_t cut = has_slash ? slash : std::min(text.find_first_of("bs", 1), text.size());
  std::string_view first = text.substr(0, cut);
  std::string_view second = text.substr(cut + (has_slash ? 1 : 0));
  const std::optional<char> first_label = take_label(first);
  const std::optional<char> second_label = take_label(second);
  if (first_label == second_label && (first_label || !has_slash)) {
    throw InputError("expected counts for birth and for survival, as in B3/S23");
  }
  return first_label == 'b' || second_label == 's' ? std::pair(first, second)
                                                   : std::pair(second, first);
}

}  // namespace

std::string isotropic_name(const RuleTable& table) {
  const Neighborhood moore{moore_neighbors, ""};
  Half birth{};
  Half survival{};
  for (unsigned cells = 0; cells < neighborhood_count; ++cells) {
    const unsigned neighbors = cells & moore_neighbors;
    Half& half = (cells & center_bit) != 0 ? survival : birth;
    half[std::popcount(neighbors)] |= look_up(table, cells) ? 1U << moore.letter_of(neighbors) : 0;
  }
  return fmt::format("B{}/S{}", spell(birth, moore), spell(survival, moore));
}

RuleData parse_counts(std::string_view text) {
  const Neighborhood neighborhood = take_neighborhood(text);
  const auto [birth_text, survival_text] = split_halves(text);
  const Half birth = parse_half(birth_text, neighborhood);
  const Half survival = parse_half(survival_text, neighborhood);
  const RuleTable table = tabulate([&](unsigned cells) {
    const unsigned neighbors = cells & neighborhood.cells;
    const Half& half = (cells & center_bit) != 0 ? survival : birth;
    return (half[std::popcount(neighbors)] >> neighborhood.letter_of(neighbors) & 1U) != 0;
  });
  const std::string name = fmt::format("B{}/S{}{}", spell(birth, neighborhood),
                                       spell(survival, neighborhood), neighborhood.suffix);
  const bool is_new_to_golly =
      neighborhood.suffix == "H" && name.find_first_of("omp") != std::string::npos;
  return {TwoStateRule{table}, name, neighborhood.cells,
          is_new_to_golly ? map_name(table, hexagonal_neighbors) : ""};
}

}  // namespace vivace::detail::inline rule
