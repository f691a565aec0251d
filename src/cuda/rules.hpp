#pragma once

#include <memory>
#include <span>
#include <string>

#include "cuda/stream.hpp"
#include "rule/rule_table.hpp"

namespace vivace::detail::cuda {

/// The two-state rules of some boards, in one of the forms that kernels/advance.hpp takes. A list
/// has one entry for all the boards, or an entry for each.
class Rules {
 public:
  /// The fastest form, but each new rule takes NVRTC a good part of a second. The tables are for
  /// the steps from even generations and from odd ones.
  [[nodiscard]] static Rules compiled(const RuleTable& even, const RuleTable& odd);

  [[nodiscard]] static Rules by_counts(const Stream& stream, std::span<const CountRule> rules);

  /// `numbers` are places in `tables`.
  [[nodiscard]] static Rules by_tables(const Stream& stream, std::span<const std::uint32_t> numbers,
                                       std::span<const RuleTable> tables);

  /// The kernel for windows of this many words.
  [[nodiscard]] Kernel kernel(const Stream& stream, int words, bool wraps) const;

  [[nodiscard]] RuleWords words() const { return {entries_.get(), stride_, tables_.get()}; }

 private:
  std::string source_;
  std::string type_;
  std::shared_ptr<const Word> entries_;
  Index stride_ = 0;
  std::shared_ptr<const Word> tables_;
};

}  // namespace vivace::detail::cuda
