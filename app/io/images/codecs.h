#pragma once

#include "app/data/image.h"
#include "app/data/progress.h"
#include "app/io/input.h"
#include "app/io/settings_record.h"

namespace phasor {

// Readers return upright pixels at full depth. Writers are atomic and warn of what they lose.

Image readPng(const Input& input, Progress& progress);
void writePng(const Image& image, const QString& path, Progress& progress);

Image readJpeg(const Input& input, Progress& progress);
void writeJpeg(const Image& image, const QString& path, Progress& progress);

Image readTiff(const Input& input, Progress& progress);
void writeTiff(const Image& image, const QString& path, Progress& progress);

Image readWebp(const Input& input, Progress& progress);
void writeWebp(const Image& image, const QString& path, Progress& progress);

/// PBM, PGM, PPM and PFM.
Image readPnm(const Input& input, Progress& progress);
void writePnm(const Image& image, const QString& path, Progress& progress);

Image readBmp(const Input& input, Progress& progress);
void writeBmp(const Image& image, const QString& path, Progress& progress);

/// The first frame.
Image readGif(const Input& input, Progress& progress);

} // namespace phasor
