#include "search/ships/walker.hpp"

#include <algorithm>

#include "search/ships/light_speed.hpp"
#include "search/ships/look_ahead.hpp"

namespace vivace::detail::search::ships {
namespace {

// About 20 ms: long beside the cost of taking up a branch, and short beside the wait for a stop.
constexpr std::uint64_t work_of_a_walk = 1U << 21U;

// About 20 microseconds. A lower bar fills the memory and saves no more time.
constexpr std::uint64_t work_worth_recording = 2000;

// Only one state in eight is looked up, which costs little and still ends a repeat within a few
// rows. The choice must depend on the state alone.
bool is_sampled(const Path& path, std::size_t period) {
  std::uint32_t mixed = 0;
  for (const std::size_t back : {std::size_t{1}, period, 2 * period}) {
    mixed = (mixed + (back > path.size() ? 0U : path[path.size() - back])) * 0x9E37'79B1U;
  }
  return mixed >> 29U == 0;
}

// `Rows` is LookAhead or LightSpeed.
template <class Rows>
class WalkerOf final : public Walker {
 public:
  WalkerOf(const Rows::Table& table, Speed speed, const Strip& strip)
      : rows_(table, speed),
        speed_(speed),
        strip_(strip),
        nodes_{{.is_own_mirror = strip.form == Form::asymmetric}} {}

  Walk walk(std::span<const Branch> branches, const WalkPlan& plan) override {
    plan_ = plan;
    walk_ = {};
    for (const Branch& branch : branches) {
      if (walk_.work >= work_of_a_walk || !walk_.ship.empty()) {
        walk_.unfinished.push_back(branch);
      } else {
        search(branch);
      }
    }
    walk_.walker_bytes = rows_.bytes();
    return std::move(walk_);
  }

 private:
  // The end of each start of the path.
  struct Node {
    /// The next candidate to try for the row that follows.
    std::uint32_t next = 0;
    int empty_rows = 0;
    /// If so, only one of a row and its mirror image needs to follow.
    bool is_own_mirror = false;
    /// The work done when this branch's search first reached it, if it is sampled. Otherwise 0.
    std::uint64_t work = 0;
  };

  [[nodiscard]] int depth() const { return static_cast<int>(path_.size()); }

  void search(const Branch& branch) {
    bool is_new = go_to(branch.path);
    // The way there is not counted, since it depends on what this walker did before.
    const std::uint64_t start = rows_.work() - walk_.work;
    for (std::size_t paths = 0; path_.size() >= branch.fixed;) {
      if (is_new && !visit(branch.fixed, paths)) {
        break;
      }
      if (rows_.work() - start >= work_of_a_walk || !walk_.ship.empty()) {
        put_on_hold(branch.fixed);
        break;
      }
      is_new = nodes_.back().next < rows_.count(depth());
      if (is_new) {
        is_new = try_next() && !is_repeat();
      } else if (path_.size() == branch.fixed) {
        break;
      } else {
        go_back();
      }
    }
    walk_.work = rows_.work() - start;
  }

  // Whether another path has had the state that was just reached. If so, the path ends here. The
  // states on the way to a branch are not looked up, since the records of them may be its own.
  bool is_repeat() {
    if (!is_sampled(path_, speed_.period)) {
      return false;
    }
    make_state_key(path_, speed_, key_);
    if (plan_.arrived->contains(key_) || plan_.exhausted->contains(key_) ||
        walk_.exhausted.contains(key_)) {
      ++walk_.repeats;
      close();
      return true;
    }
    nodes_.back().work = rows_.work();
    return false;
  }

  void go_back() {
    if (const std::uint64_t work = nodes_.back().work;
        work != 0 && rows_.work() - work >= work_worth_recording) {
      make_state_key(path_, speed_, key_);
      walk_.exhausted.insert(key_);
    }
    path_.pop_back();
    nodes_.pop_back();
  }

  // Follows `goal` as far as it can, and returns whether that was to its end. Otherwise the next
  // candidate is the first that comes after it.
  bool go_to(const Path& goal) {
    path_.erase(std::ranges::mismatch(path_, goal).in1, path_.end());
    nodes_.resize(path_.size() + 1);
    for (Node& node : nodes_) {
      node.work = 0;
    }
    while (path_.size() < goal.size()) {
      const Row wanted = goal[path_.size()];
      std::uint32_t& next = nodes_.back().next;
      next = 0;
      for (std::uint32_t end = rows_.count(depth()); next < end;) {
        const std::uint32_t middle = std::midpoint(next, end);
        rows_.row(depth(), middle) < wanted ? next = middle + 1 : end = middle;
      }
      if (next == rows_.count(depth()) || rows_.row(depth(), next) != wanted || !try_next()) {
        return false;
      }
    }
    nodes_.back().next = 0;
    return true;
  }

  bool try_next() {
    Node& node = nodes_.back();
    const std::uint32_t index = node.next++;
    const Row row = rows_.row(depth(), index);
    const Row image = node.is_own_mirror ? mirrored(row) : row;
    if (image < row || (row == 0 && path_.empty()) || !rows_.choose(depth(), index)) {
      return false;
    }
    path_.push_back(row);
    nodes_.push_back({.empty_rows = row == 0 ? node.empty_rows + 1 : 0,
                      .is_own_mirror = node.is_own_mirror && image == row});
    return true;
  }

  [[nodiscard]] Row mirrored(Row row) const {
    unsigned image = 0;
    for (int column = 0; column < strip_.columns; ++column) {
      image = image << 1U | (row >> column & 1U);
    }
    return image;
  }

  // Looks at a path that has just been reached. Returns whether the branch's search goes on.
  bool visit(std::size_t fixed, std::size_t& paths) {
    if (path_.size() > plan_.longest) {
      walk_.longest = path_;
      plan_.longest = path_.size();
    }
    if (nodes_.back().empty_rows >= speed_.state_rows() && is_finished()) {
      close();
    } else if (path_.size() >= plan_.depth) {
      close();
      ++paths;
      walk_.arrived.push_back({path_, paths == plan_.most_paths ? fixed : path_.size()});
    }
    return paths < plan_.most_paths;
  }

  // For a path that has come back to empty space. A ship of a shorter period is of use only if
  // another such ship behind it could make up the whole period, as 2c/4 and 3c/6 make 6c/12.
  bool is_finished() {
    const int whole = speed_.level_rows();
    const int turn = least_turn(path_, speed_);
    if (turn == whole) {
      walk_.ship = path_;
      return true;
    }
    for (int other = 2; other < whole; ++other) {
      if (std::lcm(turn, other) == whole) {
        return false;
      }
    }
    return true;
  }

  void close() { nodes_.back().next = rows_.count(depth()); }

  void put_on_hold(std::size_t fixed) {
    for (std::size_t length = path_.size() + 1; length-- > fixed;) {
      const int n = static_cast<int>(length);
      if (nodes_[length].next < rows_.count(n)) {
        Path path(path_.begin(), path_.begin() + n);
        path.push_back(rows_.row(n, nodes_[length].next));
        walk_.unfinished.push_back({std::move(path), plan_.splits ? length : fixed});
        if (!plan_.splits) {
          return;
        }
      }
    }
  }

  Rows rows_;
  Speed speed_;
  Strip strip_;
  Path path_;
  std::vector<Node> nodes_;
  WalkPlan plan_;
  Walk walk_;
  std::string key_;
};

template <class Rows>
void use(Walkers& walkers, const RuleTable& rule, Speed speed, const Strip& strip) {
  const std::shared_ptr<const typename Rows::Table> table(new Rows::Table{rule, strip});
  walkers.table_bytes = table->bytes();
  walkers.make = [=] { return std::make_unique<WalkerOf<Rows>>(*table, speed, strip); };
}

}  // namespace

Walkers::Walkers(const RuleTable& rule, Speed speed, const Strip& strip) {
  constexpr std::array by_pieces{use<LookAhead<1>>, use<LookAhead<2>>, use<LookAhead<3>>,
                                 use<LookAhead<4>>};
  static_assert(by_pieces.size() == pieces_for(most_columns));
  const auto set_up =
      speed.cells == speed.period ? use<LightSpeed> : by_pieces.at(pieces_for(strip.columns) - 1);
  set_up(*this, rule, speed, strip);
}

}  // namespace vivace::detail::search::ships
