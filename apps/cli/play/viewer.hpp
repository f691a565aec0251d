#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "play/camera.hpp"
#include "play/event.hpp"
#include "vivace/detail/editor.hpp"

namespace vivace::cli::play {

/// The status line, and below it the line for hints, messages and questions.
constexpr int footer_rows = 2;

/// The question that the next key will answer.
enum class Dialog : std::uint8_t { none, help, file_name, overwrite, quit, rewind };

struct Message {
  std::string text{};
  bool is_error = false;
};

/// What each key and click does to an Editor and to the view of it. It has no terminal.
class Viewer {
 public:
  /// `file_name` is offered for saving. The form in `saving` is kept if the extension agrees.
  Viewer(Editor editor, TerminalSize screen, std::string file_name, SaveOptions saving);

  void resize(TerminalSize screen);

  /// A failure, such as that of a save, becomes the message.
  void handle(const Event& event);

  /// `tick` and `receive` call the Editor's. A failure becomes the message.
  auto tick(Editor::Clock::time_point now) { return editor_.tick(now); }
  void receive();

  [[nodiscard]] const Editor& editor() const { return editor_; }
  [[nodiscard]] const Pattern& pattern() const { return editor_.pattern(); }
  [[nodiscard]] const Camera& camera() const { return camera_; }
  [[nodiscard]] const std::optional<Point>& cursor() const { return cursor_; }
  /// The state that is drawn.
  [[nodiscard]] int pen() const { return pen_; }
  [[nodiscard]] Dialog dialog() const { return dialog_; }
  [[nodiscard]] const std::string& file_name() const { return file_name_; }
  [[nodiscard]] const Message& message() const { return message_; }
  [[nodiscard]] bool has_unsaved_edits() const { return editor_.has_unsaved_edits(); }

  /// Set once the user has left.
  [[nodiscard]] std::optional<int> exit_status() const { return exit_status_; }

 private:
  /// A mouse button is down.
  struct Drag {
    enum class Tool : std::uint8_t { draw, erase, pan };

    Tool tool = Tool::pan;
    Point cell{};  // The last cell painted. In a pan, the cell that the mouse holds.
  };

  void attempt(const auto& action);
  void press(Key key);
  void command(Key key);
  void answer(Key key);
  void type_file_name(Key key);
  void point(const Mouse& mouse);
  void begin_drag(const Mouse& mouse);
  void continue_drag(Place place);

  void move(int east, int south, bool is_far);
  void zoom(int change, Place anchor);
  void fit();
  void toggle_playing();
  void toggle_following();
  void toggle_cursor();
  void keep_cursor_in_view();

  void change_pen(int change);
  void flip_at_cursor();
  void step_back();
  void paste_pattern(const std::string& text);
  void ask(Dialog question);
  void quit(int status);
  void rewind();
  void save_file();

  Editor editor_;
  Camera camera_;
  bool is_following_ = false;
  std::optional<Point> cursor_;
  std::optional<Drag> drag_;
  int pen_ = 1;

  Dialog dialog_ = Dialog::none;
  Message message_;
  std::string file_name_;
  std::string last_saved_;
  SaveOptions saving_;
  int status_on_quit_ = 0;
  std::optional<int> exit_status_;
};

}  // namespace vivace::cli::play
