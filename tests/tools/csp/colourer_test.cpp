#include "tools/csp/colourer.hpp"

#include <gmock/gmock.h>

#include <map>
#include <set>

#include "tests/support/files.hpp"
#include "tests/support/graphs.hpp"
#include "tests/support/thread_executor.hpp"
#include "tools/io/graphs/colouring_instance.hpp"

namespace loyd::test {
namespace {

using namespace colouring;
using namespace csp;
using namespace io;

using testing::HasSubstr;

TEST(Colourer, ProvesWhatAPlainSearchFinds) {
  for (unsigned seed = 0; seed < 150; ++seed) {
    const SimpleGraph graph = random_graph(1 + (seed % 14), static_cast<int>(seed % 61), seed);
    const std::uint32_t least = plain_chromatic_number(graph);
    for (const CspAlgorithm technique : {CspAlgorithm::automatic, CspAlgorithm::backtracking}) {
      const Colouring found = colour_graph(graph, {}, {technique, seed});
      ASSERT_EQ(found.status, Status::optimal);
      EXPECT_EQ(found.count, least);
      EXPECT_EQ(graph.conflicting_edges(found.colours), 0);
      EXPECT_EQ(colour_graph(graph, least, {technique, seed}).count, least);
      EXPECT_EQ(colour_graph(graph, least - 1, {technique, seed}).status, Status::unsolvable);
    }
  }
}

TEST(Colourer, ProvesMoreThanTheClique) {
  const Colouring found = colour_graph(mycielski(5), {});
  EXPECT_EQ(found.status, Status::optimal);
  EXPECT_EQ(found.count, 5);
  EXPECT_EQ(found.clique.size(), 2);
}

TEST(Colourer, FindsOneUncolourableComponentAmongMany) {
  VertexPairs edges = mycielski_edges(4);
  for (Vertex base = 11; base < 11 + 600; base += 6) {
    for (Vertex i = 0; i < 9; ++i) edges.emplace_back(base + (i / 3), base + 3 + (i % 3));
  }
  EXPECT_EQ(colour_graph({611, edges}, 3).status, Status::unsolvable);
}

TEST(Colourer, ALongOddCycleNeedsThreeColours) {
  constexpr Vertex kSize = 50'001;
  VertexPairs edges;
  for (Vertex at = 0; at < kSize; ++at) edges.emplace_back(at, (at + 1) % kSize);
  const Colouring found = colour_graph({kSize, edges}, {});
  EXPECT_EQ(found.status, Status::optimal);
  EXPECT_EQ(found.count, 3);
}

TEST(Colourer, FindsTheSamePlantedColouringOnAnyNumberOfThreads) {
  const SimpleGraph graph = random_graph(200, 16, 1, 5);
  ThreadExecutor executor(3);
  const Colouring alone = colour_graph(graph, {}, {.seed = 4});
  const Colouring together = colour_graph(graph, {}, {.seed = 4}, executor.control());
  EXPECT_EQ(alone.count, 5);
  EXPECT_EQ(alone.colours, together.colours);
  EXPECT_EQ(alone.counters, together.counters);
}

TEST(Colourer, LocalSearchColoursButNeverRefutes) {
  const SimpleGraph graph = mycielski(4);
  for (const CspAlgorithm technique :
       {CspAlgorithm::hill_climbing, CspAlgorithm::first_choice, CspAlgorithm::annealing,
        CspAlgorithm::min_conflicts, CspAlgorithm::tabu}) {
    const CspStrategy strategy{.technique = technique, .restarts = 30, .steps = 300};
    EXPECT_EQ(colour_graph(graph, 4, strategy).status, Status::feasible);
    EXPECT_EQ(colour_graph(graph, {}, strategy).status, Status::feasible);
    const Colouring failed = colour_graph(graph, 3, strategy);
    EXPECT_EQ(failed.status, Status::limit);
    EXPECT_EQ(failed.lower_bound, 2);
    EXPECT_EQ(graph.conflicting_edges(failed.colours), 1);
  }
}

TEST(Colourer, ALimitLeavesTheBestColouringAndABound) {
  Control control;
  control.limits.nodes = 20'000;
  const Colouring found = colour_graph(mycielski(7), {}, {}, control);
  EXPECT_EQ(found.status, Status::feasible);
  EXPECT_EQ(found.count, 7);
  EXPECT_THAT(found.lower_bound, testing::AnyOf(3, 4, 5));
  EXPECT_EQ(found.counters.expanded, 20'000);
  EXPECT_EQ(colour_graph(mycielski(7), 6, {}, control).status, Status::limit);
  for (const std::size_t memory : {100, 12'000}) {
    control.limits = {.memory = memory, .stop = {}};
    EXPECT_THAT(colour_graph(mycielski(7), {}, {}, control).reason, HasSubstr("memory"));
  }
}

/// Returns the sorted edges as "A-B", isolated vertices as "A" and then the notes, or the error.
std::string edges_in(std::string_view text, std::string_view name = "map.csv",
                     const EdgeColumnNames& columns = {}) {
  const Scratch scratch;
  std::string notes;
  try {
    const ColouringInstance instance = read_colouring_instance(
        scratch.file(name, text), columns, {}, [&](auto& note) { notes += " " + note; });
    std::set<std::string> parts;
    for (Vertex vertex = 0; vertex < instance.graph.size(); ++vertex) {
      if (instance.graph.neighbours(vertex).empty()) parts.insert(instance.name(vertex));
      for (const Vertex other : instance.graph.neighbours(vertex)) {
        const std::string from = instance.name(vertex);
        if (from < instance.name(other)) parts.insert(from + "-" + instance.name(other));
      }
    }
    std::string all;
    for (const std::string& part : parts) all += (all.empty() ? "" : " ") + part;
    return all + notes;
  } catch (const Error& error) {
    return error.what();
  }
}

TEST(ColouringReaders, ReadsPairsAndListsAsPeopleWriteThem) {
  for (const char* const text : {
           "NT,WA\nSA,WA\nNT,SA\nT\n",
           "NT,WA\nWA,NT\nSA,WA\nSA,NT\nT,\n",
           "\xEF\xBB\xBFState;Neighbor\r\nNT;WA\r\nSA;WA\r\nNT;SA\r\n;\r\nT;\r\n",
           "Australia\nRegion 1,Region 2\nNT,WA\nSA,WA\nNT,SA\nT\n",
           "km,country_b,country_a\n1,NT,WA\n2,SA,WA\n3,NT,SA\n,,T\n",
           "NT,WA,12\nSA,WA,3.5\nNT,SA,1\nT\n",
           "WA,NT,SA\nNT,SA\nT\n",
           "WA: NT SA\nNT: WA SA\nT:\n",
           "WA: NT, SA\nNT: WA, SA\nSA: WA, NT\nT:\n",
           "WA : NT SA\nNT : WA SA\nT :\n",
           "WA,NT,SA\nNT,SA\nT,None\n",
           "region,neighbours\nWA,\"['NT', 'SA']\"\nNT,[SA]\nT,[]\n",
           "from\tto\nWA\t\"[\"\"NT\"\",\"\"SA\"\"]\"\nNT\tSA\nT\t-\n",
           "region,neighbours\nWA,NT,SA\nNT,SA\nT\n",
           "region,neighbours\nWA,\"NT, SA\"\nNT,WA;SA\nSA,WA|NT\nT,\n",
           "name,neighbour 1,neighbour 2,people\nWA,NT,SA,2.5\nNT,,SA,1.3\nT,,,0.1\n",
       }) {
    EXPECT_EQ(edges_in(text), "NT-SA NT-WA SA-WA T") << text;
  }
  EXPECT_EQ(edges_in("from,to\n\"Korea, North\",中国\n"), "Korea, North-中国");
  EXPECT_EQ(edges_in("zone1,zone2\nzone2,zone3\n"), "zone1-zone2 zone2-zone3");
  EXPECT_EQ(edges_in("from,to\nA,B\nfrom,to\nB,C\n"), "A-B B-C");
  EXPECT_EQ(edges_in("a,b\nb,c\n"), "a-b b-c");
  EXPECT_EQ(edges_in("A,None\nNone,B\n"), "A-None B-None");
}

TEST(ColouringReaders, ReadsTheEdgeListsOfOtherTools) {
  for (const char* const text : {
           "1 2 {'weight': 2, 'colour': 'red'}\n2 3 {}\n",
           "1 2 0.5\n2 3 4\n",
           "Source,Target,Type,Id,Label,timeset,Weight\n1,2,Directed,0,,,1\n2,3,Directed,1,,,1\n",
           "u,v,key,osmid,name,length,travel_time\n1,2,0,7,High St,9,1\n2,3,0,8,,9,1\n",
           "id,source,target,cost,reverse_cost\n1,1,2,1,-1\n2,2,3,-1,1\n3,1,3,-1,-1\n",
           "u,v\n1,2\n2,3\n",
       }) {
    EXPECT_EQ(edges_in(text), "1-2 2-3") << text;
  }
}

TEST(ColouringReaders, AnUnknownHeaderNeedsItsColumnsNamed) {
  for (const char* const text : {
           "Land,Nachbar\nA,B\nB,A\nC,\n",
           "Nr,Land,Nachbar,Jahr\n1,A,B,1\n2,B,A,1\n3,C,,\n",
           "country_code,Land,country_name,Nachbar,border\na,A,x,B,b\nc,C,y,,\n",
       }) {
    EXPECT_THAT(edges_in(text), HasSubstr("--columns")) << text;
    EXPECT_EQ(edges_in(text, "map.csv", {"Land", "Nachbar"}), "A-B C") << text;
  }
}

TEST(ColouringReaders, AFirstRowThatCanOnlyBeDataIsRead) {
  EXPECT_EQ(edges_in("1 2\n2 3\n3 1\n"), "1-2 1-3 2-3");
  EXPECT_EQ(edges_in("A,B\nC,D\nD,E\n"), "A-B C-D D-E");
  EXPECT_EQ(edges_in("from,to\nTotal,Shell\nEnd,Shell\n"), "End-Shell Shell-Total");
  EXPECT_EQ(edges_in("t1,t2\nt3,t4\nt4,t5\nt6\n"), "t1-t2 t3-t4 t4-t5 t6");
  EXPECT_EQ(edges_in("0 1 2\n1 2\n2\n"), "0-1 0-2 1-2");
}

TEST(ColouringReaders, ALoopInDimacsIsIgnoredWithANote) {
  for (const char* const text :
       {"p edge 2 4\ne 1 2\ne 2 2\ne 2 2\ne 2 1\n", "p edge 2 2\ne 1 2\ne 2 2\ne 2 1\n"}) {
    EXPECT_THAT(edges_in(text), testing::StartsWith("1-2 ")) << text;
    EXPECT_THAT(edges_in(text), HasSubstr("line 3: vertex 2 is adjacent to itself")) << text;
  }
}

TEST(ColouringReaders, ReadsDimacsAsItIsPublished) {
  for (const char* const text : {
           "c A path.\np edge 4 2\ne 1 2\ne 2 3\n",
           "p edge 4 4\ne 1 2\ne 2 1\ne 2 3\ne 3 2",
           "p col 4 2\r\nn 1 7\r\ne 1 2\r\n\r\ne 2 1\r\ne\t3  2 \r\n",
           "p sp 4 2\na 1 2 9\na 2 3 9\n",
       }) {
    EXPECT_EQ(edges_in(text, "graph"), "1-2 2-3 4") << text;
  }
}

TEST(ColouringReaders, SaysWhereAndWhyItRefuses) {
  const std::map<std::string, std::string> faults{
      {"4 3\n1 2\n2 3\n2 4\n", "line 1: this row may count the vertices and edges"},
      {"3 2\n1 2 5\n2 3 7\n", "line 1: this row may count the vertices and edges"},
      {"A B\nB C\n2 edges\n", "line 3: '2' may begin a remark"},
      {"A;B\nB;C\nSum;2\n", "line 3: 'Sum' may begin a remark"},
      {"[1, 2]\n[2, 3]\n[3, 1]\n", "'[1' looks like several names"},
      {"A:B,C\nB:A,C\nC:A,B\n", "'A:B' looks like several names"},
      {"A,B # sea\nB,C\nC,A\n", "line 1: # may begin a comment"},
      {"A B C # sea\nB C\n", "line 1: # may begin a comment"},
      {"1 2 5\n2 3 7\n0\n", "may be a cost or a neighbour"},
      {"A,B,sea\nB,C\n", "may be a cost or a neighbour"},
      {"Land,Nachbar\nChile,Peru\n", "line 1: 'Land' is named in no other row"},
      {"A -> B\nB -> A\n", "line 1: remove the '->'"},
      {"from,to\nA,B\n(1 row)\n", "line 3: '(1 row)' may begin a remark"},
      {"x,y\nAsh,Elm\nElm,Oak\n", "line 1: 'x' is named in no other row"},
      {"a,b\nX,Y\nY,Z\n", "line 1: 'a' is named in no other row"},
      {"5\n1 2\n2 3\n", "line 1: this row may count the vertices and edges"},
      {"3 2\nA B 1\nB C 1\n", "line 1: the row has no cost"},
      {"from,to,cost\nA,B,2\nSumme,,2\n", "line 3: the row has a cost but no neighbour"},
      {"A,B\nB,C\nTotal,2\n", "line 3: 'Total' may begin a remark"},
      {"A B\nB C\nEND OF INPUT\n", "line 3: 'END' may begin a remark"},
      {"A,B\nB,C\nEOF\n", "line 3: 'EOF' may begin a remark"},
      {"A B 1\nthat is all\n", "line 2: the row has no cost"},
      {"A,B,5,road\nB,C,6,rail\n", "may be a cost or a neighbour"},
      {"p edge 3 1\ne 1\n", "line 2: expected 'e FROM TO'"},
      {"p edge 3 1\ne 1 4\n", "line 2: the vertex '4' is not a whole number from 1 to 3"},
      {"p edge 3 3\ne 1 2\n", "line 1: it states 3 edges, but the file has 1"},
      {"p edge 3 2\ne 1 2\n", "counted both ways"},
      {"p edge 99999999999 0\n", "from 1 to 10000000"},
      {"e 1 2\n", "line 1: expected 'p edge VERTICES EDGES'"},
      {"", "it holds no place"},
      {"A,B\nB,B\n", "line 2: 'B' is adjacent to itself"},
      {"A,B\n,B\n", "line 2: the row has no"},
      {"from,to\nA,B,C\n", "line 2: the row has 3 cells"},
      {"1,2,5\n2,3,7\n", "may be a cost or a neighbour"},
      {"A,B,12 km\nB,C,12 km\n", "may be a cost or a neighbour"},
      {"x,A,B,C\nA,0,1,1\nB,1,0,1\nC,1,1,0\n", "line 2: this looks like a matrix"},
      {",A,B\nA,0,1\nB,1,0\n", "line 1: this looks like a matrix"},
      {"A,B;C\nB,A;C\nC,A;B\n", "'A,B' looks like several names"},
      {"A,[B,C]\nB,[A,C]\nC,A\n", "'[B' looks like several names"},
      {"A,B\nB,C\nC,A\nD,\"A,B\"\n", "'A,B' looks like several names"},
      {"state,neighbours\nA,B C\nB,A\nC,A\n", "'B C' looks like several names"},
      {"state,neighbours\nA,\"B, C\"\n\"B, C\",A\n", "'B, C' was also read as several names"},
      {"state,next\nA,B\n", "line 1: 'state' is named in no other row"},
      {"Land,Nachbar\nA,B\nB,C\n", "line 1: 'Land' is named in no other row"},
      {"Peru,Chile\nperu,Chile\n", "are taken to be two places"},
  };
  for (const auto& [text, cause] : faults) EXPECT_THAT(edges_in(text), HasSubstr(cause)) << text;
}

}  // namespace
}  // namespace loyd::test
