#include "tools/html/page.hpp"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace loyd::test {
namespace {

using namespace html;
using namespace io;

using testing::HasSubstr;
using testing::Not;

TEST(Page, NamesStayTextAndComeBackWhole) {
  const std::string name = "</script><b>&lt;<!-- \\ \" {}";
  const std::string page = make_page(name, {}, Json::array({name}));
  EXPECT_THAT(page, Not(HasSubstr("<b>")));
  EXPECT_THAT(page, HasSubstr("<h1>&lt;/script>&lt;b>&amp;lt;&lt;!--"));
  const std::size_t begin = page.find('[', page.find("application/json"));
  EXPECT_EQ(Json::parse(page.substr(begin, page.find("</script>", begin) - begin))[0], name);
}

TEST(Page, CarriesTheChartingLibraryOnlyWhenAsked) {
  EXPECT_THAT(make_page("", {"chart.min.js"}, {}), HasSubstr("Chart.js Contributors"));
  EXPECT_THAT(make_page("", {}, {}), Not(HasSubstr("Chart.js Contributors")));
}

}  // namespace
}  // namespace loyd::test
