#pragma once

#include "app/studio/core/studio.h"
#include "widgets/frame/form_dialog.h"

class QCheckBox;
class QComboBox;
class QLineEdit;

namespace rowscope {

class CheckView;
class CodeEditor;

// The settings of a new cluster, or of any saved connection. It contacts nothing until Test connection is pressed.
class ConnectionDialog : public FormDialog {
    Q_OBJECT
public:
    // `link` is null for a new cluster.
    ConnectionDialog(Studio& studio, const LiveConnection* link, QWidget* parent);

    // Throws if the form cannot be saved as it is.
    SavedConnection connection() const;

private:
    void addTargetField();
    void addNameFields();
    void addClusterFields();
    Target target() const;
    ClusterAddress cluster() const; // with its user name and aliases
    void showTarget();
    void test();
    void addAliases(const QStringList& hosts);

    Studio& m_studio;
    std::optional<SavedConnection> m_before;
    QLineEdit* m_name = nullptr;
    QComboBox* m_color = nullptr;
    // The rest are null for a local store.
    QLineEdit* m_target = nullptr;
    QLabel* m_destination = nullptr;
    QLineEdit* m_user = nullptr;
    CodeEditor* m_aliases = nullptr;
    QCheckBox* m_writes = nullptr;
    CheckView* m_check = nullptr;
};

} // namespace rowscope
