#ifndef VISTA_GODOT_EDITOR_H
#define VISTA_GODOT_EDITOR_H

#include "class.h"

void editor_start(void *library);
void editor_stop(void *library);

#endif
