#include "ui/workspaces/image/tone_panel.h"

#include "app/data/field_json.h"
#include "app/data/numbers.h"
#include "app/document/document.h"
#include "app/pipeline/image/composite.h"
#include "ui/panels/field_form.h"
#include "ui/workspaces/image/display_settings.h"
#include "ui/workspaces/image/histogram.h"

#include <QVBoxLayout>

namespace phasor {
namespace {

const std::vector<Choice>& pictureColours() {
    static const std::vector<Choice> all = colourChoices(PHASOR_LABEL("As in the file"));
    return all;
}

double spanOf(std::pair<double, double> range) {
    return range.second - range.first;
}

} // namespace

TonePanel::TonePanel(const Document& document)
    : m_document(document), m_histogram(new Histogram),
      m_form(new FieldForm([this](FieldVisitor& visitor) { visitFields(visitor, m_settings); },
                           document)) {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(m_histogram);
    column->addWidget(m_form);
    connect(m_form, &FieldForm::edited, this, &TonePanel::follow);
    connect(m_histogram, &Histogram::shown, this, &TonePanel::changed);
    connect(m_histogram, &Histogram::rangeDragged, this, [this](double black, double white) {
        m_settings.contrast = Contrast::Set;
        m_settings.black = black;
        m_settings.white = white;
        follow();
    });
    connect(&document, &Document::sourceChanged, this, [this] {
        m_survey.reset();
        m_form->refresh();
    });
}

Tone TonePanel::tone() const {
    Tone shown{
        {}, m_settings.gamma, pictureColours()[m_settings.colours].key, m_settings.composite};
    const bool isUsual = m_survey ? m_settings.black == m_survey->usual.black &&
                                        m_settings.white == m_survey->usual.white
                                  : m_settings.contrast != Contrast::Set;
    if (!isUsual && m_settings.black != m_settings.white)
        shown.range = {m_settings.black, m_settings.white};
    return shown;
}

bool TonePanel::needsSurvey() const {
    if (m_settings.contrast == Contrast::Automatic && m_document.image().type != SampleType::UInt8)
        return !m_survey || m_survey->usual.isStretched || m_histogram->isVisible();
    return m_histogram->isVisible() ||
           (m_settings.contrast != Contrast::Automatic && m_settings.contrast != Contrast::Set);
}

void TonePanel::setSurvey(const PageSurvey& survey) {
    m_survey = {survey.usual, survey.original, survey.result};
    m_histogram->setValues(survey.original, survey.result);
    follow();
}

void TonePanel::toggleContrast() {
    m_settings.contrast =
        m_settings.contrast == Contrast::Result ? Contrast::Automatic : Contrast::Result;
    follow();
}

void TonePanel::follow() {
    if (m_survey && m_settings.contrast != Contrast::Set && !m_survey->original.values.empty()) {
        const Image& image = m_document.image();
        const auto original = m_survey->original.range();
        const auto result = m_survey->result.range();
        std::pair range(m_survey->usual.black, m_survey->usual.white);
        const bool fits = m_settings.contrast == Contrast::Automatic &&
                          m_survey->usual.isStretched && image.type != SampleType::UInt8;
        // Levelling leaves far less range, and a stack's channels have little in common.
        if (m_settings.contrast == Contrast::Result ||
            (fits && 2 * spanOf(result) < spanOf(original)))
            range = result;
        else if (m_settings.contrast == Contrast::Original ||
                 (fits && channelPagesOf(image, 0).size() > 1))
            range = original;
        else if (m_settings.contrast == Contrast::Whole)
            range = isFloating(image.type) ? std::pair(m_survey->original.values.front(),
                                                       m_survey->original.values.back())
                                           : std::pair(std::min(0.0, range.first),
                                                       image.white.value_or(fullScale(image.type)));
        std::tie(m_settings.black, m_settings.white) = range;
    }
    m_histogram->setRange(m_settings.black, m_settings.white);
    m_form->refresh();
    emit changed();
}

void TonePanel::visitFields(FieldVisitor& visitor, Settings& settings) const {
    static constexpr Choice contrasts[] = {{"auto", PHASOR_LABEL("Automatic")},
                                           {"whole", PHASOR_LABEL("Whole range")},
                                           {"original", PHASOR_LABEL("Fit the original")},
                                           {"result", PHASOR_LABEL("Fit the result")},
                                           {"set", PHASOR_LABEL("As set")}};
    const Image& image = m_document.image();
    visitor.visit(
        {"composite",
         channelPagesOf(image, 0).size() > 1 ? PHASOR_LABEL("All channels, in colours") : nullptr,
         PHASOR_LABEL("Each channel is fitted to its own range")},
        settings.composite);
    const auto unlessComposite = [&](const char* label) {
        return settings.composite ? nullptr : label;
    };
    visitor.visit({"contrast", unlessComposite(PHASOR_LABEL("Contrast")),
                   PHASOR_LABEL("Which values are black and white. Exports are not affected")},
                  settings.contrast, contrasts);
    const auto visitEnd = [&](const char* key, const char* label, double& end) {
        const bool isSet = settings.contrast == Contrast::Set;
        const double shown = asShown(end, 7);
        if (const double typed =
                visitor.visited({isSet ? key : nullptr, unlessComposite(label)}, shown);
            typed != shown) {
            end = typed;
            settings.contrast = Contrast::Set;
        }
    };
    visitEnd("black", PHASOR_LABEL("Black"), settings.black);
    visitEnd("white", PHASOR_LABEL("White"), settings.white);
    visitor.visit(
        {"gamma", PHASOR_LABEL("Gamma"), PHASOR_LABEL("Above 1 brings up what is faint"), 0.2, 5},
        settings.gamma);
    visitor.visit({"colours",
                   image.colourChannels() == 1 ? unlessComposite(PHASOR_LABEL("Colours")) : nullptr,
                   PHASOR_LABEL("The picture's colour map")},
                  settings.colours, pictureColours());
}

QJsonObject TonePanel::state() const {
    Settings settings = m_settings;
    return fieldsToJson([&](FieldVisitor& visitor) { visitFields(visitor, settings); });
}

void TonePanel::restore(const QJsonObject& state) {
    restoreFields([this](FieldVisitor& visitor) { visitFields(visitor, m_settings); }, state);
    follow();
}

} // namespace phasor
