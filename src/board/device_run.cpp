// Stepping the caller's boards where they lie in a GPU's memory.
#include <absl/container/flat_hash_map.h>
#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <numeric>

#include "board/batch_run.hpp"
#include "cuda/boards.hpp"
#include "rule/family.hpp"
#include "support/integer.hpp"
#include "vivace/detail/device_boards.hpp"

namespace vivace::detail::board {
namespace {

// Compiling a rule takes about a third of a second. A kernel that reads the rule as data is
// estimated to lose that much in 64 calls with this many updates of cells, and a caller with one
// rule may well call again.
constexpr double device_compiling_updates_of_counts = 0x1p37;
constexpr double device_compiling_updates_of_table = 0x1p33;

// Only the sizes, which are all that a BatchJob needs here.
ErasedBoard sizes_of(const DeviceArray& array) {
  const auto rows = array.shape.end() - 2;
  ErasedBoard sizes{};
  sizes.boards = static_cast<std::size_t>(
      std::accumulate(array.shape.begin(), rows, std::int64_t{1}, std::multiplies()));
  sizes.rows = static_cast<std::size_t>(rows[0]);
  sizes.columns = static_cast<std::size_t>(rows[1]);
  return sizes;
}

const RuleTable& device_table_of(const Rule& rule) {
  require_two_state(rule, "an array on a GPU");
  return table_of(rule);
}

cuda::Rules one_device_rule(const cuda::Stream& stream, const Rule& rule, double updates) {
  const RuleTable& table = device_table_of(rule);
  const std::optional<CountRule> counts = count_rule_of(table);
  if (table == life_table || updates >= (counts ? device_compiling_updates_of_counts
                                                : device_compiling_updates_of_table)) {
    return cuda::Rules::compiled(table, table);
  }
  return counts ? cuda::Rules::by_counts(stream, {&*counts, 1})
                : cuda::Rules::by_tables(stream, std::array{0U}, {&table, 1});
}

cuda::Rules many_device_rules(const cuda::Stream& stream, const RuleList& rules) {
  if (rules.others().empty()) {
    return cuda::Rules::by_counts(stream, rules.keys());
  }
  absl::flat_hash_map<RuleList::Key, std::uint32_t> known;
  std::vector<std::uint32_t> numbers;
  std::vector<RuleTable> tables;
  for (const RuleList::Key key : rules.keys()) {
    const auto [entry, is_new] = known.try_emplace(key, tables.size());
    numbers.push_back(entry->second);
    if (is_new) {
      tables.push_back(device_table_of(rules.rule_of(key)));
    }
  }
  return cuda::Rules::by_tables(stream, numbers, tables);
}

bool run_on_device(const DeviceJob& device, const BatchJob& job, const Control& control,
                   absl::FunctionRef<void(std::int64_t frame, const cuda::Boards&)> visit) {
  Task task(control);
  const cuda::Shape shape{static_cast<cuda::Index>(job.boards.boards),
                          static_cast<cuda::Index>(job.boards.rows),
                          static_cast<cuda::Index>(job.boards.columns)};
  const auto cells = static_cast<double>(shape.boards * shape.rows * shape.columns);
  if (cells == 0) {
    return true;
  }
  const Schedule schedule =
      job.generations.empty() ? job.schedule : Schedule{std::ranges::max(job.generations)};
  const auto last = static_cast<double>(schedule.last());
  const cuda::Stream stream(device.boards.device, device.stream);
  cuda::Boards boards(stream, shape, job.wrap,
                      job.has_one_rule() ? one_device_rule(stream, job.rule, cells * last)
                                         : many_device_rules(stream, job.rules),
                      "stepping the array");
  if (!job.generations.empty()) {
    boards.set_last_generations(job.generations);
  }
  if (const std::optional<std::int64_t> place = boards.pack(device.boards)) {
    throw BadCell(*place);
  }
  std::int64_t generation = 0;
  for (std::size_t frame = 0; frame < schedule.frames; ++frame) {
    while (generation < schedule.at(frame)) {
      stream.wait();  // A long queue would make a stop slow.
      task.set_share_done(static_cast<double>(generation) / last);
      if (task.should_stop()) {
        return false;
      }
      generation += boards.advance(generation, schedule.at(frame) - generation);
    }
    visit(static_cast<std::int64_t>(frame), boards);
  }
  if (device.waits) {
    stream.wait();
  }
  return true;
}

void* frame_at(const DeviceArray& frames, std::int64_t frame) {
  return static_cast<std::byte*>(frames.cells) + frame * frames.strides[0] * (frames.type.bits / 8);
}

}  // namespace

bool evolve_on_device(const DeviceJob& job, const StepOptions& options, const RuleList& rules,
                      const Control& control) {
  return run_on_device(
      job, stepping_job(sizes_of(job.boards), options, rules), control,
      [&](std::int64_t /*frame*/, const cuda::Boards& boards) { boards.unpack(job.result); });
}

bool trajectory_on_device(const DeviceJob& job, const TrajectoryOptions& options,
                          const RuleList& rules, const Control& control) {
  DeviceArray one = job.result;
  one.shape.front() = 1;
  return run_on_device(job, recording_job(sizes_of(job.boards), options, rules), control,
                       [&](std::int64_t frame, const cuda::Boards& boards) {
                         one.cells = frame_at(job.result, frame);
                         boards.unpack(one);
                       });
}

bool populations_on_device(const DeviceJob& job, const TrajectoryOptions& options,
                           const RuleList& rules, const Control& control) {
  const ErasedBoard sizes = sizes_of(job.boards);
  if (job.result.type.bits == 32 && sizes.rows * sizes.columns > INT32_MAX) {
    throw InputError("the population of so large a board needs integers of 64 bits");
  }
  return run_on_device(job, recording_job(sizes, options, rules), control,
                       [&](std::int64_t frame, const cuda::Boards& boards) {
                         boards.count(frame_at(job.result, frame), job.result.type.bits);
                       });
}

}  // namespace vivace::detail::board
