#include "widgets/schema/cell_panel.h"

#include "widgets/controls.h"
#include "widgets/design/save_image.h"
#include "widgets/schema/cell_diagram.h"
#include "widgets/text.h"
#include "widgets/unscrollable.h"

#include <QComboBox>

namespace rowscope {

CellPanel::CellPanel(QWidget* parent)
    : QWidget(parent), m_field(named(new Unscrollable<QComboBox>, tr("Field of the cell"))), m_diagram(new CellDiagram),
      m_summary(paragraph()), m_saving(paragraph({}, Role::Muted)), m_shorten(button(tr("Shorten the names"))) {
    m_field->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_field->setMaximumWidth(240);
    QVBoxLayout* layout = columnOf({m_diagram}, this, {}, 6);
    layout->insertLayout(
        0, rowOf({label(tr("A cell's bytes"), Role::Heading), m_field, nullptr, saveAsImageButton(*m_diagram, "cell")},
                 nullptr, {}, 10));
    QHBoxLayout* foot = rowOf({m_shorten}, nullptr, {}, 12);
    foot->insertLayout(0, columnOf({m_summary, m_saving}, nullptr, {}, 2), 1);
    layout->addLayout(foot);
    connect(m_field, &QComboBox::currentIndexChanged, this, &CellPanel::showChosen);
    connect(m_shorten, &QPushButton::clicked, this, &CellPanel::shortNamesChosen);
}

void CellPanel::setStudy(const LayoutStudy& study, const std::vector<FieldColumn>& columns, Timestamp now) {
    const QSignalBlocker quiet(m_field);
    const QString chosen = m_field->currentText();
    m_field->clear();
    m_cells.clear();
    for (std::size_t field = 0; field < study.fields.size(); ++field) {
        const std::optional<Cell>& cell = study.fields[field].firstCell;
        if (!cell) continue;
        m_cells.emplace_back(*cell, columns[field].type).first.timestamp = now;
        m_field->addItem(readable(columns[field].field));
    }
    m_field->setCurrentIndex(std::max(m_field->findText(chosen), 0));

    const CellTotals all = study.rows.totals();
    const auto share = [&all](std::uint64_t bytes) {
        return QString::number(
            qRound(100.0 * static_cast<double>(bytes) / static_cast<double>(std::max<std::uint64_t>(all.bytes(), 1))));
    };
    m_shares = tr("Of the sample's %1, values are %2%, rowkeys %3%, names %4% and framing %5%.")
                   .arg(sizeText(all.bytes()), share(all.valueBytes), share(all.keyBytes),
                        share(all.familyBytes + all.qualifierBytes), share(all.cells * cellFramingBytes));
    const std::uint64_t saved = study.bytesSavedByShortNames;
    m_saving->setText(tr("HBase repeats the rowkey, family and qualifier in every cell.") + ' ' +
                      (saved == 0 ? tr("The names are short already.")
                                  : tr("Names of a letter or two would save %1, or %2%, before compression.")
                                        .arg(sizeText(saved), share(saved))));
    m_shorten->setEnabled(saved > 0);
    showChosen();
}

void CellPanel::showField(const std::string& field) {
    if (const int index = m_field->findText(readable(field)); index >= 0) m_field->setCurrentIndex(index);
}

void CellPanel::showChosen() {
    m_field->setHidden(m_cells.empty());
    m_diagram->setHidden(m_cells.empty());
    if (m_cells.empty()) {
        m_summary->setText(tr("No field is stored, so each record has one cell that only makes its row exist.") + ' ' +
                           m_shares);
        return;
    }
    const auto& [cell, type] = m_cells[m_field->currentIndex()];
    m_diagram->setCell(cell, type);
    const std::size_t bytes =
        storedBytesOf({cell.row, cell.column.family, cell.column.qualifier, 0, cell.type, cell.value});
    m_summary->setText(tr("This cell takes %1 for a value of %2.").arg(sizeText(bytes), sizeText(cell.value.size())) +
                       ' ' + m_shares);
}

} // namespace rowscope
