// The search for ships of one speed, in ever wider strips.
#pragma once

#include "search/ships/request.hpp"
#include "search/ships/strip_search.hpp"

namespace vivace::detail::search::ships {

/// All that a search has done. It does not depend on the width that was asked for.
struct ShipProgress {
  /// For each form, the columns of the widest strip that is done with.
  std::array<int, named_forms.size()> columns_done{};
  /// The strip in which the search paused.
  std::optional<Frontier> frontier{};
  int widths_excluded = 0;
  std::vector<Pattern> ships{};
  /// The longest front end that was met, and its length in rows of the sequence.
  Pattern partial;
  std::size_t partial_length = 0;

  /// The narrowest strip of this form that is not done with. It may be past the limit.
  [[nodiscard]] Strip first_open(Form form) const {
    return {columns_done.at(static_cast<std::size_t>(form)) + 1, form};
  }
};

class ShipSearch {
 public:
  /// `memory_bytes` is the limit as the caller gave it. Throws InputError if `earlier` has gone
  /// beyond the request's width.
  ShipSearch(ShipRequest request, std::size_t memory_bytes, ShipProgress earlier = {});

  /// Goes on until it has added a new ship to `ships`, and returns false if all strips are done
  /// instead. It stops and pauses as `StripSearch::next_ship` does.
  bool find_ship(Task& task, const std::function<void()>& on_pause);

  /// Leaves out the rest of the strip that gave the last ship.
  void leave_strip();

  /// Each has been run forward, and is in its smallest phase. Only the first may be made of
  /// separate ships, which the symmetry or the period may need.
  [[nodiscard]] const std::vector<Pattern>& ships() const { return progress_.ships; }

  /// Whether it is proved that the request's width holds no ship.
  [[nodiscard]] bool has_proved_none() const;

  /// The progress but for its frontier, which is costly to copy.
  [[nodiscard]] ShipProgress summary() const;
  [[nodiscard]] ShipProgress progress() const;

  /// One line about the strip, the depth and the longest partial.
  [[nodiscard]] std::string status() const;

  /// As LookAhead counts it. Any thread may ask while `find_ship` runs.
  [[nodiscard]] std::uint64_t work() const { return work_; }

 private:
  [[nodiscard]] std::optional<Strip> next_strip() const;
  [[nodiscard]] Pattern checked_ship(const Path& path) const;

  ShipRequest request_;
  std::size_t planned_bytes_;
  ShipProgress progress_;
  absl::flat_hash_set<std::string> apgcodes_;
  std::optional<StripSearch> strip_;
  std::atomic<std::uint64_t> work_ = 0;
};

}  // namespace vivace::detail::search::ships
