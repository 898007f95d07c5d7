#include "ui/dialogs/export_dialog.h"

#include "app/data/describe.h"
#include "ui/panels/controls.h"
#include "ui/panels/field_form.h"

#include <QDialogButtonBox>
#include <QLabel>
#include <QPushButton>
#include <QVBoxLayout>

namespace phasor {

ExportDialog::ExportDialog(const Document& document, const Export& what, QWidget* parent)
    : QDialog(parent), m_formats(what.formats), m_ownExtension(what.extension),
      m_source(metadataOf(*document.source())), m_options(*what.options) {
    setWindowTitle(Text::tr("Export %1", what.title));
    if (const auto* signal = std::get_if<Signal>(&document.source()->data))
        m_usualBitRate = WriteOptions::usualBitRate * static_cast<int>(signal->channels.size());
    for (const FileFormat& format : m_formats) {
        const bool isOwn = format.extensions.contains(m_ownExtension);
        m_chosen = isOwn ? static_cast<int>(m_names.size()) : m_chosen;
        m_names << Text::tr("%1 (.%2)", format.description,
                            isOwn ? m_ownExtension : format.extensions.first())
                       .toUtf8();
    }
    for (const QByteArray& name : std::as_const(m_names))
        m_choices.push_back({name.constData(), name.constData()});
    startFromSource();

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel, this);
    buttons->addButton(tr("&Export…"), QDialogButtonBox::AcceptRole)->setDefault(true);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

    QLabel* note = noteLabel(Text::tr("The source: %1", m_source.storage.isEmpty()
                                                            ? describe(document.source()->data)
                                                            : m_source.storage));
    note->setMinimumWidth(400);
    auto* column = new QVBoxLayout(this);
    column->setSizeConstraint(QLayout::SetFixedSize);
    column->setSpacing(10);
    column->addWidget(note);
    column->addWidget(new FieldForm(
        [this, kind = document.kind()](FieldVisitor& visitor) { visitFields(visitor, kind); },
        document));
    column->addWidget(buttons);
}

void ExportDialog::visitFields(FieldVisitor& visitor, Kind kind) {
    const int before = m_chosen;
    visitor.visit({nullptr, PHASOR_LABEL("Format"),
                   PHASOR_LABEL("The source's own format keeps all that its file holds")},
                  m_chosen, m_choices);
    if (m_chosen != before)
        startFromSource();
    m_options.visitFields(visitor, kind, format().abilities);
}

QString ExportDialog::extension() const {
    return format().extensions.contains(m_ownExtension) ? m_ownExtension
                                                        : format().extensions.first();
}

void ExportDialog::startFromSource() {
    const bool isOwn = extension() == m_ownExtension && m_source.quality > 0;
    m_options.quality = isOwn ? m_source.quality
                        : extension() == "webp"
                            ? 100
                            : std::max(WriteOptions::usualQuality, m_source.quality);
    m_options.bitRate = m_source.bitRate > 0 ? m_source.bitRate : m_usualBitRate;
}

} // namespace phasor
