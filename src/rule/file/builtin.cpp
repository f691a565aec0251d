// The rule tables that need no file.
#include <algorithm>

#include "rule/file/search.hpp"
#include "support/text.hpp"

namespace vivace::detail::inline rule::file {
namespace {

// Brian Silverman's WireWorld (1987). A head becomes a tail, and a tail becomes wire. Wire becomes
// a head if one or two of its neighbours are heads.
constexpr std::string_view wireworld = R"(@RULE WireWorld
@TABLE
n_states:4
neighborhood:Moore
symmetries:permute
var a={0,2,3}
var b={a}
var c={a}
var d={a}
var e={a}
var f={a}
var s={a,1}
var t={s}
var u={s}
var v={s}
var w={s}
var x={s}
var y={s}
var z={s}
1, s,t,u,v,w,x,y,z, 2
2, s,t,u,v,w,x,y,z, 3
3, 1,s,a,b,c,d,e,f, 1
@COLORS
1 0 128 255
2 255 255 255
3 255 128 0
@NAMES
0 empty
1 electron head
2 electron tail
3 wire
)";

// The 219 transitions of C. G. Langton, "Self-reproduction in cellular automata", Physica D 10
// (1984), table I. Each is a cell, its neighbours clockwise, and its new state.
constexpr std::string_view langtons_transitions =
    "000000 000012 000020 000030 000050 000063 000071 000112 000122 000132 000212 000220 000230 "
    "000262 000272 000320 000525 000622 000722 001022 001120 002020 002030 002050 002125 002220 "
    "002322 005222 012321 012421 012525 012621 012721 012751 014221 014321 014421 014721 016251 "
    "017221 017255 017521 017621 017721 025271 100011 100061 100077 100111 100121 100211 100244 "
    "100277 100511 101011 101111 101244 101277 102026 102121 102211 102244 102263 102277 102327 "
    "102424 102626 102644 102677 102710 102727 105427 111121 111221 111244 111251 111261 111277 "
    "111522 112121 112221 112244 112251 112277 112321 112424 112621 112727 113221 122244 122277 "
    "122434 122547 123244 123277 124255 124267 125275 200012 200022 200042 200071 200122 200152 "
    "200212 200222 200232 200242 200250 200262 200272 200326 200423 200517 200522 200575 200722 "
    "201022 201122 201222 201422 201722 202022 202032 202052 202073 202122 202152 202212 202222 "
    "202272 202321 202422 202452 202520 202552 202622 202722 203122 203216 203226 203422 204222 "
    "205122 205212 205222 205521 205725 206222 206722 207122 207222 207422 207722 211222 211261 "
    "212222 212242 212262 212272 214222 215222 216222 217222 222272 222442 222462 222762 222772 "
    "300013 300022 300041 300076 300123 300421 300622 301021 301220 302511 401120 401220 401250 "
    "402120 402221 402326 402520 403221 500022 500215 500225 500232 500272 500520 502022 502122 "
    "502152 502220 502244 502722 512122 512220 512422 512722 600011 600021 602120 612125 612131 "
    "612225 700077 701120 701220 701250 702120 702221 702251 702321 702525 702720 ";

std::string langtons_loops() {
  std::string lines(langtons_transitions);
  std::ranges::replace(lines, ' ', '\n');
  return "@RULE Langtons-Loops\n@TABLE\nn_states:8\nneighborhood:vonNeumann\nsymmetries:rotate4\n" +
         lines +
         "@COLORS\n1 0 0 255\n2 255 0 0\n3 0 255 0\n4 255 255 0\n5 255 0 255\n6 255 255 255\n"
         "7 0 255 255\n@NAMES\n1 core\n2 sheath\n4 turn signal\n7 growth signal\n";
}

}  // namespace

std::optional<RuleText> builtin_rule_file(std::string_view name) {
  if (equals_any_case(name, "WireWorld")) {
    return RuleText{std::string(wireworld)};
  }
  if (equals_any_case(name, "Langtons-Loops")) {
    return RuleText{langtons_loops()};
  }
  return std::nullopt;
}

}  // namespace vivace::detail::inline rule::file
