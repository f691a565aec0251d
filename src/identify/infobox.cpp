#include <fmt/format.h>

#include "vivace/detail/front_end.hpp"

namespace vivace {
namespace {

// A longer code would swamp the box.
constexpr std::size_t longest_code_shown = 200;

std::string code_text(const std::string& code) {
  return code.size() <= longest_code_shown ? code : code.substr(0, longest_code_shown / 4) + "...";
}

std::string object_text(const ObjectCount& object) {
  const std::string code = code_text(object.apgcode);
  return fmt::format("{} {}", object.count,
                     object.name.empty() ? code : object.name + " (" + code + ")");
}

}  // namespace

std::vector<std::pair<std::string, std::string>> infobox(const Pattern& pattern,
                                                         const Identity& identity) {
  using enum Identity::Kind;
  std::vector<std::pair<std::string, std::string>> lines;
  const auto line = [&](const char* label, const std::string& value, bool applies = true) {
    if (applies && !value.empty()) {
      lines.emplace_back(label, value);
    }
  };
  const auto list = [&](const char* label, const std::vector<ObjectCount>& objects) {
    for (const ObjectCount& object : objects) {
      line(std::exchange(label, ""), object_text(object));
    }
  };
  const Bounds box = pattern.bounds().value_or(Bounds{});
  const bool changes = identity.mod != 0 && identity.kind != still_life;
  // A title is only what the input says of itself.
  line(identity.name.empty() ? "title" : "name",
       identity.name.empty() ? pattern.metadata().name : identity.name);
  line("kind", std::string(kind_name(identity.kind)));
  line("order", identity.order);
  line("reason", identity.reason);
  line("proved", identity.proved ? "yes" : "no", identity.kind != unresolved);
  line("cells", pattern.population().get_str());
  line("bounding box", box.width.get_str() + " x " + box.height.get_str());
  line(identity.kind == dies ? "dies at" : "settles at", identity.settles_at.get_str(),
       identity.kind == settles || identity.kind == dies);
  line("period", identity.period.get_str(), identity.period > 1 || !identity.emits.empty());
  line("output period", identity.output_period.get_str(),
       !identity.emits.empty() && identity.output_period != identity.period);
  line("mod", identity.mod.get_str(), changes);
  line("speed", identity.speed);
  line("moves by", fmt::format("({}, {})", identity.dx.get_str(), identity.dy.get_str()),
       !identity.speed.empty());
  list(identity.kind == puffer ? "leaves" : "emits", identity.emits);
  list("objects", identity.objects);
  line("population",
       identity.min_population.get_str() + (identity.min_population == identity.max_population
                                                ? ""
                                                : " to " + identity.max_population.get_str()),
       identity.max_population != 0 && identity.kind != still_life);
  line("heat", fmt::format("{:.1f}", identity.heat), changes);
  line("volatility",
       fmt::format("{:.2f}, strictly {:.2f}", identity.volatility, identity.strict_volatility),
       changes && identity.kind != spaceship);
  line("symmetry", identity.symmetry);
  line("rule", pattern.rule().name() + pattern.topology().name());
  line("least rule", identity.rules.least);
  line("greatest rule", identity.rules.greatest);
  line("apgcode", code_text(identity.apgcode));
  return lines;
}

}  // namespace vivace
