#pragma once

#include "app/measure/image/profiles.h"
#include "ui/views/plot_view.h"

namespace phasor {

class Document;

/// The mean and the highest level of a spectrum's rings or sectors.
class ProfilePlot : public PlotView {
    Q_OBJECT

public:
    enum class Kind { Radial, Angular };

    ProfilePlot(Kind kind, const Document& document);

    /// For the radial one. Its coordinates remain cycles per pixel.
    void setFrequencyUnit(const QString& unit);
    void setProfile(SpectrumProfile profile);
    /// Draws its means, if it has any.
    void setNoise(const SpectrumProfile& noise);
    /// Gives a profile's numbers, also in the units of the axes.
    std::function<Table(const SpectrumProfile&)> tabulator() const;
    Table table() const { return tabulator()(m_profile); }
    Figure figure() const;

signals:
    void readoutChanged(const QString& text);

private:
    void readOut(double position);

    Kind m_kind;
    const Document& m_document;
    SpectrumProfile m_profile;
    Frequency m_unit{1}; ///< one cycle a pixel, as it is shown

    QCPGraph* m_highest = addGraph();
    QCPGraph* m_mean = addGraph();
    QCPGraph* m_noise = addGraph();
};

} // namespace phasor
