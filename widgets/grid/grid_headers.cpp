#include "widgets/grid/grid_headers.h"

#include "widgets/controls.h"
#include "widgets/grid/cell_delegate.h"
#include "widgets/theme.h"

#include <QMouseEvent>
#include <QPainter>

#include <numeric>
#include <utility>

namespace rowscope {
namespace {

constexpr int typeGap = 6;

QFont titleFont() {
    QFont font;
    font.setWeight(QFont::DemiBold);
    return font;
}

void paintBox(QPainter& painter, const QRect& area) {
    painter.fillRect(area, colors().window);
    painter.setPen(colors().border);
    painter.drawLine(area.bottomLeft(), area.bottomRight());
    painter.drawLine(area.topRight(), area.bottomRight());
}

// Returns the rest of the area.
QRect paintTitle(QPainter& painter, QRect area, const QString& title) {
    QRect used;
    painter.setFont(titleFont());
    painter.setPen(colors().text);
    painter.drawText(area, Qt::AlignVCenter, painter.fontMetrics().elidedText(title, Qt::ElideRight, area.width()),
                     &used);
    area.setLeft(used.right() + typeGap);
    return area;
}

void paintNote(QPainter& painter, const QRect& area, const QString& note) {
    painter.setFont(smallFont());
    painter.setPen(colors().muted);
    painter.drawText(area.adjusted(0, 1, 4, 0), Qt::AlignVCenter, note);
}

} // namespace

ColumnHeader::ColumnHeader(QWidget* parent) : QHeaderView(Qt::Horizontal, parent) {
    setSectionsClickable(true);
    setMinimumSectionSize(40);
}

QSize ColumnHeader::sizeHint() const {
    const bool hasBand = m_keepsBand || count() == 0 || !text(0, FamilyRole).isEmpty();
    return {0, (fontMetrics().height() + 10) * (hasBand ? 2 : 1)};
}

int ColumnHeader::titleWidth(int section) const {
    const QFontMetrics title(titleFont());
    const int type = QFontMetrics(smallFont()).horizontalAdvance(text(section, TypeNameRole));
    return std::max(title.horizontalAdvance(text(section, Qt::DisplayRole)) + typeGap + type,
                    title.horizontalAdvance(text(section, FamilyRole)));
}

void ColumnHeader::keepBand(bool keeps) {
    m_keepsBand = keeps;
    updateGeometry();
}

void ColumnHeader::paintSection(QPainter* painter, const QRect& area, int section) const {
    paintBox(*painter, area);
    QRect inner = area.adjusted(
        cellPadding, text(section, FamilyRole).isEmpty() && !m_keepsBand ? 0 : area.height() / 2, -cellPadding + 2, 0);
    if (model()->headerData(section, Qt::Horizontal, Qt::TextAlignmentRole).toInt() & Qt::AlignRight) {
        inner.setLeft(std::max(inner.left(), inner.right() - titleWidth(section) - 2));
    }
    const QRect rest = paintTitle(*painter, inner, text(section, Qt::DisplayRole));
    paintNote(*painter, rest, text(section, TypeNameRole));
}

void ColumnHeader::paintEvent(QPaintEvent* event) {
    QHeaderView::paintEvent(event);
    QPainter painter(viewport());
    if (length() - offset() < width()) paintBox(painter, QRect(length() - offset(), 0, width() + 1, height()));
    for (int first = logicalIndexAt(0), last = first; first >= 0 && first < count(); first = ++last) {
        const QString family = text(first, FamilyRole);
        const int left = std::max(0, sectionViewportPosition(first));
        if (family.isEmpty() || left > width()) return;
        while (last + 1 < count() && text(last + 1, FamilyRole) == family) ++last;
        const QRect band(QPoint(left, 0),
                         QPoint(sectionViewportPosition(last) + sectionSize(last) - 1, height() / 2 - 1));
        paintBox(painter, band);
        paintTitle(painter, band.adjusted(cellPadding, 0, 0, 0), family);
    }
}

QString ColumnHeader::text(int section, int role) const {
    return model()->headerData(section, Qt::Horizontal, role).toString();
}

KeyHeader::KeyHeader(QWidget* parent) : QHeaderView(Qt::Vertical, parent) {
    setSectionsClickable(true);
    setSectionResizeMode(Fixed);
    setDefaultSectionSize(QFontMetrics(fixedFont()).height() + 12);
}

void KeyHeader::setFields(const QList<KeyTitle>& titles) {
    if (titles != m_titles) dropPick();
    m_titles = titles;
    m_widths.resize(titles.size());
    std::ranges::transform(titles, m_widths.begin(), [](const KeyTitle& title) {
        const int note = title.note.isEmpty() ? 0 : typeGap + QFontMetrics(smallFont()).horizontalAdvance(title.note);
        return QFontMetrics(titleFont()).horizontalAdvance(title.name) + note + (2 * cellPadding) + 2;
    });
    viewport()->update();
}

int KeyHeader::widenFields(const std::vector<int>& contentWidths) {
    for (std::size_t field = 0; field < m_widths.size(); ++field)
        m_widths[field] = std::max(m_widths[field], contentWidths[field] + (2 * cellPadding) + 4);
    viewport()->update();
    return std::reduce(m_widths.begin(), m_widths.end());
}

std::vector<int> KeyHeader::fieldEdges() const {
    std::vector<int> edges = m_widths;
    if (edges.empty()) return edges;
    for (int over = std::reduce(edges.begin(), edges.end()) - width(); over > 0; over -= 4)
        *std::ranges::max_element(edges) -= 4;
    std::partial_sum(edges.begin(), edges.end(), edges.begin());
    edges.back() = width();
    return edges;
}

void KeyHeader::pick(const QPoint& point) {
    const std::vector<int> edges = fieldEdges();
    m_pickedField = static_cast<int>(std::ranges::upper_bound(edges, point.x()) - edges.begin());
    m_pickedLine = m_pickedField < std::ssize(edges) ? model()->index(logicalIndexAt(point), 0) : QModelIndex();
    viewport()->update();
    emit pickChanged();
}

void KeyHeader::dropPick() {
    if (m_pickedLine.isValid()) pick({width(), 0});
}

void KeyHeader::mousePressEvent(QMouseEvent* event) {
    QHeaderView::mousePressEvent(event);
    pick(event->pos());
}

void KeyHeader::paintSection(QPainter* painter, const QRect& area, int section) const {
    paintBox(*painter, area);
    const QRect inner = area.adjusted(0, 0, -1, -1);
    painter->fillRect(inner, colors().base);
    auto look = model()->headerData(section, Qt::Vertical, LookRole).value<CellLook>();
    const bool isSplit = !m_titles.isEmpty() && std::ssize(look.fields) == m_titles.size();
    const QString badge = isSplit ? std::exchange(look.badge, {}) : QString();
    if (isSplit)
        look.value = ValueLook::ofText({});
    else if (!m_titles.isEmpty() && look.value.kind == ValueLook::Kind::Value && look.value.note.isEmpty())
        look.value.note = tr("raw");
    paintCell(*painter, inner, look, selectionModel()->rowIntersectsSelection(section));
    if (!isSplit) return;

    const std::vector<int> edges = fieldEdges();
    for (int field = 0; field < std::ssize(edges); ++field) {
        const QRect box(QPoint(field == 0 ? 0 : edges[field - 1], inner.top()),
                        QPoint(edges[field] - 2, inner.bottom()));
        painter->fillRect(box.right() + 1, box.top(), 1, box.height(), colors().border);
        QRect room = box.adjusted(cellPadding, 0, -cellPadding, 0);
        if (!badge.isEmpty() && field + 1 == std::ssize(edges))
            paintTag(*painter, room, badge, look.fields[field].alignRight ? Qt::AlignLeft : Qt::AlignRight,
                     colors().muted);
        paintValue(*painter, room, look.fields[field], look.muted ? colors().muted : colors().text,
                   look.state == CellLook::State::Deleted);
        if (section != pickedLine() || field != m_pickedField) continue;
        painter->setPen(colors().accent);
        painter->drawRect(box.adjusted(0, 0, -1, -1));
    }
}

KeyCorner::KeyCorner(const KeyHeader& keys, QWidget* parent)
    : QWidget(parent), m_keys(keys), m_toggle(button({}, Role::Link)) {
    setMouseTracking(true);
    m_toggle->setFont(smallFont());
    m_toggle->setFocusPolicy(Qt::NoFocus); // the View menu has it too
    m_toggle->setCursor(Qt::ArrowCursor);
    m_toggle->setFixedHeight(fontMetrics().height() + 9);
    columnOf({nullptr}, this, {0, 0, cellPadding, 0})->insertLayout(0, rowOf({nullptr, m_toggle}));
    layout()->setSizeConstraint(QLayout::SetNoConstraint);
    m_toggle->hide();
    connect(m_toggle, &QPushButton::clicked, this, &KeyCorner::formToggled);
}

void KeyCorner::offerOtherForm(bool offers) {
    m_toggle->setText(m_keys.fields().isEmpty() ? tr("Show fields") : tr("Show raw"));
    m_toggle->setVisible(offers);
    update();
}

int KeyCorner::titleWidth() const {
    if (m_toggle->isHidden()) return 0;
    return QFontMetrics(titleFont()).horizontalAdvance(tr("Rowkey")) + m_toggle->sizeHint().width() + (2 * cellPadding);
}

void KeyCorner::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    paintBox(painter, rect());
    const int line = fontMetrics().height() + 10;
    const std::vector<int> edges = m_keys.fieldEdges();
    paintTitle(painter, QRect(cellPadding, edges.empty() ? height() - line : 0, width() - cellPadding, line),
               tr("Rowkey"));
    if (!edges.empty()) painter.fillRect(0, height() - line - 1, width(), 1, colors().border);
    for (int field = 0, left = 0; field < std::ssize(edges); left = edges[field++]) {
        const QRect box(left, height() - line, edges[field] - left, line);
        paintBox(painter, box);
        const KeyTitle& title = m_keys.fields()[field];
        paintNote(painter, paintTitle(painter, box.adjusted(cellPadding, 0, 2 - cellPadding, 0), title.name),
                  title.note);
    }
}

void KeyCorner::mousePressEvent(QMouseEvent* event) {
    event->accept();
}

void KeyCorner::mouseMoveEvent(QMouseEvent* event) {
    if (event->buttons() == Qt::NoButton)
        m_onEdge = event->pos().x() > width() - 8;
    else if (m_onEdge)
        emit widthDragged(event->pos().x());
    setCursor(m_onEdge ? Qt::SplitHCursor : Qt::ArrowCursor);
}

} // namespace rowscope
