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
    if (mode == Mode::Fields) fail(ErrorKind::Internal, "A search by key fields was taken for a plain scan.");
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

    const Scan rest = scanOf(KeyRange::between(goToKey, {}, reversed));
    std::vector<Scan> scans(ranges.size(), rest);
    for (std::size_t i = 0; i < ranges.size(); ++i) scans[i].rows = ranges[i].within(rest.rows);
    return scans;
}

Scan ScanRequest::scanOf(const KeyRange& rows) const {
    Filter parsed = Filter::parse(filter);
    // What these scans return is edited, copied and exported, so it must be what is stored.
    if (parsed) parsed = Filter(parsed.root().withStoredValues());
    Scan scan{rows.within(rowsWorthReading(parsed)), columns, times, maxVersions, reversed, false, parsed};
    validate(scan);
    return scan;
}

} // namespace rowscope
