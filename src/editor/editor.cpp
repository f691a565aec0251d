#include "vivace/editor.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "editor/playback.hpp"
#include "editor/stepper.hpp"
#include "support/integer.hpp"
#include "support/memory.hpp"

namespace vivace {
namespace {

std::vector<Cell> line_between(Cell from, Cell to, std::size_t memory_bytes) {
  const Integer east = Integer(to.x) - from.x;
  const Integer south = Integer(to.y) - from.y;
  const Integer length = std::max<Integer>(abs(east), abs(south));
  // The list, and up to as much again for its squares.
  detail::require_memory(detail::approximate(length) * 2 * sizeof(Cell),
                         detail::memory_limit(memory_bytes), "the line");
  std::vector<Cell> cells{from};
  cells.reserve(length.get_ui() + 1);
  for (long step = 1; step <= length; ++step) {
    const auto share = [&](const Integer& whole) {
      return Integer((2 * step * whole + sgn(whole) * length) / (2 * length)).get_si();
    };
    cells.push_back({from.x + share(east), from.y + share(south)});
  }
  return cells;
}

}  // namespace

struct Editor::State {
  State(const Pattern& first, const UniverseOptions& options, std::function<void()> on_frame)
      : playback(first),
        stepper(first, options, std::move(on_frame)),
        start(first),
        memory_bytes(options.memory_bytes) {}

  // Follows every change of the playback, so that a result is always that of its present request.
  void update_stepper() { stepper.pursue(playback.request()); }

  void replace(const Pattern& pattern) {
    playback.replace(pattern);
    update_stepper();
    ++revision;
  }

  detail::Playback playback;
  detail::Stepper stepper;
  Pattern start;
  std::size_t memory_bytes;
  std::uint64_t revision = 0;
  bool start_is_unsaved = false;
  bool later_is_unsaved = false;
};

Editor::Editor(const Pattern& start, const UniverseOptions& options, std::function<void()> on_frame)
    : state_(std::make_unique<State>(start, options, std::move(on_frame))) {}

Editor::Editor(Editor&&) noexcept = default;
Editor& Editor::operator=(Editor&&) noexcept = default;
Editor::~Editor() = default;

const Pattern& Editor::pattern() const { return state_->playback.pattern(); }

std::uint64_t Editor::revision() const { return state_->revision; }

std::optional<Editor::Clock::time_point> Editor::tick(Clock::time_point now) {
  const std::optional<Clock::time_point> deadline = state_->playback.tick(now);
  state_->update_stepper();
  return deadline;
}

bool Editor::receive() {
  const std::optional<detail::StepResult> result = state_->stepper.take_result();
  if (!result) {
    return false;
  }
  if (result->error) {
    pause();
    std::rethrow_exception(result->error);
  }
  state_->playback.complete(result->pattern);
  ++state_->revision;
  return true;
}

void Editor::play() { state_->playback.play(); }

void Editor::pause() {
  state_->playback.pause();
  state_->update_stepper();
}

void Editor::step(const Integer& generations) {
  detail::require_forwards(generations);
  state_->playback.step(generations);
  state_->update_stepper();
}

void Editor::change_speed(int doublings) {
  state_->playback.change_speed(doublings);
  state_->update_stepper();
}

bool Editor::is_playing() const { return state_->playback.is_playing(); }

bool Editor::is_slow() const { return state_->playback.is_slow(); }

int Editor::frames_per_second() const { return state_->playback.frames_per_second(); }

Integer Editor::stride() const { return state_->playback.stride(); }

bool Editor::flip(Cell cell, int state) {
  const bool draws = pattern().board({cell.x, cell.y, 1, 1}).cells[0][0] != state;
  draw_line(cell, cell, draws ? state : 0);
  return draws;
}

void Editor::draw_line(Cell from, Cell to, int state) {
  state_->replace(pattern().with_state(line_between(from, to, state_->memory_bytes), state));
  if (pattern().generation() == state_->start.generation()) {
    state_->start = pattern();
    state_->start_is_unsaved = true;
  } else {
    state_->later_is_unsaved = true;
  }
}

void Editor::rewind() {
  state_->replace(state_->start);
  state_->later_is_unsaved = false;
}

bool Editor::rewind_drops_edits() const { return state_->later_is_unsaved; }

void Editor::save(const std::filesystem::path& path, const SaveOptions& options) {
  vivace::save(pattern(), path, options);
  state_->start_is_unsaved = false;
  state_->later_is_unsaved = false;
}

bool Editor::has_unsaved_edits() const {
  return state_->start_is_unsaved || state_->later_is_unsaved;
}

}  // namespace vivace
