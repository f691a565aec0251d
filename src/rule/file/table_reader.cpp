// @TABLE: three settings, variables, and a line for each transition: the cell, its neighbours
// clockwise from the north, and its new state.
#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>
#include <utility>

#include "rule/file/lines.hpp"
#include "rule/file/transitions.hpp"
#include "support/text.hpp"

namespace vivace::detail::inline rule::file {
namespace {

using Words = std::span<const std::string_view>;

struct TableShape {
  std::string_view name;
  CellOrder order;
  /// The names of the allowed symmetries, each with a space on both sides.
  std::string_view symmetries;
};

TableShape shape_named(const RuleLine& line, std::string_view name) {
  using enum compass::Point;
  const std::array<TableShape, 4> shapes{{
      {"vonNeumann", {c, n, e, s, w}, " none permute rotate4 rotate4reflect reflect_horizontal "},
      {"Moore",
       {c, n, ne, e, se, s, sw, w, nw},
       " none permute rotate4 rotate8 rotate4reflect rotate8reflect reflect_horizontal "},
      {"hexagonal",
       {c, n, e, se, s, w, nw},
       " none permute rotate2 rotate3 rotate6 rotate6reflect "},
      {"oneDimensional", {c, w, e}, " none permute reflect "},
  }};
  const auto found = std::ranges::find_if(
      shapes, [&](const TableShape& shape) { return equals_any_case(shape.name, name); });
  if (found == shapes.end()) {
    throw RuleFileError{
        line.number,
        fmt::format("the neighborhood {} is not vonNeumann, Moore, hexagonal or oneDimensional",
                    quote(name))};
  }
  return *found;
}

// Lists the orientations of a transition under a symmetry. An orientation gives, for each cell, the
// index of the transition's entry that the cell must match.
std::vector<std::vector<int>> orientations_of(std::string_view symmetry, int neighbors) {
  const int turns = symmetry.starts_with("rotate") ? symmetry[6] - '0' : 1;
  const bool reflects = symmetry.find("reflect") != npos;
  // A mirror keeps the north where it is; in one dimension it swaps the two neighbours.
  const int axis = neighbors == 2 ? 1 : neighbors;
  std::vector<std::vector<int>> orientations;
  for (int index = 0; index < (reflects ? 2 : 1) * turns; ++index) {
    std::vector<int>& entries = orientations.emplace_back(1, 0);
    for (int place = 0; place < neighbors; ++place) {
      const int turned = (place + index % turns * neighbors / turns) % neighbors;
      entries.push_back(1 + (index < turns ? turned : (axis - turned) % neighbors));
    }
  }
  return orientations;
}

class TableReader {
 public:
  RuleTree read_section(RuleSection section) try {
    for (const RuleLine& line : section.subspan(1)) {
      line_ = line;
      read_line(trim(line.text.substr(0, line.text.find('#'))));
    }
    line_ = section.front();
    return std::move(transitions()).finish();
  } catch (const Transitions::TooLarge&) {
    throw RuleFileError{
        line_.number,
        "the table is over the limit: expanding it would take more than 500 million steps", true};
  }

 private:
  /// One entry of a transition: a variable and its states, in order. A plain state has no name.
  struct Entry {
    std::string_view name;
    std::vector<int> states;
  };

  void read_line(std::string_view text) {
    const std::vector<std::string_view> words = words_of(text);
    if (words.empty()) {
      return;
    }
    if (const std::size_t colon = text.find(':'); colon != npos) {
      read_setting(absl::AsciiStrToLower(std::string(trim(text.substr(0, colon)))),
                   trim(text.substr(colon + 1)));
    } else if (equals_any_case(words[0], "var")) {
      read_variable(words);
    } else if (text.find_first_not_of("0123456789 \t") == npos && words[0].size() > 1 &&
               states_ <= 10 && variables_.empty()) {
      std::vector<std::string_view> digits;
      for (const std::string_view word : words) {
        for (std::size_t place = 0; place < word.size(); ++place) {
          digits.push_back(word.substr(place, 1));
        }
      }
      read_transition(digits);
    } else {
      read_transition(words);
    }
  }

  void read_setting(const std::string& key, std::string_view value) {
    if (transitions_) {
      fail("settings must come before all variables and transitions");
    } else if (key == "n_states") {
      states_ = number_in(line_, value, 2, max_states, "a number of states");
    } else if (key == "neighborhood" || key == "neighbourhood") {
      shape_ = shape_named(line_, value);
    } else if (key == "symmetries") {
      symmetry_ = absl::AsciiStrToLower(std::string(value));
      symmetry_line_ = line_.number;
    } else {
      fail(fmt::format("{} is not n_states, neighborhood or symmetries", quote(key)));
    }
  }

  Transitions& transitions() {
    if (transitions_) {
      return *transitions_;
    }
    if (states_ == 0 || shape_.order.empty() || symmetry_.empty()) {
      fail("a table must begin with n_states, neighborhood and symmetries");
    }
    if (symmetry_.find(' ') != npos || shape_.symmetries.find(' ' + symmetry_ + ' ') == npos) {
      throw RuleFileError{symmetry_line_,
                          fmt::format("{} is not among the symmetries of {}: {}", quote(symmetry_),
                                      shape_.name, trim(shape_.symmetries))};
    }
    orientations_ = orientations_of(symmetry_, static_cast<int>(shape_.order.size()) - 1);
    return transitions_.emplace(states_, shape_.order, symmetry_ == "permute");
  }

  void read_variable(std::vector<std::string_view> words) {
    transitions();
    // Golly passes over whatever follows a number, so some tables close a variable with ) or ].
    if (std::string_view& last = words.back(); last.ends_with(')') || last.ends_with(']')) {
      last.remove_suffix(1);
      words.resize(words.size() - (last.empty() ? 1 : 0));
      words.emplace_back("}");
    }
    Words values = Words(words).subspan(std::min<std::size_t>(2, words.size()));
    if (values.empty() || (values[0] != "{" && values.size() > 1)) {
      fail("a variable is written as var a = {0, 1, 2}");
    }
    Entry entry = take_entry(values);
    if (!values.empty()) {
      fail(fmt::format("unexpected {} after the variable", quote(values[0])));
    }
    variables_[words[1]] = std::move(entry.states);
  }

  // A state, a variable, or some of those in braces.
  Entry take_entry(Words& words) const {
    if (words[0] != "{") {
      return entry_named(std::exchange(words, words.subspan(1))[0]);
    }
    const auto close = std::ranges::find(words, "}");
    if (close == words.end() || close == words.begin() + 1) {
      fail("braces must close, and hold at least one state");
    }
    Entry entry;
    StateSet seen;
    for (const std::string_view word : Words(words.begin() + 1, close)) {
      for (const int state : entry_named(word).states) {
        if (!seen[state]) {
          seen.set(state);
          entry.states.push_back(state);
        }
      }
    }
    words = {close + 1, words.end()};
    return entry;
  }

  [[nodiscard]] Entry entry_named(std::string_view word) const {
    if (const auto found = variables_.find(word); found != variables_.end()) {
      return {word, found->second};
    }
    return {"", {number_in(line_, word, 0, states_ - 1, "a variable, or a state")}};
  }

  void read_transition(Words words) {
    transitions();
    std::vector<Entry> entries;
    while (entries.size() <= shape_.order.size()) {
      if (words.empty()) {
        fail(fmt::format("a transition needs {} entries, and this has {}", shape_.order.size() + 1,
                         entries.size()));
      }
      entries.push_back(take_entry(words));
    }
    // A variable that appears twice in a line is bound: it has the same value in both places. The
    // bindings are tried with the variables sorted by name, and the first one changing fastest.
    std::map<std::string_view, std::vector<int>> bound;
    double bindings = 1;
    for (const Entry& entry : entries) {
      if (!entry.name.empty() && std::ranges::count(entries, entry.name, &Entry::name) > 1 &&
          bound.emplace(entry.name, entry.states).second) {
        bindings *= static_cast<double>(entry.states.size());
      }
    }
    if (entries.back().states.size() > 1 && !bound.contains(entries.back().name)) {
      fail("the new state must be one state, or a variable that the line has already used");
    }
    transitions().require_room_for(bindings * static_cast<double>(orientations_.size()));
    for (std::size_t binding = 0; static_cast<double>(binding) < bindings; ++binding) {
      std::size_t rest = binding;
      for (const auto& [name, states] : bound) {
        for (Entry& entry : entries) {
          if (entry.name == name) {
            entry.states = {states[rest % states.size()]};
          }
        }
        rest /= states.size();
      }
      add_orientations(entries);
    }
  }

  void add_orientations(const std::vector<Entry>& entries) {
    std::vector<Transitions::SetId> ids;
    for (const Entry& entry : entries) {
      StateSet set;
      for (const int state : entry.states) {
        set[state] = true;
      }
      ids.push_back(transitions().id_of(set));
    }
    std::vector<Transitions::SetId> sets(shape_.order.size());
    for (const std::vector<int>& orientation : orientations_) {
      std::ranges::transform(orientation, sets.begin(), [&](int entry) { return ids[entry]; });
      transitions().add(sets, entries.back().states[0]);
    }
  }

  [[noreturn]] void fail(std::string cause) const {
    throw RuleFileError{line_.number, std::move(cause)};
  }

  RuleLine line_{};
  int states_ = 0;
  TableShape shape_;
  std::string symmetry_;
  std::int64_t symmetry_line_ = 0;
  std::vector<std::vector<int>> orientations_;
  std::map<std::string_view, std::vector<int>> variables_;
  std::optional<Transitions> transitions_;
};

}  // namespace

RuleTree read_table(RuleSection section) { return TableReader().read_section(section); }

}  // namespace vivace::detail::inline rule::file
