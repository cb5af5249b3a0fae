#include "widgets/design/split_chart.h"

#include "widgets/design/region_table.h"
#include "widgets/design/split_drawing.h"
#include "widgets/text.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

#include <set>

namespace rowscope {
namespace {

constexpr int reach = 7; // pixels from a point's line within which it can be taken
constexpr int nudgePixels = 6;

} // namespace

SplitChart::SplitChart(QWidget* parent) : QWidget(parent) {
    setAccessibleName(tr("Split points"));
    setAccessibleDescription(tr("Left and Right choose a point, and move it with Shift. Enter edits its key."));
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setMinimumHeight(SplitDrawing::leastHeight());
}

void SplitChart::setReview(std::shared_ptr<const SplitReview> review, std::shared_ptr<const SampleKeys> keys) {
    m_review = std::move(review);
    m_keys = std::move(keys);
    if (!m_drag) {
        rescale();
        if (!isPoint(m_selected)) select({});
    }
    update();
}

void SplitChart::setScale(KeyAxis::Scale scale) {
    m_scale = scale;
    rescale();
}

KeyAxis::Scale SplitChart::clearerScale() const {
    constexpr std::size_t mostHandles = 200; // more pile up on any axis
    const std::vector<Bytes>& keys = m_review->splitKeys;
    if (keys.size() > mostHandles) return KeyAxis::Scale::ByteValue;
    const auto placesOn = [&](KeyAxis::Scale scale) {
        const KeyAxis axis(scale, m_keys, keys);
        std::set<long> places;
        for (const Bytes& key : keys) places.insert(std::lround(axis.positionOf(key) * mostHandles));
        return places.size();
    };
    const bool pilesUp = 2 * placesOn(KeyAxis::Scale::ByteValue) < placesOn(KeyAxis::Scale::SampleOrder);
    return pilesUp ? KeyAxis::Scale::SampleOrder : KeyAxis::Scale::ByteValue;
}

void SplitChart::rescale() {
    if (m_review) m_axis = KeyAxis(m_scale, m_keys, m_review->splitKeys);
    update();
}

void SplitChart::select(const Bytes& key) {
    if (key == m_selected) return;
    m_selected = key;
    update();
    emit selectionChanged();
}

QPoint SplitChart::handleOf(BytesView key) const {
    return SplitDrawing(size(), m_axis).handleOf(key).toPoint();
}

Bytes SplitChart::keyAt(double x) const {
    const QRect plot = SplitDrawing(size(), m_axis).plot();
    return m_axis.keyAt((x - plot.left()) / plot.width(), 2.0 / plot.width());
}

bool SplitChart::isPoint(const Bytes& key) const {
    return m_review && std::ranges::binary_search(m_review->splitKeys, key);
}

Bytes SplitChart::pointNear(QPoint point) const {
    const SplitDrawing drawing(size(), m_axis);
    if (!m_review || m_review->splitKeys.empty() || point.y() > drawing.strip().bottom()) return {};
    const std::vector<Bytes>& keys = m_review->splitKeys;
    const auto distance = [&](const Bytes& key) { return std::abs(drawing.xOf(key) - point.x()); };
    const std::size_t region = drawing.regionAt(*m_review, point.x());
    const Bytes& before = keys[std::max<std::size_t>(region, 1) - 1];
    const Bytes& after = keys[std::min(region, keys.size() - 1)];
    const Bytes& nearest = distance(before) < distance(after) ? before : after;
    if (distance(nearest) > reach) return {};
    // Of several in one place, it is the one that the table has chosen.
    return !m_selected.empty() && distance(m_selected) <= distance(nearest) + 1 ? m_selected : nearest;
}

QString SplitChart::tipAt(QPoint point) const {
    if (!m_review) return {};
    const SplitDrawing drawing(size(), m_axis);
    if (const Bytes key = pointNear(point); !key.empty()) return tr("Split point %1").arg(shortKey(key));
    if (drawing.strip().contains(point)) {
        const std::size_t region = drawing.regionAt(*m_review, point.x());
        return tr("Region %1, from %2 to %3\n%4")
            .arg(countText(region + 1), startText(*m_review, region), endText(*m_review, region),
                 shareText(*m_review, region));
    }
    if (!drawing.plot().contains(point) || m_review->rows == 0) return {};
    const auto& bin =
        m_axis.bins()[(point.x() - drawing.plot().left()) * m_axis.bins().size() / drawing.plot().width()];
    const bool countsRows = m_axis.scale() == KeyAxis::Scale::ByteValue;
    return tr("Keys from %1\n%2")
        .arg(shortKey(bin.start), countsRows ? countText(bin.count, tr("row"), tr("rows"))
                                             : countText(bin.count, tr("write"), tr("writes")));
}

bool SplitChart::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip) return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const QString tip = tipAt(help->pos());
    QToolTip::showText(help->globalPos(), tip.isEmpty() ? tip : plainToolTip(tip), this);
    return true;
}

void SplitChart::paintEvent(QPaintEvent*) {
    if (!m_review) return;
    QPainter painter(this);
    SplitDrawing(size(), m_axis).paint(painter, *m_review, m_selected, hasFocus());
}

bool SplitChart::moveSelected(const Bytes& to, bool continues) {
    if (to == m_selected || isPoint(to)) return false;
    const Bytes from = m_selected;
    select(to);
    emit pointChanged(from, to, continues);
    return true;
}

void SplitChart::mousePressEvent(QMouseEvent* event) {
    select(pointNear(event->pos()));
    if (event->button() == Qt::LeftButton && !m_selected.empty())
        m_drag = Drag{event->pos().x() - handleOf(m_selected).x(), event->pos().x()};
}

void SplitChart::mouseMoveEvent(QMouseEvent* event) {
    if (!m_drag) {
        setCursor(pointNear(event->pos()).empty() ? Qt::ArrowCursor : Qt::SizeHorCursor);
        return;
    }
    // A shaky click must not round a key that was typed or computed.
    if (!m_drag->hasMoved && std::abs(event->pos().x() - m_drag->startX) < 4) return;
    if (moveSelected(keyAt(event->pos().x() - m_drag->grip), m_drag->hasMoved)) m_drag->hasMoved = true;
}

void SplitChart::mouseReleaseEvent(QMouseEvent*) {
    m_drag.reset();
    rescale();
}

void SplitChart::mouseDoubleClickEvent(QMouseEvent* event) {
    if (!m_review || event->button() != Qt::LeftButton) return;
    select(pointNear(event->pos()));
    if (m_selected.empty())
        moveSelected(keyAt(event->pos().x()), false);
    else
        emit keyRequested(m_selected);
}

void SplitChart::nudge(int direction, bool continues) {
    // Keys can lie further apart than one step.
    const double start = SplitDrawing(size(), m_axis).xOf(m_selected);
    for (int step = nudgePixels; step < width(); step += nudgePixels) {
        const Bytes key = keyAt(start + (direction * step));
        if ((key > m_selected) == (direction > 0) && moveSelected(key, continues)) return;
    }
}

void SplitChart::selectNeighbour(int direction) {
    const std::vector<Bytes>& keys = m_review->splitKeys;
    if (keys.empty()) return;
    const std::ptrdiff_t index =
        m_selected.empty() ? 0 : std::ranges::lower_bound(keys, m_selected) - keys.begin() + direction;
    select(keys[std::clamp<std::ptrdiff_t>(index, 0, std::ssize(keys) - 1)]);
}

void SplitChart::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    if (m_review && (key == Qt::Key_Left || key == Qt::Key_Right)) {
        const int direction = key == Qt::Key_Left ? -1 : 1;
        if (event->modifiers().testFlag(Qt::ShiftModifier) && !m_selected.empty())
            nudge(direction, event->isAutoRepeat());
        else
            selectNeighbour(direction);
    } else if (!m_selected.empty() && (key == Qt::Key_Return || key == Qt::Key_Enter)) {
        emit keyRequested(m_selected);
    } else {
        QWidget::keyPressEvent(event);
    }
}

} // namespace rowscope
