#include "support/files.hpp"
#include "tests/common/catch.hpp"
#include "tests/common/run.hpp"

#include <nlohmann/json.hpp>

#include <cfloat>

using namespace exactsolve;
using nlohmann::json;
using testing::run;

TEST_CASE("balls prints each form of the answer, and nothing else") {
    const auto answer = [](std::vector<std::string> options) {
        options.insert(options.begin(), {"exactsolve", "balls", "5", "3", "2", "1"});
        const testing::Outcome outcome = run(options);
        CHECK(outcome.status == 0);
        CHECK(outcome.errors.empty());
        return outcome.output;
    };
    CHECK(answer({}) == "0.3571428571\n");
    CHECK(answer({"--digits", "010"}) == "0.3571428571\n");
    CHECK(answer({"--digits=0"}) == "0\n");
    CHECK(answer({"--fraction", "--engine", "rational"}) == "5/14\n");
    CHECK(answer({"--mod", "1000000007"}) == "357142860\n");
    CHECK(answer({"--moves", "--fraction"}) == "draw  chance\n1     5/14      best\n2     5/14      best\n");
    CHECK(answer({"--json"}) ==
          R"({"R":5,"B":3,"n":2,"m":1,"fraction":"5/14","decimal":"0.3571428571","best_moves":[1,2]})"
          "\n");
    CHECK(json::parse(answer({"--json", "--engine", "double"}))["exact"] == false);
}

TEST_CASE("the published values come out") {
    CHECK(run({"exactsolve", "balls"}, "1 2 3 0\n100 100 10 0\n23 18 4 5\n1000 1000 10 999\n").output ==
          "0.3333333333\n0.5596260373\n0.4099688167\n0.5045021212\n");
    if constexpr (LDBL_MANT_DIG == 64) {
        CHECK(run({"exactsolve", "balls", "23", "18", "4", "5", "--engine", "editorial"}).output ==
              "0.4099688168\n");
    }
}

TEST_CASE("a batch with one bad case prints no answer") {
    const auto refused = [](const std::vector<std::string>& command, const std::string& input, int status) {
        const testing::Outcome outcome = run(command, input);
        CHECK(outcome.status == status);
        CHECK(outcome.output.empty());
        return outcome.errors;
    };
    CHECK_THAT(refused({"exactsolve", "balls"}, "5 3 2 1\n5 3 2 9\n", 2), contains("line 2: m must"));
    CHECK_THAT(refused({"exactsolve", "balls", "--mod", "7"}, "1 2 3 0\n5 3 2 1\n", 2),
               contains("line 2: the denominator"));
    CHECK_THAT(refused({"exactsolve", "balls"}, "5 3 2 1\n9000000 9000000 10 9\n", 3),
               contains("line 2") && contains("--time-limit"));
}

TEST_CASE("bad usage exits 2") {
    const std::vector<std::vector<std::string>> commands{
        {"exactsolve"},
        {"exactsolve", "marbles"},
        {"exactsolve", "balls", "5", "3", "2"},
        {"exactsolve", "balls", "5", "3", "2", "-1"},
        {"exactsolve", "balls", "5", "3", "2", "1", "--digits", "-1"},
        {"exactsolve", "balls", "5", "3", "2", "1", "--digits"},
        {"exactsolve", "balls", "5", "3", "2", "1", "--time-limit", "nan"},
        {"exactsolve", "balls", "5", "3", "2", "1", "--fraction", "--digits", "3"},
        {"exactsolve", "balls", "5", "3", "2", "1", "--engine", "float"},
        {"exactsolve", "balls", "5", "3", "2", "1", "--engine", "double", "--mod", "11"},
        {"exactcompare", "binomial", "3", "4"},
        {"exactcompare", "sweep", "--red", "1...5x"},
        {"exactcompare", "sweep", "extra"},
    };
    for (const std::vector<std::string>& command : commands) {
        CAPTURE(command);
        const testing::Outcome outcome = run(command);
        CHECK(outcome.status == 2);
        CHECK(outcome.output.empty());
        CHECK_FALSE(outcome.errors.empty());
    }
}

TEST_CASE("the comparisons print JSON and write reports") {
    const TemporaryFolder folder;
    const std::string report = folder.path() / "report.md";
    const auto compare = [&](std::vector<std::string> command) {
        command.insert(command.begin(), "exactcompare");
        command.insert(command.end(), {"--json", "--report", report});
        return json::parse(run(command).output);
    };
    CHECK(compare({"balls", "23", "18", "4", "5"})["engines"]["double"]["correct_digits"] == 15);
    CHECK_THAT(read_file(report), contains("27619960039/67370880200") && contains("Compiler: "));

    const json binomial = compare({"binomial", "200", "99"});
    CHECK(binomial["exact"] == "89651994709013149668717007007410063242083752153874590932000");
    CHECK(binomial["formats"]["float"]["overflows"] == true);
    CHECK(binomial["formats"]["binary128"]["correct_digits"] == 33);

    const json sweep = compare({"sweep", "--red", "20..25", "--blue", "18", "--draw", "4"});
    CHECK(sweep["cases"] == 135);
    CHECK(sweep["engines"]["double"]["misprinted"] == json::parse("[[23,18,4,5]]"));
    CHECK(sweep["engines"]["double"]["max_absolute_error"] > 1e-17);
    CHECK_THAT(read_file(folder.path() / "report-digits.svg"), contains("</svg>"));
}
