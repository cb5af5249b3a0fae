#include "widgets/load/heat_view.h"

#include <bit>
#include <cmath>
#include <span>

namespace rowscope {
namespace {

using Moment = HeatPicture::Moment;
using Patch = HeatPicture::Patch;
using Pixels = std::pair<int, int>; // from the first, and up to the second

constexpr int thinnestPatch = 3;

std::size_t endBandOf(const HeatPicture& picture, const Moment& moment, const Patch& patch) {
    return &patch == &moment.patches.back() ? picture.keys.size() : (&patch + 1)->band;
}

// Empty if it lies outside 0 to `size`.
Pixels pixelsOf(double from, double to, int fewest, int size) {
    if (to <= 0 || from >= size || size < fewest) return {};
    const int first = qRound(std::max(from, 0.0));
    const int end = qRound(std::min<double>(to, size));
    if (end - first >= fewest) return {first, end};
    const int widened = std::clamp((first + end - fewest + 1) / 2, 0, size - fewest);
    return {widened, widened + fewest};
}

// Lays a view out on an image of a size.
class HeatGrid {
public:
    HeatGrid(const HeatView& view, QSize size, int thinnest)
        : m_view(view), m_size(size), m_thinnest(thinnest), m_edges(view.picture->edges),
          m_perPlace(size.height() / (view.bottom - view.top)),
          m_perTime(size.width() / static_cast<double>(view.times.to - view.times.from)) {}

    Pixels across(const Moment& moment) const {
        return pixelsOf(static_cast<double>(moment.times.from - m_view.times.from) * m_perTime,
                        static_cast<double>(moment.times.to - m_view.times.from) * m_perTime, 1, m_size.width());
    }

    Pixels down(const Moment& moment, const Patch& patch) const {
        return pixelsOf((m_edges[patch.band] - m_view.top) * m_perPlace,
                        (m_edges[endBandOf(*m_view.picture, moment, patch)] - m_view.top) * m_perPlace, m_thinnest,
                        m_size.height());
    }

    void raise(std::span<float> strip, const Moment& moment) const {
        for (const Patch& patch : moment.patches) {
            const auto [first, end] = down(moment, patch);
            for (int y = first; y < end; ++y) strip[y] = std::max(strip[y], patch.amount);
        }
    }

private:
    const HeatView& m_view;
    QSize m_size;
    int m_thinnest;
    std::span<const double> m_edges;
    double m_perPlace;
    double m_perTime;
};

} // namespace

double HeatView::xOf(Timestamp time) const {
    return plot.left() +
           (plot.width() * static_cast<double>(time - times.from) / static_cast<double>(times.to - times.from));
}

Timestamp HeatView::timeAt(double x) const {
    return times.from + std::llround((x - plot.left()) / plot.width() * static_cast<double>(times.to - times.from));
}

double HeatView::yOf(double place) const {
    return plot.top() + (plot.height() * (place - top) / (bottom - top));
}

double HeatView::placeAt(double y) const {
    return std::lerp(top, bottom, (y - plot.top()) / plot.height());
}

std::size_t HeatView::bandAt(double place) const {
    const std::vector<double>& edges = picture->edges;
    return std::upper_bound(edges.begin() + 1, edges.end() - 1, place) - edges.begin() - 1;
}

std::size_t HeatView::bandHolding(BytesView key) const {
    return std::upper_bound(picture->keys.begin(), picture->keys.end(), key) - picture->keys.begin() - 1;
}

std::pair<double, double> HeatView::placesOf(const KeyRange& rows) const {
    const std::vector<Bytes>& keys = picture->keys;
    const auto end = rows.end.empty() ? keys.end() : std::ranges::lower_bound(keys, rows.end);
    return {picture->edges[bandHolding(rows.start)], picture->edges[end - keys.begin()]};
}

KeyRange HeatView::rowsOf(const Spot& spot) const {
    return rowsOf(spot.patch->band, endBandOf(*picture, *spot.moment, *spot.patch));
}

KeyRange HeatView::rowsOf(std::size_t band, std::size_t endBand) const {
    return {picture->keys[band], endBand < picture->keys.size() ? picture->keys[endBand] : Bytes()};
}

QImage HeatView::image(double pixelRatio) const {
    QImage image(plot.size() * pixelRatio, QImage::Format_ARGB32_Premultiplied);
    if (image.isNull()) return image;
    image.setDevicePixelRatio(pixelRatio);
    image.fill(Qt::transparent);
    const HeatGrid grid(*this, image.size(), qRound(thinnestPatch * pixelRatio));
    // By an amount's leading 16 bits, which are finer than the eye and save a logarithm for each pixel.
    std::vector<QRgb> shades(1U << 15);
    const auto shadeOf = [&shades, colors = scale()](float amount) {
        QRgb& shade = shades[std::bit_cast<std::uint32_t>(amount) >> 16 & 0x7FFF];
        if (shade == 0) shade = colors.colorOf(amount);
        return shade;
    };
    auto* const pixels = reinterpret_cast<QRgb*>(image.bits());
    const qsizetype width = image.width();

    // The amounts down one strip of the image, which several moments may share.
    std::vector<float> strip(image.height());
    Pixels across;
    const auto paintStrip = [&] {
        if (across.first == across.second) return;
        for (qsizetype y = 0; y < std::ssize(strip); ++y)
            std::fill_n(pixels + (y * width) + across.first, across.second - across.first, shadeOf(strip[y]));
        std::ranges::fill(strip, 0);
    };
    for (const Moment& moment : picture->moments) {
        const Pixels next = grid.across(moment);
        if (next.first == next.second) continue;
        if (next.first < across.second) grid.raise(strip, moment);
        if (next.second <= across.second) continue;
        paintStrip();
        across = {std::max(next.first, across.second), next.second};
        grid.raise(strip, moment);
    }
    paintStrip();
    return image;
}

std::optional<HeatView::Spot> HeatView::spotAt(QPoint point) const {
    const HeatGrid grid(*this, plot.size(), thinnestPatch);
    const QPoint inside = point - plot.topLeft();
    std::optional<Spot> best;
    std::pair<float, int> bestRank(-1, 0);
    for (const Moment& moment : picture->moments) {
        const auto [left, right] = grid.across(moment);
        if (inside.x() < left || inside.x() >= right) continue;
        for (const Patch& patch : moment.patches) {
            const auto [first, end] = grid.down(moment, patch);
            const std::pair rank(patch.amount, -std::abs(first + end - 1 - (2 * inside.y())));
            if (inside.y() < first || inside.y() >= end || rank <= bestRank) continue;
            bestRank = rank;
            best = {&moment, &patch, QRect(left, first, right - left, end - first).translated(plot.topLeft())};
        }
    }
    return best;
}

} // namespace rowscope
