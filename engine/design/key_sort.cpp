#include "engine/design/key_sort.h"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

// This runs at every keystroke, on up to a million keys, and comparing them would take most of that time. Keys use few
// of the values that each of their bytes could have, so a stretch of them packs into 32 bits in the same order. Those
// are sorted by radix, and only keys that tie are looked at again.
namespace rowscope {
namespace {

constexpr std::size_t fewKeys = 48;
constexpr std::size_t window = 32; // the most bytes of each key that one round looks at
constexpr std::size_t symbols = 257; // the end of a key, and then each byte

// Keys that agree up to `depth`.
struct Group {
    std::size_t begin = 0;
    std::size_t end = 0;
    std::size_t depth = 0;
};

std::size_t symbolAt(BytesView key, std::size_t position) {
    return position < key.size() ? static_cast<unsigned char>(key[position]) + 1 : 0;
}

class Packing {
public:
    Packing(std::span<const std::uint32_t> records, const PackedBytes& keys, std::size_t depth) {
        std::array<std::array<std::uint8_t, symbols>, window> isUsed{};
        std::size_t longest = 0;
        std::size_t shortest = std::numeric_limits<std::size_t>::max();
        for (const std::uint32_t record : records) {
            const BytesView key = keys[record];
            longest = std::max(longest, key.size());
            shortest = std::min(shortest, key.size());
            const std::size_t end = std::min(key.size(), depth + window);
            for (std::size_t at = depth; at < end; ++at)
                isUsed[at - depth][static_cast<unsigned char>(key[at]) + 1] = 1;
        }
        for (m_end = depth; m_end < std::min(longest, depth + window); ++m_end) {
            isUsed[m_end - depth][0] = m_end >= shortest;
            if (!addDigit(isUsed[m_end - depth])) break;
        }
        m_isWhole = m_end >= longest;
    }

    std::uint32_t codeOf(BytesView key) const {
        std::uint32_t code = 0;
        for (const Digit& digit : m_digits) code = (code * digit.base) + digit.ofSymbol[symbolAt(key, digit.position)];
        return code;
    }

    int bits() const { return std::bit_width(m_codes - 1); }
    std::size_t end() const { return m_end; }
    bool isWhole() const { return m_isWhole; } // equal codes are equal keys

private:
    struct Digit {
        std::size_t position = 0;
        std::uint32_t base = 0;
        std::array<std::uint16_t, symbols> ofSymbol{};
    };

    bool addDigit(const std::array<std::uint8_t, symbols>& isUsed) {
        Digit digit{m_end};
        for (std::size_t symbol = 0; symbol < symbols; ++symbol) {
            digit.ofSymbol[symbol] = digit.base;
            digit.base += isUsed[symbol];
        }
        if (m_codes * digit.base > std::numeric_limits<std::uint32_t>::max()) return false;
        m_codes *= digit.base;
        if (digit.base > 1) m_digits.push_back(digit);
        return true;
    }

    std::vector<Digit> m_digits;
    std::uint64_t m_codes = 1;
    std::size_t m_end = 0;
    bool m_isWhole = false;
};

class Sorter {
public:
    Sorter(std::span<std::uint32_t> records, const PackedBytes& keys)
        : m_records(records), m_keys(keys), m_startsRun(records.size()) {}

    std::vector<std::uint32_t> sort(const KeyRanks& ranks, const StopToken& stop) {
        if (!ranks.ofRecord.empty()) {
            sortByCode({0, m_records.size()}, std::bit_width(ranks.count - 1), ranks.isWhole,
                       [&ranks](std::uint32_t record) { return ranks.ofRecord[record]; });
        } else if (!m_records.empty()) {
            m_groups.push_back({0, m_records.size()});
        }
        while (!m_groups.empty()) {
            throwIfStopped(stop);
            const Group group = m_groups.back();
            m_groups.pop_back();
            group.end - group.begin <= fewKeys ? sortByComparing(group) : sortByPacking(group);
        }
        std::vector<std::uint32_t> starts;
        starts.reserve(m_records.size() + 1);
        for (std::uint32_t at = 0; at < m_records.size(); ++at) {
            if (m_startsRun[at]) starts.push_back(at);
        }
        return starts;
    }

private:
    void sortByComparing(const Group& group) {
        std::array<std::pair<BytesView, std::uint32_t>, fewKeys> rests;
        const std::size_t count = group.end - group.begin;
        for (std::size_t i = 0; i < count; ++i) {
            const BytesView key = m_keys[m_records[group.begin + i]];
            rests[i] = {key.substr(std::min(group.depth, key.size())), m_records[group.begin + i]};
        }
        std::sort(rests.begin(), rests.begin() + count);
        for (std::size_t i = 0; i < count; ++i) {
            m_records[group.begin + i] = rests[i].second;
            m_startsRun[group.begin + i] = i == 0 || rests[i].first != rests[i - 1].first;
        }
    }

    void sortByPacking(const Group& group) {
        const Packing packing(m_records.subspan(group.begin, group.end - group.begin), m_keys, group.depth);
        sortByCode({group.begin, group.end, packing.end()}, packing.bits(), packing.isWhole(),
                   [&](std::uint32_t record) { return packing.codeOf(m_keys[record]); });
    }

    // Here the group's depth is that to which keys with one code agree.
    template <typename CodeOf>
    void sortByCode(const Group& group, int bits, bool isWhole, CodeOf codeOf) {
        const std::span records = m_records.subspan(group.begin, group.end - group.begin);
        m_entries.resize(records.size());
        for (std::size_t i = 0; i < records.size(); ++i)
            m_entries[i] = std::uint64_t{codeOf(records[i])} << 32 | records[i];
        sortEntries(bits);

        for (std::size_t first = 0, i = 0; i < records.size(); ++i) {
            records[i] = static_cast<std::uint32_t>(m_entries[i]);
            if (i + 1 < records.size() && m_entries[i] >> 32 == m_entries[i + 1] >> 32) continue;
            m_startsRun[group.begin + first] = true;
            if (i > first && !isWhole) m_groups.push_back({group.begin + first, group.begin + i + 1, group.depth});
            first = i + 1;
        }
    }

    // Many entries outgrow the processor's cache, so they take wider digits and fewer passes.
    void sortEntries(int bits) {
        const int widest = m_entries.size() > 200'000 ? 12 : 8;
        const int passes = (bits + widest - 1) / widest;
        const int width = passes == 0 ? 0 : (bits + passes - 1) / passes;
        const std::uint64_t mask = (std::uint64_t{1} << width) - 1;
        m_spare.resize(m_entries.size());
        for (int shift = 32; shift < 32 + bits; shift += width) {
            std::vector<std::uint32_t> next(mask + 1);
            for (const std::uint64_t entry : m_entries) ++next[(entry >> shift) & mask];
            std::uint32_t total = 0;
            for (std::uint32_t& count : next) total += std::exchange(count, total);
            for (const std::uint64_t entry : m_entries) m_spare[next[(entry >> shift) & mask]++] = entry;
            m_entries.swap(m_spare);
        }
    }

    std::span<std::uint32_t> m_records;
    const PackedBytes& m_keys;
    std::vector<std::uint8_t> m_startsRun;
    std::vector<Group> m_groups;
    std::vector<std::uint64_t> m_entries; // a code above a record
    std::vector<std::uint64_t> m_spare;
};

} // namespace

std::vector<std::uint32_t> sortByKey(std::span<std::uint32_t> records, const PackedBytes& keys, const StopToken& stop,
                                     const KeyRanks& ranks) {
    return Sorter(records, keys).sort(ranks, stop);
}

} // namespace rowscope
