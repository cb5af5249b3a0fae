#include "engine/model/scan_request.h"

#include "engine/model/mutation.h"

#include <algorithm>

namespace rowscope {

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

    std::vector<Scan> scans;
    for (const KeyRange& range : ranges) {
        scans.push_back(
            {range.within(KeyRange::between(goToKey, {}, reversed)), columns, times, maxVersions, reversed});
        validate(scans.back());
    }
    return scans;
}

} // namespace rowscope
