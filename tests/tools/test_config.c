#include "tests/support/support.h"

TEST(the_defaults_are_printed)
{
    const cJSON *config = run_json("vistalod config");
    assert_string_equal(json_string(config, "profile"), "high");
    assert_true(cJSON_IsNull(json_at(config, "viewer")));
    assert_near(json_number(config, "categories.structures.scale"), 2.5, 0);
    assert_near(json_number(config, "paging.maxBytes"), 512 << 20, 0);
}

TEST(files_come_first_then_settings_then_mods)
{
    const char *first = scratch_file("a.json", "{\"fov\": 10, \"interval\": 2, \"debug\": true}");
    const char *second = scratch_file("b.json", "{\"fov\": 20, \"interval\": 3}");
    const char *mod = scratch_file("m.json", "{\"hysteresis\": 0.3, \"debug\": false}");
    const char *line = text_of("vistalod config --json --mod %s --set interval=4 --set "
                               "hysteresis=0 --config %s --config %s",
                               mod, first, second);
    const cJSON *config = run_json("%s", line);
    assert_near(json_number(config, "fov"), 20, 0);
    assert_near(json_number(config, "interval"), 4, 0);
    assert_near(json_number(config, "hysteresis"), 0.3, 0);
    assert_true(cJSON_IsTrue(json_at(config, "debug")));
    assert_contains(run("%s", line).err, "m.json: debug: a mod may not set this");
}

TEST(what_is_printed_reads_back_the_same)
{
    outcome first = run("vistalod config --set 'match.props=[\"a:\\tb\"]' --set match.vehicles=[]"
                        " --set 'tags.x={}' --set 'tags.a.b.distances=[]' --set viewer=7"
                        " --set 'passports.oak.levels=[{},{\"ratio\":0.1,\"error\":2}]'"
                        " --set passports.oak.rule.scale=-1 --set passports.oak.impostor=true");
    assert_contains(first.out, "\"error\": 2");
    assert_string_equal(run("vistalod config --config %s", scratch_file("c.json", first.out)).out,
                        first.out);
}

TEST(a_mistake_is_one_line_and_no_output)
{
    const char *const cases[][2] = {
        {"vistalod config --set fvo=1", "--set: fvo: unknown key; did you mean \"fov\""},
        {"vistalod config --set fov", "is not KEY=VALUE"},
        {"vistalod config --set profile=epic", "unknown profile"},
        {"VISTALOD_SIMD=mmx vistalod config", "VISTALOD_SIMD: \"mmx\""},
        {text_of("vistalod config --mod %s",
                 scratch_file("bad.json", "{\n\"fov\": 1,,\n\"a\": 1}")),
         "bad.json: line 2"}};
    for (size_t i = 0; i < VISTA_COUNT_OF(cases); i++) {
        outcome ran = run("%s", cases[i][0]);
        assert_int_equal(ran.status, 1);
        assert_string_equal(ran.out, "");
        assert_contains(ran.err, cases[i][1]);
        assert_string_equal(strchr(ran.err, '\n'), "\n");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_defaults_are_printed),
                                       cmocka_unit_test(files_come_first_then_settings_then_mods),
                                       cmocka_unit_test(what_is_printed_reads_back_the_same),
                                       cmocka_unit_test(a_mistake_is_one_line_and_no_output)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
