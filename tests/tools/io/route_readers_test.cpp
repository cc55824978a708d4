#include <fmt/core.h>
#include <gmock/gmock.h>

#include "tests/support/files.hpp"
#include "tools/routes/route_map.hpp"
#include "tools/text/text_file.hpp"

namespace loyd::test {
namespace {

using namespace io;
using namespace routes;
using namespace text;

using testing::HasSubstr;

class RouteReaders : public testing::Test {
 protected:
  /// Every arc, as "A>B:1 B>A:1", or else the error without its folder.
  std::string arcs(std::string_view text, RouteMapFiles files = {}) {
    files.map = scratch_.file("f", text);
    return load(files, [](const RouteMap& map) {
      std::string all;
      for (Vertex from = 0; from < map.graph().size(); ++from) {
        for (const Arc& arc : map.graph().arcs(from)) {
          all += fmt::format("{}{}>{}:{}", all.empty() ? "" : " ", map.name(from), map.name(arc.to),
                             arc.cost);
        }
      }
      return all;
    });
  }
  std::string directed(std::string_view text) {
    return arcs(text, {.map = "", .directedness = Directedness::directed});
  }

  std::string with_columns(std::string_view text, const EdgeColumnNames& columns) {
    return arcs(text, {.map = "", .columns = columns});
  }

  /// Each place's estimate of the cost to place 3 on the road from 1 through 2, or else the error.
  std::string estimates_from(std::optional<std::string> RouteMapFiles::* kind,
                             std::string_view text) {
    RouteMapFiles files{.map = scratch_.file("road", "1,2,30\n2,3,80\n")};
    files.*kind = scratch_.file("f", text);
    return load(files, [](const RouteMap& map) {
      const auto estimate = map.checked_heuristic("auto", 2, {}).estimate;
      return fmt::format("{:.3g} {:.3g} {:.3g}", estimate(0), estimate(1), estimate(2));
    });
  }

  std::string load(const RouteMapFiles& files,
                   const std::function<std::string(const RouteMap&)>& show) {
    notes_.clear();
    try {
      return show(RouteMap(files, {}, [&](const std::string& note) { notes_ += note; }));
    } catch (const Error& error) {
      EXPECT_EQ(error.fault(), Fault::input);
      return std::string(error.what()).substr(scratch_.path().size() + 1);
    }
  }

  Scratch scratch_;
  std::string notes_;
};

TEST_F(RouteReaders, EveryFormOfAnEdgeListGivesTheSameGraph) {
  for (const char* text : {
           "A,B,1.5\nB,C,2",
           "from,to,cost\r\nA,B,1.5\rB,C,2\r\n\r\n",
           "\xEF\xBB\xBF Source , TARGET ,Distance (km),\nA,B,15e-1,\n,,,\n  \nB , C,+2.0,\n",
           "sep=;\nfrom;to;cost\nA;B;1,5\nB;C;2\n",
           "from,to,Weights\nA,B,1.5\nB,C,2\n",
           "A;B;1,5\nB;C;2,0\n",
           "A\tB\t1.5\nB\tC\t2\n",
           "A,\tB,\t1.5\nB,\tC,\t2\n",
           "# city, city, km\nA   B 1.5\n  B\tC  2\n",
           "\"from\",\"to\",\"cost\"\n\"A\", \" B \",\"1,5\"\n\"B\",\"C\",\"2\"\n",
           "Roads\n\nExported,2024-01-02\nends,,length\nfrom,to,cost\nA,B,1.5\nB,C,2\n",
           "notes,cost,to,from\n\"two\n# lines, \"\"quoted\"\"\",1.5,B,A\n,2,C,B\n",
           "```csv\nfrom,to,km\nA,B,1.5\nB,C,2\n```\n",
           "from_city,to_city,length_in_km\nA,B,1.5\nB,C,2\n",
           ",u,v,key,length\n0,A,B,0,1.5\n1,B,C,0,2\n",
           "from,to,cost\nA,B,1.5\nfrom,to,cost\nB,C,2\n",
           "A B {'weight': 1.5}\nB C {'weight': 2}\n",
           "A,B,{'name': \"it's, {a}: b\", 'weight': np.float64(1.5)}\nB,C,{'weight': 2, 'km': "
           "9}\n",
           "# A comment.\nA\tB\t{'length': 1.5, 'osmid': [1, 2]}\n\nB\tC\t{'length': '2'}\n",
       }) {
    EXPECT_EQ(directed(text), "A>B:1.5 B>C:2") << text;
  }
}

TEST_F(RouteReaders, EdgesGoBothWaysUnlessTold) {
  EXPECT_EQ(arcs("A,B\n"), "A>B:1 B>A:1");
  EXPECT_EQ(arcs("from,to,cost,One-way\nA,B,1,Yes\nB,C,2,\nC,D,3,FALSE\n"),
            "A>B:1 B>C:2 C>B:2 C>D:3 D>C:3");
  EXPECT_EQ(directed("from,to,two_way\nA,B,1\nB,C,0\n"), "A>B:1 B>A:1 B>C:1");
  EXPECT_THAT(notes_, HasSubstr("each edge costs 1"));
  arcs("A,B,1\nB,A,2\n");
  EXPECT_THAT(notes_, HasSubstr("give --one-way"));
}

TEST_F(RouteReaders, PlacesMayHaveTheNamesOfColumns) {
  EXPECT_EQ(directed("source,target,5\n"), "source>target:5");
  EXPECT_EQ(directed("u,v\nv,w\n"), "u>v:1 v>w:1");
  EXPECT_EQ(directed("C#,Gate #3\n"), "C#>Gate #3:1");
  EXPECT_EQ(directed("u,v\n1,2\n"), "1>2:1");
  EXPECT_EQ(directed("node1,node2\nnode2,node3\n"), "node1>node2:1 node2>node3:1");
  EXPECT_EQ(directed("start,a\nstart,end\n"), "start>a:1 start>end:1");
  EXPECT_EQ(directed("source,target,weight\nsource,A,2\n"), "source>A:2");
  const char* const ambiguous = "source,target\nsource,A\n";
  EXPECT_THAT(arcs(ambiguous), HasSubstr("line 1: this row may be a header or an edge"));
  EXPECT_EQ(with_columns(ambiguous, {"source", "target"}), "source>A:1 A>source:1");
}

TEST_F(RouteReaders, OneOfSeveralCostsCanBeChosen) {
  const char* const text = "from,to,km,travel time,minutes\nA,B,1,2,3\n";
  EXPECT_THAT(arcs(text), HasSubstr("both 'km' and 'travel time' could be the 'cost' column"));
  EXPECT_EQ(with_columns(text, {.cost = "Travel time"}), "A>B:2 B>A:2");
  EXPECT_THAT(with_columns(text, {.cost = "toll"}), HasSubstr("no header names a column 'toll'"));
}

TEST_F(RouteReaders, AColumnIsTheCostOnlyByItsHeadingOrByChoice) {
  for (const std::string spare : {"id", "key", "year", "Länge"}) {
    const std::string text = "from,to," + spare + "\nA,B,7\n";
    EXPECT_EQ(directed(text), "A>B:1");
    EXPECT_THAT(notes_, HasSubstr("--cost"));
    EXPECT_EQ(with_columns(text, {.cost = spare}), "A>B:7 B>A:7");
  }
  const char* const limit = "from,to,weight_limit\nA,B,7\n";
  EXPECT_THAT(arcs(limit), HasSubstr("line 1: the column 'weight_limit' may or may not be"));
  EXPECT_EQ(with_columns(limit, {"from", "to"}), "A>B:1 B>A:1");
}

TEST_F(RouteReaders, AnUnknownHeaderNeedsItsColumnsNamed) {
  for (const char* text : {"Von,Nach,Länge\nA,B,7\n", "Linie,Nach,Von,Länge\n4,B,A,7\n",
                           "Plan\nVon;Nach;Länge;to\nA;B;7;C\n"}) {
    EXPECT_THAT(arcs(text), HasSubstr("--columns")) << text;
    EXPECT_EQ(with_columns(text, {"Von", "nach", "Länge"}), "A>B:7 B>A:7") << text;
  }
  EXPECT_EQ(with_columns("a,b,time\nA,B,7\n", {"a", "b"}), "A>B:7 B>A:7");
  EXPECT_THAT(with_columns("a,b\nA,B\n", {"a", "c"}), HasSubstr("no header has all the headings"));
}

TEST_F(RouteReaders, GephiGivesTheDirectionAsAType) {
  EXPECT_EQ(arcs("Source,Target,Type,Id,Label,timeset,Weight\n"
                 "A,B,Directed,0,,,2.0\nB,C,Undirected,1,,,3.0\n"),
            "A>B:2 B>C:3 C>B:3");
  EXPECT_EQ(arcs("from,to,type\nA,B,ferry\n"), "A>B:1 B>A:1");
}

TEST_F(RouteReaders, PgRoutingHasNoEdgeWhereACostIsNegative) {
  EXPECT_EQ(arcs("id,source,target,cost,reverse_cost\n1,A,B,1,-1\n2,B,C,-1,2\n3,C,D,3,4\n"
                 "4,A,D,-1,-1\n"),
            "A>B:1 C>B:2 C>D:3 D>C:4");
  const char* const ways =
      "gid,length,length_m,source,target,source_osm,cost,reverse_cost,cost_s,reverse_cost_s,"
      "one_way,oneway\n1,0.1,90,A,B,7,0.1,-0.1,5,-5,1,YES\n2,0.2,180,B,C,8,0.2,0.2,6,7,0,UNKNOWN\n";
  EXPECT_EQ(arcs(ways), "A>B:0.1 B>C:0.2 C>B:0.2");
  EXPECT_EQ(with_columns(ways, {.cost = "cost_s"}), "A>B:5 B>C:6 C>B:7");
  EXPECT_EQ(with_columns(ways, {.cost = "length_m"}), "A>B:90 B>C:180 C>B:180");
}

TEST_F(RouteReaders, OsmnxListsEachDirectionApart) {
  const char* const streets =
      "u,v,key,osmid,oneway,length,travel_time\n1,2,0,70,False,10,3\n2,1,0,70,False,10,8\n"
      "2,3,0,\"[71, 72]\",True,20,4\n3,4,0,73,False,30,5\n";
  EXPECT_EQ(arcs(streets), "1>2:10 2>1:10 2>3:20 3>4:30 4>3:30");
  EXPECT_EQ(with_columns(streets, {.cost = "travel_time"}), "1>2:3 2>1:8 2>3:4 3>4:5 4>3:5");
  EXPECT_EQ(arcs("u,v,key,length\n1,2,0,10\n"), "1>2:10");
  EXPECT_EQ(arcs("u,v,key,oneway,length,from,to\n1,2,0,True,10,2,1\n"), "2>1:10");
}

TEST_F(RouteReaders, NetworkxDictionariesHoldTheAttributes) {
  EXPECT_EQ(directed("0 1 {}\n1 2 {'weight': 3}\n2 3 {'capacity': 9}\n"), "0>1:1 1>2:3 2>3:1");
  EXPECT_THAT(notes_, HasSubstr("an edge with no 'weight' costs 1"));
  EXPECT_EQ(directed("(0, 0) (0, 1) {}\n"), "(0, 0)>(0, 1):1");
  EXPECT_EQ(arcs("O'Hare B {'oneway': True}\n"), "O'Hare>B:1");
  EXPECT_EQ(with_columns("A B {'weight': 1, 'toll': 4}\n", {.cost = "toll"}), "A>B:4 B>A:4");
}

TEST_F(RouteReaders, ANameIsOnePlaceHoweverItIsEncoded) {
  EXPECT_EQ(directed("東京,Bra\u0219ov  Nord,1\nBras\u0326ov\u00A0Nord\u200B,\"Москва, ЦАО\",2\n"),
            "東京>Brașov Nord:1 Brașov Nord>Москва, ЦАО:2");
}

TEST_F(RouteReaders, NamesThatLookAlikeStayApartWithANote) {
  for (const char* other : {"cluj napoca", "Cluj-Napoca.", "Clúj Napoca", "Ｃｌｕｊ Napoca"}) {
    directed(fmt::format("Cluj Napoca,{},1\n", other));
    EXPECT_THAT(notes_, HasSubstr(fmt::format("'{}'", other)));
  }
  EXPECT_EQ(directed("7,7.0,1\n"), "7>7.0:1");
  EXPECT_THAT(notes_, HasSubstr("'7' and '7.0' are taken to be two places"));
  directed("1_12,11_2,1\n-1,1,1\n+,*,1\n");
  EXPECT_EQ(notes_, "");
}

TEST_F(RouteReaders, AFaultIsNamedWithItsLine) {
  using namespace std::string_view_literals;
  const std::vector<std::pair<std::string_view, const char*>> cases{
      {"", "f: it holds no edge"},
      {"from,to,cost\n", "f: it holds no edge"},
      {"A,B,1\n\nB,C,-2\n", "line 3: the cost '-2' is negative"},
      {"A,B,1\nB,C\n", "line 2: the row has no 'cost'"},
      {"A,B\nB,C,1\nC,D,1\n", "line 1: the row has no 'cost'"},
      {"A\nB,C,1\n", "line 1: the row has no 'to'"},
      {"A,B,far\nB,C,1\n", "line 1: the cost 'far' is not a plain number"},
      {"A,B\nB,C # ferry\n", "line 2: # may begin a comment"},
      {"1 2 3 4\n", "line 1: the row has 4 cells"},
      {"4 3\n1 2\n2 3\n2 4\n", "line 1: this row may count the vertices and edges"},
      {"3 2\n1 2 5\n2 3 7\n", "line 1: the row has no 'cost'"},
      {"A B 1\nEND OF INPUT\n", "line 2: the cost 'INPUT'"},
      {"A,B\nsource,target\n", "line 2: this row looks like a header"},
      {"Source,Target,Type\nA,B,Directed\nB,C,Direkt\n", "line 3: the type of this edge"},
      {"Source,Target,Type\nA,B,Mixed\n", "line 2: the type of this edge"},
      {"A B {}\nNew York B {}\n", "line 2: expected two names and a dictionary"},
      {"A B {'km': 1}\nB C {'miles': 1}\n", "line 2: both 'km' and 'miles' could be the cost"},
      {"A B {'weight': None}\n", "line 1: the weight 'None' is not a plain number"},
      {"A,B,1\nB,C,nan\n", "line 2: the cost 'nan' is not a plain number"},
      {"A,B,12 km\n", "line 1: the cost '12 km' is not a plain number"},
      {"A,B,1e300\n", "line 1: the cost '1e300' is too large"},
      {"A,B,1,5\n", "line 1: the row has 4 cells"},
      {"from,to,cost\nA,B,1,234\n", "line 2: the row has 4 cells"},
      {"A,B,\"1,234\"\n", "a decimal comma or a thousands comma"},
      {"A;B;1.234\nB;C;2,5\n", "the point on line 1 may mark thousands"},
      {"from,to,cost\nA,B,1\nTotal,,1\n", "line 3: the row has no 'to'"},
      {"to,cost\nB,1\n", "line 1: the header has no column named 'from'"},
      {"from,to,oneway\nA,B,-1\n", "line 2: the 'oneway' cell '-1' is not yes, no"},
      {"A,B,1\n\"B,C,1\nC,D,1\n", "line 2: a quote is not closed"},
      {"A,B\"x,1\n", "line 1: a quote is out of place"},
      {"A,M\xFCnchen,1\n", "line 1: the 'to' cell is not UTF-8"},
      {"A,\x1b[1mB,1\n", "line 1: the 'to' cell holds a control character"},
      {"\xFF\xFE\x41\0"sv, "f, line 1: it is UTF-16"},
      {"p sp 2 1\na 1 3 5\n", "line 2: the vertex '3' is not a whole number from 1 to 2"},
      {"p sp 2 1\na 1 2 -5\n", "line 2: the cost '-5' is negative"},
      {"p sp 2 1\na 1 2\n", "line 2: expected 'a FROM TO COST'"},
      {"c cut short\np sp 2 2\na 1 2 5\n", "line 2: it states 2 arcs, but the file has 1"},
      {"p sp 2 1\na 1 2 5\na 2 1 5\n", "line 3: there are more arcs"},
      {"type octile\nheight 2\nwidth 2\nmap\n..\n.\n", "line 6: the row has 1 cells"},
      {"type octile\nheight 2\nwidth 2\nmap\n..\n", "line 5: the map ends after 1 of 2 rows"},
      {"type octile\nheight 1\nwidth 2\nmap\n.x\n", "line 5: 'x' in column 2 is no terrain"},
      {"type octile\nheight 99999\n", "line 2: the height '99999' is not a whole number"},
  };
  for (const auto& [text, message] : cases) EXPECT_THAT(arcs(text), HasSubstr(message)) << text;
  EXPECT_THAT(arcs(std::string(2 * TextFile::kMaxLine, 'x')),
              HasSubstr("line 1: the line is long"));
}

TEST_F(RouteReaders, DimacsArcsGoOneWayUnlessTold) {
  const char* const text = "c a comment\r\np sp 3 2\r\n\r\na 1 2 5\r\nc another\r\na\t2 3  0\r\n";
  EXPECT_EQ(arcs(text), "1>2:5 2>3:0");
  EXPECT_EQ(arcs(text, {.map = "", .directedness = Directedness::undirected}),
            "1>2:5 2>1:5 2>3:0 3>2:0");
}

TEST_F(RouteReaders, Estimates) {
  const auto kind = &RouteMapFiles::estimates;
  EXPECT_EQ(estimates_from(kind, "h,city\n90,1\n70,2\n0,3\n"), "90 70 0");
  EXPECT_EQ(notes_, "");
  EXPECT_EQ(estimates_from(kind, "Stadt,Luftlinie\n1,90\n2,70\n3,0\n"), "90 70 0");
  EXPECT_EQ(notes_, "");
  EXPECT_EQ(estimates_from(kind, "1 90\n4 5\n"), "90 0 0");
  EXPECT_THAT(notes_, HasSubstr("line 2: there is no place '4'"));
  EXPECT_THAT(notes_, HasSubstr("no estimate for '2' and 1 more"));
  EXPECT_EQ(estimates_from(kind, "1,-9\n"), "f, line 1: the estimate '-9' is negative");
  EXPECT_EQ(estimates_from(kind, "1,9\n1,8\n"), "f, line 2: '1' was given another value above");
  EXPECT_THAT(estimates_from(kind, "1,n/a\n2,8\n"),
              HasSubstr("line 1: the estimate 'n/a' is not a"));
}

TEST_F(RouteReaders, CoordinatesAreScaledByTheCheapestEdgeForItsLength) {
  const auto kind = &RouteMapFiles::coordinates;
  EXPECT_EQ(estimates_from(kind, "1,0,0\n2,3,0\n3,3,4\n"), "50 40 0");
  EXPECT_EQ(estimates_from(kind, "p aux sp co 3\nv 1 0 0\nv 2 3 0\nv 3 3 4\n"), "50 40 0");
  EXPECT_EQ(estimates_from(kind, "osmid,y,x,street_count\n1,0,0,1\n2,0,3,2\n3,4,3,1\n"), "50 40 0");
  EXPECT_EQ(estimates_from(kind, "id,x,y,osm_id\n1,0,0,7\n2,3,0,8\n3,3,4,9\n"), "50 40 0");
  // At 60 degrees north a degree of longitude is half as long, also across the date line.
  EXPECT_EQ(estimates_from(kind, "name,lat,lon\n1,60,179.997\n2,60,-179.997\n3,60.004,-179.997\n"),
            "50 40 0");
  EXPECT_EQ(estimates_from(kind, "1,0,0\n3,3,4\n"), "f: no coordinates for '2'");
  EXPECT_EQ(estimates_from(kind, "p aux sp co 3\nv 1 0 0\n"), "f: no coordinates for vertex 2");
}

TEST(TextFile, ALineEndMayStraddleTwoReads) {
  const Scratch scratch;
  for (std::size_t length = 65533; length < 65538; ++length) {
    TextFile file(scratch.file("f", std::string(length, 'x') + "\r\nnext"));
    EXPECT_EQ(file.next()->size(), length);
    EXPECT_EQ(file.next(), "next");
    EXPECT_EQ(file.next(), std::nullopt);
  }
}

TEST(NameTable, KeepTheirNumbersAsTheyGrow) {
  NameTable names;
  for (std::uint32_t i = 0; i < 5000; ++i) ASSERT_EQ(names.add(std::to_string(i)), i);
  for (std::uint32_t i = 0; i < 5000; ++i) ASSERT_EQ(names.find(std::to_string(i)), i);
  EXPECT_EQ(names[123], "123");
  EXPECT_EQ(names.find("5000"), std::nullopt);
}

TEST(NameTable, TheNearestLeavesCaseAndAccentsAside) {
  NameTable names;
  for (const char* name : {"Arad", "Râmnicu Vâlcea", "Iași", "Москва", "Минск"}) names.add(name);
  EXPECT_EQ(names.nearest("IASI"), "Iași");
  EXPECT_EQ(names.nearest("ramnicu"), "Râmnicu Vâlcea");
  EXPECT_EQ(names.nearest("масква"), "Москва");
}

}  // namespace
}  // namespace loyd::test
