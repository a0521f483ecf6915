// The preset that the workbench had last, for a start that names none.
#pragma once

#include <QString>

namespace meniscus {
class Lab;
}

namespace meniscus::ui {

/// As it was opened or saved. Edits that were not saved are Recovery's.
void keepAsLastWork(const Lab& lab);

/// Opens it, if there is one. Returns a message if it can no longer be opened, and changes nothing then.
QString reopenLastWork(Lab& lab);

} // namespace meniscus::ui
