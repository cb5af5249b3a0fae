#include "widgets/grid/cell_grid.h"

#include "widgets/grid/cell_delegate.h"
#include "widgets/grid/grid_headers.h"
#include "widgets/theme.h"

#include <QContextMenuEvent>
#include <QGuiApplication>
#include <QScopedValueRollback>
#include <QScrollBar>

namespace rowscope {
namespace {

constexpr int narrowest = 72;
constexpr int widestFitted = 340;
constexpr int rawTagWidth = 36;
constexpr int linesMeasured = 40;
constexpr int cellsMeasured = 800;

int badgeWidth(const CellLook& look) {
    return look.badge.isEmpty() ? 0 : 16 + 7 * static_cast<int>(look.badge.size());
}

int widthOf(const CellLook& look) {
    return look.value.width() + badgeWidth(look);
}

int fitted(int contentWidth) {
    return std::clamp(contentWidth + 2 * cellPadding + 4, narrowest, widestFitted);
}

} // namespace

CellGrid::CellGrid(QAbstractItemModel* model, QWidget* parent)
    : QTableView(parent), m_columns(new ColumnHeader(this)), m_keys(new KeyHeader(this)),
      m_corner(new KeyCorner(*m_keys, this)), m_delegate(new CellDelegate(this)) {
    setAccessibleName(tr("Cells"));
    setHorizontalHeader(m_columns);
    setVerticalHeader(m_keys);
    setItemDelegate(m_delegate);
    setModel(model);
    setCornerButtonEnabled(false);
    setSelectionMode(ContiguousSelection);
    setEditTriggers(DoubleClicked | EditKeyPressed | AnyKeyPressed);
    setHorizontalScrollMode(ScrollPerPixel);
    setVerticalScrollMode(ScrollPerItem);
    setTabKeyNavigation(false);
    m_columns->setDefaultSectionSize(narrowest);
    setKeyWidth(narrowest);

    connect(m_delegate, &CellDelegate::refused, this, &CellGrid::editRefused);
    connect(m_corner, &KeyCorner::formToggled, this, &CellGrid::keyFormToggled);
    connect(m_keys, &KeyHeader::pickChanged, this, &CellGrid::keyFieldPicked);
    connect(selectionModel(), &QItemSelectionModel::currentChanged, m_keys, &KeyHeader::dropPick);
    connect(m_corner, &KeyCorner::widthDragged, this, [this](int width) {
        m_keyWidthChosen = true;
        setKeyWidth(std::clamp(width, narrowest, std::max(narrowest, this->width() - narrowest)));
    });
    connect(m_columns, &QHeaderView::sectionResized, this, [this](int column, int, int width) {
        if (!m_fitting && QGuiApplication::mouseButtons() != Qt::NoButton) m_chosenWidths[columnName(column)] = width;
        m_columns->viewport()->update(); // the family band spans sections
    });
    m_columns->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(m_columns, &QWidget::customContextMenuRequested, this, [this](const QPoint& at) {
        if (const int column = m_columns->logicalIndexAt(at); column >= 0)
            emit columnMenuRequested(column, m_columns->mapToGlobal(at));
    });
    verticalHeader()->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(verticalHeader(), &QWidget::customContextMenuRequested, this, [this](const QPoint& at) {
        const int line = verticalHeader()->logicalIndexAt(at);
        if (line >= 0 && !selectionModel()->isRowSelected(line)) selectRow(line);
        m_keys->pick(at);
        emit cellMenuRequested(verticalHeader()->mapToGlobal(at));
    });
    connect(selectionModel(), &QItemSelectionModel::selectionChanged, verticalHeader()->viewport(),
            qOverload<>(&QWidget::update));
    connect(model, &QAbstractItemModel::rowsInserted, this,
            [this](const QModelIndex&, int first, int last) { keepViewSteady(first, last - first + 1); });
    connect(model, &QAbstractItemModel::rowsRemoved, this,
            [this](const QModelIndex&, int first, int last) { keepViewSteady(first, first - last - 1); });
    connect(model, &QAbstractItemModel::modelReset, this, [this] {
        scrollToTop();
        m_keys->setFields(m_keys->fields());
        if (!m_keyWidthChosen) setKeyWidth(narrowest);
    });
}

void CellGrid::fitContents() {
    const QScopedValueRollback fitting(m_fitting, true);
    const int columns = model()->columnCount();
    const int first = verticalScrollBar()->value();
    const int end =
        std::min(model()->rowCount(), first + std::clamp(cellsMeasured / std::max(1, columns), 2, linesMeasured));
    fitKeys(first, end);
    for (int column = 0; column < columns; ++column) {
        int width = m_columns->titleWidth(column);
        for (int line = first; line < end; ++line)
            width = std::max(width, widthOf(model()->index(line, column).data(LookRole).value<CellLook>()));
        setColumnWidth(column, m_chosenWidths.value(columnName(column), std::max(columnWidth(column), fitted(width))));
    }
}

void CellGrid::fitKeys(int firstLine, int endLine) {
    int rawWidth = 0;
    std::vector<int> fieldWidths(m_keys->fields().size());
    for (int line = firstLine; line < endLine; ++line) {
        const auto look = model()->headerData(line, Qt::Vertical, LookRole).value<CellLook>();
        if (fieldWidths.empty() || look.fields.size() != fieldWidths.size()) {
            rawWidth = std::max(rawWidth, widthOf(look) + (fieldWidths.empty() ? 0 : rawTagWidth));
            continue;
        }
        for (std::size_t field = 0; field < fieldWidths.size(); ++field) {
            const int badge = field + 1 == fieldWidths.size() ? badgeWidth(look) : 0;
            fieldWidths[field] =
                std::max(fieldWidths[field], std::min(look.fields[field].width() + badge, widestFitted));
        }
    }
    // The keys do not scroll, so they must leave room for the cells.
    const int splitWidth = std::min(m_keys->widenFields(fieldWidths), std::max(widestFitted, width() * 2 / 3));
    if (!m_keyWidthChosen)
        setKeyWidth(std::max({m_keys->minimumWidth(), fitted(rawWidth), splitWidth, m_corner->titleWidth()}));
    m_corner->update();
}

void CellGrid::setKeyFields(const QList<KeyTitle>& titles, bool shown) {
    m_keys->setFields(shown ? titles : QList<KeyTitle>());
    m_columns->keepBand(!titles.isEmpty());
    m_corner->offerOtherForm(!titles.isEmpty());
    m_keyWidthChosen = false;
    setKeyWidth(narrowest);
}

std::optional<CellGrid::KeyField> CellGrid::pickedKeyField() const {
    if (m_keys->pickedLine() < 0) return std::nullopt;
    return KeyField{m_keys->pickedLine(), m_keys->pickedField()};
}

void CellGrid::editCurrent() {
    edit(currentIndex(), EditKeyPressed, nullptr);
}

bool CellGrid::finishEditing() {
    QWidget* editor = state() == EditingState ? indexWidget(currentIndex()) : nullptr;
    if (!editor) return true;
    if (!m_delegate->stage(editor)) return false;
    closeEditor(editor, QAbstractItemDelegate::NoHint);
    return true;
}

QItemSelectionRange CellGrid::selectedRange() const {
    const QItemSelection selection = selectionModel()->selection();
    if (selection.isEmpty()) return QItemSelectionRange(currentIndex());
    // Lines or columns that arrive inside a selection split it.
    QRect bounds;
    for (const QItemSelectionRange& range : selection)
        bounds |= QRect(QPoint(range.left(), range.top()), QPoint(range.right(), range.bottom()));
    return {model()->index(bounds.top(), bounds.left()), model()->index(bounds.bottom(), bounds.right())};
}

bool CellGrid::edit(const QModelIndex& index, EditTrigger trigger, QEvent* event) {
    if (QTableView::edit(index, trigger, event)) return true;
    const bool asked = trigger == DoubleClicked || trigger == EditKeyPressed;
    if (asked && index.isValid() && state() != EditingState) emit longEditRequested();
    return false;
}

void CellGrid::mousePressEvent(QMouseEvent* event) {
    m_keys->dropPick();
    if (finishEditing())
        QTableView::mousePressEvent(event);
    else
        indexWidget(currentIndex())->setFocus();
}

void CellGrid::keyPressEvent(QKeyEvent* event) {
    const bool isEnter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    if (isEnter && state() != EditingState)
        editCurrent();
    else
        QTableView::keyPressEvent(event);
}

void CellGrid::contextMenuEvent(QContextMenuEvent* event) {
    const bool byKey = event->reason() == QContextMenuEvent::Keyboard;
    emit cellMenuRequested(byKey ? viewport()->mapToGlobal(visualRect(currentIndex()).bottomLeft())
                                 : event->globalPos());
}

void CellGrid::updateGeometries() {
    QTableView::updateGeometries();
    m_corner->setGeometry(0, 0, verticalHeader()->width(), m_columns->height());
    m_corner->raise();
    reportView();
}

void CellGrid::scrollContentsBy(int dx, int dy) {
    QTableView::scrollContentsBy(dx, dy);
    if (dx != 0) m_columns->viewport()->update(); // a family's name stays in view
    if (dy != 0) reportView();
}

void CellGrid::reportView() {
    const int first = verticalScrollBar()->value();
    emit viewMoved(first, first + viewport()->height() / verticalHeader()->defaultSectionSize());
}

void CellGrid::keepViewSteady(int firstLine, int linesAdded) {
    const int top = verticalScrollBar()->value();
    const bool wasEmpty = linesAdded == model()->rowCount();
    if (firstLine > top || wasEmpty) return;
    updateGeometries();
    verticalScrollBar()->setValue(std::max(firstLine, top + linesAdded));
}

void CellGrid::setKeyWidth(int width) {
    verticalHeader()->setFixedWidth(width);
    updateGeometries();
}

QString CellGrid::columnName(int column) const {
    return model()->headerData(column, Qt::Horizontal, FamilyRole).toString() + ':' +
           model()->headerData(column, Qt::Horizontal).toString();
}

} // namespace rowscope
