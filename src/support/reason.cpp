#include <array>

#include "support/named.hpp"
#include "vivace/control.hpp"

namespace vivace {
namespace {

struct ReasonEntry {
  std::string_view name;
  std::string_view text;
};

// In the order of the enumeration.
constexpr std::array<ReasonEntry, 6> reasons{{
    {"interrupted", "interrupted"},
    {"time-limit", "the time limit was reached"},
    {"memory", "the memory ran out"},
    {"budget", "the budget of generations ran out"},
    {"growth", "the pattern grew too large to follow"},
    {"period", "the whole pattern is not back after that period"},
}};

}  // namespace

std::string_view reason_name(Reason reason) noexcept {
  return reasons[static_cast<std::size_t>(reason)].name;
}

Reason reason_named(std::string_view name) {
  return static_cast<Reason>(&detail::entry_named(reasons, "reason", name) - reasons.data());
}

std::string_view reason_text(Reason reason) noexcept {
  return reasons[static_cast<std::size_t>(reason)].text;
}

}  // namespace vivace
