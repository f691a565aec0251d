#include "support/overlay_laws.hpp"

#include <algorithm>
#include <set>

namespace vivace::testing {
namespace {

// The states of the 8, 6 or 4 neighbours.
class Near {
 public:
  Near(const Sight& at, char shape) {
    for (int around = 0; around < 9; ++around) {
      const int dx = around % 3 - 1;
      const int dy = around / 3 - 1;
      if (around != 4 && !(shape == 'H' && dx * dy < 0) && !(shape == 'V' && dx * dy != 0)) {
        states_.insert(at(dx, dy));
      }
    }
  }

  [[nodiscard]] bool any_of(std::initializer_list<int> wanted) const {
    return std::ranges::any_of(wanted, [&](int state) { return states_.contains(state); });
  }

  [[nodiscard]] std::set<int> odd() const {
    std::set<int> odd = states_;
    std::erase_if(odd, [](int state) { return state % 2 == 0; });
    return odd;
  }

 private:
  std::set<int> states_;
};

int super_newborn(const std::set<int>& parents) {
  const int last = parents.empty() ? 0 : *parents.rbegin();
  if ((parents == std::set{last} && last >= 9) || (parents == std::set{3, last} && last >= 13) ||
      (parents == std::set{7, last} && (last == 9 || last == 11))) {
    return last;
  }
  const auto leaves_no_trail = [](int state) { return state == 7 || state >= 13; };
  return last != 0 && std::ranges::all_of(parents, leaves_no_trail) ? 13 : 1;
}

int unborn_label(int own, const Near& near) {
  const bool is_near_life = near.any_of({14}) || !near.odd().empty();
  switch (own) {
    case 14:
      return 0;
    case 16:
      return is_near_life ? 14 : own;
    case 18:
      return near.any_of({22}) ? 22 : own;
    case 20:
      return near.any_of({18}) ? 18 : own;
    case 22:
      return near.any_of({20}) ? 20 : own;
    default:
      return is_near_life || near.any_of({18}) ? 18 : own;
  }
}

int super_next(int own, bool lives, const Near& near, int newborn) {
  const bool is_killed = near.any_of({6});
  switch (own) {
    case 0:
    case 2:
    case 10:
    case 12:
      return lives ? newborn : own;
    case 1:
    case 9:
    case 11:
      return lives && !is_killed ? own : own + 1;
    case 3:
    case 5:
      return lives && !is_killed ? own : 4;
    case 4:
      return lives ? 3 : 4;
    case 6:
      return 6;
    default:
      break;
  }
  if (is_killed) {
    return 0;
  }
  if (own <= 8) {
    return lives ? 7 : 8;
  }
  if (own % 2 == 1) {
    return lives ? own : 0;
  }
  return lives ? newborn : unborn_label(own, near);
}

int investigator_next(const Rule& base, const Sight& at, const Near& near) {
  const int own = at(0, 0);
  for (const int first : {6, 10, 12, 19}) {
    if (own == first || own == first + 1) {
      return 2 * first + 1 - own;
    }
  }
  if (own > 1 || (own == 1 && near.any_of({2, 3, 6, 7, 14, 16}))) {
    return own > 1 ? own : 0;
  }
  if (own == 0 && near.any_of({8, 9, 12, 13, 14})) {
    return 1;
  }
  if (own == 0 && near.any_of({15, 16}) && !near.any_of({1})) {
    return 0;
  }
  const std::set living{1, 2, 4, 6, 8, 10, 12, 15, 16, 17 + own, 19 + own};
  return int{base_rule_says(base, at, [&](int state) { return living.contains(state); })};
}

}  // namespace

bool base_rule_says(const Rule& base, const Sight& at, const std::function<bool(int)>& is_alive) {
  unsigned neighborhood = 0;
  for (int around = 0; around < 9; ++around) {
    neighborhood = 2 * neighborhood + (is_alive(at(around % 3 - 1, around / 3 - 1)) ? 1 : 0);
  }
  return base.next(neighborhood);
}

Law super_law(const std::string& base, bool is_history) {
  return {1, [rule = Rule(base), shape = base.back(), is_history](const Sight& at, bool /*odd*/) {
            const Near near(at, shape);
            const bool lives = base_rule_says(rule, at, [](int state) { return state % 2 == 1; });
            return super_next(at(0, 0), lives, near, is_history ? 1 : super_newborn(near.odd()));
          }};
}

Law investigator_law(const std::string& base) {
  return {1, [rule = Rule(base), shape = base.back()](const Sight& at, bool /*is_odd*/) {
            return investigator_next(rule, at, Near(at, shape));
          }};
}

}  // namespace vivace::testing
