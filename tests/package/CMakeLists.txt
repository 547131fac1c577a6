# Each script uses the project from outside, as a user would.
foreach(name install deb fetch)
  vistalod_script_test(package_${name} ${name}.sh)
endforeach()
# Both installers write install_manifest.txt into the build.
set_tests_properties(package_install package_deb PROPERTIES RESOURCE_LOCK install_manifest)
