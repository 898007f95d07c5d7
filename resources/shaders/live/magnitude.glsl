// Resident half spectra, in panels of adjacent columns.

uniform samplerBuffer spectrum0, spectrum1, spectrum2;
uniform int planeCount;
uniform ivec4 counts; // columns, rows, slices, and columns in a panel

float powerOf(vec2 bin) {
    return dot(bin, bin);
}

// The root mean square over the planes.
float magnitudeAt(int index) {
    float sum = powerOf(fetchPair(spectrum0, index));
    if (planeCount > 1)
        sum += powerOf(fetchPair(spectrum1, index));
    if (planeCount > 2)
        sum += powerOf(fetchPair(spectrum2, index));
    return sqrt(sum / float(planeCount));
}
