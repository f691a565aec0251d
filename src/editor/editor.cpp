#include "vivace/detail/editor.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "editor/playback.hpp"
#include "editor/stepper.hpp"
#include "editor/undo_history.hpp"
#include "pattern/tree_algebra.hpp"
#include "rule/rule_text.hpp"
#include "support/integer.hpp"
#include "support/memory.hpp"
#include "vivace/detail/front_end.hpp"

namespace vivace {
namespace {

// The undo history gets a quarter of the memory limit, and the engine gets the rest.
constexpr std::size_t history_divisor = 4;

// A fill cannot be stopped, and this many cells take about a second.
constexpr std::int64_t most_cells_filled = std::int64_t{1} << 30U;

std::vector<Cell> line_between(Cell from, Cell to, std::size_t memory_bytes) {
  const Integer east = Integer(to.x) - from.x;
  const Integer south = Integer(to.y) - from.y;
  const Integer length = std::max<Integer>(abs(east), abs(south));
  // The tree that is built from the list may take as much memory as the list does.
  detail::require_memory(detail::approximate(length) * 2 * sizeof(Cell), memory_bytes, "the line");
  std::vector<Cell> cells{from};
  cells.reserve(to_uint64(length) + 1);
  for (std::int64_t step = 1; step <= length; ++step) {
    const auto share = [&](const Integer& whole) {
      return to_int64((2 * step * whole + sgn(whole) * length) / (2 * length));
    };
    cells.push_back({from.x + share(east), from.y + share(south)});
  }
  return cells;
}

// The rule that a board has once `cells` are pasted on it.
Rule rule_for_both(const Pattern& board, const Pattern& cells) {
  // Pasted text that names no rule is read as Life, so Life here is no sign of a real choice.
  if (cells.rule() == Rule()) {
    return board.rule();
  }
  if (!occupied_bounds(board) && board.topology() == Topology()) {
    return cells.rule();
  }
  if (without_marks(board).rule() != without_marks(cells).rule()) {
    throw InputError(fmt::format("the pasted cells were made for the rule {}, and not for {}",
                                 detail::quoted_rule(cells.rule().name()),
                                 detail::quoted_rule(board.rule().name())));
  }
  return cells.rule().states() > board.rule().states() ? cells.rule() : board.rule();
}

}  // namespace

struct Editor::State {
  // A selection that is being moved: its cells in their present place, and the rest of the pattern.
  struct Floating {
    Pattern cells;
    Pattern beneath;
  };

  State(const Pattern& first, const UniverseOptions& options, std::function<void()> on_frame)
      : algebra{detail::memory_limit(options.memory_bytes)},
        history(first, algebra.memory_bytes / history_divisor),
        playback(first),
        stepper(first,
                {options.engine, options.threads,
                 algebra.memory_bytes - algebra.memory_bytes / history_divisor},
                std::move(on_frame)) {}

  [[nodiscard]] const Pattern& pattern() const { return playback.pattern(); }

  // Must follow every change to `playback`, so that the stepper never answers an old request.
  void update_stepper() { stepper.set_request(playback.request()); }

  void end_gestures() {
    stroke_end.reset();
    floating.reset();
  }

  // Must follow every change to `history.now().pattern`, except the arrival of a frame.
  void show_present() {
    playback.replace(history.now().pattern);
    update_stepper();
    end_gestures();
    last_edit_revision = ++revision;
  }

  // An undo must not lead back to the empty board on which the first pattern was opened.
  void begin_with(const Pattern& first) {
    if (revision == 0 && !occupied_bounds(pattern())) {
      history = {first, algebra.memory_bytes / history_divisor};
    } else {
      history.begin_with({first});
    }
  }

  void edit(const Pattern& edited, bool continues = false) {
    history.edit(edited, continues);
    show_present();
  }

  // The algebra's results have no metadata.
  void edit_cells(const Pattern& edited) { edit(edited.with_metadata(pattern().metadata())); }

  [[nodiscard]] const Bounds& selection() const {
    if (!history.now().selection) {
      throw InputError("nothing is selected");
    }
    return *history.now().selection;
  }

  [[nodiscard]] Pattern lifted_cells() const {
    return floating ? floating->cells
                    : pattern().cropped(selection(), algebra).with_edges(Edges::infinite);
  }

  [[nodiscard]] Floating lifted() const {
    const Pattern cells = lifted_cells();
    return {cells,
            floating ? floating->beneath : combine(pattern(), cells, Operation::minus, algebra)};
  }

  void put_down(Floating layers, const Bounds& region) {
    const Pattern around = combine(layers.beneath, layers.cells, Operation::minus, algebra);
    edit_cells(combine(around, layers.cells, Operation::bit_or, algebra));
    history.select(region);
    floating = std::move(layers);
  }

  AlgebraOptions algebra;
  detail::editor::UndoHistory history;
  detail::editor::Playback playback;
  detail::editor::Stepper stepper;
  std::uint64_t revision = 0;
  std::uint64_t last_edit_revision = 0;
  std::uint64_t last_saved_edit = 0;
  std::optional<Cell> stroke_end;
  std::optional<Floating> floating;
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
  const std::optional<detail::editor::StepResult> result = state_->stepper.take_result();
  if (!result) {
    return false;
  }
  if (result->error) {
    pause();
    std::rethrow_exception(result->error);
  }
  if (result->pattern.generation() < last_edit().generation()) {
    state_->last_edit_revision = revision() + 1;
  }
  state_->history.show(result->pattern);
  state_->playback.complete(result->pattern);
  state_->end_gestures();
  ++state_->revision;
  return true;
}

bool Editor::work() { return state_->stepper.take_turn(); }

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

void Editor::step_back(const Integer& generations) {
  detail::require_forwards(generations);
  const auto& request = state_->playback.request();
  const Integer& now = pattern().generation();
  const Integer& earliest = state_->history.now().edits.front().pattern.generation();
  go_to(std::max<Integer>((request ? std::min(request->generation, now) : now) - generations,
                          earliest));
}

void Editor::go_to(const Integer& generation) {
  if (generation >= pattern().generation()) {
    pause();
    step(generation - pattern().generation());
  } else if (const std::optional<Pattern> from = state_->history.latest_before(generation)) {
    state_->playback.go_back(*from, generation);
    state_->update_stepper();
  } else if (generation == state_->history.now().start.pattern.generation()) {
    rewind();
  } else {
    throw InputError("the earliest generation to go back to is " +
                     state_->history.now().edits.front().pattern.generation().get_str());
  }
}

void Editor::set_doubling(bool is_doubling) { state_->playback.set_doubling(is_doubling); }

bool Editor::is_doubling() const { return state_->playback.is_doubling(); }

int Editor::speed() const { return state_->playback.speed(); }

void Editor::change_speed(int doublings) {
  state_->playback.change_speed(doublings);
  state_->update_stepper();
}

bool Editor::is_playing() const { return state_->playback.is_playing(); }

bool Editor::is_slow() const { return state_->playback.is_slow(); }

int Editor::frames_per_second() const { return state_->playback.frames_per_second(); }

Integer Editor::stride() const { return state_->playback.stride(); }

bool Editor::flip(Cell cell, int state) {
  const bool draws = pattern().state_at(cell.x, cell.y) != state;
  state_->stroke_end.reset();
  draw_line(cell, cell, draws ? state : 0);
  return draws;
}

void Editor::draw_line(Cell from, Cell to, int state) {
  state_->edit(pattern().with_state(line_between(from, to, state_->algebra.memory_bytes), state),
               state_->stroke_end == from);
  state_->stroke_end = to;
}

void Editor::set_rule(const Rule& rule, const Topology& topology) {
  const Pattern ruled = pattern().with_rule(rule);
  state_->edit(topology == ruled.topology() ? ruled : ruled.with_topology(topology));
}

void Editor::open(const Pattern& pattern) {
  state_->begin_with(pattern);
  state_->show_present();
}

void Editor::open(const Pattern& pattern, const Pattern& later) {
  if (later.generation() <= pattern.generation() || later.rule() != pattern.rule() ||
      later.topology() != pattern.topology()) {
    throw InputError("the second pattern is not a later generation of the first");
  }
  state_->begin_with(pattern);
  state_->history.show(later);
  state_->show_present();
}

const Pattern& Editor::last_edit() const { return state_->history.now().edits.back().pattern; }

std::uint64_t Editor::last_edit_revision() const { return state_->last_edit_revision; }

const std::optional<Bounds>& Editor::selection() const { return state_->history.now().selection; }

void Editor::select(const std::optional<Bounds>& region) {
  if (region && (region->width <= 0 || region->height <= 0)) {
    throw InputError("a selection needs a width and a height");
  }
  state_->history.select(region);
  state_->end_gestures();
}

Pattern Editor::selected() const {
  const Pattern cells = selection() ? state_->lifted_cells().with_metadata({}) : pattern();
  const Bounds area = occupied_bounds(cells).value_or(Bounds{});
  return cells.with_edges(Edges::infinite)
      .translated(-area.x, -area.y, state_->algebra)
      .cropped({0, 0, area.width, area.height}, state_->algebra);
}

void Editor::paste(const Pattern& cells, const Integer& x, const Integer& y) {
  const std::optional<Bounds> area = occupied_bounds(cells);
  if (!area) {
    throw InputError("there are no live cells to paste");
  }
  const Rule rule = rule_for_both(pattern(), cells);
  const Bounds region{x - area->width / 2, y - area->height / 2, area->width, area->height};
  state_->put_down({cells.with_edges(Edges::infinite)
                        .with_rule(rule)
                        .with_generation(pattern().generation())
                        .translated(region.x - area->x, region.y - area->y, state_->algebra),
                    pattern().with_rule(rule)},
                   region);
}

void Editor::move_selection(const Integer& dx, const Integer& dy) {
  const auto [x, y, width, height] = state_->selection();
  const auto [cells, beneath] = state_->lifted();
  state_->put_down({cells.translated(dx, dy, state_->algebra), beneath},
                   {x + dx, y + dy, width, height});
}

void Editor::transform_selection(Transform transform) {
  const Bounds from = state_->selection();
  const Bounds image = detail::transformed(from, transform);
  // Halves round towards zero, so that four quarter turns end where they began.
  const Bounds to{from.x + (from.width - image.width) / 2,
                  from.y + (from.height - image.height) / 2, image.width, image.height};
  const auto [cells, beneath] = state_->lifted();
  state_->put_down({cells.transformed(transform, state_->algebra)
                        .translated(to.x - image.x, to.y - image.y, state_->algebra),
                    beneath},
                   to);
}

void Editor::erase_selection() { state_->edit_cells(state_->lifted().beneath); }

void Editor::fill_selection(double density, std::uint64_t seed) {
  const Bounds region = state_->selection();
  if (region.width * region.height > most_cells_filled) {
    throw LimitError("a fill is at most 2^30 cells");
  }
  Pattern soup = Pattern(Soup{to_int64(region.width), to_int64(region.height), seed, density})
                     .with_rule(pattern().rule())
                     .with_generation(pattern().generation())
                     .translated(region.x, region.y, state_->algebra);
  if (const Topology& grid = pattern().topology(); grid != Topology()) {
    soup = soup.cropped({grid.width() != 0 ? -(grid.width() / 2) : region.x,
                         grid.height() != 0 ? -(grid.height() / 2) : region.y,
                         grid.width() != 0 ? grid.width() : region.width,
                         grid.height() != 0 ? grid.height() : region.height},
                        state_->algebra);
  }
  const Pattern inside = pattern().cropped(region, state_->algebra);
  state_->edit_cells(combine(combine(pattern(), inside, Operation::minus, state_->algebra), soup,
                             Operation::bit_or, state_->algebra));
}

void Editor::undo() {
  state_->history.undo();
  state_->show_present();
}

void Editor::redo() {
  state_->history.redo();
  state_->show_present();
}

bool Editor::can_undo() const { return state_->history.can_undo(); }

bool Editor::can_redo() const { return state_->history.can_redo(); }

bool Editor::can_step_back() const {
  return pattern().generation() > state_->history.now().edits.front().pattern.generation();
}

void Editor::rewind() {
  const detail::editor::Edit& start = state_->history.now().start;
  if (pattern().generation() != start.pattern.generation()) {
    state_->history.begin_with(start);
  }
  state_->show_present();
}

bool Editor::rewind_drops_edits() const {
  const detail::editor::EditorState& now = state_->history.now();
  return now.edits.back().number > std::max(now.start.number, state_->last_saved_edit);
}

bool Editor::drops_edits(const Integer& generation) const {
  const detail::editor::EditorState& now = state_->history.now();
  return generation >= now.start.pattern.generation() &&
         generation < now.edits.back().pattern.generation();
}

void Editor::save(const std::filesystem::path& path, const SaveOptions& options) {
  vivace::save(pattern(), path, options);
  mark_saved();
}

void Editor::mark_saved() { state_->last_saved_edit = state_->history.edit_count(); }

bool Editor::has_unsaved_edits() const {
  return state_->history.now().edits.back().number > state_->last_saved_edit;
}

}  // namespace vivace
