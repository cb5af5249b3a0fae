#include "widgets/scan/column_picker.h"

#include "engine/model/byte_text.h"
#include "widgets/controls.h"
#include "widgets/text.h"
#include "widgets/theme.h"

#include <QAction>
#include <QLineEdit>
#include <QListWidget>
#include <QRegularExpression>

namespace rowscope {

ColumnPicker::ColumnPicker(QWidget* parent)
    : QWidget(parent), m_list(named(new QListWidget, tr("Known columns"))),
      m_text(named(new QLineEdit, tr("Columns"))) {
    m_list->setFont(fixedFont());
    m_list->setFixedSize(340, 220);
    m_text->setFont(fixedFont());
    m_text->setPlaceholderText(tr("All columns"));
    columnOf({m_list, m_text, label(tr("family or family:qualifier, with commas; takes \\xNN"), Role::Muted)}, this, {},
             8);
    setFocusProxy(m_text);

    connect(m_list, &QListWidget::itemClicked, this, [this](QListWidgetItem* item) { toggle(m_list->row(item)); });
    m_list
        ->addAction(tr("Tick"), Qt::Key_Space, this,
                    [this] {
                        if (m_list->currentItem()) toggle(m_list->currentRow());
                    })
        ->setShortcutContext(Qt::WidgetShortcut);
    connect(m_text, &QLineEdit::textChanged, this, &ColumnPicker::showTicks);
    connect(m_text, &QLineEdit::textChanged, this, &ColumnPicker::changed);
}

void ColumnPicker::setKnown(const std::vector<Bytes>& families, const std::vector<Column>& columns) {
    std::erase_if(
        m_known, [&families](const auto& entry) { return std::ranges::find(families, entry.first) == families.end(); });
    for (const Bytes& family : families) m_known[family];
    // Those of earlier scans stay, or narrowing a scan would leave no way to tick them again.
    constexpr std::size_t mostPerFamily = 500;
    for (const Column& column : columns) {
        const auto family = m_known.find(column.family);
        if (family != m_known.end() && family->second.size() < mostPerFamily) family->second.insert(column.qualifier);
    }
}

void ColumnPicker::setSelection(const ColumnSelection& selection) {
    m_text->setText(toQt(columnsText(selection)));
}

ColumnSelection ColumnPicker::selection() const {
    const ColumnSelection chosen = parseColumns(m_text->text().toStdString());
    for (const auto& [family, qualifiers] : chosen) {
        if (!m_known.empty() && !m_known.contains(family))
            fail(ErrorKind::NotFound, "The table has no family {}.", quote(family));
    }
    return chosen;
}

void ColumnPicker::showEvent(QShowEvent*) {
    m_list->clear();
    for (const auto& [family, qualifiers] : m_known) {
        m_list->addItem(toQt(columnsText({{family, {}}})));
        for (const Bytes& qualifier : qualifiers) m_list->addItem("  " + toQt(columnsText({{family, {qualifier}}})));
    }
    showTicks();
}

void ColumnPicker::showTicks() {

    const QStringList chosen = m_text->text().split(QRegularExpression("\\s*,\\s*"));
    for (int row = 0; row < m_list->count(); ++row) {
        // The whole line toggles, not only its box.
        m_list->item(row)->setFlags(Qt::ItemIsEnabled | Qt::ItemIsSelectable);
        m_list->item(row)->setCheckState(chosen.contains(m_list->item(row)->text().trimmed()) ? Qt::Checked
                                                                                              : Qt::Unchecked);
    }
}

void ColumnPicker::toggle(int row) {
    const QString name = m_list->item(row)->text().trimmed();
    QStringList chosen = m_text->text().split(QRegularExpression("\\s*,\\s*"), Qt::SkipEmptyParts);
    if (chosen.removeAll(name) == 0) chosen += name;
    m_text->setText(chosen.join(", "));
}

} // namespace rowscope
