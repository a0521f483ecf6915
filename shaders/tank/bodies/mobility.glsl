// Sums a known force on each free body, and the mass that a solve adds to its own, and inverts that.
#ifndef SUMS
#define SUMS 27
#endif
#include "body_sums.glsl"

/// The sums are the known force, and then the lower half of the added mass.
int massTerm(int row, int column)
{
    return 6 + max(row, column) * (max(row, column) + 1) / 2 + min(row, column);
}

void addMass(Six direction, float amount)
{
    [[unroll]] for (int row = 0; row < 6; ++row) [[unroll]]
        for (int column = 0; column <= row; ++column)
            terms[massTerm(row, column)] +=
                amount * direction[row / 3][row % 3] * direction[column / 3][column % 3];
}

/// The mass beside the identity, which Gauss-Jordan elimination turns round.
shared float augmented[6][12];

void invertMass()
{
    int row = int(THREAD) / 12;
    int column = int(THREAD) % 12;
    bool isFree = row < 6 && (FLOATER.freedoms >> row & FLOATER.freedoms >> column % 6 & 1) != 0;
    float entry = float(row == column % 6 && isFree == (column >= 6));
    if (row < 6 && column < 6) {
        RESPONSE.wetted[6 * row + column] = bodySums[massTerm(row, column)];
        entry += isFree ? FLOATER.mass[6 * row + column] + bodySums[massTerm(row, column)] : 0.0;
    }
    for (int pivot = 0; pivot < 6; ++pivot) {
        if (row < 6)
            augmented[row][column] = entry;
        barrier();
        float scaled = augmented[pivot][column] / augmented[pivot][pivot];
        entry = row == pivot ? scaled : entry - augmented[min(row, 5)][pivot] * scaled;
        barrier();
    }
    if (row < 6 && column >= 6)
        RESPONSE.mobility[6 * row + column - 6] = entry;
}
