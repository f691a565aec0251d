#include "search/census/growers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "support/text.hpp"

namespace vivace::detail::search::census {
namespace {

// These limits are those of Catagolue's definitions.
constexpr std::int64_t longest_linear_period = 4799;
constexpr double replicator_slope = 1.65;
constexpr double linear_slope = 2.1;
constexpr double explosive_slope = 2.9;

// Before this time, a small soup may well be growing only on its way to settling.
constexpr std::int64_t least_growing_time = 8192;

// A growing piece runs alone for up to this long, which is five times the longest period.
constexpr std::int64_t longest_trial = 24'576;
constexpr std::uint64_t most_trial_growth = 20'000;

// The pieces of a soup must run alone as they do together for this long. It is several cycles of
// any engine that soups are known to make.
constexpr std::int64_t parting_time = 2048;

// An object with a longer period is first taken for a growing piece, and found when that is run.
constexpr std::int64_t longest_ash_period = 48;

// A replicator's slope swings within each doubling of the time, so the fit takes several. An
// explosion is stopped early, while its starting size still lowers the slope by a term in 1 / t.
// That term is twice as large at half the time, which shows how much to add back.
std::string irregular_code(Populations populations, bool is_explosion = false) {
  const Populations first_half = populations.first(populations.size() / 2);
  const double slope = is_explosion && first_half.size() > 1
                           ? 2 * cumulative_power(populations, 1) - cumulative_power(first_half, 1)
                           : cumulative_power(populations, 4);
  if (slope < linear_slope) {
    return slope < replicator_slope ? "zz_REPLICATOR" : "zz_LINEAR";
  }
  return slope < explosive_slope ? "zz_EXPLOSIVE" : "zz_QUADRATIC";
}

// A replicator's population falls back again and again, so only its peaks can tell.
bool has_risen(Populations populations) {
  const auto peak = [&](std::size_t first, std::size_t last) {
    return static_cast<double>(std::ranges::max(populations.subspan(first, last - first)));
  };
  const std::size_t count = populations.size();
  return growth_power(populations) || peak(count / 4, count) > 1.5 * peak(0, count / 4);
}

// A soup's cells, as objects that are periodic alone and cells that are not.
struct Division {
  std::vector<Cluster> objects;
  Cells aperiodic;
};

class GrowingSoup {
 public:
  // Only the objects that are in place by `ash_time` are counted.
  GrowingSoup(const World& world, const Cells& soup, const Evolver& late, std::int64_t ash_time)
      : evolver_(world, SIZE_MAX),
        separator_(world, SIZE_MAX),
        settler_(world, SIZE_MAX),
        time_(late.time() + late.time() % 2),
        ash_time_(ash_time) {
    early_ = ash_time == late.time() ? late.cells() : evolver_.evolved(soup, 0, ash_time_);
    now_ = evolver_.evolved(late.cells(), late.time(), time_);
    later_ = evolver_.evolved(now_, 0, parting_time);
  }

  // The codes of the ash and of each growing piece, or nothing if the pieces are not independent.
  std::optional<std::vector<std::string>> parted_codes() {
    Division division = divided();
    for (const int reach : {8, 32, 128}) {
      take_in_neighbors(division, reach);
      const std::vector<Cells> pieces = chains(division.aperiodic, reach);
      if (are_independent(division.objects, pieces)) {
        return codes_of(division.objects, pieces);
      }
    }
    return std::nullopt;
  }

  // The codes of the ash, and one code for everything that grows.
  std::vector<std::string> codes_beside(std::string growth) {
    std::vector<std::string> codes{std::move(growth)};
    add_early_codes(divided().objects, time_, codes);
    return codes;
  }

 private:
  static bool is_among(const Cluster& object, std::int64_t time, const Cells& cells) {
    Cells own;
    object.add_cells(time, own);
    return std::ranges::all_of(own, [&](Cell cell) {
      return std::ranges::binary_search(cells, reading_order(cell), {}, reading_order);
    });
  }

  Division divided() {
    Division division;
    for (const Cells& chain : chains(now_, engine::ships::contact_range)) {
      const Cluster object = separator_.cluster_of(chain, longest_ash_period);
      if (object.shape && is_among(object, parting_time, later_)) {
        division.objects.push_back(object);
      } else {
        division.aperiodic.insert(division.aperiodic.end(), chain.begin(), chain.end());
      }
    }
    sort_cells(division.aperiodic);
    return division;
  }

  // Catalysts and eaters are periodic alone, and yet belong to an engine.
  static void take_in_neighbors(Division& division, int reach) {
    const Cells aperiodic = division.aperiodic;
    const auto is_near = [&](Cell cell) {
      const auto first = std::ranges::lower_bound(aperiodic, cell.y - reach, {}, &Cell::y);
      const auto last = std::ranges::upper_bound(aperiodic, cell.y + reach, {}, &Cell::y);
      return std::any_of(first, last,
                         [&](Cell near) { return std::abs(near.x - cell.x) <= reach; });
    };
    std::erase_if(division.objects, [&](const Cluster& object) {
      Cells own;
      object.add_cells(0, own);
      const bool belongs = std::ranges::any_of(own, is_near);
      if (belongs) {
        object.add_cells(0, division.aperiodic);
      }
      return belongs;
    });
    sort_cells(division.aperiodic);
  }

  bool are_independent(const std::vector<Cluster>& objects, const std::vector<Cells>& pieces) {
    Cells all = Ash{0, objects}.cells_at(parting_time);
    for (const Cells& piece : pieces) {
      std::ranges::copy(evolver_.evolved(piece, 0, parting_time), std::back_inserter(all));
    }
    sort_cells(all);
    return all == later_;
  }

  std::vector<std::string> codes_of(const std::vector<Cluster>& objects,
                                    const std::vector<Cells>& pieces) {
    std::vector<std::string> codes;
    for (const Cells& piece : pieces) {
      const auto has_grown = [&](const Evolver& /*evolver*/, std::uint64_t population) {
        return population > piece.size() + most_trial_growth;
      };
      if (const auto ash = settler_.settle(piece, 2 * parting_time, has_grown)) {
        add_early_codes(ash->clusters, time_ + ash->time, codes);
      } else {
        codes.push_back(code_alone(piece));
      }
    }
    add_early_codes(objects, time_, codes);
    return codes;
  }

  // Of the objects that are seen at `time`, those that were already in place at `ash_time_`.
  void add_early_codes(const std::vector<Cluster>& objects, std::int64_t time,
                       std::vector<std::string>& codes) const {
    for (const Cluster& object : objects) {
      if (is_among(object, ash_time_ - time, early_)) {
        std::ranges::transform(object.shape->parts, std::back_inserter(codes), &Part::apgcode);
      }
    }
  }

  std::string code_alone(const Cells& piece) {
    std::vector<std::uint64_t> populations;
    evolver_.load(piece);
    for (std::int64_t look = longest_trial / 8; look <= longest_trial;) {
      populations.push_back(evolver_.population());
      const bool is_too_large = populations.back() > piece.size() + most_trial_growth;
      if (evolver_.time() == look || is_too_large) {
        if (const std::optional<std::string> code = linear_code(populations)) {
          return *code;
        }
        look = is_too_large ? INT64_MAX : 2 * look;
      }
      evolver_.advance(1);
    }
    return growth_power(populations) ? irregular_code(populations) : std::string(pathological);
  }

  Evolver evolver_;
  Separator separator_;
  Settler settler_;
  // This time is even, so that its cells can be loaded at time 0 even if the background flashes.
  std::int64_t time_;
  std::int64_t ash_time_;
  Cells early_;
  Cells now_;
  Cells later_;
};

}  // namespace

std::optional<std::string> linear_code(Populations populations) {
  const std::optional<SteadyGain> gain = steady_gain(populations, longest_linear_period);
  if (!gain) {
    return std::nullopt;
  }
  const std::int64_t period = gain->lag;
  const auto gains_over = [&](std::int64_t lag) {
    std::vector<std::int64_t> gains;
    for (std::int64_t time = gain->first; time < gain->first + period; ++time) {
      gains.push_back(static_cast<std::int64_t>(populations[time + lag] - populations[time]));
    }
    return gains;
  };
  const std::vector<std::int64_t> gains = gains_over(period);
  std::int64_t debris_period = 1;
  while (period % debris_period != 0 ||
         !std::equal(gains.begin() + debris_period, gains.end(), gains.begin())) {
    ++debris_period;
  }
  std::array<Integer, 3> moments;
  for (const Integer step : gains_over(debris_period)) {
    moments = {moments[0] + step, moments[1] + step * step, moments[2] + step * step * step};
  }
  if (moments[0] == 0) {
    return std::nullopt;
  }
  return fmt::format("yl{}_{}_{}_{}", period, debris_period, moments[0].get_str(),
                     md5_of(moments[1].get_str() + "#" + moments[2].get_str()));
}

std::vector<std::string> codes_of_growth(const Cells& soup, const Settler& settler, bool exploded,
                                         const World& world) {
  const Populations populations = settler.populations();
  const std::int64_t time = settler.evolver().time();
  if (!exploded && (time < least_growing_time || !has_risen(populations))) {
    return {};
  }
  const std::optional<SteadyGain> gain = steady_gain(populations);
  const bool is_linear = gain.has_value();
  const std::string whole = irregular_code(populations, time < least_growing_time);
  // What spreads in all directions leaves no ash of its own to count.
  if (!is_linear && (time < least_growing_time || whole == "zz_QUADRATIC")) {
    return {whole};
  }
  // Objects that are laid after the growth has become regular are output, which the code of the
  // growing piece stands for. Leaving them out keeps the counts independent of the budget.
  const std::int64_t ash_time = gain ? gain->first * Settler::sample_interval : time;
  GrowingSoup growing(world, soup, settler.evolver(), ash_time);
  auto codes = is_linear ? growing.parted_codes() : std::nullopt;
  const bool has_grower = codes && std::ranges::any_of(*codes, [](const std::string& code) {
                            return code.starts_with("yl") || is_unclassified(code);
                          });
  return has_grower ? std::move(*codes) : growing.codes_beside(whole);
}

}  // namespace vivace::detail::search::census
