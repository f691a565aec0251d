#include <fmt/format.h>

#include <utility>

#include "format/output.hpp"
#include "render/chart.hpp"
#include "support/atomic_file.hpp"
#include "vivace/history.hpp"

namespace vivace {
namespace {

constexpr std::size_t buffer_bytes = std::size_t{64} << 10U;

/// An empty pattern has no place, and no width or height.
std::string csv_row(const Pattern& pattern) {
  const std::optional<Bounds> bounds = pattern.bounds();
  return fmt::format("{},{},{}\n", pattern.generation().get_str(), pattern.population().get_str(),
                     bounds ? fmt::format("{},{},{},{}", bounds->x.get_str(), bounds->y.get_str(),
                                          bounds->width.get_str(), bounds->height.get_str())
                            : ",,0,0");
}

}  // namespace

class History::Writer {
 public:
  Writer(const std::filesystem::path& path, Kind kind) : Writer(kind) {
    sink_ = detail::format::sink_into(file_.emplace(path));
  }

  Writer(std::ostream& stream, Kind kind) : Writer(kind) {
    sink_ = detail::format::sink_into(stream);
  }

  void record(const Pattern& pattern) {
    if (pattern.generation() <= last_generation_) {
      throw InputError("a history takes generations in rising order");
    }
    if (chart_) {
      chart_->add(pattern);
    } else {
      pending_ += csv_row(pattern);
    }
    last_generation_ = pattern.generation();
    if (pending_.size() >= buffer_bytes) {
      sink_(std::exchange(pending_, {}));
    }
  }

  void finish() {
    sink_(chart_ ? chart_->svg() : pending_);
    if (file_) {
      file_->commit();
    }
  }

 private:
  explicit Writer(Kind kind) {
    if (kind == Kind::svg) {
      chart_.emplace();
    } else {
      pending_ = "generation,population,x,y,width,height\n";
    }
  }

  std::optional<detail::AtomicFile> file_;
  detail::format::ByteSink sink_;
  std::optional<detail::render::Chart> chart_;
  std::string pending_;
  Integer last_generation_ = -1;
};

History::History(const std::filesystem::path& path, Kind kind)
    : writer_(std::make_unique<Writer>(path, kind)) {}

History::History(std::ostream& stream, Kind kind)
    : writer_(std::make_unique<Writer>(stream, kind)) {}

History::History(History&&) noexcept = default;
History& History::operator=(History&&) noexcept = default;
History::~History() = default;

History::Writer& History::writer() const {
  if (!writer_) {
    throw InputError("the history is closed");
  }
  return *writer_;
}

void History::record(const Pattern& pattern) {
  try {
    writer().record(pattern);
  } catch (const IoError&) {
    writer_.reset();  // Rows are missing, so the file must never appear.
    throw;
  }
}

void History::finish() {
  const History closing = std::move(*this);
  closing.writer().finish();
}

}  // namespace vivace
