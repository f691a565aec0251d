#include "search/ships/strip_search.hpp"

#include <algorithm>
#include <iterator>

#include "search/driver.hpp"

namespace vivace::detail::search::ships {
namespace {

// A broader search finds shorter ships, and merges more paths. But most branches die within a few
// rows, and taking one up costs about as much. A quarter of this is at best 5% quicker.
constexpr std::size_t most_branches = 1U << 16U;

// The longest stride of a round, in periods. One period costs some 15% more time.
constexpr std::size_t most_stride_periods = 4;

// Enough items for the threads of a large machine to share. The number must not depend on the
// threads, or the order in which ships are found would too.
constexpr std::size_t items_wanted = 1024;

// Branches that are neighbours share most of their rows, so a walker takes several at once.
constexpr std::size_t most_branches_in_item = 64;

constexpr Seconds pause_every{0.2};

std::size_t bytes_of(std::span<const Branch> branches) {
  std::size_t bytes = 0;
  for (const Branch& branch : branches) {
    bytes += branch.bytes();
  }
  return bytes;
}

void move_to_end(std::span<Branch> branches, std::vector<Branch>& list) {
  std::ranges::move(branches, std::back_inserter(list));
}

}  // namespace

StripSearch::StripSearch(const RuleTable& rule, Speed speed, Frontier frontier,
                         std::size_t planned_bytes, std::atomic<std::uint64_t>& work)
    : speed_(speed),
      strip_(frontier.strip),
      walkers_(rule, speed, strip_),
      planned_bytes_(planned_bytes),
      work_(work),
      depth_(frontier.depth),
      waiting_(std::move(frontier.branches)) {}

std::optional<Path> StripSearch::next_ship(Task& task, const std::function<void()>& on_pause) {
  while (!ship_ && !(waiting_.empty() && arrived_.empty())) {
    task.poll();
    if (waiting_.empty()) {
      begin_round();
    }
    on_pause();
    for (StateSet* states : {&arrived_states_, &exhausted_}) {
      if (bytes_of(*states) > planned_bytes_ / 4) {
        *states = {};
      }
    }
    walk_all(task, on_pause);
    drop_repeats();
    move_to_end(std::span(waiting_).subspan(walked_), unfinished_);
    waiting_ = std::exchange(unfinished_, {});
    walked_ = 0;
    if (bytes() > task.limit_bytes()) {
      task.stop(Reason::memory);
    }
  }
  return std::exchange(ship_, std::nullopt);
}

Frontier StripSearch::frontier() const {
  Frontier frontier{strip_, depth_, arrived_};
  std::ranges::copy(unfinished_, std::back_inserter(frontier.branches));
  std::ranges::copy(std::span(waiting_).subspan(walked_), std::back_inserter(frontier.branches));
  return frontier;
}

// Where many paths meet again, short rounds merge them sooner.
void StripSearch::begin_round() {
  stride_ = repeats_ > arrived_.size() / 4
                ? std::max<std::size_t>(stride_ / 2, 1)
                : std::min(stride_ * 2, most_stride_periods * speed_.period);
  depth_ += stride_;
  waiting_ = std::exchange(arrived_, {});
  recorded_ = repeats_ = 0;
}

void StripSearch::walk_all(Task& task, const std::function<void()>& on_pause) {
  // A quarter of the memory is for the branches, and as much for those that they leave.
  const std::size_t path_bytes = Branch{Path(depth_)}.bytes();
  const std::size_t room = std::min(most_branches, planned_bytes_ / 4 / path_bytes);
  const std::size_t free = room - std::min(room, arrived_.size());
  const WalkPlan plan{
      .depth = depth_,
      .arrived = &arrived_states_,
      .exhausted = &exhausted_,
      .most_paths = std::max<std::size_t>(free / waiting_.size(), 1),
      .splits = waiting_.size() < items_wanted && arrived_.size() + waiting_.size() < 2 * room,
      .longest = longest_.size()};
  const std::size_t each =
      std::clamp<std::size_t>(waiting_.size() / items_wanted, 1, most_branches_in_item);
  const std::size_t items = (waiting_.size() + each - 1) / each;
  const auto branches_of = [&](std::size_t item) {
    return std::span(waiting_).subspan(item * each, std::min(each, waiting_.size() - item * each));
  };
  const int threads = static_cast<int>(std::min<std::size_t>(task.workers().count(), items));

  Task pass(task, Limits{});
  walker_bytes_ = 0;
  Driver<Walk>({.end = items,
                .threads = threads,
                .make_worker =
                    [&](Task& /*own*/) {
                      return [&, walker = std::shared_ptr(walkers_.make())](std::uint64_t item) {
                        return walker->walk(branches_of(item), plan);
                      };
                    },
                .collect =
                    [&](Walk walk) {
                      // Walks after the first ship are thrown away, whichever thread was quickest.
                      if (!ship_) {
                        walker_bytes_ = std::max(walker_bytes_, threads * walk.walker_bytes);
                        collect(std::move(walk), branches_of(walked_ / each).size());
                      }
                      if (ship_) {
                        pass.stop(Reason::interrupted);
                      }
                    },
                .save_every = pause_every,
                .save = on_pause})
      .run(pass);
}

void StripSearch::collect(Walk walk, std::size_t branches) {
  walked_ += branches;
  move_to_end(walk.arrived, arrived_);
  move_to_end(walk.unfinished, unfinished_);
  if (bytes_of(newly_exhausted_) < planned_bytes_ / 16) {
    newly_exhausted_.merge(walk.exhausted);
  }
  repeats_ += walk.repeats;
  work_ += walk.work;
  if (walk.longest.size() > longest_.size()) {
    longest_ = std::move(walk.longest);
  }
  if (!walk.ship.empty()) {
    ship_ = std::move(walk.ship);
  }
}

// The walkers read the sets of states, so those change only while none runs.
void StripSearch::drop_repeats() {
  exhausted_.merge(std::exchange(newly_exhausted_, {}));
  std::string key;
  for (Branch& branch : std::span(arrived_).subspan(recorded_)) {
    make_state_key(branch.path, speed_, key);
    if (arrived_states_.insert(key).second) {
      std::swap(arrived_[recorded_++], branch);
    } else {
      ++repeats_;
      if (branch.skip()) {
        unfinished_.push_back(std::move(branch));
      }
    }
  }
  arrived_.resize(recorded_);
}

std::size_t StripSearch::bytes() const {
  return walkers_.table_bytes + walker_bytes_ + bytes_of(arrived_states_) + bytes_of(exhausted_) +
         2 * (bytes_of(waiting_) + bytes_of(arrived_));
}

}  // namespace vivace::detail::search::ships
