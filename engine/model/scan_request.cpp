#include "engine/model/scan_request.h"

#include "engine/model/filter_tree.h"
#include "engine/model/mutation.h"

#include <algorithm>

namespace rowscope {
namespace {

KeyRange rowsWorthReading(const Filter& filter) {
    if (!filter) return {};
    const std::set<Bytes> prefixes = filter.root().rowPrefixes();
    return {*prefixes.begin(), keyAfterPrefix(*prefixes.rbegin())};
}

} // namespace

std::vector<Scan> ScanRequest::scans() const {
    std::vector<KeyRange> ranges;
    if (mode == Mode::Prefix) {
        ranges.push_back(KeyRange::ofPrefix(key));
    } else if (mode == Mode::Range) {
        ranges.push_back(KeyRange::between(key, stopKey, reversed));
    } else {
        for (const Bytes& row : mode == Mode::Row ? std::set{key} : std::set(keys.begin(), keys.end())) {
            validateRowKey(row);
            ranges.push_back(KeyRange::ofRow(row));
        }
        if (reversed) std::ranges::reverse(ranges);
    }

    Filter parsed = Filter::parse(filter);
    // What these scans return is edited, copied and exported, so it must be what is stored.
    if (parsed) parsed = Filter(parsed.root().withStoredValues());
    const KeyRange bounds = KeyRange::between(goToKey, {}, reversed).within(rowsWorthReading(parsed));
    std::vector<Scan> scans;
    for (const KeyRange& range : ranges) {
        scans.push_back({range.within(bounds), columns, times, maxVersions, reversed, false, parsed});
        validate(scans.back());
    }
    return scans;
}

} // namespace rowscope
