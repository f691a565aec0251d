// The options that say how far to run, and with what.
#pragma once

#include <cstddef>
#include <optional>
#include <utility>

#include "common/command.hpp"
#include "vivace/universe.hpp"

namespace vivace::cli {

inline constexpr Option memory_option{
    "--memory", "SIZE",
    "Use at most this much, such as 512M or 4G (default: half of what is available)."};
inline constexpr Option save_every_option{
    "--save-every", "DURATION",
    "Save to the -o file this often. To resume, run that file with --until."};

/// `-g N` or `--until N`.
class Goal {
 public:
  [[nodiscard]] static Options options();

  /// Nothing if neither option was given. Throws UsageError.
  [[nodiscard]] static std::optional<Goal> from(const Arguments& arguments);

  /// The same for a command that needs one of them.
  [[nodiscard]] static Goal required(const Arguments& arguments);

  [[nodiscard]] static Goal after(const Integer& generations) { return {generations, false}; }

  [[nodiscard]] bool ends_before(const Integer& generation) const {
    return is_absolute_ && count_ < generation;
  }

  /// Throws InputError if the goal lies before `first_generation`.
  [[nodiscard]] Integer last_generation(const Integer& first_generation) const;

 private:
  Goal(Integer count, bool is_absolute) : count_(std::move(count)), is_absolute_(is_absolute) {}

  Integer count_;
  bool is_absolute_;
};

/// `--engine`, `--threads` and `--memory`.
[[nodiscard]] Options engine_options();

/// `--threads` and `--memory`.
[[nodiscard]] Options resource_options();

[[nodiscard]] UniverseOptions universe_options_from(const Arguments& arguments);

/// `--memory`, or 0 for the library's default.
[[nodiscard]] std::size_t memory_bytes_from(const Arguments& arguments);

}  // namespace vivace::cli
