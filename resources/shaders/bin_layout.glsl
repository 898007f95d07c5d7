// Bins lie in panels of BIN_PANEL adjacent columns, each panel row-major.

int binIndex(ivec3 bin) {
    return ((bin.x / BIN_PANEL * BIN_SLICES + bin.z) * BIN_ROWS + bin.y) * BIN_PANEL +
           bin.x % BIN_PANEL;
}

ivec3 binAt(int index) {
    int line = index / BIN_PANEL;
    return ivec3(line / (BIN_ROWS * BIN_SLICES) * BIN_PANEL + index % BIN_PANEL, line % BIN_ROWS,
                 line / BIN_ROWS % BIN_SLICES);
}
