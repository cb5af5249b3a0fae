#include "app/studio/table/recipe_dialog.h"

#include "app/tables/key_preview.h"
#include "engine/design/key_decoder.h"
#include "engine/model/byte_text.h"
#include "widgets/controls.h"
#include "widgets/frame/form_dialog.h"
#include "widgets/frame/notice.h"
#include "widgets/frame/text_table.h"
#include "widgets/text.h"
#include "widgets/theme.h"

#include <QCoreApplication>
#include <QLineEdit>

namespace rowscope {
namespace {

class RecipeDialog : public FormDialog {
    Q_DECLARE_TR_FUNCTIONS(RecipeDialog)

public:
    RecipeDialog(OpenTable& table, QWidget& parent)
        : FormDialog(&parent, tr("Rowkey recipe of %1").arg(toQt(table.name().text())),
                     table.keyRecipe() ? tr("Change") : tr("Attach"),
                     tr("A recipe says how the keys are made, so that they can be shown, searched and typed by field. "
                        "It is kept on this computer, and changes nothing in the table.")),
          m_table(table), m_text(addField(tr("Recipe"), new QLineEdit)), m_verdict(paragraph({}, Role::Strong)),
          m_mistake(paragraph({}, Role::Error)), m_preview(named(new TextTable, tr("Keys of the table"))),
          m_job(table.link()) {
        m_text->setFont(fixedFont());
        m_text->setPlaceholderText(R"(bucket(8, host) + pad(host, 16) + "#" + revtime(ts))");
        if (table.keyRecipe()) m_text->setText(toQt(table.keyRecipe()->text()));
        addWidget(
            paragraph(tr("Join parts with +: a field's name, \"text\", pad, zeropad, int8 to int64, time, offset, "
                         "revtime, reverse, revdomain, md5, hex, bucket, mod and salt."),
                      Role::Muted));
        m_preview->setMinimumSize(720, 260);
        addWidget(m_preview, 1);
        addWidget(m_verdict);
        addWidget(m_mistake);
        connect(m_text, &QLineEdit::textChanged, this, [this] { tryRecipe(); });
        onAccept([this] { m_table.setKeyRecipe(recipe()); });
        if (table.keyRecipe())
            connect(addButton(tr("Remove the recipe")), &QPushButton::clicked, this, [this] { remove(); });
        readKeys();
    }

private:
    KeyRecipe recipe() const { return KeyRecipe::parse(m_text->text().toStdString()); }

    void readKeys() {
        m_whyNoKeys = tr("Reading some of the table's keys…");
        tryRecipe();
        m_job.start([name = m_table.name()](
                        const Worker& worker) { return readSomeKeys(worker.connection, name, worker.stop); },
                    [this](std::vector<Bytes> keys) {
                        m_keys = std::move(keys);
                        m_whyNoKeys = tr("The table has no keys to try it on.");
                        tryRecipe();
                    },
                    [this](const Error& error) {
                        m_whyNoKeys = tr("It cannot be tried on the table's keys. %1").arg(messageOf(error));
                        tryRecipe();
                    });
    }

    void tryRecipe() {
        showError({});
        std::optional<KeyDecoder> decoder;
        QString mistake;
        try {
            if (!m_text->text().trimmed().isEmpty()) decoder.emplace(recipe());
        } catch (const Error& error) {
            mistake = messageOf(error);
        }
        const std::size_t fitting = showKeys(decoder);
        m_verdict->setText(verdict(decoder.has_value(), fitting));
        m_verdict->setVisible(mistake.isEmpty());
        m_mistake->setText(mistake);
        m_mistake->setHidden(mistake.isEmpty());
    }

    // Returns how many fit.
    std::size_t showKeys(const std::optional<KeyDecoder>& decoder) {
        QStringList titles;
        if (decoder) {
            for (const KeySegment& segment : decoder->segments()) titles += readable(segment.label);
        }
        QList<QStringList> lines;
        std::size_t fitting = 0;
        for (const Bytes& key : m_keys) {
            QStringList& line = lines.emplaceBack();
            if (const auto texts = decoder ? decoder->decode(key, m_table.studio().timeStyle()) : std::nullopt) {
                for (const std::string& text : *texts) line += toQt(text);
                ++fitting;
            } else if (decoder) {
                line += tr("does not fit");
            }
            line.resize(titles.size());
            line += readable(leadingBytes(key, 256));
        }
        m_preview->setLines(titles << tr("Stored key"), static_cast<int>(lines.size()),
                            [lines](int line, int column) { return lines[line][column]; });
        m_preview->fitColumns(240);
        return fitting;
    }

    QString verdict(bool hasRecipe, std::size_t fitting) const {
        if (m_keys.empty()) return m_whyNoKeys;
        if (!hasRecipe) return tr("Type a recipe to see these keys taken apart.");
        const QString share = tr("Keys that fit: %1 of the %2 read.").arg(countText(fitting), countText(m_keys.size()));
        return fitting == m_keys.size() ? share : share + ' ' + tr("The grid shows the others raw.");
    }

    void remove() {
        const std::optional<KeyRecipe> removed = m_table.keyRecipe();
        try {
            m_table.setKeyRecipe(std::nullopt);
        } catch (const Error& error) {
            showError(messageOf(error));
            return;
        }
        const auto undo = [&table = m_table, removed] {
            try {
                table.setKeyRecipe(removed);
                table.notice().hide();
            } catch (const Error& error) {
                table.reportFailure()(error);
            }
        };
        if (removed)
            m_table.notice().inform(tr("Removed the recipe %1.").arg(toQt(removed->text())), {{tr("Undo"), undo}});
        accept();
    }

    OpenTable& m_table;
    QLineEdit* m_text;
    QLabel* m_verdict;
    QLabel* m_mistake;
    TextTable* m_preview;
    Job m_job;
    std::vector<Bytes> m_keys;
    QString m_whyNoKeys;
};

} // namespace

void editKeyRecipe(OpenTable& table, QWidget& parent) {
    (new RecipeDialog(table, parent))->open();
}

} // namespace rowscope
