// The viewer's commands, moves and edits. Its questions are in dialogs.cpp.
#include "play/viewer.hpp"

#include <algorithm>
#include <csignal>
#include <new>
#include <utility>

#include "common/command.hpp"
#include "vivace/detail/front_end.hpp"

namespace vivace::cli::play {
namespace {

// With Shift, a key has this many times its usual effect.
constexpr int far_factor = 8;

Cell cell_of(const Point& point) {
  if (!fits_int64(point.x) || !fits_int64(point.y)) {
    throw LimitError("cannot draw more than 2^63 cells from the origin");
  }
  return {to_int64(point.x), to_int64(point.y)};
}

}  // namespace

Viewer::Viewer(Editor editor, TerminalSize screen, std::string file_name, SaveOptions saving)
    : editor_(std::move(editor)), file_name_(std::move(file_name)), saving_(std::move(saving)) {
  resize(screen);
  fit();
}

void Viewer::resize(TerminalSize screen) {
  camera_.resize({std::max(screen.columns, 1), std::max(screen.rows - footer_rows, 1)});
  keep_cursor_in_view();
}

void Viewer::attempt(const auto& action) {
  try {
    action();
  } catch (const Error& error) {
    message_ = {error.what(), true};
  } catch (const std::bad_alloc&) {
    message_ = {"out of memory", true};
  }
}

void Viewer::handle(const Event& event) {
  attempt([&] {
    if (const Key* key = std::get_if<Key>(&event)) {
      press(*key);
    } else if (const Paste* paste = std::get_if<Paste>(&event)) {
      if (dialog_ != Dialog::file_name) {
        paste_pattern(paste->text);
        return;
      }
      for (const unsigned char byte : paste->text) {
        if (byte >= ' ') {
          press(byte);
        }
      }
    } else if (dialog_ == Dialog::none) {
      point(std::get<Mouse>(event));
    }
  });
}

void Viewer::receive() {
  attempt([&] {
    if (editor_.receive() && is_following_) {
      if (const auto live = occupied_bounds(pattern()); live && !camera_.shows(*live)) {
        camera_.fit(*live, camera_.scale());
      }
    }
  });
}

void Viewer::press(Key key) {
  message_ = {};
  drag_.reset();
  if (dialog_ == Dialog::none) {
    command(key);
  } else if (dialog_ == Dialog::file_name) {
    type_file_name(key);
  } else {
    answer(key);
  }
}

void Viewer::command(Key key) {
  // clang-format off
  switch (key) {
    case ' ': toggle_playing(); break;
    case 'n': editor_.step(1); break;
    case 'b': step_back(); break;
    case 'u': editor_.can_undo() ? editor_.undo() : throw InputError("nothing to undo"); break;
    case 'U': editor_.can_redo() ? editor_.redo() : throw InputError("nothing to redo"); break;
    case key::tab: editor_.step(editor_.stride()); break;
    case ']': editor_.change_speed(1); break;
    case '[': editor_.change_speed(-1); break;
    case '}': editor_.change_speed(far_factor); break;
    case '{': editor_.change_speed(-far_factor); break;
    case 'r': editor_.rewind_drops_edits() ? ask(Dialog::rewind) : rewind(); break;
    case key::left: case 'h': case 'H': move(-1, 0, key == 'H'); break;
    case key::right: case 'l': case 'L': move(1, 0, key == 'L'); break;
    case key::up: case 'k': case 'K': move(0, -1, key == 'K'); break;
    case key::down: case 'j': case 'J': move(0, 1, key == 'J'); break;
    case '+': case '=': zoom(-1, camera_.middle()); break;
    case '-': case '_': zoom(1, camera_.middle()); break;
    case 'f': fit(); break;
    case 'F': toggle_following(); break;
    case 'd': toggle_cursor(); break;
    case key::enter: case 'x': flip_at_cursor(); break;
    case 'c': change_pen(1); break;
    case 'C': change_pen(-1); break;
    case key::escape: cursor_.reset(); break;
    case 's': ask(Dialog::file_name); break;
    case '?': dialog_ = Dialog::help; break;
    case 'q': quit(exit_status::done); break;
    case key::interrupt: quit(exit_status::signal_base + SIGINT); break;
    default: break;
  }
  // clang-format on
}

void Viewer::point(const Mouse& mouse) {
  switch (mouse.action) {
    case Mouse::Action::press:
    case Mouse::Action::other_press:
      begin_drag(mouse);
      break;
    case Mouse::Action::drag:
      continue_drag(mouse.place);
      break;
    case Mouse::Action::release:
      drag_.reset();
      break;
    case Mouse::Action::wheel_up:
    case Mouse::Action::wheel_down:
      zoom(mouse.action == Mouse::Action::wheel_up ? -1 : 1, mouse.place);
      break;
  }
}

void Viewer::begin_drag(const Mouse& mouse) {
  message_ = {};
  drag_.reset();
  if (mouse.place.row >= camera_.size().rows) {
    return;
  }
  const Point cell = camera_.cell_at(mouse.place);
  if (mouse.action == Mouse::Action::other_press || !camera_.can_draw()) {
    drag_ = {Drag::Tool::pan, cell};
    if (mouse.action == Mouse::Action::press) {
      message_ = {"Dragging pans here; zoom in to draw"};
    }
    return;
  }
  is_following_ = false;
  drag_ = {editor_.flip(cell_of(cell), pen_) ? Drag::Tool::draw : Drag::Tool::erase, cell};
}

void Viewer::continue_drag(Place place) {
  if (!drag_ || place.row >= camera_.size().rows) {
    return;
  }
  const Point cell = camera_.cell_at(place);
  if (drag_->tool == Drag::Tool::pan) {
    is_following_ = false;
    cursor_.reset();
    camera_.shift(drag_->cell.x - cell.x, drag_->cell.y - cell.y);
  } else if (cell != drag_->cell) {
    // A terminal reports a quick drag as a few places, so the cells between are filled in.
    editor_.draw_line(cell_of(drag_->cell), cell_of(cell),
                      drag_->tool == Drag::Tool::draw ? pen_ : 0);
    drag_->cell = cell;
  }
}

void Viewer::move(int east, int south, bool is_far) {
  is_following_ = false;
  const int distance = is_far ? far_factor : 1;
  if (cursor_) {
    cursor_->x += east * distance;
    cursor_->y += south * distance;
    keep_cursor_in_view();
  } else {
    // 4 columns by 2 rows is the smallest step that looks square and is whole cells at every scale.
    camera_.pan(4 * east * distance, 2 * south * distance);
  }
}

void Viewer::zoom(int change, Place anchor) {
  is_following_ = false;
  drag_.reset();
  camera_.zoom_to(camera_.scale() + change, anchor);
  keep_cursor_in_view();
}

void Viewer::fit() {
  cursor_.reset();
  const std::optional<Bounds> live = occupied_bounds(pattern());
  if (pattern().topology().is_finite()) {
    camera_.fit(pattern().frame(), scale::blocks);
    // If the grid is too large to show cell by cell, the live cells are fitted instead.
    if (!live || camera_.scale() <= scale::braille) {
      return;
    }
  }
  camera_.fit(live.value_or(Bounds{}), scale::blocks);
}

// Pausing also abandons a single step that is taking long.
void Viewer::toggle_playing() {
  editor_.is_playing() || editor_.is_slow() ? editor_.pause() : editor_.play();
}

void Viewer::toggle_following() {
  is_following_ = !is_following_;
  if (is_following_) {
    fit();
  }
  message_ = {is_following_ ? "Following the pattern" : "No longer following the pattern"};
}

void Viewer::toggle_cursor() {
  if (cursor_) {
    cursor_.reset();
    return;
  }
  editor_.pause();
  is_following_ = false;
  camera_.zoom_to(std::min(camera_.scale(), scale::blocks), camera_.middle());
  cursor_ = camera_.cell_at(camera_.middle());
}

void Viewer::keep_cursor_in_view() {
  if (!camera_.can_draw()) {
    cursor_.reset();
  } else if (cursor_) {
    camera_.reveal(*cursor_);
  }
}

void Viewer::change_pen(int change) {
  const int live_states = pattern().rule().states() - 1;
  pen_ = 1 + (pen_ - 1 + change + live_states) % live_states;
  const std::string name = pattern().rule().state_names()[pen_];
  message_ = {"Drawing state " + std::to_string(pen_) + (name.empty() ? "" : ", " + name)};
}

void Viewer::flip_at_cursor() {
  if (cursor_) {
    editor_.flip(cell_of(*cursor_), pen_);
  } else {
    message_ = {"Press d to draw with the keyboard"};
  }
}

void Viewer::step_back() {
  if (editor_.drops_edits(pattern().generation() - 1)) {
    message_ = {"That goes behind your edit; u brings it back"};
  }
  editor_.step_back(1);
}

void Viewer::paste_pattern(const std::string& text) {
  dialog_ = Dialog::none;
  drag_.reset();
  if (text.size() > Paste::longest) {
    throw LimitError("a paste is at most 16 MiB; give the file to vivace play");
  }
  const Point center = cursor_.value_or(camera_.cell_at(camera_.middle()));
  const Pattern cells =
      parse(text, {.name = "the pasted text", .memory_bytes = saving_.memory_bytes});
  editor_.paste(cells, center.x, center.y);
  message_ = {"Pasted " + cells.population().get_str() + " cells; u undoes it"};
}

void Viewer::rewind() {
  editor_.rewind();
  if (is_following_) {
    fit();
  }
}

}  // namespace vivace::cli::play
