// Measures what the designer does after an edit of the rowkey, on 100,000 rows and on ten times as many.
#include "engine/design/forecast.h"
#include "engine/design/sample_generator.h"
#include "median.h"

#include <chrono>
#include <iostream>

namespace {

using namespace rowscope;
using Kind = GeneratedField::Kind;
using Test = FieldCondition::Kind;

constexpr int rounds = 15;

Sample readings(std::uint64_t records) {
    return generateSample(
        {{{.name = "meter", .count = 2000, .pattern = "M-{:6}"},
          {.name = "ts", .kind = Kind::RisingTime, .first = 1'773'446'400'000, .step = 1'800'000, .repeat = 2000},
          {.name = "site", .kind = Kind::List, .values = {"east", "harbour", "north"}, .follows = "meter"},
          {.name = "id"},
          {.name = "kwh", .kind = Kind::Uniform, .count = 999, .pattern = "0.{:3}"}},
         records},
        "ts", {});
}

double millisToForecast(const Design& design, const Sample& sample) {
    const auto start = std::chrono::steady_clock::now();
    const Forecast result = forecast(design, sample, nullptr, {});
    if (!result.key.problem.empty()) refuse("{}", result.key.problem);
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

void measure() {
    const Sample small = readings(100'000);
    const Sample large = readings(1'000'000);
    const FieldCondition meter{"meter", Test::Equals, "M-000012"};
    Design design{.queries = {{"", {{meter, {"ts", Test::Equals, "2026-03-14 12:00"}}}},
                              {"", {{meter}, {{"ts", 48}}}},
                              {"", {{{"ts", Test::Range, "2026-03-14 12:00", "2026-03-14 13:00"}}}}}};
    std::cout << fmt::format("{:52} {:>10} {:>10} {:>6}\n", "Rowkey", "100,000", "1,000,000", "Ratio");
    for (const char* key : {"bucket(8, meter) + pad(meter, 8) + revtime(ts)", "time(ts) + meter",
                            R"(site + "#" + meter + "#" + ts)", "salt(8) + int64(id)", "hex(md5(id))", "meter"}) {
        design.layout.key = KeyRecipe::parse(key);
        std::vector<double> smallMillis(rounds);
        std::vector<double> largeMillis(rounds);
        for (int round = 0; round < rounds; ++round) {
            smallMillis[round] = millisToForecast(design, small);
            largeMillis[round] = millisToForecast(design, large);
        }
        std::cout << fmt::format("{:52} {:7.1f} ms {:7.1f} ms {:6.1f}\n", key, median(smallMillis), median(largeMillis),
                                 median(largeMillis) / median(smallMillis));
    }
}

} // namespace

int main() {
    try {
        measure();
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
    return 0;
}
