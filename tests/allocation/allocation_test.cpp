#include <gtest/gtest.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <new>
#include <vector>

#include "vivace/board.hpp"
#include "vivace/life.hpp"

namespace {

std::size_t allocations = 0;

// Windows has no `aligned_alloc`. So each block is aligned by hand, after the address to free.
void* counted(std::size_t bytes, std::size_t alignment) {
  ++allocations;
  std::size_t room = bytes + alignment;
  auto* const whole = static_cast<std::byte*>(std::malloc(sizeof(void*) + room));
  void* block = whole + sizeof(void*);
  static_cast<void**>(std::align(std::max(alignment, alignof(void*)), bytes, block, room))[-1] =
      whole;
  return block;
}

}  // namespace

void* operator new(std::size_t bytes) { return counted(bytes, alignof(std::max_align_t)); }
void* operator new(std::size_t bytes, std::align_val_t alignment) {
  return counted(bytes, static_cast<std::size_t>(alignment));
}
[[gnu::noinline]] void operator delete(void* block) noexcept {
  std::free(block == nullptr ? nullptr : static_cast<void**>(block)[-1]);
}
void operator delete(void* block, std::size_t /*bytes*/) noexcept { operator delete(block); }
void operator delete(void* block, std::align_val_t /*alignment*/) noexcept {
  operator delete(block);
}
void operator delete(void* block, std::size_t /*bytes*/, std::align_val_t /*alignment*/) noexcept {
  operator delete(block);
}

TEST(Allocation, OneStepAllocatesNothingEvenTheFirstTime) {
  std::vector<std::vector<int>> board(300, std::vector<int>(500));
  board[7][1] = board[7][2] = board[7][3] = 1;
  std::vector<std::uint8_t> bytes(1200, 1);

  const std::size_t before = allocations;
  vivace::step(board);
  vivace::step(vivace::BoardView{bytes.data(), 30, 40}, {.edges = vivace::Edges::wrap});
  EXPECT_EQ(allocations, before);
  EXPECT_EQ(board[6][2] + board[7][2] + board[8][2], 3);
  EXPECT_EQ(bytes, std::vector<std::uint8_t>(1200, 0));

  std::vector<std::vector<short>> wide(3, std::vector<short>(100'000, 1));
  std::vector<std::vector<bool>> bits(30, std::vector<bool>(40, true));
  const std::size_t later = allocations;
  vivace::step(wide);
  vivace::life::step(board);
  vivace::life::step(bits, vivace::life::Edges::wrap);
  EXPECT_EQ(allocations, later);
  EXPECT_TRUE(wide[0][0] == 1 && wide[0][1] == 0 && board[7][1] == 1 && !bits[9][9]);

  // The counter does see the library: many generations use a packed copy.
  const std::size_t between = allocations;
  vivace::step(board, {.generations = 20});
  EXPECT_GT(allocations, between);
}
