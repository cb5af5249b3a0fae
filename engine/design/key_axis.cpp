#include "engine/design/key_axis.h"

#include "engine/design/split_plan.h"

#include <algorithm>
#include <cmath>

namespace rowscope {
namespace {

// After the shared prefix. A double holds this many exactly, and no screen tells more apart.
constexpr std::size_t significantBytes = 6;
constexpr std::uint64_t numberLimit = std::uint64_t{1} << (8 * significantBytes);
constexpr std::uint64_t firstByteUnit = numberLimit / 256;
constexpr std::size_t fewestBins = 6;
constexpr std::size_t mostBins = 256;
constexpr std::size_t binsInSampleOrder = 96;

} // namespace

KeyAxis::KeyAxis(Scale scale, std::shared_ptr<const SampleKeys> keys, const std::vector<Bytes>& splitKeys)
    : m_scale(scale), m_keys(std::move(keys)) {
    if (rowCount() < 2) m_scale = Scale::ByteValue;
    if (m_scale == Scale::ByteValue)
        spanBytes(splitKeys);
    else
        spanRows();
}

void KeyAxis::spanBytes(const std::vector<Bytes>& splitKeys) {
    std::vector<BytesView> ends;
    if (rowCount() > 0) ends = {m_keys->rowKey(0), m_keys->rowKey(rowCount() - 1)};
    if (!splitKeys.empty()) ends.insert(ends.end(), {splitKeys.front(), splitKeys.back()});
    std::ranges::sort(ends);
    std::uint64_t high = numberLimit - 1;
    if (!ends.empty() && ends.front() != ends.back()) {
        m_prefix.assign(ends.front().begin(), std::ranges::mismatch(ends.front(), ends.back()).in1);
        // Without a sample to mark the ends, there is room for a region beyond each outer key.
        const std::uint64_t span = numberOf(ends.back()) - numberOf(ends.front());
        const std::uint64_t room = rowCount() > 0 ? 0 : span / (splitKeys.size() - 1);
        m_low = numberOf(ends.front()) - std::min(room, numberOf(ends.front()));
        high = std::min(numberOf(ends.back()) + room, high);
    }

    // A bin is one value of a byte where that gives a fair number of them.
    std::uint64_t unit = firstByteUnit;
    const auto binCount = [&] { return (high / unit) - (m_low / unit) + 1; };
    while (unit > 1 && binCount() < fewestBins) unit /= 256;
    while (binCount() > mostBins) unit *= 2;
    m_bins.resize(binCount());
    m_low -= m_low % unit;
    m_width = m_bins.size() * unit;
    std::size_t endRow = rowCount();
    for (std::size_t i = m_bins.size(); i-- > 0;) {
        m_bins[i].start = keyOf(m_low + (i * unit));
        const std::size_t row = i == 0 || endRow == 0 ? 0 : m_keys->rowsBefore(m_bins[i].start);
        m_bins[i].count = endRow - row;
        endRow = row;
    }
}

void KeyAxis::spanRows() {
    m_bins.resize(std::min(binsInSampleOrder, rowCount()));
    const auto rowOf = [this](std::size_t bin) { return bin * rowCount() / m_bins.size(); };
    for (std::size_t i = 0; i < m_bins.size(); ++i)
        m_bins[i] = {Bytes(m_keys->rowKey(rowOf(i))), m_keys->rowStarts[rowOf(i + 1)] - m_keys->rowStarts[rowOf(i)]};
}

double KeyAxis::positionOf(BytesView key) const {
    if (m_scale == Scale::SampleOrder)
        return static_cast<double>(m_keys->rowsBefore(key)) / static_cast<double>(rowCount());
    if (!key.starts_with(m_prefix)) return key < m_prefix ? 0 : 1;
    const double distance = static_cast<double>(numberOf(key)) - static_cast<double>(m_low);
    return std::clamp(distance / static_cast<double>(m_width), 0.0, 1.0);
}

Bytes KeyAxis::keyAt(double position, double tolerance) const {
    position = std::clamp(position, 0.0, 1.0);
    if (m_scale == Scale::SampleOrder) {
        const std::size_t row = std::llround(position * static_cast<double>(rowCount()));
        return Bytes(splitKeyBefore(*m_keys, std::clamp<std::size_t>(row, 1, rowCount() - 1)));
    }
    const auto width = static_cast<double>(m_width);
    const std::uint64_t exact = std::min<std::uint64_t>(m_low + std::llround(position * width), numberLimit - 1);
    for (std::uint64_t unit = firstByteUnit; unit > 1; unit /= 256) {
        const std::uint64_t round = std::min((exact + (unit / 2)) / unit * unit, numberLimit - unit);
        if (static_cast<double>(std::max(round, exact) - std::min(round, exact)) <= tolerance * width)
            return keyOf(round);
    }
    return keyOf(exact);
}

std::uint64_t KeyAxis::numberOf(BytesView key) const {
    Bytes digits(key.substr(m_prefix.size(), significantBytes));
    digits.resize(significantBytes);
    return fromBigEndian<std::uint64_t>(Bytes(8 - significantBytes, '\0') + digits);
}

Bytes KeyAxis::keyOf(std::uint64_t number) const {
    Bytes digits = toBigEndian(number).substr(8 - significantBytes);
    while (digits.size() > 1 && digits.back() == '\0') digits.pop_back();
    return m_prefix + digits;
}

} // namespace rowscope
