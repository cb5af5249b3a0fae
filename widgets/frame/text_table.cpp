#include "widgets/frame/text_table.h"

#include "widgets/text.h"
#include "widgets/theme.h"

#include <QHeaderView>
#include <QPainter>

namespace rowscope {
namespace {

class Lines : public QAbstractTableModel {
public:
    Lines(QStringList titles, int count, TextTable::TextAt textAt, QObject* parent)
        : QAbstractTableModel(parent), m_titles(std::move(titles)), m_count(count), m_textAt(std::move(textAt)) {}

    int rowCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : m_count; }
    int columnCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : static_cast<int>(m_titles.size());
    }

    QVariant data(const QModelIndex& index, int role) const override {
        if (role != Qt::DisplayRole && role != Qt::ToolTipRole) return {};
        const QString text = m_textAt(index.row(), index.column());
        return role == Qt::DisplayRole ? text : plainToolTip(text);
    }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
        return orientation == Qt::Horizontal && role == Qt::DisplayRole ? m_titles.value(section) : QVariant();
    }

private:
    QStringList m_titles;
    int m_count;
    TextTable::TextAt m_textAt;
};

class Titles : public QHeaderView {
public:
    Titles() : QHeaderView(Qt::Horizontal) {}

protected:
    QSize sectionSizeFromContents(int section) const override {
        return {QHeaderView::sectionSizeFromContents(section).width(), fontMetrics().height() + 10};
    }

    void paintSection(QPainter* painter, const QRect& area, int section) const override {
        painter->fillRect(area, colors().base);
        painter->fillRect(area.left(), area.bottom(), area.width(), 1, colors().border);
        painter->setPen(colors().muted);
        QString title = model()->headerData(section, orientation()).toString();
        if (isSortIndicatorShown() && section == sortIndicatorSection()) {
            painter->setPen(colors().text);
            title += sortIndicatorOrder() == Qt::AscendingOrder ? " ▴" : " ▾";
        }
        const auto side = model()->headerData(section, orientation(), Qt::TextAlignmentRole).value<Qt::Alignment>();
        painter->drawText(area.adjusted(3, 0, -3, 0), static_cast<int>(side | Qt::AlignVCenter), title);
    }
};

} // namespace

TextTable::TextTable(QWidget* parent) : QTableView(parent) {
    setHorizontalHeader(new Titles);
    setSelectionBehavior(SelectRows);
    setTabKeyNavigation(false);
    setWordWrap(false);
    setShowGrid(false);
    setHorizontalScrollMode(ScrollPerPixel);
    verticalHeader()->hide();
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 10);
    horizontalHeader()->setStretchLastSection(true);
    horizontalHeader()->setResizeContentsPrecision(50);
}

void TextTable::setLines(const QStringList& titles, int count, TextAt textAt) {
    const QAbstractItemModel* old = model();
    setModel(new Lines(titles, count, std::move(textAt), this));
    delete old;
}

void TextTable::fitColumns(int widest) {
    for (int column = 0; column + 1 < model()->columnCount(); ++column) {
        const int wanted = std::max(sizeHintForColumn(column), horizontalHeader()->sectionSizeHint(column));
        setColumnWidth(column, std::min(wanted + 16, widest));
    }
}

std::vector<int> TextTable::selectedLines() const {
    std::vector<int> lines;
    if (!model()) return lines;
    for (const QItemSelectionRange& range : selectionModel()->selection()) {
        for (int line = range.top(); line <= range.bottom(); ++line) lines.push_back(line);
    }
    std::ranges::sort(lines);
    return lines;
}

void TextTable::selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) {
    QTableView::selectionChanged(selected, deselected);
    emit selectedLinesChanged();
}

} // namespace rowscope
