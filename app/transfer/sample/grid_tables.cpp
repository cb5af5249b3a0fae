#include "app/transfer/sample/dice.h"
#include "app/transfer/sample/sample_table.h"

#include <bit>

namespace rowscope {
namespace {

constexpr int regionCount = 8;
constexpr int meterCount = 44 * regionCount;
constexpr int firstDay = 14;
constexpr int readingsPerDay = 48;
constexpr int readingsPerMeter = 3 * readingsPerDay;
constexpr Timestamp lastDay = march(firstDay + readingsPerMeter / readingsPerDay);

constexpr std::array sites{"横浜市", "서울특별시", "大阪市", "부산광역시", "札幌市", "인천광역시", "福岡市"};
// Watt-hours in half an hour, by the hour of the day.
constexpr std::array typicalLoad{240, 210, 190, 180, 180, 220, 380, 560, 520, 410, 380, 400,
                                 450, 420, 390, 400, 470, 610, 740, 780, 700, 590, 430, 310};

const Column kwh{"d", "kwh"};
const Column count{"d", "count"};
const Column site{"d", "site"};
const Column note{"d", "note"};

const Column installed{"info", "installed"};
const Column active{"info", "active"};
const Column ratedAmps{"info", "rated_amps"};
const Column config{"info", "config"};
const Column readings{"stats", "readings"};

// What happened to a reading after it was taken.
enum class Event { None, Corrected, Revised, Estimated, NoteRemoved, BinaryNote, EmptyNote, Inspected, Withdrawn };

// The table opens on its first rows, so one of each lies among them.
constexpr std::array openingEvents{
    Event::None,      Event::None, Event::None,       Event::Corrected, Event::None,    Event::None,
    Event::Withdrawn, Event::None, Event::Estimated,  Event::None,      Event::Revised, Event::NoteRemoved,
    Event::EmptyNote, Event::None, Event::BinaryNote, Event::None,      Event::None,    Event::Inspected};

std::string meterId(int meter) {
    return fmt::format("M-{:06}", 4217 + meter);
}

const char* siteOf(int meter) {
    return sites[meter % sites.size()];
}

std::int64_t countOf(int meter, int reading) {
    return Dice("count", meter).between(2000, 30'000) + reading;
}

Bytes asKwh(int wattHours) {
    return toBigEndian(std::bit_cast<std::uint64_t>(wattHours / 1000.0));
}

Event eventOf(int index, Dice& dice) {
    if (index < std::ssize(openingEvents)) return openingEvents[index];
    return dice.oneIn(12) ? dice.pick(openingEvents) : Event::None;
}

std::vector<Change> changesOf(Event event, int wattHours, Timestamp taken, Timestamp reviewed) {
    const Change measured = Change::put(kwh, asKwh(wattHours), taken);
    switch (event) {
    case Event::None: break;
    case Event::Corrected:
        return {Change::put(kwh, asKwh(0), taken),
                Change::deleteColumn(kwh, reviewed),
                Change::put(kwh, asKwh(10 * (wattHours + 9)), reviewed + 4 * minuteMillis),
                Change::put(kwh, asKwh(wattHours + 9), reviewed + 5 * minuteMillis),
                Change::put(kwh, asKwh(wattHours), reviewed + 22 * minuteMillis),
                Change::put(note, "corrected", reviewed + 22 * minuteMillis)};
    case Event::Revised:
        return {Change::put(kwh, asKwh(wattHours + 25), taken), Change::put(kwh, asKwh(wattHours), reviewed),
                Change::put(note, "再検針", reviewed)};
    case Event::Estimated: return {measured, Change::put(note, "estimated", taken)};
    case Event::NoteRemoved:
        return {measured, Change::put(note, "estimated", taken), Change::deleteVersion(note, taken)};
    case Event::BinaryNote: return {measured, Change::put(note, "\x01\xFFok", taken)};
    case Event::EmptyNote: return {measured, Change::put(note, "", taken)};
    case Event::Inspected: return {measured, Change::put(note, "검침 완료", reviewed)};
    case Event::Withdrawn: return {measured, Change::deleteRow(reviewed)};
    }
    return {measured};
}

RowMutation readingRow(int index) {
    Dice dice("reading", index);
    const int meter = index / readingsPerMeter;
    const int reading = index % readingsPerMeter;
    const int day = firstDay + reading / readingsPerDay;
    const int hour = reading % readingsPerDay / 2;
    const int minute = reading % 2 * 30;

    const Timestamp taken = march(day) + hour * hourMillis + minute * minuteMillis + dice.between(500, 6000);
    const Timestamp reviewed = march(day + 1) + 8 * hourMillis + dice.below(hourMillis);
    const int wattHours = typicalLoad[hour] * dice.between(600, 1400) / 1000;

    RowMutation row{fmt::format("{}#2026-03-{:02}T{:02}:{:02}", meterId(meter), day, hour, minute),
                    changesOf(eventOf(index, dice), wattHours, taken, reviewed)};
    row.changes.push_back(Change::put(count, toBigEndian(countOf(meter, reading)), taken));
    row.changes.push_back(Change::put(site, siteOf(meter), taken));
    return row;
}

RowMutation meterRow(int meter) {
    Dice dice("meter", meter);
    const Timestamp registered = march(1) + dice.below(dayMillis);
    const int firmware = dice.below(6);
    const char* tariff = dice.pick(std::array{"flat", "time-of-use", "night"});
    const Bytes settings =
        fmt::format(R"({{"intervalMinutes":30,"firmware":"2.4.{}","tariff":"{}"}})", firmware, tariff);
    return {meterId(meter),
            {Change::put({"info", "site"}, siteOf(meter), registered),
             Change::put({"info", "model"}, dice.pick(std::array{"SM-100", "SM-200", "SM-350"}), registered),
             Change::put(installed, toBigEndian(march(1) - dice.between(700, 2000) * dayMillis), registered),
             Change::put(ratedAmps, toBigEndian<std::int32_t>(10 * dice.between(3, 6)), registered),
             Change::put(config, settings, registered),
             Change::put(active, parseValue(dice.oneIn(15) ? "false" : "true", ValueType::Boolean), lastDay),
             Change::put(readings, toBigEndian(countOf(meter, readingsPerMeter - 1)), lastDay)}};
}

} // namespace

SampleTable readingsTable() {
    std::vector<Bytes> splitKeys;
    for (int region = 1; region < regionCount; ++region)
        splitKeys.push_back(meterId(region * meterCount / regionCount));
    return {.schema = {{"grid", "readings"}, {{"d", {{"VERSIONS", "3"}}}}},
            .recipe = R"(meter + "#" + time)",
            .splitKeys = splitKeys,
            .types = {{kwh, ValueType::Double}, {count, ValueType::Int64}},
            .rowCount = meterCount * readingsPerMeter,
            .row = readingRow};
}

SampleTable metersTable() {
    return {.schema = {{"grid", "meters"}, {{"info"}, {"stats"}}},
            .recipe = "meter",
            .types = {{installed, ValueType::EpochMillis},
                      {active, ValueType::Boolean},
                      {ratedAmps, ValueType::Int32},
                      {config, ValueType::Json},
                      {readings, ValueType::Int64}},
            .rowCount = meterCount,
            .row = meterRow};
}

} // namespace rowscope
