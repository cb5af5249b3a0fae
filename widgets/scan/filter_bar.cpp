#include "widgets/scan/filter_bar.h"

#include "widgets/controls.h"
#include "widgets/scan/filter_edit.h"
#include "widgets/text.h"
#include "widgets/theme.h"

namespace rowscope {

FilterBar::FilterBar(QWidget* parent) : QWidget(parent), m_edit(named(new FilterEdit, tr("Scan filter"))) {
    QPushButton* build = button(tr("Build…"));
    build->setToolTip(tr("Make a filter from columns and values"));
    QToolButton* remove = iconButton("close", tr("Remove the filter"));
    QLabel* advice = named(paragraph(), tr("Filter advice"));
    advice->setFont(smallFont());
    advice->setIndent(7);
    columnOf({advice}, this, {12, 0, 12, 5}, 3)->insertLayout(0, rowOf({m_edit, build, remove}));
    setFocusProxy(m_edit);

    // Never empty, so that the rows below do not jump while the user types.
    const auto advise = [advice](const QString& text, bool isMistake) {
        setRole(advice, isMistake ? Role::Error : Role::Muted);
        advice->setText(text.isEmpty() ? tr("HBase's filter language, with \\xNN for any byte. Ctrl+Space lists what "
                                            "can come next, and Enter scans.")
                                       : text);
    };
    advise({}, false);
    connect(m_edit, &FilterEdit::adviceChanged, this, advise);
    connect(m_edit, &FilterEdit::submitted, this, &FilterBar::submitted);
    connect(build, &QPushButton::clicked, this, &FilterBar::builderRequested);
    connect(remove, &QToolButton::clicked, this, &FilterBar::removalRequested);
}

void FilterBar::setFilter(const std::string& text) {
    if (text != filter()) m_edit->setContent(text); // or else the caret and the undo history stay
}

std::string FilterBar::filter() const {
    return std::string(trimmed(m_edit->content()));
}

void FilterBar::setKnown(const std::vector<Bytes>& families, const std::vector<Column>& columns) {
    m_edit->setKnown(families, columns);
}

} // namespace rowscope
