// HashLife for machines that send long streams of ships past each other. Plain HashLife is slow on
// those, because each way in which two streams can line up is a new square.
//
// Here the pattern is held in two parts: the tree of a HashLifeEngine, and LiftedStreams. To lift a
// ship is to erase it from the tree and keep only its kind, place and time. To drop a ship is to
// put its cells back. A lifted ship costs nothing from when it leaves one machine until it nears
// the next.
//
// Every `interval` generations, an update decides which ships may be lifted until the next update:
//   - It sorts the tree's cells into ships and obstacles. An obstacle is a box around any other
//     cells.
//   - A ship that may come within two cells of another ship in that time counts as an obstacle too.
//     Cells that are further apart do not interact, so the remaining ships cannot disturb each
//     other.
//   - Whatever happens in an obstacle spreads by at most one cell a generation. A ship is safe, and
//     is lifted, if it stays over two cells away from everywhere that an obstacle could spread to.
//   - Every other ship is dropped, and HashLife runs it.
//
// Lifted ships are not compared with each other at every update. When a ship is lifted, the engine
// finds the first time at which it may come near a ship that was lifted earlier, and checks it
// again before that time.
//
// A pattern with no such streams is left to HashLife alone. The engine looks for streams again now
// and then.
#pragma once

#include <optional>

#include "engine/hashlife/hashlife_engine.hpp"
#include "engine/streams/lifted_streams.hpp"

namespace vivace::detail::engine::streams {

class StreamsEngine final : public EngineBase {
 public:
  /// Tests give a `fixed_interval`, which must be a power of two. Ships are then lifted from any
  /// pattern.
  StreamsEngine(const CellSet& cells, const Integer& generation, const EngineSetup& setup,
                std::optional<int> fixed_interval = std::nullopt);

  void advance_to(const Integer& target, Task& task) override;
  [[nodiscard]] const Integer& generation() const override { return tree_.generation(); }
  [[nodiscard]] double generations_under_way() const override {
    return tree_.generations_under_way();
  }
  [[nodiscard]] bool is_mid_step() const override { return tree_.is_mid_step(); }
  [[nodiscard]] CellSet cells() override;
  [[nodiscard]] Integer population() override;
  [[nodiscard]] double handover_leaves() const override;
  bool make_room(std::size_t bytes, Task& task) override;

  [[nodiscard]] std::size_t lifted_ships() const { return lifted_.size(); }

 private:
  [[nodiscard]] bool is_time_to_look() const;
  void look_for_streams();
  void begin_lifting();
  [[nodiscard]] hashlife::Square update(hashlife::SquareEditor& editor, hashlife::Square root);
  void adjust_interval();

  /// The generations since lifting began.
  [[nodiscard]] std::int64_t time() const { return to_int64(generation() - lifting_since_); }

  kernel::CompiledRule rule_;
  std::size_t most_ships_;
  std::size_t most_leaves_;
  std::optional<int> fixed_interval_;
  hashlife::HashLifeEngine tree_;
  ships::ShipKinds kinds_;
  LiftedStreams lifted_;
  std::size_t peak_ships_ = 0;

  bool is_lifting_ = false;
  Integer lifting_since_;
  std::int64_t interval_ = 0;
  std::int64_t safe_until_ = 0;

  /// Since the interval was last adjusted: the cost of the updates, in HashLife's tasks, and their
  /// number. `work_before_` is the work that HashLife had done by then.
  std::uint64_t update_work_ = 0;
  int updates_ = 0;
  hashlife::Work work_before_;

  /// The engine next looks for streams when HashLife has done this many tasks.
  std::uint64_t next_look_;
};

}  // namespace vivace::detail::engine::streams
