#include "ui/dialogs/import_form.h"

#include "app/data/numbers.h"
#include "app/formats/preview.h"
#include "app/formats/read_options.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>

namespace phasor {
namespace {

/// Fills a list whose first entry leaves the matter to the reader, and selects `current`.
void offerChoices(QComboBox* box, const QList<std::pair<QString, QString>>& choices,
                  const QString& current) {
    box->clear();
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMinimumContentsLength(16);
    box->addItem(ImportForm::tr("Automatic"), QString());
    for (const auto& [text, value] : choices)
        box->addItem(text, value);
    if (!current.isEmpty() && box->findData(current) < 0 && box->findText(current) < 0)
        box->addItem(current, current);
    box->setCurrentIndex(std::max(
        {0, box->findData(current), box->findData(current) < 0 ? box->findText(current) : 0}));
}

void showInferred(QComboBox* box, const QString& value) {
    const int index = value.isEmpty() || box->currentIndex() > 0 ? -1 : box->findData(value);
    box->setItemText(0, index < 0 ? ImportForm::tr("Automatic")
                                  : Text::tr("Automatic: %1", box->itemText(index)));
}

QString rateText(const Signal& signal) {
    if (!signal.rate)
        return ImportForm::tr("Not in the file");
    if (signal.axisUnit != "s")
        return Text::tr("%1 per %2", roundedNumber(*signal.rate, 6), signal.axisUnit);
    if (*signal.rate * secondsPerDay < 0.9)
        return Text::tr("%1 a year", roundedNumber(*signal.rate * secondsPerYear, 6));
    if (*signal.rate < 0.01)
        return Text::tr("%1 a day", roundedNumber(*signal.rate * secondsPerDay, 6));
    return withUnit(*signal.rate, "Hz", 6);
}

QString pixelSizeText(const PixelSize& size) {
    return size.unit == "inch" ? roundedNumber(1 / size.x, 6) + " dpi"
                               : roundedNumber(size.x, 6) + ' ' + size.unit;
}

} // namespace

template <class Widget>
Widget* ImportForm::addRow(const QString& label, const QString& tip) {
    auto* widget = new Widget;
    widget->setAccessibleName(QString(label).remove('&'));
    widget->setToolTip(tip);
    m_layout->addRow(label, widget);
    return widget;
}

ImportForm::ImportForm(const ReadOptions& options)
    : m_options(options), m_layout(new QFormLayout(this)) {
    m_layout->setContentsMargins({});
    addChoices();
    addNumberFields();
    m_iq = addRow<QCheckBox>(tr("I and &Q"),
                             tr("The two channels are the parts of one complex signal"));
    m_iq->setChecked(m_options.iq);
    connect(m_iq, &QCheckBox::toggled, this, [this](bool on) {
        m_options.iq = on;
        emit changed();
    });
    m_channels = addRow<QListWidget>(tr("C&hannels"), tr("Tick the channels to open"));
    m_channels->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Expanding);
    connect(m_channels, &QListWidget::itemChanged, this, &ImportForm::readChannels);
    showPreview({});
}

void ImportForm::addChoices() {
    const auto bind = [this](QComboBox* box, const std::function<void(const QString&)>& set) {
        connect(box, &QComboBox::activated, this, [this, box, set] {
            set(box->currentData().toString());
            emit changed();
        });
    };
    // Whatever changes the columns makes a choice among them void.
    const auto bindLayout = [&](QComboBox* box, QString& option) {
        bind(box, [this, &option](const QString& value) {
            option = value;
            m_options.channels.clear();
            m_options.axisColumn.clear();
        });
    };
    m_dataset = addRow<QComboBox>(
        tr("Data s&et"), tr("Which of the file's sheets, variables or recordings to open"));
    bindLayout(m_dataset, m_options.dataset);
    m_kind = addRow<QComboBox>(tr("Read &as"), tr("What the numbers in the file stand for"));
    offerChoices(m_kind,
                 {{tr("Signal"), "signal"}, {tr("Image"), "image"}, {tr("Strokes"), "strokes"}},
                 m_options.kind ? kindName(*m_options.kind) : "");
    bind(m_kind, [this](const QString& value) {
        m_options.kind = value.isEmpty()
                             ? std::nullopt
                             : std::optional(static_cast<Kind>(m_kind->currentIndex() - 1));
        m_options.channels.clear();
        m_options.axisColumn.clear();
    });

    m_rawType = addRow<QComboBox>(tr("Raw &type"), tr("For a file of bare samples with no header"));
    offerChoices(m_rawType,
                 {{tr("IQ, 32-bit float"), "cf32"},
                  {tr("IQ, 16-bit"), "cs16"},
                  {tr("IQ, 8-bit"), "cs8"},
                  {tr("IQ, 8-bit unsigned"), "cu8"},
                  {tr("Real, 32-bit float"), "f32"},
                  {tr("Real, 64-bit float"), "f64"},
                  {tr("Real, 16-bit"), "s16"},
                  {tr("Real, 8-bit unsigned"), "u8"}},
                 m_options.rawType);
    bindLayout(m_rawType, m_options.rawType);
    m_separator = addRow<QComboBox>(tr("&Separator"), tr("What divides the columns"));
    offerChoices(m_separator,
                 {{tr("Comma"), ","},
                  {tr("Semicolon"), ";"},
                  {tr("Tab"), "\t"},
                  {tr("Spaces"), " "},
                  {tr("Bar"), "|"},
                  {tr("Colon"), ":"}},
                 m_options.separator);
    bindLayout(m_separator, m_options.separator);
    m_decimalMark =
        addRow<QComboBox>(tr("&Decimal mark"), tr("Whether a half is written 0.5 or 0,5"));
    offerChoices(m_decimalMark, {{tr("Point"), "."}, {tr("Comma"), ","}}, m_options.decimalMark);
    bindLayout(m_decimalMark, m_options.decimalMark);

    m_axis = addRow<QComboBox>(tr("A&xis"), tr("The column that holds time or distance"));
    bind(m_axis, [this](const QString& value) {
        m_options.axisColumn = value;
        m_options.channels.clear();
    });
    m_axisUnit = addRow<QComboBox>(tr("Axis &unit"), tr("For an axis column that states none"));
    QList<std::pair<QString, QString>> units;
    for (const char* unit : {"ns", "µs", "ms", "s", "min", "h", "d", "nm", "µm", "mm", "m"})
        units.emplaceBack(unit, unit);
    offerChoices(m_axisUnit, units, m_options.axisUnit);
    bind(m_axisUnit, [this](const QString& value) { m_options.axisUnit = value; });
    m_x = addRow<QComboBox>(tr("&X column"), tr("The column of horizontal positions"));
    m_y = addRow<QComboBox>(tr("&Y column"), tr("The column of vertical positions"));
    for (QComboBox* box : {m_x, m_y})
        bind(box, [this](const QString& value) {
            const auto chosen = [](const QComboBox* list) {
                return list->currentData().toString();
            };
            m_options.channels =
                value.isEmpty() ? QStringList() : QStringList{chosen(m_x), chosen(m_y)};
        });
}

void ImportForm::addNumberFields() {
    m_rate = addRow<QLineEdit>(tr("Sample &rate"),
                               tr("Such as 1000 or 48 kHz. It overrules the file's own."));
    m_rate->setText(m_options.rate ? exactNumber(*m_options.rate) : "");
    m_pixelSize = addRow<QLineEdit>(tr("&Pixel size"),
                                    tr("Such as 0.5 nm or 600 dpi. It overrules the file's own."));
    m_pixelSize->setText(m_options.pixelSize ? pixelSizeText(*m_options.pixelSize) : "");
    for (QLineEdit* field : {m_rate, m_pixelSize})
        connect(field, &QLineEdit::textEdited, this, &ImportForm::readNumberFields);
}

void ImportForm::readNumberFields() {
    m_problem.clear();
    try {
        if (const QString rate = m_rate->text().trimmed(); m_rate->isModified())
            m_options.rate = rate.isEmpty() ? std::nullopt : std::optional(parseRate(rate));
        if (const QString size = m_pixelSize->text().trimmed(); m_pixelSize->isModified())
            m_options.pixelSize =
                size.isEmpty() ? std::nullopt : std::optional(parsePixelSize(size));
    } catch (const Error& error) {
        m_problem = messageOf(error);
    }
    emit changed();
}

void ImportForm::readChannels() {
    m_options.channels.clear();
    // A name is a surer reference than a number, which could be another channel's name.
    for (int row = 0; row < m_channels->count(); ++row)
        if (m_channels->item(row)->checkState() == Qt::Checked)
            m_options.channels << m_channels->item(row)->text();
    emit changed();
}

void ImportForm::showPreview(const Preview& preview) {
    const Source* source = preview.source.get();
    const Kind kind =
        source != nullptr
            ? source->kind()
            : m_options.kind.value_or(m_layout->isRowVisible(m_x) && preview.table ? Kind::Strokes
                                                                                   : Kind::Signal);
    for (QWidget* widget : {m_separator, m_decimalMark})
        m_layout->setRowVisible(widget, preview.isText);
    m_layout->setRowVisible(
        m_rawType,
        !preview.isText && (source == nullptr || !m_options.rawType.isEmpty() ||
                            (kind == Kind::Signal && std::get<Signal>(source->data).isComplex())));
    for (QWidget* widget : {m_axis, m_axisUnit})
        m_layout->setRowVisible(widget,
                                kind == Kind::Signal &&
                                    (preview.table || (widget == m_axisUnit && source != nullptr &&
                                                       !source->datasets.isEmpty())));
    for (QWidget* widget : {m_x, m_y})
        m_layout->setRowVisible(widget, preview.table && kind == Kind::Strokes);
    m_layout->setRowVisible(m_rate, kind == Kind::Signal || !m_rate->text().isEmpty());
    m_layout->setRowVisible(m_pixelSize, kind == Kind::Image || !m_pixelSize->text().isEmpty());
    showDatasets(source);
    showInferred(m_kind, source != nullptr ? kindName(kind) : "");
    showInferred(m_separator, preview.table ? QString(preview.table->dialect.separator) : "");
    showInferred(m_decimalMark, preview.table ? QString(preview.table->dialect.decimalMark) : "");
    if (preview.table)
        showColumns(preview);
    showChannels(preview);

    if (const auto* signal = source != nullptr ? std::get_if<Signal>(&source->data) : nullptr;
        signal != nullptr && !m_options.rate)
        m_rate->setPlaceholderText(rateText(*signal));
    if (const auto* image = source != nullptr ? std::get_if<Image>(&source->data) : nullptr;
        image != nullptr && !m_options.pixelSize)
        m_pixelSize->setPlaceholderText(image->pixelSize ? pixelSizeText(*image->pixelSize)
                                                         : tr("Not in the file"));
}

/// A data set that cannot be read leaves the list as it was.
void ImportForm::showDatasets(const Source* source) {
    const auto* signal = source != nullptr ? std::get_if<Signal>(&source->data) : nullptr;
    m_layout->setRowVisible(m_iq, m_options.iq || (signal != nullptr && !signal->isComplex() &&
                                                   signal->channels.size() == 2));
    if (source != nullptr || m_dataset->count() == 0) {
        QList<std::pair<QString, QString>> choices;
        for (const QString& name :
             source != nullptr ? source->datasets.mid(0, 2000) : QStringList())
            choices.emplaceBack(name, name);
        offerChoices(m_dataset, choices, m_options.dataset);
        showInferred(m_dataset, source != nullptr ? source->dataset : QString());
    }
    m_layout->setRowVisible(m_dataset, m_dataset->count() > 2 || !m_options.dataset.isEmpty());
}

void ImportForm::showColumns(const Preview& preview) {
    const std::vector<TableOutline::Entry>& columns = preview.table->columns;
    QStringList names;
    for (const TableOutline::Entry& column : columns)
        names << column.name;
    QList<std::pair<QString, QString>> choices;
    QString axis;
    for (int index = 0; index < std::min<qsizetype>(names.size(), 256); ++index) {
        if (columns[index].type != ColumnType::Number && columns[index].type != ColumnType::Stamp)
            continue;
        choices.append({names[index],
                        names.count(names[index]) > 1 ? QString::number(index + 1) : names[index]});
        axis = index == preview.table->use.axisColumn ? choices.back().second : axis;
    }
    offerChoices(m_axis, QList{std::pair(tr("None"), QString("none"))} + choices,
                 m_options.axisColumn);
    showInferred(m_axis, axis.isEmpty() ? "none" : axis);
    // Both lists name a column, so that changing one keeps the other.
    for (int i = 0; i < 2; ++i) {
        const int inferred = preview.table->use.coordinateColumns[i];
        offerChoices(
            i == 0 ? m_x : m_y, choices,
            m_options.channels.value(i, inferred < 0 ? choices.value(0).second : names[inferred]));
    }
}

void ImportForm::showChannels(const Preview& preview) {
    m_layout->setRowVisible(m_channels, preview.channels.size() > 1);
    const QSignalBlocker quiet(m_channels);
    QStringList open;
    if (preview.source && preview.source->kind() == Kind::Signal)
        for (const Channel& channel : std::get<Signal>(preview.source->data).channels)
            open << channel.name;
    const QStringList shown = preview.channels.mid(0, 256);
    while (m_channels->count() > shown.size())
        delete m_channels->takeItem(m_channels->count() - 1);
    for (int row = 0; row < shown.size(); ++row) {
        QListWidgetItem* item =
            row < m_channels->count() ? m_channels->item(row) : new QListWidgetItem(m_channels);
        item->setText(shown[row]);
        const bool isOpen = open.contains(shown[row]) || m_options.channels.contains(shown[row]) ||
                            (m_options.channels.isEmpty() && !shown.contains(open.value(0)));
        item->setCheckState(isOpen ? Qt::Checked : Qt::Unchecked);
    }
}

} // namespace phasor
