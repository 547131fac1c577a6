foreach(name commands code links records)
  vistalod_script_test(manual_${name} ${name}.sh)
endforeach()
