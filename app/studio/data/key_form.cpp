#include "app/studio/data/key_form.h"

#include "engine/design/key_decoder.h"
#include "engine/design/key_encoder.h"
#include "engine/model/byte_text.h"
#include "engine/model/error.h"
#include "widgets/controls.h"
#include "widgets/editors/bytes_edit.h"
#include "widgets/frame/form_dialog.h"
#include "widgets/scan/field_bar.h"
#include "widgets/text.h"
#include "widgets/theme.h"

#include <QCheckBox>
#include <QCoreApplication>
#include <QRandomGenerator>

namespace rowscope {
namespace {

class KeyForm : public QObject {
    Q_DECLARE_TR_FUNCTIONS(KeyForm)

public:
    KeyForm(FormDialog& dialog, const QString& title, const KeyRecipe& recipe, TimeStyle style, const Bytes& seed)
        : QObject(&dialog), m_names(fieldsInKeyOrder(recipe)), m_isLocal(style == TimeStyle::Local),
          m_encoder(recipe, m_names, {m_isLocal ? "localtime" : "UTC"}) {
        m_fields.reserve(m_names.size());
        for (const std::string& name : m_names) {
            m_fields.push_back(dialog.addField(readable(name), newField(kindOfField(recipe, name))));
            connect(m_fields.back(), &QLineEdit::textChanged, this, [this, &dialog] {
                dialog.showError({});
                preview();
            });
        }
        m_key = dialog.addField(title, new BytesEdit);
        m_problem = named(paragraph({}, Role::Error), tr("Rowkey problem"));
        m_raw = new QCheckBox(tr("Type the raw rowkey instead"));
        auto* below = new QWidget;
        columnOf({m_problem, m_raw}, below, {}, 4);
        dialog.addField({}, below);

        if (!seed.empty() && !fillFrom(seed)) m_raw->setChecked(true);
        connect(m_raw, &QCheckBox::toggled, this, [this] {
            showWay();
            (m_raw->isChecked() ? m_key : m_fields.front())->setFocus();
        });
        showWay();
        if (m_raw->isChecked()) m_key->setBytes(seed);
    }

    Bytes key() const {
        if (m_raw->isChecked()) return m_key->bytes();
        std::vector<Bytes> values(m_fields.size());
        for (std::size_t i = 0; i < values.size(); ++i) {
            values[i] = unescapeBytes(m_fields[i]->text().toStdString());
            if (values[i].empty()) refuse("The rowkey needs a value for {}.", quote(m_names[i]));
        }
        return m_encoder.encode(values, {{}, m_saltSeed});
    }

private:
    QLineEdit* newField(FieldKind kind) const {
        auto* field = new QLineEdit;
        field->setFont(fixedFont());
        field->setMaxLength(std::numeric_limits<int>::max());
        const QStringList prompts{tr("text, with \\xNN for any byte"), tr("a whole number"),
                                  tr("such as 2026-03-14 22:00 (%1)").arg(m_isLocal ? tr("local") : tr("UTC"))};
        field->setPlaceholderText(prompts[static_cast<int>(kind)]);
        return field;
    }

    // False unless the key holds every field.
    bool fillFrom(const Bytes& seed) {
        const KeyDecoder decoder(m_encoder.recipe());
        const auto texts = decoder.decode(seed, m_isLocal ? TimeStyle::Local : TimeStyle::Utc);
        for (std::size_t i = 0; texts && i < texts->size(); ++i) {
            const auto name = std::ranges::find(m_names, decoder.segments()[i].field);
            if (name != m_names.end()) m_fields[name - m_names.begin()]->setText(toQt((*texts)[i]));
        }
        return isFilledIn();
    }

    bool isFilledIn() const {
        return std::ranges::none_of(m_fields, [](const QLineEdit* field) { return field->text().isEmpty(); });
    }

    void showWay() {
        const bool isRaw = m_raw->isChecked();
        for (QLineEdit* field : m_fields) field->setEnabled(!isRaw);
        m_key->setReadOnly(!isRaw);
        m_key->setFocusPolicy(isRaw ? Qt::StrongFocus : Qt::ClickFocus);
        m_key->setPlaceholderText(isRaw ? QString() : toQt(m_encoder.recipe().text()));
        preview();
    }

    void preview() {
        m_problem->hide();
        if (m_raw->isChecked()) return;
        try {
            m_key->setBytes(isFilledIn() ? key() : Bytes());
        } catch (const Error& error) {
            m_key->clear();
            m_problem->setText(messageOf(error));
            m_problem->show();
        }
    }

    std::vector<std::string> m_names;
    bool m_isLocal;
    KeyEncoder m_encoder;
    // Stands for the line of a file, from which a salt is derived. Drawn once, so that the preview is the key.
    std::uint64_t m_saltSeed = QRandomGenerator::global()->generate();
    std::vector<QLineEdit*> m_fields;
    BytesEdit* m_key = nullptr;
    QLabel* m_problem = nullptr;
    QCheckBox* m_raw = nullptr;
};

} // namespace

std::function<Bytes()> addKeyForm(FormDialog& dialog, const QString& title, const std::optional<KeyRecipe>& recipe,
                                  TimeStyle style, const Bytes& seed) {
    if (recipe) return [form = new KeyForm(dialog, title, *recipe, style, seed)] { return form->key(); };
    BytesEdit* key = dialog.addField(title, new BytesEdit);
    key->setBytes(seed);
    return [key] { return key->bytes(); };
}

} // namespace rowscope
