#include <unistd.h>

#include "tests/support/support.h"

/* Written with single quotes. */
static const char *scenario_file(const char *json)
{
    char *text = (char *)text_of("%s", json);
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    return scratch_file("s.json", text);
}

static void assert_same_line(const cJSON *got, const cJSON *expected, const char *place)
{
    if (cJSON_IsObject(expected)) {
        assert_int_equal(cJSON_GetArraySize(got), cJSON_GetArraySize(expected));
        for (const cJSON *each = expected->child; each; each = each->next)
            assert_same_line(cJSON_GetObjectItemCaseSensitive(got, each->string), each, place);
    } else if (!strcmp(expected->string, "distance")) {
        require(got);
        assert_near(got->valuedouble, expected->valuedouble, expected->valuedouble / 1000);
    } else if (!cJSON_Compare(got, expected, true)) {
        fail_here(__FILE__, __LINE__, "%s: %s differs", place, expected->string);
    }
}

static void assert_same_lines(const char *got, const char *expected, const char *name)
{
    for (int line = 1; strchr(expected, '{'); line++) {
        cJSON *ours = cJSON_ParseWithOpts(got, &got, false);
        cJSON *theirs = cJSON_ParseWithOpts(expected, &expected, false);
        require(ours && theirs && *got == '\n');
        assert_same_line(ours, theirs, text_of("%s, update %d", name, line));
        cJSON_Delete(ours);
        cJSON_Delete(theirs);
    }
    assert_string_equal(got, "\n");
}

TEST(the_worked_scenarios_get_their_answers)
{
    const char *folder = shared_path("lod-cases");
    for (int number = 1;; number++) {
        const char *stem = text_of("%s/%02d", folder, number);
        if (number > 1 && access(text_of("%s.json", stem), R_OK) != 0)
            break;
        outcome ran = run("vistalod decide '%s.json'", stem);
        assert_string_equal(ran.status ? ran.err : "", "");
        assert_same_lines(ran.out, run("cat '%s.expected.jsonl'", stem).out, stem);
        assert_string_equal(run("VISTALOD_SIMD=scalar vistalod decide '%s.json'", stem).out,
                            ran.out);
    }
}

static const char oak[] =
    "{'config': {'metric': 'distance'}, 'models': {'oak': {'levels': [{}, {'ratio': 0.5}]}},"
    " 'steps': [{'addGroup': {'id': 7, 'position': [0, 24, 7], 'radius': 1, 'model': 'oak',"
    " 'category': 'vegetation'}}, {'update': {}}]}";

TEST(an_update_prints_one_line)
{
    assert_string_equal(run("vistalod decide %s", scenario_file(oak)).out,
                        "{\"scale\":1,\"states\":{\"7\":{\"category\":\"vegetation\",\"distance\":"
                        "25,\"level\":1,\"visible\":true,\"shadows\":true,\"impostor\":false,"
                        "\"updateEvery\":1,\"reason\":\"lod\"}}}\n");
}

TEST(the_command_line_lies_over_the_scenario)
{
    const cJSON *line = run_json("vistalod decide %s --set profile=ultra", scenario_file(oak));
    assert_near(json_number(line, "states.7.level"), 0, 0);
}

TEST(a_group_can_be_explained)
{
    const char *path = scenario_file(oak);
    assert_contains(run("vistalod decide %s --explain 7", path).out, "22.5 m  passed");
    const cJSON *why = run_json("vistalod decide %s --explain 7 --json", path);
    assert_near(json_number(why, "thresholds.level 1.metres"), 22.5, 0);
    assert_string_equal(json_string(why, "rule.scale.setBy"), "categories.vegetation");
    assert_contains(run("vistalod decide %s --explain 8", path).err, "no group \"8\"");
}

static void assert_refused(const char *json, const char *message)
{
    outcome ran = run("vistalod decide %s", scenario_file(json));
    assert_int_equal(ran.status, 1);
    assert_contains(ran.err, "s.json: ");
    assert_contains(ran.err, message);
    assert_string_equal(strchr(ran.err, '\n'), "\n");
}

TEST(a_mistake_in_a_scenario_is_named_by_its_place)
{
    static const char *const cases[][2] = {
        {"[]", "expected an object"},
        {"{}", "steps: expected a list"},
        {"{'step': []}", "step: unknown key; did you mean \"steps\""},
        {"{'steps': [], 'config': {'fvo': 1}}", "config: fvo: unknown key; did you mean \"fov\""},
        {"{'steps': [], 'config': {'profile': 'lo'}}", "profile: unknown profile"},
        {"{'steps': [], 'mods': [{}, {'fov': 0}]}", "mods[1]: fov: 0 is out of range"},
        {"{'steps': [], 'mods': {}}", "mods: expected a list"},
        {"{'steps': [], 'models': []}", "models: expected an object"},
        {"{'steps': [], 'models': {'oak': {'levels': 3}}}", "models.oak.levels: expected a list"}};
    for (size_t i = 0; i < VISTA_COUNT_OF(cases); i++)
        assert_refused(cases[i][0], cases[i][1]);
}

TEST(a_mistake_in_a_step_is_named_by_its_place)
{
    static const char *const cases[][2] = {
        {"'update'", "steps[1]: a step is an object with one key"},
        {"{'update': {}, 'refresh': {}}", "one key"},
        {"{'updte': {}}", "did you mean \"update\""},
        {"{'update': 3}", "steps[1]: update: expected {}"},
        {"{'addGroup': {'id': 'a', 'position': [0, 0, 0], 'radius': 1}}", "already a group \"a\""},
        {"{'addGroup': {'id': 'b', 'position': [0, 0, 0]}}", "radius: this key is missing"},
        {"{'addGroup': {'id': 'b', 'position': [0, 0, 0], 'radius': -1}}", "a radius of -1"},
        {"{'addGroup': {'id': 'b', 'position': [0, 0, 0], 'radius': 1e300}}", "a radius of"},
        {"{'addGroup': {'id': 'b', 'position': [0, 0, 0], 'radius': 1, 'count': 0}}", "count: "},
        {"{'addGroup': {'id': 'b', 'position': [0, 0, 0], 'radius': 1, 'tags': [1]}}", "tags: "},
        {"{'addGroup': {'id': 'b', 'positon': [0, 0, 0]}}", "did you mean \"position\""},
        {"{'moveGroup': {'id': 'a', 'position': [0, 0]}}", "position: expected a list of three"},
        {"{'moveGroup': {'id': 'a', 'position': [0, 0, 1e999]}}", "too large"},
        {"{'removeGroup': 'b'}", "removeGroup: unknown group \"b\""},
        {"{'force': {'id': 'a', 'level': -1}}", "level: expected a level"},
        {"{'force': {'id': 'a'}}", "level: expected a level"},
        {"{'setFov': '60'}", "setFov: expected a number"},
        {"{'setProfile': 'epic'}", "unknown profile \"epic\""}};
    for (size_t i = 0; i < VISTA_COUNT_OF(cases); i++)
        assert_refused(text_of("{'steps': [{'addGroup': {'id': 'a', 'position': [0, 0, 0],"
                               " 'radius': 1}}, %s]}",
                               cases[i][0]),
                       cases[i][1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_worked_scenarios_get_their_answers),
        cmocka_unit_test(an_update_prints_one_line),
        cmocka_unit_test(the_command_line_lies_over_the_scenario),
        cmocka_unit_test(a_group_can_be_explained),
        cmocka_unit_test(a_mistake_in_a_scenario_is_named_by_its_place),
        cmocka_unit_test(a_mistake_in_a_step_is_named_by_its_place)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
