#pragma once

#include "ui/workspaces/workspace.h"

#include <QDialog>

namespace phasor {

/// Asks for a result's format and for what that lets the user choose, starting from the source's.
class ExportDialog : public QDialog {
    Q_OBJECT

public:
    ExportDialog(const Document& document, const Export& what, QWidget* parent);

    const FileFormat& format() const { return m_formats[m_chosen]; }
    QString extension() const;
    WriteOptions options() const { return m_options.suitedTo(format().abilities); }

private:
    void visitFields(FieldVisitor& visitor, Kind kind);
    void startFromSource();

    std::vector<FileFormat> m_formats;
    QString m_ownExtension;
    Metadata m_source;
    int m_usualBitRate = 0;
    QByteArrayList m_names;
    std::vector<Choice> m_choices; ///< which refer to `m_names`
    int m_chosen = 0;
    WriteOptions m_options;
};

} // namespace phasor
