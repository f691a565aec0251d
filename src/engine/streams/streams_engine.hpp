// HashLife for machines that send long streams of ships past each other. Plain HashLife meets every
// pairing of two such streams as a new square. Here the pattern is two things: a HashLifeEngine's
// tree, and the Traffic that has been lifted out of it, in which each ship is a formula. A ship
// costs nothing from when it leaves one machine until it nears the next.
//
// A survey makes the next `stride` generations exact, by this argument. It sorts all cells into
// ships and matter, and counts as matter each ship that may come within two cells of another in
// that time. Further apart than that, things do not interact, so the remaining ships alone would
// just fly. Whatever matter does, its effects spread at most a cell a generation. So a ship that
// stays over two cells outside all of those light cones is untouched, and touches nothing: it is
// lifted. All the others are dropped into the tree, where HashLife runs them.
//
// Each pair of ships is checked by the one that was lifted later. It finds when it may first come
// near any other, and is reviewed before then.
//
// A pattern with no such streams is left to HashLife, and looked at again now and then.
#pragma once

#include <optional>

#include "engine/hashlife/hashlife_engine.hpp"
#include "engine/streams/traffic.hpp"

namespace vivace::detail {

class StreamsEngine final : public EngineBase {
 public:
  /// With a `fixed_stride`, for tests, it lifts ships from any pattern. That is a power of two.
  StreamsEngine(const CellSet& cells, const Integer& generation, const EngineSetup& setup,
                std::optional<int> fixed_stride = std::nullopt);

  void advance_to(const Integer& target, Task& task) override;
  [[nodiscard]] const Integer& generation() const override { return tree_.generation(); }
  [[nodiscard]] double generations_in_hand() const override { return tree_.generations_in_hand(); }
  [[nodiscard]] CellSet cells() override;
  [[nodiscard]] Integer population() override;
  [[nodiscard]] double handover_leaves() const override;
  bool make_room(std::size_t bytes, Task& task) override;

  [[nodiscard]] std::size_t lifted_ships() const { return traffic_.size(); }

 private:
  [[nodiscard]] bool is_time_to_look() const;
  void look_for_streams();
  void begin_lifting();
  [[nodiscard]] Square survey(SquareEditor& editor, Square root);
  void adjust_stride();

  /// Since lifting began.
  [[nodiscard]] std::int64_t time() const {
    return Integer(generation() - lifting_since_).get_si();
  }

  CompiledRule rule_;
  std::size_t most_ships_;
  std::size_t most_leaves_;
  std::optional<int> fixed_stride_;
  HashLifeEngine tree_;
  ShipKinds kinds_;
  Traffic traffic_;
  std::size_t peak_ships_ = 0;

  bool is_lifting_ = false;
  Integer lifting_since_;
  std::int64_t stride_ = 0;
  std::int64_t cleared_until_ = 0;

  /// Since the stride was last judged: what the surveys took, in tasks, and where the work stood.
  std::uint64_t survey_work_ = 0;
  int surveys_ = 0;
  Work work_before_;

  /// In tasks done.
  std::uint64_t next_look_;
};

}  // namespace vivace::detail
