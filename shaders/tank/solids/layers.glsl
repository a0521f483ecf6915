// The scatter's weight in each of the eight layers of Cut::layers, the lower four first.
const mat2x4 kLayerWeights = mat2x4(1, 3, 5, 7, 7, 5, 3, 1) / 32.0;
