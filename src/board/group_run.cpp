#include "board/group_run.hpp"

#include <algorithm>

#include "support/integer.hpp"

namespace vivace::detail::board {
namespace {

// Work is counted in vectors stepped under Life. This many take a millisecond or two, after which
// the caller's thread looks at its Control.
constexpr std::int64_t round_work = std::int64_t{1} << 20U;

// What else a generation costs, and what it costs to take a vector in or out.
constexpr std::int64_t work_of_halo = 16;
constexpr std::int64_t work_of_packing = 16;

// The generations between checks for a repeat. A check costs about four generations. 240 is a
// multiple of the common periods.
constexpr std::int64_t comparison_interval = 240;

}  // namespace

GroupRun::GroupRun(const BatchJob& job, Section& section, int threads)
    : job_(job),
      section_(section),
      group_(make_group(job, section.rule(), ceil_divide(std::ssize(section.numbers), threads),
                        job.schedule.frames > 1 ? job.schedule.every
                                                : job.schedule_of(section.numbers.back()).last())) {
}

double GroupRun::unfinished() const {
  if (!is_busy()) {
    return 0;
  }
  const double last = static_cast<double>(job_.schedule_of(numbers_.back()).last()) + 1;
  return static_cast<double>(numbers_.size()) * (1 - static_cast<double>(generation_) / last);
}

void GroupRun::work(FrameVisitor visit) {
  const std::int64_t step_work =
      (group_->vectors() + work_of_halo) * section_.rule().relative_cost();
  for (std::int64_t left = round_work; left > 0 && (is_busy() || load()); left -= step_work) {
    const std::int64_t target = job_.schedule_of(numbers_[finished_]).at(frame_);
    generation_ += repeats_.skippable(target - generation_);
    if (generation_ < target) {
      step();
    } else {
      show(visit);
      left -= work_of_packing * group_->vectors();
    }
  }
}

bool GroupRun::load() {
  const std::size_t first = section_.taken.fetch_add(group_->capacity());
  if (first >= section_.numbers.size()) {
    return false;
  }
  numbers_ = section_.numbers.subspan(
      first, std::min(group_->capacity(), section_.numbers.size() - first));
  group_->load(numbers_);
  finished_ = frame_ = 0;
  generation_ = 0;
  repeats_.reset();
  return true;
}

void GroupRun::step() {
  group_->step();
  if (++generation_ % comparison_interval == 0) {
    repeats_.look(generation_, group_->words(finished_));
  }
}

void GroupRun::show(FrameVisitor visit) {
  std::size_t end = numbers_.size();
  if (!job_.generations.empty()) {
    const auto is_due = [&](std::size_t board) { return job_.generations[board] <= generation_; };
    end = std::ranges::partition_point(numbers_, is_due) - numbers_.begin();
  }
  visit(frame_, group_->boards(finished_, end));
  if (++frame_ == job_.schedule.frames) {
    finished_ = end;
    frame_ = 0;
  }
}

}  // namespace vivace::detail::board
