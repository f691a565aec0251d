// The viewer's questions, and saving.
#include <cstdlib>
#include <filesystem>
#include <utility>

#include "play/viewer.hpp"

namespace vivace::cli::play {
namespace {

/// No shell stands between the prompt and the file, so `~/` is expanded here.
std::filesystem::path path_of(const std::string& typed) {
  const char* home = std::getenv("HOME");
  return home != nullptr && typed.starts_with("~/") ? home + typed.substr(1) : typed;
}

void erase_last_character(std::string& text) {
  while (!text.empty()) {
    const bool continues_character = (static_cast<unsigned char>(text.back()) & 0xC0U) == 0x80;
    text.pop_back();
    if (!continues_character) {
      return;
    }
  }
}

}  // namespace

void Viewer::ask(Dialog question) {
  editor_.pause();
  dialog_ = question;
}

void Viewer::quit(int status) {
  if (has_unsaved_edits()) {
    status_on_quit_ = status;
    ask(Dialog::quit);
  } else {
    exit_status_ = status;
  }
}

void Viewer::answer(Key key) {
  const Dialog question = std::exchange(dialog_, Dialog::none);
  const bool agrees = key == 'y' || key == 'Y';
  if (question == Dialog::help) {
    if (key == key::interrupt) {
      command(key);
    }
  } else if (question == Dialog::overwrite) {
    agrees ? save_file() : ask(Dialog::file_name);
  } else if (key == 's') {
    ask(Dialog::file_name);
  } else if (question == Dialog::rewind && agrees) {
    rewind();
  } else if (question == Dialog::quit && (agrees || key == key::interrupt)) {
    exit_status_ = status_on_quit_;
  }
}

void Viewer::type_file_name(Key key) {
  if (key == key::escape || key == key::interrupt) {
    dialog_ = Dialog::none;
  } else if (key == key::backspace) {
    erase_last_character(file_name_);
  } else if (key == key::erase_line) {
    file_name_.clear();
  } else if (key >= ' ' && key < key::left) {
    file_name_ += static_cast<char>(key);
  } else if (key == key::enter && !file_name_.empty()) {
    std::error_code ignored;
    if (file_name_ != last_saved_ && exists(path_of(file_name_), ignored)) {
      dialog_ = Dialog::overwrite;
    } else {
      dialog_ = Dialog::none;
      save_file();
    }
  }
}

void Viewer::save_file() {
  const std::filesystem::path path = path_of(file_name_);
  const std::optional<Format> format = format_of(path);
  if (!format) {
    throw InputError("the extension of '" + file_name_ + "' names no format; use one such as .rle");
  }
  std::string report = "Saved " + file_name_;
  SaveOptions options = saving_;
  if (!options.form || options.form->format() != *format) {
    options.form = *format;
  }
  options.notice = [&](std::string_view notice) { report.append("; ").append(notice); };
  editor_.save(path, options);
  last_saved_ = file_name_;
  message_ = {report};
}

}  // namespace vivace::cli::play
