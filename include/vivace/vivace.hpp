// The whole public API.
#pragma once

#include "vivace/algebra.hpp"
#include "vivace/analysis.hpp"
#include "vivace/board.hpp"
#include "vivace/census.hpp"
#include "vivace/error.hpp"
#include "vivace/history.hpp"
#include "vivace/identify.hpp"
#include "vivace/io.hpp"
#include "vivace/life.hpp"
#include "vivace/pattern.hpp"
#include "vivace/render.hpp"
#include "vivace/run.hpp"
#include "vivace/search.hpp"
#include "vivace/stream.hpp"
#include "vivace/universe.hpp"
#include "vivace/version.hpp"
