#pragma once

#include "app/studio/data/data_context.h"
#include "app/tables/cell_reader.h"

#include <QWidget>

class QLabel;

namespace rowscope {

class VersionList;

// The versions of the inspected cell, and the commands on them.
class VersionPanel : public QWidget {
    Q_OBJECT
public:
    explicit VersionPanel(const DataContext& context);

    void showVersions(const CellRef& cell, std::vector<ShownCell> versions);

private:
    // Those selected, or else the one that the grid shows.
    std::vector<int> chosen() const;
    QString whyNoVersion() const;
    CellRef refOf(int version) const { return {m_cell.row, m_cell.column, m_versions[version].fingerprint}; }
    QString timeOf(int version) const;
    void restore(int version);
    void compare();
    void deleteChosen();

    const DataContext& m_data;
    CellRef m_cell;
    std::vector<ShownCell> m_versions;
    QLabel* m_heading;
    VersionList* m_list;
    QWidget* m_buttons;
};

} // namespace rowscope
