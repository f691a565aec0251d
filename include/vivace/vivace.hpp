// The whole public API.
#pragma once

#include "vivace/analysis.hpp"
#include "vivace/board.hpp"
#include "vivace/census.hpp"
#include "vivace/error.hpp"
#include "vivace/history.hpp"
#include "vivace/io.hpp"
#include "vivace/pattern.hpp"
#include "vivace/render.hpp"
#include "vivace/universe.hpp"
#include "vivace/version.hpp"
