# The ROS wheels export include folders of the machine that built them, which CMake refuses.
function(drop_missing_includes)
  get_directory_property(targets IMPORTED_TARGETS)
  foreach(target ${targets})
    get_target_property(folders ${target} INTERFACE_INCLUDE_DIRECTORIES)
    if(folders)
      set(kept "")
      foreach(folder ${folders})
        if(EXISTS "${folder}" OR folder MATCHES "[$<>]")
          list(APPEND kept "${folder}")
        endif()
      endforeach()
      set_target_properties(${target} PROPERTIES INTERFACE_INCLUDE_DIRECTORIES "${kept}")
    endif()
  endforeach()
endfunction()

cmake_language(DEFER CALL drop_missing_includes)

# C++ is most of the build. Python needs only Fast DDS's type support, which compiles as one unit.
function(compile_less)
  get_directory_property(targets BUILDSYSTEM_TARGETS)
  file(TOUCH ${CMAKE_BINARY_DIR}/nothing.cpp)
  foreach(target ${targets})
    if(target MATCHES "__(rosidl_typesupport_(.*_)?cpp)$")
      file(MAKE_DIRECTORY ${CMAKE_BINARY_DIR}/${CMAKE_MATCH_1}/${PROJECT_NAME})  # to be installed
      set_target_properties(${target} PROPERTIES SOURCES ${CMAKE_BINARY_DIR}/nothing.cpp)
    elseif(target MATCHES "__rosidl_typesupport_(fastrtps_)?c$")
      set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
    endif()
  endforeach()
endfunction()

cmake_language(DEFER CALL compile_less)
