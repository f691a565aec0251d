#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <string>
#include <vector>

#include "commands/commands.hpp"
#include "common/view_command.hpp"

namespace vivace::cli {
namespace {

// The server is `vivace-view`, beside this program.
int hand_over(const Arguments& arguments) {
  const std::string program =
      std::filesystem::read_symlink("/proc/self/exe").replace_filename("vivace-view");
  std::vector<std::string> words{program, "view"};
  std::vector<std::string> positional;
  for (const Option& option : view_command().options) {
    for (const std::string& text : arguments.texts(option)) {
      if (option.is_positional()) {
        positional = {"--", text};
      } else if (option.is_flag()) {
        words.emplace_back(option.name);
      } else {
        words.insert(words.end(), {std::string(option.name), text});
      }
    }
  }
  words.insert(words.end(), positional.begin(), positional.end());
  std::vector<char*> pointers(words.size() + 1);
  std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
  execv(program.c_str(), pointers.data());
  throw IoError("the viewer is not installed: cannot run " + program,
                {errno, std::generic_category()});
}

}  // namespace

Command view_command() { return view_command_for(hand_over); }

}  // namespace vivace::cli
