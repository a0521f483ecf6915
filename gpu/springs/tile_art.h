// Paints the textures that tiles are cut from: a sheet of letters, or a picture.
#pragma once

#include <QImage>

#include <glm/vec2.hpp>

#include <vector>

namespace meniscus::springs {

/// What a reader would call the characters of a text: accents and joined emoji stay in one piece.
QStringList splitGraphemes(const QString& text);

/// Each different character of a text once, in white, in a grid of square cells.
struct LetterSheet
{
    QImage image;
    glm::ivec2 cells{};
    std::vector<int> letters; ///< the cell of each character, counted row by row; never empty
};

/// The cells are smaller than `cellPixels` if the sheet would be too large otherwise.
LetterSheet paintLetters(const QString& text, const QString& family, int cellPixels);

/// The picture for a user who has given none.
QImage paintSunset(QSize size);

} // namespace meniscus::springs
