#pragma once

#include "app/data/fields.h"
#include "app/pipeline/image/live_frame.h"

#include <QWidget>

namespace phasor {

class Document;
class FieldForm;
class Histogram;

/// How the picture is shown: its histogram, contrast, gamma and colours.
class TonePanel : public QWidget {
    Q_OBJECT

public:
    explicit TonePanel(const Document& document);

    Tone tone() const;
    /// Whether anything here depends on the values of the page and of its result.
    bool needsSurvey() const;
    void setSurvey(const PageSurvey& survey);
    /// Between fitting the result and the usual contrast.
    void toggleContrast();

    QJsonObject state() const;
    void restore(const QJsonObject& state);

signals:
    void changed();

private:
    enum class Contrast { Automatic, Whole, Original, Result, Set };

    struct Settings {
        Contrast contrast = Contrast::Automatic;
        double black = 0;
        double white = 1;
        double gamma = 1;
        int colours = 0; ///< 0 is grey; the others count the colour maps from 1
        bool composite = false;
    };

    void visitFields(FieldVisitor& visitor, Settings& settings) const;
    void follow();

    const Document& m_document;
    Settings m_settings;
    std::optional<PageSurvey> m_survey; ///< without its picture
    Histogram* m_histogram;
    FieldForm* m_form;
};

} // namespace phasor
