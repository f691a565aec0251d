#include "objects/names.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <tuple>

namespace vivace::detail::inline objects {
namespace {

// Those in common use, most of them as Stephen Silver's Life Lexicon records them.
constexpr auto names = std::to_array<ObjectName>({
    {"xs4_33", "block"},
    {"xs4_252", "tub"},
    {"xs5_253", "boat"},
    {"xs6_39c", "aircraft carrier"},
    {"xs6_25a4", "barge"},
    {"xs6_696", "beehive"},
    {"xs6_356", "ship"},
    {"xs6_bd", "snake"},
    {"xs7_178c", "eater 1"},
    {"xs7_2596", "loaf"},
    {"xs7_25ac", "long boat"},
    {"xs7_3lo", "long snake"},
    {"xs8_312ko", "canoe"},
    {"xs8_32qk", "hook with tail"},
    {"xs8_25ak8", "long barge"},
    {"xs8_35ac", "long ship"},
    {"xs8_69ic", "mango"},
    {"xs8_6996", "pond"},
    {"xs8_3pm", "shillelagh"},
    {"xs8_178k8", "tub with tail"},
    {"xs8_31248c", "very long snake"},
    {"xs9_178kc", "cis-boat with tail"},
    {"xs9_4aar", "hat"},
    {"xs9_31ego", "integral sign"},
    {"xs9_g0g853z11", "long canoe"},
    {"xs9_178426", "long hook with tail"},
    {"xs9_312453", "long shillelagh"},
    {"xs9_178ko", "trans-boat with tail"},
    {"xs9_25a84c", "tub with long tail"},
    {"xs9_25ako", "very long boat"},
    {"xs10_178kk8", "beehive with tail"},
    {"xs10_32qr", "block on table"},
    {"xs10_g8o652z01", "boat-tie"},
    {"xs10_0drz32", "broken snake"},
    {"xs10_178ka4", "cis-barge with tail"},
    {"xs10_1784ko", "claw with tail"},
    {"xs10_4al96", "loaf siamese barge"},
    {"xs10_3542ac", "long integral"},
    {"xs10_69ar", "loop"},
    {"xs10_g0s252z11", "prodigal"},
    {"xs10_ggka52z1", "trans-barge with tail"},
    {"xs10_g8ka52z01", "very long barge"},
    {"xs10_35ako", "very long ship"},
    {"xs11_g8o652z11", "boat tie ship"},
    {"xs11_178kic", "cis-loaf with tail"},
    {"xs11_178jd", "eleven loop"},
    {"xs11_g0s453z11", "elevener"},
    {"xs11_69lic", "loaf siamese loaf"},
    {"xs11_ggm952z1", "trans-loaf with tail"},
    {"xs12_o4q552z01", "beehive at beehive"},
    {"xs12_6960ui", "beehive on table"},
    {"xs12_330f96", "block on cap"},
    {"xs12_4alla4", "honeycomb"},
    {"xs12_g8o653z11", "ship-tie"},
    {"xs12_raar", "table on table"},
    {"xs13_g88m96z121", "beehive at loaf"},
    {"xs13_2ege1e8", "sesquihat"},
    {"xs14_6960uic", "beehive on cap"},
    {"xs14_g88b96z123", "big S"},
    {"xs14_j1u066z11", "block on dock"},
    {"xs14_39e0e93", "bookends"},
    {"xs14_6970796", "cis-mirrored R-bee"},
    {"xs14_69bo8a6", "fourteener"},
    {"xs14_g88m952z121", "half-bakery"},
    {"xs14_69bqic", "paperclip"},
    {"xs14_1no3tg", "sidewalk"},
    {"xs15_354cgc453", "moose antlers"},
    {"xs16_j1u0696z11", "beehive on dock"},
    {"xs16_g88m996z1221", "bipond"},
    {"xs16_69egmiczx1", "scorpion"},
    {"xs17_2ege1ege2", "twin hat"},
    {"xs18_rhe0ehr", "dead spark coil"},
    {"xs20_3lkkl3z32w23", "mirrored dock"},
    {"xs20_g8861688gz01168611", "small lake"},
    {"xs20_178kai3z311w32", "spiral"},
    {"xp2_318c", "beacon"},
    {"xp2_31ago", "bipole"},
    {"xp2_7", "blinker"},
    {"xp2_318c0f9", "cis-beacon on table"},
    {"xp2_2a54", "clock"},
    {"xp2_g8gid1e8z1226", "great on-off"},
    {"xp2_0g0k053z32", "quadpole"},
    {"xp2_rhewehr", "spark coil"},
    {"xp2_31egge13", "test tube baby"},
    {"xp2_7e", "toad"},
    {"xp2_wbq23z32", "trans-beacon on table"},
    {"xp2_g0k053z11", "tripole"},
    {"xp3_4hh186z07", "caterer"},
    {"xp3_695qc8zx33", "jam"},
    {"xp3_co9nas0san9oczgoldlo0oldlogz1047210127401", "pulsar"},
    {"xp4_ssj3744zw3", "mazing"},
    {"xp4_37bkic", "mold"},
    {"xp5_3pmwmp3zx11", "fumarole"},
    {"xp5_idiidiz01w1", "octagon 2"},
    {"xp6_ccb7w66z066", "unix"},
    {"xp8_g3jgz1ut", "blocker"},
    {"xp8_wgovnz234z33", "Coe's p8"},
    {"xp8_gk2gb3z11", "figure eight"},
    {"xp8_4b23021eaz57840c4d2", "Kok's galaxy"},
    {"xp14_j9d0d9j", "tumbler"},
    {"xp15_4r4z4r4", "pentadecathlon"},
    {"xp30_w33z8kqrqk8zzzw33", "cis-queen bee shuttle"},
    {"xp30_w33z8kqrqk8zzzx33", "trans-queen bee shuttle"},
    {"xp46_033y133zzzckgsxsgkczz0cc", "twin bees shuttle"},
    {"xq3_mhqkzarahh0heezdhb5", "dart"},
    {"xq4_3518ow8c4624zwgc2e0kt288zw33", "Canada goose"},
    {"xq4_153", "glider"},
    {"xq4_27deee6", "heavyweight spaceship"},
    {"xq4_6frc", "lightweight spaceship"},
    {"xq4_27dee6", "middleweight spaceship"},
    {"xq4_027deee6z4eqscc6", "sidecar"},
    {"xq5_ug1hmgc865da808ad568cgmh1guz124w6yb6w421", "spider"},
    {"xq7_3nw17862z6952", "loafer"},
    {"xq7_7dfxg88gxfd7zw123u2222u321", "weekender"},
    {"xq10_o5995ozes88sezw33", "copperhead"},
    {"xq12_fh1i0i1hfzw8sms8zxfjf", "Schick engine"},
    {"xq16_gcbgzvgg826frc", "Coe ship"},
    {"yl144_1_16_afb5f3db909e60548f086e22ee3353ac", "block-laying switch engine"},
    {"yl384_1_59_7aeb1999980c43b4945fb7fcdb023326", "glider-producing switch engine"},
    {"zz_WICK", "wick"},
});

}  // namespace

std::span<const ObjectName> object_names() { return names; }

std::string common_name(std::string_view apgcode) {
  const auto found = std::ranges::find(names, apgcode, &ObjectName::apgcode);
  return std::string(found == names.end() ? "" : found->name);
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

}  // namespace vivace::detail::inline objects
