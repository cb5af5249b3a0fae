#include "engine/design/field_profile.h"

#include <algorithm>
#include <set>

namespace rowscope {
namespace {

// Empty unless `read` takes every value.
template <typename Read>
std::vector<long double> amountsOf(const SampleField& field, Read read) {
    std::vector<long double> amounts;
    amounts.reserve(field.values.size());
    for (const Bytes& value : field.values) {
        const auto amount = read(value);
        if (!amount && !value.empty()) return {};
        amounts.push_back(amount ? *amount : std::numeric_limits<long double>::quiet_NaN());
    }
    return amounts;
}

// Nine digits may be epoch seconds or a postal code, and only the name can tell.
bool isNamedAsTime(const std::string& name) {
    const std::string upper = upperCase(name);
    return upper == "TS" || upper.ends_with("_TS") || upper.ends_with("_AT") || upper.find("TIME") != Bytes::npos ||
           upper.find("DATE") != Bytes::npos || upper.find("EPOCH") != Bytes::npos;
}

DecimalMark markOf(const SampleField& field) {
    std::set<DecimalMark> marks;
    for (const Bytes& value : field.values) marks.insert(decimalMarkOf(value));
    marks.erase(DecimalMark::Unknown);
    return marks.size() == 1 ? *marks.begin() : DecimalMark::Unknown;
}

void findKind(SampleField& field, const TimeReader& times) {
    field.mark = markOf(field);
    field.amounts = amountsOf(field, [&field](const Bytes& text) { return amountOf(text, field.mark); });
    if (!field.amounts.empty()) field.kind = FieldKind::Number;
    if (field.kind == FieldKind::Number && !isNamedAsTime(field.name)) return;
    std::vector<long double> instants = amountsOf(field, [&times](const Bytes& text) { return times.tryRead(text); });
    if (instants.empty()) return;
    field.amounts = std::move(instants);
    field.kind = FieldKind::Time;
}

bool sortsAsText(const SampleField& field) {
    std::vector<std::pair<BytesView, long double>> values;
    values.reserve(field.values.size());
    for (std::size_t i = 0; i < field.values.size(); ++i) {
        if (!field.values[i].empty()) values.emplace_back(field.values[i], field.amounts[i]);
    }
    std::ranges::sort(values);
    return std::ranges::is_sorted(values, {}, [](const auto& value) { return value.second; });
}

bool onlyRises(const SampleField& field) {
    std::optional<std::uint32_t> last;
    for (const std::uint32_t value : field.valueOfRecord) {
        if (field.values[value].empty()) continue;
        if (last && (field.amounts.empty() ? field.values[value] < field.values[*last]
                                           : field.amounts[value] < field.amounts[*last]))
            return false;
        last = value;
    }
    return field.cardinality > 1;
}

} // namespace

void profile(SampleField& field, const TimeReader& times) {
    field = {std::move(field.name), field.isOrigin, std::move(field.values), std::move(field.valueOfRecord)};
    for (const Bytes& value : field.values) {
        if (value.empty()) continue;
        field.shortest = field.cardinality++ == 0 ? value.size() : std::min(field.shortest, value.size());
        field.longest = std::max(field.longest, value.size());
    }
    if (field.cardinality < field.values.size())
        field.emptyRecords =
            std::ranges::count(field.valueOfRecord, std::ranges::find(field.values, "") - field.values.begin());
    if (field.cardinality == 0) return;

    findKind(field, times);
    field.onlyRises = onlyRises(field);
    if (field.kind == FieldKind::Text) return;
    field.isWhole = field.kind == FieldKind::Number && std::ranges::all_of(field.values, [](const Bytes& text) {
                        return text.empty() || wholeNumberOf(text);
                    });
    field.hasNegatives = std::ranges::any_of(field.amounts, [](long double amount) { return amount < 0; });
    field.sortsAsText = sortsAsText(field);
}

} // namespace rowscope
