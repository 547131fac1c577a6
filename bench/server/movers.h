/* What the play benchmark tells the server: a file of movers, the players first. */
#ifndef VISTA_BENCH_MOVERS_H
#define VISTA_BENCH_MOVERS_H

enum { SERVER_PLAYERS = 200, SERVER_GROUPS = 10000, SERVER_SECONDS = 30 };

typedef struct server_mover {
    double start[3], velocity[3];
} server_mover;

#endif
