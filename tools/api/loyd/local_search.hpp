// Public. Local search and backtracking over any problem.
#pragma once

#include "engine/base/control.hpp"
#include "engine/base/error.hpp"
#include "engine/base/parallel/thread_pool.hpp"
#include "engine/base/random.hpp"
#include "engine/csp/assignment.hpp"
#include "engine/csp/backtracker.hpp"
#include "engine/csp/backtracking.hpp"
#include "engine/local_search/annealing.hpp"
#include "engine/local_search/concepts.hpp"
#include "engine/local_search/hill_climbing.hpp"
#include "engine/local_search/repair.hpp"
#include "engine/local_search/restarts.hpp"
