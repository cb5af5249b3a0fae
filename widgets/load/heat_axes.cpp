#include "widgets/load/heat_axes.h"

#include "widgets/text.h"
#include "widgets/theme.h"

#include <QDateTime>
#include <QPainter>

#include <cmath>

namespace rowscope {
namespace {

constexpr int legendWidth = 58;
constexpr int keyGap = 9; // between the keys and the plot, where the selection is marked
constexpr Timestamp second = 1000;
constexpr Timestamp minute = 60 * second;
constexpr Timestamp hour = 60 * minute;
constexpr Timestamp day = 24 * hour;
constexpr std::array timeSteps{2 * second, 5 * second,  10 * second, 30 * second, minute,   2 * minute,
                               5 * minute, 10 * minute, 30 * minute, hour,        3 * hour, 6 * hour,
                               12 * hour,  day,         2 * day,     7 * day,     14 * day};

QFont keyFont() {
    QFont font = fixedFont();
    font.setPointSizeF(smallFont().pointSizeF());
    return font;
}

// From "2026-03-14 22:00:03 UTC", as much as tells one tick from the next.
QString tickText(const QString& time, Timestamp step) {
    if (step >= day || (step >= hour && time.mid(11, 5) == "00:00")) return time.mid(5, 5);
    return time.mid(11, step < minute ? 8 : 5);
}

} // namespace

void HeatAxes::setLooks(std::function<QString(BytesView)> keyText, TimeStyle style) {
    m_keyText = std::move(keyText);
    m_style = style;
}

void HeatAxes::layOut(HeatView& view, QSize size) {
    const QFontMetrics metrics(keyFont());
    const HeatPicture& picture = *view.picture;
    view.plot = QRect(0, 1, 1, std::max(size.height() - (2 * QFontMetrics(smallFont()).height()) - 6, 1));
    m_keyLabels.clear();
    int widest = 0;
    for (double y = view.plot.top() - 0.5; y < view.plot.bottom();) {
        const auto edge = std::ranges::lower_bound(picture.edges, view.placeAt(y));
        const std::size_t band = edge - picture.edges.begin();
        if (band >= picture.keys.size() || view.yOf(*edge) + metrics.height() > view.plot.bottom() + 4) break;
        const QString text =
            metrics.elidedText(keyText(picture.keys[band], tr("(start)")), Qt::ElideMiddle, size.width() / 5);
        widest = std::max(widest, metrics.horizontalAdvance(text));
        m_keyLabels.emplace_back(qRound(view.yOf(*edge)), text);
        y = view.yOf(*edge) + (1.5 * metrics.height());
    }
    // In steps, so that the plot seldom moves.
    view.plot.setLeft(((std::max(widest, 48) + 15) / 16 * 16) + keyGap);
    view.plot.setRight(std::max(size.width() - legendWidth, view.plot.left()));
}

void HeatAxes::paint(QPainter& painter, const HeatView& view) const {
    painter.setPen(colors().muted);
    paintKeys(painter, view);
    painter.setFont(smallFont());
    paintTimes(painter, view);
    paintLegend(painter, view);
}

void HeatAxes::paintGap(QPainter& painter, const QRect& area) {
    painter.fillRect(area, colors().window);
    painter.fillRect(area, QBrush(colors().faint, Qt::BDiagPattern));
}

void HeatAxes::paintKeys(QPainter& painter, const HeatView& view) const {
    painter.setFont(keyFont());
    const int left = view.plot.left();
    for (const auto& [y, text] : m_keyLabels) {
        painter.drawLine(left - keyGap + 2, y, left - 1, y);
        painter.drawText(QRect(0, y - 2, left - keyGap, 100), Qt::AlignRight | Qt::TextSingleLine, text);
    }
}

void HeatAxes::paintTimes(QPainter& painter, const HeatView& view) const {
    const QFontMetrics metrics = painter.fontMetrics();
    const bool isRaw = m_style == TimeStyle::Raw;
    const Timestamp room = view.timeAt(view.plot.left() + (metrics.height() * (isRaw ? 9 : 6))) - view.times.from;
    const Timestamp step = *std::lower_bound(timeSteps.begin(), timeSteps.end() - 1, room);
    const auto offsetAt = [&](Timestamp time) {
        return m_style == TimeStyle::Local ? QDateTime::fromMSecsSinceEpoch(time).offsetFromUtc() * second : 0;
    };
    const int y = view.plot.bottom() + 1;
    for (Timestamp round = (view.times.from + offsetAt(view.times.from)) / step * step;; round += step) {
        const Timestamp time = round - offsetAt(round - offsetAt(round));
        if (time > view.times.to) break;
        if (time < view.times.from) continue;
        const int x = qRound(view.xOf(time));
        painter.drawLine(x, y, x, y + 2);
        painter.drawText(QRect(x - 100, y + 3, 200, 100), Qt::AlignHCenter,
                         isRaw ? timeText(time) : tickText(timeText(time), step));
    }
    painter.drawText(view.plot.left(), y + 4 + metrics.height() + metrics.ascent(),
                     isRaw ? tr("Milliseconds since 1970, UTC") : tr("Until %1").arg(timeText(view.times.to)));
}

void HeatAxes::paintLegend(QPainter& painter, const HeatView& view) {
    const QFontMetrics metrics = painter.fontMetrics();
    const HeatScale scale = view.scale();
    const LoadMetric metric = view.picture->metric;
    const QRect ramp(view.plot.right() + 6, view.plot.top(), 8, view.plot.height());
    for (int y = 0; y < ramp.height(); ++y) {
        painter.fillRect(ramp.left(), ramp.bottom() - y, ramp.width(), 1,
                         HeatScale::colorAt(static_cast<double>(y) / ramp.height()));
    }
    const auto mark = [&](int top, double amount) {
        painter.drawText(ramp.right() + 4, top + metrics.ascent(), shortAmountText(metric, amount));
    };
    const int lowest = ramp.bottom() + 2 - metrics.height();
    mark(lowest, 0);
    int free = ramp.top() - 2;
    for (const double amount : scale.roundAmounts()) {
        const int middle = ramp.bottom() - qRound(scale.positionOf(amount) * ramp.height());
        const int top = std::max(middle - (metrics.height() / 2), ramp.top() - 2);
        if (top < free || top + metrics.height() > lowest) continue;
        mark(top, amount);
        free = top + metrics.height() + 2;
    }

    const QString colour = tr("Colour: %1 of a region, log scale").arg(metricName(metric).toLower());
    const QString gap = tr("not sampled");
    const int top = view.plot.bottom() + 5 + metrics.height();
    int x = view.plot.right() + legendWidth - 2 - metrics.horizontalAdvance(gap);
    painter.drawText(x, top + metrics.ascent(), gap);
    const QRect swatch(x - 22, top + 2, 18, metrics.height() - 4);
    paintGap(painter, swatch);
    painter.drawRect(swatch.adjusted(0, 0, -1, -1));
    x = swatch.left() - 12 - metrics.horizontalAdvance(colour);
    if (x > view.plot.left() + (13 * metrics.height())) painter.drawText(x, top + metrics.ascent(), colour);
}

QString HeatAxes::timeText(Timestamp time) const {
    return m_style == TimeStyle::Raw ? QString::number(time)
                                     : toQt(formatTime(time / second, m_style, TimeUnit::Seconds));
}

QString HeatAxes::timesText(TimeRange times) const {
    const QString from = timeText(times.from);
    const QString to = timeText(times.to);
    const bool isOneDay = m_style != TimeStyle::Raw && from.left(10) == to.left(10);
    return tr("%1 to %2").arg(from.left(19), isOneDay ? to.mid(11) : to).replace(QChar::Space, QChar::Nbsp);
}

QString HeatAxes::tipAt(const HeatView& view, QPoint point) const {
    const std::optional<HeatView::Spot> spot = view.spotAt(point);
    if (!spot) return tr("Not sampled at %1").arg(timeText(view.timeAt(point.x())));
    const HeatPicture::Moment& moment = *spot->moment;
    const HeatPicture::Patch& patch = *spot->patch;
    const LoadMetric metric = view.picture->metric;
    const double amount = static_cast<double>(patch.amount) * std::max(patch.regions, 1U);
    const KeyRange rows = view.rowsOf(*spot);
    QStringList lines{amountText(metric, amount), timesText(moment.times),
                      keyText(rows.start, tr("(start)")) + " → " + keyText(rows.end, tr("(end)"))};
    QStringList facts;
    if (patch.regions == 0) facts << tr("No region held these keys");
    if (patch.regions > 1) {
        facts << tr("%1 regions pooled, %2 each on average")
                     .arg(countText(patch.regions), amountText(metric, patch.amount));
    }
    if (patch.server != 0) facts << toQt(view.picture->servers[patch.server]);
    if (moment.total > 0) facts << tr("%1% of this table").arg(qRound(100 * amount / moment.total));
    if (!facts.isEmpty()) lines << facts.join(" · ");
    if (const Timestamp share = 100 * moment.sampled / (moment.times.to - moment.times.from); share < 99)
        lines << tr("Sampled for %1% of that time").arg(std::max<Timestamp>(share, 1));
    return lines.join('\n');
}

} // namespace rowscope
