#include "rule/file/search.hpp"

#include <absl/strings/str_split.h>
#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <fstream>

#include "support/os/files.hpp"
#include "support/text.hpp"
#include "vivace/error.hpp"

namespace vivace::detail::inline rule::file {
namespace {

namespace fs = std::filesystem;

// Finds the file of that name. Failing that, it ignores letter case, as Windows and macOS do.
std::optional<fs::path> file_in(const fs::path& folder, const std::string& name) {
  std::error_code error;
  if (fs::is_regular_file(folder / name, error)) {
    // On those systems the file may spell the name in another way, and its spelling is the rule's.
    const std::string spelling = fs::canonical(folder / name, error).filename().string();
    return folder / (equals_any_case(spelling, name) ? spelling : name);
  }
  std::optional<fs::path> found;
  for (fs::directory_iterator entry(folder.empty() ? "." : folder, error), end;
       !error && entry != end; entry.increment(error)) {
    const fs::path path = folder / entry->path().filename();
    if (std::error_code ignored; equals_any_case(path.filename().string(), name) &&
                                 entry->is_regular_file(ignored) && (!found || path < *found)) {
      found = path;
    }
  }
  return found;
}

// `heading` is a line to put above the file's own, or empty.
RuleText read_text(const fs::path& path, std::string_view heading, bool is_users) {
  std::error_code error;
  const std::uintmax_t size = fs::file_size(path, error);
  if (!error && size > max_rule_file_bytes) {
    throw LimitError(
        fmt::format("{} is over the limit of 16 MiB for a rule file", printable(path.string())));
  }
  std::string text(error ? 0 : size, '\0');
  if (error || !std::ifstream(path, std::ios::binary).read(text.data(), std::ssize(text))) {
    throw IoError("cannot read " + printable(path.string()),
                  error ? error : std::error_code(errno, std::generic_category()));
  }
  refuse_utf16(text, path.string());
  return {std::string(heading).append(without_byte_order_mark(text)), path.string(),
          heading.empty() ? 1 : 0, is_users};
}

std::vector<fs::path> users_folders(const RuleSearch& search) {
  std::vector<fs::path> folders = search.folders;
  const char* listed = std::getenv("VIVACE_RULES");
  for (const auto folder :
       absl::StrSplit(listed != nullptr ? listed : "", os::folder_separator(), absl::SkipEmpty())) {
    folders.emplace_back(std::string(folder));
  }
  return folders;
}

class RuleFinder {
 public:
  explicit RuleFinder(std::string_view name) : name_(name) {
    // As in Golly, slashes become underscores. So a name cannot reach outside its folder.
    std::ranges::replace_if(name_, [](char byte) { return byte == '/' || byte == '\\'; }, '_');
  }

  // Returns whether a table or tree was found. A file with only colours does not end the search.
  bool look_in_users_places(const RuleSearch& search) {
    if (search.embedded && equals_any_case(search.embedded->name(), name_)) {
      texts_.push_back(*search.embedded);
    }
    for (const fs::path& folder : users_folders(search)) {
      look_in(folder, true);
    }
    return is_defined();
  }

  std::optional<RuleData> find(const RuleSearch& search) && {
    look_in_users_places(search);
    std::vector<fs::path> folders = users_folders(search);
    const bool is_users = !texts_.empty();
    const std::optional<RuleText> builtin = is_defined() ? std::nullopt : builtin_rule_file(name_);
    if (builtin) {
      texts_.push_back(*builtin);
      name_ = builtin->name();
    }
    look_in(folders.emplace_back(os::golly_rules_folder()), false);
    if (texts_.empty()) {
      return std::nullopt;
    }
    add_shared(folders);
    RuleData data = read_rule_file(name_, texts_);
    data.is_golly_file = !is_users;
    data.file = builtin && !is_users ? "" : std::move(data.file);
    return data;
  }

 private:
  [[nodiscard]] bool is_defined() const {
    return std::ranges::any_of(texts_, &RuleText::defines_rule);
  }

  void look_in(const fs::path& folder, bool is_users) {
    // Before `.rule` files, Golly kept a table or a tree in a file of its own, with no heading.
    for (const auto& [extension, heading] :
         {std::pair{".rule", ""}, {".table", "@TABLE\n"}, {".tree", "@TREE\n"}}) {
      if (const auto path = is_defined() ? std::nullopt : file_in(folder, name_ + extension)) {
        texts_.push_back(read_text(*path, heading, is_users));
        name_ = path->stem().string();
      }
    }
  }

  // `Foo-x` takes the sections that it lacks from `Foo-shared`. The last folder is Golly's.
  void add_shared(const std::vector<fs::path>& folders) {
    const std::size_t dash = name_.rfind('-');
    for (const fs::path& folder :
         std::span(folders).first(dash != npos && is_defined() ? folders.size() : 0)) {
      if (const auto path = file_in(folder, name_.substr(0, dash) + "-shared.rule")) {
        texts_.push_back(read_text(*path, "", &folder != &folders.back()));
        return;
      }
    }
  }

  std::string name_;
  std::vector<RuleText> texts_;
};

}  // namespace

std::optional<RuleData> find_rule_file(std::string_view name, const RuleSearch& search) {
  return RuleFinder(name).find(search);
}

bool is_defined_by_user(std::string_view name, const RuleSearch& search) {
  return RuleFinder(name).look_in_users_places(search);
}

}  // namespace vivace::detail::inline rule::file
