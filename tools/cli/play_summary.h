#ifndef VISTA_TOOLS_CLI_PLAY_SUMMARY_H
#define VISTA_TOOLS_CLI_PLAY_SUMMARY_H

#define PLAY_SUMMARY "Fly through a world in a window, with OpenGL."

#endif
