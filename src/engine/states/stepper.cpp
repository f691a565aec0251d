#include "engine/states/stepper.hpp"

#include <bit>

#include "kernel/kernels.hpp"
#include "kernel/tree_walker.hpp"

namespace vivace::detail::engine::states {
namespace {

// A rule tree is slow for each cell, so it gets small squares, which leave out more of the still
// cells.
constexpr int tree_side = 32;
constexpr int vector_side = 128;

template <class Value>
Value* at_least(PageArray<Value>& buffer, std::size_t size) {
  if (buffer.size() < size + kernel::byte_slack) {
    buffer = PageArray<Value>(size + size / 4 + kernel::byte_slack);
  }
  return buffer.data();
}

// Whether the eight cells from `cell` eastwards, and all of their neighbours, are in state 0.
bool is_amid_nothing(const std::uint8_t* cell, std::ptrdiff_t stride) {
  std::uint64_t seen = 0;
  for (const std::ptrdiff_t offset :
       {-stride - 1, -stride + 1, std::ptrdiff_t{-1}, std::ptrdiff_t{1}, stride - 1, stride + 1}) {
    std::uint64_t word = 0;
    std::memcpy(&word, cell + offset, sizeof word);
    seen |= word;
  }
  return seen == 0;
}

std::shared_ptr<const RangePlan> plan_for(const kernel::CompiledRule& rule) {
  const auto* wide = std::get_if<RangeRule>(&data_of(rule.rule()).family);
  return wide == nullptr
             ? nullptr
             : std::make_shared<const RangePlan>(
                   *wide, rule.is_literal() ? Background::dead : background_of(rule.rule()));
}

}  // namespace

StateStepper::StateStepper(const kernel::CompiledRule& rule) : StateStepper(rule, plan_for(rule)) {}

StateStepper::StateStepper(const kernel::CompiledRule& rule, std::shared_ptr<const RangePlan> plan)
    : rule_(rule), plan_(std::move(plan)), reach_(traits_of(rule.rule()).reach) {}

int StateStepper::best_side() const {
  const bool is_tree = std::holds_alternative<RuleTree>(data_of(rule_.rule()).family);
  return is_tree ? tree_side
                 : std::max<int>(vector_side, std::bit_ceil(std::min(4U * reach_, 1024U)));
}

std::size_t StateStepper::bytes() const {
  const std::size_t side = best_side() + 2 * reach_ + kernel::byte_slack;
  return side * (5 * side + sizeof(std::uint32_t) * kernel::along_count * (2 * reach_ + 5));
}

std::optional<int> StateStepper::birth_reach() const {
  return plan_ && plan_->birth_reach < reach_ ? std::optional(plan_->birth_reach) : std::nullopt;
}

Bytes StateStepper::begin(const Box& area, const std::optional<Box>& live) {
  area_ = area;
  live_ = area.grown(reach_).cut_to(live.value_or(area.grown(reach_)));
  stride_ = ceil_divide(area.grown(reach_).width(), kernel::byte_row_unit) * kernel::byte_row_unit;
  std::memset(at_least(cells_, window_bytes()), 0, window_bytes());
  return view(cells_);
}

ConstBytes StateStepper::step(int parity) {
  at_least(next_, window_bytes());
  std::visit([&](const auto& family) { step_family(family, parity); },
             data_of(rule_.rule()).family);
  return view(next_);
}

Box StateStepper::changes(bool counts_live) const { return differences(cells_, counts_live); }

Box StateStepper::live_cells() const { return differences(next_, true); }

Box StateStepper::differences(const PageArray<std::uint8_t>& before, bool counts_live) const {
  const std::ptrdiff_t first = reach_ * (stride_ + 1);
  const auto [west, north, east, south] = kernel::kernels().find_changes(
      {before.data() + first, stride_, area_.width(), area_.height()}, next_.data() + first,
      counts_live);
  return Box{{west, north}, {east - 1, south - 1}}.moved(area_.least);
}

// State 1 goes through the two-state kernel, at a bit for each cell.
void StateStepper::step_family(const GenerationsRule& rule, int /*parity*/) {
  const kernel::Kernels& target = kernel::kernels();
  const Box window = area_.grown(1);
  const std::int64_t vectors = ceil_divide(window.width(), 64 * target.lanes);
  const std::int64_t row_words = vectors * target.lanes;
  const std::int64_t words = window.height() * row_words + kernel::line_words;
  std::uint64_t* const before =
      at_least(scratch_, kernel::line_words + 2 * words) + kernel::line_words;
  std::uint64_t* const after = before + words;
  const auto bits = [&](std::uint64_t* first) {
    return kernel::BitRows{reinterpret_cast<std::uint8_t*>(first), 8 * row_words};
  };
  target.select_states({cells_.data(), stride_, window.width(), window.height()}, {0, 1},
                       bits(before));
  target.step_rows(rule_.circuit(0), {before, after, area_.height(), row_words});
  target.decay_rows({cells_.data() + stride_, stride_, window.width(), area_.height()}, rule.states,
                    bits(after), next_.data() + stride_);
}

void StateStepper::step_family(const RuleTree& tree, int /*parity*/) {
  const bool skips_nothing = tree.next({}) != 0;
  kernel::with_tree_walker(tree, stride_, [&](const auto walker) {
    const std::int64_t width = area_.width();
    for (std::int64_t y = area_.least.y; y <= area_.most.y; ++y) {
      const std::uint8_t* const cells = view(cells_).at(area_.least.x, y);
      std::uint8_t* const next = view(next_).at(area_.least.x, y);
      for (std::int64_t first = 0; first < width; first += 8) {
        std::memset(next + first, 0, 8);
        if (skips_nothing || !is_amid_nothing(cells + first, stride_)) {
          for (std::int64_t x = first; x < std::min(first + 8, width); ++x) {
            next[x] = walker.next(cells + x);
          }
        }
      }
    }
  });
}

void StateStepper::step_family(const RangeRule& rule, int parity) {
  if (const auto& weights = rule.around.state_weights; !weights.empty()) {
    std::transform(cells_.data(), cells_.data() + window_bytes(),
                   at_least(weights_, window_bytes()),
                   [&](std::uint8_t state) { return weights[state]; });
  } else if (rule.states > 2) {
    kernel::kernels().select_ones(cells_.data(), window_bytes(),
                                  at_least(weights_, window_bytes()));
  }
  plan_->is_square ? count_square(rule, parity)
                   : count(rule, plan_->taps.front(), parity, next_.data());
  if (rule.around.is_triangular) {
    count(rule, plan_->taps.back(), parity, at_least(odd_next_, window_bytes()));
    for (std::int64_t y = area_.least.y; y <= area_.most.y; ++y) {
      for (std::int64_t x = area_.least.x + (~(area_.least.x + y) & 1); x <= area_.most.x; x += 2) {
        *view(next_).at(x, y) = *view(odd_next_).at(x, y);
      }
    }
  }
  if (rule.states > 2) {
    kernel::kernels().decay(cells_.data(), window_bytes(), rule.states, next_.data());
  }
}

kernel::RangeWindow StateStepper::range_window(bool is_weighed, std::uint8_t* lives) const {
  return {.cells = cells_.data(),
          .weights = is_weighed ? weights_.data() : cells_.data(),
          .lives = lives,
          .stride = stride_,
          .columns = static_cast<int>(area_.width()),
          .rows = static_cast<int>(area_.height()),
          .reach = reach_};
}

void StateStepper::count_square(const RangeRule& rule, int parity) {
  using Job = kernel::SquareRangeJob;
  const std::int64_t top = area_.least.y - reach_;
  kernel::kernels().count_square_range(
      {.window = range_window(rule.states > 2, next_.data()),
       .first_live_row = static_cast<std::ptrdiff_t>(live_.least.y - top),
       .end_live_row = static_cast<std::ptrdiff_t>(live_.most.y + 1 - top),
       .birth = plan_->birth[parity].front(),
       .survival = plan_->survival[parity].front(),
       .sums = at_least(row_sums_, window_bytes()),
       .scratch = reinterpret_cast<std::uint8_t*>(at_least(scratch_, Job::scratch_bytes / 8))});
}

void StateStepper::count(const RangeRule& rule, std::span<const kernel::Tap> taps, int parity,
                         std::uint8_t* lives) {
  const bool is_weighed = rule.states > 2 || !rule.around.state_weights.empty();
  tapped_.resize(taps.size());
  kernel::RangeJob job{.window = range_window(is_weighed, lives),
                       .taps = taps,
                       .sums = plan_->sums,
                       .birth = plan_->birth[parity],
                       .survival = plan_->survival[parity],
                       .is_wide = plan_->is_wide,
                       .scratch = nullptr,
                       .tapped = tapped_.data()};
  job.scratch =
      at_least(scratch_, job.scratch_rows() * job.scratch_pitch() / (job.is_wide ? 2 : 4));
  kernel::kernels().count_range(job);
}

}  // namespace vivace::detail::engine::states
