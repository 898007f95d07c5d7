#include "ui/workspaces/signal/spectrum_form.h"

#include "ui/panels/labels.h"
#include "ui/panels/section.h"

#include <QCheckBox>
#include <QFormLayout>

#include <bit>

namespace phasor {
namespace {

enum class Averaging { Automatic, None, Welch };

double typedWithin(std::optional<double> value, double low, double high) {
    if (!value || *value < low || *value > high)
        throw Error(
            Text::tr("Type a number from %1 to %2").arg(low, 0, 'f', 0).arg(high, 0, 'f', 0));
    return *value;
}

} // namespace

SpectrumForm::SpectrumForm(SignalModel& model) : m_model(model), m_form(sideForm(this)) {
    addWindowRows();
    addAveragingRows();
    const auto addFold = [this](const QString& title) {
        auto* content = new QWidget;
        m_form->addRow(new Section(title, content, false, Section::Level::Nested));
        return sideForm(content);
    };
    addAdvancedRows(addFold(Text::tr("Trend, padding and sides")));
    addPlaceRows(addFold(Text::tr("Selection and cursors")));
    connect(&model, &SignalModel::settingsChanged, this, &SpectrumForm::showSettings);
    connect(&model, &SignalModel::spectraChanged, this, &SpectrumForm::showAveraging);
    showSettings();
}

void SpectrumForm::addWindowRows() {
    m_window = choiceBox(
        Text::tr("Window"),
        Text::tr("Automatic is Hann, or no taper for a blow or a burst. Flat top draws tones at "
                 "their true height, and Blackman-Harris shows faint ones beside strong ones"),
        {Text::tr("Automatic"), Text::tr("Hann"), Text::tr("Rectangular"), Text::tr("Hamming"),
         Text::tr("Blackman"), Text::tr("Blackman-Harris"), Text::tr("Flat top"),
         Text::tr("Kaiser"), Text::tr("Tukey")},
        [this](int index) {
            const auto type = static_cast<Window::Type>(std::max(index - 1, 0));
            const double parameter = type == Window::Type::Kaiser  ? 9
                                     : type == Window::Type::Tukey ? 0.5
                                                                   : 0;
            m_model.change([&](AnalyserSettings& settings) {
                settings.options.automaticWindow = index == 0;
                if (settings.options.window.type != type)
                    settings.options.window = {type, parameter};
            });
        });
    m_parameter = new QuantityEdit(
        Text::tr("Shape"),
        Text::tr("Kaiser's beta, or the share of a Tukey window that is tapered"),
        [this](std::optional<double> value) {
            const bool isKaiser = m_model.settings().options.window.type == Window::Type::Kaiser;
            const double parameter = typedWithin(value, 0, isKaiser ? 50 : 1);
            m_model.change(
                [&](AnalyserSettings& settings) { settings.options.window.parameter = parameter; });
        });
    addLabelledRow(m_form, m_window);
    addLabelledRow(m_form, m_parameter);
}

void SpectrumForm::addAveragingRows() {
    m_averaging = choiceBox(
        Text::tr("Averaging"),
        Text::tr("Averaging segments steadies the noise and coarsens the resolution. Automatic "
                 "averages only long records"),
        {Text::tr("Automatic"), Text::tr("None"), Text::tr("Segments (Welch)")}, [this](int index) {
            const auto averaging = static_cast<Averaging>(index);
            const std::size_t used = m_model.spectrumOptions().segment;
            const std::size_t usual =
                std::bit_floor(std::max<std::size_t>(m_model.stretch().size() / 8, 4));
            m_model.change([&](AnalyserSettings& settings) {
                settings.automaticSegment = averaging == Averaging::Automatic;
                settings.options.segment = averaging != Averaging::Welch ? 0
                                           : used > 0                    ? used
                                                                         : usual;
            });
        });
    m_segment = new QuantityEdit(
        Text::tr("Segment"), Text::tr("The length of each averaged segment"),
        [this](std::optional<double> value) {
            const double length =
                typedWithin(value, 2, static_cast<double>(m_model.signal().length()));
            m_model.change([&](AnalyserSettings& settings) {
                settings.automaticSegment = false;
                settings.options.segment = static_cast<std::size_t>(std::round(length));
            });
        });
    m_overlap = new QuantityEdit(
        Text::tr("Overlap"), Text::tr("How much of each segment the next one shares"),
        [this](std::optional<double> value) {
            const double share = typedWithin(value, 0, 95) / 100;
            m_model.change([&](AnalyserSettings& settings) { settings.options.overlap = share; });
        });
    m_averages = noteLabel();
    addLabelledRow(m_form, m_averaging);
    addLabelledRow(m_form, m_segment);
    addLabelledRow(m_form, m_overlap);
    m_form->addRow(m_averages);
}

void SpectrumForm::addAdvancedRows(QFormLayout* form) {
    m_detrend = choiceBox(
        Text::tr("Detrend"),
        Text::tr(
            "What is taken out before measuring, so that it does not bury the low frequencies"),
        {Text::tr("Nothing"), Text::tr("Mean"), Text::tr("Straight line")}, [this](int index) {
            m_model.change([&](AnalyserSettings& settings) {
                settings.options.detrend = static_cast<Detrend>(index);
            });
        });
    m_padding = new QuantityEdit(
        Text::tr("Padding"),
        Text::tr("Zeros lengthen the transform this many times. The curve gets smoother; the "
                 "resolution stays"),
        [this](std::optional<double> value) {
            const auto factor =
                static_cast<int>(std::round(typedWithin(value, 1, AnalyserSettings::mostPadding)));
            m_model.change([&](AnalyserSettings& settings) { settings.options.padding = factor; });
        });
    m_twoSided = new QCheckBox(Text::tr("Two-sided"));
    m_twoSided->setAccessibleName(m_twoSided->text());
    m_twoSided->setToolTip(Text::tr(
        "Show negative frequencies too. A real tone then has half its amplitude on each side"));
    connect(m_twoSided, &QCheckBox::clicked, this, [this](bool on) {
        m_model.change([&](AnalyserSettings& settings) { settings.twoSided = on; });
    });
    addLabelledRow(form, m_detrend);
    addLabelledRow(form, m_padding);
    form->addRow(m_twoSided);
}

void SpectrumForm::addPlaceRows(QFormLayout* form) {
    for (const std::size_t which : {0, 1}) {
        m_ends[which] = new QuantityEdit(
            which == 0 ? Text::tr("Start") : Text::tr("End"),
            Text::tr("The stretch that is measured and played"),
            [this, which](std::optional<double> time) {
                const auto length = static_cast<double>(m_model.signal().length());
                const double sample = time         ? std::round(m_model.axes().sampleAt(*time))
                                      : which == 0 ? 0
                                                   : length;
                Stretch stretch = m_model.stretch();
                (which == 0 ? stretch.begin : stretch.end) =
                    static_cast<std::size_t>(std::clamp(sample, 0.0, length));
                if (stretch.end < stretch.begin + AnalyserSettings::fewestSelected)
                    throw Error(Text::tr("The end must come at least %1 samples after the start")
                                    .arg(AnalyserSettings::fewestSelected));
                m_model.change([&](AnalyserSettings& settings) { settings.selection = stretch; });
            });
        addLabelledRow(form, m_ends[which]);
    }
    for (const std::size_t which : {0, 1}) {
        m_cursors[which] = new QuantityEdit(
            Text::tr("Cursor %1").arg(which == 0 ? 'A' : 'B'),
            Text::tr("The cursor's frequency. Leave it empty for none"),
            [this, which](std::optional<double> frequency) {
                const double nyquist = m_model.axes().rate / 2;
                if (frequency && (*frequency > nyquist ||
                                  *frequency < (m_model.settings().twoSided ? -nyquist : 0)))
                    throw Error(Text::tr("Type a frequency in the spectrum, which ends at %1")
                                    .arg(m_model.axes().frequencyText(nyquist)));
                m_model.change(
                    [&](AnalyserSettings& settings) { settings.cursors[which] = frequency; });
            });
        addLabelledRow(form, m_cursors[which]);
    }
}

void SpectrumForm::showSettings() {
    const AnalyserSettings& settings = m_model.settings();
    const Window& window = settings.options.window;
    m_window->setCurrentIndex(settings.options.automaticWindow ? 0
                                                               : 1 + static_cast<int>(window.type));
    m_parameter->display(window.parameter, {});
    m_form->setRowVisible(m_parameter, window.type >= Window::Type::Kaiser);
    m_detrend->setCurrentIndex(static_cast<int>(settings.options.detrend));
    m_padding->display(settings.options.padding, "×");
    m_twoSided->setChecked(settings.twoSided);
    showAveraging();
    showPlaces();
}

void SpectrumForm::showAveraging() {
    const AnalyserSettings& settings = m_model.settings();
    const Averaging averaging = settings.automaticSegment       ? Averaging::Automatic
                                : settings.options.segment == 0 ? Averaging::None
                                                                : Averaging::Welch;
    m_averaging->setCurrentIndex(
        static_cast<int>(settings.showsPhase() ? Averaging::None : averaging));
    m_averaging->setEnabled(!settings.showsPhase());
    const std::size_t segment = averaging == Averaging::Welch && !settings.showsPhase()
                                    ? settings.options.segment
                                    : m_model.spectrumOptions().segment;
    m_segment->display(static_cast<double>(segment), Text::tr("samples"), 12);
    m_overlap->display(100 * settings.options.overlap, "%");
    const SpectrumCurve* measured = m_model.spectra().measured();
    const std::size_t segments = measured != nullptr ? measured->plotted->spectrum().segments : 1;
    m_averages->setText(segments > 1 ? Text::tr("%1 segments are averaged.").arg(segments)
                                     : Text::tr("There is room for one segment only."));
    m_form->setRowVisible(m_segment, segment > 0);
    m_form->setRowVisible(m_overlap, segment > 0);
    m_form->setRowVisible(m_averages, segment > 0 && measured != nullptr);
}

void SpectrumForm::showPlaces() {
    const SignalAxes& axes = m_model.axes();
    const Stretch stretch = m_model.stretch();
    for (const std::size_t which : {0, 1}) {
        const double time =
            roundedTo(axes.timeAt(static_cast<double>(which == 0 ? stretch.begin : stretch.end)),
                      axes.timeStep / 5);
        m_ends[which]->display(time, axes.timeUnit, 12);
        m_cursors[which]->display(m_model.settings().cursors[which], axes.frequencyUnit, 7);
    }
}

} // namespace phasor
