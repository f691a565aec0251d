#include "analysis/names.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <numeric>
#include <tuple>
#include <utility>

namespace vivace::detail {
namespace {

using Name = std::pair<std::string_view, std::string_view>;

constexpr auto names = std::to_array<Name>({
    {"xs4_33", "block"},
    {"xs4_252", "tub"},
    {"xs5_253", "boat"},
    {"xs6_696", "beehive"},
    {"xs6_356", "ship"},
    {"xs6_25a4", "barge"},
    {"xs6_39c", "aircraft carrier"},
    {"xs6_bd", "snake"},
    {"xs7_2596", "loaf"},
    {"xs7_25ac", "long boat"},
    {"xs7_178c", "eater 1"},
    {"xs7_3lo", "long snake"},
    {"xs8_6996", "pond"},
    {"xs8_69ic", "mango"},
    {"xs8_25ak8", "long barge"},
    {"xs8_35ac", "long ship"},
    {"xs8_3pm", "shillelagh"},
    {"xs8_178k8", "tub with tail"},
    {"xs8_312ko", "canoe"},
    {"xs9_31ego", "integral sign"},
    {"xs9_4aar", "hat"},
    {"xs9_178ko", "trans-boat with tail"},
    {"xs10_g8o652z01", "boat-tie"},
    {"xs11_g8o652z11", "boat tie ship"},
    {"xs12_g8o653z11", "ship-tie"},
    {"xs14_g88m952z121", "half-bakery"},
    {"xs14_69bqic", "paperclip"},
    {"xs16_g88m996z1221", "bipond"},
    {"xp2_7", "blinker"},
    {"xp2_7e", "toad"},
    {"xp2_318c", "beacon"},
    {"xp2_2a54", "clock"},
    {"xp3_co9nas0san9oczgoldlo0oldlogz1047210127401", "pulsar"},
    {"xp8_gk2gb3z11", "figure eight"},
    {"xp15_4r4z4r4", "pentadecathlon"},
    {"xp30_w33z8kqrqk8zzzx33", "trans-queen bee shuttle"},
    {"xp30_w33z8kqrqk8zzzw33", "cis-queen bee shuttle"},
    {"xq4_153", "glider"},
    {"xq4_6frc", "lightweight spaceship"},
    {"xq4_27dee6", "middleweight spaceship"},
    {"xq4_27deee6", "heavyweight spaceship"},
});

}  // namespace

std::string common_name(std::string_view apgcode) {
  const auto* found = std::ranges::find(names, apgcode, &Name::first);
  return std::string(found == names.end() ? "" : found->second);
}

std::string speed_name(const Integer& period, const Integer& dx, const Integer& dy) {
  const Integer minor = std::min<Integer>(abs(dx), abs(dy));
  const Integer major = std::max<Integer>(abs(dx), abs(dy));
  if (minor != 0 && minor != major) {
    return fmt::format("({},{})c/{}", major.get_str(), minor.get_str(), period.get_str());
  }
  const Integer common = gcd(major, period);
  return fmt::format("{}c{} {}", major == common ? "" : Integer(major / common).get_str(),
                     period == common ? "" : "/" + Integer(period / common).get_str(),
                     minor == 0 ? "orthogonal" : "diagonal");
}

std::vector<ObjectCount> object_table(const std::vector<std::string>& codes) {
  Tally tally;
  for (const std::string& code : codes) {
    ++tally[code];
  }
  return object_table(tally);
}

std::vector<ObjectCount> object_table(const Tally& tally) {
  std::vector<ObjectCount> table;
  table.reserve(tally.size());
  for (const auto& [code, count] : tally) {
    table.push_back({code, common_name(code), count});
  }
  std::ranges::sort(table, [](const ObjectCount& left, const ObjectCount& right) {
    return std::tie(right.count, left.apgcode) < std::tie(left.count, right.apgcode);
  });
  return table;
}

}  // namespace vivace::detail
