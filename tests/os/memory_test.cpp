#include <gtest/gtest.h>

#include <algorithm>
#include <cstdint>
#include <thread>
#include <vector>

#include "support/os/limits.hpp"
#include "support/page_array.hpp"
#include "support/thread_pool.hpp"
#include "vivace/vivace.hpp"

namespace vivace::testing {
namespace {

TEST(PageArray, KeepsItsValuesAndZeroesItsRoomThroughAnyResizing) {
  detail::PageArray<std::uint32_t> values;
  std::vector<std::uint32_t> expected;
  for (const std::size_t size :
       {10, 40'000, 900'000, 300'001, 5'000'000, 33'000, 3'000'000, 5, 4'500'000}) {
    if (size < values.size()) {
      values.truncate(size);
      expected.resize(size);
    }
    while (values.size() < size) {
      // Long runs of zeros, which a move may skip, lie between runs of other values.
      const auto index = static_cast<std::uint32_t>(values.size());
      values.push_back(expected.emplace_back(index / 70'000 % 3 == 1 ? 0 : index));
    }
    values.leave_room(size);
    ASSERT_TRUE(std::ranges::equal(values.span(), expected)) << size;
    ASSERT_EQ(std::count(values.data() + size, values.data() + 2 * size, 0U), size);
  }
}

TEST(Threads, ALargeStackHoldsTheTallestTree) {
  const Pattern glider = builtin("glider");
  const Integer far = Integer(1) << 3990;
  const auto check = [&] {
    detail::os::run_on_large_stack([&] {
      EXPECT_EQ(evolve(glider, 4 * far, {.engine = Engine::hashlife, .threads = 1}).bounds()->x,
                glider.bounds()->x + far);
    });
  };
  detail::has_threads() ? std::jthread(check).join() : check();
  EXPECT_THROW(detail::os::run_on_large_stack([] { std::ignore = Rule("B9"); }), InputError);
}

}  // namespace
}  // namespace vivace::testing
