// The public search by speed: its reports, its checkpoint and its result.
#include "search/ships/by_speed.hpp"

#include "format/ship_checkpoint.hpp"
#include "search/ships/ship_search.hpp"
#include "support/atomic_file.hpp"
#include "support/timer.hpp"

namespace vivace::detail::search::ships {
namespace {

constexpr Seconds default_save_every{60};

// Slow enough to read, and a quick search shows none.
constexpr Seconds show_partial_every{5};

ShipProgress earlier_progress(const SearchOptions& options, const ShipRequest& request) {
  if (options.checkpoint.empty()) {
    return {};
  }
  if (options.checkpoint == "-") {
    throw InputError("a checkpoint must be a file");
  }
  AtomicFile::check(options.checkpoint);
  return format::load_ship_checkpoint(options.checkpoint, request).value_or(ShipProgress());
}

Findings findings_of(const ShipSearch& search, const SearchOptions& options) {
  const ShipProgress progress = search.summary();
  Findings findings{.patterns = progress.ships,
                    .complete = search.has_proved_none(),
                    .widths_excluded = progress.widths_excluded};
  findings.patterns.resize(std::min(findings.patterns.size(), options.count));
  findings.status = !findings.patterns.empty() ? SearchStatus::found
                    : findings.complete        ? SearchStatus::none
                                               : SearchStatus::unknown;
  if (findings.complete) {
    findings.widths_excluded = options.width;
  }
  if (findings.patterns.empty() && progress.partial_length != 0) {
    findings.partial = progress.partial;
  }
  return findings;
}

}  // namespace

Findings search_by_speed(const SearchOptions& options, const Control& control) {
  const ShipRequest request = request_of(options);
  require_duration(options.save_every);
  Task task(control, {options.threads, options.memory_bytes, options.time_limit});
  task.measure_progress_by([&] { return task.share_of_time(); });
  ShipSearch search(request, options.memory_bytes, earlier_progress(options, request));

  // A full disk may have room by the next attempt.
  const auto save = [&](bool may_throw) {
    try {
      if (!options.checkpoint.empty()) {
        format::save_ship_checkpoint(options.checkpoint, request, search.progress());
        return true;
      }
    } catch (const IoError& error) {
      if (options.save_failed) {
        options.save_failed(std::string("no checkpoint was saved: ") + error.what());
      } else if (may_throw) {
        throw;
      }
    }
    return false;
  };
  Timer saving(options.save_every.value_or(default_save_every));
  Timer showing(show_partial_every);
  std::size_t length_shown = 0;
  const auto show_partial = [&] {
    if (const ShipProgress now = search.summary(); now.partial_length > length_shown) {
      length_shown = now.partial_length;
      options.show_partial(now.partial);
    }
  };
  const auto on_pause = [&] {
    saving.if_due([&] { save(false); });
    if (options.notice) {
      options.notice(search.status());
    }
    if (options.show_partial) {
      showing.if_due(show_partial);
    }
  };

  const bool has_ended = task.completes([&] {
    while (search.ships().size() < options.count && search.find_ship(task, on_pause)) {
    }
  });
  Findings findings = findings_of(search, options);
  findings.reason = has_ended ? "" : reason_name(*task.reason());
  // An answer is worth more than the checkpoint, and an exception would lose it.
  findings.is_saved = save(findings.status == SearchStatus::unknown);
  return findings;
}

}  // namespace vivace::detail::search::ships
