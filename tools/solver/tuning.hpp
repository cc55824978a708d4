// Internal. The constants that decide how a solve divides its effort. None of them affects whether
// an answer is correct. Nodes are expansions, and seconds are those of the wall clock unless
// stated.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace loyd::solver::tuning {

// Upgrading to larger pattern databases (PDBs). Times in this group are those of one core.

/// The search that is done before any PDB is priced, so that an easy board never pays for pricing.
inline constexpr double kSecondsBeforePricing = 0.5e-3;
/// The measured time of one IDA* node without PDBs, with PDBs of up to 16 cells, and with others.
inline constexpr double kSecondsPerPlainNode = 30e-9;
inline constexpr double kSecondsPerSmallPdbNode = 50e-9;
inline constexpr double kSecondsPerLargePdbNode = 120e-9;
/// How many IDA* nodes cost as much as one node that a best-first search stores.
inline constexpr std::uint64_t kStoredNodeWeight = 8;
/// How many single-tile nodes cost as much as one multi-tile node, which has more children.
inline constexpr std::uint64_t kMtmNodeWeight = 3;
/// A best-first search loses all its work in an upgrade, so it first gets enough for any 8-puzzle.
inline constexpr std::uint64_t kMinStoredNodes = 65'536;
/// The speed at which a PDB file is mapped and checksummed.
inline constexpr double kLoadBytesPerSecond = 8e9;
/// Loading is free up to this time, because users do not notice it.
inline constexpr double kUnnoticedLoadSeconds = 0.15;
/// A factor on the large presets' build time. They gain less than the other upgrades do.
inline constexpr double kLargePresetMarkup = 4;
/// A board waits for tables that are predicted to take at most the first share of its remaining
/// time. If they take more than the second share, it goes on without them.
inline constexpr double kBuildShareOfTimeLimit = 0.5;
inline constexpr double kWaitShareOfTimeLimit = 0.7;
/// The share of a short time limit after which the first tables are begun, though not yet earned.
inline constexpr double kEarlyBuildShare = 0.05;
/// Builds that are longer than this take turns in the background, so that they occupy one core.
inline constexpr double kLongBuildSeconds = 1;
/// Building named tables may pass the time limit by this much without a note.
inline constexpr double kUnnoticedBuildSeconds = 0.004;

// Selecting PDBs for one board.

/// A board that takes fewer nodes is solved before the selection could repay its cost.
inline constexpr std::uint64_t kMinNodesForInstancePdbs = 150'000;
/// On up to this many cells, each standard PDB holds half the tiles, and no selection beats them.
inline constexpr int kMaxCellsWithoutInstancePdbs = 16;
/// Such a board can gain only by changing direction, which is considered after this many nodes.
inline constexpr std::uint64_t kMinNodesToTurnSmallBoard = 1'000'000;
/// A search that turns round repeats the early iterations from its new end, until they have taken
/// this many nodes. Under MPI the other ranks wait for that.
inline constexpr std::uint64_t kMaxNodesToOrderFrontier = 2'000'000;

// The beam search between iterations. An optimal solution from it replaces the last iteration.

/// The beam gets one node for this many IDA* nodes. Its nodes are five times cheaper than those of
/// IDA*, so it takes a few hundredths of the time.
inline constexpr std::uint64_t kIdaNodesPerBeamNode = 5;
/// A smaller beam almost never finds an optimal solution.
inline constexpr std::uint64_t kMinBeamNodes = 50'000;
/// A beam of this many nodes almost always finds an optimal solution. Beyond it, the beam gets one
/// node for kIdaNodesPerLateBeamNode IDA* nodes.
inline constexpr std::uint64_t kAmpleBeamNodes = 10'000'000;
inline constexpr std::uint64_t kIdaNodesPerLateBeamNode = 200;

// Predicting whether a proof is out of reach.

/// PDBs soon solve any board of up to this many cells, so its effort is not predicted.
inline constexpr int kMaxCellsWithoutPrediction = 20;
/// A board that has PDBs is predicted only from this Manhattan distance on. The prediction then
/// costs little beside the search.
inline constexpr int kMinDistanceForPrediction = 88;
/// The nodes of the first IDA* probe, which solves a board that is close to its goal.
inline constexpr std::uint64_t kFirstProbeNodes = 30'000;
/// The beam nodes of each round. A proof is out of reach only if every round predicts so.
inline constexpr std::array<std::uint64_t, 3> kPredictionBeamNodes{50'000, 500'000, 5'000'000};
/// The IDA* nodes of a round's probe for each of its beam nodes, which takes about as long.
inline constexpr std::uint64_t kProbeNodesPerBeamNode = 4;
/// Decimal logarithms of the nodes with Manhattan distance from which a proof is out of reach.
/// PDBs save five or six orders of magnitude. No later round would reverse the last figure.
inline constexpr double kOutOfReachWithoutPdbs = 12;
inline constexpr double kOutOfReachWithPdbs = 19;
inline constexpr double kOutOfReachBeyondDoubt = 100;
/// When a proof is out of reach, the solution is first shortened for this share of the limits, and
/// at most for these seconds, because it is likely to be the answer.
inline constexpr double kImprovementShare = 0.25;
inline constexpr double kMaxImprovementSeconds = 1;

// The work after a search has stopped, which must also fit the time limit.

/// The fallback solution gets this share of the time limit, and at most these seconds.
inline constexpr double kFallbackShare = 0.2;
inline constexpr double kFallbackSeconds = 0.03;
/// The fallback gets as many nodes as the search had, within this range. With more, a batch of
/// small searches would be slow.
inline constexpr std::uint64_t kMinFallbackNodes = 5'000;
inline constexpr std::uint64_t kMaxFallbackNodes = 1'000'000;
/// The time to replay and print one move, which is set aside because solutions can have millions.
inline constexpr double kSecondsToWriteMove = 90e-9;
/// The time to read, bound and print one cell of the board.
inline constexpr double kSecondsToAnswerCell = 1500e-9;
/// The time to read one node of a checkpoint's frontier from the file, and to write it back.
inline constexpr double kSecondsToStoreNode = 250e-9;
/// The time to restore one node of a checkpoint's frontier.
inline constexpr double kSecondsToRestoreNode = 700e-9;
/// The share of the time limit in which a best-first search frees its nodes. It is enough even on a
/// system without huge pages.
inline constexpr double kFreeingShare = 0.03;
/// Such a search also needs this long to double a table, which it cannot interrupt. That takes at
/// most kFallbackShare of the time limit.
inline constexpr double kSecondsToGrowTable = 0.005;
/// On up to this many cells, the first solution takes under a millisecond, and ignores the limits.
inline constexpr int kMaxCellsOfInstantSolution = 256;
/// The length of a large board's first solution, for each move of its lower bound.
inline constexpr double kFirstSolutionMovesPerBound = 3;

// The option `fast`. Shares are of the time and nodes that remain.

/// The time limit, unless one is given. It is the longest wait that still feels interactive.
inline constexpr double kFastSeconds = 1;
/// The share of the first probe, which must leave time for the beams.
inline constexpr double kFastProbeShare = 0.1;
/// The nodes for each cell of the first beam, which gives the proof an upper bound.
inline constexpr std::uint64_t kFirstBeamNodesPerCell = 200;
/// On up to this many cells, a proof takes milliseconds, and is sought before any beam.
inline constexpr int kMaxCellsOfQuickProof = 16;
/// The nodes for each cell, and the share, of a second beam that sharpens the prediction.
inline constexpr std::uint64_t kSecondBeamNodesPerCell = 4'000;
inline constexpr double kSecondBeamShare = 0.05;
/// The share for shortening the solution of a lightly scrambled board, which gains most from that.
inline constexpr double kLightScrambleShare = 0.4;
/// The share of the nodes for a proof that is predicted to fit, and of the time on a board that is
/// too large for PDBs. The rest shortens the solution if the proof fails.
inline constexpr double kProofShare = 0.7;
/// With less time, the second beam's solution is too long to show that a proof is out of reach.
inline constexpr double kMinSecondBeamSeconds = 0.01;
/// A proof with PDBs is begun even if it is predicted to miss by so many orders of magnitude.
inline constexpr double kNearMissOfProof = 1;
/// The share for which such a proof runs before any more beams do, so that easy boards need none.
inline constexpr double kEasyProofShare = 0.02;
/// Two generous figures for giving up that proof: the factor by which the iterations grow, and the
/// moves by which a beam's solution of a provable board exceeds the optimum.
inline constexpr double kLeastIterationGrowth = 5;
inline constexpr double kMostBeamExcess = 8;
/// The share for loading a named heuristic that will give only a lower bound.
inline constexpr double kNamedBoundShare = 0.3;
/// On a large board in the multi-tile metric, the share of the methods that count single steps.
inline constexpr double kSingleTileShareOfSlides = 0.15;
/// The width of the first beam over slides, and the factor from one such beam to the next.
inline constexpr double kFirstSlideBeamWidth = 16;
inline constexpr double kGrowthOfSlideBeams = 3;
/// The share of the last such beam, which gives nothing if it misses the deadline.
inline constexpr double kLastSlideBeamShare = 0.85;
/// The least time that is worth a last attempt at a proof.
inline constexpr double kMinProofSeconds = 0.05;
/// The speed of IDA* on one thread, for predicting whether a proof fits the time.
inline constexpr double kProofNodesPerSecond = 2e7;
/// Orders of magnitude of nodes that linear conflict and PDBs save over Manhattan distance. The
/// second figure is generous, so that no proof is missed that a plain solve would find.
inline constexpr double kSavingOfLinearConflict = 1;
inline constexpr double kSavingOfPdbs = 5.5;

// Tables that are derived from a definition or from a partial goal. Times in this group and in the
// next three are those of one core.

/// The most bytes of the presets' tables, and all the sizes that `auto` chooses from.
inline constexpr std::uint64_t kDerivedSmallBytes = 64'000'000;
inline constexpr std::uint64_t kDerivedStandardBytes = 1'000'000'000;
inline constexpr std::uint64_t kDerivedLargeBytes = 8'000'000'000;
inline constexpr std::array<std::uint64_t, 7> kDerivedTableSizes{
    1'000'000,          4'000'000,   16'000'000,
    kDerivedSmallBytes, 256'000'000, kDerivedStandardBytes,
    kDerivedLargeBytes};
/// The memory for building tables, as a multiple of their size.
inline constexpr double kDerivedBuildMemoryFactor = 1.25;
/// A search's time falls as this power of the tables' size.
inline constexpr double kDerivedSpeedupExponent = 0.85;
/// Before the first iteration that is predicted to take the first of these times, the user is
/// warned if the whole proof is predicted to take the second.
inline constexpr double kDerivedWarningSeconds = 2;
inline constexpr double kDerivedOutOfReachSeconds = 86'400;

// Partial goals.

/// The time to generate a node, and what each view of the heuristic adds to it.
inline constexpr double kPartialSecondsPerNode = 30e-9;
inline constexpr double kPartialSecondsPerView = 6e-9;
/// Without tables, the remaining search is taken to be this many times its next iteration.
inline constexpr double kIterationsWithoutPartialTables = 30;
/// Beams run before each iteration that is predicted to take this long. They expand one node for
/// every so many that the iteration generates.
inline constexpr double kSecondsBeforePartialBeams = 0.005;
inline constexpr double kIdaNodesPerPartialBeamNode = 60;
/// The time for a beam to expand a node, as a multiple of the time for IDA* to generate one.
inline constexpr double kPartialCostOfBeamNode = 5;
/// The width of the first beam, and the factor from one beam to the next.
inline constexpr double kFirstPartialBeamWidth = 32;
inline constexpr double kGrowthOfPartialBeams = 4;
/// The nodes of the beams that shorten the fallback solution of a search that was stopped.
inline constexpr std::uint64_t kPartialFallbackNodes = 50'000;
/// The share of the time limit that `fast` keeps for beams.
inline constexpr double kPartialBeamShareOfFast = 0.3;
/// A low figure for the growth of the search with each move, for predicting the time of a proof.
inline constexpr double kLeastPartialGrowth = 1.6;

// Twisty puzzles.

/// The time to generate a node, and the share of it that each view adds.
inline constexpr double kTwistySecondsPerNode = 12e-9;
inline constexpr double kTwistyCostOfView = 0.1;
/// The share of an iteration's time, and the memory, for a search that may prove unsolvability.
inline constexpr double kSolvabilityShare = 0.1;
inline constexpr double kMaxSolvabilityBytes = 256e6;
/// The tables of each phase of `fast`, and the share of the time limit that the phases search for.
inline constexpr std::uint64_t kTwistyPhaseBytes = 4'000'000;
inline constexpr double kTwistyPhaseShare = 0.6;
/// A random position's scramble is a shortest one if the puzzle has at most this many states.
inline constexpr double kMaxStatesOfOptimalScramble = 1e10;
/// The most nodes that the search for a random position's scramble may expand.
inline constexpr std::uint64_t kTwistyScrambleNodes = 20'000'000;
/// The steps of a random walk, for a puzzle whose group cannot be sampled exactly.
inline constexpr std::size_t kTwistyWalkSteps = 20'000;

// Rule sets.

/// With at most this many states, `auto` takes A* without further analysis.
inline constexpr double kMaxStatesOfSmallRuleSet = 1e6;
/// The time of a node of IDA*, and what each table of the heuristic adds to it.
inline constexpr double kRuleSecondsPerNode = 40e-9;
inline constexpr double kRuleSecondsPerLookup = 15e-9;
/// A best-first expansion takes as long as filling this many table entries, and one more for each
/// table of the heuristic.
inline constexpr double kBestFirstEntriesPerNode = 4;
/// The budget of the first best-first search of a state, and its growth at each restart.
inline constexpr double kFirstBestFirstSeconds = 0.02;
inline constexpr double kGrowthOfBestFirstBudget = 4;
/// The time that comparing abstractions takes, whatever their size.
inline constexpr double kSecondsToSelectAbstractions = 0.2;
/// The tables that `auto` gives to a search that it does not restart, such as a traced search.
inline constexpr std::uint64_t kRuleBytesWithoutStages = 4'000'000;
/// Twisty tables are preferred even if their mean estimate is lower by this much.
inline constexpr double kTwistyEstimateTolerance = 0.5;
/// The weights with which `fast` runs weighted A*, and its share of the time limit.
inline constexpr std::array kWeightsOfFastRules{10.0, 3.0, 2.0, 1.5, 1.25};
inline constexpr double kSuboptimalShareOfFast = 0.6;
/// The share in which `fast` searches without tables, before it builds any.
inline constexpr double kTablelessShareOfFast = 0.15;

// Batches.

/// The boards for each thread that may be in progress or wait to be delivered. The window lets
/// easy boards pass a hard one. A stream's window is smaller, so that it takes little memory.
inline constexpr std::size_t kStreamWindowPerThread = 256;
inline constexpr std::size_t kListWindowPerThread = 8192;

}  // namespace loyd::solver::tuning
