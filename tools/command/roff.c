#include "tools/command/roff.h"

#include <stdio.h>

/* A bare hyphen is typeset as a dash, which a shell would not take for an option. */
static void print_escaped(const char *before, const char *text, const char *after)
{
    fputs(before, stdout);
    for (; *text; text++) {
        switch (*text) {
        case '-': fputs("\\-", stdout); break;
        case '\\': fputs("\\e", stdout); break;
        case '\'': fputs("\\(aq", stdout); break;
        default: putchar(*text);
        }
    }
    fputs(after, stdout);
}

static void print_option(const struct poptOption *option)
{
    puts(".TP");
    if (option->shortName)
        printf("\\fB\\-%c\\fR, ", option->shortName);
    print_escaped("\\fB\\-\\-", option->longName, "\\fR");
    if (option->argDescrip)
        print_escaped(" \\fI", option->argDescrip, "\\fR");
    print_escaped("\n\\&", option->descrip, "\n");
}

static void print_options(const struct poptOption *table)
{
    for (; table && (table->longName || table->arg); table++) {
        if (!table->longName && table->descrip)
            print_escaped(".PP\n\\&", table->descrip, "\n");
        if (!table->longName)
            print_options(table->arg); /* an included table */
        else if (table->descrip)
            print_option(table);
    }
}

void roff_print_command(const command *described)
{
    print_escaped(".SS \"", described->name, " ");
    print_escaped("", described->operands, "\"\n");
    print_escaped("", described->summary, "\n");
    print_options(described->options);
    print_escaped(".PP\n.EX\n", described->example, "\n.EE\n");
}
