#pragma once

#include <QTableView>

#include <functional>

namespace rowscope {

// A table of plain text, chosen a line at a time. Its cost does not grow with its lines.
class TextTable : public QTableView {
    Q_OBJECT
public:
    using TextAt = std::function<QString(int line, int column)>;

    explicit TextTable(QWidget* parent = nullptr);

    // For lines that need no model of their own.
    void setLines(const QStringList& titles, int count, TextAt textAt);
    // To the lines in view. The last column takes the rest.
    void fitColumns(int widest);
    std::vector<int> selectedLines() const; // in order

signals:
    void selectedLinesChanged();

protected:
    void selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) override;
};

} // namespace rowscope
