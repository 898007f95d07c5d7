#pragma once

#include "app/analysis/signal/spectrum.h"
#include "app/io/figure.h"
#include "app/io/settings_record.h"

namespace phasor {

/// Writes numbers or a picture, by the extension of `path`; "-" prints CSV.
void exportSpectrum(const Signal& signal, const SpectrumOptions& options, const QString& path,
                    Job& job);

/// Spectra that were already measured, with the same options.
struct SpectrumSheet {
    struct Column {
        QString name;
        QString unit; ///< of the samples
        const Spectrum* spectrum = nullptr;
        QColor colour; ///< in a picture; the next of the palette when invalid
    };

    std::vector<Column> columns; ///< only a picture can hold spectra on different grids
    QString frequencyUnit;
    SettingsRecord origin; ///< which samples were measured
    FigureAxis x;          ///< a picture's range and scale; the labels are filled in
    FigureAxis y;
};

/// The window that was used, or each column's where they differ.
QString windowsOf(const SpectrumSheet& sheet);
SettingsRecord originOf(const Signal& signal, Stretch stretch);

void writeSpectra(const SpectrumSheet& sheet, const QString& path, const Progress& progress);

} // namespace phasor
