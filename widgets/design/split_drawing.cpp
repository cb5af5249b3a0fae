#include "widgets/design/split_drawing.h"

#include "engine/model/byte_text.h"
#include "widgets/design/region_table.h"
#include "widgets/text.h"
#include "widgets/theme.h"

#include <QPainter>

namespace rowscope {
namespace {

constexpr int handleRadius = 5;
constexpr int overhang = 22;

enum class Look { Filled, Empty, Unreachable };

int lineHeight() {
    return QFontMetrics(smallFont()).height() + 4;
}

QFont keyFont() {
    QFont font = fixedFont();
    font.setPointSizeF(smallFont().pointSizeF());
    return font;
}

QColor barColor() {
    QColor color = colors().accent;
    color.setAlpha(120);
    return color;
}

// Of regions that share a pixel, the gravest shows.
Look lookOf(const SplitReview& review, std::size_t first, std::size_t end) {
    Look look = Look::Filled;
    for (std::size_t i = first; i < end; ++i) {
        if (!review.regions[i].isReachable) return Look::Unreachable;
        if (review.rows > 0 && review.regions[i].rows == 0) look = Look::Empty;
    }
    return look;
}

// Leaves the pen in the colour for text on it.
void paintRegion(QPainter& painter, const QRectF& area, Look look) {
    if (look == Look::Filled) {
        painter.fillRect(area, colors().primary);
        painter.setPen(Qt::white);
        return;
    }
    const QColor color = look == Look::Empty ? colors().muted : colors().danger;
    painter.setPen(QPen(color, 1, look == Look::Empty ? Qt::SolidLine : Qt::DashLine));
    painter.setBrush(look == Look::Empty ? colors().window : colors().dangerTint);
    painter.drawRect(area.adjusted(0.5, 0.5, -0.5, -0.5));
    painter.setPen(color);
}

QString wordFor(const SplitReview& review, std::size_t region, Look look) {
    if (look == Look::Empty) return SplitDrawing::tr("empty");
    if (look == Look::Unreachable) return SplitDrawing::tr("unreachable");
    return review.rows == 0 ? countText(region + 1) : shareText(review, region);
}

} // namespace

SplitDrawing::SplitDrawing(QSize size, const KeyAxis& axis) : m_axis(axis), m_size(size), m_line(lineHeight()) {
    const int left = QFontMetrics(smallFont()).horizontalAdvance("1,000,000") + 8;
    const int top = m_line + (2 * handleRadius) + 8;
    m_plot.setCoords(left, top, std::max(left + 1, size.width() - overhang - 1), size.height() - (3 * m_line) - 20);
    m_strip = QRect(left - overhang, m_plot.bottom() + m_line + 4, m_plot.width() + (2 * overhang), m_line + 8);
}

int SplitDrawing::leastHeight() {
    return (7 * lineHeight()) + 40;
}

double SplitDrawing::xOf(BytesView key) const {
    return m_plot.left() + (m_axis.positionOf(key) * m_plot.width());
}

QPointF SplitDrawing::handleOf(BytesView key) const {
    return {std::floor(xOf(key)) + 0.5, m_line + handleRadius + 1.0};
}

std::size_t SplitDrawing::regionAt(const SplitReview& review, double x) const {
    const auto isPassed = [&](const Bytes& key) { return xOf(key) <= x; };
    return std::ranges::partition_point(review.splitKeys, isPassed) - review.splitKeys.begin();
}

void SplitDrawing::paint(QPainter& painter, const SplitReview& review, BytesView selected, bool hasFocus) const {
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(smallFont());
    if (review.rows == 0) paintReach(painter, *review.space);
    paintBars(painter, review.rows > 0);
    paintStrip(painter, review);
    paintLegend(painter, review.rows > 0);
    painter.setFont(keyFont());
    paintPoints(painter, review, selected);
    paintTicks(painter, review.rows > 0);
    if (!hasFocus || !selected.empty()) return;
    painter.setPen(QPen(colors().accent, 1, Qt::DotLine));
    painter.setBrush(Qt::NoBrush);
    painter.drawRect(QRectF(0.5, 0.5, m_size.width() - 1, m_size.height() - 1));
}

void SplitDrawing::paintReach(QPainter& painter, const KeySpace& space) const {
    const std::vector<KeyAxis::Bin>& bins = m_axis.bins();
    const auto leftOf = [&](std::size_t bin) {
        return m_plot.left() + static_cast<int>(bin * m_plot.width() / bins.size());
    };
    for (std::size_t i = 0; i < bins.size(); ++i) {
        const Bytes end = i + 1 < bins.size() ? bins[i + 1].start : keyAfterPrefix(bins[i].start);
        if (space.reaches(bins[i].start, end))
            painter.fillRect(leftOf(i), m_plot.top(), leftOf(i + 1) - leftOf(i), m_plot.height(), colors().selection);
    }
}

void SplitDrawing::paintBars(QPainter& painter, bool hasSample) const {
    painter.fillRect(m_plot.left(), m_plot.bottom() + 1, m_plot.width(), 1, colors().border);
    if (!hasSample) return;
    const std::vector<KeyAxis::Bin>& bins = m_axis.bins();
    const std::uint64_t tallest = std::ranges::max_element(bins, {}, &KeyAxis::Bin::count)->count;
    painter.fillRect(m_plot.left(), m_plot.top(), m_plot.width(), 1, colors().border);
    painter.setPen(colors().muted);
    const QRect scale(0, m_plot.top() - (m_line / 2), m_plot.left() - 6, m_plot.height() + m_line);
    painter.drawText(scale, Qt::AlignRight | Qt::AlignTop, countText(tallest));
    painter.drawText(scale, Qt::AlignRight | Qt::AlignVCenter,
                     m_axis.scale() == KeyAxis::Scale::ByteValue ? tr("rows") : tr("writes"));
    painter.drawText(scale, Qt::AlignRight | Qt::AlignBottom, "0");

    const double width = static_cast<double>(m_plot.width()) / static_cast<double>(bins.size());
    const double gap = std::min(width / 8, 1.5);
    for (std::size_t i = 0; i < bins.size(); ++i) {
        if (bins[i].count == 0) continue;
        const double height = std::max(2.0, 1.0 * m_plot.height() * bins[i].count / tallest);
        painter.fillRect(
            QRectF(m_plot.left() + (i * width) + gap, m_plot.bottom() + 1 - height, width - (2 * gap), height),
            barColor());
    }
}

void SplitDrawing::paintTicks(QPainter& painter, bool hasSample) const {
    const std::vector<KeyAxis::Bin>& bins = m_axis.bins();
    const bool isByValue = m_axis.scale() == KeyAxis::Scale::ByteValue;
    const double width = static_cast<double>(m_plot.width()) / static_cast<double>(bins.size());
    painter.setPen(colors().muted);
    int free = m_plot.left() - 6; // clear of the scale
    for (std::size_t i = 0; i < bins.size(); ++i) {
        if (hasSample && bins[i].count == 0) continue;
        const QString text = labelOf(bins[i].start, isByValue ? 3 : 10);
        const double x = m_plot.left() + ((i + 0.5) * width);
        const QRect area = labelArea(painter, text, x, m_plot.bottom() + 3);
        if (area.left() < free) continue;
        free = area.right() + (text.size() == 1 && hasSample ? 3 : 24);
        painter.fillRect(QRectF(std::floor(x), m_plot.bottom() + 1, 1, 3), colors().faint);
        painter.fillRect(area.adjusted(0, 2, 0, -2), colors().base); // over a point's line
        painter.drawText(area, Qt::AlignCenter, text);
    }
}

void SplitDrawing::paintStrip(QPainter& painter, const SplitReview& review) const {
    constexpr double narrowest = 4;
    double left = m_strip.left();
    for (std::size_t region = 0; region < review.regions.size();) {
        // Regions that are too narrow to see join those after them, but never a wide one.
        const auto rightOf = [&](std::size_t i) {
            return i < review.splitKeys.size() ? xOf(review.splitKeys[i]) : m_strip.right() + 1;
        };
        const std::size_t last = std::max(regionAt(review, left + narrowest), region + 1) - 1;
        const double right = std::floor(rightOf(last));
        const Look look = lookOf(review, region, last + 1);
        const QRectF area(left + 1, m_strip.top(), right - left - 1, m_strip.height());
        if (area.width() > 0) paintRegion(painter, area, look);
        QString word = wordFor(review, region, look);
        const auto fits = [&] { return painter.fontMetrics().horizontalAdvance(word) + 4 < area.width(); };
        if (look == Look::Unreachable && !fits()) word = "×";
        if (fits()) painter.drawText(area, Qt::AlignCenter, word);
        left = right;
        region = last + 1;
    }
}

void SplitDrawing::paintPoints(QPainter& painter, const SplitReview& review, BytesView selected) const {
    const QString selectedText = labelOf(selected, 24);
    const QRect selectedArea = selected.empty() ? QRect() : labelArea(painter, selectedText, xOf(selected), 0);
    // Where points are this many, their lines would hide the histogram.
    const bool isCrowded = review.splitKeys.size() * 4 * handleRadius > static_cast<std::size_t>(m_plot.width());
    int free = 0;
    for (std::size_t i = 0; i < review.splitKeys.size();) {
        const Bytes& key = review.splitKeys[i];
        paintPoint(painter, key, isCrowded ? colors().faint : colors().text, colors().base);
        const QString text = labelOf(key, m_axis.scale() == KeyAxis::Scale::ByteValue ? 2 : 8);
        const QRect area = labelArea(painter, text, xOf(key), 0);
        if (area.left() >= free && !area.adjusted(-8, 0, 8, 0).intersects(selectedArea)) {
            painter.setPen(colors().muted);
            painter.drawText(area, Qt::AlignCenter, text);
            free = area.right() + 10;
        }
        i = regionAt(review, xOf(key) + (isCrowded ? 3 * handleRadius : 1));
    }
    if (selected.empty()) return;
    paintPoint(painter, selected, colors().accent, colors().accent);
    painter.drawText(selectedArea, Qt::AlignCenter, selectedText);
}

void SplitDrawing::paintPoint(QPainter& painter, BytesView key, const QColor& pen, const QColor& fill) const {
    const QPointF handle = handleOf(key);
    painter.setPen(pen);
    painter.setBrush(fill);
    painter.drawLine(handle, QPointF(handle.x(), m_strip.top()));
    painter.drawEllipse(handle, handleRadius, handleRadius);
}

void SplitDrawing::paintLegend(QPainter& painter, bool hasSample) const {
    QRect rest(m_strip.left(), m_strip.bottom() + 6, m_strip.width(), m_line);
    const auto swatch = [&rest] { return QRectF(rest.left(), rest.center().y() - 4, 14, 10); };
    const auto name = [&](const QString& text) {
        painter.setPen(colors().muted);
        painter.drawText(rest.adjusted(19, 0, 0, 0), Qt::AlignVCenter, text);
        rest.setLeft(rest.left() + painter.fontMetrics().horizontalAdvance(text) + 35);
    };
    painter.fillRect(swatch(), hasSample ? barColor() : colors().selection);
    name(hasSample ? tr("sample") : tr("where keys can lie"));
    paintRegion(painter, swatch(), Look::Filled);
    name(hasSample ? tr("region, with its share") : tr("region, with its number"));
    if (hasSample) {
        paintRegion(painter, swatch(), Look::Empty);
        name(tr("empty in the sample"));
    }
    paintRegion(painter, swatch(), Look::Unreachable);
    name(tr("unreachable"));

    QString title = m_axis.prefix().empty() ? tr("keys by their bytes →")
                                            : tr("keys by their bytes after %1 →").arg(shortKey(m_axis.prefix()));
    if (m_axis.scale() == KeyAxis::Scale::SampleOrder) title = tr("rows of the sample in key order →");
    painter.drawText(rest, Qt::AlignVCenter | Qt::AlignRight,
                     painter.fontMetrics().elidedText(title, Qt::ElideMiddle, rest.width()));
}

QString SplitDrawing::labelOf(BytesView key, std::size_t mostBytes) const {
    const bool hasPrefix = !m_axis.prefix().empty() && key.starts_with(m_axis.prefix());
    if (hasPrefix) key.remove_prefix(m_axis.prefix().size());
    const BytesView start =
        isPrintable(key) ? leadingBytes(key, std::max<std::size_t>(mostBytes, 8)) : key.substr(0, mostBytes);
    return (hasPrefix && key.empty() ? "…" : "") + readable(start) + (start.size() < key.size() ? "…" : "");
}

QRect SplitDrawing::labelArea(const QPainter& painter, const QString& text, double x, int top) const {
    const int width = painter.fontMetrics().horizontalAdvance(text) + 2;
    return {std::max(0, std::min(static_cast<int>(x) - (width / 2) + 1, m_size.width() - width)), top, width, m_line};
}

} // namespace rowscope
