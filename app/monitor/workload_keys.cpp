#include "app/monitor/workload_keys.h"

#include "engine/design/sample_keys.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <random>

namespace rowscope {
namespace {

constexpr std::size_t zipfRows = 1000;
constexpr std::uint64_t recentWrites = 100; // which the reads of rising keys go back over

Bytes bytesFromTo(int first, int last) {
    Bytes bytes(last - first + 1, '\0');
    std::ranges::generate(bytes, [&first] { return static_cast<char>(first++); });
    return bytes;
}

const Bytes allBytes = bytesFromTo(0, 255);

// The first of the usual alphabets that spells every split key.
Bytes digitsOf(const std::vector<RegionInfo>& regions) {
    Bytes hex = "0123456789abcdef";
    if (regions.size() < 2) return hex;
    for (const Bytes& digits :
         {bytesFromTo('0', '9'), hex, upperCase(hex), bytesFromTo('a', 'z'), bytesFromTo(' ', '~')}) {
        const auto isSpelled = [&digits](const RegionInfo& region) {
            return region.startKey.find_first_not_of(digits) == Bytes::npos;
        };
        if (std::ranges::all_of(regions, isSpelled)) return digits;
    }
    return allBytes;
}

// The key that lies `share` of the way through the range, reading keys as fractions with these digits. None if the
// digits spell too few keys there.
std::optional<Bytes> keyThrough(const KeyRange& rows, double share, BytesView digits) {
    constexpr std::uint64_t enoughKeys = std::uint64_t{1} << 28;
    const auto digitOf = [digits](BytesView key, std::size_t at) { return at < key.size() ? digits.find(key[at]) : 0; };
    std::uint64_t width = rows.end.empty() ? 1 : 0;
    std::size_t length = 0;
    for (; width < enoughKeys; ++length) {
        if (length == maxRowKeyBytes || (width == 0 && length >= rows.end.size())) return std::nullopt;
        width = (width * digits.size()) + digitOf(rows.end, length) - digitOf(rows.start, length);
    }
    // At least 1, since the start may have more digits than these.
    std::uint64_t carry = 1 + static_cast<std::uint64_t>(share * static_cast<double>(width - 2));
    Bytes key(length, '\0');
    for (std::size_t at = length; at-- > 0; carry /= digits.size()) {
        carry += digitOf(rows.start, at);
        key[at] = digits[carry % digits.size()];
    }
    return key;
}

// Makes up keys inside a table's regions.
class RegionKeys {
public:
    explicit RegionKeys(const std::vector<RegionInfo>& regions) : m_digits(digitsOf(regions)) {
        m_ranges.reserve(regions.size());
        for (const RegionInfo& region : regions) {
            // No rowkey is empty, so none comes before this one.
            if (region.endKey != keyAfter({})) m_ranges.push_back({region.startKey, region.endKey});
        }
    }

    std::size_t size() const { return m_ranges.size(); }

    Bytes at(std::size_t region, double share) const {
        const KeyRange& rows = m_ranges[region];
        std::optional<Bytes> key = keyThrough(rows, share, m_digits);
        if (!key) key = keyThrough(rows, share, allBytes);
        return key.value_or(rows.start.empty() ? keyAfter({}) : rows.start);
    }

    // One with room for many rows, and if possible not the last, where rising keys go.
    std::size_t hotRegion(std::mt19937_64& random) const {
        const std::size_t choices = std::max<std::size_t>(size() - 1, 1);
        const std::size_t first = random() % choices;
        for (std::size_t i = 0; i < choices; ++i) {
            const std::size_t region = (first + i) % choices;
            if (at(region, 0) != at(region, 1)) return region;
        }
        return size() - 1;
    }

private:
    Bytes m_digits;
    std::vector<KeyRange> m_ranges;
};

// Writes take key(0), key(1) and so on, and reads one of the latest.
NextRow inOrder(std::function<Bytes(std::uint64_t)> key, std::mt19937_64 random, bool hasWrites) {
    return [key = std::move(key), random, hasWrites, next = std::uint64_t{0}](bool isWrite) mutable {
        if (isWrite || !hasWrites) return key(next++);
        return key(next == 0 ? 0 : next - 1 - (random() % std::min(next, recentWrites)));
    };
}

std::function<Bytes(std::uint64_t)> keysAfter(Bytes stem) {
    constexpr std::string_view mark = "-seq";
    constexpr std::size_t width = 12;
    // Goes on from an earlier run, or each would make the keys longer.
    std::uint64_t first = 1;
    if (stem.size() >= mark.size() + width) {
        const std::size_t cut = stem.size() - mark.size() - width;
        const BytesView number = BytesView(stem).substr(cut + mark.size());
        if (BytesView(stem).substr(cut).starts_with(mark) && number.starts_with('0')) {
            if (const auto last = parseNumber<std::uint64_t>(number)) {
                first = *last + 1;
                stem.resize(cut);
            }
        }
    }
    return [stem = stem.append(mark), first](std::uint64_t i) { return stem + fmt::format("{:012}", first + i); };
}

std::function<Bytes(std::uint64_t)> keysOfSample(const std::shared_ptr<const SampleKeys>& sample) {
    if (!sample || sample->records.empty()) refuse("The design's sample gives no rowkeys to replay.");
    std::vector<std::uint32_t> arrivals = sample->records;
    std::ranges::sort(arrivals);
    return [sample, arrivals = std::move(arrivals)](std::uint64_t i) {
        return Bytes(sample->keys[arrivals[i % arrivals.size()]]);
    };
}

// Reads and writes each take the regions in turn, so the shares are equal and not just likely to be.
NextRow uniformRows(RegionKeys keys, std::mt19937_64 random) {
    std::vector<std::size_t> order(keys.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::shuffle(order, random);
    return [keys = std::move(keys), order = std::move(order), random,
            turns = std::array<std::size_t, 2>{}](bool isWrite) mutable {
        return keys.at(order[turns[isWrite ? 1 : 0]++ % order.size()], std::uniform_real_distribution()(random));
    };
}

// The k-th row is asked for as often as 1/k. Steps of the golden ratio scatter the busy ones evenly, so a split
// anywhere near the middle of the rows halves their load.
NextRow zipfianRows(const RegionKeys& keys, std::mt19937_64 random) {
    const std::size_t region = keys.hotRegion(random);
    std::vector<Bytes> rows(zipfRows);
    std::vector<double> weights(zipfRows);
    for (std::size_t rank = 0; rank < zipfRows; ++rank) {
        const double place = std::fmod(0.5 + (static_cast<double>(rank) * std::numbers::phi), 1);
        rows[rank] = keys.at(region, 0.25 + (place / 2));
        weights[rank] = 1 / static_cast<double>(rank + 1);
    }
    return [rows = std::move(rows), ranks = std::discrete_distribution<std::size_t>(weights.begin(), weights.end()),
            random](bool) mutable { return rows[ranks(random)]; };
}

} // namespace

NextRow rowsOfWorkload(const Workload& workload, const std::vector<RegionInfo>& regions, const Bytes& lastRow) {
    std::mt19937_64 random(workload.seed);
    const bool hasWrites = workload.readShare < 1;
    switch (workload.pattern) {
    case Workload::Pattern::Sequential:
        return inOrder(keysAfter(std::max(lastRow, regions.back().startKey)), random, hasWrites);
    case Workload::Pattern::Replay: return inOrder(keysOfSample(workload.replayed), random, hasWrites);
    case Workload::Pattern::Uniform: return uniformRows(RegionKeys(regions), random);
    case Workload::Pattern::Zipf: return zipfianRows(RegionKeys(regions), random);
    case Workload::Pattern::HotRow: break;
    }
    const RegionKeys keys(regions);
    return [row = keys.at(keys.hotRegion(random), 0.5)](bool) { return row; };
}

} // namespace rowscope
