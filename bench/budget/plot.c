#include <math.h>
#include <stdio.h>

#include "bench/budget/runs.h"

enum { LEFT = 50, TOP = 40, WIDTH = 2 * FRAMES, HEIGHT = 300 };

void plot_runs(const runs *r, const char *title, const char *path)
{
    static const char *const colors[MODES] = {"#999", "#e08020", "#2060d0"};
    double most = r->target;
    for (int frame = 0; frame < FRAMES; frame++)
        most = fmax(most, r->ms[UNBUDGETED][frame]);
    FILE *file = bench_need(fopen(path, "w"));
    const double target_y = TOP + HEIGHT * (1 - r->target / most);
    fprintf(file,
            "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' "
            "font-family='sans-serif' font-size='13'>\n"
            "<rect width='100%%' height='100%%' fill='white'/><text x='%d' y='20'>%s: milliseconds "
            "in each of %d frames</text>\n"
            "<path d='M%d %dv%dh%d' fill='none' stroke='black'/><text x='4' "
            "y='%d'>%.0f</text><text x='4' y='%d'>0</text>\n"
            "<path d='M%d %.1fh%d' stroke='black' stroke-dasharray='4'/><text x='4' "
            "y='%.1f'>%.0f</text>\n",
            LEFT + WIDTH + 10, TOP + HEIGHT + 10, LEFT, title, FRAMES, LEFT, TOP, HEIGHT, WIDTH,
            TOP + 5, most, TOP + HEIGHT, LEFT, target_y, WIDTH, target_y + 4, r->target);
    for (int mode = 0; mode < MODES; mode++) {
        fprintf(file,
                "<text x='%d' y='20' fill='%s'>%s</text><polyline fill='none' stroke='%s' points='",
                WIDTH - 200 + 75 * mode, colors[mode], mode_names[mode], colors[mode]);
        for (int frame = 0; frame < FRAMES; frame++)
            fprintf(file, "%d,%.1f ", LEFT + 2 * frame,
                    TOP + HEIGHT * (1 - fmin(r->ms[mode][frame] / most, 1)));
        fputs("'/>\n", file);
    }
    fputs("</svg>\n", file);
    fclose(file);
}
