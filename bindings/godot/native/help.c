/* Writes a class's tables as the XML that the editor's help and tooltips read. */
#include <stdarg.h>
#include <stdio.h>

#include "class.h"

typedef struct page {
    char *text;
    size_t length, capacity;
} page;

enum { MAX_LINE = 1000 };

static void add(page *p, const char *format, ...)
{
    va_list arguments;
    p->text = gd_grow(p->text, &p->capacity, p->length + MAX_LINE, 1);
    va_start(arguments, format);
    const int length = vsnprintf(p->text + p->length, MAX_LINE, format, arguments);
    va_end(arguments);
    p->length += length < MAX_LINE ? (size_t)length : MAX_LINE - 1;
}

static const char *type_name(gd_type type)
{
    if (type == GD(NIL) || type == GD_ANY)
        return type == GD_ANY ? "Variant" : "void";
    void *name;
    GD_FUNCTION(VariantGetTypeName, "variant_get_type_name")(type, &name);
    return gd_to_text(gd_take_string(&name));
}

static void add_methods(page *p, const char *tag, const gd_method *methods)
{
    for (const gd_method *m = methods; m->name; m++) {
        const int count = gd_parameter_count(m);
        add(p, "<%s name=\"%s\"><return type=\"%s\"/>", tag, m->name, type_name(m->result));
        for (int i = 0; i < count; i++)
            add(p, "<param index=\"%d\" name=\"%s\" type=\"%s\"%s/>", i, m->parameters[i].name,
                type_name(m->parameters[i].type),
                i < count - m->optional_count ? "" : " default=\"none\"");
        add(p, "<description>%s</description></%s>", m->help, tag);
    }
}

void gd_register_help(const gd_class *class)
{
    page p = {0};
    add(&p, "<?xml version=\"1.0\" encoding=\"UTF-8\"?><class name=\"%s\" inherits=\"%s\">",
        class->name, class->parent);
    add(&p, "<brief_description>%s</brief_description><methods>", class->help);
    for (const gd_method *const *table = class->methods; *table; table++)
        add_methods(&p, "method", *table);
    add(&p, "</methods><members>");
    for (const gd_property *m = class->properties; m->name; m++)
        add(&p, "<member name=\"%s\" type=\"%s\" setter=\"set_%s\" getter=\"get_%s\">%s</member>",
            m->name, type_name(m->type), m->name, m->name, m->help);
    add(&p, "</members><signals>");
    add_methods(&p, "signal", class->signals);
    add(&p, "</signals></class>");
    ((GDExtensionsInterfaceEditorHelpLoadXmlFromUtf8Chars)gd_function(
        "editor_help_load_xml_from_utf8_chars"))(p.text);
    gd_free(p.text);
}
